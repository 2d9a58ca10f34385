"""Styles of play, the threshold tables, and what a GM may change in them."""

from dataclasses import dataclass
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.conditions import DAY, HOUR, MINUTE, ROUND
from rules.places import WITHIN_PLACE_M
from rules.results import Origin
from rules.sheets import HouseRules
from rules.silhouette.skills import SPECIALIZATIONS
from rules.values import Value, one_of, unknown

StyleId = Literal["gritty", "adventurous", "cinematic"]
BUDGETS = {"ordinary": "Ordinary person", "player": "Player character", "major": "Major character"}


@dataclass(frozen=True)
class Style:
    name: str
    cp: tuple[int, int, int]  # in the order of BUDGETS
    sp: tuple[int, int, int]
    flaw_cap: int


STYLES = {
    "gritty": Style("Gritty", (10, 20, 30), (20, 40, 60), 12),
    "adventurous": Style("Adventurous", (10, 30, 50), (20, 50, 80), 12),
    "cinematic": Style("Cinematic", (10, 50, 70), (20, 70, 120), 20),
}


@dataclass(frozen=True)
class Row:
    name: str
    value: int
    origin: Origin = "default"
    span: int = 0  # metres or seconds, where the row is a measure


TABLE_NAMES = {
    "sensitivity-range": "Sensitivity range",
    "telepathy-range": "Telepathy range",
    "duration": "Duration",
    "detail": "Sensitivity detail",
    "effect": "Telepathy effect",
}
TABLES = {
    "sensitivity-range": {
        "touch": Row("Touch", 1, "rule"),
        "2-m": Row("2 m", 2, span=2),
        "10-m": Row("10 m", 3, "rule", 10),
        "100-m": Row("100 m", 4, span=100),
        "1-km": Row("1 km", 5, span=1000),
        "10-km": Row("10 km", 6, span=10_000),
        "100-km": Row("100 km", 7, span=100_000),
        "1000-km": Row("1,000 km", 8, span=1_000_000),
        "planet": Row("The planet", 9, span=20_000_000),
    },
    "telepathy-range": {
        "touch": Row("Touch", 1),
        "sight": Row("Sight", 3, "rule"),
        "aided-sense": Row("Aided sense", 4, "rule"),
        "known-location": Row("Known location", 5),
        "vague-location": Row("Vague location", 7, "rule"),
        "unknown-location": Row("Unknown location", 9),
    },
    "duration": {
        "moment": Row("A moment", 1, "rule", 1),
        "round": Row("A round", 2, span=ROUND),
        "minute": Row("A minute", 3, "rule", MINUTE),
        "10-minutes": Row("10 minutes", 4, span=10 * MINUTE),
        "hour": Row("An hour", 5, span=HOUR),
        "day": Row("A day", 6, "rule", DAY),
        "week": Row("A week", 7, span=7 * DAY),
        "month": Row("A month", 8, span=30 * DAY),
        "year": Row("A year", 9, span=365 * DAY),
    },
    "detail": {
        "fuzzy": Row("Fuzzy", 3, "rule"),
        "moderate": Row("Moderate", 5, "rule"),
        "excellent": Row("Excellent", 7, "rule"),
    },
    "effect": {
        "poor": Row("Poor", 3, "rule"),
        "basic": Row("Basic", 4, "rule"),
        "strong": Row("Strong", 5, "rule"),
        "powerful": Row("Powerful", 6, "rule"),
        "near-complete": Row("Near-complete", 7, "rule"),
        "complete": Row("Complete", 8, "rule"),
        "absolute": Row("Absolute", 9, "rule"),
    },
}
MAX_ROW, MAX_POINTS, MAX_HEALING_DAYS = 30, 1000, 365
MAX_BURST_SHOTS, MAX_POINT_BLANK_M = 100, 100
MAX_MOMENT, MAX_REACH_M, MAX_SIGHT_M = 20, 100, 1_000_000
MomentFigure = Annotated[int, Field(ge=0, le=MAX_MOMENT)]
Points = Annotated[int, Field(ge=0, le=MAX_POINTS)]
Shortfall = Annotated[int, Field(ge=1, le=MAX_ROW)]


class Care(Value):
    """First aid and healing."""

    threshold: int = Field(default=3, ge=0, le=MAX_ROW)
    deep_threshold: int = Field(default=5, ge=0, le=MAX_ROW, description="For a patient with a Deep Wound.")
    dying_threshold: int = Field(default=6, ge=0, le=MAX_ROW)
    flesh_days: int = Field(default=14, ge=1, le=MAX_HEALING_DAYS, description="For a treated Flesh Wound to heal.")
    deep_days: int = Field(default=28, ge=1, le=MAX_HEALING_DAYS, description="For a Deep Wound to become one.")
    aided_percent: int = Field(default=50, ge=1, le=100, description="Of the time, under Constant Medical Aid.")


