"""A whole campaign to a file, a few rows at a time."""

import gzip
from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, count
from typing import IO, Any
from uuid import UUID

from django.db import connection, transaction
from django.db.models import F, Max
from pydantic_core import to_json

from campaigns.models import Campaign, Member
from characters.models import Invention, Portrait, StoredCondition
from characters.secrets import secrets_by_ref
from characters.storage import load
from exchange.campaign_files.columns import (
    CAMPAIGN_COLUMNS,
    CHARACTER_COLUMNS,
    CONDITION_COLUMNS,
    CONDITION_VERBS,
    EFFECT_COLUMNS,
    ENTRY_COLUMNS,
    INVENTION_COLUMNS,
    MEMBER_COLUMNS,
    PENDING_COLUMNS,
    columns_of,
)
from exchange.campaign_files.dossiers import dossier_note_records, handout_picture_records
from exchange.campaign_files.ids import NewIds
from exchange.campaign_files.journal import journal_records
from exchange.campaign_files.scenes import scene_records
from play.encounters.turn_order import load_turn_order
from play.models import ConditionChange, Pending, StatusChange, StoredEffect
from rules.games import write_sheet
from rules.upgrades import CAMPAIGN, PlainData

_ENTRIES_AT_ONCE, _CHARACTERS_AT_ONCE = 500, 100


