"""The defences that a player can choose among, and an attack's plan once they have chosen."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from rules.conditions import Condition, Effect
from rules.defences import MAX_EMERGENCY_DICE, Defence, DefenceOffer, Threat
from rules.errors import Refused, RulesError
from rules.results import total
from rules.silhouette import body
from rules.silhouette.base_traits import LUCKY
from rules.silhouette.building.advancement import DICE_SPENT, emergency_dice_left
from rules.silhouette.house import Rules
from rules.silhouette.powers import POWERS
from rules.silhouette.resolving import defence
from rules.silhouette.resolving.luck import FLIP, REROLL, has_luck, require_luck, with_luck
from rules.silhouette.resolving.opposition import RESISTANCES, resisting_roll
from rules.silhouette.resolving.plan import Plan
from rules.silhouette.resolving.rolls import PowerDefence, Roll, Threshold
from rules.silhouette.sheet import EXHAUSTED, Sheet
from rules.values import counted, signed

_TELEPORT, _WALL, _CATCH = "teleportation.dodge", "geokinesis.wall", "telekinesis.catch"
_POWER_NAMES = {_TELEPORT: "Teleport", _WALL: "Wall of earth", _CATCH: "Catch"}


@dataclass(frozen=True)
class _Way:
    """One way to meet an attack."""

    name: str
    against: Roll | Threshold
    costs: tuple[Effect, ...] = ()
    cost_in_words: str = ""


def _with_power(target: Sheet, rules: Rules, threat: Threat, id: str) -> _Way:
    """It is a use of the power like any other, with the same limits and costs."""
    action = POWERS[id]
    use = action.plan(action.stage(target, [], {}, rules))
    assert isinstance(use, Plan)
    last = (use.second_roll or use.roll).plus(
        defence.surprise_term(target, rules, threat),
        *defence.resisting_terms(target),
        *threat.modifiers,
        *threat.evasion,
    )
    roll = PowerDefence(
        f"{target.name}: {_POWER_NAMES[id]}",
        last.by,
        last.level,
        last.style,
        last.terms,
        reveals_stats_of=last.reveals_stats_of,
        psionic=True,
        fumble_fails=id == _TELEPORT,
        first_roll=replace(use.roll, label=f"{target.name}: {use.roll.label}") if use.threshold else None,
        threshold=use.threshold,
    )
    exhausts = any(condition.kind == EXHAUSTED for cost in use.costs for condition in cost.start)
    cost = "an action and a level of Psychokinesis" if exhausts else "an action"
    return _Way(_POWER_NAMES[id], roll, tuple(use.costs), cost)


def _ways(target: Sheet, rules: Rules, threat: Threat) -> dict[str, _Way]:
    """By id. Those that cost nothing come first."""
    if threat.kind == "contest":
        rolls = {id: resisting_roll(target, rules, id) for id in RESISTANCES if id == threat.resisted_with}
    elif threat.kind == "mind":
        rolls = defence.rolls_against_telepathy(target, rules)
    else:
        rolls = defence.rolls_against_force(target, rules, threat)
    ways = {
        id: _Way(roll.label, defence.as_defence(target, roll).plus(*threat.modifiers)) for id, roll in rolls.items()
    }
    if threat.kind != "force" or body.is_out(target):
        return ways
    if readied := defence.best_readied(target, thrown=threat.thrown):
        held, used_up = defence.readied_defence(target, readied, threat)
        ways[defence.READIED] = _Way(f"Readied {readied.label.partition(',')[0]}", held, tuple(used_up))
    for id in _POWER_NAMES:
        if POWERS[id].offered(target) and (threat.thrown or id != _CATCH):
            with suppress(RulesError):  # too exhausted, or with no place among the active powers
                ways[id] = _with_power(target, rules, threat, id)
    return ways


def _helped(target: Sheet, way: _Way, chosen: Defence) -> _Way:
    """With the emergency dice and the luck that were chosen."""
    if not (chosen.emergency_dice or chosen.lucky):
        return way
    roll, costs = way.against, way.costs
    if not isinstance(roll, Roll):
        raise Refused("A readied defence has been rolled already, so nothing can be added to it.")
    if chosen.lucky:
        require_luck(target)
        roll = with_luck(roll, {LUCKY: chosen.lucky}, is_second=False)
    if count := chosen.emergency_dice:
        dice = counted(count, "emergency die", "emergency dice")
        if not roll.level:
            raise Refused("Emergency dice can join only a skilled roll.")
        if count > emergency_dice_left(target):
            raise Refused(f"{target.name} does not have {dice} left.")
        roll = replace(roll, level=roll.level + count, note=f"With {dice}")
        # They are a result, as they are spent only if the attack gets as far as the defence.
        spent = Condition(kind=DICE_SPENT, amount=count)
        costs += (Effect(target.ref, f"uses {dice}", start=(spent,)),)
    return replace(way, against=roll, costs=costs)


def _chosen_way(target: Sheet, rules: Rules, threat: Threat, chosen: Defence) -> _Way:
    way = _ways(target, rules, threat).get(chosen.using)
    if way is None:
        raise Refused(f"{target.name} cannot defend with that now. Choose again.")
    return _helped(target, way, chosen)


def _offer(chosen: Defence, way: _Way) -> DefenceOffer:
    roll = way.against
    if isinstance(roll, Threshold):
        return DefenceOffer(chosen, way.name, (0, 6), f"a total of {roll.value}", roll.average())
    summary = counted(roll.level, "die", "dice") if roll.level else "unskilled"
    if bonus := total(roll.terms):
        summary += f" {signed(bonus)}"
    first = roll
    if isinstance(roll, PowerDefence) and roll.first_roll and roll.threshold:
        first, summary = roll.first_roll, f"{summary}, if a first roll reaches {roll.threshold.value}"
    return DefenceOffer(chosen, way.name, (first.count, 6), summary, roll.average(), way.cost_in_words)


def offer_for(target: Sheet, rules: Rules, threat: Threat, chosen: Defence) -> DefenceOffer:
    return _offer(chosen, _chosen_way(target, rules, threat, chosen))


def offers(target: Sheet, rules: Rules, threat: Threat) -> Iterator[DefenceOffer]:
    """Each defence by itself, with each number of emergency dice, and with each use of Lucky."""
    most_dice = min(MAX_EMERGENCY_DICE, max(0, emergency_dice_left(target)))
    helps = [Defence(emergency_dice=count) for count in range(most_dice + 1)]
    if has_luck(target):
        helps += [Defence.read({"lucky": use}) for use in (REROLL, FLIP)]
    ways = _ways(target, rules, threat)
    for help in helps:
        for id, way in ways.items():
            with suppress(Refused):
                yield _offer(help.but(using=id), _helped(target, way, help))


def defended(plan: Plan, rules: Rules, defences: Mapping[str, Defence]) -> Plan:
    contests = []
    for contest in plan.contests:
        if chosen := defences.get(contest.target.ref):
            if contest.threat is None:
                raise Refused(f"{contest.target.name} has no choice of defence against this.")
            way = _chosen_way(contest.target, rules, contest.threat, chosen)
            contests.append(replace(contest, against=way.against, defence_costs=way.costs))
        else:
            contests.append(contest)
    return replace(plan, contests=contests)
