"""How an actor stands to their targets, and the options of a roll that follow from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Self

from rules.actions import Action, Plan, S, Scene
from rules.errors import Refused
from rules.options import Number
from rules.places import Layout, Spot, distance
from rules.sheets import HouseRules, Sheet

DISTANCE = Number("distance_m", "Distance in metres", 0, 10_000_000, False, default=10)


@dataclass(frozen=True)
class Situation(Generic[S]):
    """Its sheets are the true ones. Only what is plain to see may be read from a target's."""

    actor: S
    targets: Sequence[S]
    actor_spot: Spot | None
    target_spots: Sequence[Spot]  # of those that have one
    layout: Layout

    @classmethod
    def on(cls, layout: Layout, actor: S, targets: Sequence[S], vehicle: S | None = None) -> Self:
        """A mounted weapon is fired from where its `vehicle` is."""
        actor_spot = (vehicle and layout.spot_of(vehicle.conditions)) or layout.spot_of(actor.conditions)
        spots = (layout.spot_of(target.conditions) for target in targets)
        return cls(actor, targets, actor_spot, [spot for spot in spots if spot], layout)

    @property
    def is_on_self(self) -> bool:
        return all(target.ref == self.actor.ref for target in self.targets)

    @property
    def lights(self) -> list[str]:
        """On each target."""
        return [self.layout.light_at(spot) for spot in self.target_spots]

    @property
    def distance_m(self) -> float | None:
        """To the farthest target that has a place."""
        if not (self.actor_spot and self.target_spots):
            return None
        return 0 if self.is_on_self else max(distance(self.actor_spot, spot) for spot in self.target_spots)


def overridden(
    action: Action[Any, Any], actor: Sheet, rules: HouseRules, measured: Mapping[str, Any], chosen: Mapping[str, Any]
) -> dict[str, Any]:
    """The measured options, with what was chosen in their place. An empty choice is none."""
    given = {id: value for id, value in chosen.items() if value not in (None, "") or id not in measured}
    options = {**measured, **given}
    if measured.keys() & given.keys():
        for option in action.options(actor, rules):
            if option.instead_of not in given and given.get(option.id, option.default) != option.default:
                options.pop(option.instead_of, None)
    return options


def refuse_easier_roll(scene: Scene[Any, Any], plan: Plan, measured: Mapping[str, Any]) -> None:
    """A player may make their own roll harder than the plan says that it is, but no easier."""
    if all(scene[id] == value for id, value in measured.items()):
        return
    as_measured = scene.action.plan(replace(scene, options={**scene.options, **measured}))
    chosen, true = plan.odds(), as_measured.odds()
    if chosen and true and ((chosen.success or 0) > (true.success or 0) or chosen.harm > true.harm):
        raise Refused("Only the GM can make a roll easier than its distance, cover, light, pace and aim make it.")
