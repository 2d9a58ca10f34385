"""Writing to the log, and reading it a page at a time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from typing import Any
from uuid import UUID

from django.db.models import Q, Value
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
from play.models import RESULT, Effect, Entry, EntryQuerySet, Kind
from rules.errors import RulesError
from rules.results import Result

PAGE = 30
_BULK = ("scene", "request", "words")  # columns that no card needs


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
        known |= Entry.objects.defer(*_BULK).in_bulk(missing)
    calls = [entry.pk for entry in known.values() if entry.kind == Kind.CALL]
    answers = (
        rows(Entry, "about_id = ANY(%s) AND kind = 'answer' ORDER BY seq", calls, leave_out=_BULK) if calls else []
    )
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
    return hydrated(rows(Entry, where, campaign_id, after, last, leave_out=_BULK))


def light(entries: EntryQuerySet) -> EntryQuerySet:
    return entries.defer(*_BULK)


def walk(
    viewer: Viewer, entries: EntryQuerySet, *, newest_first: bool = True, batch: int = 200
) -> Iterator[tuple[Entry, Card]]:
    """Every entry that the viewer has a card for, fetched a batch at a time."""
    entries = entries.shown_to(viewer).order_by("-seq" if newest_first else "seq")
    rest = entries
    while True:
        found = hydrated(rest[:batch])
        yield from ((entry, card) for entry in found if (card := card_for(entry, viewer)))
        if len(found) < batch:
            return
        rest = entries.filter(**{"seq__lt" if newest_first else "seq__gt": found[-1].seq})


@dataclass(frozen=True)
class Search:
    """The database narrows the log down, and the viewer's own card has the last word, so secrets match nothing."""

    words: str = ""
    character: str = ""
    action: str = ""
    outcome: str = ""
    after: int = 0
    until: int | None = None

    def narrow(self, entries: EntryQuerySet) -> EntryQuerySet:
        wanted = Q(seq__gte=self.after) & (Q(seq__lt=self.until) if self.until else Q())
        for word in self.words.casefold().split():
            if word not in "someone resisted failure feels a touch on the mind.":  # what only a lesser card can say
                wanted &= Q(words__contains=word)
        if self.character:
            wanted &= Q(cast__has_key=self.character)
        if self.action:
            wanted &= Q(action=self.action)
        if self.outcome == "fumble":
            wanted &= Q(result__fumble=True)
        elif self.outcome:
            wanted &= Q(result__outcome__in=[self.outcome, *["immune"] * (self.outcome == "failure")])
        # An answer shows inside its call, unless it is being looked for.
        return entries.filter(wanted) if self.selective else entries.filter(wanted).exclude(kind=Kind.ANSWER)

    @property
    def selective(self) -> bool:
        return bool(self.words or self.character or self.action or self.outcome)

    def matches(self, card: Card) -> bool:
        return (
            all(word in card.words for word in self.words.casefold().split())
            and self.character in ("", *card.refs, *(change.ref for change in card.changes))
            and self.action in ("", card.action)
            and self.outcome in ("", card.outcome, "fumble" * card.fumble)
        )


@dataclass(frozen=True)
class Page:
    cards: list[Card]
    more: bool


def page(viewer: Viewer, before: int | None = None, search: Search | None = None) -> Page:
    search = search or Search()
    entries = search.narrow(light(Entry.objects.all()))
    if before is not None:
        entries = entries.filter(seq__lt=before)
    matching = (
        card for _, card in walk(viewer, entries, batch=200 if search.selective else PAGE + 1) if search.matches(card)
    )
    cards = list(islice(matching, PAGE + 1))
    return Page(cards[:PAGE], len(cards) > PAGE)


def newest(viewer: Viewer) -> str:
    """The cursor from which a live feed goes on."""
    return str(Entry.objects.shown_to(viewer).order_by("-seq").values_list("uuid", flat=True).first() or "")


@receiver(seat_forgotten)
def _forget_name(member: Member, **kwargs: Any) -> None:
    words = Replace("words", Value(f" {member.name.casefold()} "), Value(f" {FORGOTTEN.casefold()} "))
    member.entries.update(author_name=FORGOTTEN, words=words)
