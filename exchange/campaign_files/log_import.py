"""The part of a campaign's import that can be long: its conditions and its log, a batch of records at a time."""

from array import array
from collections.abc import Collection, Sequence
from typing import Any
from uuid import UUID

from django.db.models import Q
from django.utils import timezone

from campaigns.models import Campaign
from characters.models import StoredCondition
from exchange.campaign_files.bulk_rows import copy_rows, reserve_ids
from exchange.campaign_files.columns import (
    CONDITION_COLUMNS,
    CONDITION_VERBS,
    EFFECT_COLUMNS,
    ENTRY_COLUMNS,
    columns_of,
)
from exchange.campaign_files.entry_checks import check_entry
from exchange.campaign_files.log_records import EffectRecord, EntryRecord
from exchange.campaign_files.reading import damaged
from exchange.campaign_files.records import ConditionRecord
from play.log.entries import index, index_again, prefetch_for_cards, stored
from play.models import ConditionChange, Entry, Kind, StatusChange, StoredEffect
from play.rolling.rolls import RollRequest
from rules.errors import RulesError

_MAX_DEPTH = 5  # of entries about entries. Play reaches 4: the undo of a note on an overrule of an answer
_INDEX_BATCH = 200
_DUMPED_AS_JSON = set(ENTRY_COLUMNS) - {"created_at", "result", "request", "scene"}


def _id_at(ids: Sequence[int], place: int, noun: str) -> int:
    if place >= len(ids):
        raise damaged(f"it refers to {noun} {place:,}, which is not in it before that point.")
    return ids[place]


def checked_request(request: dict[str, Any]) -> dict[str, Any]:
    try:
        return RollRequest.read(request).model_dump(mode="json")
    except RulesError as error:
        raise damaged(f"it has a roll that could not be made again. {error}") from None


class LogImport:
    """Of the rows that it has stored it remembers only the ids, by their places in the file."""

    def __init__(self, campaign: Campaign, member_ids: Collection[UUID], character_ids: Collection[UUID]) -> None:
        self.campaign, self._member_ids, self._character_ids = campaign, member_ids, character_ids
        self._condition_ids, self._entry_ids, self._effect_ids = array("q"), array("q"), array("q")
        self._depths = bytearray()
        self._later_anchors: dict[int, int] = {}  # a condition's id → the place of an anchor that landed after it

    @property
    def length(self) -> int:
        return len(self._entry_ids)

    def entry_id(self, place: int) -> int:
        return _id_at(self._entry_ids, place, "entry")

    def add_conditions(self, records: Sequence[ConditionRecord]) -> None:
        ids, now, rows = reserve_ids(StoredCondition, len(records)), timezone.now(), []
        self._condition_ids.extend(ids)
        for id, record in zip(ids, records, strict=True):
            if record.character not in self._character_ids:
                raise damaged("it has a condition of a character who is not in it.")
            row = StoredCondition(
                id=id, character_id=record.character, landed_at=now, **columns_of(record, CONDITION_COLUMNS)
            )
            if record.anchor is not None and record.anchor < len(self._condition_ids):
                row.anchor_id = self._condition_ids[record.anchor]
            elif record.anchor is not None:
                self._later_anchors[id] = record.anchor
            rows.append(row)
        copy_rows(rows)

    def finish(self) -> None:
        for id, place in self._later_anchors.items():
            StoredCondition.objects.filter(pk=id).update(anchor=_id_at(self._condition_ids, place, "condition"))
        # A roll's card tells what its overrules made of it, and they came after it.
        overruled = self.campaign.entries.filter(Q(overruled=True) | Q(about__overruled=True, kind=Kind.REVEAL))
        ids = list(overruled.values_list("pk", flat=True))
        for start in range(0, len(ids), _INDEX_BATCH):
            index_again(Entry.objects.light().filter(pk__in=ids[start : start + _INDEX_BATCH]), self.campaign)

    def add_entries(self, records: Sequence[EntryRecord]) -> None:
        entry_ids = iter(reserve_ids(Entry, len(records)))
        effect_ids = iter(reserve_ids(StoredEffect, sum(len(record.effects) for record in records)))
        known = self._stored_subjects(records)
        entries, effects, changes = [], [], []
        for record in records:
            entry = self._entry(next(entry_ids), record, known)
            entry.own_effects = [self._effect(next(effect_ids), entry, effect) for effect in record.effects]
            for effect, effect_record in zip(entry.own_effects, record.effects, strict=True):
                changes += self._condition_changes(effect, effect_record)
            index(entry, self.campaign)
            known[entry.pk] = entry
            entries.append(entry)
            effects += entry.own_effects
        for id, change in zip(reserve_ids(ConditionChange, len(changes)), changes, strict=True):
            change.pk = id
        copy_rows(entries)
        copy_rows(effects)
        copy_rows(changes)
        self._mark_replaced_effects(entries, records)

    def _stored_subjects(self, records: Sequence[EntryRecord]) -> dict[int, Entry]:
        """The entries of earlier batches that these are about. Who may see a follow-up depends on them."""
        places = {record.about for record in records if record.about is not None and record.about < self.length}
        subjects = Entry.objects.light().filter(pk__in=[self._entry_ids[place] for place in places])
        return {entry.pk: entry for entry in prefetch_for_cards(subjects)}

    def _entry(self, id: int, record: EntryRecord, known: dict[int, Entry]) -> Entry:
        if record.author not in self._member_ids:
            raise damaged("it has an entry by a member who is not in it.")
        entry = Entry(
            id=id,
            campaign_id=self.campaign.pk,
            seq=self.length + 1,
            author_id=record.author,
            # The log goes on naming a character who has been cleared away.
            concerns_id=record.concerns if record.concerns in self._character_ids else None,
            created_at=record.created_at,
            result=stored(record.result),
            request=None if record.request is None else checked_request(record.request),
            scene=record.scene,
            **record.model_dump(mode="json", include=_DUMPED_AS_JSON),
        )
        depth = 0
        if record.about is not None:
            entry.about = known[self.entry_id(record.about)]
            depth = self._depths[record.about] + 1
        if depth > _MAX_DEPTH:
            raise damaged(f"it has a chain of more than {_MAX_DEPTH} entries, each about the one before.")
        check_entry(entry, self._member_ids)
        self._entry_ids.append(id)
        self._depths.append(depth)
        return entry

    def _effect(self, id: int, entry: Entry, record: EffectRecord) -> StoredEffect:
        self._effect_ids.append(id)
        return StoredEffect(
            id=id,
            entry_id=entry.pk,
            campaign_id=self.campaign.pk,
            character_id=record.target if record.target in self._character_ids else None,
            starts_or_stops=bool(record.started or record.stopped),
            **columns_of(record, EFFECT_COLUMNS) | {"target": str(record.target)},
        )

    def _condition_changes(self, effect: StoredEffect, record: EffectRecord) -> list[ConditionChange]:
        return [
            ConditionChange(
                effect_id=effect.pk, condition_id=_id_at(self._condition_ids, place, "condition"), verb=verb
            )
            for verb in CONDITION_VERBS
            for place in getattr(record, verb)
        ]

    def _mark_replaced_effects(self, entries: Sequence[Entry], records: Sequence[EntryRecord]) -> None:
        replaced = [
            StatusChange(
                effect_id=_id_at(self._effect_ids, old.effect, "effect"),
                entry_id=entry.pk,
                status_before=old.status_before,
            )
            for entry, record in zip(entries, records, strict=True)
            for old in record.replaced_effects
        ]
        StatusChange.objects.bulk_create(replaced, batch_size=500)