class _Export:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        # Ids are numbered, so that the same campaign always gives the same file.
        numbers = count(1)
        self.ids = NewIds(lambda: UUID(int=next(numbers)))
        self.members = list(campaign.members.order_by("joined_at", "pk"))
        self.characters = list(campaign.characters.all())
        for row in (*self.members, *self.characters):
            self.ids.of(row.pk)
        self.conditions = StoredCondition.objects.filter(character__campaign=campaign)
        condition_ids = self.conditions.values_list("pk", flat=True).iterator()
        self.condition_places = {pk: place for place, pk in enumerate(condition_ids)}
        self.effect_places = count()
        self.replaced_effects = defaultdict[int, list[PlainData]](list)  # by the later entry that replaced them

    def lines(self, gm: Member) -> Iterator[bytes]:
        header = {"format": CAMPAIGN.name, "version": CAMPAIGN.version, "game": self.campaign.game_id}
        yield to_json(header | columns_of(self.campaign, CAMPAIGN_COLUMNS) | {"gm": self.ids.of(gm.pk)})
        yield from map(to_json, chain(self._members(), self._characters(), self._inventions()))
        yield from map(to_json, scene_records(self.campaign, self.ids))
        for record in chain(self._conditions(), self._encounter(), self._entries(), self._pending()):
            yield self.ids.replaced_in(to_json(record))
        yield from map(to_json, handout_picture_records(self.campaign))
        for record in dossier_note_records(self.campaign):
            yield self.ids.replaced_in(to_json(record))
        yield from map(to_json, journal_records(self.campaign, self.ids))
        yield to_json({"record": "end"})

    def _members(self) -> Iterator[PlainData]:
        for member in self.members:
            yield {"record": "member", "id": self.ids.of(member.pk), **columns_of(member, MEMBER_COLUMNS)}

    def _characters(self) -> Iterator[PlainData]:
        for start in range(0, len(self.characters), _CHARACTERS_AT_ONCE):
            characters = self.characters[start : start + _CHARACTERS_AT_ONCE]
            sheets, secrets = load(characters), secrets_by_ref([character.pk for character in characters])
            portraits = dict(Portrait.objects.filter(character__in=characters).values_list("character", "webp"))
            for character in characters:
                portrait = portraits.get(character.pk)
                yield {
                    "record": "character",
                    "id": self.ids.of(character.pk),
                    "sheet": write_sheet(sheets[character.ref].with_conditions(()).but(ref="", driver=None)),
                    "seat": self.ids.of_optional(character.seat_id),
                    "driver": self.ids.of_optional(character.driver_id),
                    "notes_left_by": self.ids.of_optional(character.notes_left_by_id),
                    **columns_of(character, CHARACTER_COLUMNS),
                    "secrets": secrets[character.ref],
                    "portrait": b64encode(portrait).decode() if portrait else None,
                }

    def _inventions(self) -> Iterator[PlainData]:
        for invention in Invention.with_deleted.filter(campaign=self.campaign):
            seat = self.ids.of_optional(invention.seat_id)
            yield {"record": "invention", "seat": seat, **columns_of(invention, INVENTION_COLUMNS)}

    def _conditions(self) -> Iterator[PlainData]:
        for row in self.conditions.values("character", *CONDITION_COLUMNS, "anchor").iterator():
            yield {"record": "condition", **row, "anchor": self.condition_places.get(row["anchor"])}

    def _encounter(self) -> Iterator[PlainData]:
        if turn_order := load_turn_order(self.campaign):
            yield {"record": "encounter", "turn_order": turn_order}

    def _entries(self) -> Iterator[PlainData]:
        """The log has no gaps, so an entry's place follows from its `seq`."""
        entries = self.campaign.entries.order_by("seq")
        rows = entries.values("id", "author", "concerns", "about__seq", *ENTRY_COLUMNS)
        for start in range(0, entries.aggregate(last=Max("seq", default=0))["last"], _ENTRIES_AT_ONCE):
            batch: list[Any] = list(rows.filter(seq__range=(start + 1, start + _ENTRIES_AT_ONCE)))
            effects = self._effects_by_entry([row["id"] for row in batch])
            for row in batch:
                entry_id, about_seq = row.pop("id"), row.pop("about__seq")
                own_effects = effects[entry_id]
                for effect in own_effects:
                    self._note_if_replaced(effect)
                yield {
                    "record": "entry",
                    **row,
                    "about": None if about_seq is None else about_seq - 1,
                    "effects": own_effects,
                    "replaced_effects": self.replaced_effects.pop(entry_id, []),
                }

    def _effects_by_entry(self, entry_ids: list[int]) -> defaultdict[int, list[PlainData]]:
        by_entry, by_id = defaultdict[int, list[PlainData]](list), {}
        effects = StoredEffect.objects.filter(entry__in=entry_ids)
        for row in effects.values("id", "entry", *EFFECT_COLUMNS):
            effect: PlainData = {**row, "status_changes": [], **{verb: [] for verb in CONDITION_VERBS}}
            by_id[effect.pop("id")] = effect
            by_entry[effect.pop("entry")].append(effect)
        changes = ConditionChange.objects.filter(effect__in=list(by_id))
        for effect_id, verb, condition_id in changes.values_list("effect", "verb", "condition"):
            by_id[effect_id][verb].append(self.condition_places[condition_id])
        for status_change in StatusChange.objects.filter(effect__in=list(by_id)):
            by_id[status_change.effect_id]["status_changes"].append(status_change)
        return by_entry

    def _note_if_replaced(self, effect: PlainData) -> None:
        """A file tells of a replacement with the later entry, so that a reader never has to look ahead."""
        place = next(self.effect_places)
        for change in effect.pop("status_changes"):
            self.replaced_effects[change.entry_id].append({"effect": place, "status_before": change.status_before})

    def _pending(self) -> Iterator[PlainData]:
        rolls = Pending.with_dropped.filter(campaign=self.campaign).prefetch_related("rollers")
        for pending in rolls.annotate(call_place=F("call__seq") - 1, dropped_place=F("dropped_by__seq") - 1):
            yield {
                "record": "pending",
                "author": pending.author_id,
                "call": pending.call_place,
                "dropped_by": pending.dropped_place,
                **columns_of(pending, PENDING_COLUMNS),
            }


@contextmanager
def _one_moment() -> Iterator[None]:
    """Every query inside sees the database as the first one did. It takes no lock, so play goes on."""
    outermost = not connection.in_atomic_block
    with transaction.atomic():
        if outermost:
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        yield


def export_campaign(gm: Member, out: IO[bytes]) -> None:
    with _one_moment(), gzip.GzipFile(filename="", fileobj=out, mode="wb", compresslevel=6, mtime=0) as packed:
        for line in _Export(Campaign.objects.get(pk=gm.campaign_id)).lines(gm):
            packed.write(line + b"\n")
