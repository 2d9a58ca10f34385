"""Whom an action can be aimed at, the likeliest first, each with the odds against them alone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from characters.models import Character
from characters.roster import VisibleCharacter
from characters.tiles import Tile
from play.rolling.preview import Preview
from play.rolling.range_fields import RangeFields
from play.rolling.roll_cast import RollCast
from rules.crews import GET_IN
from rules.errors import RulesError
from rules.situations import DISTANCE
from rules.values import folded

MOST_LIKELY_LISTED, MOST_OTHERS_LISTED = 24, 12


@dataclass(frozen=True)
class Target:
    visible: VisibleCharacter
    is_chosen: bool
    preview: Preview | None
    refusal: RulesError | None
    whereabouts: Sequence[str]

    @property
    def range_and_cover(self) -> list[str]:
        """With no place or distance, these would only repeat the chips."""
        return [*self.whereabouts, *(self.preview.range_and_cover if self.preview and self.whereabouts else ())]


@dataclass
class TargetList:
    cast: RollCast
    actor: Character
    tile: Tile
    chosen: Sequence[str]
    search: str
    preview_against: Callable[[str], Preview]
    range_fields: RangeFields

    @property
    def _is_for_things(self) -> bool:
        kinds = self.tile.action.target_kinds
        return bool(kinds) and self.actor.game.driven.issuperset(kinds)

    @property
    def is_for_boarding(self) -> bool:
        return self.tile.action.id == GET_IN

    def _is_likely(self, character: Character) -> bool:
        kinds = self.tile.action.target_kinds
        if kinds and character.kind not in kinds:
            return False
        if self._is_for_things:
            return True
        if self.tile.is_helpful:
            return character.side == self.actor.side or character == self.actor
        return character.side not in (self.actor.side, "neutral")

    def _rank(self, character: Character) -> tuple[bool, bool]:
        """Oneself is the first to help and the last to harm. Those in the fight come before those who are not."""
        return (character == self.actor) != self.tile.is_helpful, character.ref not in self.cast.fighters

    def _is_offered(self, character: Character) -> bool:
        """One who is off is found only by a search, or by someone else who is off."""
        return bool(self.search) or not character.is_off or self.actor.is_off

    @cached_property
    def _matching(self) -> list[Character]:
        words = folded(self.search).split()
        return [
            character
            for ref, character in self.cast.characters.items()
            if ref in self.chosen or all(word in folded(character.name) for word in words)
            if ref in self.chosen or not self.is_for_boarding or character.kind in self.actor.game.driven
        ]

    @cached_property
    def refs(self) -> list[str]:
        """Those that are listed. Whoever is chosen always is."""
        offered = [each for each in self._matching if self._is_offered(each) or each.ref in self.chosen]
        ranked = sorted(offered, key=self._rank)
        likely = [character.ref for character in ranked if self._is_likely(character)]
        others = [character.ref for character in ranked if not self._is_likely(character)]
        listed = {*likely[:MOST_LIKELY_LISTED], *others[:MOST_OTHERS_LISTED], *self.chosen}
        return [character.ref for character in ranked if character.ref in listed]

    @property
    def is_cut_short(self) -> bool:
        return bool(self.search) or len(self.refs) < len(self._matching)

    def _target(self, visible: VisibleCharacter) -> Target:
        ref, preview, refusal = visible.character.ref, None, None
        try:
            preview = self.preview_against(ref)
        except RulesError as error:
            refusal = error
        whereabouts = self.range_fields.whereabouts(visible.unredacted_sheet, preview.scene.options if preview else {})
        return Target(visible, ref in self.chosen, preview, refusal, whereabouts)

    @cached_property
    def targets(self) -> list[Target]:
        listed = sorted(self.cast.load(self.refs), key=lambda visible: visible.status.down)
        return [self._target(visible) for visible in listed]

    @cached_property
    def likely(self) -> list[Target]:
        return [target for target in self.targets if self._is_likely(target.visible.character)]

    @cached_property
    def others(self) -> list[Target]:
        return [target for target in self.targets if not self._is_likely(target.visible.character)]

    @property
    def likely_name(self) -> str:
        if self._is_for_things:
            return "Things"
        return "You and your allies" if self.tile.is_helpful else "Foes"

    @property
    def others_name(self) -> str:
        if self._is_for_things:
            return "Others"
        return "Foes and others" if self.tile.is_helpful else "Allies and others"

    @property
    def shows_others(self) -> bool:
        return bool(self.search) or not self.likely or any(target.is_chosen for target in self.others)

    @property
    def common_refusal(self) -> RulesError | None:
        """What stands in the way whoever is chosen, such as an empty gun."""
        refusals = [target.refusal for target in self.targets]
        common = refusals[0] if len(set(map(str, refusals))) == 1 else None
        is_out_of_reach = common and common.field == DISTANCE.id and any(each.whereabouts for each in self.targets)
        return None if is_out_of_reach else common
