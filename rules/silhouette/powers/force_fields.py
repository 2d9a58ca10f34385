"""Force Fields."""

from collections.abc import Iterator

from rules.actions import ANY
from rules.conditions import Condition, Effect
from rules.errors import Refused
from rules.options import Choice
from rules.results import Line
from rules.silhouette.powers.kinetic import DISTANCE
from rules.silhouette.resolving.catalogue import power
from rules.silhouette.resolving.harm import SCREEN
from rules.silhouette.resolving.plan import Plan
from rules.silhouette.resolving.power_use import PowerUse, on_success_with_total


def _field(use: PowerUse, result: int) -> Iterator[Line | Effect]:
    absorbs = use.strength * result
    yield use.figure("Absorbs", absorbs, "", f"Strength {use.strength} × roll {result}", "absorbs")
    yield use.figure("Area", use.strength, "m²", "Psychokinetic Strength", "area_m2")
    yield use.maintain(detail=f"{absorbs} over {use.strength} m²")


def _shelter(use: PowerUse, result: int, field: str) -> Iterator[Effect]:
    absorbs = use.strength * result
    label = f"{'Screened' if field == 'screen' else 'Behind a barrier'}: multipliers −{absorbs}"
    shield = Condition(kind=SCREEN, label=label, amount=absorbs, source=use.actor.ref, upheld=True)
    for target in use.targets or [use.actor]:
        yield Effect(target.ref, f"is behind the {field}", start=(shield,))


@power(
    "force-fields.screen",
    "screen",
    "Shield yourself, or the targets. While you keep it up, each attack on them but Telepathy loses Strength × your "
    "roll from its multiplier. It covers your Strength in square metres.",
    [DISTANCE],
    ANY,
    ruling="Of several screens only the strongest counts: more of them add area. The GM says who fits behind one.",
    shelters=True,
)
def screen(use: PowerUse) -> Plan:
    return use.plan(on_success_with_total(lambda result: [*_field(use, result), *_shelter(use, result, "screen")]))


@power(
    "force-fields.barrier",
    "barrier",
    "Make a wall, a floor or a plug as strong and as large as a screen. A wall shields you, or the targets, "
    "as a screen does. What does more damage than it absorbs gets through.",
    [DISTANCE, Choice("shape", "Shape", {"wall": "A wall to shelter behind", "span": "A floor, a bridge or a plug"})],
    ANY,
    ruling="Of several walls and screens only the strongest counts. The GM says who is behind one.",
    shelters=True,
)
def barrier(use: PowerUse) -> Plan:
    if use["shape"] == "wall":
        return use.plan(on_success_with_total(lambda result: [*_field(use, result), *_shelter(use, result, "barrier")]))
    if use.targets:
        raise Refused("Only a wall shelters anyone. Choose that shape, or no target.", "targets")
    return use.plan(on_success_with_total(lambda result: _field(use, result)))
