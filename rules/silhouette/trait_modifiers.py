"""What perks and flaws add to rolls: always, or only in some circumstance."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from rules.results import Term, nonzero
from rules.silhouette.sheet import Sheet
from rules.silhouette.skills import SKILLS
from rules.silhouette.traits import Trait
from rules.values import signed

CIRCUMSTANCE = "circumstance"  # the condition of one that holds until it is ended


@dataclass(frozen=True)
class Subject:
    """What is rolled. An attribute test and a custom skill have no `skill`, and a power has neither."""

    skill: str = ""
    attribute: str = ""


ANY_ROLL = Subject()  # one that only a modifier on all rolls touches


def subject_of_skill(id: str) -> Subject:
    return Subject(id, SKILLS[id].attribute)


@dataclass(frozen=True)
class Reach:
    """The rolls that a modifier could touch."""

    skills: tuple[str, ...] = ()
    tests: tuple[str, ...] = ()  # attributes, tested alone or with a custom skill
    attributes: tuple[str, ...] = ()  # whatever the skill
    everything: bool = False

    def covers(self, subject: Subject) -> bool:
        if self.everything or subject.attribute in self.attributes:
            return True
        return subject.skill in self.skills if subject.skill else subject.attribute in self.tests


@dataclass(frozen=True)
class Modifier:
    size: int | Callable[[Trait], int]
    reach: Reach
    when: str = ""  # the circumstance; empty for one that always holds
    is_sense: bool = False


def _half_its_points(trait: Trait) -> int:
    return trait.points // 2


ALL_ROLLS = Reach(everything=True)
_NOTICE, _HEALTH, _ANIMALS = Reach(("notice",)), Reach(attributes=("HEA",)), Reach(("animal-handling", "riding"))
_ESCAPING = Reach(("athletics", "defense", "hand-to-hand", "sleight-of-hand"), ("AGI", "FIT"))
_SOUND = Reach(("craft", "language", "notice", "performance-art"), ("CRE", "PER"))
_MOVING = Reach(("athletics", "defense", "performance-art", "riding", "stealth", "zero-g"), ("AGI", "FIT"))
_HANDLING = Reach(
    (
        *("archery", "gunnery", "hand-to-hand", "heavy-weapons", "melee", "small-arms", "throwing"),
        *("athletics", "personal-flight-device", "pilot", "riding", "sleight-of-hand", "survival"),
        *("craft", "demolition-traps", "disguise", "forgery", "medicine", "performance-art"),
        *("technical-sciences", "tinker", "visual-art"),
    ),
    ("AGI", "BLD", "CRE", "FIT"),
)
MODIFIERS = {
    "acute-hearing": Modifier(1, _NOTICE, "by hearing", is_sense=True),
    "acute-sight": Modifier(1, _NOTICE, "by sight", is_sense=True),
    "acute-smell": Modifier(1, _NOTICE, "by smell", is_sense=True),
    "acute-taste": Modifier(1, _NOTICE, "by taste", is_sense=True),
    "animal-kinship": Modifier(1, _ANIMALS),
    "double-jointed": Modifier(1, _ESCAPING, "to escape"),
    "influence": Modifier(_half_its_points, Reach(attributes=("INF",)), "in its sphere"),
    "perfect-pitch": Modifier(1, _SOUND, "about music or sound"),
    "photographic-memory": Modifier(_half_its_points, Reach(attributes=("KNO",)), "to recall"),
    "radiation-resistance": Modifier(1, _HEALTH, "against radiation"),
    "strong-immune-system": Modifier(1, _HEALTH, "against disease or drugs"),
    "animal-antipathy": Modifier(-1, _ANIMALS),
    "blind": Modifier(-2, _NOTICE),
    "deaf": Modifier(-2, _NOTICE),
    "lame": Modifier(-1, _MOVING, "to move"),
    "motion-sickness": Modifier(lambda trait: -trait.rating, ALL_ROLLS, "in motion"),
    "one-armed": Modifier(-1, _HANDLING, "to handle things"),
    "phobia": Modifier(-1, ALL_ROLLS, "in its presence"),
    "poor-hearing": Modifier(-1, _NOTICE, "by hearing", is_sense=True),
    "poor-sight": Modifier(-1, _NOTICE, "by sight", is_sense=True),
    "poor-smell-or-taste": Modifier(-1, _NOTICE, "by smell or taste", is_sense=True),
    "radiation-vulnerability": Modifier(-1, _HEALTH, "against radiation"),
    "weak-immune-system": Modifier(-1, _HEALTH, "against disease or drugs"),
}


@dataclass(frozen=True)
class HeldModifier:
    """The modifier of one perk or flaw on a sheet."""

    trait: Trait
    modifier: Modifier
    is_lasting: bool  # its circumstance holds until it is ended

    @property
    def term(self) -> Term:
        size = self.modifier.size
        return Term(self.trait.title_with_note, size(self.trait) if callable(size) else size)

    @property
    def option_id(self) -> str:
        return self.trait.key.replace("-", "_").replace(":", "_")

    @property
    def label(self) -> str:
        return f"{self.trait.title_with_note}: {self.modifier.when} ({signed(self.term.value)})"


def held_modifiers(sheet: Sheet) -> Iterator[HeldModifier]:
    for trait in sheet.traits:
        if modifier := MODIFIERS.get(trait.id):
            is_lasting = any(condition.key == trait.key for condition in sheet.having(CIRCUMSTANCE))
            yield HeldModifier(trait, modifier, is_lasting)


def circumstantial_modifiers(sheet: Sheet) -> list[HeldModifier]:
    return [held for held in held_modifiers(sheet) if held.modifier.when]


def unasked_terms(sheet: Sheet, subject: Subject) -> tuple[Term, ...]:
    """The modifiers that always hold, and those whose circumstance lasts."""
    holding = (held for held in held_modifiers(sheet) if held.is_lasting or not held.modifier.when)
    return nonzero(*(held.term for held in holding if held.modifier.reach.covers(subject)))
