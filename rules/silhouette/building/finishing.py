"""Spending the points that a ready character has to spare at a generous table."""

from collections.abc import Iterator

from rules.sheets import path
from rules.silhouette.building import costs
from rules.silhouette.building.advice import affordable_steps
from rules.silhouette.building.fields import from_fields, to_fields
from rules.silhouette.house import Rules
from rules.silhouette.sheet import Sheet
from rules.silhouette.skills import ATTRIBUTES, ORDINARY_SKILLS, attribute_limit


def _next_purchases(sheet: Sheet, rules: Rules) -> Iterator[tuple[str, str]]:
    """Fields and their new values, best first: its good attributes, then what it knows, then new skills."""
    points = costs.points(sheet, rules)
    for attribute in sorted(ATTRIBUTES, key=sheet.rating):
        rating = sheet.rating(attribute)
        price = costs.attribute_cost(rating + 1) - costs.attribute_cost(rating)
        if 0 < rating < attribute_limit(attribute) and price <= min(points.cp_left, points.sp_left):
            yield attribute, str(rating + 1)
    for step in sorted(affordable_steps(sheet, rules), key=lambda step: step.price):
        yield step.field, step.value
    for id in ORDINARY_SKILLS:
        if points.sp_left > 0 and not sheet.skill(id):
            yield path("level", id), "1"


def spend_the_rest(sheet: Sheet, rules: Rules) -> Sheet:
    while purchase := next(_next_purchases(sheet, rules), None):
        field, value = purchase
        sheet = from_fields(sheet, to_fields(sheet) | {field: value})
    return sheet
