"""Reloading a weapon."""

from dataclasses import dataclass, replace
from typing import Any

from rules.actions import WAIVE, Action, Step
from rules.errors import Refused
from rules.options import Choice, Option
from rules.silhouette.actions.weapon_attacks import GROUP
from rules.silhouette.gear import shooting
from rules.silhouette.gear.equipment import Weapon, find_weapon
from rules.silhouette.house import Rules
from rules.silhouette.resolving import acting
from rules.silhouette.resolving.acting import SilhouetteAction, SilhouetteScene
from rules.silhouette.sheet import Sheet


@dataclass(frozen=True)
class _WeaponChoice(Choice):
    """A weapon can be asked for by its name too, as in an attack."""

    holder: Sheet

    def parse(self, raw: Any) -> str:
        return find_weapon(self.holder.name, self.holder.weapons, str(raw)).key


def _counted_weapons(sheet: Sheet, rules: Rules) -> list[Weapon]:
    return [weapon for weapon in sheet.weapons if shooting.capacity(weapon, rules)]


def _summary(sheet: Sheet, rules: Rules) -> str:
    weapons = _counted_weapons(sheet, rules)
    return " · ".join(f"{weapon.title}: {shooting.shots_in_words(sheet, weapon, rules)}" for weapon in weapons)


def _options(sheet: Sheet, rules: Rules) -> list[Option]:
    weapons = _counted_weapons(sheet, rules)
    fullness = {each.key: shooting.shots_left(sheet, each, rules) / shooting.capacity(each, rules) for each in weapons}
    emptiest = min(fullness, key=lambda key: fullness[key], default="")
    choices = {weapon.key: weapon.title for weapon in weapons}
    return [_WeaponChoice("weapon", "Weapon", choices, sheet, default=emptiest), WAIVE]


def _plan(scene: SilhouetteScene) -> Step:
    actor, rules = scene.actor, scene.rules
    holder = scene.vehicle or actor
    weapon = find_weapon(holder.name, holder.weapons, scene["weapon"])
    if not shooting.capacity(weapon, rules):
        raise Refused(f"{weapon.title} needs no reloading.", "weapon")
    if not shooting.shots_fired(holder, weapon):
        raise Refused(f"{weapon.title} is fully loaded.", "weapon")
    costs = scene.enforce_limits(acting.breaches_if_down(actor))
    if rules.reload_takes_action:
        costs += acting.takes_an_action(actor)
    return Step([*costs, *shooting.reloading(holder, weapon)])


_RELOAD: SilhouetteAction = Action(
    "reload",
    "Reload",
    GROUP,
    "Fill a weapon up again.",
    _plan,
    _options,
    rolls=False,
    summary=_summary,
    article="shots-and-reloading",
)


def reload_action(rules: Rules) -> SilhouetteAction:
    """It is offered only to someone with a weapon whose shots this table counts."""
    return replace(_RELOAD, offered=lambda actor: acting.is_person(actor) and bool(_counted_weapons(actor, rules)))
