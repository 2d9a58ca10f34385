"""What things cost at creation, and what is left to spend."""

from dataclasses import dataclass

from rules.silhouette.base_traits import QUIRK, QUIRKS_THAT_GIVE_POINTS
from rules.silhouette.house import Rules
from rules.silhouette.sheet import Sheet, Skill
from rules.silhouette.skills import ATTRIBUTES

SPECIALIZATION_COST = 5


def attribute_cost(rating: int) -> int:
    return (rating + 1) * abs(rating + 1)


def level_cost(level: int) -> int:
    return level**2


def complexity_cost(complexity: int) -> int:
    return complexity**2 if complexity > 1 else 0


def skill_cost(skill: Skill) -> int:
    specializations = SPECIALIZATION_COST * len(skill.specializations)
    return level_cost(skill.level) + complexity_cost(skill.complexity) + specializations


def booster_cost(rating: int) -> int:
    """What an ESPer booster adds to its vehicle's perks."""
    return 3 * rating


def trait_costs(sheet: Sheet) -> list[int]:
    """What each of the sheet's perks and flaws counts for, in their order."""
    quirks = [place for place, trait in enumerate(sheet.traits) if trait.id == QUIRK]
    unpaid = quirks[QUIRKS_THAT_GIVE_POINTS:]
    return [0 if place in unpaid else trait.cost for place, trait in enumerate(sheet.traits)]


def cp_value(sheet: Sheet) -> int:
    return sum(attribute_cost(sheet.rating(attribute)) for attribute in ATTRIBUTES)


def sp_value(sheet: Sheet) -> int:
    return sum(map(skill_cost, sheet.skills)) + sum(trait_costs(sheet))


def flaw_points(sheet: Sheet) -> int:
    return -sum(cost for cost in trait_costs(sheet) if cost < 0)


@dataclass(frozen=True)
class Points:
    """Creation points. What XP paid for is left out."""

    cp_budget: int
    cp_spent: int
    dice: int  # character points taken as emergency dice
    sp_budget: int
    sp_spent: int

    @property
    def cp_left(self) -> int:
        return self.cp_budget - self.cp_spent - self.dice

    @property
    def sp_left(self) -> int:
        """Spare character points count as skill points."""
        return self.sp_budget + max(0, self.cp_left) - self.sp_spent


def points(sheet: Sheet, rules: Rules) -> Points:
    cp, sp = (0, 0) if sheet.budget == "none" else rules.budget(sheet.budget)
    return Points(
        cp,
        cp_value(sheet) - sum(purchase.cp for purchase in sheet.bought),
        sheet.emergency_dice - sheet.times_bought("emergency_dice"),
        sp,
        sp_value(sheet) - sum(purchase.sp for purchase in sheet.bought),
    )
