"""Ready characters. Each is a list of wishes, granted in order as far as the table's rules allow."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.sheets import ON, Fields


@dataclass(frozen=True)
class Preset:
    id: str
    name: str
    about: str
    wishes: str  # `path=value`, or a bare path for something that is simply held
    kind: str = ""
    texts: Fields = field(default_factory=dict)  # further wishes, whose values have spaces in them

    @property
    def changes(self) -> list[Fields]:
        pairs = (wish.partition("=") for wish in self.wishes.split())
        changes = [{path: value or ON} for path, _, value in pairs]
        return [*changes, self.texts] if self.texts else changes


@dataclass(frozen=True)
class Presets:
    concepts: Sequence[Preset]  # to play
    backgrounds: Sequence[Preset]  # to add to a concept
    enemies: Sequence[Preset]
