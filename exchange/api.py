"""The JSON API. It uses the pages' own services, and sees what its token's member sees."""

from collections.abc import Iterator
from itertools import islice
from typing import Annotated, Any, cast
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from ninja import Header, NinjaAPI, Query
from ninja.errors import ValidationError
from ninja.parser import Parser
from ninja.security import HttpBearer
from pydantic import Field

from accounts import limits
from campaigns.visibility import Viewer
from characters.access import plays
from characters.crews import vehicles_crewed_by
from characters.models import Side
from characters.roster import VisibleCharacter, visible_cast, visible_characters
from characters.storage import without_table_state
from exchange.api_defences import ChosenDefence, WaitingDefence
from exchange.api_messages import MemberInfo, NewMessage, Sent
from exchange.formats import LogEntry
from exchange.log_file import log_entry
from exchange.tokens import viewer_for
from play.live.changes import Changes
from play.live.defence_prompts import DefencePrompt
from play.live.state import TableState
from play.live.waiting import roll_prompts
from play.log import history
from play.log.entries import card_of
from play.messages.sending import message_send
from play.models import Entry
from play.rolling import prompts, rolls
from play.rolling.preview import preview
from play.rolling.repertoire import Repertoire
from play.rolling.rolls import RollRequest
from play.scenes.staged import staged_layout
from play.views.log import position
from rules.actions import Action
from rules.courses import destination_of
from rules.crews import vehicle_ridden
from rules.files import read_json
from rules.games import write_sheet
from rules.options import Choice, Number, Option
from rules.places import Layout, Point
from rules.scenes import odds_json
from rules.values import Value


class Bearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Viewer | None:
        if viewer := viewer_for(token):
            limits.API.spend(viewer.seat.pk)
        return viewer


