"""The games by id, and reading a sheet of either."""

from typing import Any

from rules.errors import RulesError
from rules.game import Game
from rules.psimorphs.game import PsiMorphs
from rules.sheets import Sheet
from rules.silhouette.game import Silhouette
from rules.upgrades import CHARACTER
from rules.values import slug, unknown

AnyGame = Game[Any, Any]
GAMES: dict[str, AnyGame] = {game.id: game for game in (Silhouette(), PsiMorphs())}


def _upgraded(data: Any) -> dict[str, Any]:
    """A driver is of its vehicle's version, unless it names its own."""
    sheet = CHARACTER.upgraded(data)
    if isinstance(driver := sheet.get("driver"), dict):
        return sheet | {"driver": _upgraded({"format": CHARACTER.name, "version": data["version"]} | driver)}
    return sheet


def read_sheet(data: Any) -> Sheet:
    if isinstance(data, dict):
        data = data | {
            key: slug(data[key]) for key in ("game", "kind", "style", "budget") if isinstance(data.get(key), str)
        }
    data = _upgraded(data)
    if not isinstance(data.get("game"), str) or data["game"] not in GAMES:
        raise RulesError(f"game: {unknown('game', str(data.get('game')), GAMES)}.")
    sheet: Sheet = GAMES[data["game"]].sheet_type.read(data)
    return sheet


def write_sheet(sheet: Sheet) -> dict[str, Any]:
    """The sheet as its file holds it. Apart from the main keys, what is at its default is left out."""
    header = sheet.model_dump(mode="json", include={"format", "version", "game", "name", *sheet.always_written})
    data: dict[str, Any] = GAMES[sheet.game].for_file(sheet).model_dump(mode="json", exclude_defaults=True)
    if driver := getattr(sheet, "driver", None):
        data["driver"] = write_sheet(driver)
    return header | data
