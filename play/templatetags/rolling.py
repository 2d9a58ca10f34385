"""Template tags for rolling."""

from fractions import Fraction
from typing import Any
from urllib.parse import urlencode

from django import template
from django.http import QueryDict
from django.utils import timezone

from characters.access import CharacterAccess
from play.live.changes import EVERYTHING
from play.live.state import TableState
from play.live.table_view import TableView
from play.log import history
from play.rolling.practice import PracticeRoll
from play.rolling.roll_form import RollForm
from rules.results import percent_range

register = template.Library()
register.filter(percent_range)


@register.filter
def whole_percent(chance: Fraction) -> str:
    """Only the impossible is 0% and only the certain is 100%."""
    rounded = round(chance * 100)
    if rounded == 0 and chance > 0:
        return "<1%"
    if rounded == 100 and chance < 1:
        return ">99%"
    return f"{rounded}%"


@register.inclusion_tag("play/sheet_roller.html")
def sheet_roller(access: CharacterAccess) -> dict[str, Any]:
    """A character's tiles on their own page, for whoever may act for them."""
    character, viewer = access.character, access.viewer
    if not access.may_edit or character.archived:
        return {}
    if viewer is None:
        return {"practice": PracticeRoll(access, QueryDict())}
    if not (character.ready or viewer.is_gm):
        return {}
    query = {"actor": character.ref, "since": timezone.now().isoformat(timespec="microseconds")}
    cursor = history.newest(viewer)
    return {"viewer": viewer, "cursor": cursor, "roller": RollForm.whole(viewer, QueryDict(urlencode(query)))}


@register.inclusion_tag("play/sheet_dock.html")
def sheet_dock(access: CharacterAccess) -> dict[str, Any]:
    """The turn and the prompts, for a player who plays from their sheet. The roller's feed keeps them live."""
    character, viewer = access.character, access.viewer
    if viewer is None or viewer.is_gm or not access.may_edit or character.archived or not character.ready:
        return {}
    state = TableState(viewer.campaign, viewer.campaign.members.all(), EVERYTHING)
    return {"viewer": viewer, "table": TableView(viewer, state)}
