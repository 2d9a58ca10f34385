"""Where things go on a plan, in the units of its SVG. North is up, so y in metres grows as y in units shrinks.

Each spot has a dot that is exactly to scale, and a card with its name and people. A card lies on its dot if there is
room, and otherwise as near as it can, so that no card ever covers another.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

Point = tuple[float, float]
Size = tuple[int, int]

WIDTH = 400
_GAP = 4
_DOT_CLEARANCE = 5
_SEARCH_STEP = 8
_TABLE_HEIGHT = 150
_EDITOR_HEIGHT = 280
_EDITOR_MARGIN = 75  # room to drag a place further out
_EDITOR_RIM = 20  # a place dropped this near the edge makes the plan zoom out
_LEAST_EDITOR_SPAN_M = 10


@dataclass(frozen=True)
class Frame:
    """Which part of the world a plan shows."""

    middle_x_m: float
    middle_y_m: float
    units_per_m: float
    height: int

    def project(self, point: Point) -> Point:
        x = WIDTH / 2 + (point[0] - self.middle_x_m) * self.units_per_m
        y = self.height / 2 - (point[1] - self.middle_y_m) * self.units_per_m
        return round(x, 1), round(y, 1)

    def holds(self, points: Sequence[Point]) -> bool:
        return all(
            _EDITOR_RIM <= x <= WIDTH - _EDITOR_RIM and _EDITOR_RIM <= y <= self.height - _EDITOR_RIM
            for x, y in map(self.project, points)
        )

    @property
    def scale_bar_m(self) -> float:
        """The longest round length that fits in a fifth of the width."""
        most = WIDTH / 5 / self.units_per_m
        power = 10.0 ** math.floor(math.log10(most))
        return max((step * power for step in (2, 5) if step * power <= most), default=power)

    @property
    def scale_bar_units(self) -> float:
        return round(self.scale_bar_m * self.units_per_m, 1)


@dataclass(frozen=True)
class Box:
    left: int
    top: int
    width: int
    height: int

    @property
    def middle(self) -> Point:
        return self.left + self.width / 2, self.top + self.height / 2

    @property
    def bottom(self) -> int:
        return self.top + self.height

    def overlaps(self, other: "Box") -> bool:
        return (
            self.left < other.left + other.width + _GAP
            and other.left < self.left + self.width + _GAP
            and self.top < other.bottom + _GAP
            and other.top < self.bottom + _GAP
        )

    def covers(self, point: Point) -> bool:
        across = self.left - _DOT_CLEARANCE < point[0] < self.left + self.width + _DOT_CLEARANCE
        return across and self.top - _DOT_CLEARANCE < point[1] < self.bottom + _DOT_CLEARANCE


@dataclass(frozen=True)
class Arrangement:
    frame: Frame
    dots: tuple[Point, ...]
    cards: tuple[Box, ...]

    @property
    def height(self) -> int:
        return max([self.frame.height, *(card.bottom + _GAP for card in self.cards)])


def _fit(points: Sequence[Point], height: int, margins: Point, least_span_m: float) -> Frame:
    xs, ys = zip(*points, strict=True)
    across = (WIDTH - 2 * margins[0]) / max(max(xs) - min(xs), least_span_m)
    down = (height - 2 * margins[1]) / max(max(ys) - min(ys), least_span_m / 2)
    return Frame((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2, min(across, down), height)


def _nearest_first(dot: Point, size: Size, height: int) -> Iterator[Box]:
    """Every box of this size within the plan, from the one on the dot outwards."""
    last_left, last_top = WIDTH - size[0] - _GAP, height - size[1] - _GAP
    left = min(max(round(dot[0] - size[0] / 2), _GAP), last_left)
    top = min(max(round(dot[1] - size[1] / 2), _GAP), last_top)
    yield Box(left, top, *size)
    lefts = range(_GAP + (left - _GAP) % _SEARCH_STEP, last_left + 1, _SEARCH_STEP)
    tops = range(_GAP + (top - _GAP) % _SEARCH_STEP, last_top + 1, _SEARCH_STEP)
    for _, x, y in sorted(((x - left) ** 2 + (y - top) ** 2, x, y) for x in lefts for y in tops):
        yield Box(x, y, *size)


def _lay_cards(frame: Frame, points: Sequence[Point], sizes: Sequence[Size]) -> Arrangement:
    """A card that finds no room goes below the plan."""
    dots = tuple(map(frame.project, points))
    cards: list[Box] = []
    for number, (dot, size) in enumerate(zip(dots, sizes, strict=True)):
        other_dots = dots[:number] + dots[number + 1 :]
        height = max([frame.height, *(card.bottom + _GAP for card in cards)])
        for room in (height, height + size[1] + _GAP + _DOT_CLEARANCE + _SEARCH_STEP):
            boxes = _nearest_first(dot, size, max(room, size[1] + 2 * _GAP))
            free = (box for box in boxes if not any(map(box.overlaps, cards)) and not any(map(box.covers, other_dots)))
            if card := next(free, None):
                break
        cards.append(card or Box(_GAP, height + _DOT_CLEARANCE, *size))
    return Arrangement(frame, dots, tuple(cards))


def _trimmed(plan: Arrangement) -> Arrangement:
    """Less the empty room above and below its cards and dots."""
    ys = [*(y for _, y in plan.dots), *(y for card in plan.cards for y in (card.top, card.bottom))]
    top = math.floor(min(ys)) - _GAP
    height = math.ceil(max(ys)) + _GAP - top
    shift_m = (top + height / 2 - plan.frame.height / 2) / plan.frame.units_per_m
    return Arrangement(
        replace(plan.frame, middle_y_m=plan.frame.middle_y_m - shift_m, height=height),
        tuple((x, round(y - top, 1)) for x, y in plan.dots),
        tuple(replace(card, top=card.top - top) for card in plan.cards),
    )


@lru_cache(maxsize=256)
def arrange_for_table(points: tuple[Point, ...], sizes: tuple[Size, ...]) -> Arrangement:
    """No taller than its cards need, as the roller shares its column."""
    margins = (max(width for width, _ in sizes) / 2 + _GAP, min(max(height for _, height in sizes) / 2 + _GAP, 45))
    crowding = 2 * sum(width * height for width, height in sizes) // WIDTH
    frame = _fit(points, max(_TABLE_HEIGHT, crowding), margins, least_span_m=2)
    ys = [y for _, y in points]
    needed = round((max(ys) - min(ys)) * frame.units_per_m + 2 * margins[1])
    return _trimmed(_lay_cards(replace(frame, height=max(needed, crowding)), points, sizes))


def arrange_for_editor(points: Sequence[Point], sizes: Sequence[Size], shown: Frame | None) -> Arrangement:
    """Keeps the frame that was shown while it holds every place, so that a place stays where it is dropped."""
    if shown and shown.holds(points):
        return _lay_cards(shown, points, sizes)
    margins = (_EDITOR_MARGIN, _EDITOR_MARGIN * 2 / 3)
    return _lay_cards(_fit(points, _EDITOR_HEIGHT, margins, _LEAST_EDITOR_SPAN_M), points, sizes)


def editor_frame(middle_x_m: float, middle_y_m: float, units_per_m: float) -> Frame:
    return Frame(middle_x_m, middle_y_m, units_per_m, _EDITOR_HEIGHT)
