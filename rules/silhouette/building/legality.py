"""Whether a sheet keeps the rules, and what to do where it does not."""

from collections import Counter
from collections.abc import Iterator

from rules.sheets import Judgement, Problem, path
from rules.silhouette import body
from rules.silhouette.building import costs
from rules.silhouette.building.fields import trait_path
from rules.silhouette.building.ledger import lapsed_purchases
from rules.silhouette.building.trait_legality import trait_notes, trait_problems
from rules.silhouette.gear.protection import total_armor
from rules.silhouette.house import STYLES, Rules
from rules.silhouette.sheet import Sheet, Skill
from rules.silhouette.skills import (
    ATTRIBUTES,
    LEARNED_SKILLS,
    MAX_COMPLEXITY,
    MAX_LEVEL,
    PSIONIC_SKILLS,
    SKILLS,
    SPECIALIZATIONS,
    attribute_limit,
)
from rules.silhouette.traits import POWER, TRAITS
from rules.values import counted, signed


def specialization_lacks(sheet: Sheet, rules: Rules, id: str) -> list[str]:
    """What the character still needs for a psionic specialization."""
    power = SPECIALIZATIONS[id]
    lacks = ["the GM's leave, as it is barred here"] if rules.barred.get(id) else []
    if power.needs and all(sheet.level(skill) < power.needs_level for skill in power.needs):
        lacks.append(" or ".join(f"{SKILLS[skill].name} {power.needs_level}" for skill in power.needs))
    return lacks + [SPECIALIZATIONS[other].name for other in power.needs_powers if not sheet.has_power(other)]


def skill_problems(sheet: Sheet, rules: Rules, skill: Skill) -> Iterator[Problem]:
    name, level = skill.title, path("level", skill.key)
    if skill.level > MAX_LEVEL:
        yield Problem(f"level:{skill.key}:{skill.level}", f"Lower {name} to level {MAX_LEVEL} or less.", level)
    if skill.complexity > MAX_COMPLEXITY:
        id = f"complexity:{skill.key}:{skill.complexity}"
        yield Problem(id, f"Lower the Complexity of {name} to {MAX_COMPLEXITY} or less.", path("complexity", skill.key))
    if not skill.level and (skill.specializations or skill.complexity > 1):
        yield Problem(f"unlearned:{skill.key}", f"Raise {name} to level 1, or remove what was bought for it.", level)
    if skill.id in LEARNED_SKILLS and max(skill.level, skill.complexity) > 3 and not skill.specializations:
        text = f"{name} needs a specialization to pass 3. Add one, or lower it."
        yield Problem(f"learned:{skill.key}", text, level)
    if skill.id not in PSIONIC_SKILLS:
        return
    if skill.id not in sheet.trait_skills(POWER):
        text = f"{name} needs Psionic Power. Take the perk for it, or remove the skill."
        yield Problem(f"power:{skill.id}", text, path("trait", POWER, skill.id))
    for id in skill.specializations:
        power, field = SPECIALIZATIONS[id], path("specialization", skill.key, id)
        if power.skill != skill.id:
            yield Problem(
                f"misplaced:{id}", f"{power.name} belongs under {SKILLS[power.skill].name}. Move it there.", field
            )
        elif lacks := ", ".join(specialization_lacks(sheet, rules, id)):
            yield Problem(
                f"needs:{id}:{lacks}", f"{power.name} needs {lacks}. Get that, or remove {power.name}.", field
            )


def _repeats(sheet: Sheet) -> Iterator[Problem]:
    named = [(skill.title, path("level", skill.key)) for skill in sheet.skills]
    for trait in sheet.traits:
        if not (trait.id and TRAITS[trait.id].repeatable):
            named.append((trait.title, trait_path(trait)))
        elif trait.note:
            named.append((trait.title_with_note, trait_path(trait)))
    for skill in sheet.skills:
        named += [(f"{skill.title}: {name}", path("specialization", skill.key, name)) for name in skill.specializations]
    counts = Counter(name.casefold() for name, _ in named)
    for folded, (name, field) in {name.casefold(): (name, field) for name, field in named}.items():
        if counts[folded] > 1:
            yield Problem(f"twice:{folded}", f"{name} is on the sheet twice. Remove one.", field)


def _ledger_problems(sheet: Sheet) -> Iterator[Problem]:
    for number in lapsed_purchases(sheet):
        label = sheet.purchases[number].label
        yield Problem(f"lapsed:{number}", f"XP paid for {label}, which is gone. Refund it under Experience.")


def _budget_problems(sheet: Sheet, rules: Rules, points: costs.Points) -> Iterator[Problem]:
    if points.cp_left < 0:
        cure = "Lower an attribute" + (" or take fewer emergency dice." if points.dice else ".")
        over = counted(-points.cp_left, "character point")
        yield Problem(f"cp:{points.cp_left}", f"{over} over budget. {cure}", max(ATTRIBUTES, key=sheet.rating))
    if points.sp_left < 0:
        over = counted(-points.sp_left, "skill point")
        yield Problem(
            f"sp:{points.sp_left}", f"{over} over budget. Lower a skill, drop a perk or take a flaw.", "level"
        )
    flaws = costs.flaw_points(sheet)
    if rules.flaw_cap is not None and flaws > rules.flaw_cap:
        yield Problem(
            f"flaws:{flaws}", f"Flaws give {flaws} points and this table allows {rules.flaw_cap}. Drop one.", "trait"
        )
    for attribute, name in ATTRIBUTES.items():
        rating, limit = sheet.rating(attribute) - sheet.times_bought(attribute), attribute_limit(attribute)
        if abs(rating) > limit:
            yield Problem(
                f"rating:{attribute}:{rating}", f"Bring {name} to between {signed(-limit)} and +{limit}.", attribute
            )


def _notes(sheet: Sheet, rules: Rules, points: costs.Points) -> Iterator[str]:
    if points.sp_left > 0:
        yield f"{counted(points.sp_left, 'skill point')} left to spend."
    flaws, advised = costs.flaw_points(sheet), STYLES[rules.style].flaw_cap
    if rules.flaw_cap is None and flaws > advised:
        yield f"Flaws give {flaws} points, above the advised {advised}."
    for skill in sheet.skills:
        if skill.id in PSIONIC_SKILLS and not skill.specializations:
            yield f"{skill.title} has no power to use until you pick a specialization."
    yield from trait_notes(sheet)


def judge(sheet: Sheet, rules: Rules) -> Judgement:
    if sheet.kind != "person":
        return Judgement(figures={"size": sheet.size, "armor": sheet.armor})
    points, budgeted = costs.points(sheet, rules), sheet.budget != "none"
    problems = list(_budget_problems(sheet, rules, points)) if budgeted else []
    problems += [problem for skill in sheet.skills for problem in skill_problems(sheet, rules, skill)]
    return Judgement(
        (*problems, *trait_problems(sheet), *_repeats(sheet), *_ledger_problems(sheet)),
        tuple(_notes(sheet, rules, points)) if budgeted else (),
        {
            "cp_spent": points.cp_spent,
            "sp_spent": points.sp_spent,
            **({"cp_left": points.cp_left, "sp_left": points.sp_left} if budgeted else {}),
            "strength": body.strength(sheet),
            "health": body.health(sheet),
            "stamina": body.stamina(sheet),
            "wound_thresholds": list(body.wound_thresholds(sheet)),
            "wound_thresholds_with_armor": list(body.wound_thresholds(sheet, total_armor(sheet))),
            "system_shock": body.system_shock(sheet),
        },
    )
