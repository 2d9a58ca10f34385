"""Where an action is going, and whom it takes there. The table reads this from its plan, and a scene keeps it."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, Self

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from rules.conditions import ABOARD, AIMING, Condition, Effect
from rules.options import Option, Text
from rules.places import POSITION, Place, Point, Position
from rules.sheets import Sheet
from rules.values import Label, Value

TO = "to"
CARRIED = "carried"  # toward the place that is its key, by its amount in metres on each turn of its source
MAX_TRAVELLERS = 2000
CLOCK_HOURS = 12  # a random direction is an hour on a clock's face


@dataclass(frozen=True)
class Destination(Text):
    """A place of the staged scene, by its ref or its name. Only a table that has places offers it."""

    takes: Literal["actor", "actor and touched", "targets", "nobody"] = "actor"
    radius_m: Callable[[Mapping[str, Any], Any], float] | None = None  # of its area, by the options and the house rules
    sets_distance: bool = False


def destination(label: str, **how: Any) -> Destination:
    return Destination(TO, label, offered=False, **how)


def destination_of(options: Iterable[Option]) -> Destination | None:
    return next((option for option in options if isinstance(option, Destination)), None)


def in_metres(metres: float) -> str:
    return f"{metres:,.1f}".removesuffix(".0") + " m"


class Traveller(Value):
    ref: Label
    start: Point | None = None
    goes_with: Label = Field(default="", description="The vehicle or the teleporter that takes them along.")
    is_thing: bool = False
    leaves: SkipJsonSchema[tuple[int, ...]] = Field(default=(), exclude=True)  # the conditions that moving ends


class Course(Value):
    goal: Place
    travellers: tuple[Traveller, ...] = Field(default=(), max_length=MAX_TRAVELLERS)
    in_area: tuple[Label, ...] = Field(default=(), max_length=MAX_TRAVELLERS)
    takes_an_opponent: SkipJsonSchema[bool] = Field(default=False, exclude=True)  # who is able to pull away

    def with_sheets(self, sheets: Mapping[str, Sheet]) -> Self:
        """Notes what each traveller leaves behind: their position, their aim, and a vehicle that does not go too."""
        going = {traveller.ref for traveller in self.travellers}

        def is_left(held: Condition) -> bool:
            return held.kind in (POSITION, AIMING, CARRIED) or (held.kind == ABOARD and held.aim not in going)

        travellers = []
        for traveller in self.travellers:
            conditions = sheets[traveller.ref].conditions if traveller.ref in sheets else ()
            travellers.append(traveller.but(leaves=tuple(held.id for held in conditions if is_left(held))))
        return self.but(travellers=tuple(travellers))

    def way_of(self, ref: str) -> "Way":
        """For one who is not a traveller, a way that takes nobody."""
        party, refs = [], {ref}
        for traveller in self.travellers:  # each is listed after the one that it goes with
            if traveller.ref == ref or traveller.goes_with in refs:
                party.append(traveller)
                refs.add(traveller.ref)
        return Way(self.goal, party[0].start if party else None, tuple(party))

    @property
    def leader(self) -> str:
        return self.travellers[0].ref if self.travellers else ""


@dataclass(frozen=True)
class Way:
    """The straight line to the goal, for one traveller and those who go with them."""

    goal: Place
    start: Point | None  # one who is not on the plan yet arrives at once
    party: tuple[Traveller, ...]

    @property
    def metres(self) -> float:
        return round(math.dist(self.start, self.goal.point), 1) if self.start else 0

    def leads(self, ref: str) -> bool:
        """Whether this traveller goes by themselves, and not as part of another's party."""
        return bool(self.party) and self.party[0].ref == ref and not self.party[0].goes_with

    def position_after(self, metres: float, *, under_way: bool = False) -> Position:
        if self.start is None or metres >= self.metres:
            return Position(self.goal.ref)
        (x, y), share = self.start, metres / self.metres
        return Position(self.goal.ref, (x + (self.goal.x - x) * share, y + (self.goal.y - y) * share), under_way)

    def position_astray(self, metres: float, hour: int) -> Position:
        """Twelve o'clock is north."""
        (x, y), angle = self.start or self.goal.point, math.tau * hour / CLOCK_HOURS
        return Position(self.goal.ref, (x + metres * math.sin(angle), y + metres * math.cos(angle)))

    def words_after(self, metres: float) -> str:
        """Such as "24 m to Crates" or "10 m toward Crates"."""
        if not self.metres:
            return f"to {self.goal.name}"
        if metres >= self.metres:
            return f"{in_metres(self.metres)} to {self.goal.name}"
        return f"{in_metres(metres)} toward {self.goal.name}"

    def effects(self, position: Position, text: str, *, told_of: str = "") -> list[Effect]:
        """Puts the whole party there. The text is about the first of them, or else `told_of`."""
        effects = []
        for traveller in self.party:
            is_told = traveller.ref == (told_of or self.party[0].ref)
            start = (position.as_condition(),)
            effects.append(Effect(traveller.ref, text if is_told else "", start=start, end=traveller.leaves))
        return effects


def carrying_on(way: Way, carrier: str, metres_a_round: int) -> Condition:
    return Condition(kind=CARRIED, key=way.goal.ref, amount=metres_a_round, source=carrier, upheld=True)
