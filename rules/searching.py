"""How every search compares the words that were typed with a text."""

import re

from rules.values import folded

_AMERICAN_SPELLINGS = {
    "defenc": "defens",
    "offenc": "offens",
    "armour": "armor",
    "colour": "color",
    "favour": "favor",
    "honour": "honor",
    "behaviour": "behavior",
    "metre": "meter",
    "centre": "center",
    "litre": "liter",
    "manoeuvre": "maneuver",
    "specialis": "specializ",
    "stabilis": "stabiliz",
    "paralyse": "paralyze",
    "analyse": "analyze",
}
_BRITISH_SPELLING = re.compile("|".join(_AMERICAN_SPELLINGS))
_THOUSANDS_SEPARATOR = re.compile(r"(?<=\d),(?=\d{3})")
_PUNCTUATION = ".,:;()[]·→"


def _words(text: str) -> list[str]:
    bare = _THOUSANDS_SEPARATOR.sub("", folded(text).replace("'", ""))
    return [word for piece in bare.split() if (word := piece.strip(_PUNCTUATION))]


def _respelled(text: str) -> str:
    return _BRITISH_SPELLING.sub(lambda found: _AMERICAN_SPELLINGS[found[0]], text)


def search_terms(typed: str) -> list[str]:
    """What a `searchable` text must all contain. The longest come first, as they rule out the most."""
    terms = sorted({_respelled(word) for word in _words(typed)}, key=lambda term: (-len(term), term))
    return [term for n, term in enumerate(terms) if not any(term in longer for longer in terms[:n])]


def searchable(text: str) -> str:
    """Each word of the text once. A British spelling stays beside the American one, so that part of it matches too."""
    words = " ".join(_words(text))
    return " ".join(dict.fromkeys(f"{words} {_respelled(words)}".split()))


def contains_terms(text: str, terms: list[str]) -> bool:
    words = searchable(text)
    return all(term in words for term in terms)
