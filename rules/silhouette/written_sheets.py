"""A sheet as it is written into a roll's scene, and into a file."""

from collections import Counter

from rules.compulsions import COMPULSION
from rules.silhouette.building import advancement
from rules.silhouette.sheet import DEEP_WOUND, FLESH_WOUND, Sheet, State, exhaustion_step
from rules.silhouette.skills import PSIONIC_SKILLS

# A file gives these as counts, of at most 99 each.
_COUNTED_IN_FILES = {like.label: like for like in (FLESH_WOUND, DEEP_WOUND, *map(exhaustion_step, PSIONIC_SKILLS))}
_MOST_COUNTED = 99


def for_scene(sheet: Sheet) -> Sheet:
    """Without what bears on no roll."""
    bare = sheet.with_conditions(tuple(c for c in sheet.conditions if c.kind not in (advancement.XP, COMPULSION)))
    return bare.but(
        driver=sheet.driver and for_scene(sheet.driver),
        weapons=tuple(weapon.but(note="") for weapon in sheet.weapons),
        armor_items=tuple(item.but(note="") for item in sheet.armor_items if item.worn),
        gear=(),
    )


def for_file(sheet: Sheet) -> Sheet:
    """With plain wounds and Exhaustion as counts."""
    counts, others = Counter[str](), []  # by label
    for condition in sheet.conditions:
        like = _COUNTED_IN_FILES.get(condition.label)
        if like and counts[like.label] < _MOST_COUNTED and condition.but(id=0) == like:
            counts[like.label] += 1
        else:
            others.append(condition.but(id=0) if condition.id else condition)
    steps = {skill: counts[exhaustion_step(skill).label] for skill in PSIONIC_SKILLS}
    state = State.model_construct(
        flesh_wounds=counts[FLESH_WOUND.label],
        deep_wounds=counts[DEEP_WOUND.label],
        exhaustion={skill: count for skill, count in steps.items() if count},
        conditions=tuple(others),
    )
    return sheet.but(state=state)
