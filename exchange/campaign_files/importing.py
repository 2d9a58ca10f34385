"""A whole campaign from a file, a batch of records at a time and all in one transaction."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any
from uuid import UUID, uuid4

import psycopg
from django.db import DataError, IntegrityError, connection, transaction
from pydantic import ValidationError
from pydantic_core import to_json

from accounts.models import User
from campaigns.models import Campaign, Member
from characters.models import Character, Invention, Portrait
from characters.services import MAX_ROSTER
from characters.services.secrets import store_secrets
from characters.storage import store_new
from exchange.campaign_files.character_checks import check_portrait, check_secrets
from exchange.campaign_files.columns import (
    CAMPAIGN_COLUMNS,
    CHARACTER_COLUMNS,
    INVENTION_COLUMNS,
    MEMBER_COLUMNS,
    PENDING_COLUMNS,
    columns_of,
)
from exchange.campaign_files.dossiers import add_dossier_notes, add_handout_pictures, check_no_picture_is_missing
from exchange.campaign_files.ids import NewIds
from exchange.campaign_files.journal import add_journal_notes, add_recaps, add_sittings
from exchange.campaign_files.log_import import LogImport, checked_request
from exchange.campaign_files.log_records import PendingRecord
from exchange.campaign_files.reading import CampaignFile, damaged
from exchange.campaign_files.records import (
    RECORD_TYPES,
    CharacterRecord,
    EncounterRecord,
    InventionRecord,
    MemberRecord,
)
from exchange.campaign_files.scenes import add_scenes
from play.encounters.turn_order import store_turn_order
from play.handouts.pictures import MAX_PICTURES
from play.rolling.pending import pending_create
from rules.errors import RulesError, explain
from rules.games import read_sheet

_BATCH_BYTES = 1 << 20
# Members who have left, and what is deleted but can be restored, are in a file too. So these are above play's limits.
_MOST_RECORDS = {
    "member": 10_000,
    "character": 2 * MAX_ROSTER,
    "invention": 10_000,
    "prepared-scene": 10_000,
    "encounter": 1,
    "handout-picture": MAX_PICTURES,
}
_BRING_THEIR_OWN_IDS = ("member", "character", "invention", "prepared-scene")
_CAUSES_BY_CONSTRAINT = {
    "play_handoutpicture_pkey": "it has two pictures for one handout.",
    "one_note_per_subject": "a dossier has two notes on one subject.",
    "one_recap_an_evening": "it has two recaps for one evening.",
    "one_opening_recap": "it has two recaps for one evening.",
    "one_note_an_evening": "an evening has two notes by one member.",
    "one_opening_note": "an evening has two notes by one member.",
}
_NO_KNOWN_CAUSE = "its parts do not fit together."


class _Import:
    def __init__(self, file: CampaignFile, user: User) -> None:
        self.file, self.user = file, user
        self.campaign = Campaign(game_id=file.header.game, **columns_of(file.header, CAMPAIGN_COLUMNS))
        self.ids = NewIds(uuid4)
        self.members: dict[UUID, Member] = {}
        self.drivers: dict[UUID, UUID | None] = {}  # of every character
        self.log = LogImport(self.campaign, self.members, self.drivers)

    def run(self) -> Campaign:
        self.campaign.house_rules = self.campaign.rules.model_dump(mode="json", exclude_defaults=True)
        self.campaign.save()
        adders: dict[str, Callable[[Any], None]] = {
            "member": self._add_members,
            "character": self._add_characters,
            "invention": self._add_inventions,
            "prepared-scene": lambda records: add_scenes(self.campaign, records, self.ids, self.drivers),
            "condition": self.log.add_conditions,
            "encounter": self._add_encounter,
            "entry": self.log.add_entries,
            "pending": self._add_pending,
            "recap": lambda records: add_recaps(self.campaign, records),
            "journal-note": lambda records: add_journal_notes(self.campaign, records, self.members),
            "sitting": lambda records: add_sittings(self.campaign, records, self.members),
            "handout-picture": lambda records: add_handout_pictures(self.campaign, records, self.log.entry_id),
            "dossier-note": lambda records: add_dossier_notes(records, self.drivers, self.members),
        }
        for kind, records in self._batches():
            adders[kind](records)
        self._finish()
        return self.campaign

    def _batches(self) -> Iterator[tuple[str, list[Any]]]:
        """Records of one kind. Each batch is stored before the next is read, so its new ids are known by then."""
        kind, size, counts = "", 0, Counter[str]()
        batch: list[Any] = []
        for data in self.file.records:
            if batch and (data["record"] != kind or size > _BATCH_BYTES):
                yield kind, batch
                batch, size = [], 0
            kind, text = data["record"], to_json(data)
            counts[kind] += 1
            if counts[kind] > _MOST_RECORDS.get(kind, counts[kind]):
                raise RulesError(f"A campaign file holds at most {_MOST_RECORDS[kind]:,} records of the kind “{kind}”.")
            if kind not in _BRING_THEIR_OWN_IDS:
                text = self.ids.replaced_in(text)
            try:
                batch.append(RECORD_TYPES[kind].model_validate_json(text))
            except ValidationError as error:
                raise damaged(f"in {kind} {counts[kind]:,}, {explain(error)}") from None
            size += len(text)

    def _member(self, new_id: UUID) -> Member:
        if new_id not in self.members:
            raise damaged("it names a member who is not in it.")
        return self.members[new_id]

    def _seat(self, old_id: UUID | None) -> Member | None:
        return None if old_id is None else self._member(self.ids.of(old_id))

    def _add_members(self, records: Sequence[MemberRecord]) -> None:
        members = Member.objects.bulk_create(
            Member(id=self.ids.of(record.id), campaign=self.campaign, **columns_of(record, MEMBER_COLUMNS))
            for record in records
        )
        self.members.update({member.pk: member for member in members})

    def _add_characters(self, records: Sequence[CharacterRecord]) -> None:
        with_sheets, portraits, secrets = [], [], []
        for record in records:
            sheet = read_sheet(record.sheet)
            if sheet.game != self.campaign.game_id:
                raise damaged(f"{sheet.name} is of another game.")
            for path in record.approved or ():
                self.campaign.game.field_name(path)
            character = Character(
                id=self.ids.of(record.id),
                campaign=self.campaign,
                game_id=sheet.game,
                seat=self._seat(record.seat),
                notes_left_by=self._seat(record.notes_left_by),
                **columns_of(record, CHARACTER_COLUMNS),
            )
            if record.portrait:
                check_portrait(record.portrait)
                character.portrait_stamp = uuid4()
                portraits.append(Portrait(character=character, webp=record.portrait))
            with_sheets.append((character, sheet))
            secrets.append((character, record.secrets))
            self.drivers[character.pk] = self.ids.of_optional(record.driver)
        store_new(with_sheets)
        for character, held in secrets:
            check_secrets(character, held)
        store_secrets(secrets)
        Portrait.objects.bulk_create(portraits)

    def _add_inventions(self, records: Sequence[InventionRecord]) -> None:
        for record in records:
            invention = Invention(
                campaign=self.campaign, seat=self._seat(record.seat), **columns_of(record, INVENTION_COLUMNS)
            )
            invention.definition = invention.invented.model_dump(mode="json")
            invention.save()

    def _add_encounter(self, records: Sequence[EncounterRecord]) -> None:
        store_turn_order(self.campaign, records[0].turn_order)

    def _add_pending(self, records: Sequence[PendingRecord]) -> None:
        for record in records:
            if not any(character_id in self.drivers for character_id in record.waiting):
                continue  # nobody is left who could answer it
            columns = record.model_dump(mode="json", include=set(PENDING_COLUMNS))
            columns["request"] = checked_request(record.request)
            call = None if record.call is None else self.campaign.entries.get(pk=self.log.entry_id(record.call))
            pending = pending_create(self.campaign, self._member(record.author), call=call, **columns)
            if record.dropped_by is not None:
                pending.dropped_by_id = self.log.entry_id(record.dropped_by)
                pending.save(update_fields=["dropped_by"])

    def _finish(self) -> None:
        self.log.finish()
        check_no_picture_is_missing(self.campaign)
        for character_id, driver_id in self.drivers.items():
            if driver_id is None:
                continue
            if driver_id not in self.drivers:
                raise damaged("it names a driver who is not in it.")
            Character.objects.filter(pk=character_id).update(driver=driver_id)
        gm = self._member(self.ids.of(self.file.header.gm))
        gm.user, gm.is_gm, gm.has_left = self.user, True, False
        gm.save()
        self.campaign.log_length = self.log.length
        self.campaign.save(update_fields=["log_length"])
        connection.check_constraints()


def import_campaign(file: CampaignFile, user: User) -> Campaign:
    """The user takes the exporting GM's seat. The other seats wait for their players."""
    try:
        with transaction.atomic():
            return _Import(file, user).run()
    except IntegrityError as error:
        constraint = error.__cause__.diag.constraint_name if isinstance(error.__cause__, psycopg.Error) else None
        raise damaged(_CAUSES_BY_CONSTRAINT.get(constraint or "", _NO_KNOWN_CAUSE)) from None
    except (LookupError, ValueError, DataError):
        raise damaged(_NO_KNOWN_CAUSE) from None
