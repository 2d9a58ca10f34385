"""Our defaults for what the game's pages do not say. A GM can change each."""

from typing import Annotated, Literal

from pydantic import Field

from rules.actions import MAX_TARGETS
from rules.psimorphs.sciences import Small, Speed
from rules.sheets import HouseRules

MAX_LEVEL, MAX_HP, MAX_PICKS = 50, 9999, 10


class Rules(HouseRules):
    hp: int = Field(default=20, ge=1, le=MAX_HP)
    max_level: Annotated[int, Field(ge=1, le=MAX_LEVEL)] | None = None
    max_sciences: Small | None = None
    max_disciplines: Small | None = None
    hp_per_level: int = Field(default=0, ge=0, le=MAX_HP)
    sciences_per_level: int = Field(default=1, ge=0, le=MAX_PICKS)
    disciplines_per_level: int = Field(default=1, ge=0, le=MAX_PICKS)
    standard_difficulty: Small = 2
    standard_action: Speed = "normal"
    standard_targets: int = Field(default=1, ge=1, le=MAX_TARGETS)
    standard_uses: Annotated[int, Field(ge=1, le=99)] | None = None
    bonuses_change: Literal["points", "dice"] = "points"
    miss_spends_use: bool = True
    miss_rounds: Literal["down", "up"] = "down"
    support_meets_defense: bool = False
    check_scores_on: int = Field(default=6, ge=2, le=10)
    ongoing_falls: Literal["maintainer", "target"] = "maintainer"
    foe_levels: int = Field(
        default=4, ge=0, le=MAX_LEVEL, description="How far above the roller an unknown foe may be."
    )
