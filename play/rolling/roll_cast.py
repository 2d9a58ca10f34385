"""The characters that a roll form can name. Of a large cast, only the sheets that it asks for are read."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from campaigns.visibility import Viewer
from characters.models import Character, StoredCondition
from characters.roster import VisibleCharacter, visible_characters
from play.encounters.turn_order import load_turn_order
from rules.conditions import MAINTAIN
from rules.turn_order import TurnOrder

_MOST_HELPERS = 50
_MOST_READ_WHOLE = 12  # so few sheets cost less than a second round of queries


def npc_to_act(viewer: Viewer, turn_order: TurnOrder | None, characters: Mapping[str, Character]) -> Character | None:
    """For a GM, the NPC whose turn it is. A character that the GM plays, as at a demo table, counts as one."""
    acting = turn_order.acting if viewer.is_gm and turn_order else []
    character = characters.get(acting[0]) if acting else None
    return character if character and character.seat_id in (None, viewer.seat.pk) else None


@dataclass
class RollCast:
    viewer: Viewer
    characters: Mapping[str, Character]  # by ref. The viewer can see each
    loaded: dict[str, VisibleCharacter] = field(default_factory=dict)

    @classmethod
    def of(cls, viewer: Viewer, loaded: Mapping[str, VisibleCharacter]) -> "RollCast":
        return cls(viewer, {ref: visible.character for ref, visible in loaded.items()}, dict(loaded))

    def load(self, refs: Iterable[str]) -> list[VisibleCharacter]:
        """Those of them that are here, each once."""
        present = [ref for ref in dict.fromkeys(refs) if ref in self.characters]
        wanted = self.characters if len(self.characters) <= _MOST_READ_WHOLE else present
        if missing := [self.characters[ref] for ref in wanted if ref not in self.loaded]:
            self.loaded |= visible_characters(self.viewer, missing)
        return [self.loaded[ref] for ref in present]

    @cached_property
    def turn_order(self) -> TurnOrder | None:
        return load_turn_order(self.viewer.campaign)

    @cached_property
    def fighters(self) -> set[str]:
        return set(self.turn_order.order) & self.characters.keys() if self.turn_order else set()

    @property
    def npc_to_act(self) -> Character | None:
        return npc_to_act(self.viewer, self.turn_order, self.characters)

    @cached_property
    def possible_helpers(self) -> list[VisibleCharacter]:
        """Of those whose sheets the viewer knows: any who have made an agreement, and the newest vehicles."""
        campaign = self.viewer.campaign
        kinds = campaign.game.releasable - {MAINTAIN}
        agreements = StoredCondition.objects.filter(character__campaign=campaign, kind__in=kinds)
        agreed = set(map(str, agreements.values_list("character", flat=True)))
        vehicles = [ref for ref, character in self.characters.items() if character.kind in campaign.game.driven]
        refs = [*(ref for ref in self.characters if ref in agreed), *vehicles[-_MOST_HELPERS:]]
        return [visible for visible in self.load(refs) if visible.known]
