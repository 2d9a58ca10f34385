"""How far a weapon reaches, and how many shots it has left.

Each attack leaves a condition for the shots that it fired, and a reload ends those conditions.
"""

from rules.conditions import Condition, Effect, ending
from rules.errors import Refused
from rules.results import Term
from rules.silhouette import psionics
from rules.silhouette.gear.equipment import Weapon
from rules.silhouette.house import Rules
from rules.silhouette.sheet import Sheet
from rules.values import counted

SHOTS_FIRED = "shots-fired"  # its key is the weapon's
_USUAL = Rules()


def band_ends(weapon: Weapon) -> dict[str, int]:
    return {band: weapon.stats.base_range_m * multiple for band, (_, multiple) in psionics.BANDS.items()}


def reach_m(weapon: Weapon) -> int:
    return max(band_ends(weapon).values())


def band_at(weapon: Weapon, metres: float, rules: Rules) -> str:
    if metres > reach_m(weapon):
        raise Refused(f"Out of range: {weapon.title} reaches {reach_m(weapon):,} m.", "distance_m")
    if metres <= rules.weapon_point_blank_m:
        return "point-blank"
    return next(band for band, end in band_ends(weapon).items() if metres <= end)


def range_term_at(weapon: Weapon, metres: float, rules: Rules) -> Term:
    band = band_at(weapon, metres, rules)
    term = psionics.range_term(band)
    if band != "point-blank":
        return term
    origin = "default" if rules.weapon_point_blank_m == _USUAL.weapon_point_blank_m else "house rule"
    return Term(f"{term.label} (to {rules.weapon_point_blank_m} m, {origin})", term.value)


def capacity(weapon: Weapon, rules: Rules) -> int:
    """The shots between reloads, or 0 if this table counts none for this weapon."""
    if not rules.count_shots:
        return 0
    if weapon.stats.skill == "archery" and rules.bows_reload:
        return weapon.stats.shots or 1
    return weapon.stats.shots


def shots_fired(holder: Sheet, weapon: Weapon) -> list[Condition]:
    return [fired for fired in holder.having(SHOTS_FIRED) if fired.key == weapon.key]


def shots_left(holder: Sheet, weapon: Weapon, rules: Rules) -> int:
    """It is never below 0, though an edit or a house rule can leave a weapon with fewer shots than it has fired."""
    fired = max(0, holder.sum_of(SHOTS_FIRED, weapon.key))
    return max(0, capacity(weapon, rules) - fired)


def shots_in_words(holder: Sheet, weapon: Weapon, rules: Rules) -> str:
    """Such as "6 of 9 shots", or nothing if they are not counted."""
    full = capacity(weapon, rules)
    return f"{shots_left(holder, weapon, rules)} of {counted(full, 'shot')}" if full else ""


def shots_for(burst: int, rules: Rules) -> int:
    return max(1, burst * rules.burst_shots)


def breaches_if_short(holder: Sheet, weapon: Weapon, burst: int, rules: Rules) -> list[str]:
    left, needed = shots_left(holder, weapon, rules), shots_for(burst, rules)
    if not capacity(weapon, rules) or needed <= left:
        return []
    if not left:
        return [f"{weapon.title} is empty. Reload it first."]
    return [f"A burst of {burst} takes {needed} shots, and {weapon.title} has {left} left."]


def firing(holder: Sheet, weapon: Weapon, burst: int, rules: Rules) -> list[Effect]:
    count = min(shots_for(burst, rules), shots_left(holder, weapon, rules))
    if not count:
        return []
    fired = Condition(kind=SHOTS_FIRED, key=weapon.key, amount=count)
    return [Effect(holder.ref, f"fires {count} shots" if count > 1 else "", "cost", (fired,))]


def reloading(holder: Sheet, weapon: Weapon) -> list[Effect]:
    return ending(holder.ref, f"reloads {weapon.title}", shots_fired(holder, weapon))
