"""Recaps, journal notes and sittings, to a campaign file and from one."""

from collections.abc import Collection, Iterator, Sequence
from uuid import UUID

from django.db.models import F

from campaigns.models import Campaign
from exchange.campaign_files.ids import NewIds
from exchange.campaign_files.reading import damaged
from exchange.campaign_files.records import JournalNoteRecord, RecapRecord, SittingRecord
from play.journal.evenings import headings_of
from play.models import Entry, JournalNote, Recap, Sitting
from rules.upgrades import PlainData


def journal_records(campaign: Campaign, ids: NewIds) -> Iterator[PlainData]:
    place = F("heading__seq") - 1
    for heading, draft, published in campaign.recaps.values_list(place, "draft", "published").iterator():
        yield {"record": "recap", "heading": heading, "draft": draft, "published": published}
    for heading, author, text in campaign.journal_notes.values_list(place, "author", "text").iterator():
        yield {"record": "journal-note", "heading": heading, "author": ids.of(author), "text": text}
    for heading, member in campaign.sittings.values_list(place, "member").iterator():
        yield {"record": "sitting", "heading": heading, "member": ids.of(member)}


def _headings(
    campaign: Campaign, records: Sequence[RecapRecord | JournalNoteRecord | SittingRecord]
) -> dict[int | None, Entry | None]:
    """By their places in the file."""
    headings: dict[int | None, Entry | None] = {heading.seq - 1: heading for heading in headings_of(campaign)}
    headings[None] = None
    if any(record.heading not in headings for record in records):
        raise damaged("its journal has writing for an evening that is not in its log.")
    return headings


def add_recaps(campaign: Campaign, records: Sequence[RecapRecord]) -> None:
    headings = _headings(campaign, records)
    Recap.objects.bulk_create(
        Recap(campaign=campaign, heading=headings[record.heading], draft=record.draft, published=record.published)
        for record in records
    )


def add_journal_notes(campaign: Campaign, records: Sequence[JournalNoteRecord], member_ids: Collection[UUID]) -> None:
    headings = _headings(campaign, records)
    if any(record.author not in member_ids for record in records):
        raise damaged("its journal has a note by a member who is not in it.")
    JournalNote.objects.bulk_create(
        JournalNote(campaign=campaign, heading=headings[record.heading], author_id=record.author, text=record.text)
        for record in records
    )


def add_sittings(campaign: Campaign, records: Sequence[SittingRecord], member_ids: Collection[UUID]) -> None:
    headings = _headings(campaign, records)
    if any(record.member not in member_ids for record in records):
        raise damaged("its journal lists a member who is not in it.")
    Sitting.objects.bulk_create(
        (Sitting(campaign=campaign, heading=headings[record.heading], member_id=record.member) for record in records),
        ignore_conflicts=True,
    )
