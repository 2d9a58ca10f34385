"""A vehicle's weapons, which its driver or a passenger fires with their own skill."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rules.actions import Plan as AnyPlan
from rules.errors import Refused, RulesError
from rules.silhouette import body
from rules.silhouette.actions.reloading import reload_action
from rules.silhouette.actions.weapon_attacks import attack_with_named_weapon, weapon_actions
from rules.silhouette.house import Rules
from rules.silhouette.resolving import acting
from rules.silhouette.resolving.acting import SilhouetteAction, SilhouetteScene
from rules.silhouette.resolving.plan import Plan
from rules.silhouette.sheet import Sheet

ARTICLE = "mounted-weapons"


def _mounted(action: SilhouetteAction, vehicle: Sheet) -> SilhouetteAction:
    """Its name leaves the vehicle's out, as the card may be seen by someone from whom that is hidden."""

    def plan(scene: SilhouetteScene) -> AnyPlan:
        if body.is_destroyed(vehicle) or vehicle.having(body.SHUT_DOWN):
            state = "destroyed" if body.is_destroyed(vehicle) else "shut down"
            raise Refused(f"{vehicle.name} is {state}, so its weapons do not work.")
        if any(target.ref == vehicle.ref for target in scene.targets):
            raise Refused(f"{vehicle.name} cannot be hit by its own weapons. Choose another target.", "targets")
        return action.plan(scene)

    return replace(
        action,
        id=f"mounted-{action.id}",
        name=f"{action.name} (mounted)",
        group=f"Aboard {vehicle.name}",
        plan=plan,
        offered=acting.is_person,
        summary=lambda gunner, rules: action.summary(gunner.but(weapons=vehicle.weapons, state=vehicle.state), rules),
        reload=lambda gunner, rules: action.reload(vehicle, rules),
        article=ARTICLE,
        mounted=True,
    )


def mounted_actions(vehicle: Sheet, rules: Rules) -> list[SilhouetteAction]:
    actions, reload = weapon_actions(vehicle), reload_action(rules)
    if reload.offered(vehicle.but(kind="person")):
        options = reload.options(vehicle, rules)
        actions.append(replace(reload, options=lambda gunner, rules: options))
    return [_mounted(action, vehicle) for action in actions]


def with_vehicles_weapon(weapon_attack: SilhouetteAction, vehicle: Sheet) -> SilhouetteAction:
    """`weapon-attack` from a vehicle, whose `weapon` is one of the vehicle's."""

    def narrowed(gunner: Sheet, options: Mapping[str, Any]) -> tuple[SilhouetteAction, Mapping[str, Any]]:
        attack, rest = attack_with_named_weapon(vehicle, options)
        if attack is None:
            raise RulesError(f"Name the weapon of {vehicle.name} that is fired.", "weapon")
        return _mounted(attack, vehicle), rest

    return replace(weapon_attack, narrowed=narrowed, mounted=True)


def _by_driver(action: SilhouetteAction, driver: Sheet) -> SilhouetteAction:
    """It is the GM's alone, as its odds show the driver's skill."""

    def plan(scene: SilhouetteScene) -> AnyPlan:
        vehicle = scene.actor
        made = action.plan(replace(scene, actor=driver, vehicle=vehicle))
        if not isinstance(made, Plan):
            return made
        revealed = (vehicle.ref, driver.ref)
        return replace(made, roll=replace(made.roll, by=vehicle.ref, reveals_stats_of=revealed))

    return replace(
        action,
        id=action.id.removeprefix("mounted-"),
        name=action.name.removesuffix(" (mounted)"),
        group="Weapons",
        plan=plan,
        options=lambda vehicle, rules: action.options(driver, rules),
        offered=lambda vehicle: body.active_driver(vehicle) is not None,
        summary=lambda vehicle, rules: action.summary(driver, rules),
        gm=True,
        mounted=False,
    )


def drivers_actions(vehicle: Sheet, rules: Rules) -> list[SilhouetteAction]:
    """The vehicle's own attacks, which are its driver's rolls under the vehicle's name."""
    return [_by_driver(action, vehicle.driver) for action in mounted_actions(vehicle, rules)] if vehicle.driver else []
