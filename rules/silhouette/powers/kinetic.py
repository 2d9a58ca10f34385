"""What the powers of Psychokinesis have in common."""

from collections.abc import Iterable
from dataclasses import replace

from rules.conditions import ROUND, Condition, Effect
from rules.options import Flag, Number
from rules.results import Line, Term
from rules.silhouette.psionics import Need
from rules.silhouette.resolving.acting import SilhouetteScene
from rules.silhouette.resolving.contests import Contest, success_if
from rules.silhouette.resolving.defence import READIED, THROWN_ONLY, against_force
from rules.silhouette.resolving.harm import Harm
from rules.silhouette.resolving.moment import OF_THE_TARGET, evasion
from rules.silhouette.resolving.plan import Plan
from rules.silhouette.resolving.power_use import PowerUse, on_success, on_success_with_total
from rules.silhouette.resolving.rolls import Threshold
from rules.silhouette.sheet import Sheet
from rules.situations import DISTANCE as DISTANCE

VOLUME = Number("volume_m3", "Volume in cubic metres", 1, 1_000_000, False, default=10)
SURPRISE = Number("surprise", "Surprise", 0, 9, default=0, help="The GM's penalty to the defence.", rare=True)
VEHICLE = Flag("vehicle", "It is a vehicle", help="Needs Pilot.")
ATTACK_TOTAL = Number(
    "attack_total",
    "The attack's total",
    0,
    99,
    help="Leave it empty to meet the next attack this round with your roll.",
)
HOLD = (DISTANCE, *OF_THE_TARGET)
ATTACK = (*HOLD, SURPRISE)
READIED_RULING = (
    "It takes an action. With no total given, it stands in for one Defense roll within a round, where it is better "
    "than that roll's average."
)

PHYSICS, ELECTRONICS = Need(("natural-sciences:physic",)), Need(("technical-sciences:electronic",))


def pilot_if_vehicle(scene: SilhouetteScene) -> list[Need]:
    return [Need(("pilot",))] if scene[VEHICLE.id] else []


def attack_contests(use: PowerUse, harm: Harm, *, thrown: bool = False) -> list[Contest]:
    surprise, evading = use.number("surprise"), evasion(use.scene)
    return [
        against_force(target, use.rules, harm, evasion=evading, surprise=surprise, thrown=thrown)
        for target in use.targets
    ]


def hold_contest(use: PowerUse, target: Sheet, modifier: Term | None = None) -> Contest:
    """An attempt that only passes or fails, so that Positive Psyche eases a Size."""
    contest = against_force(target, use.rules, evasion=evasion(use.scene), modifier=modifier)
    if target.kind != "person" and isinstance(contest.against, Threshold):
        return replace(contest, against=use.less_positive_psyche(contest.against))
    return contest


def spread_over_volume(use: PowerUse, amount: int) -> tuple[float, str]:
    """A change that is stated for 10 cubic metres, spread over the volume chosen."""
    room, volume = 10 * use.booster, use[VOLUME.id]
    return (amount * room / volume, f" × {room} / {volume:,} m³") if volume > room else (amount, "")


def intensity_left(use: PowerUse, intensity: int, roll_total: int) -> Line:
    """Strength and the roll come off the Intensity of a fire or a current."""
    note = f"{intensity} − Strength {use.strength} − roll {roll_total}"
    return use.figure("Intensity left", max(0, intensity - use.strength - roll_total), "", note, "intensity_left")


def defend_with_power(
    use: PowerUse,
    what: str,
    *,
    threshold: Threshold | None = None,
    thrown_only: bool = False,
    fumble_fails: bool = False,
) -> Plan:
    """A power in place of a Defense roll: against a total that is known, or readied for the next attack."""

    def ready(result: int) -> Iterable[Effect]:
        readied = Condition(
            kind=READIED,
            key=THROWN_ONLY if thrown_only else "",
            label=f"{use.scene.action.name}, total {result}",
            amount=result,
            seconds=ROUND,
            source=use.actor.ref,
        )
        yield Effect(use.actor.ref, f"will meet the next {what} with {result}", start=(readied,))

    if (incoming := use[ATTACK_TOTAL.id]) is None:
        after_roll, needed = on_success_with_total(ready), 1
    else:
        use.lines.append(use.figure("To match", incoming, "", "The attack's total. A draw favours the defender"))
        after_roll, needed = on_success(use.remark(f"The {what} is foiled.")), incoming
    plan = use.plan(after_roll, threshold=threshold, second_roll=use.scene.action.name if threshold else "")
    return replace(
        plan, judge=lambda total, fumble, boost: success_if(total >= needed and not (fumble and fumble_fails))
    )
