"""Who would fight and from where: at the table as it stands, or in a prepared scene as it would start."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from uuid import UUID

from campaigns.visibility import Viewer
from characters.models import Character, Side
from characters.roster import VisibleCharacter, in_play, players_first, visible_characters
from play.models import CastMember, PreparedScene
from play.plans.whereabouts import layout_of_places
from play.scenes.staged import staged_scene
from play.scenes.starting_places import parts_in, starting_places
from rules.places import POSITION, Layout, Position, Spot

MOST_A_SIDE = 20


def _is_with_the_party(character: Character) -> bool:
    """One who takes no side, and is put in the fight all the same, goes by whether they or their driver is played."""
    if character.side != Side.NEUTRAL:
        return character.side == Side.PARTY
    return bool(character.seat_id or (character.driver and character.driver.side == Side.PARTY))


@dataclass(frozen=True)
class Sides:
    party: list[VisibleCharacter]
    foes: list[VisibleCharacter]

    @classmethod
    def of(cls, fighters: Collection[VisibleCharacter]) -> "Sides":
        party = [visible for visible in fighters if _is_with_the_party(visible.character)]
        return cls(party, [visible for visible in fighters if visible not in party])

    @property
    def everyone(self) -> list[VisibleCharacter]:
        return [*self.party, *self.foes]

    @property
    def refs(self) -> list[str]:
        return [visible.character.ref for visible in self.everyone]

    @property
    def fault(self) -> str:
        if not (self.party and self.foes):
            return "A fight needs a player's character and an enemy."
        if (most := max(len(self.party), len(self.foes))) > MOST_A_SIDE:
            return f"One side has {most} ticked, and can have at most {MOST_A_SIDE}."
        return ""


def _fights_unasked(visible: VisibleCharacter) -> bool:
    is_driven = visible.unredacted_sheet.driver is not None and not visible.status.down
    return visible.character.side != Side.NEUTRAL and (visible.fights or is_driven)


@dataclass(frozen=True)
class Battleground:
    """With a `prepared` scene, characters have the sides and places that it would give them. Nothing is stored."""

    viewer: Viewer
    prepared: PreparedScene | None = None

    @cached_property
    def scene(self) -> PreparedScene | None:
        return self.prepared or staged_scene(self.viewer.campaign)

    @cached_property
    def layout(self) -> Layout:
        """Empty in a game that has no ranges."""
        has_ranges = self.viewer.campaign.game.has_cover_and_light
        return layout_of_places(self.scene.places.all()) if self.scene and has_ranges else Layout()

    @cached_property
    def _parts(self) -> dict[str, CastMember]:
        return parts_in(self.prepared)

    @cached_property
    def cast(self) -> list[Character]:
        campaign = self.viewer.campaign
        if not self.prepared:
            return players_first(campaign.characters.in_scene())
        played = campaign.characters.filter(seat__isnull=False).values_list("pk", flat=True)
        cast = []
        for character in in_play(campaign, [*played, *self._parts]):
            part = self._parts.get(character.ref)
            character.chosen_side = part.side if part else ""
            if not (part and part.left_out):
                cast.append(character)
        return cast

    @cached_property
    def _starting_places(self) -> dict[str, UUID | None]:
        return starting_places(self.prepared, self._parts, self.cast)

    def _at_the_start(self, visible: VisibleCharacter) -> VisibleCharacter:
        sheet, place_id = visible.unredacted_sheet, self._starting_places.get(visible.character.ref)
        left_behind = {POSITION, *visible.character.game.pace_and_aim_kinds}
        conditions = [held for held in sheet.conditions if held.kind not in left_behind]
        if place_id:
            conditions.append(Position(str(place_id)).as_condition())
        return replace(visible, unredacted_sheet=sheet.with_conditions(tuple(conditions)))

    def _load(self, characters: Iterable[Character]) -> list[VisibleCharacter]:
        loaded = visible_characters(self.viewer, characters).values()
        return [self._at_the_start(visible) if self.prepared else visible for visible in loaded]

    def named_sides(self, refs: Collection[str]) -> Sides:
        return Sides.of(self._load(character for character in self.cast if character.ref in refs))

    def usual_sides(self) -> Sides:
        """Everyone who has a side and can fight, as far as there is room."""
        able = Sides.of([visible for visible in self._load(self.cast) if _fights_unasked(visible)])
        return Sides(able.party[:MOST_A_SIDE], able.foes[:MOST_A_SIDE])

    def spot_of(self, visible: VisibleCharacter) -> Spot | None:
        return self.layout.spot_of(visible.unredacted_sheet.conditions)

    def unplaced(self, sides: Sides) -> list[Character]:
        """Those whom a plan with places leaves out."""
        return [visible.character for visible in sides.everyone if self.layout and not self.spot_of(visible)]
