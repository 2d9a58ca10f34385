"""What a target sets against an attack."""

from dataclasses import replace

from rules.conditions import ending
from rules.results import Term
from rules.silhouette import body, psionics
from rules.silhouette.house import Rules
from rules.silhouette.resolving.harm import Harm
from rules.silhouette.resolving.plan import Contest
from rules.silhouette.resolving.rolls import Roll, Threshold, attribute_roll, better, fixed, listed_roll, skill_roll
from rules.silhouette.sheet import Sheet
from rules.silhouette.skills import SKILLS

READIED = "readied"  # a power's roll that stands in for the next Defense roll
DANGER_SENSE = "danger-sense.maintain"


def _psionic_defence(target: Sheet, rules: Rules, skill: str, label: str, *terms: Term) -> list[Roll]:
    level, _ = psionics.level_applied(target, skill)
    if not target.skill(skill) or level < 0:
        return []
    return [replace(skill_roll(target, rules, label, level, SKILLS[skill].attribute, *terms), psionic=True)]


def _chosen(target: Sheet, rolls: list[Roll]) -> Roll:
    roll = better(rolls)
    others = ", ".join(other.label for other in rolls if other is not roll)
    return replace(roll, label=f"{target.name}: {roll.label}", note=f"At least as good as {others}" if others else "")


def against_telepathy(target: Sheet, rules: Rules) -> Roll:
    return _chosen(
        target, [attribute_roll(target, rules, "WIL"), *_psionic_defence(target, rules, "telepathy", "Telepathy")]
    )


def against_force(
    target: Sheet,
    rules: Rules,
    harm: Harm | None = None,
    *,
    bonus: Term | None = None,
    surprise: int = 0,
    by_health: bool = False,
    thrown: bool = False,
) -> Contest:
    """Defense for a person, the driver's Pilot for a vehicle, and Size for a thing that stands still."""
    extra = (bonus,) if bonus else ()
    if target.kind != "person":
        if not (driver := body.active_driver(target)):
            return Contest(target, fixed(rules, target.size, f"{target.name}: Size", (target.ref,)), harm=harm)
        pilot = _chosen(target, [listed_roll(driver, rules, "pilot")]).plus(*extra, Term("surprise", -surprise))
        return Contest(target, replace(pilot, reveals_stats_of=(target.ref, driver.ref)), harm=harm)
    health = [attribute_roll(target, rules, "HEA")] * by_health
    if body.is_out(target) and not by_health:
        return Contest(target, Threshold(0, f"{target.name} cannot dodge", reveals_stats_of=(target.ref,)), harm=harm)
    for readied in reversed(target.having(READIED)):
        if (thrown or readied.key != "thrown") and all(readied.amount >= roll.average() for roll in health):
            value = readied.amount + sum(term.value for term in extra)
            defence = Threshold(
                value, f"{target.name}: readied defence", note=readied.label, reveals_stats_of=(target.ref,)
            )
            return Contest(target, defence, harm=harm, spends=ending(target.ref, "", [readied]))
    rolls = [listed_roll(target, rules, "defense")]
    if psionics.maintains(target, DANGER_SENSE):
        rolls += _psionic_defence(target, rules, "sensitivity", "Danger Sense", Term("specialization", 1))
        surprise = 0
    rolls = health if body.is_out(target) else rolls + health
    return Contest(target, _chosen(target, rolls).plus(*extra, Term("surprise", -surprise)), harm=harm)
