"""What the rules ask of a roll at a table, beyond what they ask of a scene in a file."""

from collections.abc import Collection, Sequence
from typing import Any

from rules.actions import Action, Plan
from rules.crews import is_at_vehicle, is_crew
from rules.dice import GivenDice, RandomDice
from rules.errors import Refused
from rules.games import AnyGame
from rules.places import Layout
from rules.sheets import HouseRules, Sheet


def refuse_gm_choices(action: Action[Any, Any], actor: Sheet, rules: HouseRules, chosen: Collection[str]) -> None:
    for option in action.options(actor, rules):
        if option.gm and option.id in chosen:
            raise Refused(f"Only the GM can choose “{option.label}”.")
    if action.gm:
        raise Refused(f"Only the GM can choose “{action.name}”.")


def check_partners(game: AnyGame, action: Action[Any, Any], actor: Sheet, partners: Sequence[Sheet | None]) -> None:
    """None stands for someone whose sheet the roller may not see."""
    if len(game.willing_partners(actor, action, filter(None, partners))) < len(partners):
        raise Refused("Everyone who joins in must agree to it first.", "partners")


def check_vehicle(game: AnyGame, action: Action[Any, Any], vehicle: Sheet | None) -> None:
    """None stands for a vehicle whose sheet the roller may not see."""
    if not (vehicle and game.helpful_vehicles(action, [vehicle])):
        raise Refused("That vehicle has no booster that you can use for this.", "vehicle")


def check_crew(actor: Sheet, vehicle: Sheet) -> None:
    if not is_crew(actor, vehicle):
        raise Refused(f"Only its driver and those aboard can use the weapons of {vehicle.name}.", "vehicle")


def check_at_vehicle(layout: Layout, actor: Sheet, vehicle: Sheet) -> None:
    if not is_at_vehicle(layout, actor, vehicle):
        raise Refused(f"{actor.name} is not at {vehicle.name}, and must move to it first.", "vehicle")


class _RollersDice:
    """The roller's own faces, which must not run out, and random ones for everyone else."""

    def __init__(self, roller: str, faces: Sequence[int]) -> None:
        self._roller, self.own = roller, GivenDice(faces)

    def throw(self, count: int, sides: int, by: str | None = None) -> list[int]:
        return (self.own if by == self._roller else RandomDice()).throw(count, sides)


def check_roller_faces(plan: Plan, roller: str, faces: Sequence[int]) -> None:
    """Raises if these physical dice are too few or too many for the plan."""
    dice = _RollersDice(roller, faces)
    result = plan.resolve(dice)
    # Someone who threw both of a power's rolls at once has a whole roll to spare if the first one missed.
    stopped_early = result.outcome in ("failure", "draw") and not result.verdicts
    if not (stopped_early and 2 * dice.own.left == len(faces)):
        dice.own.finish()
