"""The roll form's fields for distance, cover, light, pace and aim. The plan answers for those that it can."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.http import QueryDict

from campaigns.controls import Control, controls, shown_value
from campaigns.visibility import Viewer
from play.plans.drawing import spot_name
from play.rolling.last_distances import LastDistances
from play.rolling.submission import OVERRIDE, PREFIX, SUGGESTED_DISTANCE, keeps_suggested_distance, overrides_in
from rules.actions import Action
from rules.courses import in_metres
from rules.errors import RulesError
from rules.options import Choice, Option
from rules.places import Layout
from rules.sheets import Sheet
from rules.situations import DISTANCE, Situation

_IN_VIEW = ("distance_m", "cover", "light")  # as chips, though a card tells of cover and light only where they count
_AS_IT_IS = "As it is"


@dataclass
class RangeFields:
    viewer: Viewer
    layout: Layout
    actor: Sheet
    action: Action[Any, Any]
    targets: Sequence[Sheet]  # those that are chosen
    data: QueryDict  # the form as last sent
    is_same_action: bool

    @property
    def _is_aimed(self) -> bool:
        return bool(self.targets or self.action.targets[0])

    @cached_property
    def _measured(self) -> Mapping[str, Any]:
        """Until a target is chosen, it is taken to have a place if the actor has one."""
        situation = Situation.on(self.layout, self.actor, self.targets or [self.actor])
        return self.viewer.campaign.game.measured_options(self.action, situation, self.viewer.campaign.rules)

    def left_to_ask(self, options: Sequence[Option]) -> list[Option]:
        """A power that is used on nobody is still asked how far off that is."""
        return [each for each in options if each.id not in self._measured or not (self._is_aimed or each.rare)]

    def is_in_view(self, option: Option) -> bool:
        return not option.rare or (self._is_aimed and option.id in _IN_VIEW)

    # In place of what the plan says

    @cached_property
    def _overridable(self) -> list[Option]:
        """A player is offered only a power's range row, which is a guess."""
        if not self._is_aimed:
            return []
        options = self.action.options(self.actor, self.viewer.campaign.rules)
        measured = [option for option in options if option.id in self._measured and not option.instead_of]
        return [each for each in measured if self.viewer.is_gm or (isinstance(each, Choice) and not each.rare)]

    @cached_property
    def overrides(self) -> dict[str, Any]:
        sent = overrides_in(self.data) if self.is_same_action else {}
        return {option.id: sent[option.id] for option in self._overridable if option.id in sent}

    def _unset(self, option: Option) -> Option:
        unset = replace(option, default="", rare=not self.is_in_view(option), help="For this roll only.")
        return replace(unset, choices={"": _AS_IT_IS, **unset.choices}) if isinstance(unset, Choice) else unset

    def override_controls(self, error: RulesError | None) -> list[Control]:
        built = controls(map(self._unset, self._overridable), self.overrides, error, prefix=OVERRIDE, scope="roll")
        return [replace(control, placeholder=_AS_IT_IS, is_for_one_press=True) for control in built]

    @property
    def folded_overrides(self) -> list[str]:
        folded = (option for option in self._overridable if not self.is_in_view(option))
        return [f"{option.label}: {self.overrides[option.id]}" for option in folded if option.id in self.overrides]

    # With no places

    @cached_property
    def _last_distances(self) -> LastDistances:
        return LastDistances(self.viewer, self.actor.ref)

    def _follows_memory(self, typed: Mapping[str, Any]) -> bool:
        """Whether the distance is still the form's own suggestion, and not something typed over it or linked to."""
        if not self.is_same_action:
            return "shown" in self.data or PREFIX + DISTANCE.id not in self.data
        last = self._last_distances.to(target.ref for target in self.targets)
        return keeps_suggested_distance(self.data) or (last is not None and typed.get(DISTANCE.id) == str(last))

    def recalled(self, options: Sequence[Option], typed: Mapping[str, Any], targets: Sequence[str]) -> dict[str, Any]:
        """What was typed, at the last distance from these targets unless another was typed."""
        if targets and any(option.id == DISTANCE.id for option in options) and self._follows_memory(typed):
            last = self._last_distances.to(targets)
            if last is not None:
                return {**typed, DISTANCE.id: last}
        return dict(typed)

    def suggested_distance(self, options: Sequence[Option], typed: Mapping[str, Any]) -> str | None:
        """What the form last put in the field by itself. It sends that back, to tell it from what is typed."""
        field = next((option for option in options if option.id == DISTANCE.id), None)
        if field is None:
            return None
        if not self._follows_memory(typed):
            return self.data.get(SUGGESTED_DISTANCE)
        shown = self.recalled(options, typed, [target.ref for target in self.targets])
        return shown_value(shown.get(field.id, field.default))

    # On a target's button

    def whereabouts(self, target: Sheet, rolled_with: Mapping[str, Any]) -> list[str]:
        """Its place and its distance. `rolled_with` are the options of the roll at it, if that can be made."""
        situation = Situation.on(self.layout, self.actor, [target])
        words = [spot_name(spot) for spot in situation.target_spots]
        metres = situation.distance_m
        if rolled_with.get(DISTANCE.id) is not None:
            metres = rolled_with[DISTANCE.id]
        if metres is not None and not situation.is_on_self:
            words.append(in_metres(metres).replace(" ", "\N{NO-BREAK SPACE}"))
        return words
