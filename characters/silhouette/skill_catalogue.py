"""The builder's list of skills to add."""

from dataclasses import dataclass

from characters.builder import Builder, control_id
from characters.silhouette.trait_pages import price_tag
from rules.sheets import path
from rules.silhouette.building import costs
from rules.silhouette.house import Rules
from rules.silhouette.sheet import Sheet
from rules.silhouette.skills import ATTRIBUTES, ORDINARY_SKILLS, SkillType


@dataclass(frozen=True)
class SkillListing:
    kind: SkillType
    held_control_id: str  # where it is on the sheet, if it cannot be added again
    typed_field: str  # from an addition that was refused
    price = price_tag(costs.level_cost(1))

    @property
    def words(self) -> str:
        """What a search looks through."""
        return f"{self.kind.name} {self.kind.attribute} {ATTRIBUTES[self.kind.attribute]}"


def skill_catalogue(builder: Builder[Sheet, Rules]) -> list[SkillListing]:
    held = {skill.id for skill in builder.sheet.skills}
    refused = builder.typed if builder.error else {}
    return [
        SkillListing(
            kind,
            control_id(path("level", id)) if id in held and not kind.takes_field else "",
            refused.get("detail", "") if refused.get("skill") == id else "",
        )
        for id, kind in ORDINARY_SKILLS.items()
    ]
