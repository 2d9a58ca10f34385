"""What a psionic can bring to bear: level, Strength, range and the powers held at once."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.conditions import ENCOUNTER, MAINTAIN, Condition
from rules.errors import Refused
from rules.results import Line, Term, nonzero, total
from rules.silhouette.body import SHUT_DOWN, is_destroyed
from rules.silhouette.sheet import EXHAUSTED, Sheet
from rules.silhouette.skills import SKILLS, SPECIALIZATIONS
from rules.silhouette.traits import LATENT, NEGATIVE, POWER, UNCONTROLLED

STANCE, FLIGHT = "stance", "telekinesis.fly"
SPONTANEOUS = "spontaneous"  # goes with a maintained power that went off by itself; its key is the action
STANCES = {"combat": "In combat or running", "walking": "Walking, or out of combat", "immobile": "Immobile"}
POINT_BLANK_M = 10
# Each band's modifier, and its end in multiples of the base range.
BANDS = {"short": (0, 1), "medium": (-1, 2), "long": (-2, 4), "extreme": (-3, 8)}
RANGE_MODIFIERS = {"point-blank": 1} | {band: modifier for band, (modifier, _) in BANDS.items()}
HEX_M = {"Skirmish": 10, "Tactical": 50}
_FIELDS = {"physic": "Physical Sciences", "electronic": "Electronics", "comput": "Computer", "mechanic": "Mechanics"}


@dataclass(frozen=True)
class Need:
    """A skill that caps a power: the best of some skills, each perhaps in a named field (`skill:field`)."""

    any_of: tuple[str, ...]
    required: bool = True  # without it the effect cannot be tried at all

    @property
    def name(self) -> str:
        named = (skill.partition(":") for skill in self.any_of)
        return " or ".join(SKILLS[id].name + (f" ({_FIELDS[field]})" if field else "") for id, _, field in named)

    def level(self, sheet: Sheet) -> int:
        return max(sheet.level(id, field) for id, _, field in (skill.partition(":") for skill in self.any_of))


def prerequisite(specialization: str) -> tuple[Need, ...]:
    """The cap that comes with a specialization. Sensitivity has none."""
    power = SPECIALIZATIONS[specialization]
    return (Need(power.needs, required=False),) if power.needs and power.skill != "sensitivity" else ()


def is_latent(sheet: Sheet, skill: str) -> bool:
    return skill in sheet.trait_skills(LATENT) and skill not in sheet.trait_skills(POWER)


def can_sense_telepathy(sheet: Sheet) -> bool:
    return sheet.skill("telepathy") is not None and not is_latent(sheet, "telepathy")


def began_spontaneously(sheet: Sheet, action: str) -> bool:
    return any(mark.key == action for mark in sheet.having(SPONTANEOUS))


def level_applied(
    sheet: Sheet, skill: str, caps: Sequence[tuple[str, int]] = (), *, spontaneous: bool = False
) -> tuple[int, tuple[Term, ...]]:
    terms: tuple[Term, ...] = (Term(SKILLS[skill].name, sheet.level(skill)),)
    terms += nonzero(Term("Exhaustion", -max(0, sheet.sum_of(EXHAUSTED, skill))))
    if skill in sheet.trait_skills(UNCONTROLLED) and not spontaneous:
        terms += (Term("Uncontrolled", -2),)
    for name, cap in caps:
        if cap < total(terms):
            terms += (Term(f"capped by {name} {cap}", cap - total(terms)),)
    return total(terms), terms


def cap_in_brief(sheet: Sheet, skill: str, needs: Sequence[Need]) -> str:
    """Empty if nothing holds the power below the level of its psionic skill."""
    lowest = min(needs, key=lambda need: (need.level(sheet), not need.required), default=None)
    if lowest is None or lowest.level(sheet) >= level_applied(sheet, skill)[0]:
        return ""
    if level := lowest.level(sheet):
        return f"Capped at level {level}"
    return f"Needs {lowest.name}" if lowest.required else f"Unskilled without {lowest.name}"


def strength(sheet: Sheet, level: int, willpower: int, booster: int = 1) -> Line:
    negative = -sheet.rating("PSY") if sheet.trait(NEGATIVE) and sheet.rating("PSY") < 0 else 0
    terms: tuple[Term, ...] = (Term("WIL", willpower), Term("Psychokinesis", level), Term("base", 3))
    terms += nonzero(Term("Negative Psyche", negative))
    notes = ["At least 1" if total(terms) < 1 else "", f"Times booster Rating {booster}" if booster > 1 else ""]
    value = max(1, total(terms)) * booster
    note = ". ".join(filter(None, notes))
    return Line("Psychokinetic Strength", value, terms=terms, note=note, reveals_stats_of=(sheet.ref,), key="strength")


def boosters(vehicle: Sheet) -> dict[str, int]:
    return {} if vehicle.having(SHUT_DOWN) or is_destroyed(vehicle) else vehicle.boosters


def band_ends(strength: int) -> dict[str, int]:
    return {band: 5 * strength * multiple for band, (_, multiple) in BANDS.items()}


def in_hexes(metres: int, hex_m: int) -> int:
    return (2 * metres + hex_m) // (2 * hex_m)


def range_term(band: str) -> Term:
    return Term("point blank" if band == "point-blank" else f"{band} range", RANGE_MODIFIERS[band])


def range_modifier(strength: int, metres: float) -> Term:
    if metres <= POINT_BLANK_M:
        return range_term("point-blank")
    for band, end in band_ends(strength).items():
        if metres <= end:
            return range_term(band)
    raise Refused(f"Out of range: Strength {strength} reaches {band_ends(strength)['extreme']:,} m.", "distance_m")


def stance(sheet: Sheet) -> str:
    """The one chosen last. Taking flight counts as choosing to run."""
    for condition in reversed(sheet.having(STANCE, MAINTAIN)):
        if condition.kind == STANCE and condition.key in STANCES:
            return condition.key
        if condition.kind == MAINTAIN and condition.key == FLIGHT:
            return "combat"
    return "combat" if sheet.having(ENCOUNTER) else "walking"


def active_limit(sheet: Sheet, skill: str) -> int:
    held = sheet.skill(skill)
    return (held.complexity if held else 1) + list(STANCES).index(stance(sheet))


def maintained(sheet: Sheet, skill: str) -> list[Condition]:
    powers = ((held, SPECIALIZATIONS.get(held.key.partition(".")[0])) for held in sheet.having(MAINTAIN))
    return [held for held, power in powers if power and power.skill == skill]


def maintains(sheet: Sheet, action: str) -> bool:
    return any(held.key == action for held in sheet.having(MAINTAIN))
