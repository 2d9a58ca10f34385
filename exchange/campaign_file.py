"""A whole campaign to a file, and from one."""

import json
import re
from base64 import b64encode
from collections.abc import Callable, Iterable, Mapping
from io import BytesIO
from itertools import count
from typing import Any
from uuid import UUID, uuid4

from django.db import DataError, IntegrityError, connection, transaction
from PIL import Image

from accounts.models import User
from campaigns.models import Campaign, Member
from characters.models import Character, Condition, Invention, Portrait
from characters.portraits import SIDE
from characters.services import MAX_ROSTER
from characters.storage import CONDITION_COLUMNS, condition_row, load, store
from exchange.formats import CAMPAIGN_VERSION, CampaignFile, CharacterRecord, EntryRecord
from play.encounters import current, state_of
from play.log import index, stored
from play.models import Effect, Encounter, Entry, Pending
from play.rolls import RollRequest
from rules.errors import RulesError
from rules.games import check_header, read_sheet, write_sheet
from rules.psimorphs.sciences import Discipline, Science

_SETTINGS = ("name", "house_rules", "harm", "defenders_roll", "physical_dice")
_MEMBER = ("id", "name", "is_gm", "has_left", "joined_at")
_CHARACTER = (
    "visibility",
    "ready",
    "seasoned",
    "archived",
    "waivers",
    "approved",
    "tags",
    "gm_notes",
    "created_at",
    "deleted_at",
)
_ENTRY = (
    "kind",
    "author_name",
    "created_at",
    "audience",
    "title",
    "action",
    "actor",
    "targets",
    "cast",
    "choices",
    "by_hand",
    "request",
    "scene",
    "undone",
    "overruled",
    "revealed",
)
_EFFECT, _TOUCHED = ("target", "text", "role", "upheld", "status", "seconds"), ("started", "stopped", "aged")
_PENDING = ("title", "request", "waiting", "faces")
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def _take(row: Any, names: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names}


def _renamed(text: str, ids: Iterable[Any], new: Callable[[], UUID]) -> str:
    """Ids stand in conditions, scenes and results too, so they are changed in the text as a whole."""
    names = {id: str(new()) for id in dict.fromkeys(map(str, ids))}
    return _UUID.sub(lambda match: names.get(match[0], match[0]), text)


def _undoing(undoing: Mapping[str, Any], effects: Mapping[int, int]) -> dict[str, Any]:
    moved = (
        {"effects": {str(effects[int(id)]): status for id, status in undoing["effects"].items()}}
        if "effects" in undoing
        else {}
    )
    return {**undoing, **moved}


def _contents(campaign: Campaign, gm: Member) -> dict[str, Any]:
    characters = list(campaign.characters.all())
    sheets = load(characters)
    portraits = dict(Portrait.objects.filter(character__campaign=campaign).values_list("character", "webp"))
    conditions = list(Condition.objects.filter(character__campaign=campaign))
    entries = list(campaign.entries.order_by("seq").prefetch_related("effects"))
    condition_at = {row.pk: n for n, row in enumerate(conditions)}
    entry_at = {row.pk: n for n, row in enumerate(entries)}
    effect_at = {row.pk: n for n, row in enumerate(effect for entry in entries for effect in entry.effects.all())}
    return {
        "format": "psiweb-campaign",
        "version": CAMPAIGN_VERSION,
        "game": campaign.game_id,
        **_take(campaign, _SETTINGS),
        "gm": gm.pk,
        "members": [_take(member, _MEMBER) for member in campaign.members.order_by("joined_at")],
        "characters": [
            {
                "id": row.pk,
                "sheet": write_sheet(sheets[row.ref].under(()).but(ref="", driver=None)),
                "seat": row.seat_id,
                "driver": row.driver_id,
                **_take(row, _CHARACTER),
                "portrait": b64encode(portraits[row.pk]).decode() if row.pk in portraits else None,
            }
            for row in characters
        ],
        "conditions": [
            {
                "character": row.character_id,
                "condition": _take(row, set(CONDITION_COLUMNS) - {"seconds"}),
                **_take(row, ("seconds", "stops")),
                "anchor": condition_at.get(row.anchor_id or 0),
            }
            for row in conditions
        ],
        "inventions": [
            {"seat": row.seat_id, **_take(row, ("shared", "family", "definition"))} for row in campaign.inventions.all()
        ],
        "encounter": state_of(current(campaign)),
        "entries": [
            {
                **_take(row, (*_ENTRY, "result")),
                "author": row.author_id,
                "about": entry_at.get(row.about_id or 0),
                "undoing": _undoing(row.undoing, effect_at),
                "effects": [
                    _take(effect, _EFFECT)
                    | {
                        name: [condition_at[id] for id in getattr(effect, name) if id in condition_at]
                        for name in _TOUCHED
                    }
                    for effect in row.effects.all()
                ],
            }
            for row in entries
        ],
        "pending": [
            {"author": row.author_id, "call": entry_at.get(row.call_id or 0), **_take(row, _PENDING)}
            for row in campaign.pending.all()
        ],
    }


def export_campaign(gm: Member) -> str:
    """One moment of the campaign. Its ids are numbered, so that the same campaign always gives the same file."""
    outermost = not connection.in_atomic_block
    with transaction.atomic():
        if outermost:
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        data = _contents(Campaign.objects.get(pk=gm.campaign_id), gm)
    ids, numbers = [row["id"] for row in (*data["members"], *data["characters"])], count(1)
    text = _renamed(json.dumps(data, default=str), ids, lambda: UUID(int=next(numbers)))
    return json.dumps(json.loads(text), ensure_ascii=False, sort_keys=True)


