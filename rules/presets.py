"""Ready characters. Each is a list of wishes, granted in order as far as the table's rules allow."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.sheets import ON, Fields


@dataclass(frozen=True)
class Preset:
    id: str
    name: str
    about: str
    wishes: str  # `path=value`, or a bare path for something that is simply held
    kind: str = ""

    @property
    def changes(self) -> list[Fields]:
        pairs = (wish.partition("=") for wish in self.wishes.split())
        return [{path: value or ON} for path, _, value in pairs]


@dataclass(frozen=True)
class Presets:
    concepts: Sequence[Preset]  # to play
    backgrounds: Sequence[Preset]  # to add to a concept
    enemies: Sequence[Preset]
