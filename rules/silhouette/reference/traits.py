"""What the in-app reference says of perks and flaws."""

from rules.reference import Article, Paragraph
from rules.silhouette.base_traits import LUCKY, opposites
from rules.silhouette.skills import SKILLS
from rules.silhouette.trait_modifiers import MODIFIERS, Reach
from rules.silhouette.trait_types import TraitType
from rules.silhouette.traits import TRAITS

_GROUP = "Perks and flaws"
_LUCKY = (
    "Choose it with a roll, or press it on the card of a fumble that you have just rolled. The second throw stands. "
    "The penalty that it turns is the roll's worst. It comes back when the GM starts a new evening in the log."
)
_OVERVIEW = Article(
    "perks-and-flaws",
    "Taking and counting perks and flaws",
    _GROUP,
    [
        ("rule", "Where the price is a range, the player picks it and says what it stands for."),
        (
            "ruling",
            "A modifier that always holds is added unasked. One that depends on the moment is a box on the rolls "
            "that it could touch, and reaches a defence only while it is kept applied.",
        ),
        ("ruling", "XP can buy any perk of the base game. Of the psionic ones, only Synergy can be learnt."),
    ],
)


def _reach_in_words(reach: Reach) -> str:
    if reach.everything:
        return "every roll"
    rolls = sorted(SKILLS[id].name for id in reach.skills)
    rolls += ["Health tests" if id == "HEA" else f"any roll with {id}" for id in reach.attributes]
    if reach.tests:
        rolls.append(f"and tests and custom skills of {' or '.join(reach.tests)}")
    return ", ".join(rolls)


def _article(trait: TraitType) -> Article:
    again = " It may be taken more than once." if trait.repeatable else ""
    parts: list[Paragraph] = [("rule", f"{trait.about} {trait.price_list}.{again}")]
    if excluded := " or ".join(TRAITS[id].name for id in opposites(trait.id)):
        parts.append(("ruling", f"It cannot be held with {excluded}."))
    if (modifier := MODIFIERS.get(trait.id)) and modifier.when:
        parts.append(("ruling", f"Its box is offered on {_reach_in_words(modifier.reach)}."))
    if trait.id == LUCKY:
        parts.append(("ruling", _LUCKY))
    return Article(trait.id, trait.name, _GROUP, parts)


def trait_articles() -> list[Article]:
    return [_OVERVIEW, *map(_article, TRAITS.values())]
