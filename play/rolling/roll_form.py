"""The roll form: what it offers one viewer, and the odds of what they have chosen."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any
from urllib.parse import urlencode

from django.http import QueryDict

from accounts.http import uuid_or_404
from campaigns.controls import Control, controls, error_without_field
from campaigns.visibility import Viewer
from characters.crews import vehicles_crewed_by
from characters.models import Character
from characters.roster import VisibleCharacter, in_play, visible_characters
from play.listed_characters import listed_characters
from play.models import Audience
from play.rolling.choice_odds import with_chances
from play.rolling.preview import Preview, preview
from play.rolling.rolls import RollRequest, as_known
from play.rolling.submission import PREFIX
from play.rolling.typed_options import TypedOptions
from rules.actions import Action
from rules.common import FREE_ROLL
from rules.crews import is_crew, vehicle_ridden
from rules.errors import RulesError
from rules.options import Option, describe_options, fitting_options, parse_options
from rules.sheets import Sheet
from rules.tactics import Attack, attacks

_MOST_ATTACKS_SHOWN = 8


@dataclass(frozen=True)
class Menu:
    chosen: str
    groups: tuple[tuple[str, tuple[tuple[str, str], ...]], ...]  # each a name, and its actions' ids and names


@dataclass
class RollForm:
    """`data` is the form as last sent. Its `shown` says for which character and action the options in it were."""

    viewer: Viewer
    cast: Mapping[str, VisibleCharacter]
    data: QueryDict
    error: RulesError | None = None
    keeps_lists: bool = False  # the page keeps its lists of characters, so `cast` is only those that the roll concerns

    @classmethod
    def refreshed(cls, viewer: Viewer, data: QueryDict) -> "RollForm":
        """While the character and the action stay the same, the rest of the roster is not read."""
        if "whole" not in data and data.get("shown") == f"{data.get('actor', '')} {data.get('action', '')}":
            refs = [ref for name in ("actor", "targets", "helpers") for ref in data.getlist(name) if ref]
            concerned = visible_characters(viewer, in_play(viewer.campaign, map(uuid_or_404, refs)))
            form = cls(viewer, concerned, data, keeps_lists=True)
            if form.is_same_action and concerned.keys() == set(refs):
                return form
        return cls.whole(viewer, data)

    @classmethod
    def whole(cls, viewer: Viewer, data: QueryDict, error: RulesError | None = None) -> "RollForm":
        listed = listed_characters(viewer, in_play(viewer.campaign), [*data.getlist("actor"), *data.getlist("targets")])
        return cls(viewer, visible_characters(viewer, listed), data, error)

    @cached_property
    def actors(self) -> list[VisibleCharacter]:
        return [
            visible for visible in self.cast.values() if visible.mine and (visible.character.ready or self.viewer.is_gm)
        ]

    @cached_property
    def actor(self) -> VisibleCharacter | None:
        chosen = self.data.get("actor")
        if chosen == "" and self.viewer.is_gm:
            return None
        return next(
            (visible for visible in self.actors if visible.character.ref == chosen), next(iter(self.actors), None)
        )

    @cached_property
    def actions(self) -> list[Action[Any, Any]]:
        if not self.actor:
            return [FREE_ROLL]
        offered = self.viewer.campaign.game.actions(self.actor.unredacted_sheet, self.actor.rules)
        offered += [action for action, _ in self._mounted.values()]
        return [action for action in offered if self.viewer.is_gm or not action.gm]

    @cached_property
    def _crewed(self) -> dict[str, VisibleCharacter]:
        """The vehicles that the actor drives or rides in."""
        if not self.actor:
            return {}
        person = self.actor.unredacted_sheet
        if self.keeps_lists:
            return visible_characters(self.viewer, vehicles_crewed_by(self.actor.character, vehicle_ridden(person)))
        return {ref: visible for ref, visible in self.cast.items() if is_crew(person, visible.unredacted_sheet)}

    @cached_property
    def _mounted(self) -> dict[str, tuple[Action[Any, Any], str]]:
        """By id, each action of those vehicles, and its vehicle's ref. Of two that are alike, the first counts."""
        found: dict[str, tuple[Action[Any, Any], str]] = {}
        for ref, vehicle in sorted(self._crewed.items()):
            for action in self.viewer.campaign.game.actions_aboard(vehicle.unredacted_sheet, vehicle.rules):
                found.setdefault(action.id, (action, ref))
        return found

    @property
    def menu(self) -> Menu:
        groups = groupby(self.actions, lambda action: action.group)
        return Menu(self.action.id, tuple((name, tuple((a.id, a.title) for a in group)) for name, group in groups))

    @cached_property
    def action(self) -> Action[Any, Any]:
        """The one chosen; failing that, the character's first attack."""
        sheet = self.actor and self.actor.unredacted_sheet
        chosen = [action for action in self.actions if action.id == self.data.get("action")]
        return (chosen or [action for action in self.actions if sheet and action.tactics(sheet)] or self.actions)[0]

    @property
    def shown(self) -> str:
        return f"{self.actor.character.ref if self.actor else ''} {self.action.id}"

    @property
    def is_same_action(self) -> bool:
        return self.data.get("shown") == self.shown

    @cached_property
    def options(self) -> list[Option]:
        options = self.action.options_for(
            self.actor and self.actor.unredacted_sheet, self.viewer.campaign.rules, gm=self.viewer.is_gm
        )
        options = [option for option in options if self.targets or not option.needs_target]
        return fitting_options(options, self._typed_into(options).values)

    def _typed_into(self, options: list[Option]) -> TypedOptions:
        return TypedOptions(self.data, self.shown, options, not self.action.rolls, self.error is not None)

    @cached_property
    def typed(self) -> TypedOptions:
        return self._typed_into(self.options)

    @property
    def helpers(self) -> list[str]:
        helping = [visible.character.ref for visible in (*self.partners, *self.vehicles)]
        return list(dict.fromkeys([*helping, *sorted(self._crewed)]))

    @property
    def depends_on(self) -> list[str]:
        """The characters whose changes make the page ask for this form again."""
        return [*([self.actor.character.ref] if self.actor else []), *self.targets, *self.helpers]

    @property
    def takes_targets(self) -> bool:
        return self.action.targets[1] > 0

    @property
    def takes_several_targets(self) -> bool:
        return self.action.targets[1] > 1

    @property
    def target_is_optional(self) -> bool:
        return self.action.targets[0] == 0

    @cached_property
    def others(self) -> list[VisibleCharacter]:
        """Possible targets: the other side first, and the actor last."""
        side = bool(self.actor and self.actor.character.seat_id)
        return sorted(
            self.cast.values(), key=lambda visible: (visible is self.actor, bool(visible.character.seat_id) == side)
        )

    @cached_property
    def targets(self) -> list[str]:
        fewest, most = self.action.targets
        chosen = [ref for ref in self.data.getlist("targets") if ref in self.cast]
        if self.is_same_action:
            return chosen
        if (self.action.usually_targetless or self.action.shelters) and "shown" in self.data:
            return []  # the target was chosen for another action
        chosen = [ref for ref in chosen if self.cast[ref] is not self.actor][:most]
        standing = [
            visible.character.ref for visible in self.others if not visible.status.down and visible is not self.actor
        ]
        if self.action.mounted:
            chosen, standing = ([ref for ref in refs if ref != self.vehicle] for refs in (chosen, standing))
        if kinds := self.action.target_kinds:
            chosen, standing = (
                [ref for ref in refs if self.cast[ref].character.kind in kinds] for refs in (chosen, standing)
            )
        return chosen or standing[:fewest]

    @cached_property
    def _known(self) -> list[Sheet]:
        return [visible.unredacted_sheet for visible in self.cast.values() if visible.known]

    @cached_property
    def partners(self) -> list[VisibleCharacter]:
        game = self.viewer.campaign.game
        willing = game.willing_partners(self.actor.unredacted_sheet, self.action, self._known) if self.actor else []
        return [self.cast[sheet.ref] for sheet in willing]

    @cached_property
    def vehicles(self) -> list[VisibleCharacter]:
        return [self.cast[sheet.ref] for sheet in self.viewer.campaign.game.helpful_vehicles(self.action, self._known)]

    @property
    def chosen_partners(self) -> list[str]:
        return [
            visible.character.ref for visible in self.partners if visible.character.ref in self.data.getlist("partners")
        ]

    @property
    def vehicle(self) -> str | None:
        if self.action.mounted:
            return self._mounted[self.action.id][1]
        return next((s.character.ref for s in self.vehicles if s.character.ref == self.data.get("vehicle")), None)

    @cached_property
    def request(self) -> RollRequest:
        return RollRequest.read(
            {
                "actor": self.actor and self.actor.character.pk,
                "action": self.action.id,
                "targets": self.targets,
                "partners": self.chosen_partners,
                "vehicle": self.vehicle,
                "options": self.typed.values,
                "audience": self.data.get("audience") or "auto",
            }
        )

    @cached_property
    def _previewed(self) -> tuple[Preview | None, RulesError | None]:
        try:
            return preview(self.viewer, self.request, {**self._crewed, **self.cast}), None
        except RulesError as error:
            return None, error

    @property
    def preview(self) -> Preview | None:
        return self._previewed[0]

    @property
    def fault(self) -> RulesError | None:
        return self.error or self._previewed[1]

    @property
    def general_fault(self) -> RulesError | None:
        return error_without_field(self.fault, self.controls)

    @cached_property
    def controls(self) -> list[Control]:
        built = controls(self.options, self.typed.values, self.fault, prefix=PREFIX, scope=self.action.id)
        return [
            with_chances(control, option, self.preview) for option, control in zip(self.options, built, strict=True)
        ]

    @property
    def draft(self) -> Character | None:
        return next((visible.character for visible in self.cast.values() if visible.mine), None)

    @property
    def description(self) -> str:
        own = self.action.own_words.description
        return own and f"“{own}” {self.action.about}"

    @property
    def summary(self) -> str:
        return self.action.summary(self.actor.unredacted_sheet, self.actor.rules) if self.actor else ""

    @property
    def folded(self) -> list[str]:
        """What is set among the options that are folded away, so that none of it goes unnoticed."""
        audience = self.preview.audience if self.preview else None
        said = [f"{audience} roll"] if audience and audience != Audience.PUBLIC else []
        with suppress(RulesError):
            said += describe_options(
                [o for o in self.options if o.rare], parse_options(self.options, self.typed.values)
            )
        return said

    @property
    def flags(self) -> list[str]:
        return [option.id for option in self.options if option.widget == "flag"]

    @property
    def rare_fault(self) -> bool:
        return any(control.rare and control.error for control in self.controls)

    @property
    def audience(self) -> Control:
        auto = self.preview.audience if self.preview and self.request.audience == "auto" else None
        choices = {"auto": f"As usual ({auto})" if auto else "As usual", **dict(Audience.choices)}
        return Control("choice", "audience", "Who sees it", self.data.get("audience") or "auto", choices)

    @property
    def best(self) -> list[tuple[Attack, str]]:
        """The best attacks on the first target, each with the query that sets the form to it."""
        if not (self.actor and self.targets):
            return []
        actor = self.actor.unredacted_sheet
        target = as_known(self.viewer, self.cast[self.targets[0]], actor)
        best = []
        vehicles = [vehicle.unredacted_sheet for vehicle in self._crewed.values()]
        for attack in attacks(self.viewer.campaign.game, actor, target, self.actor.rules, vehicles)[
            :_MOST_ATTACKS_SHOWN
        ]:
            if attack.action.gm and not self.viewer.is_gm:
                continue
            options = {PREFIX + id: value for id, value in attack.options.items()}
            query = {"actor": actor.ref, "targets": target.ref, "action": attack.action.id, **options}
            best.append((attack, urlencode(query)))
        return best
