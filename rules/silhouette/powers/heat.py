"""Pyrokinesis and Cryokinesis, which do harm in the same way."""

from collections.abc import Iterator
from dataclasses import replace

from rules.actions import MAYBE_ONE, ONE, no_choices
from rules.conditions import Effect
from rules.errors import Refused
from rules.options import Choice, Flag, Number
from rules.results import Line, Term
from rules.silhouette import body
from rules.silhouette.powers.kinetic import (
    ATTACK,
    DISTANCE,
    VOLUME,
    attack_contests,
    intensity_left,
    spread_over_volume,
)
from rules.silhouette.resolving.acting import threshold_option
from rules.silhouette.resolving.catalogue import power
from rules.silhouette.resolving.defence import against_force
from rules.silhouette.resolving.fire import lowering
from rules.silhouette.resolving.harm import Harm
from rules.silhouette.resolving.moment import evasion
from rules.silhouette.resolving.plan import Plan, Rolled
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
    [*ATTACK, Flag("burns_on", "It burns on", gm=True)],
    ONE,
    tactics=no_choices,
    ruling=_SCREENED,
    default="It burns on if the GM says so, with the roll or by overruling it.",
)
def ignite(use: PowerUse) -> Plan:
    contests = attack_contests(use, Harm("burn", use.strength, burns_on=use["burns_on"]))
    if use["burns_on"]:
        return use.plan(contests=contests)
    return use.plan(on_success(use.remark("It burns on only if the GM says so, by Overrule.")), contests=contests)


@power(
    "pyrokinesis.douse",
    "douse",
    "Take Strength + your roll off the Intensity of a fire on the target, or with no target, on you or anywhere else. "
    "Do it again with each action if need be.",
    [DISTANCE, Number("intensity", "Intensity, of a fire that is on nobody", 1, 99_999, default=10)],
    MAYBE_ONE,
)
def douse(use: PowerUse) -> Plan:
    (bearer,) = use.targets or [use.actor]
    burning = body.fire_intensity(bearer)
    if use.targets and not burning:
        raise Refused(f"{bearer.name} is not on fire. For any other fire, choose no target.", "targets")

    def doused(rolled: Rolled) -> Iterator[Line | Effect]:
        if not rolled.success:
            return
        left = intensity_left(use, burning or use.number("intensity"), rolled.total)
        yield replace(left, reveals_stats_of=tuple(dict.fromkeys((use.actor.ref, bearer.ref))))
        if burning:
            text = "burns less fiercely" if left.value else "is no longer on fire"
            yield lowering(bearer, use.strength + rolled.total, text)

    return use.plan_that_cannot_fail(doused)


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
    cold = Harm("freeze", use.strength)
    contest = against_force(
        target, use.rules, cold, evasion=evasion(use.scene), modifier=insulation, surprise=use.number("surprise")
    )
    immune = bool({"cold", "space"} & set(target.protections))
    return use.plan(contests=[replace(contest, immune=immune, immunity="cold")])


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
