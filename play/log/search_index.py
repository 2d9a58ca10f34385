"""What an entry stores for searches: the words and facets of each reader's own card.

A facet is a fact that a filter asks for, such as `rolled-by:<ref>`. Because both are kept for each reader, the database
finds what one viewer can see without building any cards, and a secret neither matches a search nor slows it down.
"""

from collections.abc import Mapping
from typing import TypeVar

from django.db.models import Expression, F, JSONField, TextField
from django.db.models.fields.json import KeyTextTransform, KeyTransform
from django.db.models.functions import Coalesce

from campaigns.visibility import Viewer
from play.log.cards import Card
from play.models import FOLLOW_UPS, ROLLS, Entry, Kind
from rules.searching import searchable

ONLOOKERS = "all"  # the reader who stands for spectators, and for players with no part in the entry
ROLLED_BY, ROLLED_AT, INVOLVES, ACTION, OUTCOME = "rolled-by", "rolled-at", "involves", "action", "outcome"
FUMBLE = "fumble"

T = TypeVar("T")


def facet(name: str, value: str) -> str:
    return f"{name}:{value}"


def _rollers(card: Card) -> list[str]:
    if card.kind in ROLLS:
        return [card.actor_ref]
    # Initiative is one entry, with a line of dice for each who rolled.
    return [line.reveals_stats_of[0] for line in card.lines if line.dice and line.reveals_stats_of]


def _targets(card: Card) -> list[str]:
    if card.kind not in ROLLS:
        return []
    if card.actor_ref:
        return [target.ref for target in card.target_outcomes]
    return list(card.refs)  # those who felt a roll by someone unseen


def _involved(card: Card) -> list[str]:
    refs = [*card.refs, card.actor_ref, *_rollers(card), *(change.ref for change in card.changes)]
    if card.kind in FOLLOW_UPS and card.about:
        refs += _involved(card.about)
    return refs


def _outcomes(card: Card) -> list[str]:
    """An overrule has none of its own: it changes its roll's."""
    if card.kind == Kind.OVERRULE:
        return []
    outcomes: list[str] = [card.outcome] if card.outcome else []
    # A defender's fumble is on the card of a roll too, but is not that roll's.
    if any(line.fumble for line in card.lines) and (card.fumble or card.kind not in ROLLS):
        outcomes.append(FUMBLE)
    return outcomes


def facets_of(card: Card) -> list[str]:
    values = {
        ROLLED_BY: _rollers(card),
        ROLLED_AT: _targets(card),
        INVOLVES: _involved(card),
        ACTION: [card.action],
        OUTCOME: _outcomes(card),
    }
    return sorted({facet(name, value) for name in values for value in values[name] if value})


def _without_repeats(by_reader: Mapping[str, T], gms: T) -> dict[str, T]:
    """Leaves out what a reader would get anyway: a seat falls back on the onlookers, and they on the GM."""
    onlookers = by_reader.get(ONLOOKERS, gms)
    return {
        reader: value for reader, value in by_reader.items() if value != (gms if reader == ONLOOKERS else onlookers)
    }


def fill_search_columns(entry: Entry, gm_card: Card | None, player_cards: Mapping[str, Card]) -> None:
    """`player_cards` are by seat, or by `ONLOOKERS`."""
    text, facets = (gm_card.text, facets_of(gm_card)) if gm_card else ("", [])
    player_texts = _without_repeats({reader: card.text for reader, card in player_cards.items()}, text)
    entry.words, entry.facets = searchable(text), facets
    entry.player_words = {reader: searchable(own) for reader, own in player_texts.items()}
    entry.player_facets = _without_repeats({reader: facets_of(card) for reader, card in player_cards.items()}, facets)


def _readers(viewer: Viewer) -> list[str]:
    return [str(viewer.member.pk), ONLOOKERS] if viewer.member else [ONLOOKERS]


def words_for(viewer: Viewer) -> Expression | F:
    if viewer.is_gm:
        return F("words")
    own = (KeyTextTransform(reader, "player_words") for reader in _readers(viewer))
    return Coalesce(*own, "words", output_field=TextField())


def facets_for(viewer: Viewer) -> Expression | F:
    if viewer.is_gm:
        return F("facets")
    own = (KeyTransform(reader, "player_facets") for reader in _readers(viewer))
    return Coalesce(*own, "facets", output_field=JSONField())
