"""The catalogue of attributes, skills and psionic specializations."""

from dataclasses import dataclass
from functools import cached_property

from rules.values import slug

ATTRIBUTES = {
    "AGI": "Agility",
    "APP": "Appearance",
    "BLD": "Build",
    "CRE": "Creativity",
    "FIT": "Fitness",
    "INF": "Influence",
    "KNO": "Knowledge",
    "PER": "Perception",
    "PSY": "Psyche",
    "WIL": "Willpower",
}
MAX_LEVEL, MAX_COMPLEXITY = 10, 5


def attribute_limit(attribute: str) -> int:
    return 5 if attribute == "BLD" else 3


@dataclass(frozen=True)
class SkillType:
    id: str
    name: str
    attribute: str
    takes_field: bool


# A star marks a skill that takes a field.
_BY_ATTRIBUTE = {
    "AGI": "Archery, Athletics, Defense, Hand-to-Hand, Melee, Personal Flight Device, Pilot*, Riding, "
    "Sleight-of-Hand, Small Arms, Stealth, Throwing",
    "APP": "Interrogation, Seduction",
    "CRE": "Craft*, Demolition/Traps, Disguise, Forgery*, Language*, Medicine, Natural Sciences*, Navigation*, "
    "Performance Art*, Social Sciences*, Survival*, Teaching, Technical Sciences*, Tinker, Visual Art*, Telepathy",
    "FIT": "Zero-G",
    "INF": "Animal Handling, Business, Etiquette*, Information Warfare, Leadership, Negotiation, Streetwise",
    "KNO": "Trivia/Lore*",
    "PER": "Combat Sense, Gambling, Gunnery*, Heavy Weapons, Investigation, Notice, Sensitivity",
    "WIL": "Psychokinesis",
}
SKILLS = dict(
    sorted(
        (slug(name), SkillType(slug(name), name.rstrip("*"), attribute, name.endswith("*")))
        for attribute, names in _BY_ATTRIBUTE.items()
        for name in names.split(", ")
    )
)
PSIONIC_SKILLS = ("sensitivity", "telepathy", "psychokinesis")
ORDINARY_SKILLS = {id: skill for id, skill in SKILLS.items() if id not in PSIONIC_SKILLS}
# These need a specialization to pass 3 in level or Complexity.
LEARNED_SKILLS = ("medicine", "natural-sciences", "social-sciences", "technical-sciences")


@dataclass(frozen=True)
class Specialization:
    skill: str
    name: str
    about: str
    needs: tuple[str, ...] = ()  # any one of these skills
    needs_level: int = 1
    needs_powers: tuple[str, ...] = ()

    @cached_property
    def id(self) -> str:
        return slug(self.name)

    @property
    def prerequisites(self) -> str:
        skills = " or ".join(f"{SKILLS[id].name} {self.needs_level}" for id in self.needs)
        return ", ".join(filter(None, [skills, *(SPECIALIZATIONS[id].name for id in self.needs_powers)]))


_NOTICE, _NATURAL, _TECHNICAL = ("notice",), ("natural-sciences",), ("technical-sciences",)
SPECIALIZATIONS = {
    power.id: power
    for power in (
        Specialization("sensitivity", "Danger Sense", "Feel a threat before it lands."),
        Specialization("sensitivity", "Clairsentience", "Send your senses somewhere else."),
        Specialization("sensitivity", "Retrocognition", "Watch what once happened here."),
        Specialization("sensitivity", "Precognition", "Watch what may yet happen here."),
        Specialization("sensitivity", "Psychometry", "Read the traces on a thing or a place.", _NOTICE),
        Specialization("sensitivity", "Aura Reading", "See how a living thing is faring.", _NOTICE),
        Specialization("sensitivity", "Dowsing", "Feel your way to an object or a substance."),
        Specialization("telepathy", "Mind Reading", "Listen to thoughts and search memories."),
        Specialization("telepathy", "Empathy", "Know what someone feels."),
        Specialization("telepathy", "Empathic Projection", "Make someone feel what you choose."),
        Specialization("telepathy", "Mental Communication", "Talk mind to mind."),
        Specialization("telepathy", "Domination", "Give an order that must be obeyed."),
        Specialization("telepathy", "Mental Illusion", "Deceive someone's senses.", ("visual-art",)),
        Specialization("telepathy", "Locate Mind", "Find one mind among many.", _NOTICE),
        Specialization(
            "telepathy",
            "Psionic Surgery",
            "Rewrite memory and character.",
            ("social-sciences",),
            2,
            ("mind-reading", "domination", "mental-illusion", "empathic-projection"),
        ),
        Specialization("telepathy", "Mental Stun", "Daze a mind or knock it out."),
        Specialization("psychokinesis", "Telekinesis", "Strike, lift, throw and fly."),
        Specialization("psychokinesis", "Biokinesis", "Hurt or mend living bodies.", _NATURAL),
        Specialization("psychokinesis", "Electrokinesis", "Make and master electricity.", _NATURAL + _TECHNICAL),
        Specialization("psychokinesis", "Pyrokinesis", "Light, steer and smother fire."),
        Specialization("psychokinesis", "Cryokinesis", "Pull the heat out of things."),
        Specialization("psychokinesis", "Mechakinesis", "Work, build and wreck machines.", _TECHNICAL),
        Specialization("psychokinesis", "Teleportation", "Be elsewhere at once.", _NATURAL),
        Specialization("psychokinesis", "Force Fields", "Raise screens and walls of force.", _NATURAL),
        Specialization("psychokinesis", "Hydrokinesis", "Command liquids and gases."),
        Specialization("psychokinesis", "Geokinesis", "Heave earth and stone.", _NATURAL),
    )
}
