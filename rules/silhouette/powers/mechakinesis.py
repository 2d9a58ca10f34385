"""Mechakinesis."""

from collections.abc import Iterator

from rules.actions import ONE, Step, no_choices
from rules.options import Flag, Number
from rules.results import Line
from rules.silhouette.powers.kinetic import ATTACK, DISTANCE, ELECTRONICS, VEHICLE, attack_contests, pilot_if_vehicle
from rules.silhouette.psionics import Need
from rules.silhouette.resolving.acting import SilhouetteScene, require_target_kinds, threshold_option
from rules.silhouette.resolving.catalogue import power
from rules.silhouette.resolving.harm import Harm
from rules.silhouette.resolving.plan import Plan
from rules.silhouette.resolving.power_use import PowerUse, on_success, on_success_with_total


@power(
    "mechakinesis.operate",
    "operate",
    "Work engines, locks, clockwork and other moving parts from afar.",
    [DISTANCE, threshold_option(help="The GM sets it by the machine's complexity."), VEHICLE],
    needs=pilot_if_vehicle,
)
def operate(use: PowerUse) -> Plan:
    return use.plan(on_success(use.remark("The machine obeys."), use.maintain()), threshold=use.threshold_set_by_gm())


@power(
    "mechakinesis.disassemble",
    "disassemble",
    "Take a machine apart, for margin × Strength damage in vehicle scale. A hit that its armor stops gives it "
    "a Lemon Die, rolled at once.",
    ATTACK,
    ONE,
    tactics=no_choices,
    ruling="A screen counts for a tenth, as it is in personal scale. A hit that it stops whole gives no Lemon Die.",
    target_kinds=("vehicle", "object"),
)
def disassemble(use: PowerUse) -> Plan:
    require_target_kinds(use.scene, "vehicle", "object", because="only a machine comes apart")
    return use.plan(contests=attack_contests(use, Harm("sabotage", use.strength)))


def _builder(scene: SilhouetteScene) -> list[Need]:
    return [Need(("technical-sciences:mechanic", "tinker")), *([ELECTRONICS] if scene["electronics"] else [])]


@power(
    "mechakinesis.assemble",
    "assemble",
    "Build a machine from suitable parts, with no tools, at a tenth of your roll in Size an hour.",
    [
        DISTANCE,
        Number("size", "The machine's Size", 0, 999, False, default=1),
        Flag("electronics", "The GM asks for Electronics too"),
    ],
    needs=_builder,
    replaces_prerequisite=True,
)
def assemble(use: PowerUse) -> Plan:
    def pace(result: int) -> Iterator[Line]:
        rate = result * use.booster / 10
        boosted = f" × booster {use.booster}" if use.booster > 1 else ""
        yield use.figure("Built each hour", rate, "Size", f"0.1 × roll {result}{boosted}", "size_per_hour")
        yield use.figure("Time to finish", use["size"] / rate, "hours", f"Size {use['size']} / {rate:g}", "hours")

    return use.plan(on_success_with_total(pace))


@power(
    "mechakinesis.repair",
    "repair",
    "Mend machines with ten times your usual repair points, and no tools.",
    [Number("repair_points", "Your usual repair points", 1, 9999, default=10, help="From the book.")],
    rolls=False,
    default="The book's repair rules say what the points buy.",
)
def repair(use: PowerUse) -> Step:
    usual = use.number("repair_points")
    return Step(use.costs(), [use.figure("Repair points", 10 * usual, "", f"{usual} × 10", "repair_points")])
