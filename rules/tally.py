"""What the fights of a forecast add up to."""

from collections import Counter
from dataclasses import dataclass, field, fields, replace
from math import sqrt
from typing import Any

LASTING_HARM = ""  # in place of an attacker's ref: a fire, say, as the turn began
_Z = 1.96  # 95%


@dataclass(frozen=True)
class Tally:
    fights: int = 0
    wins: int = 0
    losses: int = 0
    rounds: int = 0
    hurt: int = 0  # of the party, those left worse off and still standing
    down: int = 0
    falls: Counter[tuple[str, str]] = field(default_factory=Counter)  # by the refs of who went down, and to whom

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(getattr(self, each.name) + getattr(other, each.name) for each in fields(self)))

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {"falls": [[*refs, count] for refs, count in self.falls.items()]}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Tally":
        falls = Counter({(fallen, attacker): count for fallen, attacker, count in data["falls"]})
        return replace(cls(**data), falls=falls)

    @property
    def undecided(self) -> int:
        return self.fights - self.wins - self.losses

    def mean(self, total: int) -> float:
        return total / self.fights

    def falls_of(self, ref: str) -> Counter[str]:
        """The number of fights in which each attacker put this character down."""
        return Counter({attacker: count for (fallen, attacker), count in self.falls.items() if fallen == ref})

    @property
    def win_range(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays honest when every fight went one way."""
        n, share = self.fights, self.mean(self.wins)
        middle = (share + _Z**2 / (2 * n)) / (1 + _Z**2 / n)
        margin = _Z * sqrt(share * (1 - share) / n + _Z**2 / (4 * n**2)) / (1 + _Z**2 / n)
        return max(0, middle - margin), min(1, middle + margin)

    @property
    def widest_margin(self) -> float:
        """How far any one chance may be out, with 95% confidence. An even chance is the least certain."""
        return _Z / (2 * sqrt(self.fights + _Z**2))
