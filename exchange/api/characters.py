"""The roster, and one character with its actions."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest
from ninja import Router
from pydantic import Field

from campaigns.visibility import Viewer
from characters.crews import vehicles_crewed_by
from characters.models import Side
from characters.roster import VisibleCharacter, visible_cast, visible_characters
from characters.storage import without_table_state
from exchange.api.messages import MemberInfo
from exchange.api.requests import REFUSALS, Problem, viewer_of
from play.rolling.repertoire import Repertoire
from play.scenes.staged import staged_layout
from rules.actions import Action
from rules.courses import destination_of
from rules.crews import vehicle_ridden
from rules.games import write_sheet
from rules.options import Choice, Number, Option
from rules.places import Layout, Point
from rules.values import Value

router = Router()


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


@router.get("/roster", response={200: Table, REFUSALS: Problem}, url_name="roster")
def roster(request: HttpRequest) -> Table:
    """The campaign, and everyone at the table that you can see."""
    viewer = viewer_of(request)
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


@router.get("/characters/{uuid:id}", response={200: Detail, REFUSALS: Problem}, url_name="character")
def character(request: HttpRequest, id: UUID) -> Detail:
    """One character, with its sheet if you may see that, and its actions if it is yours."""
    viewer = viewer_of(request)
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
