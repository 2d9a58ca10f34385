"""A Silhouette sheet spread out as fields, so that a change can name one."""

from typing import Any

from rules.errors import RulesError
from rules.sheets import ON, Fields, parts, path
from rules.silhouette.sheet import Sheet, Skill
from rules.silhouette.skills import ATTRIBUTES, SKILLS, SPECIALIZATIONS
from rules.silhouette.traits import TRAITS, Trait
from rules.values import plain_number

_PLAIN = ("name", "notes", "private_notes", "style", "budget", "emergency_dice", "armor", "size")
_NOT_FIELDS = ("ref", "driver", "purchases", "state", "weapons", "armor_items", "gear")


def trait_path(trait: Trait) -> str:
    return path("trait", trait.key) if trait.id else path("custom-trait", trait.name)


def note_path(trait_field: str) -> str:
    return f"note/{trait_field}"


def is_note(field: str) -> bool:
    return parts(field)[0] == "note"


def trait_fields(trait: Trait) -> Fields:
    """The perk or flaw itself comes first."""
    kind = TRAITS.get(trait.id)
    if kind and kind.per == "skill":
        return {path("trait", trait.id, skill): ON for skill in trait.skills}
    if not kind or kind.prices:
        value = str(trait.points)
    elif kind.per:
        value = str(trait.rating)
    else:
        value = ON
    return {trait_path(trait): value, note_path(trait_path(trait)): trait.note}


def _listed_trait(key: str, value: str) -> dict[str, Any]:
    id, _, number = key.partition(":")
    if id not in TRAITS or TRAITS[id].per == "skill":
        raise RulesError("The sheet has no such field.")
    kind = TRAITS[id]
    return {"id": id, "number": number or 1, "rating": value if kind.per else 0, "points": value if kind.prices else 0}


def to_fields(sheet: Sheet) -> Fields:
    fields = {name: str(getattr(sheet, name)) for name in _PLAIN}
    fields |= {attribute: str(sheet.rating(attribute)) for attribute in ATTRIBUTES}
    for skill in sheet.skills:
        fields[path("level", skill.key)] = str(skill.level)
        fields[path("complexity", skill.key)] = str(skill.complexity)
        fields[path("attribute", skill.key)] = skill.attribute or ""
        fields |= {path("specialization", skill.key, name): ON for name in skill.specializations}
    for trait in sheet.traits:
        fields |= trait_fields(trait)
    fields |= {path("protection", id): ON for id in sheet.protections}
    fields |= {path("booster", skill): str(rating) for skill, rating in sheet.boosters.items()}
    return {name: value for name, value in fields.items() if value}


def _named(key: str) -> dict[str, Any]:
    id, _, text = key.partition(":")
    return {"name": text} if id == "custom" else {"id": id, "field": text}


def from_fields(sheet: Sheet, fields: Fields) -> Sheet:
    data: dict[str, Any] = {"name": "", "kind": sheet.kind, "attributes": {}, "protections": [], "boosters": {}}
    skills: dict[str, dict[str, Any]] = {}
    traits: dict[str, dict[str, Any]] = {}
    notes: Fields = {}
    for field, value in fields.items():
        number = plain_number(value)
        match parts(field):
            case [name] if name in _PLAIN:
                data[name] = value
            case [name] if name in ATTRIBUTES:
                data["attributes"][name] = number
            case ["level" | "complexity" | "attribute" as name, key]:
                skills.setdefault(key, _named(key))[name] = value
            case ["specialization", key, name]:
                skills.setdefault(key, _named(key)).setdefault("specializations", []).append(name)
            case ["custom-trait", name]:
                traits[field] = {"name": name, "points": number}
            case ["trait", id, skill]:
                traits.setdefault(id, {"id": id}).setdefault("skills", []).append(skill)
            case ["trait", key]:
                traits[field] = _listed_trait(key, number)
            case ["note", "trait" | "custom-trait" as kind, key]:
                notes[path(kind, key)] = value
            case ["protection", id]:
                data["protections"].append(id)
            case ["booster", skill]:
                data["boosters"][skill] = value
            case _:
                raise RulesError("The sheet has no such field.")
    # A skill with no level is gone, and with it all that was bought for it.
    data["skills"] = [skill for skill in skills.values() if "level" in skill]
    data["traits"] = [trait | {"note": notes.get(field, "")} for field, trait in traits.items()]
    new = Sheet.read(data, located=False)
    return new.but(
        attributes={attribute: rating for attribute, rating in new.attributes.items() if rating},
        **{name: getattr(sheet, name) for name in _NOT_FIELDS},
    )


def field_name(field: str) -> str:
    def title(key: str) -> str:
        return Skill.read(_named(key), located=False).title

    match parts(field):
        case ["level", key]:
            return title(key)
        case ["complexity" | "attribute" as name, key]:
            return f"{title(key)} {name.title()}"
        case ["specialization", key, name]:
            return f"{title(key)}: {SPECIALIZATIONS[name].name if name in SPECIALIZATIONS else name}"
        case ["custom-trait", name]:
            return name
        case ["trait", key, *skills]:
            return ": ".join([TRAITS[key.partition(":")[0]].name, *(SKILLS[skill].name for skill in skills)])
        case ["note", *trait]:
            return f"{field_name(path(*trait))}: what it stands for"
    return ATTRIBUTES.get(field, field.replace("_", " ").replace("/", ": ").capitalize())
