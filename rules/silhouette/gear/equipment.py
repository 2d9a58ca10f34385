"""What a character carries: weapons, armor and other gear."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Annotated, Self, TypeVar

from pydantic import Field, model_validator

from rules.errors import Refused
from rules.silhouette.gear.armory import ARMOR, CLOSE_SKILLS, WEAPONS, ArmorStats, WeaponStats
from rules.silhouette.skills import ORDINARY_SKILLS
from rules.values import NAME_LENGTH, ListedOrCustom, Name, Phrase, Value, folded, one_of

MAX_WEAPONS, MAX_ARMOR_ITEMS, MAX_GEAR = 30, 20, 200
MAX_QUANTITY = 1_000_000
WEAPON_FIGURES = ("skill", "multiplier", "base_range_m", "shots", "accuracy", "rate_of_fire", "shock")
ARMOR_FIGURES = ("armor", "penalty")

Quantity = Annotated[int, Field(ge=1, le=MAX_QUANTITY)]


class _FightingGear(ListedOrCustom):
    """A weapon or a piece of armor."""

    @property
    @abstractmethod
    def stats(self) -> WeaponStats | ArmorStats: ...

    @property
    def key(self) -> str:
        """What tells it from the sheet's others of its kind: `knife` or `custom:Needler`."""
        return self.id or f"custom:{self.name}"

    @property
    def title(self) -> str:
        return self.name or self.stats.name


class Weapon(_FightingGear):
    """One from the catalogue has an `id`; a custom one has a `name`, a `skill` and its own figures."""

    noun = "A weapon"

    id: Annotated[str, one_of("weapon", ["", *WEAPONS])] = ""
    skill: Annotated[str, one_of("weapon skill", ["", *ORDINARY_SKILLS])] = ""
    multiplier: int = Field(
        default=0, ge=0, le=9999, description="With Melee or Hand-to-Hand, what it adds to its wielder's damage."
    )
    base_range_m: int = Field(default=0, ge=0, le=100_000)
    shots: int = Field(default=0, ge=0, le=1000, description="Between reloads. With 0, none are counted.")
    accuracy: int = Field(default=0, ge=-5, le=5)
    rate_of_fire: int = Field(default=0, ge=0, le=10)
    shock: int = Field(default=0, ge=0, le=30, description="The Intensity of stunning electricity in each hit.")
    quantity: Quantity = 1
    note: Phrase = ""

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.id:
            _refuse_figures(self, WEAPON_FIGURES, "comes from the list, so it")
        elif not self.skill:
            raise ValueError(f"{self.name} needs the skill that it is used with")
        elif self.skill in CLOSE_SKILLS:
            _refuse_figures(self, ("base_range_m", "rate_of_fire"), "is for close combat, so it")
        elif not self.multiplier:
            raise ValueError(f"{self.name} needs a damage multiplier")
        elif not self.base_range_m:
            raise ValueError(f"{self.name} needs a base range")
        return self

    @property
    def stats(self) -> WeaponStats:
        if self.id:
            return WEAPONS[self.id]
        return WeaponStats(self.name, **{figure: getattr(self, figure) for figure in WEAPON_FIGURES})


class ArmorItem(_FightingGear):
    """One from the catalogue has an `id`; a custom one has a `name` and its own figures."""

    noun = "Armor"

    id: Annotated[str, one_of("armor", ["", *ARMOR])] = ""
    armor: int = Field(default=0, ge=0, le=9999)
    penalty: int = Field(default=0, ge=0, le=10, description="What it takes off weapon attacks and Defense.")
    worn: bool = True
    quantity: Quantity = 1
    note: Phrase = ""

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.id:
            _refuse_figures(self, ARMOR_FIGURES, "comes from the list, so it")
        elif not self.armor:
            raise ValueError(f"{self.name} needs an armor rating")
        return self

    @property
    def stats(self) -> ArmorStats:
        return ARMOR[self.id] if self.id else ArmorStats(self.name, self.armor, self.penalty)


class GearItem(Value):
    """Anything else that is carried. No rule reads it."""

    name: Name
    quantity: Quantity = 1
    note: Phrase = ""

    @property
    def key(self) -> str:
        return self.name

    @property
    def title(self) -> str:
        return self.name


Item = Weapon | ArmorItem | GearItem
AnyItem = TypeVar("AnyItem", bound=Item)


def find_weapon(holder: str, weapons: Sequence[Weapon], wanted: str) -> Weapon:
    """The one with this id, key or name, in any letter case."""
    for weapon in weapons:
        if folded(wanted) == folded(weapon.key):
            return weapon
    for weapon in weapons:
        if folded(wanted) == folded(weapon.title):
            return weapon
    carried = ", ".join(weapon.title for weapon in weapons) or "none"
    raise Refused(f"{holder} has no weapon “{wanted[:NAME_LENGTH]}”. Weapons carried: {carried}.", "weapon")


def _refuse_figures(item: Weapon | ArmorItem, figures: Sequence[str], because: str) -> None:
    for figure in figures:
        if getattr(item, figure):
            raise ValueError(f"{item.title} {because} takes no {figure.removesuffix('_m').replace('_', ' ')}")


def refuse_namesakes(items: tuple[AnyItem, ...]) -> tuple[AnyItem, ...]:
    """Items are asked for by name, so no two of one kind may share one."""
    seen = set()
    for item in items:
        if folded(item.title) in seen:
            raise ValueError(f"{item.title} is listed twice. List it once, with a quantity")
        seen.add(folded(item.title))
    return items
