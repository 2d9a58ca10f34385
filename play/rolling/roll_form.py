"""The roll form: a character's tiles, the one that is armed, and the odds of what has been chosen."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.http import QueryDict

from accounts.http import uuid_or_404
from campaigns.controls import Control, controls, error_without_field
from campaigns.visibility import Sight, Viewer
from characters.access import sight_of
from characters.crews import ids_among
from characters.models import Character
from characters.roster import VisibleCharacter, in_play, visible_characters
from characters.tiles import Tile
from play.listed_characters import listed_characters, table_cast
from play.rolling.audience_choice import SECRET, AudienceChoice
from play.rolling.best_attacks import BestAttacks
from play.rolling.choice_odds import with_chances
from play.rolling.evidence import Evidence
from play.rolling.joiners import Joiners
from play.rolling.place_choice import PlaceChoice
from play.rolling.preview import Preview, preview
from play.rolling.range_fields import RangeFields
from play.rolling.repertoire import Repertoire
from play.rolling.requests import PageRequest
from play.rolling.roll_cast import RollCast
from play.rolling.rolls import fully_known
from play.rolling.sheet_rolls import SheetRolls
from play.rolling.submission import PREFIX, options_in
from play.rolling.target_list import TargetList
from play.rolling.tile_board import TileBoard
from play.rolling.typed_options import ROLLED, TypedOptions
from rules.actions import Action
from rules.common import FREE_ROLL
from rules.courses import TO, destination_of
from rules.errors import Breach, RulesError
from rules.moving import DRIVE, MOVE
from rules.options import Option, describe_options, fitting_options, parse_options
from rules.sheets import Sheet

NOTHING, TURN = "nothing", "turn"  # beside `ROLLED` and a tile's key, what a page can ask to have armed
PLACE = "place:"  # and before the ref of a place, a move to it


@dataclass
class RollForm:
    """`data` is the form as last sent. Its `shown` says for which character and action the options in it were.

    Its `arm` asks for another tile, for none, or for the usual attack of the NPC whose turn it is.
    """

    cast: RollCast
    data: QueryDict
    error: RulesError | None = None
    keeps_lists: bool = False  # the page keeps its list of actors, and `cast` is only those that it names elsewhere
    absent: Sequence[str] = ()  # NPCs who are off, but whom a link has named

    @classmethod
    def refreshed(cls, viewer: Viewer, data: QueryDict) -> "RollForm":
        """Unless another tile, character or search is asked for, the rest of the roster is not read."""
        is_same = data.get("shown") == f"{data.get('actor', '')} {data.get('action', '')}"
        asks_for_more = data.get("arm", "") not in ("", NOTHING, ROLLED) or data.get("find") != data.get("found")
        if is_same and not asks_for_more and "whole" not in data and "named" in data:
            refs = {*data.getlist("targets"), *str(data["named"]).split(), data.get("actor", "")} - {""}
            named = visible_characters(viewer, in_play(viewer.campaign, map(uuid_or_404, refs)))
            form = cls(RollCast.of(viewer, named), data, keeps_lists=True, absent=data.getlist("absent"))
            if named.keys() == refs and (form.is_same_action or not form.tile):
                return form
        return cls.whole(viewer, data)

    @classmethod
    def whole(cls, viewer: Viewer, data: QueryDict, error: RulesError | None = None) -> "RollForm":
        chosen = [*data.getlist("actor"), *data.getlist("targets")]
        cast = table_cast(viewer.campaign)
        absent = set(chosen) - {character.ref for character in cast}
        if "named" in data and not data.get("since"):  # an open table lets go of whoever has gone off meanwhile
            absent &= set(data.getlist("absent"))
        listed = listed_characters(viewer, cast + in_play(viewer.campaign, ids_among(absent)), chosen)
        characters = {character.ref: character for character in listed}
        return cls(RollCast(viewer, characters), data, error, absent=sorted(absent & characters.keys()))

    @property
    def viewer(self) -> Viewer:
        return self.cast.viewer

    # Who acts

    @cached_property
    def _own(self) -> list[Character]:
        return [each for each in self.cast.characters.values() if sight_of(self.viewer, each) == Sight.ALL]

    @cached_property
    def actors(self) -> list[Character]:
        return [character for character in self._own if character.ready or self.viewer.is_gm]

    @property
    def draft(self) -> Character | None:
        return next(iter(self._own), None)

    def _acting_character(self) -> Character | None:
        asked = self.data.get("actor")
        if (asked is None or self.data.get("arm") == TURN) and self.cast.npc_to_act:
            return self.cast.npc_to_act
        if asked == "" and self.viewer.is_gm:
            return None
        chosen = [character for character in self.actors if character.ref == asked]
        if self.sheet_rolls:
            return next(iter(chosen), None)
        if self.viewer.campaign.is_demo:  # its visitor has come to try a power
            return next(iter(chosen or self.actors), None)
        npcs = [character for character in self.actors if character.side != "party" and not character.seat_id]
        return next(iter(chosen or npcs or self.actors), None)

    @cached_property
    def actor(self) -> VisibleCharacter | None:
        character = self._acting_character()
        return self.cast.load([character.ref])[0] if character else None

    @property
    def actor_ref(self) -> str:
        return self.actor.character.ref if self.actor else ""

    @property
    def _sheet(self) -> Sheet | None:
        return self.actor.unredacted_sheet if self.actor else None

    @cached_property
    def sheet_rolls(self) -> SheetRolls | None:
        """Only a sheet's own page has these."""
        return SheetRolls.read(self.viewer, self.data)

    # What they do

    @cached_property
    def _repertoire(self) -> Repertoire:
        return Repertoire(self.viewer, self.actor)

    @property
    def board(self) -> TileBoard:
        return self._repertoire.board

    @property
    def _comes_up_ready(self) -> bool:
        """An NPC that the GM turns to, or whose turn it is, has its usual attack armed."""
        if not self.actor or self.actor.character.seat_id or self.sheet_rolls:
            return False
        if "shown" in self.data:
            return not str(self.data["shown"]).startswith(self.actor_ref)
        return "actor" in self.data or self.actor.character == self.cast.npc_to_act

    @property
    def _tapped_place(self) -> str:
        asked = str(self.data.get("arm", ""))
        return asked.removeprefix(PLACE) if asked.startswith(PLACE) else ""

    @cached_property
    def _asked_tile(self) -> Tile | None:
        if self._tapped_place:
            return self.board.by_key(DRIVE) or self.board.by_key(MOVE)
        if self.data.get("arm") == TURN:
            return self.board.usual_attack
        if self.data.get("arm"):
            return self.board.by_key(str(self.data["arm"]))
        if tile := self.board.covering(self.data.get("action", ""), options_in(self.data)):
            return tile
        return self.board.usual_attack if self._comes_up_ready else None

    @cached_property
    def tile(self) -> Tile | None:
        """The one that is armed. A change of option, such as the skill, can make it another."""
        if not self._asked_tile:
            return None
        defaults = {option.id: option.default for option in self.options}
        return self.board.covering(self.action.id, defaults | self.typed.values)

    @property
    def action(self) -> Action[Any, Any]:
        return self._asked_tile.action if self._asked_tile else FREE_ROLL

    @property
    def shown(self) -> str:
        return f"{self.actor_ref} {self.action.id if self._asked_tile else ''}"

    @property
    def is_same_action(self) -> bool:
        return self.data.get("shown") == self.shown and not self.data.get("arm")

    @property
    def description(self) -> str:
        own = self.action.own_words.description
        return f"“{own}” {self.action.about}" if own else self.action.about

    @property
    def sets_out_to_learn(self) -> bool:
        return self.action.id in self.viewer.campaign.game.learning_actions

    @property
    def question(self) -> str:
        """As it was sent with a roll that was refused."""
        return str(self.data.get("question", "")) if self.error else ""

    # Where to

    @cached_property
    def place_choice(self) -> PlaceChoice | None:
        if not (self._asked_tile and self._sheet and self._repertoire.layout):
            return None
        destination = destination_of(self.action.options(self._sheet, self.viewer.campaign.rules))
        layout, is_required = self._repertoire.layout, self.action.needs_places
        return PlaceChoice(self.viewer, self._sheet, layout, destination, is_required) if destination else None

    @property
    def _within_touch(self) -> list[str]:
        return [character.ref for character in self.place_choice.within_touch] if self.place_choice else []

    @property
    def carried(self) -> list[str]:
        if not (self.is_same_action and self.typed.values.get(TO)):
            return []
        return [ref for ref in self._within_touch if ref in self.data.getlist("carried")]

    @property
    def lacks_place(self) -> bool:
        return self.action.needs_places and not self.typed.values.get(TO)

    # How

    @cached_property
    def _range_fields(self) -> RangeFields | None:
        if not (self._sheet and self._asked_tile and self.action.targets[1]):
            return None
        targets = [visible.unredacted_sheet for visible in self.cast.load(self.targets)]
        return RangeFields(
            self.viewer, self._repertoire.layout, self._sheet, self.action, targets, self.data, self.is_same_action
        )

    @cached_property
    def options(self) -> list[Option]:
        if not self._asked_tile:
            return []
        options = self.action.options_for(self._sheet, self.viewer.campaign.rules, gm=self.viewer.is_gm)
        options = [option for option in options if self.targets or not option.needs_target]
        if self._range_fields:
            options = self._range_fields.left_to_ask(options)
        if self.place_choice:
            options = [self.place_choice.option, *options]
            if self._typed_into(options).values.get(TO):
                options = self.place_choice.without_distance(options)
        return fitting_options(options, self._typed_into(options).values)

    def _typed_into(self, options: list[Option]) -> TypedOptions:
        tile = self._asked_tile
        starting, fixed = (self.board.starting_options(tile), tile.options) if tile else ({}, {})
        if place := self._tapped_place or (self.place_choice and self.place_choice.suggested):
            starting = {**starting, TO: place}
        return TypedOptions(self.data, self.shown, options, not self.action.rolls, bool(self.error), starting, fixed)

    @cached_property
    def typed(self) -> TypedOptions:
        return self._typed_into(self.options)

    def _values_against(self, targets: list[str]) -> dict[str, Any]:
        fields = self._range_fields
        return fields.recalled(self.options, self.typed.values, targets) if fields else self.typed.values

    @cached_property
    def suggested_distance(self) -> str | None:
        return self._range_fields.suggested_distance(self.options, self.typed.values) if self._range_fields else None

    def _is_folded(self, option: Option) -> bool:
        return not self._range_fields.is_in_view(option) if self._range_fields else option.rare

    @cached_property
    def controls(self) -> list[Control]:
        values = self._values_against(self.targets)
        built = controls(self.options, values, self.fault, prefix=PREFIX, scope=self.action.id)
        asked = [
            replace(with_chances(control, option, self.preview), rare=self._is_folded(option))
            for option, control in zip(self.options, built, strict=True)
        ]
        return asked + (self._range_fields.override_controls(self.fault) if self._range_fields else [])

    @property
    def flags(self) -> list[str]:
        return [option.id for option in self.options if option.widget == "flag"]

    @cached_property
    def audience(self) -> AudienceChoice:
        last = self.board.last_use(self._asked_tile) if self._asked_tile else None
        return AudienceChoice(self.data, self.is_same_action, last.audience if last else "")

    @property
    def audience_control(self) -> Control:
        return self.audience.control(self.preview.audience if self.preview else None)

    @property
    def folded(self) -> list[str]:
        """What is set among the options that are folded away, so that none of it goes unnoticed."""
        audience = self.preview.audience if self.preview else self.audience.chosen
        said = [f"{audience} roll"] if audience in SECRET else []
        with suppress(RulesError):
            said += describe_options(
                filter(self._is_folded, self.options), parse_options(self.options, self.typed.values)
            )
        return said + (self._range_fields.folded_overrides if self._range_fields else [])

    # On whom, and with whom

    @cached_property
    def targets(self) -> list[str]:
        """Nothing is aimed but by a tap on a target, or by a link that names one."""
        if not self._asked_tile or ("shown" in self.data and not self.is_same_action):
            return []
        chosen = [ref for ref in dict.fromkeys(self.data.getlist("targets")) if ref in self.cast.characters]
        return chosen if self.is_same_action else chosen[: self.action.targets[1]]

    @property
    def aimed_at(self) -> list[Character]:
        return [self.cast.characters[ref] for ref in self.targets]

    @property
    def lacks_target(self) -> bool:
        return len(self.targets) < self.action.targets[0] and not self.typed.values.get(self.action.targetless_with)

    @cached_property
    def target_list(self) -> TargetList | None:
        if not (self.actor and self.tile and self._range_fields):
            return None
        search = self.data.get("find", "") if self.is_same_action else ""
        return TargetList(
            self.cast, self.actor.character, self.tile, self.targets, search, self._preview_against, self._range_fields
        )

    @property
    def offers_search(self) -> bool:
        if self.keeps_lists:
            return "find" in self.data
        return bool(self.target_list and self.target_list.is_cut_short)

    @cached_property
    def joiners(self) -> Joiners:
        """A booster stays chosen for the next power. Partners and a group are chosen for one."""
        choices = self.data.copy()
        if "shown" in self.data and not self.is_same_action:
            choices.setlist("partners", [])
            choices.setlist("likes", [])
        return Joiners(self.cast, self.actor if self.tile else None, self.action, choices)

    @property
    def vehicle(self) -> str | None:
        return self._repertoire.vehicle_with(self.action) if self.action.mounted else self.joiners.chosen_booster

    @property
    def named(self) -> list[str]:
        """The characters that the form shows something of."""
        listed = self.target_list.refs if self.target_list else []
        refs = [self.actor_ref, *listed, *self.joiners.refs, *self._within_touch, *sorted(self._repertoire.crewed)]
        return list(filter(None, dict.fromkeys(refs)))

    # The odds

    @cached_property
    def unknown_targets(self) -> list[str]:
        """Those listed whose odds the next roll against them can change."""
        if self.viewer.is_gm or not (self.target_list and self.action.rolls):
            return []
        listed = self.cast.load(self.target_list.refs)
        return [visible.character.ref for visible in listed if not fully_known(self.viewer, visible)]

    @cached_property
    def _evidence(self) -> Evidence:
        return Evidence(self.viewer, self.unknown_targets)

    def _preview(self, targets: list[str]) -> Preview:
        fields = self._range_fields
        request = PageRequest.read(
            {
                "actor": self.actor_ref or None,
                "action": self.action.id,
                "targets": targets,
                "partners": self.joiners.chosen_partners,
                "vehicle": self.vehicle,
                "carried": self.carried,
                "options": self._values_against(targets),
                "overrides": fields.overrides if fields else {},
                "audience": self.audience.chosen,
            }
        )
        cast: Mapping[str, VisibleCharacter] = {
            **self._repertoire.crewed,
            **{each.character.ref: each for each in self.cast.load(map(str, request.everyone))},
        }
        return preview(self.viewer, request, cast, self._repertoire.layout, self._evidence)

    def _preview_against(self, ref: str) -> Preview:
        return self._preview([ref])

    @cached_property
    def _previewed(self) -> tuple[Preview | None, RulesError | None]:
        if not self.tile or self.lacks_place:
            return None, None
        if self.lacks_target:
            return None, self.target_list.common_refusal if self.target_list else None
        try:
            return self._preview(self.targets), None
        except RulesError as error:
            return None, error

    @property
    def preview(self) -> Preview | None:
        return self._previewed[0]

    @property
    def fault(self) -> RulesError | None:
        return self.error or self._previewed[1]

    @property
    def is_at_a_limit(self) -> bool:
        """Such as having acted already. It is no mistake until the roll is tried."""
        return not self.error and isinstance(self.fault, Breach)

    @property
    def general_fault(self) -> RulesError | None:
        return error_without_field(self.fault, self.controls)

    @property
    def rare_fault(self) -> bool:
        return any(control.rare and control.error for control in self.controls)

    @property
    def best(self) -> BestAttacks | None:
        targets = self.cast.load(self.data.getlist("targets")[:1])
        if not (self.actor and targets):
            return None
        return BestAttacks(self.viewer, self.actor, targets[0], list(self._repertoire.crewed.values()))
