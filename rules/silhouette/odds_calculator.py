"""Odds with no character: a stand-in psionic and target made from a few numbers."""

from collections.abc import Mapping
from typing import Any

from rules.options import Choice, Number
from rules.silhouette.house import STYLES, Rules
from rules.silhouette.sheet import Sheet, Skill
from rules.silhouette.skills import ATTRIBUTES, MAX_LEVEL, SKILLS, SPECIALIZATIONS

OPTIONS = [
    Choice("style", "Style", {id: style.name for id, style in STYLES.items()}, default="adventurous"),
    Number("level", "Your skill level", 0, MAX_LEVEL, default=2),
    Number("rating", "Your attribute", -5, 5, default=1),
    Number("defense", "Target's Defense", 0, MAX_LEVEL, default=1),
    Number("target_rating", "Target's AGI and WIL", -5, 5, default=0),
    Number("armor", "Target's armor", 0, 999, default=0),
]


def cast(values: Mapping[str, Any]) -> tuple[Sheet, list[Sheet], Rules]:
    """The roller has every skill at the one level. The target is a person, or where that cannot be, a thing."""
    skills = tuple(
        Skill(
            id=id, level=values["level"], specializations=tuple(p.id for p in SPECIALIZATIONS.values() if p.skill == id)
        )
        for id in SKILLS
    )
    ratings = {id: values["rating"] for id in ATTRIBUTES if id not in ("BLD", "FIT")}
    target = Sheet(
        ref="target",
        name="The target",
        attributes=dict.fromkeys(("AGI", "WIL"), values["target_rating"]),
        skills=(Skill(id="defense", level=values["defense"]),),
        armor=values["armor"],
    )
    thing = Sheet(ref="target", name="A Size 3 object", kind="object", size=3, armor=values["armor"])
    return (
        Sheet(ref="you", name="You", attributes=ratings, skills=skills),
        [target, thing],
        Rules(style=values["style"]),
    )
