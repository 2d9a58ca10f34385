"""A Silhouette sheet: a person, or an object or vehicle to aim at."""

from functools import cache
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from rules import sheets
from rules.conditions import Condition
from rules.silhouette.gear.equipment import (
    MAX_ARMOR_ITEMS,
    MAX_GEAR,
    MAX_WEAPONS,
    ArmorItem,
    GearItem,
    Weapon,
    refuse_namesakes,
)
from rules.silhouette.house import StyleId
from rules.silhouette.skills import ATTRIBUTES, PSIONIC_SKILLS, SKILLS, SPECIALIZATIONS
from rules.silhouette.traits import MAX_TRAITS, Trait, numbered
from rules.values import Label, ListedOrCustom, Name, Phrase, Value, one_of, slug, unknown

# What a sheet can hold at all. The rules allow less, and say so as problems.
RATING_BOUND, LEVEL_BOUND = 10, 20
MAX_PURCHASES = 2000
KINDS = {"person": "Person", "object": "Object", "vehicle": "Vehicle"}
PROTECTIONS = {"cold": "Cold", "space": "Space", "vacuum": "Vacuum", "high-pressure": "High pressure"}
WOUND, STUN, UNCONSCIOUS, DEAD, EXHAUSTED = "wound", "stun", "unconscious", "dead", "exhausted"
FLESH_WOUND = Condition(kind=WOUND, label="Flesh Wound", amount=1)
DEEP_WOUND = Condition(kind=WOUND, label="Deep Wound", amount=2)

Attribute = Annotated[str, one_of("attribute", ATTRIBUTES)]
PsionicSkill = Annotated[str, one_of("psionic skill", PSIONIC_SKILLS)]
Count = Annotated[int, Field(ge=0, le=99)]


@cache
def exhaustion_step(skill: str) -> Condition:
    return Condition(kind=EXHAUSTED, key=skill, amount=1, label=f"{SKILLS[skill].name} exhausted by a level")


class Skill(ListedOrCustom):
    """One from the catalogue has an `id`; a custom one has a `name` and an `attribute`."""

    noun = "A skill"

    id: Annotated[str, one_of("skill", ["", *SKILLS])] = ""
    attribute: Attribute | None = None
    field: Label = ""
    level: int = Field(default=0, ge=0, le=LEVEL_BOUND)
    complexity: int = Field(default=1, ge=1, le=LEVEL_BOUND)
    specializations: tuple[Name, ...] = Field(default=(), max_length=30)

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.field and not (self.id and SKILLS[self.id].takes_field):
            raise ValueError(f"{self.name or SKILLS[self.id].name} takes no field")
        if self.id in PSIONIC_SKILLS:
            for name in self.specializations:
                if slug(name) not in SPECIALIZATIONS:
                    raise ValueError(unknown("psionic specialization", name, SPECIALIZATIONS))
            object.__setattr__(self, "specializations", tuple(map(slug, self.specializations)))
        return self

    @property
    def key(self) -> str:
        """What tells it from the sheet's other skills: `notice`, `pilot:Hovercraft` or `custom:Cooking`."""
        return ":".join(filter(None, [self.id or "custom", self.name or self.field]))

    @property
    def title(self) -> str:
        return self.name or SKILLS[self.id].name + (f" ({self.field})" if self.field else "")

    @property
    def usual_attribute(self) -> str:
        return self.attribute or (SKILLS[self.id].attribute if self.id else "KNO")


class Purchase(Value):
    """Something bought with XP. `cp` and `sp` are what it would have cost at creation, which the budget excuses."""

    label: Phrase
    xp: int = Field(ge=0, le=10_000)
    cp: int = Field(default=0, ge=-1000, le=1000)
    sp: int = Field(default=0, ge=-1000, le=1000)
    before: dict[Phrase, Phrase] = {}
    after: dict[Phrase, Phrase] = {}
    refunded: bool = False


class State(sheets.State):
    flesh_wounds: Count = 0
    deep_wounds: Count = 0
    exhaustion: dict[PsionicSkill, Count] = {}


class Sheet(sheets.Sheet):
    always_written = ("attributes", "skills", "traits")

    game: Literal["silhouette"] = "silhouette"
    kind: Literal["person", "object", "vehicle"] = "person"
    style: StyleId = Field(default="adventurous", description="Counts only outside a campaign.")
    budget: Literal["ordinary", "player", "major", "none"] = "player"
    attributes: dict[Attribute, Annotated[int, Field(ge=-RATING_BOUND, le=RATING_BOUND)]] = {}
    skills: tuple[Skill, ...] = Field(default=(), max_length=100)
    traits: Annotated[tuple[Trait, ...], Field(max_length=MAX_TRAITS), AfterValidator(numbered)] = ()
    weapons: Annotated[tuple[Weapon, ...], Field(max_length=MAX_WEAPONS), AfterValidator(refuse_namesakes)] = ()
    armor_items: Annotated[
        tuple[ArmorItem, ...], Field(max_length=MAX_ARMOR_ITEMS), AfterValidator(refuse_namesakes)
    ] = ()
    gear: Annotated[tuple[GearItem, ...], Field(max_length=MAX_GEAR), AfterValidator(refuse_namesakes)] = ()
    emergency_dice: int = Field(default=0, ge=0, le=9999, description="All that it has had, spent ones too.")
    armor: int = Field(default=0, ge=0, le=9999)
    size: int = Field(default=1, ge=0, le=999)
    protections: tuple[Annotated[str, one_of("protection", PROTECTIONS)], ...] = Field(default=(), max_length=4)
    boosters: dict[PsionicSkill, Annotated[int, Field(ge=1, le=100)]] = {}
    driver: "Sheet | None" = None
    purchases: tuple[Purchase, ...] = Field(default=(), max_length=MAX_PURCHASES)
    state: State = State()

    @property
    def conditions(self) -> tuple[Condition, ...]:
        state = self.state
        if not (state.flesh_wounds or state.deep_wounds or state.exhaustion):
            return state.conditions
        steps = (exhaustion_step(skill) for skill, count in state.exhaustion.items() for _ in range(count))
        return (*[FLESH_WOUND] * state.flesh_wounds, *[DEEP_WOUND] * state.deep_wounds, *steps, *state.conditions)

    def rating(self, attribute: str) -> int:
        return self.attributes.get(attribute, 0)

    def skill(self, id: str, field: str = "") -> Skill | None:
        """The best of the skill's fields. If `field` is given: the best that begins so, or has no field."""
        held = [
            skill
            for skill in self.skills
            if skill.id == id and (not skill.field or skill.field.casefold().startswith(field))
        ]
        return max(held, key=lambda skill: skill.level, default=None)

    def level(self, id: str, field: str = "") -> int:
        skill = self.skill(id, field)
        return skill.level if skill else 0

    def trait(self, id: str) -> Trait | None:
        return next((trait for trait in self.traits if trait.id == id), None)

    def trait_skills(self, id: str) -> tuple[str, ...]:
        trait = self.trait(id)
        return trait.skills if trait else ()

    def has_power(self, specialization: str) -> bool:
        skill = self.skill(SPECIALIZATIONS[specialization].skill)
        return skill is not None and specialization in skill.specializations

    @property
    def bought(self) -> list[Purchase]:
        return [purchase for purchase in self.purchases if not purchase.refunded]

    def times_bought(self, path: str) -> int:
        return sum(path in purchase.after for purchase in self.bought)
