"""An icon and a hue for every action of either game."""

from dataclasses import dataclass
from typing import Any

from rules.actions import Action
from rules.psimorphs.sciences import DISCIPLINES, KNOWN, STANDARD, Discipline, Science
from rules.psimorphs.sheet import Sheet as MorphSheet
from rules.sheets import Sheet
from rules.silhouette.actions.weapon_attacks import CLOSE_ARTICLE
from rules.silhouette.gear.armory import WEAPONS
from rules.silhouette.resolving.power_use import specialization_of
from rules.silhouette.skills import SPECIALIZATIONS


@dataclass(frozen=True)
class Look:
    icon: str  # Lucide's name for it
    hue: str = "hue-plain"  # a class of theme.css


DICE = Look("dices")
OWN_POWER = Look("sparkles")
CLOSE_WEAPON = Look("swords", "hue-weapon")
RANGED_WEAPON = Look("crosshair", "hue-weapon")

COMMON_LOOKS = {
    "free-roll": DICE,
    "move": Look("footprints"),
    "give-condition": Look("tag"),
    "wave-through": Look("ticket-check"),
    "pass-time": Look("hourglass"),
    "rest": Look("bed"),
    "new-day": Look("sunrise"),
}

SILHOUETTE_LOOKS = {
    "weapon-attack": RANGED_WEAPON,
    "close-attack": Look("hand-fist", "hue-weapon"),
    "aim": Look("focus", "hue-weapon"),
    "reload": Look("refresh-cw", "hue-weapon"),
    "skill-roll": DICE,
    "attribute-roll": Look("biceps-flexed"),
    "spot-psionic": Look("scan-eye"),
    "first-aid": Look("bandage"),
    "stance": Look("footprints"),
    "pace": Look("gauge"),
    "drive": Look("car"),
    "extra-actions": Look("fast-forward"),
    "circumstances": Look("cloud-fog"),
    "let-in": Look("door-open"),
    "close-mind": Look("lock"),
    "synergy": Look("link"),
    "get-in": Look("log-in"),
    "get-out": Look("log-out"),
    "set-wounds": Look("heart-crack"),
    "end-stun": Look("alarm-clock"),
    "set-damage": Look("hammer"),
    "set-fire": Look("flame"),
    "award-xp": Look("star"),
    "medical-aid": Look("briefcase-medical"),
}
PSIONIC_SKILL_ICONS = {"sensitivity": "eye", "telepathy": "brain", "psychokinesis": "move-3d"}
POWER_ICONS = {
    "danger-sense": "siren",
    "clairsentience": "eye",
    "retrocognition": "rewind",
    "precognition": "telescope",
    "psychometry": "hand",
    "aura-reading": "sun",
    "dowsing": "compass",
    "mind-reading": "brain",
    "empathy": "heart",
    "empathic-projection": "drama",
    "mental-communication": "messages-square",
    "domination": "crown",
    "mental-illusion": "venetian-mask",
    "locate-mind": "radar",
    "psionic-surgery": "brain-cog",
    "mental-stun": "brain-circuit",
    "telekinesis": "move-3d",
    "biokinesis": "heart-pulse",
    "electrokinesis": "zap",
    "pyrokinesis": "flame",
    "cryokinesis": "snowflake",
    "mechakinesis": "cog",
    "teleportation": "orbit",
    "force-fields": "shield",
    "hydrokinesis": "droplets",
    "geokinesis": "mountain",
}

MORPH_LOOKS = {
    "attribute-check": DICE,
    "inner-strength": Look("battery-charging"),
    "set-hp": Look("heart-crack"),
}
SOURCE_ICONS = {"psi-atom": "atom", "psi-cell": "dna", "psi-energy": "zap", "spec-ops": "crosshair"}
TYPE_ICONS = {"hindrance": "link", "support": "heart-plus", "environmental": "tornado"}  # an attack has its source's
BATTLE_ICONS = {"mobility": "wind", "power": "biceps-flexed", "intellect": "lightbulb", "social": "messages-square"}


def action_look(action: Action[Any, Any], sheet: Sheet) -> Look:
    """The look of one of this character's actions."""
    if action.article == CLOSE_ARTICLE:
        return CLOSE_WEAPON
    return look_by_id(sheet.game, action.id, sheet)


def look_by_id(game_id: str, action_id: str, sheet: Sheet | None = None) -> Look:
    """For the log and the reference. A custom science shows its source only if its owner's sheet is given."""
    if action_id in COMMON_LOOKS:
        return COMMON_LOOKS[action_id]
    if game_id == "silhouette":
        return _silhouette_look(action_id.removeprefix("mounted-"))
    return _morph_look(action_id, sheet)


def article_look(game_id: str, article_id: str) -> Look | None:
    """An entry in the reference has a look if it is about a power, or an action with an icon of its own."""
    look = look_by_id(game_id, article_id.removeprefix("about-"))
    return None if look in (DICE, OWN_POWER) else look


def signature_looks(game_id: str) -> list[Look]:
    """A few that show what the game is about."""
    if game_id == "silhouette":
        powers = ("mind-reading", "clairsentience", "telekinesis", "pyrokinesis")
        return [*map(power_look, powers), RANGED_WEAPON]
    return [Look(icon, f"hue-{source}") for source, icon in SOURCE_ICONS.items()]


def power_look(specialization_id: str) -> Look:
    return Look(POWER_ICONS[specialization_id], f"hue-{SPECIALIZATIONS[specialization_id].skill}")


def psionic_skill_look(skill_id: str) -> Look:
    return Look(PSIONIC_SKILL_ICONS[skill_id], f"hue-{skill_id}")


def science_look(science: Science) -> Look:
    return Look(TYPE_ICONS.get(science.type, SOURCE_ICONS[science.source]), f"hue-{science.source}")


def ability_look(ability: Science | Discipline) -> Look:
    if isinstance(ability, Science):
        return science_look(ability)
    if ability.battle:
        return Look(BATTLE_ICONS[ability.battle])
    return Look("swords" if ability.stance else "award")


def _silhouette_look(action_id: str) -> Look:
    if specialization_of(action_id) in POWER_ICONS:
        return power_look(specialization_of(action_id))
    if not action_id.startswith("weapon."):
        return SILHOUETTE_LOOKS.get(action_id, DICE)
    weapon = WEAPONS.get(action_id.removeprefix("weapon."))
    if weapon and weapon.is_close:
        return CLOSE_WEAPON
    if weapon and weapon.skill == "archery":
        return Look("bow-arrow", "hue-weapon")
    return RANGED_WEAPON


def _morph_look(action_id: str, sheet: Sheet | None) -> Look:
    sciences, disciplines = KNOWN | STANDARD, dict(DISCIPLINES)
    if isinstance(sheet, MorphSheet):
        sciences |= {science.id: science for science in sheet.custom_sciences}
        disciplines |= {discipline.id: discipline for discipline in sheet.custom_disciplines}
    if action_id in sciences:
        return science_look(sciences[action_id])
    if action_id in disciplines:
        return ability_look(disciplines[action_id])
    return MORPH_LOOKS.get(action_id, OWN_POWER)
