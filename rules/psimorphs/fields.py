"""A Psi Morphs sheet spread out as fields, so that a change can name one."""

import json
from contextlib import suppress
from typing import Any

from rules.errors import RulesError
from rules.psimorphs.house import Rules
from rules.psimorphs.rankings import RANKINGS, STRENGTHS
from rules.psimorphs.sciences import DISCIPLINES, KNOWN, STANDARD
from rules.psimorphs.sheet import Sheet
from rules.sheets import ON, Fields, parts, path

_PLAIN = ("name", "kind", "notes", "private_notes", "level", "max_hp")
_BUILT_IN = KNOWN | STANDARD


def to_fields(sheet: Sheet) -> Fields:
    fields = {name: str(getattr(sheet, name)) for name in _PLAIN}
    fields |= {ranking: ",".join(getattr(sheet, ranking)) for ranking in RANKINGS}
    fields |= {path("pool", id): str(size) for id, size in sheet.pools.items() if size}
    fields |= {path("sciences", id): ON for id in sheet.sciences}
    fields |= {path("disciplines", id): ON for id in sheet.disciplines}
    fields |= {path("custom_sciences", own.id): own.model_dump_json() for own in sheet.custom_sciences}
    fields |= {path("custom_disciplines", own.id): own.model_dump_json() for own in sheet.custom_disciplines}
    fields |= {path("science_name", id): name for id, name in sheet.science_names.items()}
    fields |= {path("description", id): text for id, text in sheet.descriptions.items()}
    return {name: value for name, value in fields.items() if value}


def from_fields(sheet: Sheet, fields: Fields) -> Sheet:
    data: dict[str, Any] = {"name": "", "level": "", "max_hp": "", "pools": {}, "science_names": {}, "descriptions": {}}
    for field, value in fields.items():
        match parts(field):
            case [name] if name in _PLAIN:
                data[name] = value
            case [ranking] if ranking in RANKINGS:
                data[ranking] = value.split(",")[:8]
            case ["pool", id]:
                data["pools"][id] = value
            case ["sciences" | "disciplines" as name, id]:
                data.setdefault(name, []).append(id)
            case ["custom_sciences" | "custom_disciplines" as name, _]:
                data.setdefault(name, []).append(json.loads(value))
            case ["science_name", id]:
                data["science_names"][id] = value
            case ["description", id]:
                data["descriptions"][id] = value
            case _:
                raise RulesError("The sheet has no such field.")
    new = Sheet.read(data, located=False)
    sciences = {*KNOWN, *(science.id for science in new.all_sciences(Rules()))}
    if {*new.science_names, *new.descriptions} - {*sheet.science_names, *sheet.descriptions} - sciences:
        raise RulesError("The sheet has no such science.")
    # The name and description of a science that is not held stay, for when it is picked again.
    return new.but(
        pools={id: size for id, size in new.pools.items() if size},
        **{name: getattr(sheet, name) for name in ("ref", "driver", "state")},
    )


def _custom_name(definition: str) -> str:
    with suppress(ValueError, LookupError, TypeError):
        return str(json.loads(definition)["name"])
    return ""


def field_name(field: str, value: str = "") -> str:
    match parts(field):
        case [ranking] if ranking in RANKINGS:
            return RANKINGS[ranking][0]
        case ["pool", id]:
            return f"{STRENGTHS[id]} pool"
        case ["sciences", id]:
            return KNOWN[id].name
        case ["disciplines", id]:
            return DISCIPLINES[id].name
        case ["custom_sciences" | "custom_disciplines" as name, _]:
            return _custom_name(value) or "A " + name.replace("_", " ").removesuffix("s")
        case ["science_name", id]:
            return f"The name for {_BUILT_IN[id].name}" if id in _BUILT_IN else "A science's name"
        case ["description", id]:
            return f"The description of {_BUILT_IN[id].name}" if id in _BUILT_IN else "A description"
    return "Hit points" if field == "max_hp" else field.replace("_", " ").capitalize()
