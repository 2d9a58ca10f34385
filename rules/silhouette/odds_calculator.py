"""Odds with no character: a stand-in psionic and target made from a few numbers."""

from collections.abc import Mapping
from typing import Any

from rules.odds_calculator import OddsCalculator, StandIns
from rules.options import Choice, Number
from rules.silhouette.gear.armory import WEAPONS
from rules.silhouette.gear.equipment import Weapon
from rules.silhouette.house import STYLES, Rules
from rules.silhouette.sheet import Sheet, Skill
from rules.silhouette.skills import ATTRIBUTES, MAX_LEVEL, PSIONIC_SKILLS, SKILLS, SPECIALIZATIONS
from rules.silhouette.traits import OBVIOUS, POWER, Trait

OPTIONS = [
    Choice("style", "Style", {id: style.name for id, style in STYLES.items()}, default="adventurous"),
    Number("level", "Your skill level", 0, MAX_LEVEL, default=2),
    Number("rating", "Your attribute", -5, 5, default=1, help="Every attribute, and so Health too."),
    Number("defense", "Target's Defense", 0, MAX_LEVEL, default=1),
    Number("target_rating", "Target's AGI and WIL", -5, 5, default=0),
    Number("social_sciences", "Target's Social Sciences", 0, MAX_LEVEL, default=0),
    Number("creativity", "Target's CRE", -5, 5, default=0),
    Number("obvious", "Target's Obvious Psionics Rating", 0, 10, default=1),
    Number("size", "Target's Size", 0, 999, default=3),
    Number("armor", "Target's armor", 0, 999, default=0),
    Number("opponent_level", "Opponent's skill level", 0, MAX_LEVEL, default=1),
    Number("opponent_rating", "Opponent's attribute", -5, 5, default=0),
]
_EVERY_WEAPON = tuple(Weapon(id=id) for id in WEAPONS)


def _roller(level: int, rating: int) -> Sheet:
    """Someone with every skill and power at the one level."""
    skills = tuple(
        Skill(id=id, level=level, specializations=tuple(p.id for p in SPECIALIZATIONS.values() if p.skill == id))
        for id in SKILLS
    )
    power = Trait(id=POWER, skills=tuple(PSIONIC_SKILLS))
    return Sheet(ref="you", name="You", attributes=dict.fromkeys(ATTRIBUTES, rating), skills=skills, traits=(power,))


def stand_ins(values: Mapping[str, Any]) -> StandIns:
    person = Sheet(
        ref="target",
        name="The target",
        attributes={"AGI": values["target_rating"], "WIL": values["target_rating"], "CRE": values["creativity"]},
        skills=(
            Skill(id="defense", level=values["defense"]),
            Skill(id="social-sciences", level=values["social_sciences"]),
        ),
        traits=(Trait(id=OBVIOUS, rating=values["obvious"]),) if values["obvious"] else (),
        armor=values["armor"],
    )
    thing = Sheet(ref="target", name="The object", kind="object", size=values["size"], armor=values["armor"])
    roller = _roller(values["level"], values["rating"]).but(weapons=_EVERY_WEAPON)
    opponent = _roller(values["opponent_level"], values["opponent_rating"]).but(ref="target", name="Opponent")
    return StandIns(roller, {"person": person, "object": thing}, Rules(style=values["style"]), opponent)


CALCULATOR = OddsCalculator(OPTIONS, stand_ins, about_opponent=("opponent_level", "opponent_rating"))
