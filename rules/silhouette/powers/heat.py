"""Pyrokinesis and Cryokinesis, which do harm in the same way."""

from collections.abc import Iterator
from dataclasses import replace

from rules.actions import ONE, no_choices
from rules.conditions import Effect
from rules.options import Choice, Number
from rules.results import Line, Term
from rules.silhouette.powers.kinetic import (
    ATTACK,
    DISTANCE,
    VOLUME,
    attack_contests,
    lower_intensity,
    spread_over_volume,
)
from rules.silhouette.resolving.acting import threshold_option
from rules.silhouette.resolving.catalogue import power
from rules.silhouette.resolving.defence import against_force
from rules.silhouette.resolving.harm import Harm
from rules.silhouette.resolving.plan import Plan
from rules.silhouette.resolving.power_use import PowerUse, on_success, on_success_with_total

_INSULATION = {
    "ordinary": "Ordinary clothes",
    "winter": "Winter clothes",
    "arctic": "Arctic gear",
    "space-suit": "Space suit",
}
_SCREENED = "Armor counts, and a screen comes off the Intensity."


@power(
    "pyrokinesis.ignite",
    "ignite",
    "Set a target alight with Intensity Strength + margin. Fire does Intensity × the higher of two dice.",
    ATTACK,
    ONE,
    tactics=no_choices,
    ruling=_SCREENED,
)
def ignite(use: PowerUse) -> Plan:
    after_roll = on_success(use.remark("The GM says whether it burns on."))
    return use.plan(after_roll, contests=attack_contests(use, Harm("burn", use.strength)))


@power(
    "pyrokinesis.douse",
    "douse",
    "Take Strength + your roll off a fire's Intensity, again with each action if need be.",
    [DISTANCE, Number("intensity", "The fire's Intensity", 1, 99_999, default=10)],
)
def douse(use: PowerUse) -> Plan:
    return lower_intensity(use)


@power(
    "pyrokinesis.direct",
    "direct flame",
    "Decide where a fire spreads and what it spares.",
    [DISTANCE, threshold_option(help="The GM sets it: high to burn stone, or to spare straw.")],
)
def direct(use: PowerUse) -> Plan:
    return use.plan(
        on_success(use.remark("The fire goes where you will."), use.maintain()), threshold=use.threshold_set_by_gm()
    )


@power(
    "cryokinesis.freeze",
    "freeze",
    "Freeze a target for (Strength + margin) × the higher of two dice. Warm clothes help its defence, "
    "and a vehicle built for cold or space is safe.",
    [
        *ATTACK,
        Choice("insulation", "Insulation", {id: f"{name} (+{n})" for n, (id, name) in enumerate(_INSULATION.items())}),
    ],
    ONE,
    tactics=no_choices,
    ruling=_SCREENED,
)
def freeze(use: PowerUse) -> Plan:
    (target,), insulation = use.targets, Term("insulation", list(_INSULATION).index(use["insulation"]))
    cold = Harm("burn", use.strength)
    contest = against_force(target, use.rules, cold, modifier=insulation, surprise=use.number("surprise"))
    return use.plan(contests=[replace(contest, immune=bool({"cold", "space"} & set(target.protections)))])


@power(
    "cryokinesis.lower-temperature",
    "lower the temperature",
    "Cool 10 cubic metres of air or liquid by Strength × your roll in degrees, and more of it by less. "
    "It hurts nobody directly, and does not spare you.",
    [DISTANCE, VOLUME],
    ruling="A smaller volume is cooled no further.",
)
def lower_temperature(use: PowerUse) -> Plan:
    def drop(result: int) -> Iterator[Line | Effect]:
        degrees, spread = spread_over_volume(use, use.strength * result)
        yield use.figure("Colder by", degrees, "°C", f"Strength {use.strength} × roll {result}{spread}", "degrees")

    return use.plan(on_success_with_total(drop))
