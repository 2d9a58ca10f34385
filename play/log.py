"""Writing to the log, and fetching entries with all that their cards need."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any
from uuid import UUID

from django.db.models import Value
from django.db.models.functions import Replace
from django.dispatch import receiver

from accounts.rows import insert, row, rows
from campaigns.changes import log_grew
from campaigns.models import Campaign, Member
from campaigns.services import FORGOTTEN, seat_forgotten
from campaigns.visibility import Viewer
from characters.models import Character
from play.cards import Card, card_for
from play.effects import collapses
from play.models import BULK, RESULT, Effect, Entry, Kind
from rules.errors import RulesError
from rules.results import Result


def cast_list(characters: Iterable[Character]) -> dict[str, Any]:
    return {
        c.ref: {"name": c.name, "visibility": c.visibility, "seat": c.seat_id and str(c.seat_id)} for c in characters
    }


def stored(result: Result) -> Any:
    return RESULT.dump_python(replace(result, effects=()), mode="json", exclude_defaults=True)


def repeat_of(viewer: Viewer, key: str) -> Entry | None:
    """The entry that this request has already made, if it has."""
    if len(key) > 64:
        raise RulesError("A request's key has at most 64 characters.")
    return row(Entry, "author_id = %s AND key = %s AND key <> ''", viewer.seat.pk, key) if key else None


def index(entry: Entry, campaign: Campaign) -> None:
    """Notes on the entry who has a card for it, and what the fullest card says."""
    entry.for_all = card_for(entry, Viewer(campaign)) is not None
    seats = [] if entry.for_all else sorted(entry.seats)
    entry.witnesses = [seat for seat in seats if card_for(entry, Viewer(campaign, Member(pk=seat)))]
    fullest = card_for(entry, Viewer(campaign, Member(is_gm=True)))
    entry.words = fullest.words if fullest else ""


@lru_cache(maxsize=256)
def written_here(uuid: str) -> list[Entry]:
    """Room for an entry that this process has just written, so that its own feed need not read it back."""
    return []


def record(
    viewer: Viewer,
    kind: Kind,
    title: str,
    effects: Sequence[Effect] = (),
    *,
    switched: Sequence[Effect] = (),
    **content: Any,
) -> Entry:
    """Appends an entry, with the effects that it has just landed. The viewer's campaign must be locked.

    `switched` are earlier entries' effects that this one has changed.
    """
    campaign = viewer.campaign
    effects = [*effects, *collapses(campaign, [*effects, *switched])]
    campaign.log_length += 1
    entry = Entry(
        campaign=campaign,
        seq=campaign.log_length,
        kind=kind,
        title=title,
        author=viewer.seat,
        author_name=viewer.seat.name,
        **content,
    )
    entry.own_effects = effects
    if entry.about:
        hydrated([entry.about])
    index(entry, campaign)
    insert([entry])
    for effect in effects:
        effect.entry = entry
    insert(effects)
    log_grew(campaign, entry.uuid)
    if not entry.about:
        written_here(str(entry.uuid)).append(entry)
    return entry


def hydrated(entries: Iterable[Entry]) -> list[Entry]:
    """The entries with all that their cards need, in a few queries however many there are."""
    asked = list(entries)
    known = {entry.pk: entry for entry in asked}
    while missing := {entry.about_id for entry in known.values() if entry.about_id} - set(known):
        known |= Entry.objects.light().in_bulk(missing)
    calls = [entry.pk for entry in known.values() if entry.kind == Kind.CALL]
    answers = rows(Entry, "about_id = ANY(%s) AND kind = 'answer' ORDER BY seq", calls, leave_out=BULK) if calls else []
    answers = [known.setdefault(answer.pk, answer) for answer in answers]
    effects = defaultdict(list)
    for effect in rows(Effect, "entry_id = ANY(%s) ORDER BY id", list(known)) if known else ():
        effects[effect.entry_id].append(effect)
    for entry in known.values():
        entry.own_effects = effects[entry.pk]
        entry.answers = [answer for answer in answers if answer.about_id == entry.pk]
        if entry.about_id:
            entry.about = known[entry.about_id]
    return asked


def card_of(entry: Entry, viewer: Viewer) -> Card | None:
    return card_for(hydrated([entry])[0], viewer)


def unread(campaign_id: UUID, after: int, until: int | None, most: int) -> list[Entry]:
    """The log has no gaps, so a range of positions bounds how many there are."""
    last = after + most if until is None else min(until, after + most)
    where = "campaign_id = %s AND seq > %s AND seq <= %s ORDER BY seq"
    return hydrated(rows(Entry, where, campaign_id, after, last, leave_out=BULK))


@receiver(seat_forgotten)
def _forget_name(member: Member, **kwargs: Any) -> None:
    words = Replace("words", Value(f" {member.name.casefold()} "), Value(f" {FORGOTTEN.casefold()} "))
    member.entries.update(author_name=FORGOTTEN, words=words)
