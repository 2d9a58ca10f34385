"""All that a viewer can have one character do, with the vehicles that they drive or ride in."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from campaigns.visibility import Viewer
from characters.crews import vehicles_crewed_by
from characters.roster import VisibleCharacter, visible_characters
from play.rolling.courses import can_drive
from play.rolling.past_uses import past_uses
from play.rolling.tile_board import TileBoard
from play.scenes.staged import staged_layout
from rules.actions import Action
from rules.crews import is_at_vehicle, vehicle_ridden
from rules.moving import DRIVE, MOVE
from rules.places import Layout


@dataclass
class Repertoire:
    viewer: Viewer
    actor: VisibleCharacter | None

    @cached_property
    def layout(self) -> Layout:
        return staged_layout(self.viewer.campaign)

    @cached_property
    def crewed(self) -> dict[str, VisibleCharacter]:
        if not self.actor:
            return {}
        vehicles = vehicles_crewed_by(self.actor.character, vehicle_ridden(self.actor.unredacted_sheet))
        return visible_characters(self.viewer, vehicles) if vehicles else {}

    @cached_property
    def _mounted(self) -> dict[str, tuple[Action[Any, Any], str]]:
        """By id, each action of those vehicles, with its vehicle's ref. One that they are at comes first."""
        found: dict[str, tuple[Action[Any, Any], str]] = {}
        for ref in sorted(self.crewed, key=lambda ref: (not self._is_at(ref), ref)):
            vehicle = self.crewed[ref]
            for action in self.viewer.campaign.game.actions_aboard(vehicle.unredacted_sheet, vehicle.rules):
                found.setdefault(action.id, (action, ref))
        return found | {action.id: (action, vehicle) for action, vehicle in self.ways_to_move if vehicle}

    @cached_property
    def ways_to_move(self) -> list[tuple[Action[Any, Any], str | None]]:
        """Each with the vehicle that it needs, if any. With no places there are none."""
        if not (self.actor and self.layout):
            return []
        game, sheet, rules = self.viewer.campaign.game, self.actor.unredacted_sheet, self.actor.rules
        ways: list[tuple[Action[Any, Any], str | None]] = [(game.action(MOVE, sheet, rules), None)]
        if self._driven:
            ways.append((game.action(DRIVE, sheet, rules), self._driven))
        return ways

    def _is_at(self, ref: str) -> bool:
        assert self.actor
        return is_at_vehicle(self.layout, self.actor.unredacted_sheet, self.crewed[ref].unredacted_sheet)

    @cached_property
    def _driven(self) -> str:
        """The ref of a vehicle that is theirs to drive. One that they are at comes before one that they have left."""
        if not self.actor:
            return ""
        sheet = self.actor.unredacted_sheet
        theirs = [ref for ref in sorted(self.crewed) if can_drive(sheet, self.crewed[ref].unredacted_sheet)]
        return max(theirs, key=self._is_at, default="")

    @property
    def usual_way_to_move(self) -> str:
        return DRIVE if self._driven and self._is_at(self._driven) else MOVE

    def vehicle_with(self, mounted: Action[Any, Any]) -> str:
        return self._mounted[mounted.id][1]

    @cached_property
    def board(self) -> TileBoard:
        campaign = self.viewer.campaign
        if not self.actor:
            return TileBoard(None, campaign.rules, [], past_uses(self.viewer, ""))
        sheet = self.actor.unredacted_sheet
        offered = [*campaign.game.actions(sheet, campaign.rules), *(action for action, _ in self._mounted.values())]
        offered += [action for action, vehicle in self.ways_to_move if not vehicle]
        actions = [action for action in offered if self.viewer.is_gm or not action.gm]
        return TileBoard(sheet, campaign.rules, actions, past_uses(self.viewer, sheet.ref))
