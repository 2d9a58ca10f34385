"""The catalogue of psionic powers, and how a power enters it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from rules.actions import NONE, WAIVE, Action, Step
from rules.options import Flag, Option
from rules.silhouette import psionics
from rules.silhouette.house import Rules
from rules.silhouette.psionics import Need
from rules.silhouette.resolving import acting
from rules.silhouette.resolving.acting import SilhouetteAction, SilhouetteScene
from rules.silhouette.resolving.plan import Plan
from rules.silhouette.resolving.power_use import Caps, PowerUse, specialization_of
from rules.silhouette.sheet import Sheet
from rules.silhouette.skills import SKILLS, SPECIALIZATIONS
from rules.silhouette.traits import UNCONTROLLED

POWERS: dict[str, SilhouetteAction] = {}
Build = Callable[[PowerUse], Plan | Step]
Options = Sequence[Option] | Callable[[Sheet, Rules], Sequence[Option]]
Needs = Sequence[Need] | Callable[[SilhouetteScene], Sequence[Need]]


def power(
    id: str,
    effect: str,
    about: str,
    options: Options = (),
    targets: tuple[int, int] = NONE,
    *,
    needs: Needs = (),
    replaces_prerequisite: bool = False,
    caps: Caps = lambda scene, member: (),
    rolls_twice: bool = False,
    tactics: Callable[[Sheet], Sequence[Mapping[str, Any]]] = lambda sheet: (),
    rolls: bool = True,
    joint: bool = False,
    target_kinds: tuple[str, ...] = (),
    shelters: bool = False,
    targetless_with: str = "",
    ruling: str = "",
    default: str = "",
) -> Callable[[Build], Build]:
    """Enters a power, or one effect of it, in the catalogue.

    `needs` are further skills that cap it, or with `replaces_prerequisite`, the only ones. `joint` lets partners and a
    booster help with a power that takes no roll.
    """
    specialization = SPECIALIZATIONS[specialization_of(id)]
    own_needs = () if replaces_prerequisite else psionics.prerequisite(specialization.id)
    fixed_needs = [*own_needs, *(() if callable(needs) else needs)]

    def all_options(sheet: Sheet, rules: Rules) -> list[Option]:
        uncontrolled = specialization.skill in sheet.trait_skills(UNCONTROLLED)
        found = list(options(sheet, rules) if callable(options) else options)
        found += acting.roll_options(sheet, rolls_twice=rolls_twice) if rolls else [WAIVE]
        if rolls_twice:
            found.append(acting.emergency_option(sheet, acting.SECOND_EMERGENCY_DICE, "Emergency dice, second roll"))
        return [*found, Flag("spontaneous", "It goes off by itself, at full level", gm=True, offered=uncontrolled)]

    def enter(build: Build) -> Build:
        def plan(scene: SilhouetteScene) -> Plan | Step:
            return build(PowerUse(scene, [*fixed_needs, *(needs(scene) if callable(needs) else ())], caps))

        POWERS[id] = Action(
            id,
            specialization.name + (f": {effect}" if effect else ""),
            SKILLS[specialization.skill].name,
            about,
            plan,
            all_options,
            targets,
            lambda sheet: sheet.has_power(specialization.id),
            rolls=rolls,
            summary=lambda sheet, rules: psionics.cap_in_brief(sheet, specialization.skill, fixed_needs),
            tactics=tactics,
            joint=rolls or joint,
            target_kinds=target_kinds,
            shelters=shelters,
            targetless_with=targetless_with,
            ruling=ruling,
            default=default,
        )
        return build

    return enter
