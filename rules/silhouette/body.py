"""Secondary traits, wounds and what they add up to."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil
from typing import Literal

from rules.conditions import ROUND, Condition
from rules.results import Line, Term, total
from rules.sheets import Status
from rules.silhouette.base_traits import ACCELERATED_HEALING, SLOW_HEALING, THICK_SKINNED, THIN_SKINNED
from rules.silhouette.gear.protection import armor_in_words, total_armor
from rules.silhouette.sheet import DEAD, DEEP_WOUND, FLESH_WOUND, STUN, UNCONSCIOUS, WOUND, Sheet
from rules.silhouette.traits import TRAITS
from rules.silhouette.wounds import untreated_wounds, wound_total, wounds
from rules.values import counted, signed

ARMOR_LOST, SHUT_DOWN, BURNING = "armor-lost", "shut-down", "burning"
DAMAGED = "damaged"  # a total of damage with no grade, as version 0.1.0 stored it. It costs no armor
DAMAGE_NAMES = {"heavy": "Heavy Damage", "light": "Light Damage"}  # the keys of lost armor, worst first
_AVERAGE_SHOCK = 5
# On a stand-in for someone who bears more wounds or stuns than an average person could.
_SEEN_STANDING = "seen-standing"


def strength(sheet: Sheet) -> int:
    return int((sheet.rating("BLD") + sheet.rating("FIT")) / 2)


def health(sheet: Sheet) -> int:
    return round((sheet.rating("FIT") + sheet.rating("PSY") + sheet.rating("WIL")) / 3)


def _skin(sheet: Sheet) -> list[Term]:
    return [Term(TRAITS[id].name, value) for id, value in ((THICK_SKINNED, 5), (THIN_SKINNED, -5)) if sheet.trait(id)]


def stamina(sheet: Sheet) -> int:
    unmodified = max(1, 25 + 5 * (sheet.rating("BLD") + health(sheet)))
    return max(1, unmodified + total(_skin(sheet)))


def healing_time_factor(sheet: Sheet) -> Fraction:
    """What the character's perks and flaws multiply the time to heal by."""
    factor = Fraction(1)
    if sheet.trait(ACCELERATED_HEALING):
        factor *= Fraction(3, 4)
    if sheet.trait(SLOW_HEALING):
        factor *= Fraction(3, 2)
    return factor


def system_shock(sheet: Sheet) -> int:
    return max(1, _AVERAGE_SHOCK + health(sheet))


def wound_thresholds(sheet: Sheet, armor: int = 0) -> tuple[int, int, int]:
    """The damage that gives a Flesh Wound, a Deep Wound and Instant Death."""
    points = stamina(sheet)
    return (points + 1) // 2 + armor, points + armor, 2 * points + armor


def close_damage(sheet: Sheet, skill: str) -> tuple[int, tuple[Term, ...]]:
    terms = (
        Term("base", 3),
        Term("STR", strength(sheet)),
        Term("BLD", sheet.rating("BLD")),
        Term(skill.replace("-", " "), sheet.level(skill)),
    )
    return max(1, total(terms)), terms


def secondary_traits(sheet: Sheet) -> list[Line]:
    def of(*attributes: str) -> str:
        return ", ".join(f"{attribute} {signed(sheet.rating(attribute))}" for attribute in attributes)

    hea, sta = signed(health(sheet)), stamina(sheet)
    armor = f", plus {armor_in_words(sheet)} against all but stuns and electricity" if total_armor(sheet) else ""
    flesh, deep, death = wound_thresholds(sheet, total_armor(sheet))
    skin = "".join(f"; then {term}" for term in _skin(sheet))
    unarmed, armed = close_damage(sheet, "hand-to-hand"), close_damage(sheet, "melee")
    return [
        Line("Strength", strength(sheet), note=f"Half the sum of {of('BLD', 'FIT')}, toward zero"),
        Line("Health", health(sheet), note=f"The average of {of('FIT', 'PSY', 'WIL')}, to the nearest"),
        Line("Stamina", sta, note=f"25, plus 5 × the sum of {of('BLD')}, Health {hea}{skin}"),
        Line("Unarmed damage", unarmed[0], terms=unarmed[1]),
        Line("Armed damage", armed[0], terms=armed[1]),
        Line("Flesh Wound", flesh, note=f"Half of Stamina {sta}, rounded up{armor}"),
        Line("Deep Wound", deep, note=f"Stamina {sta}{armor}"),
        Line("Instant Death", death, note=f"Twice Stamina {sta}{armor}"),
        Line("System Shock", system_shock(sheet), note=f"5, plus Health {hea}"),
    ]


def wound_penalty(sheet: Sheet) -> Term:
    physical, stun = wound_total(sheet), sheet.sum_of(STUN)
    return Term("stun" if stun > physical else "wounds", -max(0, physical, stun))


def _tally(held: Sequence[Condition]) -> str:
    sizes = [wound.amount for wound in held]
    return " and ".join(
        counted(sizes.count(size), f"{name} Wound") for size, name in ((2, "Deep"), (1, "Flesh")) if size in sizes
    )


