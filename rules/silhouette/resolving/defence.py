"""What a target sets against an attack."""

from dataclasses import replace

from rules.conditions import Condition, Effect, ending
from rules.custom_conditions import DEFENCE, EVERY_ROLL, custom_terms
from rules.defences import Threat
from rules.results import Term, nonzero, total
from rules.silhouette import body, psionics
from rules.silhouette.house import Rules
from rules.silhouette.resolving.contests import Contest
from rules.silhouette.resolving.electricity import DAMPENING, HAYWIRE_DAMPENING, Shock
from rules.silhouette.resolving.harm import VEHICLE_SCALE, Harm
from rules.silhouette.resolving.moment import Evasion
from rules.silhouette.resolving.rolls import (
    Roll,
    Threshold,
    attribute_roll,
    best_on_average,
    fixed_threshold,
    listed_roll,
    skill_roll,
)
from rules.silhouette.sheet import Sheet
from rules.silhouette.skills import SKILLS

READIED = "readied"  # a power's roll that can stand in for the next Defense roll
THROWN_ONLY = "thrown"  # the key of a readied defence that stops only what is thrown
DANGER_SENSE, DANGER_CHECK = "danger-sense.maintain", "danger-sense.check"


def _psionic_roll(target: Sheet, rules: Rules, skill: str, label: str, *, spontaneous: bool = False) -> Roll | None:
    level, _ = psionics.level_applied(target, skill, spontaneous=spontaneous)
    if not target.skill(skill) or level < 0:
        return None
    return replace(skill_roll(target, rules, label, level, SKILLS[skill].attribute, skill=skill), psionic=True)


def _danger_sense(target: Sheet, rules: Rules) -> Roll | None:
    """Its roll, if it is maintained and the psionic is not too exhausted to use it."""
    if not psionics.maintains(target, DANGER_SENSE):
        return None
    spontaneous = psionics.began_spontaneously(target, DANGER_SENSE)
    roll = _psionic_roll(target, rules, "sensitivity", "Danger Sense", spontaneous=spontaneous)
    return roll and roll.plus(Term("specialization", 1))


def resisting_terms(target: Sheet) -> tuple[Term, ...]:
    """What the GM's conditions add to a defence. A vehicle's are not in its driver's roll, so they all count."""
    return custom_terms(target, DEFENCE) if target.kind == "person" else custom_terms(target, DEFENCE, EVERY_ROLL)


def as_defence(target: Sheet, roll: Roll) -> Roll:
    return replace(roll.plus(*resisting_terms(target)), label=f"{target.name}: {roll.label}")


def _best_of(target: Sheet, *rolls: Roll) -> Roll:
    best = best_on_average(rolls)
    others = ", ".join(other.label for other in rolls if other is not best)
    return replace(as_defence(target, best), note=f"At least as good as {others}" if others else "")


def rolls_against_telepathy(target: Sheet, rules: Rules) -> dict[str, Roll]:
    rolls = {"WIL": attribute_roll(target, rules, "WIL")}
    if psionics.can_sense_telepathy(target) and (telepathy := _psionic_roll(target, rules, "telepathy", "Telepathy")):
        rolls["telepathy"] = telepathy
    return rolls


def against_telepathy(target: Sheet, rules: Rules) -> Roll:
    return _best_of(target, *rolls_against_telepathy(target, rules).values())


def surprise_term(target: Sheet, rules: Rules, threat: Threat) -> Term:
    """Nothing surprises someone who keeps up Danger Sense."""
    return Term("surprise", -threat.surprise if threat.surprise and not _danger_sense(target, rules) else 0)


def rolls_against_force(target: Sheet, rules: Rules, threat: Threat) -> dict[str, Roll]:
    """Those that cost a person nothing, by id. Someone who is out cold has at most their Health."""
    rolls = {}
    if not body.is_out(target):
        surprise = surprise_term(target, rules, threat)
        rolls["defense"] = listed_roll(target, rules, "defense").plus(surprise, *threat.evasion)
        if danger_sense := _danger_sense(target, rules):
            rolls["danger-sense"] = danger_sense.plus(*threat.evasion)
    if threat.by_health:
        rolls["HEA"] = attribute_roll(target, rules, "HEA")
    return rolls