def _portrait(character: Character, webp: bytes) -> None:
    with Image.open(BytesIO(webp), formats=["WEBP"]) as image:
        if max(image.size) > SIDE:
            raise ValueError("a portrait is too large")
    Portrait.objects.create(character=character, webp=webp)


def _characters(
    campaign: Campaign, records: list[CharacterRecord], seats: Mapping[UUID, Member]
) -> dict[UUID, Character]:
    if len(records) > 2 * MAX_ROSTER:
        raise RulesError(f"A campaign holds at most {MAX_ROSTER:,} characters.")
    rows = {}
    for record in records:
        sheet = read_sheet(record.sheet)
        if sheet.game != campaign.game_id:
            raise ValueError(f"{sheet.name} is of another game")
        for path in record.approved or ():
            campaign.game.field_name(path)
        row = Character(
            id=record.id,
            campaign=campaign,
            game_id=sheet.game,
            seat=seats[record.seat] if record.seat else None,
            **_take(record, _CHARACTER),
        )
        row.portrait_stamp = uuid4() if record.portrait else None
        store(row, sheet)
        if record.portrait:
            _portrait(row, record.portrait)
        rows[record.id] = row
    for record in records:
        if record.driver:
            Character.objects.filter(pk=record.id).update(driver=rows[record.driver])
    return rows


def _entry(
    campaign: Campaign, record: EntryRecord, earlier: list[Entry], author: Member, conditions: list[Condition]
) -> tuple[Entry, list[Effect]]:
    plain = record.model_dump(mode="json", include={*_ENTRY, "effects"})
    if record.request:
        plain["request"] = RollRequest.read(record.request).model_dump(mode="json")
    entry = Entry(
        campaign=campaign,
        seq=len(earlier) + 1,
        author=author,
        result=stored(record.result),
        **{name: plain[name] for name in _ENTRY},
    )
    entry.about = None if record.about is None else earlier[record.about]
    entry.undoing = record.undoing.model_dump(mode="json", exclude_unset=True)
    effects = [
        Effect(campaign=campaign, **effect | {name: [conditions[n].pk for n in effect[name]] for name in _TOUCHED})
        for effect in plain["effects"]
    ]
    return entry, effects


def _rebuild(file: CampaignFile, user: User) -> Campaign:
    campaign = Campaign(game_id=file.game, log_length=len(file.entries), **_take(file, _SETTINGS))
    campaign.house_rules = campaign.rules.model_dump(mode="json", exclude_defaults=True)
    campaign.save()
    seats = {record.id: Member(campaign=campaign, **_take(record, _MEMBER)) for record in file.members}
    seats[file.gm].user, seats[file.gm].is_gm = user, True
    Member.objects.bulk_create(seats.values())
    characters = _characters(campaign, file.characters, seats)
    conditions = Condition.objects.bulk_create(
        (
            condition_row(characters[c.character].pk, c.condition, seconds=c.seconds, stops=c.stops)
            for c in file.conditions
        ),
        2000,
    )
    for row, held in zip(conditions, file.conditions, strict=True):
        row.anchor = None if held.anchor is None else conditions[held.anchor]
    Condition.objects.bulk_update([row for row in conditions if row.anchor], ["anchor"], 2000)
    for invention in file.inventions:
        definition = (
            (Science if invention.family == "sciences" else Discipline)
            .read(invention.definition)
            .model_dump(mode="json")
        )
        seat = seats[invention.seat] if invention.seat else None
        Invention.objects.create(
            campaign=campaign, seat=seat, definition=definition, **_take(invention, ("shared", "family"))
        )
    if file.encounter:
        Encounter.objects.create(campaign=campaign, **file.encounter.model_dump(mode="json"))
    entries: list[Entry] = []
    effect_ids: dict[int, int] = {}
    for record in file.entries:
        entry, effects = _entry(campaign, record, entries, seats[record.author], conditions)
        entry.undoing = _undoing(entry.undoing, effect_ids)
        entry.own_effects = effects
        index(entry, campaign)
        entry.save()
        for effect in effects:
            effect.entry = entry
        effect_ids |= {n: effect.pk for n, effect in enumerate(Effect.objects.bulk_create(effects), len(effect_ids))}
        entries.append(entry)
    for pending in file.pending:
        plain = pending.model_dump(mode="json", include=set(_PENDING)) | {
            "request": RollRequest.read(pending.request).model_dump(mode="json")
        }
        call = None if pending.call is None else entries[pending.call]
        Pending.objects.create(campaign=campaign, author=seats[pending.author], call=call, **plain)
    return campaign


def import_campaign(data: Any, user: User) -> Campaign:
    """The user takes the exporting GM's seat. The other seats wait for their players."""
    check_header(data, "psiweb-campaign", CAMPAIGN_VERSION, "campaign")
    file = CampaignFile.read(data)
    ids = [record.id for record in file.members] + [record.id for record in file.characters]
    file = CampaignFile.read(json.loads(_renamed(json.dumps(data), ids, uuid4)))
    try:
        with transaction.atomic():
            return _rebuild(file, user)
    except (LookupError, ValueError, OSError, IntegrityError, DataError):
        raise RulesError("This campaign is damaged: its parts do not fit together. Nothing was imported.") from None
