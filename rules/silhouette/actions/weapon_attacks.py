"""Each weapon that a character carries is an attack of its own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any
from zlib import crc32

from rules.actions import ONE, Action, Reload
from rules.errors import Refused, RulesError
from rules.options import Number, Option
from rules.results import Line, Term
from rules.silhouette import psionics
from rules.silhouette.actions.attacks import (
    HAYWIRE,
    MOMENT,
    RANGE,
    Blow,
    attack_plan,
    clairsentience_option,
    close_multiplier,
)
from rules.silhouette.actions.reach import require_reach
from rules.silhouette.actions.skill_rolls import skill_options
from rules.silhouette.gear import shooting
from rules.silhouette.gear.equipment import Weapon, find_weapon
from rules.silhouette.house import Rules
from rules.silhouette.powers.kinetic import DISTANCE, SURPRISE
from rules.silhouette.resolving import acting
from rules.silhouette.resolving.acting import SilhouetteAction, SilhouetteScene
from rules.silhouette.resolving.moment import AIM
from rules.silhouette.resolving.plan import Plan
from rules.silhouette.sheet import Sheet
from rules.silhouette.skills import SKILLS
from rules.silhouette.trait_modifiers import subject_of_skill
from rules.values import signed, slug

GROUP = "Weapons"
_LONGEST_BURST = 999
RANGED_ARTICLE, CLOSE_ARTICLE = "attacking-with-a-weapon", "close-weapons"


def action_id(weapon: Weapon) -> str:
    """`weapon.knife`. A custom name may hold any symbol, so a checksum keeps apart those that spell the same."""
    return f"weapon.{weapon.id}" if weapon.id else f"weapon.{slug(weapon.name)[:60]}-{crc32(weapon.name.encode()):08x}"


def _skill_options(weapon: Weapon, sheet: Sheet) -> list[Option]:
    """The skill is the weapon's. It is a choice only for someone who has it in several fields."""
    fields = tuple(skill for skill in sheet.skills if skill.id == weapon.stats.skill)
    skill, *others = skill_options(sheet.but(skills=fields), [weapon.stats.skill])
    return [replace(skill, offered=len(fields) > 1), *others]


def _distance_option(weapon: Weapon, rules: Rules) -> Number:
    ends = {"point blank": rules.weapon_point_blank_m} | shooting.band_ends(weapon)
    bands = ", ".join(f"{band} to {end:,}" for band, end in ends.items())
    return replace(DISTANCE, default=None, help=f"Empty: short range. {bands.capitalize()}.")


@dataclass(frozen=True)
class _Burst(Number):
    """A burst past the rate of fire is sound input, which the rules refuse."""

    def parse(self, raw: Any) -> float:
        burst = Number(self.id, self.label, 0, _LONGEST_BURST).parse(raw)
        if burst > self.high:
            limit = f"a burst of at most {self.high}" if self.high else "no bursts"
            raise Refused(f"This weapon fires {limit}.", self.id)
        return burst


def _burst_option(weapon: Weapon, rules: Rules) -> Number:
    cost = f", for {rules.burst_shots} shots" if shooting.capacity(weapon, rules) else ""
    most = weapon.stats.rate_of_fire
    return _Burst("burst", "Burst", 0, most, default=0, help=f"Up to {most}. Each is +1 on the multiplier{cost}.")


def _options(weapon: Weapon, sheet: Sheet, rules: Rules) -> list[Option]:
    """Aiming aside, every weapon takes the same options, so that a program need not tell them apart. Few are asked."""
    ranged = not weapon.stats.is_close
    return [
        replace(_distance_option(weapon, rules), offered=ranged),
        replace(_burst_option(weapon, rules), offered=weapon.stats.rate_of_fire > 0),
        *_skill_options(weapon, sheet),
        replace(RANGE, label="Range, in place of a distance", rare=True, offered=ranged, instead_of=DISTANCE.id),
        clairsentience_option(sheet) if ranged else replace(clairsentience_option(sheet), offered=False),
        *MOMENT,
        *([AIM] if ranged else []),
        HAYWIRE,
        SURPRISE,
        *acting.roll_options(sheet, subject_of_skill(weapon.stats.skill)),
    ]


def _range_term(weapon: Weapon, scene: SilhouetteScene) -> Term:
    metres, band = scene["distance_m"], scene["range"]
    if metres is None:
        return psionics.range_term(band)
    if band not in (RANGE.default, shooting.band_at(weapon, metres, scene.rules)):
        raise RulesError("Give a distance or a range, but not both.", "range")
    return shooting.range_term_at(weapon, metres, scene.rules)


