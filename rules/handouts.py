"""What makes a message a handout, as the log and the campaign file keep it."""

from uuid import UUID

from pydantic import Field

from rules.values import Name, Phrase, Value

PICTURE_SIDE = 2400


class Picture(Value):
    description: Phrase = Field(description="What it shows, for those who cannot see it.")
    width: int = Field(ge=1, le=PICTURE_SIDE)
    height: int = Field(ge=1, le=PICTURE_SIDE)


class Handout(Value):
    """Its text is that of its message."""

    title: Name
    picture: Picture | None = None
    keepers: tuple[UUID, ...] = Field(default=(), description="Its readers' characters, whose dossiers keep it.")
