"""A character's tiles, arranged so that those they use fit on a phone's screen."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.utils.text import capfirst

from characters.action_looks import DICE
from characters.psimorphs import tiles as psi_morphs
from characters.silhouette import tiles as silhouette
from characters.tiles import MORE_ROLLS, Tile
from play.rolling.past_uses import PastUse
from rules.actions import Action
from rules.common import FREE_ROLL
from rules.errors import RulesError
from rules.games import GAMES
from rules.options import Choice
from rules.sheets import HouseRules, Sheet

_TILES: dict[str, Callable[[Any, Any, Any], list[Tile]]] = {
    "silhouette": silhouette.tiles,
    "psi-morphs": psi_morphs.tiles,
}
_ROWS_IN_VIEW = 8.5  # of a phone's screen, in which a heading takes half a row
_LONGEST_SUMMARY = 22  # characters, which is about a line


@dataclass
class TileGroup:
    name: str
    tiles: list[Tile]
    rows: int = 1

    @property
    def summary(self) -> str:
        return self.tiles[0].group_summary

    @property
    def holds_checks(self) -> bool:
        return any(tile.is_check for tile in self.tiles)

    @property
    def in_view(self) -> list[Tile]:
        return self.tiles[: self.rows * (3 if self.holds_checks else 2)]

    @property
    def folded(self) -> list[Tile]:
        return self.tiles[len(self.in_view) :]


def _in_short(choice: str) -> str:
    """“Basic (4): present thoughts” is “Present thoughts”, and “Strong (5)” is “Strong”."""
    return capfirst(re.sub(r" \([^()]*\)", "", choice).rpartition(": ")[2])


def _grouped(tiles: Sequence[Tile]) -> list[TileGroup]:
    groups: dict[str, TileGroup] = {}
    for tile in tiles:
        groups.setdefault(tile.group, TileGroup(tile.group, [])).tiles.append(tile)
    return list(groups.values())


@dataclass
class TileBoard:
    """With no sheet, it has only free dice."""

    sheet: Sheet | None
    rules: HouseRules
    actions: Sequence[Action[Any, Any]]
    past_uses: Sequence[PastUse] = ()

    @cached_property
    def tiles(self) -> list[Tile]:
        if self.sheet is None:
            return [Tile(FREE_ROLL, FREE_ROLL.name, "Dice", DICE)]
        return _TILES[self.sheet.game](self.sheet, self.rules, self.actions)

    def by_key(self, key: str) -> Tile | None:
        return next((tile for tile in self.tiles if tile.key == key), None)

    def covering(self, action_id: str, options: Mapping[str, Any]) -> Tile | None:
        """The tile that stands most exactly for this use; failing that, the action's first."""
        tiles = [tile for tile in self.tiles if tile.action.id == action_id]
        fitting = [tile for tile in tiles if tile.fits(options)]
        return max(fitting, key=lambda tile: len(tile.options), default=next(iter(tiles), None))

    @cached_property
    def _uses(self) -> dict[str, list[PastUse]]:
        uses = defaultdict(list)
        for use in self.past_uses:
            if tile := self.covering(use.action, use.options):
                uses[tile.key].append(use)
        return dict(uses)

    def _times_used(self, tile: Tile) -> int:
        return len(self._uses.get(tile.key, ()))

    def last_use(self, tile: Tile) -> PastUse | None:
        return self._uses[tile.key][0] if tile.key in self._uses else None

    def starting_options(self, tile: Tile) -> dict[str, Any]:
        last = self.last_use(tile)
        lasting = last.lasting_options(tile.action.options_for(self.sheet, self.rules)) if last else {}
        return lasting | dict(tile.options)

    def _is_attack(self, tile: Tile) -> bool:
        return bool(self.sheet and tile.action.tactics(self.sheet)) and not tile.is_helpful

    def _expected_harm(self, tile: Tile) -> float:
        """To an ordinary person, with the options that the tile starts with."""
        if self.sheet is None or tile.action.mounted:
            return 0
        anyone = GAMES[self.sheet.game].blank("Anyone", self.rules)
        try:
            scene = tile.action.stage(self.sheet, [anyone], self.starting_options(tile), self.rules)
            odds = tile.action.plan(scene).odds()
        except RulesError:
            return 0
        return float(odds.harm) if odds else 0

    @property
    def usual_attack(self) -> Tile | None:
        """The most used; failing that, the most harmful. An empty gun counts, as it offers its reload."""
        aimed = [tile for tile in self.tiles if tile.action.targets[0] and tile.action.rolls and not tile.is_helpful]
        attacks = [tile for tile in aimed if self._is_attack(tile) or self._times_used(tile)]
        usable = [tile for tile in attacks if tile.reloaded_by or not tile.is_spent]
        if any(map(self._times_used, usable)):
            return max(usable, key=self._times_used)
        return max(usable, key=self._expected_harm, default=None)

    def _summarised(self, tile: Tile) -> Tile:
        """A power with no figures of its own says how it is set."""
        if tile.summary or tile.is_rare:
            return tile
        chosen, words = self.starting_options(tile), []
        for option in reversed(tile.action.options_for(self.sheet, self.rules)):
            if isinstance(option, Choice) and not option.rare:
                words.append(_in_short(option.choices[chosen.get(option.id, option.default)]))
            elif option.id == "distance_m" and option.id in chosen:
                words.append(f"{chosen[option.id]:,} m")
        while len(words) > 1 and len(tile.effect + " · ".join(words)) > _LONGEST_SUMMARY:
            words.pop()
        return replace(tile, summary=" · ".join(words))

    @cached_property
    def groups(self) -> list[TileGroup]:
        """Each has a row in view. Further rows go to the most used tiles, and then to the shortest groups."""
        groups = _grouped([self._summarised(tile) for tile in self.tiles if not tile.is_rare])
        groups.sort(key=lambda group: group.holds_checks)
        if taken_up := [tile for tile in self.tiles if tile.is_rare and self._times_used(tile)]:
            groups.append(TileGroup(MORE_ROLLS, taken_up))
        for group in groups:
            group.tiles.sort(key=lambda tile: (-self._times_used(tile), not self._is_attack(tile)))
        for _ in range(int(_ROWS_IN_VIEW - 1.5 * len(groups))):
            if crowded := [group for group in groups if group.folded]:
                max(crowded, key=lambda group: (self._times_used(group.folded[0]), -group.rows)).rows += 1
        return groups

    @property
    def rare_groups(self) -> list[TileGroup]:
        groups = _grouped([tile for tile in self.tiles if tile.is_rare and not self._times_used(tile)])
        return sorted(groups, key=lambda group: group.name != MORE_ROLLS)
