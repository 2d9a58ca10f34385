"""A GM's own condition, such as "prone", in either game."""

from typing import Any

from rules.actions import ANY, Action, Scene, Step
from rules.conditions import CURRENT_TURN, DAY, HOUR, MINUTE, ROUND, Condition, Effect
from rules.errors import Refused
from rules.options import Choice, Flag, Number, Option, Text
from rules.results import Line, Result, Term, nonzero, total
from rules.sheets import Sheet
from rules.values import counted, folded, signed

# Onlookers see the name of an obvious one. The key of either is its scope and its name, as in `all:Prone`.
DISCREET, OBVIOUS = "custom", "custom-obvious"
CUSTOM_KINDS = (DISCREET, OBVIOUS)
EVERY_ROLL, ATTEMPTS, DEFENCE = "all", "attempts", "defence"
_SCOPES = {EVERY_ROLL: "all their rolls", ATTEMPTS: "what they attempt", DEFENCE: "their defence"}
_UNITS = {"round": ROUND, "minute": MINUTE, "hour": HOUR, "day": DAY}
MAX_CONDITIONS, MAX_TOTAL = 20, 99

# The card gives these in its line for each character, and so only to those who may see that character's sheet.
_OPTIONS: list[Option] = [
    Text("name", "Condition", length=40, default="", help="Such as Prone or Blinded.", on_card=False),
    Flag("discreet", "Onlookers cannot tell", help="Players then see it only on an open sheet.", on_card=False),
    Number("modifier", "Modifier", -20, 20, help="Leave it empty for none.", on_card=False),
    Choice("scope", "It counts on", {id: words.capitalize() for id, words in _SCOPES.items()}, on_card=False),
    Number("duration", "Lasts", 1, 999, help="Leave it empty, and it lasts until you end it.", on_card=False),
    Choice("unit", "Counted in", {unit: f"{unit.capitalize()}s" for unit in _UNITS}, on_card=False),
]


def _name(condition: Condition) -> str:
    return condition.key.partition(":")[2]


def obvious_conditions(sheet: Sheet) -> list[str]:
    """The names of those that anyone who sees the character can tell."""
    return [_name(held) for held in sheet.having(OBVIOUS) if not held.secret]


def custom_terms(sheet: Sheet, *scopes: str) -> tuple[Term, ...]:
    """The modifiers with these scopes, each under its name."""
    counting = [held for held in sheet.having(*CUSTOM_KINDS) if held.key.partition(":")[0] in scopes]
    terms = nonzero(*(Term(f"“{_name(held)}”", held.amount) for held in counting))
    if abs(total(terms)) <= MAX_TOTAL:
        return terms
    return (Term(f"the GM's conditions (at most {MAX_TOTAL} counts)", MAX_TOTAL if total(terms) > 0 else -MAX_TOTAL),)


def _giving(sheet: Sheet, condition: Condition, lasting: str) -> Effect:
    """It takes the place of one with the same name."""
    held = sheet.having(*CUSTOM_KINDS)
    replaced = tuple(old.id for old in held if folded(_name(old)) == folded(_name(condition)))
    if len(held) - len(replaced) >= MAX_CONDITIONS:
        raise Refused(f"{sheet.name} has {MAX_CONDITIONS} of your conditions already. End one first.", "targets")
    return Effect(sheet.ref, f"has a condition{lasting}: {condition.label}", start=(condition,), end=replaced)


def _give(scene: Scene[Any, Any]) -> Step:
    name, modifier, duration = scene["name"], scene["modifier"] or 0, scene["duration"]
    if not name:
        raise Refused("Give the condition a name.", "name")
    condition = Condition(
        kind=DISCREET if scene["discreet"] else OBVIOUS,
        key=f"{scene['scope']}:{name}",
        label=f"{name} ({signed(modifier)} on {_SCOPES[scene['scope']]})" if modifier else name,
        amount=modifier,
    )
    lasting = ""
    if duration:
        condition = condition.but(seconds=duration * _UNITS[scene["unit"]], source=CURRENT_TURN)
        lasting = f" for {counted(duration, scene['unit'])}"
    for_onlookers = [] if scene["discreet"] else [Line(name)]
    return Step([_giving(sheet, condition, lasting) for sheet in scene.targets or [scene.actor]], for_onlookers)


def gave_discreetly(action_id: str, result: Result) -> bool:
    """An obvious condition has one line, which is its name. A discreet one has none."""
    return action_id == GIVE_CONDITION.id and not result.lines


GIVE_CONDITION: Action[Any, Any] = Action(
    "give-condition",
    "Give a condition",
    "GM",
    "A condition of your own, with a modifier and a duration if you like. It goes on the targets, or with none, on "
    "this character. The × beside it ends it.",
    _give,
    lambda sheet, rules: _OPTIONS,
    ANY,
    gm=True,
    rolls=False,
    usually_targetless=True,
    ruling="In an encounter, a round lasts until the present turn comes round again. A condition takes the place of "
    "one with the same name.",
)
