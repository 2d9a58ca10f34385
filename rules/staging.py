"""What an entry did to the stage, kept so that it can be undone."""

from typing import Literal
from uuid import UUID

from rules.values import Value


class Presence(Value):
    """A character's columns that a scene sets."""

    in_scene: bool | None
    chosen_side: Literal["", "party", "foe", "neutral"]
    visibility: Literal["hidden", "stage", "open"]


class PresenceChange(Value):
    character: UUID
    before: Presence
    after: Presence


class StageChange(Value):
    """With neither scene named, the scene stayed as it was and only some characters changed."""

    ended: UUID | None = None
    staged: UUID | None = None
    presences: tuple[PresenceChange, ...] = ()

    @property
    def changes_scene(self) -> bool:
        return bool(self.ended or self.staged)

    @property
    def characters(self) -> set[UUID]:
        return {change.character for change in self.presences}
