"""The games by id, and reading a sheet of either."""

from typing import Any

from rules.errors import RulesError
from rules.game import Game
from rules.psimorphs.game import PsiMorphs
from rules.sheets import SHEET_VERSION, Sheet
from rules.silhouette.game import Silhouette
from rules.values import slug, unknown

AnyGame = Game[Any, Any]
GAMES: dict[str, AnyGame] = {game.id: game for game in (Silhouette(), PsiMorphs())}


def check_header(data: Any, format: str, newest: int, what: str) -> None:
    """The wrong kind of file and one that is too new each get their own message."""
    if not isinstance(data, dict) or data.get("format") != format:
        found = data.get("format") if isinstance(data, dict) else None
        instead = f"it is a “{str(found)[:40]}” file" if found else f"it lacks “format”: “{format}”"
        raise RulesError(f"This is not a Psiweb {what}: {instead}.")
    version = data.get("version")
    if type(version) is not int or version < 1:
        raise RulesError(f"This {what} is damaged: its “version” should be a whole number, such as {newest}.")
    if version > newest:
        raise RulesError(f"This {what} is of version {version}, and this Psiweb reads up to {newest}. Upgrade Psiweb.")
    if not isinstance(data.get("game"), str) or data["game"] not in GAMES:
        raise RulesError(f"game: {unknown('game', str(data.get('game')), GAMES)}.")


def read_sheet(data: Any) -> Sheet:
    if isinstance(data, dict):
        data = data | {
            key: slug(data[key]) for key in ("game", "kind", "style", "budget") if isinstance(data.get(key), str)
        }
    check_header(data, "psiweb-character", SHEET_VERSION, "character")
    sheet: Sheet = GAMES[data["game"]].sheet_type.read(data)
    return sheet


def write_sheet(sheet: Sheet) -> dict[str, Any]:
    """The sheet as its file holds it. Apart from the main keys, what is at its default is left out."""
    header = sheet.model_dump(mode="json", include={"format", "version", "game", "name", *sheet.always_written})
    data: dict[str, Any] = GAMES[sheet.game].for_file(sheet).model_dump(mode="json", exclude_defaults=True)
    if driver := getattr(sheet, "driver", None):
        data["driver"] = write_sheet(driver)
    return header | data
