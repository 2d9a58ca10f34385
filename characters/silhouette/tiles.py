"""A Silhouette character's powers, weapons and skills as tiles."""

from collections.abc import Sequence
from dataclasses import replace

from characters.action_looks import action_look
from characters.tiles import MORE_ROLLS, Tile
from rules.results import Term, total
from rules.silhouette import psionics
from rules.silhouette.actions.weapon_attacks import GROUP as WEAPONS
from rules.silhouette.actions.weapon_attacks import action_id
from rules.silhouette.house import Rules
from rules.silhouette.resolving.acting import SilhouetteAction
from rules.silhouette.resolving.catalogue import POWERS
from rules.silhouette.resolving.rolls import roll_of, skill_roll
from rules.silhouette.sheet import Sheet
from rules.silhouette.skills import PSIONIC_SKILLS, SKILLS
from rules.values import counted, signed

_HELPFUL = {
    "biokinesis.bodysculpt",
    "biokinesis.first-aid",
    "biokinesis.purge",
    "biokinesis.surgery",
    "electrokinesis.dampen",
    "first-aid",
    "let-in",
    "mental-communication",
    "pyrokinesis.douse",
    "synergy",
}
_FURTHER_USES = {"danger-sense.check", "danger-sense.look-ahead"}  # the main one is keeping watch


def _dice_in_words(level: int, modifier: int) -> str:
    dice = counted(level, "die", "dice") if level > 0 else "unskilled"
    return f"{dice} {signed(modifier)}" if modifier else dice


def _psionic_summary(sheet: Sheet, rules: Rules, skill: str) -> str:
    level, _ = psionics.level_applied(sheet, skill)
    attribute = SKILLS[skill].attribute
    terms = (Term(attribute, sheet.rating(attribute)), Term("specialization", 1))
    roll = roll_of(sheet, rules, SKILLS[skill].name, level, *terms, acting=True)
    active = f"{len(psionics.maintained(sheet, skill))} of {psionics.active_limit(sheet, skill)} active"
    return f"{_dice_in_words(level, total(roll.terms))} · {active}"


def _skill_tiles(sheet: Sheet, rules: Rules, any_skill: Tile) -> list[Tile]:
    """The best first. Defense and the skills of their weapons come last, as an attack rolls those by itself."""
    rolled_in_attacks = {"defense", "hand-to-hand", *(weapon.stats.skill for weapon in sheet.weapons)}
    skills = [skill for skill in sheet.skills if skill.id not in PSIONIC_SKILLS]
    tiles = []
    for skill in sorted(skills, key=lambda skill: (skill.id in rolled_in_attacks, -skill.level)):
        roll = skill_roll(sheet, rules, skill.title, skill.level, skill.usual_attribute, skill=skill.id)
        summary = _dice_in_words(roll.level, total(roll.terms))
        options = {"skill": skill.key}
        tiles.append(
            Tile(
                any_skill.action, skill.title, "Skills", any_skill.look, summary=summary, options=options, is_check=True
            )
        )
    return tiles


def _weapon_tiles(sheet: Sheet, rules: Rules, tile: Tile, reload: Tile | None) -> list[Tile]:
    """An empty gun has a tile beside it that reloads it."""
    reloading = tile.action.reload(sheet, rules)
    if not (reload and reloading and reloading.is_needed):
        return [tile]
    weapon = next((each for each in sheet.weapons if action_id(each) == tile.action.id), None)
    if weapon:
        reload = replace(reload, summary=weapon.title, options={"weapon": weapon.key}, is_rare=False)
    emptied = replace(tile, is_spent=True, reloaded_by=reload.key)
    return [emptied, reload] if weapon else [emptied]


def _plain_tile(sheet: Sheet, rules: Rules, action: SilhouetteAction) -> Tile:
    is_weapon = action.rolls and action.group != "Rolls"
    return Tile(
        action,
        action.title,
        MORE_ROLLS if action.group == "Rolls" else action.group,
        action_look(action, sheet),
        summary=action.summary(sheet, rules),
        is_helpful=action.shelters or action.id in _HELPFUL,
        is_rare=not (is_weapon or action.needs_places),
    )


def _named_for_its_use(tile: Tile, titles: set[str]) -> Tile:
    """Where a power's main use has a tile of the power's own name, a further use leads with what it does."""
    power, _, effect = tile.name.partition(": ")
    is_further_use = power in titles or tile.action.id in _FURTHER_USES
    if effect and is_further_use:
        return replace(tile, name=effect.capitalize(), summary=" · ".join(filter(None, [power, tile.summary])))
    return replace(tile, name=power, effect=effect)


def tiles(sheet: Sheet, rules: Rules, actions: Sequence[SilhouetteAction]) -> list[Tile]:
    psionic = {SKILLS[id].name: _psionic_summary(sheet, rules, id) for id in PSIONIC_SKILLS if sheet.skill(id)}
    plain = {action.id: _plain_tile(sheet, rules, action) for action in actions}
    titles = {action.title for action in actions}
    found = []
    for id, tile in plain.items():
        if id in POWERS:
            power = _named_for_its_use(tile, titles)
            found.append(replace(power, group_summary=psionic.get(tile.group, ""), is_rare=False))
        elif id == "skill-roll":
            found += [*_skill_tiles(sheet, rules, tile), replace(tile, summary="Any skill, trained or not")]
        elif (id == "aim" and any(not weapon.stats.is_close for weapon in sheet.weapons)) or (
            id == "close-attack" and not sheet.weapons
        ):
            found.append(replace(tile, group=WEAPONS, is_rare=False))
        else:
            found += _weapon_tiles(
                sheet, rules, tile, plain.get("mounted-reload" if id.startswith("mounted-") else "reload")
            )
    return found
