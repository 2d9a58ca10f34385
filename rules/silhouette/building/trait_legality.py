"""Whether a sheet's perks and flaws keep the rules."""

from collections.abc import Iterator

from rules.sheets import Problem, path
from rules.silhouette.base_traits import OLD, YOUNG, opposites
from rules.silhouette.building.fields import trait_fields
from rules.silhouette.sheet import Sheet
from rules.silhouette.skills import ATTRIBUTES, PSIONIC_SKILLS, SKILLS
from rules.silhouette.traits import LATENT, NEGATIVE, NEUTRAL, POSITIVE, POWER, TRAITS, UNCONTROLLED, Trait

_AT_MOST_ZERO = {YOUNG: ("BLD", "KNO"), OLD: ("AGI", "FIT")}
_YOUNG_SKILL_LIMIT = 3


def trait_lacks(sheet: Sheet, id: str) -> list[str]:
    """What the character still needs for a perk or flaw."""
    power, latent = sheet.trait_skills(POWER), sheet.trait_skills(LATENT)
    lacks = []
    if TRAITS[id].needs == "power" and not power:
        lacks.append("Psionic Power")
    if TRAITS[id].needs == "latent" and not (power or latent):
        lacks.append("Psionic Power or Latent Psionic Power")
    if id == POSITIVE and sheet.rating("PSY") < 1:
        lacks.append("PSY +1 or more")
    if id == NEGATIVE and sheet.rating("PSY") > -1:
        lacks.append("PSY −1 or less")
    if id == NEUTRAL and (power or latent or any(map(sheet.skill, PSIONIC_SKILLS))):
        lacks.append("a character with no psionic perk or skill")
    return lacks


def opposites_held(sheet: Sheet, id: str) -> list[str]:
    return [other for other in opposites(id) if sheet.trait(other)]


def _first_field(trait: Trait) -> str:
    return next(iter(trait_fields(trait)), "trait")


def _price_problems(trait: Trait) -> Iterator[Problem]:
    kind = TRAITS[trait.id]
    if kind.per and not trait.cost:
        yield Problem(f"empty:{trait.id}", f"Give {trait.title} a {kind.per}, or remove it.", _first_field(trait))
    if kind.prices and trait.points not in kind.prices:
        given = f", not {abs(trait.points)}" if trait.points else ""
        text = f"{trait.title} {kind.price_list.lower()}{given}. Choose its points, or remove it."
        yield Problem(f"price:{trait.key}:{trait.points}", text, _first_field(trait))


def _age_problems(sheet: Sheet) -> Iterator[Problem]:
    for id, attributes in _AT_MOST_ZERO.items():
        for attribute in attributes:
            if sheet.trait(id) and (rating := sheet.rating(attribute)) > 0:
                text = (
                    f"{TRAITS[id].name} allows {ATTRIBUTES[attribute]} of at most 0. Lower it, or be rid of the flaw."
                )
                yield Problem(f"age:{attribute}:{rating}", text, attribute)
    for skill in sheet.skills if sheet.trait(YOUNG) else ():
        for name, value in (("level", skill.level), ("Complexity", skill.complexity)):
            if value > _YOUNG_SKILL_LIMIT:
                text = f"Young allows no {name} above {_YOUNG_SKILL_LIMIT}. Lower {skill.title}, or be rid of the flaw."
                yield Problem(f"age:{name}:{skill.key}:{value}", text, path(name.lower(), skill.key))


def _psionic_skill_problems(sheet: Sheet) -> Iterator[Problem]:
    power, latent = sheet.trait_skills(POWER), sheet.trait_skills(LATENT)
    for id in PSIONIC_SKILLS:
        name = SKILLS[id].name
        if id in power and id in latent:
            yield Problem(
                f"both:{id}", f"{name} cannot be both Power and Latent. Remove one.", path("trait", LATENT, id)
            )
        if id in sheet.trait_skills(UNCONTROLLED) and (power or latent) and id not in power + latent:
            text = f"{name} must be Power or Latent to be Uncontrolled. Untick it."
            yield Problem(f"uncontrolled:{id}", text, path("trait", UNCONTROLLED, id))


def trait_problems(sheet: Sheet) -> Iterator[Problem]:
    for trait in sheet.traits:
        if not trait.id:
            continue
        yield from _price_problems(trait)
        if lacks := " and ".join(trait_lacks(sheet, trait.id)):
            text = f"{trait.title} needs {lacks}. Change that, or remove it."
            yield Problem(f"needs:{trait.id}:{lacks}", text, _first_field(trait))
        for other in opposites_held(sheet, trait.id):
            if trait.id < other:  # once for each pair
                text = f"{trait.title} and {TRAITS[other].name} are opposites. Be rid of one."
                yield Problem(f"opposites:{trait.id}:{other}", text, _first_field(trait))
    yield from _psionic_skill_problems(sheet)
    yield from _age_problems(sheet)


def trait_notes(sheet: Sheet) -> Iterator[str]:
    unexplained = (t.title for t in sheet.traits if t.id and TRAITS[t.id].asks_for_note and not t.note)
    for title in dict.fromkeys(unexplained):
        yield f"Say what {title} stands for."
