"""Who and what can join in a roll: partners, a vehicle with a booster, and like enemies. And which of them do."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.http import QueryDict

from characters.models import Character
from characters.roster import VisibleCharacter
from play.rolling.group_rolls import likes_of
from play.rolling.roll_cast import RollCast
from rules.actions import Action
from rules.sheets import Sheet


@dataclass
class Joiners:
    cast: RollCast
    actor: VisibleCharacter | None
    action: Action[Any, Any]
    choices: QueryDict

    @cached_property
    def _helpers(self) -> list[Sheet]:
        return [visible.unredacted_sheet for visible in self.cast.possible_helpers] if self.action.joint else []

    @cached_property
    def partners(self) -> list[Character]:
        if not self.actor:
            return []
        willing = self.actor.character.game.willing_partners(self.actor.unredacted_sheet, self.action, self._helpers)
        return [self.cast.characters[sheet.ref] for sheet in willing]

    @cached_property
    def boosters(self) -> list[Character]:
        vehicles = self.cast.viewer.campaign.game.helpful_vehicles(self.action, self._helpers)
        return [self.cast.characters[sheet.ref] for sheet in vehicles]

    @cached_property
    def _copies(self) -> list[VisibleCharacter]:
        return likes_of(self.actor.character, self.cast) if self.actor and self.action.rolls else []

    @cached_property
    def likes(self) -> list[Character]:
        """Those who are standing, and can do the same."""
        return [
            each.character
            for each in self._copies
            if not each.status.down
            and self.action.id in [own.id for own in each.character.game.actions(each.unredacted_sheet, each.rules)]
        ]

    @property
    def refs(self) -> list[str]:
        return [each.ref for each in (*self.partners, *self.boosters, *(copy.character for copy in self._copies))]

    @property
    def chosen_partners(self) -> list[str]:
        return [each.ref for each in self.partners if each.ref in self.choices.getlist("partners")]

    @property
    def chosen_booster(self) -> str | None:
        return next((each.ref for each in self.boosters if each.ref == self.choices.get("vehicle")), None)

    @property
    def chosen_likes(self) -> list[str]:
        return [each.ref for each in self.likes if each.ref in self.choices.getlist("likes")]
