"""Whose turn it is in an encounter, and who has had one this round."""

from hashlib import blake2s

from pydantic import Field

from rules.values import Label, Value


class TurnOrder(Value):
    order: tuple[Label, ...]
    round: int = Field(default=1, ge=0, le=10**9)
    turn: Label = Field(default="", description="Whose turn it is. It is nobody's until the first.")
    acted: tuple[Label, ...] = Field(default=(), description="Those whose turn has begun this round.")

    @property
    def stamp(self) -> str:
        """A short name for this exact state. A form posts it back to say which order its page showed."""
        state = (self.order, self.round, self.turn, sorted(self.acted))
        return blake2s(repr(state).encode(), digest_size=8).hexdigest()
