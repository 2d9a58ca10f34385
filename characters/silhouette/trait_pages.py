"""What the sheet, the builder and the experience page show of perks and flaws."""

from dataclasses import dataclass
from typing import Any

from campaigns.controls import Control, controls
from characters.builder import Builder, FieldForm
from characters.steppers import Stepper
from rules.errors import RulesError
from rules.sheets import ON, Fields, parts, path
from rules.silhouette.building import costs
from rules.silhouette.building.fields import note_path, trait_path
from rules.silhouette.building.trait_choices import free_key, higher_prices, obstacle, perk_options
from rules.silhouette.building.trait_legality import trait_lacks
from rules.silhouette.house import Rules
from rules.silhouette.sheet import Sheet
from rules.silhouette.skills import PSIONIC_SKILLS, SKILLS
from rules.silhouette.trait_types import TraitType
from rules.silhouette.traits import BASE_TRAITS, POWER, PSIONIC_TRAITS, TRAITS, Trait

LISTED_TRAIT = "listed-trait"  # the builder's addition of one from the catalogue
_RATINGS = range(1, 11)
_OWN_POINTS = Stepper(-100, 100)


def price_tag(points: int) -> str:
    return f"{points} SP" if points >= 0 else f"gives {-points} SP"


def needs_in_words(lacks: list[str]) -> str:
    return f" Needs {', '.join(lacks)}." if lacks else ""


@dataclass(frozen=True)
class Listing:
    """One line of the catalogue, for one character."""

    kind: TraitType
    obstacle: str
    addition: str = ""

    @property
    def words(self) -> str:
        """What a search looks through."""
        return f"{self.kind.name} {'flaws' if self.kind.is_flaw else 'perks'} {self.kind.about}"


def _listing(sheet: Sheet, kind: TraitType) -> Listing:
    if kind.id in PSIONIC_TRAITS:
        return _psionic_listing(sheet, kind)
    return Listing(kind, obstacle(sheet, kind), path(LISTED_TRAIT, free_key(sheet, kind)))


def _psionic_listing(sheet: Sheet, kind: TraitType) -> Listing:
    if kind.per == "skill":
        return Listing(kind, "Tick it under Psionics" if kind.id == POWER else "Tick it below")
    return Listing(kind, obstacle(sheet, kind), path(LISTED_TRAIT, kind.id))


def listed_trait_changes(key: str) -> Fields:
    """It comes at its usual or lowest price, which can then be changed."""
    kind = TRAITS.get(key.partition(":")[0])
    if kind is None:
        raise RulesError("The list has no such perk or flaw.")
    if kind.prices:
        return {path("trait", key): str(kind.points)}
    return {path("trait", key): "1" if kind.per else ON}


@dataclass(frozen=True)
class HeldTrait:
    trait: Trait
    price: str
    about: str
    field: FieldForm
    note: FieldForm


def _rating_prices(kind: TraitType) -> dict[int, int]:
    return {n: kind.cost(n) for n in _RATINGS}


def _held_trait(builder: Builder[Sheet, Rules], trait: Trait, cost: int) -> HeldTrait:
    kind, field = TRAITS[trait.id], trait_path(trait)
    if kind.prices:
        points = Stepper.priced({n: n for n in kind.prices}, "SP")
        meanings = "; ".join(f"{price_tag(n)}: {means}" for n, means in kind.prices.items() if means)
        form = builder.stepper_form(field, "Points", points, help=meanings)
    elif kind.per:
        form = builder.stepper_form(field, "Rating", Stepper.priced(_rating_prices(kind), "SP"))
    else:
        form = builder.field_form("flag", field, kind.name)
    note = builder.field_form("text", note_path(field), "What it stands for" if kind.asks_for_note else "Note")
    about = f"{kind.about} {kind.price_list}." if kind.price_in_words else kind.about
    return HeldTrait(trait, price_tag(cost), about, form, note)


def per_skill_trait_field(builder: Builder[Sheet, Rules], kind: TraitType, skill: str, label: str) -> FieldForm:
    others = len(set(builder.sheet.trait_skills(kind.id)) - {skill})
    price = kind.cost(others + 1) - kind.cost(others)
    return builder.field_form("flag", path("trait", kind.id, skill), label, tag=price_tag(price))


def _psionic_fields(builder: Builder[Sheet, Rules], kind: TraitType) -> dict[str, Any]:
    about, field = kind.about + needs_in_words(trait_lacks(builder.sheet, kind.id)), path("trait", kind.id)
    if kind.per == "skill":
        slots = [per_skill_trait_field(builder, kind, id, SKILLS[id].name) for id in PSIONIC_SKILLS]
        return {"id": kind.id, "name": kind.name, "about": about, "slots": slots}
    if kind.per == "rating":
        ratings = Stepper.priced({0: 0} | _rating_prices(kind), "SP", zero_is_none=True)
        return {"slots": [builder.stepper_form(field, kind.name, ratings, help=about)]}
    return {"slots": [builder.field_form("flag", field, kind.name, tag=price_tag(kind.points), help=about)]}


def builder_traits(builder: Builder[Sheet, Rules]) -> dict[str, Any]:
    sheet = builder.sheet
    priced = zip(sheet.traits, costs.trait_costs(sheet), strict=True)
    listed = sorted(TRAITS.values(), key=lambda kind: kind.name) if builder.is_open else []
    return {
        "catalogue": [_listing(sheet, kind) for kind in listed],
        "error": builder.error if parts(builder.typed.get("add", ""))[0] == LISTED_TRAIT else None,
        "held": [_held_trait(builder, trait, cost) for trait, cost in priced if trait.id in BASE_TRAITS],
        "psionic": [_psionic_fields(builder, kind) for kind in PSIONIC_TRAITS.values() if kind.id != POWER],
        "has_psionic": any(trait.id in PSIONIC_TRAITS and trait.id != POWER for trait in sheet.traits),
        "custom": [
            builder.stepper_form(trait_path(trait), trait.title_with_note, _OWN_POINTS, tag=price_tag(trait.points))
            for trait in sheet.traits
            if not trait.id
        ],
    }


@dataclass(frozen=True)
class TraitLine:
    title: str
    price: str
    about: str


def _trait_line(trait: Trait, cost: int) -> TraitLine:
    title, kind = trait.title_with_note, TRAITS.get(trait.id)
    if trait.skills:
        title += ": " + ", ".join(SKILLS[id].name for id in trait.skills)
    if trait.rating:
        title += f" {trait.rating}"
    means = kind.prices.get(trait.points) if kind else ""
    about = kind.about if kind and kind.id in BASE_TRAITS else ""
    return TraitLine(title, price_tag(cost) + (f" ({means})" if means else ""), about)


def sheet_traits(sheet: Sheet) -> list[TraitLine]:
    return [_trait_line(trait, cost) for trait, cost in zip(sheet.traits, costs.trait_costs(sheet), strict=True)]


@dataclass(frozen=True)
class PerkForSale:
    listing: Listing
    controls: list[Control]


def perks_for_sale(sheet: Sheet) -> list[PerkForSale]:
    perks = []
    for kind in BASE_TRAITS.values():
        if kind.is_flaw:
            continue
        can_be_raised = sheet.trait(kind.id) and higher_prices(sheet, kind)
        listing = Listing(kind, "" if can_be_raised else obstacle(sheet, kind))
        perks.append(PerkForSale(listing, controls(perk_options(sheet, kind), scope=f"perk-{kind.id}")))
    return perks
