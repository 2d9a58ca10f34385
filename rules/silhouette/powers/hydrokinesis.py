"""Hydrokinesis."""

from collections.abc import Iterator

from rules.actions import ANY, MAYBE_ONE, no_choices
from rules.conditions import Effect
from rules.options import Choice
from rules.results import Line
from rules.silhouette.powers.kinetic import ATTACK, DISTANCE, VOLUME, attack_contests, spread_over_volume
from rules.silhouette.resolving.acting import threshold_option
from rules.silhouette.resolving.catalogue import power
from rules.silhouette.resolving.contests import Contest
from rules.silhouette.resolving.harm import Harm
from rules.silhouette.resolving.plan import Plan, Rolled
from rules.silhouette.resolving.power_use import PowerUse, on_success
from rules.silhouette.resolving.rolls import Threshold
from rules.silhouette.sheet import PROTECTIONS

_PROOF_AGAINST = {"lower": "vacuum", "raise": "high-pressure"}


@power(
    "hydrokinesis.animate",
    "animate",
    "Move a ton of fluid for each point of Strength. Dashed against a target, it does margin × Strength damage.",
    ATTACK,
    MAYBE_ONE,
    tactics=no_choices,
)
def animate(use: PowerUse) -> Plan:
    use.lines.append(use.figure("Fluid in hand", use.strength, "tons", "One for each point of Strength", "tons"))
    if use.targets:
        return use.plan(contests=attack_contests(use, Harm("blow", use.strength)))
    return use.plan(on_success(use.maintain(detail=f"{use.strength} tons")))


@power(
    "hydrokinesis.pressure",
    "pressure",
    "Change the pressure in 10 cubic metres by Strength × your roll in kPa each round, and in more by less. "
    "Air stands at 101.3 kPa. Vehicles built for vacuum or for high pressure are proof against that direction.",
    [DISTANCE, VOLUME, Choice("direction", "Direction", {"lower": "Lower it", "raise": "Raise it"})],
    ANY,
    ruling="A smaller volume changes no faster.",
    default="The GM says what the change does to those inside.",
)
def pressure(use: PowerUse) -> Plan:
    def change(rolled: Rolled) -> Iterator[Line | Effect]:
        result = rolled.total
        kpa, spread = spread_over_volume(use, use.strength * result)
        label = "Pressure falls by" if use["direction"] == "lower" else "Pressure rises by"
        line = use.figure(label, kpa, "kPa a round", f"Strength {use.strength} × roll {result}{spread}", "kpa")
        if result and rolled.outcome in ("success", "immune"):
            yield from (line, use.maintain(detail=line.shown))

    proof = _PROOF_AGAINST[use["direction"]]
    contests = [
        Contest(
            target, Threshold(0, "Any change"), immune=proof in target.protections, immunity=PROTECTIONS[proof].lower()
        )
        for target in use.targets
    ]
    return use.plan(change, contests=contests)


@power(
    "hydrokinesis.condense",
    "condense or evaporate",
    "Wring water from the air, boil a liquid off, or keep it from giving off fumes.",
    [
        DISTANCE,
        Choice("direction", "Direction", {"condense": "Condense", "evaporate": "Evaporate"}),
        threshold_option(),
    ],
)
def condense(use: PowerUse) -> Plan:
    return use.plan(
        on_success(use.remark(f"The fluid {use['direction']}s. The GM says how much.")),
        threshold=use.threshold_set_by_gm(),
    )
