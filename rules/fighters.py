"""A forecast's fighters, and the order in which one tries its attacks on another.

Ranking attacks costs more than fighting, and each batch of fights needs the same, so rankings are cached.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from math import ceil
from typing import Any, Self

from rules.games import GAMES, AnyGame
from rules.places import WITHIN_PLACE_M, Layout, Place, Position, Spot, distance
from rules.sheets import HouseRules, Sheet
from rules.tactics import attacks, fighting_state


@dataclass(frozen=True)
class Fighter:
    """A sheet with no position, which can be the key of a cache."""

    state: str
    sheet: Sheet = field(compare=False)
    rules: HouseRules = field(compare=False)

    @classmethod
    def of(cls, sheet: Sheet, rules: HouseRules) -> Self:
        return cls(fighting_state(sheet) + rules.model_dump_json(), sheet, rules)


@dataclass(frozen=True)
class LineOfFire:
    """All that matters to an attack about where two fighters are."""

    metres: int | None  # rounded up, as every range band ends on a whole metre. None if the attacker has no place
    cover: str
    light: str

    @classmethod
    def between(cls, attacker: Spot | None, target: Spot, layout: Layout) -> Self:
        metres = ceil(distance(attacker, target)) if attacker else None
        return cls(metres, target.place.cover if target.place else "", layout.light_at(target))


def _fully_loaded(game: AnyGame, sheet: Sheet, rules: HouseRules) -> Sheet:
    """So that a weapon which starts the fight empty is ranked too."""
    reloads = filter(None, (action.reload(sheet, rules) for action in game.actions(sheet, rules)))
    ended = {id for reload in reloads for effect in reload.effects for id in effect.end}
    return sheet.with_conditions(tuple(condition for condition in sheet.conditions if condition.id not in ended))


def _at(place: Place, sheet: Sheet) -> Sheet:
    return sheet.with_conditions((*sheet.conditions, Position(place.ref).as_condition()))


@lru_cache(maxsize=4000)
def attacks_in_order(actor: Fighter, target: Fighter, line: LineOfFire | None) -> list[tuple[str, Mapping[str, Any]]]:
    """Each attack's action and options, best first. One that can do no harm from afar is left out, so they close in."""
    game, rules = GAMES[actor.sheet.game], actor.rules
    attacker, defender, layout = _fully_loaded(game, actor.sheet, rules), target.sheet, Layout()
    if line:
        here, there = Place("here", "", 0, 0), Place("there", "", line.metres or 0, 0, line.cover, line.light)
        attacker = _at(here, attacker) if line.metres else attacker
        defender, layout = _at(there, defender), Layout((here, there))
    ranked = attacks(game, attacker, defender, rules, layout=layout)
    if line and line.metres and line.metres > WITHIN_PLACE_M:
        ranked = [attack for attack in ranked if attack.odds.harm]
    return [(attack.action.id, {**attack.options, **attack.measured}) for attack in ranked]
