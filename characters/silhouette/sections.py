"""The sections of the Silhouette builder."""

from characters.builder_sections import FINISH, NOTES, Section
from rules.sheets import path
from rules.silhouette.sheet import Sheet
from rules.silhouette.skills import ATTRIBUTES, PSIONIC_SKILLS
from rules.silhouette.traits import POWER

_SKILL_FIELDS = ("level", "complexity", "specialization")
_PSIONIC_FIELDS = (path("trait", POWER), *(path(name, id) for name in _SKILL_FIELDS for id in PSIONIC_SKILLS))
_FOLDER = "characters/silhouette/builder"

_GEAR = Section("equipment", "Gear", "backpack", f"{_FOLDER}/equipment.html")
_OF_A_PERSON = (
    Section("basics", "Basics", "id-card", f"{_FOLDER}/basics.html", ("name", "budget", "style")),
    Section("attributes", "Attributes", "biceps-flexed", f"{_FOLDER}/attributes.html", tuple(ATTRIBUTES)),
    Section("psionics", "Psionics", "brain", f"{_FOLDER}/psionics.html", _PSIONIC_FIELDS),
    Section("skills", "Skills", "graduation-cap", f"{_FOLDER}/skills.html", _SKILL_FIELDS),
    Section("traits", "Perks", "sparkles", f"{_FOLDER}/traits.html", ("trait", "custom-trait")),
    _GEAR,
    NOTES,
    FINISH,
)
_OF_A_THING = (
    Section("basics", "Basics", "id-card", f"{_FOLDER}/basics.html", ("name",)),
    Section("structure", "Structure", "box", f"{_FOLDER}/structure.html", ("size", "armor", "protection", "booster")),
    _GEAR,
    NOTES,
    FINISH,
)


def builder_sections(sheet: Sheet) -> tuple[Section, ...]:
    return _OF_A_PERSON if sheet.kind == "person" else _OF_A_THING
