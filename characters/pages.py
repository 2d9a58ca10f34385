"""Each game's pages, by its id."""

from typing import Any

from characters.game_adapter import Pages
from characters.psimorphs.pages import PAGES as PSI_MORPHS
from characters.silhouette.pages import PAGES as SILHOUETTE

PAGES: dict[str, Pages[Any, Any]] = {"silhouette": SILHOUETTE, "psi-morphs": PSI_MORPHS}
