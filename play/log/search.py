"""Searching the log as one viewer may."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from itertools import islice

from django.db import connection, transaction
from django.db.models import Case, Func, OuterRef, Q, Subquery, TextField, When
from django.db.models.fields.json import KT

from campaigns.visibility import Viewer
from play.log.cards import Card
from play.log.history import PAGE, Page, page, walk
from play.log.search_index import (
    ACTION,
    FUMBLE,
    INVOLVES,
    OUTCOME,
    ROLLED_AT,
    ROLLED_BY,
    facet,
    facets_for,
    facets_of,
    words_for,
)
from play.models import ROLLS, Entry, EntryQuerySet, Kind
from rules.results import Outcome
from rules.searching import search_terms

_NOT_INDEXED_YET = Q(facets__isnull=True)


@dataclass(frozen=True)
class Search:
    """The database narrows the log down, and the viewer's own card has the last word, so secrets match nothing."""

    words: str = ""
    rolled_by: str = ""
    rolled_at: str = ""
    involves: str = ""
    action: str = ""
    outcome: str = ""
    from_seq: int | None = None
    before_seq: int | None = None
    earliest: datetime | None = None
    latest: datetime | None = None

    @cached_property
    def terms(self) -> list[str]:
        return search_terms(self.words)

    @property
    def asks_for_final_outcome(self) -> bool:
        """A fumble is what the dice showed, so no overrule changes it."""
        return self.outcome not in ("", FUMBLE)

    @cached_property
    def facets(self) -> list[str]:
        wanted = {ROLLED_BY: self.rolled_by, ROLLED_AT: self.rolled_at, INVOLVES: self.involves, ACTION: self.action}
        if self.outcome == FUMBLE:
            wanted[OUTCOME] = FUMBLE
        return [facet(name, value) for name, value in wanted.items() if value]

    @property
    def selective(self) -> bool:
        """Whether it picks among the entries of its period."""
        return bool(self.terms or self.facets or self.outcome)

    def period(self) -> EntryQuerySet:
        bounds = {
            "seq__gte": self.from_seq,
            "seq__lt": self.before_seq,
            "created_at__gte": self.earliest,
            "created_at__lte": self.latest,
        }
        return Entry.objects.filter(**{lookup: bound for lookup, bound in bounds.items() if bound is not None})

    def candidates(self, viewer: Viewer) -> EntryQuerySet:
        """Every entry that matches, and hardly any that does not."""
        if not self.selective:
            return self.period()
        entries = self.period().alias(readers_words=words_for(viewer), readers_facets=facets_for(viewer))
        wanted = Q(readers_facets__contains=self.facets) if self.facets else Q()
        for term in self.terms:
            wanted &= Q(readers_words__contains=term)
        if self.asks_for_final_outcome:
            entries = entries.alias(overruled_to=Case(When(overruled=True, then=_last_overruled_outcome())))
            wanted &= (
                Q(readers_facets__contains=[facet(OUTCOME, self.outcome)], overruled_to__isnull=True)
                | Q(overruled_to=self.outcome)
                | Q(overruled=True, targets__len__gt=1)
            )
        return entries.filter(wanted | _NOT_INDEXED_YET)

    def matches(self, card: Card) -> bool:
        if self.asks_for_final_outcome and final_outcome(card) != self.outcome:
            return False
        words = card.words
        return all(term in words for term in self.terms) and set(self.facets) <= set(facets_of(card))


def _last_overruled_outcome() -> Subquery:
    overrules = Entry.objects.filter(about=OuterRef("pk"), kind=Kind.OVERRULE, undone=False, result__has_key="outcome")
    return Subquery(overrules.order_by("-seq").values_list(KT("result__outcome"))[:1], output_field=TextField())


def final_outcome(card: Card) -> Outcome | None:
    """What a roll came to, after the overrules on its card. With several targets it is the best of theirs."""
    if card.kind not in ROLLS:
        return None
    return card.as_it_stands().outcome


@transaction.atomic
def _next_batch(candidates: Iterator[tuple[Entry, Card]], size: int) -> list[tuple[Entry, Card]]:
    # On a long log Postgres would compile the query to machine code, which takes three times as long as running it.
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL jit = off")
    return list(islice(candidates, size))


def matching(
    viewer: Viewer, search: Search, *, newest_first: bool = True, batch: int = 200, with_scenes: bool = False
) -> Iterator[tuple[Entry, Card]]:
    """Each entry once: an answer to a call has a card of its own here, and is not inside the call's as well."""
    entries = search.candidates(viewer).light()
    if with_scenes:
        entries = entries.defer(None)
    candidates = walk(viewer, entries, newest_first=newest_first, batch=batch)
    while found := _next_batch(candidates, batch):
        for entry, card in found:
            if not search.selective or search.matches(card):
                yield entry, replace(card, answers=())


def results_page(viewer: Viewer, search: Search, before: int | None = None) -> Page:
    if before is not None:
        search = replace(search, before_seq=min(before, search.before_seq or before))
    if search == Search(before_seq=before):
        return page(viewer, before)
    cards = [card for _, card in islice(matching(viewer, search, batch=PAGE + 1), PAGE + 1)]
    return Page(cards[:PAGE], len(cards) > PAGE)


def seen_in_log(viewer: Viewer, refs: Collection[str]) -> set[str]:
    """Those of these characters who are on a card of the viewer's."""
    if not refs:
        return set()
    refs_by_facet = {facet(INVOLVES, ref): ref for ref in refs}
    entries = Entry.objects.shown_to(viewer).filter(cast__has_any_keys=list(refs))
    each_facet = Func(facets_for(viewer), function="jsonb_array_elements_text", output_field=TextField())
    return {refs_by_facet[found] for (found,) in entries.values_list(each_facet).distinct() if found in refs_by_facet}
