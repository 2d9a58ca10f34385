"""Each thing that a character can run out of, and how much of it they have, for a glance during play."""

from collections.abc import Callable, Iterator
from typing import Any

from rules.psimorphs import acting
from rules.psimorphs.house import Rules as MorphRules
from rules.psimorphs.sheet import Sheet as MorphSheet
from rules.silhouette.base_traits import LUCKY
from rules.silhouette.building.advancement import emergency_dice_left
from rules.silhouette.gear import shooting
from rules.silhouette.house import Rules as SilhouetteRules
from rules.silhouette.resolving.luck import has_luck
from rules.silhouette.sheet import Sheet as SilhouetteSheet

UsesLeft = tuple[str, int]


def _in_silhouette(sheet: SilhouetteSheet, rules: SilhouetteRules) -> Iterator[UsesLeft]:
    for weapon in sheet.weapons:
        if shooting.capacity(weapon, rules):
            yield f"{weapon.title} shots", shooting.shots_left(sheet, weapon, rules)
    if dice := emergency_dice_left(sheet):
        yield "Emergency dice", dice
    if sheet.trait(LUCKY):
        yield "Lucky", int(has_luck(sheet))


def _in_psi_morphs(sheet: MorphSheet, rules: MorphRules) -> Iterator[UsesLeft]:
    for science in sheet.all_sciences(rules):
        if (left := acting.uses_left(sheet, science)) is not None:
            yield sheet.own_words(science).name or science.name, left
    for discipline in sheet.all_disciplines():
        if (left := acting.uses_left(sheet, discipline)) is not None:
            yield discipline.name, left


USES_LEFT: dict[str, Callable[[Any, Any], Iterator[UsesLeft]]] = {
    "silhouette": _in_silhouette,
    "psi-morphs": _in_psi_morphs,
}