class Moment(Value):
    """What cover, light, pace and aiming add to a roll or take from it, and how far touch and sight reach."""

    cover_light: MomentFigure = 1
    cover_heavy: MomentFigure = 2
    light_poor: MomentFigure = 1
    light_dim: MomentFigure = 2
    light_faint: MomentFigure = 3
    light_none: MomentFigure = 4
    attacker_walking: MomentFigure = 1
    attacker_jogging: MomentFigure = 2
    attacker_running: MomentFigure = 3
    target_jogging: MomentFigure = 1
    target_running: MomentFigure = 2
    aim_per_round: MomentFigure = 1
    aim_most: MomentFigure = 3
    reach_m: int = Field(default=WITHIN_PLACE_M, ge=WITHIN_PLACE_M, le=MAX_REACH_M)
    sight_m: int = Field(default=1000, ge=WITHIN_PLACE_M, le=MAX_SIGHT_M)


SIXTHS, MAX_SPRINT_M = 6, 1000
Sixths = Annotated[int, Field(ge=1, le=SIXTHS, description="In sixths of a sprint.")]


class Movement(Value):
    """Paces, and a quake's area."""

    sprint_m: int = Field(default=20, ge=1, le=MAX_SPRINT_M, description="A round, with no FIT or Athletics.")
    sprint_step_m: int = Field(default=5, ge=0, le=MAX_ROW, description="For each point of FIT and Athletics.")
    running: Sixths = 4
    jogging: Sixths = 3
    walking: Sixths = 2
    earth_tons_m3: int = Field(default=2, ge=1, le=MAX_ROW, description="What a cubic metre of earth weighs.")

    @model_validator(mode="after")
    def _paces_quicken(self) -> Self:
        if not self.walking <= self.jogging <= self.running:
            raise ValueError("A walk cannot be faster than a jog, nor a jog than a run")
        return self


MAX_FOE_DICE, MAX_FOE_MODIFIER, MAX_FOE_SIZE = 10, 10, 50


class FoeSpan(Value):
    """The foes that odds against a closed sheet cover."""

    dice: int = Field(default=4, ge=0, le=MAX_FOE_DICE, description="The highest skill that one resists with.")
    bonus: int = Field(default=3, ge=0, le=MAX_FOE_MODIFIER)
    penalty: int = Field(default=2, ge=0, le=MAX_FOE_MODIFIER)
    size: int = Field(default=10, ge=0, le=MAX_FOE_SIZE)


class Rules(HouseRules):
    style: StyleId = "adventurous"
    cp: Points | None = Field(default=None, description="A player's character points, in place of the style's.")
    sp: Points | None = Field(default=None, description="A player's skill points, in place of the style's.")
    flaw_cap: Points | None = Field(default=None, description="A firm cap, in place of the style's advice.")
    draws_succeed: bool = False
    several_minds: bool = Field(default=False, description="Telepathy reaches more than one mind, at +1 each.")
    specialization_xp: Points = 5
    count_shots: bool = True
    reload_takes_action: bool = True
    bows_reload: bool = False
    armor_penalties: bool = Field(default=True, description="Heavy armor lowers weapon attacks and Defense.")
    burst_shots: int = Field(default=10, ge=1, le=MAX_BURST_SHOTS, description="For each point of a burst.")
    weapon_point_blank_m: int = Field(default=2, ge=0, le=MAX_POINT_BLANK_M)
    shock_flesh: Shortfall = Field(default=1, description="A Health test this far short of a current is a Flesh Wound.")
    shock_deep: Shortfall = Field(default=5, description="This far short, it is a Deep Wound.")
    shock_death: Shortfall = Field(default=10, description="This far short, it is Instant Death.")
    shock_stun: Annotated[str, one_of("duration", TABLES["duration"])] = "minute"
    object_scale: int = Field(default=1, ge=1, le=MAX_ROW, description="What damage to an object is divided by.")
    fire_fades: int = Field(default=1, ge=1, le=MAX_ROW, description="The Intensity that a fire loses each round.")
    movement: Movement = Movement()
    care: Care = Care()
    moment: Moment = Moment()
    foes: FoeSpan = FoeSpan()
    barred: dict[Annotated[str, one_of("specialization", SPECIALIZATIONS)], bool] = {}
    tables: dict[Annotated[str, one_of("table", TABLES)], dict[str, Annotated[int, Field(ge=0, le=MAX_ROW)]]] = {}

    @model_validator(mode="after")
    def _rows_exist(self) -> Self:
        for table, rows in self.tables.items():
            for row in rows:
                if row not in TABLES[table]:
                    raise ValueError(unknown(f"{table} row", row, TABLES[table]))
        return self

    @model_validator(mode="after")
    def _shocks_worsen(self) -> Self:
        if not self.shock_flesh <= self.shock_deep <= self.shock_death:
            raise ValueError("Electricity cannot give a worse wound for a smaller shortfall")
        return self

    def value(self, table: str, row: str) -> int:
        return self.tables.get(table, {}).get(row, TABLES[table][row].value)

    def origin(self, table: str, row: str) -> str:
        printed = TABLES[table][row]
        return printed.origin if self.value(table, row) == printed.value else "house rule"

    def budget(self, budget: str) -> tuple[int, int]:
        style, column = STYLES[self.style], list(BUDGETS).index(budget)
        cp, sp = (self.cp, self.sp) if budget == "player" else (None, None)
        return style.cp[column] if cp is None else cp, style.sp[column] if sp is None else sp
