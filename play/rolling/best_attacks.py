"""A character's best attacks on one target, as far as the viewer may know it."""

from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlencode

from campaigns.visibility import Viewer
from characters.roster import VisibleCharacter
from play.rolling.rolls import as_known, fully_known, layout_for
from play.rolling.submission import PREFIX
from rules.tactics import Attack, attacks

_MOST_SHOWN = 8


@dataclass(frozen=True)
class BestAttacks:
    viewer: Viewer
    actor: VisibleCharacter
    target: VisibleCharacter
    vehicles: Sequence[VisibleCharacter]  # whose weapons the actor can fire

    @property
    def is_against_stand_in(self) -> bool:
        return not fully_known(self.viewer, self.target)

    @property
    def ranked(self) -> list[tuple[Attack, str]]:
        """Each with the query that sets the roll form to it."""
        actor = self.actor.unredacted_sheet
        target = as_known(self.viewer, self.target, actor)
        layout = layout_for(self.viewer, {self.actor.character.ref: self.actor, target.ref: self.target})
        vehicles = [vehicle.unredacted_sheet for vehicle in self.vehicles]
        ranked = []
        for attack in attacks(self.viewer.campaign.game, actor, target, self.actor.rules, vehicles, layout)[
            :_MOST_SHOWN
        ]:
            if attack.action.gm and not self.viewer.is_gm:
                continue
            options = {PREFIX + id: value for id, value in attack.options.items()}
            query = {"actor": actor.ref, "targets": target.ref, "action": attack.action.id, **options}
            ranked.append((attack, urlencode(query)))
        return ranked
