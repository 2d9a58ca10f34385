"""The builder's forms that add something to a Silhouette sheet, and the changes that each asks for."""

from collections.abc import Mapping
from typing import Any

from characters.silhouette.trait_pages import (
    LISTED_TRAIT,
    listed_trait_changes,
)
from rules.errors import RulesError
from rules.options import Choice, Number, Option, Text, parse_options
from rules.sheets import ON, Fields, parts, path
from rules.silhouette.building import costs
from rules.silhouette.sheet import Skill
from rules.silhouette.skills import (
    ATTRIBUTES,
    MAX_LEVEL,
    ORDINARY_SKILLS,
    SKILLS,
)
from rules.values import NAME_LENGTH

ADD_FORM_OPTIONS: dict[str, list[Option]] = {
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


def changes_for_addition(adder: str, typed: Mapping[str, Any]) -> Fields:
    kind, *keys = parts(adder)
    if kind == LISTED_TRAIT and keys:
        return listed_trait_changes(keys[0])
    if kind not in ADD_FORM_OPTIONS:
        raise RulesError("The builder has no such form.")
    options = ADD_FORM_OPTIONS[kind]
    got = parse_options(options, {option.id: typed.get(option.id) for option in options})
    if "name" in got and not got["name"]:
        raise RulesError("Give it a name.", "name")
    if kind == "specialization":
        return {path(kind, *keys, got["name"]): ON}
    if kind == "trait":
        points = got["points"] if got["kind"] == "perk" else -got["points"]
        return {path("custom-trait", got["name"]): str(points)}
    if kind == "custom-skill":
        key = f"custom:{got['name']}"
        return {path("level", key): "1", path("attribute", key): got["attribute"]}
    if got["detail"] and not SKILLS[got["skill"]].takes_field:
        raise RulesError(f"{SKILLS[got['skill']].name} takes no field. Leave this empty.", "detail")
    key = Skill.read({"id": got["skill"], "field": got["detail"] or ""}, located=False).key
    return {path("level", key): str(got["level"]), path("complexity", key): "1"}
