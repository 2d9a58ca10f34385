"""The roll form: a character's tiles, the one that is armed, and the odds of what has been chosen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.http import QueryDict

from accounts.http import uuid_or_404
from campaigns.controls import Control, error_without_field
from campaigns.visibility import Viewer
from characters.crews import ids_among
from characters.models import Character
from characters.roster import VisibleCharacter, in_play, visible_characters
from characters.tiles import Tile
from play.listed_characters import listed_characters, table_cast
from play.rolling.actor_choice import ActorChoice
from play.rolling.arming import NOTHING, Arming
from play.rolling.audience_choice import SECRET, AudienceChoice
from play.rolling.best_attacks import BestAttacks
from play.rolling.evidence import Evidence
from play.rolling.joiners import Joiners
from play.rolling.option_fields import OptionFields
from play.rolling.preview import Preview, preview
from play.rolling.repertoire import Repertoire
from play.rolling.requests import PageRequest
from play.rolling.roll_cast import RollCast
from play.rolling.rolls import fully_known
from play.rolling.sheet_rolls import SheetRolls
from play.rolling.target_list import TargetList
from play.rolling.typed_options import ROLLED
from rules.actions import Action
from rules.errors import Breach, RulesError


@dataclass
class RollForm:
    """`data` is the form as last sent. This puts its parts together, and asks for their odds."""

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
            if named.keys() == refs and (form.arming.is_same_action or not form.tile):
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

    # Who does what

    @cached_property
    def sheet_rolls(self) -> SheetRolls | None:
        """Only a sheet's own page has these."""
        return SheetRolls.read(self.viewer, self.data)

    @cached_property
    def who(self) -> ActorChoice:
        return ActorChoice(self.cast, self.data, is_on_sheet=bool(self.sheet_rolls))

    @property
    def actor(self) -> VisibleCharacter | None:
        return self.who.chosen

    @property
    def actor_ref(self) -> str:
        return self.who.ref

    @cached_property
    def _repertoire(self) -> Repertoire:
        return Repertoire(self.viewer, self.actor)

    @cached_property
    def arming(self) -> Arming:
        return Arming(self.who, self._repertoire, self.data)

    @property
    def action(self) -> Action[Any, Any]:
        return self.arming.action

    @cached_property
    def tile(self) -> Tile | None:
        """The one that is armed. A change of option, such as the skill, can make it another than was asked for."""
        if not self.arming.tile:
            return None
        defaults = {option.id: option.default for option in self.fields.options}
        return self.arming.board.covering(self.action.id, defaults | self.fields.typed.values)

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

    # How

    @cached_property
    def fields(self) -> OptionFields:
        return OptionFields(self.cast, self._repertoire, self.arming, was_refused=bool(self.error))

    @cached_property
    def controls(self) -> list[Control]:
        return self.fields.controls(self.fault, self.preview)

    @cached_property
    def audience(self) -> AudienceChoice:
        last = self.arming.board.last_use(self.arming.tile) if self.arming.tile else None
        return AudienceChoice(self.data, self.arming.is_same_action, last.audience if last else "")

    @property
    def audience_control(self) -> Control:
        return self.audience.control(self.preview.audience if self.preview else None)

    @property
    def folded(self) -> list[str]:
        """What is set among the options that are folded away, so that none of it goes unnoticed."""
        audience = self.preview.audience if self.preview else self.audience.chosen
        secrecy = [f"{audience} roll"] if audience in SECRET else []
        return secrecy + self.fields.folded

    # On whom, and with whom

    @property
    def targets(self) -> list[str]:
        return self.arming.targets

    @property
    def aimed_at(self) -> list[Character]:
        return [self.cast.characters[ref] for ref in self.targets]

    @property
    def lacks_target(self) -> bool:
        return len(self.targets) < self.action.targets[0] and not self.fields.typed.values.get(
            self.action.targetless_with
        )

    @cached_property
    def target_list(self) -> TargetList | None:
        range_fields = self.fields.range_fields
        if not (self.actor and self.tile and range_fields):
            return None
        search = self.data.get("find", "") if self.arming.is_same_action else ""
        return TargetList(
            self.cast, self.actor.character, self.tile, self.targets, search, self._preview_against, range_fields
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
        if "shown" in self.data and not self.arming.is_same_action:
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
        refs = [
            self.actor_ref,
            *listed,
            *self.joiners.refs,
            *self.fields.within_touch,
            *sorted(self._repertoire.crewed),
        ]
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
        range_fields = self.fields.range_fields
        request = PageRequest.read(
            {
                "actor": self.actor_ref or None,
                "action": self.action.id,
                "targets": targets,
                "partners": self.joiners.chosen_partners,
                "vehicle": self.vehicle,
                "carried": self.fields.carried,
                "options": self.fields.values_against(targets),
                "overrides": range_fields.overrides if range_fields else {},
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
        if not self.tile or self.fields.lacks_place:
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
    def can_be_waved_through(self) -> bool:
        return self.viewer.is_gm and isinstance(self.fault, Breach)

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
