"""Where things go on a plan, in the units of its SVG. North is up, so y in metres grows as y in units shrinks.

Each spot has a dot that is exactly to scale, and a card with its name and people. A card lies on its dot if there is
room, and otherwise as near as it can, so that no card ever covers another.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

Point = tuple[float, float]
Size = tuple[int, int]

WIDTH = 400
_GAP = 4
_TABLE_HEIGHT = 150
_NEAR = 20  # a card this close to its dot is not worth another try
_MOST_TRIES, _MOST_CARDS_TO_RETRY = 5, 16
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

    @property
    def right(self) -> int:
        return self.left + self.width


@dataclass(frozen=True)
class Arrangement:
    frame: Frame
    dots: tuple[Point, ...]
    cards: tuple[Box, ...]

    @property
    def height(self) -> int:
        return max([self.frame.height, *(card.bottom + _GAP for card in self.cards)])

    @property
    def gaps(self) -> list[float]:
        """How far each card is from its dot."""
        return [
            math.hypot(max(card.left - x, 0, x - card.right), max(card.top - y, 0, y - card.bottom))
            for (x, y), card in zip(self.dots, self.cards, strict=True)
        ]


def _fit(points: Sequence[Point], height: int, margins: Point, least_span_m: float) -> Frame:
    xs, ys = zip(*points, strict=True)
    across = (WIDTH - 2 * margins[0]) / max(max(xs) - min(xs), least_span_m)
    down = (height - 2 * margins[1]) / max(max(ys) - min(ys), least_span_m / 2)
    return Frame((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2, min(across, down), height)


def _free_left(wanted: int, width: int, obstacles: Sequence[Box]) -> int | None:
    """The nearest to `wanted` at which a card stands clear of everything in its row."""
    beside = (left for box in obstacles for left in (box.left - _GAP - width, box.right + _GAP))
    for left in sorted([wanted, *beside], key=lambda left: abs(left - wanted)):
        is_clear = all(left + width + _GAP <= box.left or box.right + _GAP <= left for box in obstacles)
        if is_clear and _GAP <= left <= WIDTH - _GAP - width:
            return left
    return None


def _nearest_free_box(dot: Point, size: Size, obstacles: Sequence[Box], plan_height: int) -> Box:
    """Making the plan taller counts against a box too."""
    width, height = size
    last_top = max(plan_height - height - _GAP, _GAP)
    wanted_left = min(max(round(dot[0] - width / 2), _GAP), WIDTH - width - _GAP)
    wanted_top = min(max(round(dot[1] - height / 2), _GAP), last_top)
    tops = {wanted_top, *(top for box in obstacles for top in (box.top - _GAP - height, box.bottom + _GAP))}
    free = []
    for top in sorted(top for top in tops if top >= _GAP):
        in_row = [box for box in obstacles if top < box.bottom + _GAP and box.top < top + height + _GAP]
        if (left := _free_left(wanted_left, width, in_row)) is not None:
            free.append(Box(left, top, width, height))

    def cost(box: Box) -> float:
        return math.hypot(box.left - wanted_left, box.top - wanted_top) + 2 * max(box.top - last_top, 0)

    return min(free, key=cost)


def _lay_cards(frame: Frame, points: Sequence[Point], sizes: Sequence[Size], first: Sequence[int] = ()) -> Arrangement:
    """The cards whose numbers are in `first` have the first pick of the room."""
    dots = tuple(map(frame.project, points))
    dot_boxes = [Box(round(x) - 1, round(y) - 1, 2, 2) for x, y in dots]
    cards: dict[int, Box] = {}
    for number in dict.fromkeys([*first, *range(len(dots))]):
        obstacles = [*cards.values(), *dot_boxes[:number], *dot_boxes[number + 1 :]]
        height = max([frame.height, *(card.bottom + _GAP for card in cards.values())])
        cards[number] = _nearest_free_box(dots[number], sizes[number], obstacles, height)
    return Arrangement(frame, dots, tuple(cards[number] for number in range(len(dots))))


def _lay_cards_closely(frame: Frame, points: Sequence[Point], sizes: Sequence[Size]) -> Arrangement:
    """The best of a few tries. In each, the card that has just landed furthest from its dot goes first."""
    tries = [_lay_cards(frame, points, sizes)]
    first: list[int] = []
    while len(tries) < _MOST_TRIES and len(points) <= _MOST_CARDS_TO_RETRY and max(gaps := tries[-1].gaps) > _NEAR:
        first.insert(0, gaps.index(max(gaps)))
        tries.append(_lay_cards(frame, points, sizes, first))
    return min(tries, key=lambda plan: max(plan.gaps) + plan.height)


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
    return _trimmed(_lay_cards_closely(replace(frame, height=max(needed, crowding)), points, sizes))


def arrange_for_editor(points: Sequence[Point], sizes: Sequence[Size], shown: Frame | None) -> Arrangement:
    """Keeps the frame that was shown while it holds every place, so that a place stays where it is dropped."""
    if shown and shown.holds(points):
        return _lay_cards(shown, points, sizes)
    margins = (_EDITOR_MARGIN, _EDITOR_MARGIN * 2 / 3)
    return _lay_cards(_fit(points, _EDITOR_HEIGHT, margins, _LEAST_EDITOR_SPAN_M), points, sizes)


def editor_frame(middle_x_m: float, middle_y_m: float, units_per_m: float) -> Frame:
    return Frame(middle_x_m, middle_y_m, units_per_m, _EDITOR_HEIGHT)