class StrictJson(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        return read_json(request.body)


api = NinjaAPI(
    title="Psiweb",
    version="1",
    description="Characters, odds, rolls, messages and the log of the one campaign that the token belongs to.",
    auth=Bearer(),
    parser=StrictJson(),
    docs_url=None,
    urls_namespace="api",
)


class Problem(Value):
    detail: str


_KEY_PATTERN = r"^[!-~]{1,64}$"
REFUSALS = frozenset({400, 401, 404, 422, 429})


@api.exception_handler(ValidationError)
def _invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    faults = (f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors[:5])
    return api.create_response(request, {"detail": "; ".join(faults)}, status=422)


def _viewer(request: HttpRequest) -> Viewer:
    return cast(Viewer, request.auth)  # type: ignore[attr-defined]


class Summary(Value):
    id: UUID
    name: str
    condition: str
    down: bool
    mine: bool = Field(description="Whether this token can act for it.")
    open: bool = Field(description="Whether this token can see its sheet.")
    side: Side
    place: str | None = Field(description="The name of its place in the staged scene. Null between places too.")
    position_m: Point | None = Field(description="Its x and y on the staged scene's plan, in metres.")


class Table(Value):
    campaign: str
    game: str
    member: str
    member_id: UUID
    is_gm: bool
    members: list[MemberInfo] = Field(description="Everyone with a seat. A message can be sent to their ids.")
    characters: list[Summary]


class OptionInfo(Value):
    id: str
    label: str
    type: str
    default: bool | int | float | str | None
    choices: dict[str, str] | None = None
    range: tuple[int, int] | None = None


class ActionInfo(Value):
    id: str
    name: str
    own_name: str = Field(description="What the character's player calls it. Empty if they have given it no name.")
    own_description: str
    about: str
    summary: str = Field(description="Its figures for this character, such as a weapon's multiplier and shots left.")
    targets: tuple[int, int] = Field(description="The fewest and the most.")
    options: list[OptionInfo]
    vehicle: str | None = Field(description="The vehicle whose weapon it uses. Send it as `vehicle` with the roll.")


class Detail(Summary):
    sheet: dict[str, Any] | None = Field(description="In the character format.")
    actions: list[ActionInfo]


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


class LogPage(Value):
    entries: list[LogEntry]
    more: bool


def _summary(visible: VisibleCharacter, layout: Layout) -> dict[str, Any]:
    character, status = visible.character, visible.status
    spot = layout.spot_of(visible.unredacted_sheet.conditions)
    return {
        "id": character.pk,
        "name": character.name,
        "condition": status.word,
        "down": status.down,
        "mine": visible.mine,
        "open": visible.known,
        "side": character.side,
        "place": spot.place.name if spot and spot.place else None,
        "position_m": spot.point if spot else None,
    }


def _option(option: Option) -> OptionInfo:
    return OptionInfo(
        id=option.id,
        label=option.label,
        type=option.widget,
        default=option.default,
        choices=dict(option.choices) if isinstance(option, Choice) else None,
        range=(option.low, option.high) if isinstance(option, Number) else None,
    )


@api.get("/roster", response={200: Table, REFUSALS: Problem}, url_name="roster")
def roster(request: HttpRequest) -> Table:
    """The campaign, and everyone at the table that you can see."""
    viewer = _viewer(request)
    campaign, layout = viewer.campaign, staged_layout(viewer.campaign)
    characters = [Summary(**_summary(visible, layout)) for visible in visible_cast(viewer).values()]
    return Table(
        campaign=campaign.name,
        game=campaign.game_id,
        member=viewer.seat.name,
        member_id=viewer.seat.pk,
        is_gm=viewer.is_gm,
        members=[
            MemberInfo(id=member.pk, name=member.name, is_gm=member.is_gm)
            for member in campaign.members.filter(has_left=False)
        ],
        characters=characters,
    )


def _actions_of(viewer: Viewer, visible: VisibleCharacter) -> Iterator[tuple[Action[Any, Any], str | None]]:
    """Each with the vehicle that it needs, if any."""
    game, sheet = viewer.campaign.game, visible.unredacted_sheet
    for action in game.actions(sheet, visible.rules):
        yield action, None
    crewed = visible_characters(viewer, vehicles_crewed_by(visible.character, vehicle_ridden(sheet)))
    for ref, vehicle in crewed.items():
        for action in game.actions_aboard(vehicle.unredacted_sheet, visible.rules):
            yield action, ref
    yield from Repertoire(viewer, visible).ways_to_move


def _options_of(viewer: Viewer, visible: VisibleCharacter, action: Action[Any, Any], layout: Layout) -> list[Option]:
    sheet, rules = visible.unredacted_sheet, visible.rules
    options = action.options_for(sheet, rules, gm=viewer.is_gm)
    destination = destination_of(action.options(sheet, rules)) if layout else None
    return [destination, *options] if destination else options


@api.get("/characters/{uuid:id}", response={200: Detail, REFUSALS: Problem}, url_name="character")
def character(request: HttpRequest, id: UUID) -> Detail:
    """One character, with its sheet if you may see that, and its actions if it is yours."""
    viewer = _viewer(request)
    if not (visible := visible_characters(viewer, viewer.campaign.characters.in_play().filter(pk=id)).get(str(id))):
        raise Http404
    layout = staged_layout(viewer.campaign)
    actions = [
        ActionInfo(
            id=action.id,
            name=action.name,
            own_name=action.own_words.name,
            own_description=action.own_words.description,
            about=action.about,
            summary=action.summary(visible.unredacted_sheet, visible.rules),
            targets=action.targets,
            options=[_option(option) for option in _options_of(viewer, visible, action, layout)],
            vehicle=vehicle,
        )
        for action, vehicle in (_actions_of(viewer, visible) if visible.mine else ())
        if viewer.is_gm or not action.gm
    ]
    return Detail(
        **_summary(visible, layout),
        sheet=write_sheet(without_table_state(visible.sheet)) if visible.sheet else None,
        actions=actions,
    )


@api.post("/odds", response={200: Chances, REFUSALS: Problem}, url_name="odds")
def odds(request: HttpRequest, roll: RollRequest) -> Chances:
    """The odds of a roll: exact, or a range against a target whose sheet is closed to you."""
    viewer = _viewer(request)
    shown = preview(viewer, roll, rolls.involved(viewer, roll))
    bounds = shown.odds.bounds if shown.odds else None
    return Chances(
        **odds_json(shown.odds),
        range=(str(bounds.low), str(bounds.high)) if bounds else None,
        against=shown.span,
        worked_out=shown.worked_out,
        working=list(map(str, shown.lines)),
    )


@api.post("/rolls", response={200: Rolled, REFUSALS: Problem}, url_name="rolls")
def roll(
    request: HttpRequest,
    roll: RollRequest,
    key: Annotated[str, Header(alias="Idempotency-Key", pattern=_KEY_PATTERN)],
) -> Rolled:
    """Rolls. A request with a key that you have used before rolls nothing, and returns that earlier entry."""
    viewer = _viewer(request)
    limits.ROLLS.spend(viewer.seat.pk)
    made = rolls.roll(viewer=viewer, request=roll, key=key)
    card = card_of(made, viewer) if isinstance(made, Entry) else None
    return Rolled(entry=log_entry(card) if card else None)


@api.post("/messages", response={200: Sent, REFUSALS: Problem}, url_name="messages")
def send_message(
    request: HttpRequest,
    message: NewMessage,
    key: Annotated[str | None, Header(alias="Idempotency-Key", pattern=_KEY_PATTERN)] = None,
) -> Sent:
    """Says something. A request with a key that you have used before sends nothing, and returns that earlier entry."""
    viewer = _viewer(request)
    limits.ROLLS.spend(viewer.seat.pk)
    entry = message_send(
        viewer=viewer, text=message.text, to=message.audience, speaker_id=message.speaker, key=key or ""
    )
    card = card_of(entry, viewer)
    return Sent(entry=log_entry(card) if card else None)


@api.get("/defences", response={200: list[WaitingDefence], REFUSALS: Problem}, url_name="defences")
def defences(request: HttpRequest) -> list[WaitingDefence]:
    """The attacks that wait for a defence that you may choose."""
    viewer = _viewer(request)
    waiting = roll_prompts(viewer, TableState(viewer.campaign, [], Changes()))
    return [WaitingDefence.of(prompt) for prompt in waiting if isinstance(prompt, DefencePrompt)]


@api.post("/defend", response={204: None, REFUSALS: Problem}, url_name="defend")
def defend(request: HttpRequest, chosen: ChosenDefence) -> HttpResponse:
    """The attack is rolled once all its defenders have answered. An answer that comes twice does nothing."""
    viewer = _viewer(request)
    limits.ROLLS.spend(viewer.seat.pk)
    if not plays(viewer, str(chosen.character)):
        raise Http404
    prompts.answer(
        viewer=viewer, pending_id=chosen.attack, ref=str(chosen.character), faces=chosen.dice, defence=chosen.defence
    )
    return HttpResponse(status=204)


@api.get("/log", response={200: LogPage, REFUSALS: Problem}, url_name="log")
def entries(
    request: HttpRequest,
    after: UUID | None = None,
    before: UUID | None = None,
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
) -> LogPage:
    """The newest entries first, or those `before` an entry's id. With `after`, those since it, oldest first."""
    viewer, found = _viewer(request), Entry.objects.light()
    if after:
        found = found.filter(seq__gt=position(viewer, str(after)) or 0)
    if before:
        found = found.filter(seq__lt=position(viewer, str(before)) or 0)
    cards = [
        card for _, card in islice(history.walk(viewer, found, newest_first=not after, batch=limit + 1), limit + 1)
    ]
    return LogPage(entries=[log_entry(card) for card in cards[:limit]], more=len(cards) > limit)
