"""The options of a roll that follow from where everyone is and how they are moving."""

from collections.abc import Iterable
from typing import Any

from rules.conditions import AIMING
from rules.options import Choice, Option
from rules.silhouette import body, psionics
from rules.silhouette.house import MAX_MOMENT, TABLES, Rules
from rules.silhouette.paces import STILL, pace_of
from rules.silhouette.resolving.acting import SilhouetteAction, SilhouetteScene
from rules.silhouette.resolving.moment import AIM, COVER, LIGHT, PACE, TARGET_PACE, light_in_words
from rules.silhouette.resolving.plan import Plan
from rules.silhouette.sheet import Sheet
from rules.silhouette.skills import SKILLS
from rules.situations import DISTANCE, Situation

_SENSITIVITY, _TELEPATHY = SKILLS["sensitivity"].name, SKILLS["telepathy"].name
_RANGE_TABLES = {_SENSITIVITY: "sensitivity-range", _TELEPATHY: "telepathy-range"}
_NO_MODIFIER = psionics.range_term("short").label  # so a roll has no term for it
# Of the options that can be measured, by id.
LABELS = {"range": "Range"} | {option.id: option.label for option in (DISTANCE, COVER, LIGHT, PACE, TARGET_PACE, AIM)}


def _hardest(option: Choice, values: Iterable[str]) -> str:
    present = set(values)
    return next((id for id in reversed(list(option.choices)) if id in present), str(option.default))


def _pace(sheet: Sheet) -> str:
    return STILL if body.status(sheet).down else pace_of(sheet) or STILL


def sensitivity_row(metres: float, rules: Rules) -> str:
    if metres <= rules.moment.reach_m:
        return "touch"
    return next((id for id, row in TABLES["sensitivity-range"].items() if metres <= row.span), "planet")


def telepathy_row(telepath: Sheet, metres: float, light: str, rules: Rules) -> str:
    """A guess, as the plan knows of no walls."""
    if metres <= rules.moment.reach_m:
        return "touch"
    if light != "none" and metres <= rules.moment.sight_m:
        return "sight"
    return "aided-sense" if psionics.maintains(telepath, "clairsentience") else "known-location"


def _of_the_places(situation: Situation[Sheet]) -> dict[str, Any]:
    if not situation.target_spots:
        return {}
    covers = (spot.place.cover for spot in situation.target_spots if spot.place)
    return {COVER.id: _hardest(COVER, covers), LIGHT.id: _hardest(LIGHT, situation.lights)}


def _of_the_distance(
    action: SilhouetteAction, options: dict[str, Option], situation: Situation[Sheet], rules: Rules
) -> dict[str, Any]:
    metres = situation.distance_m
    if metres is None:
        return {}
    if action.group == _SENSITIVITY:
        return {"range": sensitivity_row(metres, rules)}
    if action.group == _TELEPATHY:
        return {"range": telepathy_row(situation.actor, metres, _hardest(LIGHT, situation.lights), rules)}
    unused = {id: option.default for id, option in options.items() if option.instead_of == DISTANCE.id}
    return {DISTANCE.id: metres, **unused}


def measured_options(action: SilhouetteAction, situation: Situation[Sheet], rules: Rules) -> dict[str, Any]:
    """One roll has one of each, so among several targets the farthest, darkest, best covered and fastest count."""
    if not situation.targets:
        return {}
    options = {option.id: option for option in action.options(situation.actor, rules)}
    measured = {
        **_of_the_distance(action, options, situation, rules),
        **_of_the_places(situation),
        PACE.id: _pace(situation.actor),
        TARGET_PACE.id: _hardest(TARGET_PACE, map(_pace, situation.targets)),
        AIM.id: min(MAX_MOMENT, len(situation.actor.having(AIMING))),
    }
    return {id: value for id, value in measured.items() if id in options}


def _range_in_words(scene: SilhouetteScene, plan: Plan) -> list[str]:
    if table := _RANGE_TABLES.get(scene.action.group):
        row = TABLES[table].get(scene.options.get("range", ""))
        if row is None:
            return []
        return [f"within {row.name.lower()}" if row.span else row.name.lower()]
    has_bands = plan.roll.psionic or AIM.id in scene.options
    if scene.options.get(DISTANCE.id) is None or not has_bands:
        return []
    labels = [term.label for term in plan.roll.terms]
    bands = (psionics.range_term(band).label for band in psionics.RANGE_MODIFIERS)
    return [band for band in bands if any(label.startswith(band) for label in labels)] or [_NO_MODIFIER]


def range_and_cover(scene: SilhouetteScene, plan: Plan) -> list[str]:
    words = _range_in_words(scene, plan)
    cover, light, pace = (scene.options.get(option.id, option.default) for option in (COVER, LIGHT, TARGET_PACE))
    if cover != COVER.default:
        words.append(f"{cover} cover")
    if light != LIGHT.default:
        words.append(light_in_words(light))
    if pace != TARGET_PACE.default:
        words.append(pace)
    return words
