"""Sensitivity: one roll against a threshold made of range, duration and detail."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rules.actions import MAYBE_ONE, Step
from rules.conditions import Condition, Effect
from rules.errors import Refused
from rules.options import Choice, Flag, Option
from rules.results import Term, total
from rules.silhouette import psionics
from rules.silhouette.house import TABLES, Rules
from rules.silhouette.resolving import acting
from rules.silhouette.resolving.defence import DANGER_SENSE
from rules.silhouette.resolving.plan import Contest, Plan
from rules.silhouette.resolving.power_use import Factor, PowerUse, combine, on_success, power, row_option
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


def _range(use: PowerUse, row: str) -> Factor:
    """A booster multiplies the reach of each row, so a nearer row may do."""
    rows = TABLES[RANGE]
    enough = next(id for id, nearer in rows.items() if nearer.span * use.booster >= rows[row].span)
    return use.factor(RANGE, enough, "range" if enough == row else "boosted range")


def _factors(use: PowerUse) -> list[Factor]:
    return [
        _range(use, use["range"]),
        use.factor("duration", use["duration"], "duration"),
        use.factor("detail", use["detail"], "detail"),
    ]


def held_for(use: PowerUse, detail: str = "") -> list[Effect]:
    """A power with a duration is active for that long."""
    duration = use["duration"]
    return [] if duration == "moment" else [use.maintain(TABLES["duration"][duration].span, detail)]


def _sense(use: PowerUse, *remarks: str, contests: Sequence[Contest] = (), breaches: Iterable[str] = ()) -> Plan:
    sequel = on_success(*map(use.remark, remarks), *held_for(use))
    return use.plan(sequel, gate=use.threshold(*combine(_factors(use))), contests=contests, breaches=breaches)


@power(
    DANGER_SENSE,
    "keep watch",
    "While you keep it up, Sensitivity stands in for Defense and no attack takes you by surprise.",
    rolls=False,
    ruling="It takes an action and no roll. It stands in only where its average is better than Defense's.",
)
def keep_watch(use: PowerUse) -> Step:
    return Step([*use.costs(), use.maintain()])


@power(
    "danger-sense.check",
    "a bad feeling",
    "As you are about to do something that would hurt you, a success makes you pause, without knowing why.",
    [acting.threshold_option(help="The GM sets it: low for sudden, grave harm, high for slow or subtle harm.")],
    ruling="While you keep watch, this is no further use of the power, unless others join in.",
)
def bad_feeling(use: PowerUse) -> Plan:
    sequel = on_success(use.remark("Something makes you hesitate."))
    if use.scene.partners or not psionics.maintains(use.actor, DANGER_SENSE):
        return use.plan(sequel, gate=use.gms_threshold())
    roll, spent = acting.adjusted(use.scene, use.roll())
    return Plan(use.actor, roll, use.gms_threshold(), lines=use.lines, costs=spent, sequels=[sequel])


@power("danger-sense.look-ahead", "look ahead", "Search for danger to come. This is a power of its own.", _options)
def look_ahead(use: PowerUse) -> Plan:
    return _sense(use, "The GM tells you what danger lies ahead.")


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
    rest = _factors(use)[1:]
    terms, note = combine([use.factor("duration", use["distance"], "distance in time"), *rest])
    held = held_for(use)
    breaches = []
    if use["clairsentience"]:
        if not use.actor.has_power("clairsentience"):
            raise Refused(f"{use.actor.name} does not have Clairsentience.", "clairsentience")
        own, _ = combine(_factors(use))
        terms += (Term("with Clairsentience", max(1, total(own) - total(terms))),)
        held += [replace(e, text="", end=(), start=(_companion(e),)) for e in held]
        if use.room < 2:
            breaches.append("That is two Sensitivity powers at once, and there is no room for both in this stance.")
    sequel = on_success(use.remark(_VIEW[use["detail"]]), use.remark(remark), *held)
    return use.plan(sequel, gate=use.threshold(terms, note), breaches=breaches)


def _companion(held: Effect) -> Condition:
    (main,) = held.start
    return main.but(key="clairsentience", aim=main.key, label="Clairsentience, through time", upheld=True)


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
    return _through_time(use, "The GM describes what happened here.")


@power(
    "precognition",
    "",
    "Watch one possible future of the spot where you stand. The further off it is, the less its details hold.",
    _time_options,
    ruling=_TOGETHER,
)
def precognition(use: PowerUse) -> Plan:
    return _through_time(use, "The GM describes what may happen here.")


def _psychometry_options(sheet: Sheet, rules: Rules) -> list[Option]:
    reach, duration, detail = _options(sheet, rules)
    assert isinstance(duration, Choice)
    return [reach, Choice("duration", "Age of the impression", {"none": "Does not matter", **duration.choices}), detail]


@power(
    "psychometry",
    "",
    "Pick up the feelings, owners and purpose that cling to a thing or a place. Strong traces need less detail.",
    _psychometry_options,
    ruling="Duration is optional, and means the age of the impression.",
)
def psychometry(use: PowerUse) -> Plan:
    factors = [_range(use, use["range"]), use.factor("detail", use["detail"], "detail")]
    if use["duration"] != "none":
        factors.append(use.factor("duration", use["duration"], "age"))
    sequel = on_success(use.remark("The GM describes the impressions."))
    return use.plan(sequel, gate=use.threshold(*combine(factors)))


@power(
    "aura-reading",
    "",
    "Learn how a living thing is doing in body, mind and mood. It cannot resist.",
    _options,
    MAYBE_ONE,
    ruling="A Neutral Mind does not stop it.",
)
def aura_reading(use: PowerUse) -> Plan:
    acting.only(use.scene, "person", because="only the living have an aura")
    return _sense(use, "The GM describes their health, mind and mood.", contests=[Contest(t) for t in use.targets])


@power(
    "dowsing",
    "",
    "Sense where something lies and how much of it there is. Name it with care. You can move no faster than a walk.",
    _options,
)
def dowsing(use: PowerUse) -> Plan:
    hurried = psionics.stance(use.actor) == "combat"
    breaches = ["Dowsing allows a walk at most. Change your stance first."] * hurried
    return _sense(use, "The GM tells you which way it lies, as precisely as the detail allows.", breaches=breaches)
