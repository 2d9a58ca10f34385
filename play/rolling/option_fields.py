"""The options that the roll form asks for its armed action, and what they hold."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from campaigns.controls import Control, controls
from play.rolling.arming import Arming
from play.rolling.choice_odds import with_chances
from play.rolling.place_choice import PlaceChoice
from play.rolling.preview import Preview
from play.rolling.range_fields import RangeFields
from play.rolling.repertoire import Repertoire
from play.rolling.roll_cast import RollCast
from play.rolling.submission import PREFIX
from play.rolling.typed_options import TypedOptions
from rules.courses import TO, destination_of
from rules.errors import RulesError
from rules.options import Option, describe_options, fitting_options, parse_options
from rules.sheets import Sheet


@dataclass
class OptionFields:
    cast: RollCast
    repertoire: Repertoire
    arming: Arming
    was_refused: bool

    @property
    def _sheet(self) -> Sheet | None:
        return self.repertoire.actor.unredacted_sheet if self.repertoire.actor else None

    # Where to

    @cached_property
    def place_choice(self) -> PlaceChoice | None:
        if not (self.arming.tile and self._sheet and self.repertoire.layout):
            return None
        viewer, action = self.cast.viewer, self.arming.action
        if not (destination := destination_of(action.options(self._sheet, viewer.campaign.rules))):
            return None
        return PlaceChoice(viewer, self._sheet, self.repertoire.layout, destination, action.needs_places)

    @property
    def within_touch(self) -> list[str]:
        return [character.ref for character in self.place_choice.within_touch] if self.place_choice else []

    @property
    def carried(self) -> list[str]:
        if not (self.arming.is_same_action and self.typed.values.get(TO)):
            return []
        return [ref for ref in self.within_touch if ref in self.arming.data.getlist("carried")]

    @property
    def lacks_place(self) -> bool:
        return self.arming.action.needs_places and not self.typed.values.get(TO)

    # How far

    @cached_property
    def range_fields(self) -> RangeFields | None:
        arming = self.arming
        if not (self._sheet and arming.tile and arming.action.targets[1]):
            return None
        layout = self.repertoire.layout
        targets = [visible.unredacted_sheet for visible in self.cast.load(arming.targets)]
        return RangeFields(
            self.cast.viewer, layout, self._sheet, arming.action, targets, arming.data, arming.is_same_action
        )

    def values_against(self, targets: list[str]) -> dict[str, Any]:
        if not self.range_fields:
            return self.typed.values
        return self.range_fields.recalled(self.options, self.typed.values, targets)

    @cached_property
    def suggested_distance(self) -> str | None:
        return self.range_fields.suggested_distance(self.options, self.typed.values) if self.range_fields else None

    # All of them

    @cached_property
    def options(self) -> list[Option]:
        if not self.arming.tile:
            return []
        viewer = self.cast.viewer
        options = self.arming.action.options_for(self._sheet, viewer.campaign.rules, gm=viewer.is_gm)
        options = [option for option in options if self.arming.targets or not option.needs_target]
        if self.range_fields:
            options = self.range_fields.left_to_ask(options)
        if self.place_choice:
            options = [self.place_choice.option, *options]
            if self._typed_into(options).values.get(TO):
                options = self.place_choice.without_distance(options)
        return fitting_options(options, self._typed_into(options).values)

    def _typed_into(self, options: list[Option]) -> TypedOptions:
        arming, tile = self.arming, self.arming.tile
        starting, fixed = (arming.board.starting_options(tile), tile.options) if tile else ({}, {})
        if place := arming.tapped_place or (self.place_choice and self.place_choice.suggested):
            starting = {**starting, TO: place}
        return TypedOptions(
            arming.data, arming.shown, options, not arming.action.rolls, self.was_refused, starting, fixed
        )

    @cached_property
    def typed(self) -> TypedOptions:
        return self._typed_into(self.options)

    @property
    def flags(self) -> list[str]:
        return [option.id for option in self.options if option.widget == "flag"]

    def _is_folded(self, option: Option) -> bool:
        return not self.range_fields.is_in_view(option) if self.range_fields else option.rare

    def controls(self, fault: RulesError | None, preview: Preview | None) -> list[Control]:
        values = self.values_against(self.arming.targets)
        built = controls(self.options, values, fault, prefix=PREFIX, scope=self.arming.action.id)
        asked = [
            replace(with_chances(control, option, preview), rare=self._is_folded(option))
            for option, control in zip(self.options, built, strict=True)
        ]
        return asked + (self.range_fields.override_controls(fault) if self.range_fields else [])

    @property
    def folded(self) -> list[str]:
        """In words, what is set among those that are folded away."""
        said: list[str] = []
        with suppress(RulesError):
            values = parse_options(self.options, self.typed.values)
            said = describe_options(filter(self._is_folded, self.options), values)
        return said + (self.range_fields.folded_overrides if self.range_fields else [])
