"""What the GM does to everyone at once: time, rest, a new day and experience."""

from collections.abc import Mapping
from typing import Any

from rules.actions import TableStep
from rules.conditions import AIMING, DAY, HOUR, MAINTAIN, WAIVER, Condition, Effect, clearing
from rules.lasting import ending_by_name
from rules.options import Choice, Number, Text
from rules.silhouette import psionics
from rules.silhouette.building.advancement import XP
from rules.silhouette.house import TABLES
from rules.silhouette.paces import PACE
from rules.silhouette.passing_time import elapse
from rules.silhouette.resolving import acting
from rules.silhouette.resolving.power_use import AGREED
from rules.silhouette.sheet import EXHAUSTED, Sheet
from rules.silhouette.trait_modifiers import CIRCUMSTANCE


def awarding_xp(sheet: Sheet, options: Mapping[str, Any]) -> list[Effect]:
    award = Condition(kind=XP, label=options["reason"], amount=options["xp"])
    return [Effect(sheet.ref, f"gains {options['xp']} XP", start=(award,))] if acting.is_person(sheet) else []


AWARD_OPTIONS = [Number("xp", "Experience points", 1, 1000, default=1), Text("reason", "Reason", 200, default="")]


def _rest(sheet: Sheet, seconds: int) -> list[Effect]:
    return clearing(sheet.ref, "is rested", sheet.having(EXHAUSTED)) + elapse(sheet, sheet.conditions, seconds)


def _new_day(sheet: Sheet, options: Mapping[str, Any]) -> list[Effect]:
    """Nobody keeps up an effort overnight. A power with a duration lasts as long as that was chosen to be."""
    efforts = [
        held
        for held in sheet.having(MAINTAIN, psionics.STANCE, PACE, AGREED, WAIVER, CIRCUMSTANCE, AIMING)
        if held.seconds is None
    ]
    return _rest(sheet, DAY) + ending_by_name(sheet, efforts)


def _span(options: Mapping[str, Any]) -> int:
    return TABLES["duration"][options["span"]].span * int(options["count"])


AWARD_XP_TO_ALL = "Award XP to every player"  # stored entries are recognised by it

TABLE_STEPS: list[TableStep[Sheet]] = [
    TableStep(
        "pass-time",
        "Let time pass",
        "Stuns and maintained powers run down, and treated wounds heal. Before an hour or more, waiting harm is "
        "applied and waiting rolls are dropped.",
        lambda sheet, options: elapse(sheet, sheet.conditions, _span(options)),
        [
            Choice("span", "Time", {id: row.name for id, row in TABLES["duration"].items()}, default="round"),
            Number("count", "How many", 1, 30, default=1, rare=True),
        ],
        seconds=_span,
    ),
    TableStep(
        "rest",
        "Rest",
        "An hour passes for everyone, and Exhaustion clears for those who rest.",
        lambda sheet, _: _rest(sheet, HOUR),
        seconds=lambda _: HOUR,
        effects_on_others=lambda sheet: elapse(sheet, sheet.conditions, HOUR),
    ),
    TableStep(
        "new-day",
        "Start a new day",
        "A day passes, with a rest for everyone. Stances end, and so do powers that have no duration.",
        _new_day,
        seconds=lambda _: DAY,
    ),
    TableStep(
        "award-xp",
        AWARD_XP_TO_ALL,
        "Each player's character gets this much.",
        awarding_xp,
        AWARD_OPTIONS,
        players_only=True,
    ),
]
