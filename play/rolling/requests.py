"""What someone asks to roll, and whose word counts where the plan says otherwise."""

from operator import not_
from typing import Any, Literal
from uuid import UUID

from pydantic import Field

from rules.actions import MAX_TARGETS, Action
from rules.dice import MAX_FACES
from rules.sheets import HouseRules, Sheet
from rules.situations import overridden
from rules.values import Value

QUESTION_LENGTH = 1_000

Options = dict[str, bool | int | float | str | None]


class RollRequest(Value):
    actor: UUID | None = Field(default=None, description="Without one, only a free roll can be made.")
    action: str = Field(max_length=100)
    targets: tuple[UUID, ...] = Field(default=(), max_length=MAX_TARGETS)
    partners: tuple[UUID, ...] = Field(default=(), max_length=MAX_TARGETS)
    vehicle: UUID | None = None
    carried: tuple[UUID, ...] = Field(
        default=(), max_length=MAX_TARGETS, description="Those whom a teleport to a place takes along."
    )
    options: Options = Field(
        default={}, max_length=40, description="What is left out follows from the plan, if it can."
    )
    audience: Literal["auto", "public", "private", "blind"] = "auto"
    dice: tuple[int, ...] = Field(default=(), max_length=MAX_FACES, description="The faces of physical dice.")
    question: str = Field(
        default="",
        exclude_if=not_,
        description=f"For the GM, in at most {QUESTION_LENGTH:,} characters. Only the roller and the GMs can read it.",
    )

    @property
    def everyone(self) -> list[UUID]:
        return list(filter(None, [self.actor, *self.targets, *self.partners, self.vehicle, *self.carried]))

    def filled(self, action: Action[Any, Any], actor: Sheet, rules: HouseRules, measured: Options) -> Options:
        """Its options, with those that were `measured` on the plan wherever it leaves them out."""
        return overridden(action, actor, rules, measured, self.options)


class PageRequest(RollRequest):
    """A form sends every field, typed into or not, and may be older than a move. So the plan outranks its `options`."""

    overrides: Options = Field(default={}, max_length=40, exclude=True)

    def filled(self, action: Action[Any, Any], actor: Sheet, rules: HouseRules, measured: Options) -> Options:
        unmeasured = {id: value for id, value in self.options.items() if id not in measured}
        overrides = {id: value for id, value in self.overrides.items() if id in measured}
        return unmeasured | overridden(action, actor, rules, measured, overrides)


class WaitingRequest(RollRequest):
    """An attack that has waited for its defence. Its options were settled as it was made, whoever has moved since."""

    def filled(self, action: Action[Any, Any], actor: Sheet, rules: HouseRules, measured: Options) -> Options:
        return self.options
