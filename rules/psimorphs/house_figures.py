"""The figures of a Psi Morphs sheet that house rules can change."""

from rules.psimorphs.acting import uses_left
from rules.psimorphs.casting import typical_chance
from rules.psimorphs.house import Rules
from rules.psimorphs.sciences import OFFENSIVE, STANDARD
from rules.psimorphs.sheet import Sheet
from rules.results import percent


def figures_under_rules(sheet: Sheet, rules: Rules) -> dict[tuple[str, str], str]:
    figures = {("Attribute checks", "a die scores on"): f"{rules.check_scores_on}+"}
    for science in sheet.all_sciences(rules):
        name = science.name
        if science.id in STANDARD:
            figures[name, "difficulty"] = str(science.difficulty)
            figures[name, "action"] = science.action
            figures[name, "targets"] = str(science.targets)
            figures[name, "uses a day"] = str(science.uses or "unlimited")
            left = uses_left(sheet, science)
            figures[name, "uses left today"] = "unlimited" if left is None else str(left)
        if science.id in STANDARD or science.type not in OFFENSIVE:
            figures[name, "chance against an average foe"] = percent(typical_chance(sheet, rules, science))
    return figures