def _is_in_shock(sheet: Sheet) -> bool:
    return wound_total(sheet) >= system_shock(sheet) and not sheet.having(_SEEN_STANDING)


def is_dying(sheet: Sheet) -> bool:
    return bool(untreated_wounds(sheet)) and _is_in_shock(sheet)


def is_stable(sheet: Sheet) -> bool:
    """Wounded enough to be dying, but with every wound treated."""
    return bool(sheet.having(WOUND)) and not untreated_wounds(sheet) and _is_in_shock(sheet)


def wounds_to_be_seen(sheet: Sheet) -> list[Condition]:
    """What gives an average person the wounds that anyone can see in this one's status, and no others."""
    if is_dying(sheet):
        return [FLESH_WOUND] * _AVERAGE_SHOCK
    if is_out(sheet):
        return []
    seen = [DEEP_WOUND if wound.amount >= DEEP_WOUND.amount else FLESH_WOUND for wound in wounds(sheet)]
    return [*seen, Condition(kind=_SEEN_STANDING)] if -wound_penalty(sheet).value >= _AVERAGE_SHOCK else seen


def is_out(sheet: Sheet) -> bool:
    """Dead or unconscious, and so past defending itself."""
    is_stunned_out = sheet.sum_of(STUN) >= system_shock(sheet) and not sheet.having(_SEEN_STANDING)
    return bool(sheet.having(DEAD, UNCONSCIOUS)) or is_stunned_out or is_stable(sheet)


def fire_intensity(sheet: Sheet) -> int:
    """Of the hottest fire on it, or 0."""
    return max((ceil((fire.seconds or 0) / ROUND) for fire in sheet.having(BURNING)), default=0)


def armor_left(thing: Sheet) -> int:
    return max(0, thing.armor - thing.sum_of(ARMOR_LOST))


def is_destroyed(thing: Sheet) -> bool:
    """By Overkill, or by losing its last point of armor. One with no armor counts as having a point."""
    return bool(thing.having(DEAD)) or thing.sum_of(ARMOR_LOST) >= max(1, thing.armor)


def active_driver(sheet: Sheet) -> Sheet | None:
    driver = sheet.driver
    return driver if driver and not is_out(driver) and not (sheet.having(SHUT_DOWN) or is_destroyed(sheet)) else None


def _thing_status(thing: Sheet) -> Status:
    if is_destroyed(thing):
        return Status("Destroyed", "down")
    detail = f"armor {armor_left(thing)} of {thing.armor}" if thing.having(ARMOR_LOST) else ""
    if thing.having(SHUT_DOWN):
        return Status("Shut down", "heavy", detail)
    for grade, name in DAMAGE_NAMES.items():
        if thing.sum_of(ARMOR_LOST, grade):
            return Status(name, "heavy" if grade == "heavy" else "light", detail)
    if thing.having(DAMAGED):
        return Status("Damaged", "light", f"{thing.sum_of(DAMAGED)} damage in all")
    return Status("Intact", "well")


def _wound_pips(sheet: Sheet) -> tuple[Literal["wound", "stun", ""], ...]:
    """Physical and stun penalties each count from the first pip, as neither adds to the other."""
    shock = system_shock(sheet)
    wounds = shock if sheet.having(DEAD) else wound_total(sheet)
    stuns = shock if sheet.having(UNCONSCIOUS) else sheet.sum_of(STUN)
    return tuple("wound" if n < wounds else "stun" if n < stuns else "" for n in range(shock))


def _person_status(sheet: Sheet) -> Status:
    if not sheet.having(WOUND, STUN, UNCONSCIOUS, DEAD):
        return Status("Unhurt", "well")
    if sheet.having(DEAD):
        return Status("Dead", "down")
    if is_dying(sheet):
        return Status("Dying", "down")
    if is_stable(sheet):
        return Status("Unconscious but stable", "down")
    if is_out(sheet):
        return Status("Unconscious", "down")
    physical, stun, penalty = _tally(wounds(sheet)), _tally(sheet.having(STUN)), wound_penalty(sheet).value
    detail = f"{signed(penalty)} on all rolls" if penalty else ""
    word = ", ".join(filter(None, [physical, stun and f"stunned ({stun})"])) or "Wounded"
    return Status(word[0].upper() + word[1:], "heavy" if penalty < -1 else "light", detail)


def status(sheet: Sheet) -> Status:
    if sheet.kind == "person":
        harm = replace(_person_status(sheet), pips=_wound_pips(sheet))
    else:
        left = 0 if is_destroyed(sheet) else max(1, armor_left(sheet))
        harm = replace(_thing_status(sheet), percent_left=100 * left // max(1, sheet.armor))
    if not (intensity := fire_intensity(sheet)):
        return harm
    word = "On fire" if harm.tone == "well" else f"{harm.word}, on fire"
    detail = ", ".join(filter(None, [harm.detail, f"fire of Intensity {intensity}"]))
    return replace(harm, word=word, tone="down" if harm.down else "heavy", detail=detail)
