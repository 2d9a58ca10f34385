"""What someone has typed into the roll form's options, for the action that it shows and for those that it showed."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.http import QueryDict
from pydantic import TypeAdapter, ValidationError

from campaigns.controls import answers, shown_value
from play.rolling.submission import PREFIX, WAS, changed_options, options_in, sets_values
from rules.options import Option

_REMEMBERED = TypeAdapter(dict[str, dict[str, str | bool]])
_MOST_REMEMBERED = 12
ROLLED = "rolled"  # as the tile to arm: none, and what was typed is used up


@dataclass(frozen=True)
class TypedOptions:
    data: QueryDict  # the form as last sent
    shown: str  # the character and the action that it is to show now
    options: Sequence[Option]
    can_set_values: bool  # an action with no dice can, and its defaults are then the values as they stand
    was_refused: bool
    starting: Mapping[str, Any]  # from the character's last use
    fixed: Mapping[str, Any]  # by the tile

    @property
    def _is_same_action(self) -> bool:
        return self.data.get("shown") == self.shown and not self.data.get("arm")

    @cached_property
    def _defaults(self) -> dict[str, str]:
        return {option.id: shown_value(option.default) for option in self.options}

    @cached_property
    def _remembered(self) -> dict[str, dict[str, Any]]:
        """By character and action, the latest last."""
        try:
            remembered = _REMEMBERED.validate_json(self.data.get("remembered", "{}"))
        except ValidationError:
            remembered = {}
        if self.data.get("arm") == ROLLED:
            remembered.pop(self.data.get("shown", ""), None)
        elif "shown" in self.data and not sets_values(self.data) and (typed := options_in(self.data)):
            remembered[str(self.data["shown"])] = typed
        return remembered

    @cached_property
    def values(self) -> dict[str, Any]:
        if self._is_same_action:
            return changed_options(answers(self.options, self.data, PREFIX), self.data)
        from_link = {id: self.data[PREFIX + id] for id in self._defaults if PREFIX + id in self.data}
        if from_link and "shown" not in self.data:
            return from_link
        typed = {} if self.fixed else self._remembered.get(self.shown, {})
        return {id: value for id, value in {**self.starting, **typed}.items() if id in self._defaults}

    @property
    def remembered_json(self) -> str:
        remembered = {shown: typed for shown, typed in self._remembered.items() if shown != self.shown}
        untouched = self._defaults | {id: shown_value(value) for id, value in self.starting.items()}
        changed = {id: value for id, value in self.values.items() if shown_value(value) != untouched[id]}
        if changed and not (self.can_set_values or self.fixed):
            remembered[self.shown] = changed
        return json.dumps(dict(list(remembered.items())[-_MOST_REMEMBERED:]))

    @property
    def was(self) -> dict[str, str]:
        """The value that each option had when it was first changed. A refusal has told of any newer one."""
        if not self.can_set_values:
            return {}
        if self.was_refused or not self._is_same_action:
            return self._defaults
        return self._defaults | {id: str(self.data[WAS + id]) for id in self.values if WAS + id in self.data}
