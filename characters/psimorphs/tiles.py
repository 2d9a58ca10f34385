"""A Psi Morph's sciences, disciplines and attributes as tiles."""

from collections.abc import Sequence
from dataclasses import replace

from characters.action_looks import action_look
from characters.tiles import MORE_ROLLS, Tile
from rules.psimorphs.acting import MorphAction, uses_left
from rules.psimorphs.casting import science_pool
from rules.psimorphs.checks import ATTRIBUTE_CHECK, check_pool
from rules.psimorphs.house import Rules
from rules.psimorphs.pool import Pool
from rules.psimorphs.rankings import ATTRIBUTES
from rules.psimorphs.sciences import OFFENSIVE, STANDARD, Discipline, Science
from rules.psimorphs.sheet import Sheet
from rules.values import counted


def pool_in_words(pool: Pool) -> str:
    return f"{counted(pool.size, 'die', 'dice')} on {pool.scores_on}+"


def _with_uses(tile: Tile, sheet: Sheet, ability: Science | Discipline, summary: str) -> Tile:
    left = uses_left(sheet, ability)
    if left is not None:
        summary = " · ".join(filter(None, [summary, f"{left} left"]))
    return replace(tile, summary=summary, is_spent=left == 0, is_rare=False)


def _science_tiles(tile: Tile, sheet: Sheet, science: Science) -> list[Tile]:
    """An attack that can also heal has a tile for each."""
    tile = _with_uses(tile, sheet, science, pool_in_words(science_pool(sheet, science.source, science.type)))
    if science.id in STANDARD and not tile.action.own_words.name:
        tile = replace(tile, name=tile.name.removeprefix("Standard "))
    if science.type not in OFFENSIVE:
        return [replace(tile, is_helpful=science.type == "support")]
    if science.healing is None:
        return [tile]
    healing = _with_uses(tile, sheet, science, pool_in_words(science_pool(sheet, science.source, "support")))
    return [tile, replace(healing, effect="Heal", options={"support": True}, is_helpful=True)]


def _attribute_tiles(tile: Tile, sheet: Sheet, rules: Rules) -> list[Tile]:
    checks = replace(tile, group="Attribute checks", is_check=True, is_rare=False)
    return [
        replace(checks, name=name, summary=pool_in_words(check_pool(sheet, rules, id)), options={"attribute": id})
        for id, name in ATTRIBUTES.items()
    ]


def tiles(sheet: Sheet, rules: Rules, actions: Sequence[MorphAction]) -> list[Tile]:
    sciences = {science.id: science for science in sheet.all_sciences(rules)}
    disciplines = {discipline.id: discipline for discipline in sheet.all_disciplines()}
    found = []
    for action in actions:
        group = MORE_ROLLS if action.group == "Rolls" else action.group
        tile = Tile(action, action.own_words.name or action.name, group, action_look(action, sheet), is_rare=True)
        if action.id in sciences:
            found += _science_tiles(tile, sheet, sciences[action.id])
        elif action.id in disciplines:
            found.append(_with_uses(tile, sheet, disciplines[action.id], ""))
        elif action is ATTRIBUTE_CHECK:
            found += _attribute_tiles(tile, sheet, rules)
        else:
            found.append(replace(tile, is_rare=not action.needs_places, summary=action.summary(sheet, rules)))
    return found
