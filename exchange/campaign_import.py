"""A whole campaign from a file."""

import json
from collections.abc import Mapping
from io import BytesIO
from typing import Any
from uuid import UUID, uuid4

from django.db import DataError, IntegrityError, transaction
from PIL import Image

from accounts.models import User
from campaigns.models import Campaign, Member
from characters.models import Character, Invention, Portrait, StoredCondition
from characters.portraits import SIDE
from characters.services import MAX_ROSTER
from characters.storage import condition_row, store
from exchange.campaign_file import (
    CHARACTER,
    ENTRY,
    MEMBER,
    PENDING,
    SETTINGS,
    TOUCHED,
    renamed,
    take,
)
from exchange.formats import CAMPAIGN_VERSION, CampaignFile, CharacterRecord, EntryRecord
from play.effects import NewEffect, store_effects
from play.log.entries import index, stored
from play.models import ConditionChange, Entry, StoredEffect
from play.rolling.pending import pending_create
from play.rolling.rolls import RollRequest
from play.turn_order import store_turn_order
from rules.errors import RulesError
from rules.games import check_header, read_sheet
from rules.psimorphs.sciences import Discipline, Science
from rules.turn_order import TurnOrder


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
            **take(record, CHARACTER),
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
    campaign: Campaign,
    record: EntryRecord,
    earlier: list[Entry],
    author: Member,
    conditions: list[StoredCondition],
    characters: Mapping[UUID, Character],
) -> tuple[Entry, list[NewEffect]]:
    plain = record.model_dump(mode="json", include={*ENTRY, "effects"})
    if record.request is not None:
        plain["request"] = RollRequest.read(record.request).model_dump(mode="json")
    entry = Entry(
        campaign=campaign,
        seq=len(earlier) + 1,
        author=author,
        result=stored(record.result),
        **{name: plain[name] for name in ENTRY},
    )
    entry.about = None if record.about is None else earlier[record.about]
    if record.undoing.concerns and record.undoing.concerns[0] in characters:
        entry.concerns_id = record.undoing.concerns[0]
    if move := record.undoing.encounter:
        entry.encounter_change = move.model_dump(mode="json")
        for state in filter(None, entry.encounter_change.values()):
            state["acted"] = []
    effects = []
    for effect in plain["effects"]:
        touched = {verb: effect.pop(verb) for verb in TOUCHED}
        row = StoredEffect(campaign=campaign, starts_or_stops=bool(touched["started"] or touched["stopped"]), **effect)
        row.character = characters.get(UUID(row.target))
        changes = [
            ConditionChange(effect=row, condition=conditions[n], verb=verb) for verb in touched for n in touched[verb]
        ]
        effects.append(NewEffect(row, changes))
    return entry, effects


def _rebuild(file: CampaignFile, user: User) -> Campaign:
    campaign = Campaign(game_id=file.game, log_length=len(file.entries), **take(file, SETTINGS))
    campaign.house_rules = campaign.rules.model_dump(mode="json", exclude_defaults=True)
    campaign.save()
    seats = {record.id: Member(campaign=campaign, **take(record, MEMBER)) for record in file.members}
    seats[file.gm].user, seats[file.gm].is_gm = user, True
    Member.objects.bulk_create(seats.values())
    characters = _characters(campaign, file.characters, seats)
    conditions = StoredCondition.objects.bulk_create(
        (
            condition_row(characters[c.character].pk, c.condition, seconds=c.seconds, suppression_count=c.stops)
            for c in file.conditions
        ),
        2000,
    )
    for row, held in zip(conditions, file.conditions, strict=True):
        row.anchor = None if held.anchor is None else conditions[held.anchor]
    StoredCondition.objects.bulk_update([row for row in conditions if row.anchor], ["anchor"], 2000)
    for invention in file.inventions:
        definition = (
            (Science if invention.family == "sciences" else Discipline)
            .read(invention.definition)
            .model_dump(mode="json")
        )
        seat = seats[invention.seat] if invention.seat else None
        Invention.objects.create(
            campaign=campaign, seat=seat, definition=definition, **take(invention, ("shared", "family"))
        )
    if file.encounter:
        store_turn_order(campaign, TurnOrder.read(file.encounter.model_dump(mode="json")))
    entries: list[Entry] = []
    all_effects: list[StoredEffect] = []
    for record in file.entries:
        entry, effects = _entry(campaign, record, entries, seats[record.author], conditions, characters)
        entry.own_effects = [effect.row for effect in effects]
        index(entry, campaign)
        entry.save()
        store_effects(entry, effects)
        all_effects += entry.own_effects
        for n, status in (record.undoing.effects or {}).items():
            if not entry.undone:
                StoredEffect.objects.filter(pk=all_effects[n].pk).update(replaced_by=entry, status_before=status)
        entries.append(entry)
    for pending in file.pending:
        plain = pending.model_dump(mode="json", include=set(PENDING)) | {
            "request": RollRequest.read(pending.request).model_dump(mode="json")
        }
        call = None if pending.call is None else entries[pending.call]
        pending_create(campaign, seats[pending.author], call=call, **plain)
    return campaign


def import_campaign(data: Any, user: User) -> Campaign:
    """The user takes the exporting GM's seat. The other seats wait for their players."""
    check_header(data, "psiweb-campaign", CAMPAIGN_VERSION, "campaign")
    file = CampaignFile.read(data)
    ids = [record.id for record in file.members] + [record.id for record in file.characters]
    file = CampaignFile.read(json.loads(renamed(json.dumps(data), ids, uuid4)))
    try:
        with transaction.atomic():
            return _rebuild(file, user)
    except (LookupError, ValueError, OSError, IntegrityError, DataError):
        raise RulesError("This campaign is damaged: its parts do not fit together. Nothing was imported.") from None
