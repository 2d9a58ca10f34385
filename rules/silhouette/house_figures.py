"""The figures of a Silhouette sheet that house rules can change."""

from rules.silhouette.building import costs
from rules.silhouette.house import Rules
from rules.silhouette.sheet import Sheet
from rules.values import with_minus_sign


def figures_under_rules(sheet: Sheet, rules: Rules) -> dict[tuple[str, str], str]:
    if sheet.kind != "person" or sheet.budget == "none":
        return {}
    points = costs.points(sheet, rules)
    figures = {
        ("Character points", "budget"): points.cp_budget,
        ("Character points", "left"): points.cp_left,
        ("Skill points", "budget"): points.sp_budget,
        ("Skill points", "left"): points.sp_left,
    }
    return {name: with_minus_sign(value) for name, value in figures.items()}
