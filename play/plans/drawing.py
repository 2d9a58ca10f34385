"""A plan as its templates draw it: a card for each place, and for each point between places where someone is."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from characters.models import Character
from play.models import Cover, Light
from play.plans import geometry
from play.plans.geometry import Arrangement, Box, Frame, Size
from rules.places import Layout, Point, Spot, distance

# A card's measures, which static/css/plan.css keeps to.
_PADDING = 8
_LEAST_WIDTH, _MOST_WIDTH = 76, 164
_NAME_HEIGHT, _NAME_LETTER = 18, 8
_NOTE_HEIGHT, _NOTE_LETTER = 14, 6
_LEAST_DISTANCE_WIDTH, _DISTANCE_LETTER = 44, 7
_AVATAR = 25
_AVATARS_IN_A_ROW = 6
_MOST_AVATARS = 12
_MOST_COMPACT_HEIGHT = 250


def metres(length: float) -> str:
    return f"{length:,.1f}".removesuffix(".0") + " m"


def cover_and_light(spot: Spot | None) -> list[str]:
    """In words, less what is usual."""
    if not (spot and spot.place):
        return []
    cover, light = Cover(spot.place.cover or Cover.NONE), Light(spot.place.light or Light.GOOD)
    return [str(each.label).lower() for each in (cover, light) if each is not Cover.NONE and each is not Light.GOOD]


def spot_name(spot: Spot) -> str:
    if spot.place:
        return spot.place.name
    return f"Toward {spot.bound_for.name}" if spot.bound_for else "In the open"


@dataclass
class Gathering:
    """A spot, with whoever is there."""

    spot: Spot
    people: list[Character] = field(default_factory=list)

    @property
    def name(self) -> str:
        return spot_name(self.spot)

    @cached_property
    def note(self) -> str:
        return " · ".join(cover_and_light(self.spot))

    @property
    def faces(self) -> list[Character]:
        """In a crowd, the last avatar gives way to a count of the rest."""
        return self.people if len(self.people) <= _MOST_AVATARS else self.people[: _MOST_AVATARS - 1]

    @property
    def faceless_count(self) -> int:
        return len(self.people) - len(self.faces)

    def size(self, distance_width: int) -> Size:
        avatars = min(len(self.people), _MOST_AVATARS)
        widest = max(
            len(self.name) * _NAME_LETTER + distance_width,
            len(self.note) * _NOTE_LETTER,
            min(avatars, _AVATARS_IN_A_ROW) * _AVATAR,
        )
        rows = math.ceil(avatars / _AVATARS_IN_A_ROW)
        height = _NAME_HEIGHT + (_NOTE_HEIGHT if self.note else 0) + rows * _AVATAR
        return min(max(widest + _PADDING + 2, _LEAST_WIDTH), _MOST_WIDTH), height + _PADDING


@dataclass(frozen=True)
class PlanCard:
    gathering: Gathering
    dot: Point
    box: Box
    distances: list[str]  # to each card of the plan, and empty for itself
    distance_from_origin: str


@dataclass(frozen=True)
class PlanDrawing:
    cards: list[PlanCard]
    frame: Frame
    height: int
    measured_from: Character | None
    origin: PlanCard | None
    unplaced: list[Character]
    acting: Collection[str] = ()
    width = geometry.WIDTH

    @property
    def is_tall(self) -> bool:
        """It could not be read if it were shrunk to fit above the roller."""
        return self.height > _MOST_COMPACT_HEIGHT

    @property
    def scale_bar_label(self) -> str:
        return metres(self.frame.scale_bar_m)


Whereabouts = Sequence[tuple[Character, Spot | None]]


def _gatherings(layout: Layout, people: Whereabouts) -> list[Gathering]:
    gatherings = {spot: Gathering(spot) for spot in map(Spot.at, layout.places)}
    for character, spot in people:
        if spot:
            gatherings.setdefault(spot, Gathering(spot)).people.append(character)
    return list(gatherings.values())


def _card_sizes(gatherings: list[Gathering]) -> tuple[Size, ...]:
    """Each has room for its longest distance, as the page measures from whoever acts."""
    sizes = []
    for here in gatherings:
        letters = max(len(metres(distance(here.spot, there.spot))) for there in gatherings)
        sizes.append(here.size(max(_LEAST_DISTANCE_WIDTH, letters * _DISTANCE_LETTER + 2)))
    return tuple(sizes)


def _draw(
    gatherings: list[Gathering],
    arrangement: Arrangement,
    people: Whereabouts,
    measure_from: Sequence[str],
    acting: Collection[str] = (),
) -> PlanDrawing:
    placed = {each.ref: (each, number) for number, there in enumerate(gatherings) for each in there.people}
    measured_from, origin = next((placed[ref] for ref in measure_from if ref in placed), (None, None))
    cards = []
    for here, dot, box in zip(gatherings, arrangement.dots, arrangement.cards, strict=True):
        distances = ["" if there is here else metres(distance(here.spot, there.spot)) for there in gatherings]
        cards.append(PlanCard(here, dot, box, distances, "" if origin is None else distances[origin]))
    unplaced = [character for character, spot in people if not spot]
    origin_card = None if origin is None else cards[origin]
    return PlanDrawing(cards, arrangement.frame, arrangement.height, measured_from, origin_card, unplaced, acting)


def draw_for_table(
    layout: Layout, people: Whereabouts, measure_from: Sequence[str], acting: Collection[str]
) -> PlanDrawing:
    """`people` are those that the viewer can see, so that nobody hidden shapes the plan.

    Distances are from the first in `measure_from` who is on it.
    """
    gatherings = _gatherings(layout, people)
    points, sizes = tuple(each.spot.point for each in gatherings), _card_sizes(gatherings)
    return _draw(gatherings, geometry.arrange_for_table(points, sizes), people, measure_from, acting)


def draw_for_editor(layout: Layout, people: Whereabouts, shown: Frame | None) -> PlanDrawing:
    gatherings = _gatherings(layout, people)
    points, sizes = [each.spot.point for each in gatherings], _card_sizes(gatherings)
    arrangement = geometry.arrange_for_editor(points, sizes, shown)
    return _draw(gatherings, arrangement, people, [character.ref for character, _ in people])
