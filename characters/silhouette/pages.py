"""What the sheet and the builder show of a Silhouette character."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from characters.action_looks import CLOSE_WEAPON, RANGED_WEAPON, Look, power_look, psionic_skill_look
from characters.builder import AddForm, Builder, FieldForm
from characters.game_adapter import Pages
from characters.silhouette.gear import gear_lines
from characters.silhouette.gear_editor import GearEditor
from characters.silhouette.sections import builder_sections
from characters.silhouette.skill_catalogue import skill_catalogue
from characters.silhouette.trait_pages import (
    LISTED_TRAIT,
    builder_traits,
    listed_trait_changes,
    needs_in_words,
    per_skill_trait_field,
    price_tag,
    sheet_traits,
)
from characters.steppers import Stepper
from rules.errors import RulesError
from rules.options import Choice, Number, Option, Text, parse_options
from rules.results import Line
from rules.sheets import ON, Fields, parts, path
from rules.silhouette import body, psionics
from rules.silhouette.building import advancement, advice, costs
from rules.silhouette.building.legality import specialization_lacks
from rules.silhouette.gear.protection import armor_in_words, total_armor
from rules.silhouette.house import BUDGETS, STYLES, Rules
from rules.silhouette.sheet import PROTECTIONS, STUN, WOUND, Sheet, Skill
from rules.silhouette.skills import (
    ATTRIBUTES,
    MAX_COMPLEXITY,
    MAX_LEVEL,
    ORDINARY_SKILLS,
    PSIONIC_SKILLS,
    SKILLS,
    SPECIALIZATIONS,
    attribute_limit,
)
from rules.silhouette.traits import POWER, TRAITS
from rules.values import NAME_LENGTH, signed

_LEVELS = Stepper.priced({n: costs.level_cost(n) for n in range(1, MAX_LEVEL + 1)}, "SP")
_PSIONIC_LEVELS = Stepper.priced({0: 0, **_LEVELS.prices}, "SP", zero_is_none=True)
_COMPLEXITIES = Stepper.priced({n: costs.complexity_cost(n) for n in range(1, MAX_COMPLEXITY + 1)}, "SP")
_BOOSTER_RATINGS = Stepper.priced({n: costs.booster_cost(n) for n in range(101)}, "pts", zero_is_none=True)
_ARMOR, _SIZE, _EMERGENCY_DICE = Stepper(0, 9999), Stepper(0, 999), Stepper(0, 9999)
_ADD_FORM_OPTIONS: dict[str, list[Option]] = {
    "skill": [
        Choice("skill", "Skill", {id: skill.name for id, skill in ORDINARY_SKILLS.items()}),
        Text("detail", "Field", NAME_LENGTH),
        Number("level", "Level", 1, MAX_LEVEL, default=1),
    ],
    "custom-skill": [Text("name", "Skill's name", NAME_LENGTH), Choice("attribute", "Attribute", ATTRIBUTES)],
    "specialization": [Text("name", f"Specialization ({costs.SPECIALIZATION_COST} SP)", NAME_LENGTH)],
    "trait": [
        Text("name", "Name", NAME_LENGTH),
        Choice("kind", "Kind", {"perk": "Perk: costs points", "flaw": "Flaw: gives points"}),
        Number("points", "Points", 0, 100, default=1),
    ],
}


def _changes_for_addition(adder: str, typed: Mapping[str, Any]) -> Fields:
    kind, *keys = parts(adder)
    if kind == LISTED_TRAIT and keys:
        return listed_trait_changes(keys[0])
    if kind not in _ADD_FORM_OPTIONS:
        raise RulesError("The builder has no such form.")
    got = parse_options(_ADD_FORM_OPTIONS[kind], {o.id: typed.get(o.id) for o in _ADD_FORM_OPTIONS[kind]})
    if not got.get("name", True):
        raise RulesError("Give it a name.", "name")
    if kind == "specialization":
        return {path(kind, *keys, got["name"]): ON}
    if kind == "trait":
        return {path("custom-trait", got["name"]): str(got["points"] * (1 if got["kind"] == "perk" else -1))}
    if kind == "custom-skill":
        key = f"custom:{got['name']}"
        return {path("level", key): "1", path("attribute", key): got["attribute"]}
    if got["detail"] and not SKILLS[got["skill"]].takes_field:
        raise RulesError(f"{SKILLS[got['skill']].name} takes no field. Leave this empty.", "detail")
    key = Skill.read({"id": got["skill"], "field": got["detail"] or ""}, located=False).key
    return {path("level", key): str(got["level"]), path("complexity", key): "1"}


@cache
def _ratings(limit: int) -> Stepper:
    return Stepper.priced({n: costs.attribute_cost(n) for n in range(-limit, limit + 1)}, "CP")


def _attribute_field(builder: Builder[Sheet, Rules], id: str) -> FieldForm:
    sheet, ratings = builder.sheet, _ratings(attribute_limit(id))
    buys = advice.next_rating(sheet, builder.rules, id) if builder.is_open and sheet.budget != "none" else ""
    return builder.stepper_form(id, ATTRIBUTES[id], ratings, tag=id, help=buys)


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


def _ordinary_skill_row(builder: Builder[Sheet, Rules], skill: Skill) -> SkillRow:
    price = price_tag(costs.SPECIALIZATION_COST)
    held = [
        builder.field_form("flag", path("specialization", skill.key, name), name, tag=price)
        for name in skill.specializations
    ]
    adder = builder.add_form(
        path("specialization", skill.key), "Add specialization", _ADD_FORM_OPTIONS["specialization"]
    )
    return _skill_row(builder, skill, held, adder=adder)


def _psionic_skill_row(builder: Builder[Sheet, Rules], id: str) -> SkillRow:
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


def _abilities(sheet: Sheet) -> dict[str, list[tuple[str, Look | None]]]:
    """What the character can do so far, by heading."""
    weapons: list[tuple[str, Look | None]] = [
        (weapon.title, CLOSE_WEAPON if weapon.stats.is_close else RANGED_WEAPON) for weapon in sheet.weapons
    ]
    if sheet.kind != "person":
        return {"Weapons": weapons}
    powers = [id for skill in sheet.skills if skill.id in PSIONIC_SKILLS for id in skill.specializations]
    return {
        "Powers": [(SPECIALIZATIONS[id].name, power_look(id)) for id in powers],
        "Skills": [(f"{skill.title} {skill.level}", None) for skill in sheet.skills],
        "Weapons": weapons,
    }


def _object_or_vehicle_context(builder: Builder[Sheet, Rules]) -> dict[str, Any]:
    sheet = builder.sheet
    is_vehicle = sheet.kind == "vehicle"
    boosters = []
    for id in PSIONIC_SKILLS if is_vehicle else ():
        cost = f"{costs.booster_cost(sheet.boosters[id])} perk points" if id in sheet.boosters else "3 × Rating"
        label = f"{SKILLS[id].name} booster Rating"
        boosters.append(builder.stepper_form(path("booster", id), label, _BOOSTER_RATINGS, help=cost))
    return {
        "thing": [
            builder.stepper_form("size", "Size", _SIZE, help="The threshold to affect it while nobody drives it."),
            builder.stepper_form("armor", "Armor", _ARMOR, help="In vehicle scale." if is_vehicle else ""),
        ],
        "protections": [
            builder.field_form("flag", path("protection", id), f"Protected: {name.lower()}")
            for id, name in PROTECTIONS.items()
        ],
        "boosters": boosters,
        "glance": f"Size {sheet.size} · armor {sheet.armor}",
        "gear_editor": GearEditor(builder.access),
        "abilities": _abilities(sheet),
    }


def _builder_context(builder: Builder[Sheet, Rules]) -> dict[str, Any]:
    access = builder.access
    sheet = builder.sheet
    if sheet.kind != "person":
        return _object_or_vehicle_context(builder)
    budgets = {id: "{}: {} CP, {} SP".format(name, *builder.rules.budget(id)) for id, name in BUDGETS.items()}
    budgets |= {"none": "No budget"} if access.is_gm else {}
    style = builder.field_form("choice", "style", "Style", choices={id: style.name for id, style in STYLES.items()})
    wounds = "/".join(map(str, body.wound_thresholds(sheet, total_armor(sheet))))
    return {
        "points": costs.points(sheet, builder.rules),
        "glance": f"Stamina {body.stamina(sheet)} · wounds {wounds} · shock {body.system_shock(sheet)}",
        "budget": [
            *([] if access.viewer else [style]),
            builder.field_form("choice", "budget", "Budget", choices=budgets),
        ],
        "attributes": [_attribute_field(builder, id) for id in ATTRIBUTES],
        "psionics": [_psionic_skill_row(builder, id) for id in PSIONIC_SKILLS],
        "skills": [_ordinary_skill_row(builder, skill) for skill in sheet.skills if skill.id not in PSIONIC_SKILLS],
        "skill_catalogue": skill_catalogue(builder),
        "skill_error": builder.error if builder.typed.get("add") == "skill" else None,
        "add_custom_skill": builder.add_form("custom-skill", "Add custom skill", _ADD_FORM_OPTIONS["custom-skill"]),
        "traits": builder_traits(builder),
        "add_trait": builder.add_form("trait", "Add perk or flaw", _ADD_FORM_OPTIONS["trait"]),
        "gear": [
            builder.stepper_form(
                "armor", "Own armor", _ARMOR, help="Adds to each wound threshold, on top of any that is worn."
            ),
            builder.stepper_form("emergency_dice", "Emergency dice", _EMERGENCY_DICE, help="1 CP each"),
        ],
        "gear_editor": GearEditor(access),
        "secondary": body.secondary_traits(sheet),
        "ratings": {id: signed(sheet.rating(id)) for id in ATTRIBUTES},
        "abilities": _abilities(sheet),
        "suggestions": [
            (builder.field_form("text", field, label), value)
            for field, value, label in (advice.leftovers(sheet, builder.rules) if builder.is_open else ())
        ],
    }


def _psionic_summary(sheet: Sheet, skill: Skill) -> dict[str, Any]:
    level, terms = psionics.level_applied(sheet, skill.id)
    summary = {
        "skill": skill,
        "applied": Line("Level applied", level, terms=terms),
        "active": len(psionics.maintained(sheet, skill.id)),
        "limit": psionics.active_limit(sheet, skill.id),
        "powers": [SPECIALIZATIONS[id] for id in skill.specializations],
    }
    if skill.id == "psychokinesis":
        strength = psionics.strength(sheet, level, sheet.rating("WIL"))
        ends = psionics.band_ends(int(strength.value or 0))
        hexes = {
            f"{name} hexes": [psionics.in_hexes(m, size) for m in ends.values()]
            for name, size in psionics.HEX_M.items()
        }
        bands = [f"{band.title()} {signed(psionics.RANGE_MODIFIERS[band])}" for band in ends]
        summary |= {"strength": strength, "bands": bands, "ranges": {"Metres": list(ends.values()), **hexes}}
    return summary


def _sheet_context(sheet: Sheet, rules: Rules) -> dict[str, Any]:
    if sheet.kind != "person":
        return {
            "carried": gear_lines(sheet, rules),
            "protections": [PROTECTIONS[id] for id in sheet.protections],
            "boosters": [
                (SKILLS[id].name, rating, costs.booster_cost(rating)) for id, rating in sheet.boosters.items()
            ],
        }
    return {
        "points": costs.points(sheet, rules),
        "attributes": [(id, name, signed(sheet.rating(id))) for id, name in ATTRIBUTES.items()],
        "secondary": body.secondary_traits(sheet),
        "wound_thresholds": dict(
            zip(("Flesh", "Deep", "Death"), body.wound_thresholds(sheet, total_armor(sheet)), strict=True)
        ),
        "system_shock": body.system_shock(sheet),
        "wounds": sheet.sum_of(WOUND),
        "stuns": sheet.sum_of(STUN),
        "armor": armor_in_words(sheet),
        "skills": sorted((s for s in sheet.skills if s.id not in PSIONIC_SKILLS), key=lambda skill: skill.title),
        "psionics": [_psionic_summary(sheet, skill) for skill in sheet.skills if skill.id in PSIONIC_SKILLS],
        "traits": sheet_traits(sheet),
        "carried": gear_lines(sheet, rules),
        "stance": psionics.STANCES[psionics.stance(sheet)],
        "dice_left": advancement.emergency_dice_left(sheet),
        "xp_left": advancement.xp_left(sheet),
    }


PAGES = Pages(
    _sheet_context,
    _builder_context,
    builder_sections,
    _changes_for_addition,
    removed_by_button=frozenset({"custom-trait"}),
)
