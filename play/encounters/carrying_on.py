"""Those whom a psionic is carrying to a place go further as each of that psionic's turns begins."""

from collections.abc import Sequence
from dataclasses import replace

from campaigns.models import Campaign
from play.rolling.courses import course_of
from play.scenes.staged import staged_layout
from rules.conditions import Condition, Effect
from rules.courses import CARRIED
from rules.sheets import Sheet


def carried_further(campaign: Campaign, sheet: Sheet, due: Sequence[Condition]) -> list[Effect]:
    if not (lifts := [held for held in due if held.kind == CARRIED]):
        return []
    lift, layout = lifts[-1], staged_layout(campaign)
    if lift.key not in layout.by_ref or not layout.spot_of(sheet.conditions):
        return []
    way = course_of(campaign, layout, layout.by_ref[lift.key], [(sheet, "")]).way_of(sheet.ref)
    # A power that was used in secret is not told of.
    text = "" if lift.secret else f"is carried {way.words_after(lift.amount)}"
    first, *others = way.effects(way.position_after(lift.amount), text)
    if lift.amount < way.metres:
        first = replace(first, end=tuple(id for id in first.end if id != lift.id))
    return [first, *others]
