"""The catalogue of perks and flaws, and one of them as a sheet holds it."""

from collections.abc import Iterable
from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.silhouette.base_traits import BASE_FLAWS, BASE_PERKS, WEALTH_PRICE, WEALTHY
from rules.silhouette.skills import PSIONIC_SKILLS
from rules.silhouette.trait_types import TraitType
from rules.values import Label, ListedOrCustom, one_of

MAX_TRAITS, MAX_TRAIT_NUMBER = 60, 9999
POWER, LATENT, UNCONTROLLED = "psionic-power", "latent-psionic-power", "uncontrolled-psionics"
POSITIVE, NEGATIVE, NEUTRAL, SYNERGY = "positive-psyche", "negative-psyche", "neutral-mind", "psionic-synergy"
FEEDBACK, EXHAUSTION, OBVIOUS = "psionic-feedback", "psionic-exhaustion", "obvious-psionics"

PSIONIC_TRAITS = {
    trait.id: trait
    for trait in (
        TraitType(
            POWER, "Psionic Power", 3, "Opens a psionic skill to you. All three together cost 8.", "skill", all_three=8
        ),
        TraitType(LATENT, "Latent Psionic Power", 1, "A sleeping talent that XP can wake later.", "skill"),
        TraitType(POSITIVE, "Positive Psyche", 5, "Your PSY comes off pass-or-fail psionic thresholds.", "", "latent"),
        TraitType(NEGATIVE, "Negative Psyche", 5, "A PSY below 0 adds to Psychokinetic Strength.", "", "latent"),
        TraitType(NEUTRAL, "Neutral Mind", 10, "No Telepathy touches you, and you can have no psionics."),
        TraitType(SYNERGY, "Psionic Synergy", 2, "Use a power jointly with others who have this.", "", "power", False),
        TraitType(UNCONTROLLED, "Uncontrolled Psionics", -3, "Two levels lower when you will it.", "skill", "latent"),
        TraitType(FEEDBACK, "Psionic Feedback", -5, "Each psionic fumble gives you a Flesh Wound.", "", "power"),
        TraitType(EXHAUSTION, "Psionic Exhaustion", -4, "Each use costs a level until you rest.", "", "power"),
        TraitType(
            OBVIOUS, "Obvious Psionics", -1, "Onlookers add its Rating to spot what you are.", "rating", "latent"
        ),
    )
}
BASE_TRAITS = {trait.id: trait for trait in (*BASE_PERKS, *BASE_FLAWS)}
TRAITS = PSIONIC_TRAITS | BASE_TRAITS


class Trait(ListedOrCustom):
    """One from the catalogue has an `id`, and a custom one a `name`."""

    noun = "A perk or flaw"

    id: Annotated[str, one_of("perk or flaw", ["", *TRAITS])] = ""
    points: int = Field(
        default=0, ge=-100, le=100, description="Negative for a flaw. For a custom one, or a choice of prices."
    )
    skills: tuple[Annotated[str, one_of("psionic skill", PSIONIC_SKILLS)], ...] = Field(default=(), max_length=3)
    rating: int = Field(default=0, ge=0, le=99)
    note: Label = Field(default="", description="What it stands for.")
    number: int = Field(
        default=1, ge=1, le=MAX_TRAIT_NUMBER, description="Tells apart those taken more than once. It can be left out."
    )

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.id in BASE_TRAITS:
            self._normalize_price(BASE_TRAITS[self.id])
        kind = TRAITS.get(self.id)
        for key, given, fits in (
            ("skills", self.skills, kind and kind.per == "skill"),
            ("rating", self.rating, kind and kind.per == "rating"),
            ("points", self.points, not kind or kind.prices),
            ("note", self.note, not kind or kind.per != "skill"),
            ("number", self.number > 1, kind and kind.repeatable),
        ):
            if given and not fits:
                raise ValueError(f"{self.title} takes no {key}")
        if len(set(self.skills)) < len(self.skills):
            raise ValueError(f"{self.title} names a skill twice")
        return self

    def _normalize_price(self, kind: TraitType) -> None:
        """A file may state a fixed price, leave out a usual one, or give a rating as points and points as a rating."""
        points, rating = self.points, self.rating
        if points and (points < 0) != kind.is_flaw:
            what = "a flaw, so its points are negative" if kind.is_flaw else "a perk, so its points are positive"
            raise ValueError(f"{kind.name} is {what}")
        if self.id == WEALTHY and rating:
            if points not in (0, rating, WEALTH_PRICE * rating):
                raise ValueError(f"{kind.name} {kind.price_list.lower()}, so rating {rating} cannot cost {points}")
            points, rating = points or WEALTH_PRICE * rating, 0
        elif kind.prices:
            if not points and kind.has_usual_price:
                points = kind.points
        elif points:
            if kind.per and not rating:
                rating = min(99, points // kind.points)
            if points != kind.cost(rating or 1):
                raise ValueError(f"{kind.name} {kind.price_list.lower()}, not {abs(points)}")
            points = 0
        object.__setattr__(self, "points", points)
        object.__setattr__(self, "rating", rating)

    @property
    def key(self) -> str:
        """What tells it from the sheet's others from the catalogue: `lucky`, `quirk` or `quirk:2`."""
        return self.id if self.number == 1 else f"{self.id}:{self.number}"

    @property
    def title(self) -> str:
        return self.name or TRAITS[self.id].name

    @property
    def title_with_note(self) -> str:
        return f"{self.title} ({self.note})" if self.note else self.title

    @property
    def cost(self) -> int:
        """By itself. What a Quirk gives also depends on the others."""
        if not self.id or TRAITS[self.id].prices:
            return self.points
        kind = TRAITS[self.id]
        return kind.cost({"skill": len(self.skills), "rating": self.rating, "": 1}[kind.per])


def numbered(traits: Iterable[Trait]) -> tuple[Trait, ...]:
    """The traits, with a number of its own for each that may be taken again and repeats an earlier one's."""
    listed = list(traits)
    keys = [trait.key for trait in listed]
    for place, trait in enumerate(listed):
        if trait.id and TRAITS[trait.id].repeatable and trait.key in keys[:place]:
            taken = {other.number for other in listed if other.id == trait.id}
            listed[place] = trait.but(number=min(set(range(1, len(listed) + 1)) - taken))
    return tuple(listed)
