"""The rows of an encounter's list, with what only the GM is told of each."""

from dataclasses import dataclass

from play.encounters.like_enemies import like_enemies
from play.live.lineup import Lineup
from rules.turn_order import TurnOrder


@dataclass(frozen=True)
class Place:
    """One character, or a group."""

    refs: list[str]
    initiative: int | None = None
    can_group: bool = False  # others like them stand elsewhere in the order


def places_for_players(lineup: Lineup) -> list[Place]:
    """Initiative can tell of a closed sheet, and a group of a hidden member."""
    return [Place([ref]) for ref in lineup.order]


def places_for_gm(lineup: Lineup, turn_order: TurnOrder) -> list[Place]:
    alike = {ref: set(refs) for refs in like_enemies(lineup.order.values()) for ref in refs}
    places = []
    for place in turn_order.places:
        if refs := [ref for ref in place if ref in lineup.order]:
            can_group = bool(alike.get(refs[0], set()) - set(refs))
            places.append(Place(refs, turn_order.initiative.get(refs[0]), can_group))
    return places
