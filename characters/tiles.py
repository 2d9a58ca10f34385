"""A tile is one thing that a character can do, as their sheet offers it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from campaigns.controls import shown_value
from characters.action_looks import Look
from rules.actions import Action

MORE_ROLLS = "More rolls"  # the group of the rolls that anyone can make


@dataclass(frozen=True, eq=False)
class Tile:
    action: Action[Any, Any]
    name: str
    group: str
    look: Look
    effect: str = ""  # which use of a power it is, where the power has several
    summary: str = ""
    group_summary: str = ""
    options: Mapping[str, Any] = field(default_factory=dict)  # what sets it apart from other tiles of its action
    is_check: bool = False  # a skill or an attribute
    is_helpful: bool = False  # to its target
    is_rare: bool = False
    is_spent: bool = False  # it has no shots or uses left
    reloaded_by: str = ""  # the key of another tile

    @property
    def key(self) -> str:
        return ":".join([self.action.id, *map(shown_value, self.options.values())])

    @property
    def title(self) -> str:
        return f"{self.name}: {self.effect}" if self.effect else self.name

    @property
    def button_label(self) -> str:
        """Such as “Roll Notice” or “Reload”, but not “Roll Skill roll”."""
        if not self.action.rolls:
            return self.title
        return "Roll" if self.title.endswith(" roll") else f"Roll {self.title}"

    def fits(self, options: Mapping[str, Any]) -> bool:
        return all(shown_value(options.get(id)) == shown_value(value) for id, value in self.options.items())
