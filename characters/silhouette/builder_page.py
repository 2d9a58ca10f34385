"""What the builder shows of a Silhouette character."""

from functools import cache
from typing import Any

from characters.action_looks import CLOSE_WEAPON, RANGED_WEAPON, Look, power_look
from characters.builder import Builder, FieldForm
from characters.silhouette.additions import ADD_FORM_OPTIONS
from characters.silhouette.builder_skills import ordinary_skill_row, psionic_skill_row
from characters.silhouette.gear_editor import GearEditor
from characters.silhouette.skill_catalogue import skill_catalogue
from characters.silhouette.trait_pages import (
    builder_traits,
)
from characters.steppers import Stepper
from rules.sheets import path
from rules.silhouette import body
from rules.silhouette.building import advice, costs
from rules.silhouette.gear.protection import total_armor
from rules.silhouette.house import BUDGETS, STYLES, Rules
from rules.silhouette.sheet import PROTECTIONS, Sheet
from rules.silhouette.skills import (
    ATTRIBUTES,
    PSIONIC_SKILLS,
    SKILLS,
    SPECIALIZATIONS,
    attribute_limit,
)
from rules.values import signed

_BOOSTER_RATINGS = Stepper.priced({n: costs.booster_cost(n) for n in range(101)}, "pts", zero_is_none=True)
_ARMOR, _SIZE, _EMERGENCY_DICE = Stepper(0, 9999), Stepper(0, 999), Stepper(0, 9999)


@cache
def _ratings(limit: int) -> Stepper:
    return Stepper.priced({n: costs.attribute_cost(n) for n in range(-limit, limit + 1)}, "CP")


def _attribute_field(builder: Builder[Sheet, Rules], id: str) -> FieldForm:
    sheet, ratings = builder.sheet, _ratings(attribute_limit(id))
    buys = advice.next_rating(sheet, builder.rules, id) if builder.is_open and sheet.budget != "none" else ""
    return builder.stepper_form(id, ATTRIBUTES[id], ratings, tag=id, help=buys)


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


def builder_context(builder: Builder[Sheet, Rules]) -> dict[str, Any]:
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
        "psionics": [psionic_skill_row(builder, id) for id in PSIONIC_SKILLS],
        "skills": [ordinary_skill_row(builder, skill) for skill in sheet.skills if skill.id not in PSIONIC_SKILLS],
        "skill_catalogue": skill_catalogue(builder),
        "skill_error": builder.error if builder.typed.get("add") == "skill" else None,
        "add_custom_skill": builder.add_form("custom-skill", "Add custom skill", ADD_FORM_OPTIONS["custom-skill"]),
        "traits": builder_traits(builder),
        "add_trait": builder.add_form("trait", "Add perk or flaw", ADD_FORM_OPTIONS["trait"]),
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
