"""Trying out a character who is at no table: odds against an average foe, and rolls that change and store nothing."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.http import QueryDict

from campaigns.controls import Control, answers, controls, error_without_field
from characters.access import CharacterAccess
from characters.tiles import Tile
from play.rolling import rolls
from play.rolling.choice_odds import with_chances
from play.rolling.preview import Preview
from play.rolling.submission import PREFIX
from play.rolling.tile_board import TileBoard
from rules.errors import RulesError
from rules.options import Option, fitting_options
from rules.results import Result

_FOE = "average-foe"


@dataclass
class PracticeRoll:
    access: CharacterAccess
    data: QueryDict

    @cached_property
    def board(self) -> TileBoard:
        sheet, rules = self.access.sheet, self.access.rules
        actions = self.access.character.game.actions(sheet, rules)
        return TileBoard(sheet, rules, [action for action in actions if action.rolls and not action.gm])

    @cached_property
    def _asked_tile(self) -> Tile | None:
        if self.data.get("arm"):
            return self.board.by_key(str(self.data["arm"]))
        return self.board.covering(self.data.get("action", ""), {})

    @cached_property
    def tile(self) -> Tile | None:
        return self._asked_tile and self.board.covering(self._asked_tile.action.id, self._values)

    def _typed(self, options: list[Option]) -> dict[str, Any]:
        if self._asked_tile and self.data.get("arm"):
            return dict(self._asked_tile.options)
        return answers(options, self.data, PREFIX)

    @cached_property
    def _options(self) -> list[Option]:
        offered = self._asked_tile.action.options_for(self.access.sheet, self.access.rules) if self._asked_tile else []
        options = [option for option in offered if not option.needs_target]
        return fitting_options(options, self._typed(options))

    @property
    def _values(self) -> dict[str, Any]:
        return self._typed(self._options)

    def _preview(self, tile: Tile) -> Preview:
        game, sheet, rules = self.access.character.game, self.access.sheet, self.access.rules
        foe = game.stand_in(game.blank("An average foe", rules).but(ref=_FOE), sheet)
        targets = []
        if tile.action.targets[0]:
            targets = [sheet.but(ref=_FOE, name="Someone like you") if tile.is_helpful else foe]
        scene = tile.action.stage(sheet, targets, self._values, rules)
        plan = tile.action.plan(scene)
        names = {target.ref: target.name for target in targets}
        return Preview(scene, list(plan.preview()), plan.odds(), names)

    @cached_property
    def _previewed(self) -> tuple[Preview | None, RulesError | None]:
        try:
            return self._preview(self.tile) if self.tile else None, None
        except RulesError as error:
            return None, error

    @property
    def preview(self) -> Preview | None:
        return self._previewed[0]

    @cached_property
    def controls(self) -> list[Control]:
        scope = self.tile.action.id if self.tile else ""
        built = controls(self._options, self._values, self._previewed[1], prefix=PREFIX, scope=scope)
        return [with_chances(each, option, self.preview) for option, each in zip(self._options, built, strict=True)]

    @property
    def general_fault(self) -> RulesError | None:
        return error_without_field(self._previewed[1], self.controls)

    @cached_property
    def result(self) -> Result | None:
        if not (self.preview and "throw" in self.data):
            return None
        scene = self.preview.scene
        return scene.action.plan(scene).resolve(rolls.fresh_dice())
