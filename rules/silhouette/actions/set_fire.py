"""The GM starts, changes or puts out a fire by hand."""

from rules.actions import Action, Step
from rules.conditions import ending
from rules.errors import Refused
from rules.options import Number, Option
from rules.silhouette import body
from rules.silhouette.house import Rules
from rules.silhouette.resolving.acting import SilhouetteAction, SilhouetteScene
from rules.silhouette.resolving.fire import kindling
from rules.silhouette.sheet import Sheet

_HOTTEST = 9999


def _options(sheet: Sheet, rules: Rules) -> list[Option]:
    now = min(_HOTTEST, body.fire_intensity(sheet))
    return [Number("intensity", "The fire's Intensity", 0, _HOTTEST, default=now, help="0 puts it out.")]


def _set_fire(scene: SilhouetteScene) -> Step:
    bearer, intensity = scene.actor, scene["intensity"]
    if intensity == body.fire_intensity(bearer):
        now = f"burns at Intensity {intensity} already" if intensity else "is not on fire"
        raise Refused(f"{bearer.name} {now}. Give a new Intensity.", "intensity")
    put_out = ending(bearer.ref, "" if intensity else "is no longer on fire", bearer.having(body.BURNING))
    return Step([*put_out, *kindling(bearer, intensity)])


SET_FIRE: SilhouetteAction = Action(
    "set-fire",
    "Set or put out a fire",
    "GM",
    "Set someone or something on fire, change the fire's Intensity, or put it out.",
    _set_fire,
    _options,
    gm=True,
    rolls=False,
    default="It does its damage as each of its bearer's turns begins, and then its Intensity falls.",
)