def _raised(threshold: Threshold, name: str, modifiers: tuple[Term, ...]) -> Threshold:
    if not modifiers:
        return threshold
    return replace(threshold, value=threshold.value + total(modifiers), terms=(Term(name, threshold.value), *modifiers))


def size_threshold(target: Sheet, rules: Rules, modifiers: tuple[Term, ...] = ()) -> Threshold:
    modifiers += custom_terms(target, DEFENCE)
    return _raised(fixed_threshold(rules, target.size, f"{target.name}: Size", (target.ref,)), "Size", modifiers)


def best_readied(target: Sheet, *, thrown: bool) -> Condition | None:
    usable = [readied for readied in target.having(READIED) if thrown or readied.key != THROWN_ONLY]
    return max(usable, key=lambda readied: readied.amount, default=None)


def readied_defence(target: Sheet, readied: Condition, threat: Threat) -> tuple[Threshold, list[Effect]]:
    """What it sets against the attack, and the effect that uses it up."""
    label = f"{target.name}: readied defence"
    held = Threshold(readied.amount, label, note=readied.label, reveals_stats_of=(target.ref,))
    modifiers = threat.modifiers + threat.evasion + resisting_terms(target)
    return _raised(held, "readied", modifiers), ending(target.ref, "", [readied])


def electrified(
    contest: Contest, rules: Rules, intensity: int, *, adds_margin: bool = False, only_stuns: bool = False
) -> Contest:
    """The contest with a hit that is also electricity. Hit or miss, it uses up the target's dampening."""
    target = contest.target
    if only_stuns and target.kind != "person":
        return contest
    shock = Shock.through(target, rules, intensity, adds_margin=adds_margin, only_stuns=only_stuns)
    used_up = ending(target.ref, "", target.having(DAMPENING))
    return replace(contest, shock=shock, protection_used=[*contest.protection_used, *used_up])


def haywire(contest: Contest) -> Contest:
    """The contest for a Haywire attack. Hit or miss, it uses up what the target has against one."""
    target = contest.target
    harm = contest.harm and replace(contest.harm, dampening=VEHICLE_SCALE * target.sum_of(HAYWIRE_DAMPENING))
    used_up = ending(target.ref, "", target.having(HAYWIRE_DAMPENING))
    return replace(contest, harm=harm, protection_used=[*contest.protection_used, *used_up])


def against_force(
    target: Sheet,
    rules: Rules,
    harm: Harm | None = None,
    *,
    evasion: Evasion,
    modifier: Term | None = None,
    surprise: int = 0,
    by_health: bool = False,
    thrown: bool = False,
) -> Contest:
    """Defense for a person, the driver's Pilot for a vehicle, and Size for a thing that stands still.

    `modifier`, such as insulation, is no effort of the target's, and so counts whatever it defends with. Surprise
    lowers only an attempt to get out of the way.
    """
    modifiers, revealed = nonzero(modifier) if modifier else (), (target.ref,)
    surprised = Term("surprise", -surprise)
    if target.kind != "person":
        harm = harm and replace(harm, object_scale=rules.object_scale)
        if not (driver := body.active_driver(target)):
            return Contest(target, size_threshold(target, rules, modifiers + evasion.cover), harm=harm)
        pilot = _best_of(target, listed_roll(driver, rules, "pilot")).plus(*modifiers, *evasion.terms)
        if not _danger_sense(driver, rules):
            pilot = pilot.plus(surprised)
        return Contest(target, replace(pilot, reveals_stats_of=(target.ref, driver.ref)), harm=harm)

    threat = Threat(
        kind="force", thrown=thrown, by_health=by_health, surprise=surprise, modifiers=modifiers, evasion=evasion.terms
    )
    rolls = rolls_against_force(target, rules, threat)
    if not rolls:
        helpless = Threshold(0, f"{target.name} cannot dodge", reveals_stats_of=revealed)
        return Contest(target, _raised(helpless, "no defence", modifiers + evasion.cover), harm=harm)

    roll = _best_of(target, *rolls.values())
    readied = None if body.is_out(target) else best_readied(target, thrown=thrown)
    if readied and readied.amount + total(threat.evasion) > roll.average():
        held, used_up = readied_defence(target, readied, threat)
        return Contest(target, held, harm=harm, threat=threat, defence_costs=used_up)
    return Contest(target, roll.plus(*modifiers), harm=harm, threat=threat)
