"""Whose turn it is in an encounter, and who has had one this round."""

from pydantic import Field

from rules.values import Label, Value


class TurnOrder(Value):
    order: tuple[Label, ...]
    round: int = Field(default=1, ge=0, le=10**9)
    turn: Label = Field(default="", description="Whose turn it is. It is nobody's until the first.")
    acted: tuple[Label, ...] = Field(default=(), description="Those whose turn has begun this round.")
