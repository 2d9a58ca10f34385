"""Each skill in the builder, with its level, its complexity and its specializations or powers."""

from dataclasses import dataclass

from characters.action_looks import Look, power_look, psionic_skill_look
from characters.builder import AddForm, Builder, FieldForm
from characters.silhouette.additions import ADD_FORM_OPTIONS
from characters.silhouette.trait_pages import (
    needs_in_words,
    per_skill_trait_field,
    price_tag,
)
from characters.steppers import Stepper
from rules.sheets import parts, path
from rules.silhouette.building import advice, costs
from rules.silhouette.building.legality import specialization_lacks
from rules.silhouette.house import Rules
from rules.silhouette.sheet import Sheet, Skill
from rules.silhouette.skills import (
    MAX_COMPLEXITY,
    MAX_LEVEL,
    SPECIALIZATIONS,
)
from rules.silhouette.traits import POWER, TRAITS

_LEVELS = Stepper.priced({n: costs.level_cost(n) for n in range(1, MAX_LEVEL + 1)}, "SP")
_PSIONIC_LEVELS = Stepper.priced({0: 0, **_LEVELS.prices}, "SP", zero_is_none=True)
_COMPLEXITIES = Stepper.priced({n: costs.complexity_cost(n) for n in range(1, MAX_COMPLEXITY + 1)}, "SP")


@dataclass(frozen=True)
class SkillRow:
    skill: Skill
    level: FieldForm
    complexity: FieldForm
    buys: str
    specializations: tuple[FieldForm, ...]
    perk: FieldForm | None  # for a psionic skill
    adder: AddForm | None  # for any other

    @property
    def cost(self) -> int:
        return costs.skill_cost(self.skill)

    @property
    def look(self) -> Look:
        return psionic_skill_look(self.skill.id)

    @property
    def powers(self) -> list[tuple[FieldForm, Look]]:
        return [(form, power_look(parts(form.path)[-1])) for form in self.specializations]


def _skill_row(
    builder: Builder[Sheet, Rules],
    skill: Skill,
    specializations: list[FieldForm],
    perk: FieldForm | None = None,
    adder: AddForm | None = None,
) -> SkillRow:
    buys = advice.next_level(builder.sheet, builder.rules, skill) if builder.is_open else ""
    if perk:
        level = builder.stepper_form(path("level", skill.key), "Level", _PSIONIC_LEVELS)
    else:
        tag = f"{skill.usual_attribute} · {costs.skill_cost(skill)} SP"
        level = builder.stepper_form(path("level", skill.key), skill.title, _LEVELS, tag=tag, help=buys)
    complexity = builder.stepper_form(path("complexity", skill.key), "Complexity", _COMPLEXITIES, disabled=True)
    return SkillRow(skill, level, complexity, buys, tuple(specializations), perk, adder)


def ordinary_skill_row(builder: Builder[Sheet, Rules], skill: Skill) -> SkillRow:
    price = price_tag(costs.SPECIALIZATION_COST)
    held = [
        builder.field_form("flag", path("specialization", skill.key, name), name, tag=price)
        for name in skill.specializations
    ]
    adder = builder.add_form(
        path("specialization", skill.key), "Add specialization", ADD_FORM_OPTIONS["specialization"]
    )
    return _skill_row(builder, skill, held, adder=adder)


def psionic_skill_row(builder: Builder[Sheet, Rules], id: str) -> SkillRow:
    sheet, rules = builder.sheet, builder.rules
    skill = sheet.skill(id) or Skill(id=id)
    lacks_skill = [] if skill.level else [f"{skill.title} 1"]
    powers = [
        builder.field_form(
            "flag",
            path("specialization", id, power.id),
            power.name,
            tag=price_tag(costs.SPECIALIZATION_COST),
            help=power.about + needs_in_words(lacks_skill + specialization_lacks(sheet, rules, power.id)),
            disabled=not skill.level,
        )
        for power in SPECIALIZATIONS.values()
        if power.skill == id or power.id in skill.specializations
    ]
    perk = per_skill_trait_field(builder, TRAITS[POWER], id, f"Psionic Power: {skill.title}")
    return _skill_row(builder, skill, powers, perk)
