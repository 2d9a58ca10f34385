"""A character's best attacks on one target, as far as the viewer may know it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlencode

from campaigns.visibility import Viewer
from characters.roster import VisibleCharacter
from play.rolling.evidence import Evidence
from play.rolling.rolls import as_known, fully_known, layout_for
from play.rolling.submission import PREFIX
from rules.tactics import Attack, attacks, attacks_on_unknown

_MOST_SHOWN = 8


@dataclass(frozen=True)
class BestAttacks:
    viewer: Viewer
    actor: VisibleCharacter
    target: VisibleCharacter
    vehicles: Sequence[VisibleCharacter]  # whose weapons the actor can fire

    @property
    def is_target_known(self) -> bool:
        return fully_known(self.viewer, self.target)

    @cached_property
    def _evidence(self) -> Evidence:
        return Evidence(self.viewer)

    @cached_property
    def _attacks(self) -> list[Attack]:
        game, actor, rules = self.viewer.campaign.game, self.actor.unredacted_sheet, self.actor.rules
        target = as_known(self.viewer, self.target, actor)
        layout = layout_for(self.viewer, {self.actor.character.ref: self.actor, target.ref: self.target})
        vehicles = [vehicle.unredacted_sheet for vehicle in self.vehicles]
        if self.is_target_known:
            found = attacks(game, actor, target, rules, vehicles, layout)[:_MOST_SHOWN]
        else:
            trials = self._evidence.against([target.ref])[target.ref]
            found = attacks_on_unknown(game, actor, target, rules, trials, vehicles, layout)
        return [attack for attack in found if self.viewer.is_gm or not attack.action.gm]

    @property
    def is_anything_worked_out(self) -> bool:
        return bool(self._evidence.worked_out([self.target.character.ref]))

    @cached_property
    def listed(self) -> list[tuple[Attack, str]]:
        """Each with the query that sets the roll form to it."""
        listed, who = [], {"actor": self.actor.character.ref, "targets": self.target.character.ref}
        for attack in self._attacks:
            options = {PREFIX + id: value for id, value in attack.options.items()}
            listed.append((attack, urlencode({**who, "action": attack.action.id, **options})))
        return listed
