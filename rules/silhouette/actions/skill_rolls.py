"""Skill rolls and attribute tests: for a total, against a threshold, or against someone who resists."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from rules.actions import MAYBE_ONE, Action
from rules.errors import Refused
from rules.options import Choice, Flag, Option
from rules.results import Term
from rules.silhouette.house import Rules
from rules.silhouette.resolving import acting
from rules.silhouette.resolving.acting import SilhouetteAction, SilhouetteScene
from rules.silhouette.resolving.circumstances import SubjectOf
from rules.silhouette.resolving.opposition import OPPOSITION_OPTIONS, TESTED_ATTRIBUTES, opposition
from rules.silhouette.resolving.plan import Plan
from rules.silhouette.resolving.rolls import Roll, attribute_roll, fixed_threshold, skill_roll
from rules.silhouette.sheet import Sheet, Skill
from rules.silhouette.skills import ATTRIBUTES, ORDINARY_SKILLS, PSIONIC_SKILLS
from rules.silhouette.trait_modifiers import Subject

_OPTIONAL_THRESHOLD = acting.threshold_option(help="Leave it empty for just the total.", default=None)
_USUAL = "usual"
_OPPOSED = "With a target it is total against total, and a draw goes to the target. Any threshold must be beaten too."


def skill_options(sheet: Sheet, among: Sequence[str] | None = None) -> list[Option]:
    """The character's skills, best first, then those that they would roll unskilled."""
    held = [s for s in sheet.skills if s.id not in PSIONIC_SKILLS and (among is None or s.id in among or not s.id)]
    held.sort(key=lambda skill: (not skill.id, -skill.level))
    skills = {skill.key: f"{skill.title} {skill.level}" for skill in held if skill.id}
    for id in among or ORDINARY_SKILLS:
        if id not in skills:
            skills[id] = ORDINARY_SKILLS[id].name
            if sheet.skill(id):
                skills[id] += ", best field"
            elif sheet.skills:
                skills[id] += " (unskilled)"
    skills |= {skill.key: f"{skill.title} {skill.level}" for skill in held if not skill.id}
    names = ", ".join(name for skill in held for name in skill.specializations)
    return [
        Choice("skill", "Skill", skills),
        Choice("attribute", "Attribute", {_USUAL: "The skill's usual one", **ATTRIBUTES}, rare=True),
        Flag("specialized", "A specialization applies", help=names, offered=bool(names)),
    ]


def _skill_named(sheet: Sheet, key: str) -> Skill:
    return next((s for s in sheet.skills if s.key == key), None) or sheet.skill(key) or Skill(id=key)


def chosen_skill(scene: SilhouetteScene) -> Skill:
    return _skill_named(scene.actor, scene["skill"])


def _chosen_subject(sheet: Sheet, options: Mapping[str, Any]) -> Subject:
    skill = _skill_named(sheet, options["skill"])
    return Subject(skill.id, skill.usual_attribute if options["attribute"] == _USUAL else options["attribute"])


def chosen_roll(scene: SilhouetteScene, *, acts: bool) -> Roll:
    skill = chosen_skill(scene)
    if scene["specialized"] and not skill.specializations:
        raise Refused(f"{scene.actor.name} has no specialization in {skill.title}.", "specialized")
    attribute = _chosen_subject(scene.actor, scene.options).attribute
    roll = skill_roll(scene.actor, scene.rules, skill.title, skill.level, attribute, acting=acts, skill=skill.id)
    return roll.plus(Term("specialization", int(scene["specialized"])))


def _test(scene: SilhouetteScene, roll: Roll, rolled: str) -> Plan:
    """`rolled` is the id of the skill or the attribute."""
    roll, spent = acting.first_roll(scene, roll)
    threshold = None
    if scene["threshold"] is not None:
        threshold = fixed_threshold(scene.rules, scene["threshold"], reveals_stats_of=(scene.actor.ref,))
    if not scene.targets:
        return Plan(scene.actor, roll, threshold, costs=spent)
    opposed = opposition(scene, rolled, threshold)
    return Plan(scene.actor, roll, contests=[opposed.contest], lines=[opposed.line], costs=spent)


def _skill_test(scene: SilhouetteScene) -> Plan:
    skill = chosen_skill(scene)
    return _test(scene, chosen_roll(scene, acts=False), skill.id or skill.usual_attribute)


def _attribute_test(scene: SilhouetteScene) -> Plan:
    return _test(scene, attribute_roll(scene.actor, scene.rules, scene["attribute"]), scene["attribute"])


def _test_options(sheet: Sheet, subject: SubjectOf) -> list[Option]:
    return [*OPPOSITION_OPTIONS, _OPTIONAL_THRESHOLD, *acting.roll_options(sheet, subject)]


def _skill_test_options(sheet: Sheet, rules: Rules) -> list[Option]:
    return [*skill_options(sheet), *_test_options(sheet, partial(_chosen_subject, sheet))]


def _attribute_test_options(sheet: Sheet, rules: Rules) -> list[Option]:
    others = _test_options(sheet, lambda options: Subject(attribute=options["attribute"]))
    return [Choice("attribute", "Attribute", TESTED_ATTRIBUTES), *others]


SKILL_ROLLS: list[SilhouetteAction] = [
    Action(
        "skill-roll",
        "Skill roll",
        "Rolls",
        "Roll a die for each level and keep the highest. Unskilled, keep the lower of two. Choose a target if someone "
        "resists.",
        _skill_test,
        _skill_test_options,
        MAYBE_ONE,
        acting.is_person,
        usually_targetless=True,
        ruling=_OPPOSED,
        default="Unless you choose otherwise, Notice resists sneaking and faking, Stealth a search, Willpower charm "
        "and pressure, and Defense a shot. A custom skill meets a test of its attribute, and any other meets itself.",
    ),
    Action(
        "attribute-roll",
        "Attribute test",
        "Rolls",
        "Roll two dice as for level 2, and add the attribute or Health. Choose a target if someone resists.",
        _attribute_test,
        _attribute_test_options,
        MAYBE_ONE,
        acting.is_person,
        usually_targetless=True,
        ruling=_OPPOSED,
        default="Unless you choose otherwise, Willpower resists Appearance and Influence, and any other meets itself.",
    ),
]
