"""Dossiers' notes and handouts' pictures, to a campaign file and from one."""

from base64 import b64encode
from collections.abc import Callable, Collection, Iterator, Sequence
from io import BytesIO
from uuid import UUID

from PIL import Image

from campaigns.models import Campaign
from exchange.campaign_files.columns import NOTE_COLUMNS, columns_of
from exchange.campaign_files.reading import damaged
from exchange.campaign_files.records import DossierNoteRecord, HandoutPictureRecord
from play.handouts.pictures import MAX_BYTES, preview_of
from play.models import DossierNote, EntryQuerySet, HandoutPicture
from rules.handouts import PICTURE_SIDE
from rules.upgrades import PlainData


def dossier_note_records(campaign: Campaign) -> Iterator[PlainData]:
    notes = DossierNote.objects.filter(character__campaign=campaign)
    for row in notes.values("character", "author", *NOTE_COLUMNS).iterator():
        yield {"record": "dossier-note", **row}


def handout_picture_records(campaign: Campaign) -> Iterator[PlainData]:
    pictures = HandoutPicture.objects.filter(entry__campaign=campaign).order_by("entry__seq")
    for seq, webp in pictures.values_list("entry__seq", "webp").iterator(chunk_size=5):
        yield {"record": "handout-picture", "entry": seq - 1, "webp": b64encode(webp).decode()}


def add_dossier_notes(
    records: Sequence[DossierNoteRecord], character_ids: Collection[UUID], member_ids: Collection[UUID]
) -> None:
    for record in records:
        if record.character not in character_ids or (record.author and record.author not in member_ids):
            raise damaged("it has a dossier's note of a character or a member who is not in it.")
    DossierNote.objects.bulk_create(
        DossierNote(character_id=record.character, author_id=record.author, **columns_of(record, NOTE_COLUMNS))
        for record in records
    )


def _preview(webp: bytes) -> bytes:
    fault = damaged(
        f"a handout's picture is not a WebP of at most {PICTURE_SIDE} × {PICTURE_SIDE} and {MAX_BYTES // 10**6} MB."
    )
    try:
        with Image.open(BytesIO(webp), formats=["WEBP"]) as image:
            if max(image.size) > PICTURE_SIDE or len(webp) > MAX_BYTES:
                raise fault
            return preview_of(image.convert("RGBA"))
    except (OSError, Image.DecompressionBombError):
        raise fault from None


def _handouts_with_pictures(campaign: Campaign) -> EntryQuerySet:
    return campaign.entries.filter(handout__isnull=False, handout__picture__has_key="width")


def add_handout_pictures(
    campaign: Campaign, records: Sequence[HandoutPictureRecord], entry_id: Callable[[int], int]
) -> None:
    entry_ids = {entry_id(record.entry) for record in records}
    if _handouts_with_pictures(campaign).filter(pk__in=entry_ids).count() < len(entry_ids):
        raise damaged("it has a picture that belongs to no handout.")
    HandoutPicture.objects.bulk_create(
        HandoutPicture(entry_id=entry_id(record.entry), webp=record.webp, preview=_preview(record.webp))
        for record in records
    )


def check_no_picture_is_missing(campaign: Campaign) -> None:
    lacking = _handouts_with_pictures(campaign).filter(undone=False, picture=None)
    if title := lacking.values_list("handout__title", flat=True).first():
        raise damaged(f"it lacks the picture of the handout “{title}”.")
