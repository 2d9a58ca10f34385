"""Each game's pages, by its id."""

from characters.psimorphs.pages import PAGES as PSI_MORPHS
from characters.silhouette.pages import PAGES as SILHOUETTE

PAGES = {"silhouette": SILHOUETTE, "psi-morphs": PSI_MORPHS}
