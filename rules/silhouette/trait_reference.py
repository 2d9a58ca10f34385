"""What the in-app reference says of perks and flaws."""

from rules.reference import Article
from rules.silhouette.base_traits import opposites
from rules.silhouette.trait_types import TraitType
from rules.silhouette.traits import TRAITS

_GROUP = "Perks and flaws"


def _article(trait: TraitType) -> Article:
    again = " It may be taken more than once." if trait.repeatable else ""
    parts = [("rule", f"{trait.about} {trait.price_list}.{again}")]
    if excluded := " or ".join(TRAITS[id].name for id in opposites(trait.id)):
        parts.append(("ruling", f"It cannot be held with {excluded}."))
    return Article(trait.id, trait.name, _GROUP, parts)


def trait_articles() -> list[Article]:
    return [_article(trait) for trait in TRAITS.values()]
