"""The types of fields that several records have."""

from typing import Annotated, Literal

from pydantic import Field

GameId = Literal["silhouette", "psi-morphs"]
Visibility = Literal["hidden", "stage", "open"]
Side = Literal["party", "foe", "neutral"]
Number = Annotated[int, Field(ge=0, le=10**9)]
