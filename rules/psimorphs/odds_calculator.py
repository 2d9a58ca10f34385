"""Odds with no character: a stand-in psi morph and target made from a few numbers."""

from collections.abc import Mapping
from typing import Any

from rules.odds_calculator import StandIns
from rules.options import Choice, Number
from rules.psimorphs.house import MAX_HP, MAX_LEVEL, Rules
from rules.psimorphs.rankings import RANKS
from rules.psimorphs.sciences import DISCIPLINES, KNOWN
from rules.psimorphs.sheet import StandIn

_RANKS = {rank: rank.title() for rank in RANKS}
OPTIONS = [
    Number("level", "Your level", 1, MAX_LEVEL, default=3),
    Choice("source", "Your rank in its source or attribute", _RANKS),
    Choice("type", "Your rank in its type", _RANKS),
    Number("target_level", "Target's level", 1, MAX_LEVEL, default=3),
    Choice("defense", "Target's rank in defense or attribute", _RANKS, default="tertiary"),
    Number("hp", "Target's hit points", 1, MAX_HP, default=10),
]


def stand_ins(values: Mapping[str, Any]) -> StandIns:
    source, science_type, defense = (RANKS.index(values[id]) for id in ("source", "type", "defense"))
    actor = StandIn(
        ref="you",
        name="You",
        level=values["level"],
        sciences=tuple(KNOWN),
        disciplines=tuple(DISCIPLINES),
        ranks={"sources": source, "attributes": source, "science_types": science_type},
    )
    target = StandIn(
        ref="target",
        name="The target",
        level=values["target_level"],
        max_hp=values["hp"],
        ranks={"defenses": defense, "attributes": defense},
    )
    return StandIns(actor, {"foe": target}, Rules())
