"""A roll's odds, and rolling."""

from typing import Annotated

from django.http import HttpRequest
from ninja import Header, Router
from pydantic import Field

from accounts import limits
from exchange.api.requests import KEY_PATTERN, REFUSALS, Problem, viewer_of
from exchange.exports.log import log_entry
from exchange.exports.log_format import LogEntry
from play.log.entries import card_of
from play.models import Entry
from play.rolling import rolls
from play.rolling.preview import preview
from play.rolling.rolls import RollRequest
from rules.scenes import odds_json
from rules.values import Value

router = Router()


class Chances(Value):
    success: str | None = Field(
        description="An exact fraction, such as 5/9. Null if it rests on a closed sheet, or if nothing is at stake."
    )
    range: tuple[str, str] | None = Field(
        description="The least and the most that the chance can be, by the rolls that you have seen. Both are "
        "`success` where that is known. Null if nothing is at stake."
    )
    against: str = Field(description="Empty, or the span of foes that the range started from.")
    worked_out: dict[str, list[str]] = Field(description="What those rolls say of each such target, by its id.")
    outcomes: list[dict[str, str]]
    working: list[str]


class Rolled(Value):
    entry: LogEntry | None = Field(description="Null while the attack waits for a player's defence.")


@router.post("/odds", response={200: Chances, REFUSALS: Problem}, url_name="odds")
def odds(request: HttpRequest, roll: RollRequest) -> Chances:
    """The odds of a roll: exact, or a range against a target whose sheet is closed to you."""
    viewer = viewer_of(request)
    shown = preview(viewer, roll, rolls.involved(viewer, roll))
    bounds = shown.odds.bounds if shown.odds else None
    return Chances(
        **odds_json(shown.odds),
        range=(str(bounds.low), str(bounds.high)) if bounds else None,
        against=shown.span,
        worked_out=shown.worked_out,
        working=list(map(str, shown.lines)),
    )


@router.post("/rolls", response={200: Rolled, REFUSALS: Problem}, url_name="rolls")
def roll(
    request: HttpRequest,
    roll: RollRequest,
    key: Annotated[str, Header(alias="Idempotency-Key", pattern=KEY_PATTERN)],
) -> Rolled:
    """Rolls. A request with a key that you have used before rolls nothing, and returns that earlier entry."""
    viewer = viewer_of(request)
    limits.ROLLS.spend(viewer.seat.pk)
    made = rolls.roll(viewer=viewer, request=roll, key=key)
    card = card_of(made, viewer) if isinstance(made, Entry) else None
    return Rolled(entry=log_entry(card) if card else None)
