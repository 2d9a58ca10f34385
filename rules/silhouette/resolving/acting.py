"""What every Silhouette action shares: its modifiers, its emergency dice and its place in the round."""

from collections.abc import Iterator
from dataclasses import replace

from rules.actions import WAIVE, Action, Scene
from rules.conditions import ACTED, ENCOUNTER, ROUND, Condition, Effect
from rules.errors import Refused
from rules.options import Number, Option
from rules.results import Term, total
from rules.silhouette import body
from rules.silhouette.building.advancement import DICE_SPENT, emergency_dice_left
from rules.silhouette.house import Rules
from rules.silhouette.resolving.rolls import EXTRA, Roll
from rules.silhouette.sheet import Sheet
from rules.values import counted

SilhouetteScene = Scene[Sheet, Rules]
SilhouetteAction = Action[Sheet, Rules]
MAX_EMERGENCY_DICE = 5


def is_person(sheet: Sheet) -> bool:
    return sheet.kind == "person"


def threshold_option(label: str = "Threshold", help: str = "The GM sets it.", default: int | None = 5) -> Number:
    return Number("threshold", label, 0, 99, default=default, help=help)


def emergency_option(sheet: Sheet, id: str = "emergency_dice", label: str = "Emergency dice") -> Number:
    left = emergency_dice_left(sheet)
    return Number(id, label, 0, MAX_EMERGENCY_DICE, default=0, help=f"{left} left.", rare=True, offered=left > 0)


def roll_options(sheet: Sheet) -> list[Option]:
    return [
        Number("modifier", "Modifier", -20, 20, default=0, help="Cover, light, tools and the like.", rare=True),
        Number("extra_actions", "Extra actions this round", 0, 9, default=0, help="Each is −1.", rare=True),
        emergency_option(sheet),
        WAIVE,
    ]


def adjusted(scene: SilhouetteScene, roll: Roll, dice_option: str = "emergency_dice") -> tuple[Roll, list[Effect]]:
    """The actor's roll with the options that every roll has, and the emergency dice that it uses up."""
    actor = scene.actor
    uncounted = max(0, scene["extra_actions"] + total(term for term in roll.terms if term.label == EXTRA))
    roll = roll.plus(Term(EXTRA, -uncounted), Term("modifier", scene["modifier"]))
    if not (count := scene.options.get(dice_option)):
        return roll, []
    if not roll.level:
        raise Refused("Emergency dice can join only a skilled roll.", dice_option)
    left = emergency_dice_left(actor)
    if scene["emergency_dice"] + scene.options.get("emergency_dice_second", 0) > left:
        raise Refused(f"{actor.name} has {counted(left, 'emergency die', 'emergency dice')} left.", dice_option)
    spent = counted(count, "emergency die", "emergency dice")
    cost = Effect(actor.ref, f"uses {spent}", "cost", (Condition(kind=DICE_SPENT, amount=count),))
    return replace(roll, level=roll.level + count, note=f"With {spent}"), [cost]


def unfit(actor: Sheet) -> Iterator[str]:
    if (status := body.status(actor)).down:
        yield f"{actor.name} is {status.word.lower()}."


def takes_an_action(actor: Sheet) -> list[Effect]:
    """Counts the action, in an encounter, so that the next in the round is an extra one."""
    if not actor.having(ENCOUNTER):
        return []
    return [Effect(actor.ref, "", "cost", (Condition(kind=ACTED, seconds=ROUND, source=actor.ref),))]


def only(scene: SilhouetteScene, *kinds: str, because: str) -> None:
    for target in scene.targets:
        if target.kind not in kinds:
            raise Refused(f"{target.name} cannot be the target: {because}.", "targets")
