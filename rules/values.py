"""The base of every value that is read from a file or a form."""

import re
import unicodedata
from collections.abc import Collection
from difflib import get_close_matches
from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints, ValidationError, model_validator

from rules.errors import RulesError, explain

NAME_LENGTH = 60
NOTES_LENGTH = 10_000

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # all but the tab and the newline
_ACCENTS_AND_INVISIBLES = re.compile(
    r"[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff"  # accents on Latin, Greek and Cyrillic letters
    r"\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u065f\u0670"  # the optional vowel points of Hebrew and Arabic
    r"\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]"  # soft hyphens, joiners and direction marks
)
_PLAIN_SPELLINGS = str.maketrans(
    {
        **dict.fromkeys('"`‘’‚‛“”„‟‹›«»′ʹʻʼ', "'"),  # noqa: RUF001
        **dict.fromkeys("‐‒–—―−", "-"),  # noqa: RUF001
        # Unicode does not decompose these letters, but people without them on their keyboard type them so.
        **{"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ŧ": "t", "æ": "ae", "œ": "oe", "þ": "th"},
        "\N{LATIN SMALL LETTER DOTLESS I}": "i",
    }
)


def has_control_characters(text: str) -> bool:
    """Or half of a surrogate pair, which JSON can spell and no database can store."""
    return bool(_CONTROL_CHARACTERS.search(text) or re.search(r"[\ud800-\udfff]", text))


def read_prose(typed: str, what: str, most: int, field: str) -> str:
    """What someone typed, over any number of lines. `what` begins an error's sentence, as "An answer" would."""
    text = typed.replace("\r\n", "\n").replace("\r", "\n").strip()
    if len(text) > most:
        raise RulesError(f"{what} holds at most {most:,} characters, and this has {len(text):,}.", field)
    if has_control_characters(text):
        raise RulesError(f"{what} cannot hold control characters.", field)
    return text


def _prose(text: str) -> str:
    text = text.replace("\r\n", "\n")
    if _CONTROL_CHARACTERS.search(text):
        raise ValueError("Text cannot hold control characters")
    return text


def _one_line(text: str) -> str:
    return " ".join(_prose(text).split())


Label = Annotated[str, StringConstraints(strip_whitespace=True, max_length=NAME_LENGTH), AfterValidator(_one_line)]
Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=NAME_LENGTH), AfterValidator(_one_line)
]
Phrase = Annotated[str, StringConstraints(max_length=500), AfterValidator(_prose)]
Notes = Annotated[str, StringConstraints(max_length=NOTES_LENGTH), AfterValidator(_prose)]


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    @classmethod
    def read(cls, data: Any, *, located: bool = True) -> Self:
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise explain(error, located=located) from None

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


class ListedOrCustom(Value):
    """Something that is either picked from a catalogue by its `id`, or made up under a `name` of its own."""

    noun: ClassVar[str]  # as it begins a sentence

    id: str = ""
    name: Label = ""

    @model_validator(mode="after")
    def _has_id_or_name(self) -> Self:
        if bool(self.id) == bool(self.name):
            raise ValueError(f"{self.noun} has either an id from the list or a name of its own")
        return self


def folded(text: str) -> str:
    """Text as searches and name comparisons read it: "José O’Neil" and "JOSE O'NEIL" give the same.

    Case, accents, compatibility forms (such as full-width letters), invisible characters, runs of spaces and the style
    of quote marks and dashes make no difference. Marks that spell another sound, as in Japanese or Hindi, are kept.
    """
    # The acute accent is typed as an apostrophe, but would decompose into a space and an accent.
    decomposed = unicodedata.normalize("NFKD", text.replace("´", "'"))  # noqa: RUF001
    decomposed = unicodedata.normalize("NFKD", decomposed.casefold())
    bare = _ACCENTS_AND_INVISIBLES.sub("", decomposed).translate(_PLAIN_SPELLINGS)
    return " ".join(unicodedata.normalize("NFC", bare).split())


def slug(name: str) -> str:
    """The id of a name in a catalogue: "Demolition/Traps" is `demolition-traps`."""
    return re.sub(r"[\W_]+", "-", name.casefold()).strip("-")


def unknown(what: str, given: str, known: Collection[str]) -> str:
    """A message for an id that no catalogue holds, with the nearest one that does exist."""
    near = get_close_matches(given[:NAME_LENGTH].lower(), known, n=1)
    return f"There is no {what} “{given[:NAME_LENGTH]}”" + (f" (the nearest is “{near[0]}”)" if near else "")


def one_of(what: str, known: Collection[str]) -> AfterValidator:
    """Accepts an id from `known`, in any letter case."""
    spellings = {slug(id): id for id in known}

    def check(given: str) -> str:
        if slug(given) not in spellings:
            raise ValueError(unknown(what, given, known))
        return spellings[slug(given)]

    return AfterValidator(check)


def plain_number(typed: str) -> str:
    """As Python reads it. A comma before one or two digits is a decimal point; before three it could mark thousands."""
    return re.sub(r",(?=\d\d?$)", ".", typed.strip().replace("−", "-"))


def with_minus_sign(number: int | str) -> str:
    """For display: with a true minus sign in place of the hyphen."""
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    return with_minus_sign(f"{number:+d}") if number else "0"


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def full_stop(text: str) -> str:
    return text if text.rstrip("”").endswith((".", "!", "?", "…")) else f"{text}."
