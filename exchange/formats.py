"""The JSON Schemas of every file format. It needs no Django.

`python -m exchange.formats FOLDER` writes the schemas of the newest versions. Those of older ones never change.
"""

import json
import sys
from functools import reduce
from operator import or_
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from exchange.campaign_files.records import RECORD_TYPES, CampaignHeader
from exchange.exports.log_format import LogFile
from rules.psimorphs.sheet import Sheet as MorphSheet
from rules.scenes import SceneFile
from rules.silhouette.sheet import Sheet as SilhouetteSheet
from rules.upgrades import CAMPAIGN, CHARACTER, LOG, SCENE, FileFormat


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
