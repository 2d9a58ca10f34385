"""The log's file format, and the JSON Schemas of every format. It needs no Django.

`python -m exchange.formats FOLDER` writes the schemas of the newest versions. Those of older ones never change.
"""

import json
import sys
from functools import reduce
from operator import or_
from pathlib import Path
from typing import Any, Literal
from uuid import UUID

from pydantic import AwareDatetime, Field, TypeAdapter

from exchange.campaign_format import RECORD_TYPES, CampaignHeader, GameId
from rules.psimorphs.sheet import Sheet as MorphSheet
from rules.results import Outcome
from rules.scenes import SceneFile
from rules.silhouette.sheet import Sheet as SilhouetteSheet
from rules.upgrades import CAMPAIGN, CHARACTER, LOG, SCENE, FileFormat
from rules.values import Value

LOG_VERSION = LOG.version


class LogLine(Value):
    label: str
    value: float | None
    unit: str
    working: str
    dice: list[int]
    fumble: bool


class LogTarget(Value):
    name: str
    outcome: Outcome | None


class LogEffect(Value):
    character: str
    text: str
    status: str


class LogEntry(Value):
    """An entry as one person may see it."""

    id: UUID
    kind: str
    time: AwareDatetime
    by: str
    summary: str
    actor: str
    action: str
    own_name: str = Field(default="", description="What the roller's player called the action at the time.")
    own_description: str = ""
    text: str = Field(default="", description="What a message says, or the GM's answer in a `reply` or a `share`.")
    audience: str = Field(default="", description="Who reads a message, in words. Empty if everyone does.")
    question: str = Field(default="", description="Of a roll, a reply or a share, for those who may read it.")
    targets: list[LogTarget]
    outcome: Outcome | None
    fumble: bool
    choices: list[str]
    lines: list[LogLine]
    effects: list[LogEffect]
    marks: list[str]
    undone: bool
    about: UUID | None
    scene: dict[str, Any] | None = Field(default=None, description="Only in a GM's export: the roll, to replay.")


class LogFile(Value):
    format: Literal["psiweb-log"]
    version: Literal[2]
    game: GameId
    campaign: str
    entries: list[LogEntry]


def schemas() -> dict[str, dict[str, Any]]:
    """That of a campaign describes each line of its file."""
    types: dict[FileFormat, Any] = {
        CHARACTER: SilhouetteSheet | MorphSheet,
        SCENE: SceneFile,
        CAMPAIGN: reduce(or_, RECORD_TYPES.values(), CampaignHeader),
        LOG: LogFile,
    }
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return {
        f"{format.noun}-{format.version}.json": dialect | TypeAdapter(file_type).json_schema()
        for format, file_type in types.items()
    }


if __name__ == "__main__":
    for name, schema in schemas().items():
        file = Path(sys.argv[1], name)
        if not file.exists() or json.loads(file.read_text()) != schema:
            file.write_text(json.dumps(schema, indent=1, ensure_ascii=False) + "\n")