def _ranged_blow(weapon: Weapon, scene: SilhouetteScene) -> Blow:
    multiplier = weapon.stats.multiplier + scene["burst"]
    terms = (Term(weapon.title, weapon.stats.multiplier), Term("burst", scene["burst"])) if scene["burst"] else ()
    line = Line("Damage multiplier", multiplier, terms=terms, reveals_stats_of=(scene.actor.ref,))
    return Blow(multiplier, [_range_term(weapon, scene)], [line])


def _close_blow(weapon: Weapon, wielder: Sheet) -> Blow:
    multiplier, line = close_multiplier(wielder, weapon.stats.skill, Term(weapon.title, weapon.stats.multiplier))
    return Blow(multiplier, lines=[line])


def _plan(weapon: Weapon, scene: SilhouetteScene) -> Plan:
    stats, burst, holder = weapon.stats, scene["burst"], scene.vehicle or scene.actor
    if stats.is_close:
        require_reach(scene)
    blow = _close_blow(weapon, scene.actor) if stats.is_close else _ranged_blow(weapon, scene)
    blow = replace(
        blow,
        terms=[Term("accuracy", stats.accuracy), *blow.terms],
        shock=stats.shock,
        breaches=shooting.breaches_if_short(holder, weapon, burst, scene.rules),
        costs=shooting.firing(holder, weapon, burst, scene.rules),
    )
    return attack_plan(scene, blow)


def _tactics(weapon: Weapon, sheet: Sheet) -> Sequence[Mapping[str, Any]]:
    """From as far away as a power is used, or if it cannot reach that far, from short range."""
    if weapon.stats.is_close:
        return [{}]
    metres = DISTANCE.default if shooting.reach_m(weapon) >= DISTANCE.default else weapon.stats.base_range_m
    bursts = range(1, weapon.stats.rate_of_fire + 1)
    return [{"distance_m": metres}, *({"distance_m": metres, "burst": burst} for burst in bursts)]


def weapon_summary(weapon: Weapon, sheet: Sheet, rules: Rules) -> str:
    """Such as "×15 · 6 of 9 shots"."""
    multiplier = _close_blow(weapon, sheet).multiplier if weapon.stats.is_close else weapon.stats.multiplier
    return " · ".join(filter(None, [f"×{multiplier}", shooting.shots_in_words(sheet, weapon, rules)]))


def _reload(weapon: Weapon, sheet: Sheet, rules: Rules) -> Reload | None:
    if not (shooting.capacity(weapon, rules) and shooting.shots_fired(sheet, weapon)):
        return None
    is_empty = not shooting.shots_left(sheet, weapon, rules)
    return Reload(shooting.reloading(sheet, weapon), is_empty, rules.reload_takes_action)


def _about(weapon: Weapon) -> str:
    stats = weapon.stats
    accuracy = f", at {signed(stats.accuracy)} for accuracy" if stats.accuracy else ""
    shock = f" A hit is also electricity of Intensity {stats.shock}, which only stuns." if stats.shock else ""
    return f"{SKILLS[stats.skill].name} against the target's defence{accuracy}, for margin × the multiplier.{shock}"


@lru_cache(maxsize=1024)
def weapon_action(weapon: Weapon) -> SilhouetteAction:
    return Action(
        action_id(weapon),
        weapon.title,
        GROUP,
        _about(weapon),
        partial(_plan, weapon),
        partial(_options, weapon),
        ONE,
        acting.is_person,
        tactics=partial(_tactics, weapon),
        summary=partial(weapon_summary, weapon),
        reload=partial(_reload, weapon),
        article=CLOSE_ARTICLE if weapon.stats.is_close else RANGED_ARTICLE,
    )


def weapon_actions(sheet: Sheet) -> list[SilhouetteAction]:
    return [weapon_action(weapon) for weapon in sheet.weapons]


def attack_with_named_weapon(
    sheet: Sheet, options: Mapping[str, Any]
) -> tuple[SilhouetteAction | None, Mapping[str, Any]]:
    """What `weapon-attack` means by its options: the attack of the weapon that they name, if any, and the rest."""
    rest = {id: value for id, value in options.items() if id != "weapon" and value not in (None, "")}
    if options.get("weapon") in (None, ""):
        if "distance_m" in rest or str(rest.pop("burst", 0)) != "0":
            raise RulesError("A distance or a burst needs a weapon. Name one, or give a range instead.", "weapon")
        return None, {id: value for id, value in options.items() if id not in ("weapon", "distance_m", "burst")}
    weapon = find_weapon(sheet.name, sheet.weapons, str(options["weapon"]))
    if "multiplier" in rest:
        raise RulesError(f"{weapon.title} has its own multiplier. Give a weapon or a multiplier.", "multiplier")
    return weapon_action(weapon), rest
