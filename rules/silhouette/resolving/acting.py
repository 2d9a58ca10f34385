"""What every Silhouette action shares: its modifiers, its emergency dice and its place in the round."""

from collections.abc import Iterator
from dataclasses import replace

from rules.actions import WAIVE, Action, Scene
from rules.conditions import ACTED, ENCOUNTER, ROUND, Condition, Effect, Role
from rules.custom_conditions import ATTEMPTS, custom_terms
from rules.defences import MAX_EMERGENCY_DICE
from rules.errors import Refused
from rules.options import Number, Option
from rules.results import Term, total
from rules.silhouette import body
from rules.silhouette.building.advancement import DICE_SPENT, emergency_dice_left
from rules.silhouette.house import Rules
from rules.silhouette.resolving.circumstances import SubjectOf, circumstance_options, circumstance_terms
from rules.silhouette.resolving.luck import luck_costs, luck_options, with_luck
from rules.silhouette.resolving.rolls import EXTRA_ACTIONS_LABEL, Roll
from rules.silhouette.sheet import DEAD, Sheet
from rules.silhouette.trait_modifiers import ANY_ROLL
from rules.values import counted

SilhouetteScene = Scene[Sheet, Rules]
SilhouetteAction = Action[Sheet, Rules]
EMERGENCY_DICE, SECOND_EMERGENCY_DICE = "emergency_dice", "emergency_dice_second"
_ATTACK = "attack"


def is_person(sheet: Sheet) -> bool:
    return sheet.kind == "person"


def threshold_option(label: str = "Threshold", help: str = "The GM sets it.", default: int | None = 5) -> Number:
    return Number("threshold", label, 0, 99, default=default, help=help)


def emergency_option(sheet: Sheet, id: str = EMERGENCY_DICE, label: str = "Emergency dice") -> Number:
    left = emergency_dice_left(sheet)
    return Number(id, label, 0, MAX_EMERGENCY_DICE, default=0, help=f"{left} left.", rare=True, offered=left > 0)


def roll_options(sheet: Sheet, subject: SubjectOf = ANY_ROLL, *, rolls_twice: bool = False) -> list[Option]:
    """`subject` says what is rolled, and so which perks and flaws are asked about."""
    return [
        *circumstance_options(sheet, subject),
        *luck_options(sheet, rolls_twice=rolls_twice),
        Number("modifier", "Modifier", -20, 20, default=0, help="Tools, haste and the like.", rare=True),
        Number("extra_actions", "Extra actions this round", 0, 9, default=0, help="Each is −1.", rare=True),
        emergency_option(sheet),
        WAIVE,
    ]


def with_modifiers(scene: SilhouetteScene, roll: Roll, emergency_dice: int, *, is_second: bool = False) -> Roll:
    """The actor's roll with the options that every roll has."""
    counted_already = -total(term for term in roll.terms if term.label == EXTRA_ACTIONS_LABEL)
    further = max(0, scene["extra_actions"] - counted_already)
    roll = roll.plus(Term(EXTRA_ACTIONS_LABEL, -further), Term("modifier", scene["modifier"]))
    roll = roll.plus(*custom_terms(scene.actor, ATTEMPTS))
    roll = with_luck(roll.plus(*circumstance_terms(scene.actor, scene.options)), scene.options, is_second=is_second)
    if not emergency_dice:
        return roll
    return replace(roll, level=roll.level + emergency_dice, note=f"With {_emergency_dice(emergency_dice)}")


def _emergency_dice(count: int) -> str:
    return counted(count, "emergency die", "emergency dice")


def _spending(actor: Sheet, count: int, text: str, role: Role) -> list[Effect]:
    return [Effect(actor.ref, text, role, (Condition(kind=DICE_SPENT, amount=count),))] if count else []


def first_roll(scene: SilhouetteScene, roll: Roll) -> tuple[Roll, list[Effect]]:
    """The roll with its options, and the cost in emergency dice and luck.

    Dice for a second roll are paid for now, and refunded if it is not made. A blind roll holds the refund back, so
    that the count of dice left says nothing of how it went.
    """
    actor, first, second = scene.actor, scene[EMERGENCY_DICE], scene.options.get(SECOND_EMERGENCY_DICE, 0)
    if first or second:
        option = EMERGENCY_DICE if first else SECOND_EMERGENCY_DICE
        if not roll.level:
            raise Refused("Emergency dice can join only a skilled roll.", option)
        if first + second > (left := emergency_dice_left(actor)):
            raise Refused(f"{actor.name} has {_emergency_dice(left)} left.", option)
    costs = _spending(actor, first, f"uses {_emergency_dice(first)}", "cost")
    costs += _spending(actor, second, f"sets {_emergency_dice(second)} aside for the second roll", "cost")
    return with_modifiers(scene, roll, first), costs + luck_costs(actor, scene.options)


def second_roll_refund(scene: SilhouetteScene) -> list[Effect]:
    count = scene.options.get(SECOND_EMERGENCY_DICE, 0)
    return _spending(scene.actor, -count, f"gets {_emergency_dice(count)} back, as there was no second roll", "result")


def breaches_if_down(actor: Sheet) -> Iterator[str]:
    if (status := body.status(actor)).down:
        yield f"{actor.name} is {status.word.lower()}."


def takes_an_action(actor: Sheet, *, is_attack: bool = False) -> list[Effect]:
    """Counts the action, in an encounter, so that the next in the round is an extra one."""
    if not actor.having(ENCOUNTER):
        return []
    acted = Condition(kind=ACTED, key=_ATTACK if is_attack else "", seconds=ROUND, source=actor.ref)
    return [Effect(actor.ref, "", "cost", (acted,))]


def has_attacked(actor: Sheet) -> bool:
    """In this round."""
    return any(acted.key == _ATTACK for acted in actor.having(ACTED))


def require_target_kinds(scene: SilhouetteScene, *kinds: str, because: str) -> None:
    for target in scene.targets:
        if target.kind not in kinds:
            raise Refused(f"{target.name} cannot be the target: {because}.", "targets")


def require_living_targets(scene: SilhouetteScene, *, because: str) -> None:
    require_target_kinds(scene, "person", because=because)
    for target in scene.targets:
        if target.having(DEAD):
            raise Refused(f"{target.name} is dead, and {because}.", "targets")
