"""The Lucky perk: once an evening, a fumble is rolled again or a penalty becomes a bonus.

Calling on it sets it aside, as a cost. The roll's result gives it back, or marks it used. A blind roll holds its
result back, so that whether Lucky is still there says nothing of how the dice fell.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from rules.conditions import Condition, Effect
from rules.errors import Refused
from rules.options import Choice, Option
from rules.overruling import MAY_REROLL
from rules.results import Line, Term
from rules.silhouette.base_traits import LUCKY
from rules.silhouette.resolving.rolls import Roll, Thrown
from rules.silhouette.sheet import Sheet

LUCK_SET_ASIDE, LUCK_USED = "luck-set-aside", "luck-used"
LUCK_KINDS = frozenset({LUCK_SET_ASIDE, LUCK_USED})
REROLL, FLIP, ON_SECOND_ROLL = "reroll", "flip", "-second"
_USES = {REROLL: "Roll again if it is a fumble", FLIP: "Turn the worst penalty into a bonus"}


def has_luck(sheet: Sheet) -> bool:
    return bool(sheet.trait(LUCKY)) and not sheet.having(LUCK_USED) and sheet.sum_of(LUCK_SET_ASIDE) <= 0


def require_luck(sheet: Sheet) -> None:
    if not sheet.trait(LUCKY):
        raise Refused(f"{sheet.name} is not Lucky.", LUCKY)
    if not has_luck(sheet):
        raise Refused(
            f"{sheet.name} has called on Lucky already. It comes back when the GM starts a new evening.", LUCKY
        )


def luck_options(sheet: Sheet, *, rolls_twice: bool) -> list[Option]:
    if not sheet.trait(LUCKY):
        return []
    uses = {"": "Keep it for now", **_USES}
    if rolls_twice:
        uses |= {id + ON_SECOND_ROLL: f"Second roll: {use.lower()}" for id, use in _USES.items()}
    help = "Once an evening. You can also wait, and roll a fumble again from its card in the log."
    return [Choice(LUCKY, "Lucky", uses, help=help, offered=has_luck(sheet), personal=True)]


def _flipped(roll: Roll) -> Roll:
    worst = min(roll.terms, key=lambda term: term.value, default=None)
    if worst is None or worst.value >= 0:
        raise Refused("This roll has no penalty for Lucky to turn.", LUCKY)
    terms = list(roll.terms)
    terms[terms.index(worst)] = Term(f"{worst.label}, turned by Lucky", -worst.value)
    return replace(roll, terms=tuple(terms), is_flipped=True)


def with_luck(roll: Roll, options: Mapping[str, Any], *, is_second: bool) -> Roll:
    use, which = options.get(LUCKY), ON_SECOND_ROLL if is_second else ""
    if use == REROLL + which:
        return replace(roll, rerolls_fumble=True)
    return _flipped(roll) if use == FLIP + which else roll


def luck_costs(sheet: Sheet, options: Mapping[str, Any]) -> list[Effect]:
    if not options.get(LUCKY):
        return []
    require_luck(sheet)
    return [Effect(sheet.ref, "", "cost", (Condition(kind=LUCK_SET_ASIDE, amount=1),))]


def using_luck(sheet: Sheet) -> Effect:
    used = Condition(kind=LUCK_USED, label="Lucky, used this evening")
    return Effect(sheet.ref, "uses Lucky for this evening", start=(used,))


def luck_results(sheet: Sheet, costs: Iterable[Effect], throws: Sequence[Thrown]) -> Iterator[Line | Effect]:
    if any(condition.kind == LUCK_SET_ASIDE for cost in costs for condition in cost.start):
        yield Effect(sheet.ref, "", start=(Condition(kind=LUCK_SET_ASIDE, amount=-1),))
    if any(thrown.used_luck for thrown in throws):
        yield using_luck(sheet)
    elif any(thrown.fumble for thrown in throws) and has_luck(sheet):
        yield Line(MAY_REROLL, reveals_stats_of=(sheet.ref,))
