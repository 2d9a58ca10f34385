"""Sensitivity: one roll against a threshold made of range, duration and detail."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rules.actions import MAYBE_ONE, Step
from rules.conditions import MAINTAIN, Condition, Effect
from rules.errors import Refused
from rules.options import Choice, Flag, Option
from rules.results import Line, Term, total
from rules.silhouette import psionics
from rules.silhouette.house import TABLES, Rules
from rules.silhouette.resolving import acting
from rules.silhouette.resolving.catalogue import power
from rules.silhouette.resolving.contests import Contest
from rules.silhouette.resolving.defence import DANGER_CHECK, DANGER_SENSE
from rules.silhouette.resolving.plan import Plan
from rules.silhouette.resolving.power_use import (
    Factor,
    PowerUse,
    breaches_if_barred,
    combine_factors,
    on_success,
    row_option,
)
from rules.silhouette.sheet import Sheet

RANGE = "sensitivity-range"
_VIEW = {
    "fuzzy": "Only the obvious can be made out.",
    "moderate": "Clear enough for a PER test, as if you were there.",
    "excellent": "Sharp enough for Notice or any exacting skill.",
}


def _options(sheet: Sheet, rules: Rules) -> list[Option]:
    return [
        row_option(rules, "range", "Range", RANGE),
        row_option(rules, "duration", "Duration", "duration"),
        row_option(rules, "detail", "Detail", "detail"),
    ]


def _distance(metres: int) -> str:
    return f"{metres / 1000:,g} km" if metres >= 1000 else f"{metres} m"


def _with_range(use: PowerUse, others: Sequence[Factor]) -> tuple[tuple[Term, ...], str]:
    """The threshold's terms and note. A booster multiplies each row's reach, so a nearer row may do.

    A nearer row can come within 2 of another factor and so cost more. The row that costs least is used.
    """
    rows, chosen = TABLES[RANGE], use["range"]
    ranges = [use.factor(RANGE, chosen, "range")]
    if use.booster > 1:
        reaches = [f"{row.name} reaches {_distance(row.span * use.booster)}" for row in list(rows.values())[1:-1]]
        note = f"Times booster Rating {use.booster}: {', '.join(reaches)}"
        use.lines.append(Line("Boosted range", note=note, reveals_stats_of=(use.actor.ref,)))
        ranges += [
            use.factor(RANGE, id, "boosted range")
            for id, row in rows.items()
            if row.span < rows[chosen].span <= row.span * use.booster
        ]
    return min((combine_factors([factor, *others]) for factor in ranges), key=lambda combined: total(combined[0]))


def _duration_and_detail(use: PowerUse) -> list[Factor]:
    return [use.factor("duration", use["duration"], "duration"), use.factor("detail", use["detail"], "detail")]


def _sense(use: PowerUse, *remarks: str, contests: Sequence[Contest] = (), breaches: Iterable[str] = ()) -> Plan:
    after_roll = on_success(*map(use.remark, remarks), *use.maintain_for_duration())
    threshold = use.threshold(*_with_range(use, _duration_and_detail(use)))
    return use.plan(after_roll, threshold=threshold, contests=contests, breaches=breaches)


@power(
    DANGER_SENSE,
    "keep watch",
    "While you keep it up, Sensitivity stands in for Defense and no attack takes you by surprise.",
    rolls=False,
    ruling="It takes an action and no roll. It stands in only where its average is better than Defense's, "
    "and does nothing while your level applied is below 0.",
)
def keep_watch(use: PowerUse) -> Step:
    return Step([*use.costs(), use.maintain()])


@power(
    DANGER_CHECK,
    "a bad feeling",
    "As you are about to do something that would hurt you, a success makes you pause, without knowing why.",
    [acting.threshold_option(help="The GM sets it: low for sudden, grave harm, high for slow or subtle harm.")],
    ruling="While you keep watch, this is no further use of the power, unless others join in.",
)
def bad_feeling(use: PowerUse) -> Plan:
    after_roll = on_success(use.remark("Something makes you hesitate."))
    if use.scene.partners or not psionics.maintains(use.actor, DANGER_SENSE):
        return use.plan(after_roll, threshold=use.threshold_set_by_gm())
    roll, spent = acting.first_roll(use.scene, use.roll())
    costs = use.scene.enforce_limits(use.breaches_if_forbidden()) + spent
    return Plan(use.actor, roll, use.threshold_set_by_gm(), lines=use.lines, costs=costs, after_roll=[after_roll])


@power("danger-sense.look-ahead", "look ahead", "Search for danger to come. This is a power of its own.", _options)
def look_ahead(use: PowerUse) -> Plan:
    return _sense(use, "What danger lies ahead comes from the GM, in private.")


@power(
    "clairsentience",
    "",
    "Use your ordinary senses at a distance and through walls, leaving your body without them. "
    "The detail decides what you can roll for there.",
    _options,
)
def clairsentience(use: PowerUse) -> Plan:
    return _sense(use, _VIEW[use["detail"]], "Powers can be aimed through it freely, and weapons at −1.")


def _time_options(sheet: Sheet, rules: Rules) -> list[Option]:
    can_roam = sheet.has_power("clairsentience")
    return [
        row_option(rules, "distance", "How far from now", "duration", "day"),
        *_options(sheet, rules)[1:],
        Flag("clairsentience", "Together with Clairsentience", offered=can_roam),
        replace(row_option(rules, "range", "Clairsentience range", RANGE), rare=True, offered=can_roam),
    ]


def _through_time(use: PowerUse, remark: str) -> Plan:
    others = _duration_and_detail(use)
    terms, note = combine_factors([use.factor("duration", use["distance"], "distance in time"), *others])
    held = use.maintain_for_duration()
    breaches: list[str] = []
    if use["clairsentience"]:
        breaches += breaches_if_barred(use.rules, "clairsentience")
        for member in use.team:
            if not member.has_power("clairsentience"):
                raise Refused(f"{member.name} does not have Clairsentience.", "clairsentience")
            if use.free_places(member) < 2:
                breaches.append(f"That is two Sensitivity powers at once, and {member.name} has no room for both.")
        own_terms, _ = _with_range(use, others)
        terms += (Term("with Clairsentience", max(1, total(own_terms) - total(terms))),)
        if held:
            companion = Condition(
                kind=MAINTAIN,
                key="clairsentience",
                label="Clairsentience, through time",
                seconds=TABLES["duration"][use["duration"]].span,
                source=use.actor.ref,
                aim=use.scene.action.id,
                upheld=True,
            )
            held.append(Effect(use.actor.ref, "", start=(companion,)))
    after_roll = on_success(use.remark(_VIEW[use["detail"]]), use.remark(remark), *held)
    return use.plan(after_roll, threshold=use.threshold(terms, note), breaches=breaches)


_TOGETHER = (
    "With Clairsentience, one roll serves both. Its threshold is Clairsentience's own, and at least 1 above this "
    "power's. They count as two active powers and one use."
)


@power(
    "retrocognition",
    "",
    "Watch the past of the spot where you stand. Watching takes as long as the events did, and you can touch nothing.",
    _time_options,
    ruling=_TOGETHER,
)
def retrocognition(use: PowerUse) -> Plan:
    return _through_time(use, "What happened here comes from the GM, in private.")


@power(
    "precognition",
    "",
    "Watch one possible future of the spot where you stand. The further off it is, the less its details hold.",
    _time_options,
    ruling=_TOGETHER,
)
def precognition(use: PowerUse) -> Plan:
    return _through_time(use, "What may happen here comes from the GM, in private.")


def _psychometry_options(sheet: Sheet, rules: Rules) -> list[Option]:
    reach, duration, detail = _options(sheet, rules)
    assert isinstance(duration, Choice)
    return [reach, Choice("duration", "Age of the impression", {"none": "Does not matter", **duration.choices}), detail]


@power(
    "psychometry",
    "",
    "Pick up the feelings, owners and purpose that cling to a thing or a place. Strong traces need less detail.",
    _psychometry_options,
    MAYBE_ONE,
    ruling="Duration is optional, and means the age of the impression.",
    target_kinds=("object", "vehicle"),
)
def psychometry(use: PowerUse) -> Plan:
    acting.require_target_kinds(use.scene, "object", "vehicle", because="impressions cling to things and places")
    factors = [use.factor("detail", use["detail"], "detail")]
    if use["duration"] != "none":
        factors.append(use.factor("duration", use["duration"], "age"))
    after_roll = on_success(use.remark("The impressions come from the GM, in private."))
    contests = [Contest(thing) for thing in use.targets]
    return use.plan(after_roll, threshold=use.threshold(*_with_range(use, factors)), contests=contests)


@power(
    "aura-reading",
    "",
    "Learn how a living thing is doing in body, mind and mood. It cannot resist.",
    _options,
    MAYBE_ONE,
    ruling="A Neutral Mind does not stop it.",
    target_kinds=("person",),
)
def aura_reading(use: PowerUse) -> Plan:
    acting.require_living_targets(use.scene, because="only the living have an aura")
    return _sense(
        use, "Their health, mind and mood come from the GM, in private.", contests=[Contest(t) for t in use.targets]
    )


@power(
    "dowsing",
    "",
    "Sense where something lies and how much of it there is. Name it with care. You can move no faster than a walk.",
    _options,
)
def dowsing(use: PowerUse) -> Plan:
    breaches = []
    if psionics.stance(use.actor) == "combat":
        breaches.append("Dowsing allows a walk at most. Change your stance first.")
    return _sense(
        use, "Which way it lies comes from the GM, in private, as precisely as the detail allows.", breaches=breaches
    )
