"""The columns of a roster spreadsheet. Each turns a cell into changes to a sheet's fields."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal

from rules.errors import RulesError
from rules.sheets import Fields
from rules.values import slug, unknown

_LONGEST_HEADING, _LONGEST_NUMBER, _LONGEST_LIST = 100, 30, 1000
_NONE = frozenset({"n/a", "na", "none", "nil"})
_NAME_HEADINGS = frozenset(
    {"name", "names", "character", "npc", "enemy", "full-name"}
    | {f"{owner}-name" for owner in ("character", "character-s", "char", "npc", "enemy", "unit")}
)


@dataclass(frozen=True)
class Column:
    id: str  # the same for every spelling of its heading
    read: Callable[[str], Fields]
    is_text: bool = False
    builds_on_others: bool = False  # as a power does on its skill


def is_none(cell: str) -> bool:
    """Whether the cell says that there is nothing here, as a dash does."""
    return not cell.strip("'-‐‑‒–—―−－ ") or cell.casefold() in _NONE  # noqa: RUF001


def is_number_or_none(cell: str) -> bool:
    return is_none(cell) or bool(re.fullmatch(r"[-+−–]?\d[\d.,/ ]*", cell))


def whole_number(cell: str) -> str:
    """Takes 2, +2, −2 and 2.0, however a spreadsheet or its user wrote them."""
    tidy = unicodedata.normalize("NFKC", cell[:_LONGEST_NUMBER]).replace("−", "-").replace("–", "-").strip("' ")
    if re.fullmatch(r"[0-9]{1,3}[.,][0-9]{3}", tidy):
        raise RulesError(f"“{tidy}” could be thousands or a decimal. Write a whole number with no mark in it.")
    if re.fullmatch(r"[0-9]{1,3} [0-9]{3}", tidy):
        tidy = tidy.replace(" ", "")
    shaped = re.fullmatch(r"[+-]? ?[0-9]{1,9}([.,][0-9]{1,2})?([eE][+-]?0?[0-9])?", tidy)
    if shaped and len(cell) <= _LONGEST_NUMBER:
        number = Decimal(tidy.replace(",", ".").replace(" ", ""))
        if number == int(number):
            return str(int(number))
    raise RulesError(f"“{cell[:_LONGEST_NUMBER]}” is not a whole number.")


def names_in(cell: str, *, has_thousands: bool = False) -> list[str]:
    """The things that a cell lists. A comma inside brackets separates nothing, nor does one that marks thousands."""
    if len(cell) > _LONGEST_LIST:
        raise RulesError(f"A list can be at most {_LONGEST_LIST:,} letters long.")
    thousands = r"|(?<=\d),\d{3}(?!\d)" if has_thousands else ""
    names = re.findall(rf"(?:\([^()]*\){thousands}|[^,;|>\n])+", unicodedata.normalize("NFKC", cell))
    return [" ".join(name.replace("(", " (").split()) for name in names if name.strip()]


class NameList:
    """Reads a cell that lists things by name. `names` maps the id of each to its name."""

    def __init__(self, what: str, names: Mapping[str, str]) -> None:
        self.what, self.names = what, names
        self.ids_by_slug = {slug(spelling): id for id, name in names.items() for spelling in (id, name)}

    def id(self, name: str) -> str:
        if slug(name) not in self.ids_by_slug:
            raise RulesError(unknown(self.what, name, self.names) + ".")
        return self.ids_by_slug[slug(name)]

    def ids(self, cell: str) -> list[str]:
        return [self.id(name) for name in names_in(cell)]


def text_column(path: str) -> Column:
    return Column(path, lambda cell: {path: cell}, is_text=True)


def number_column(path: str) -> Column:
    return Column(path, lambda cell: {path: whole_number(cell)})


def kind_column(kinds: Mapping[str, str]) -> Column:
    names = NameList("kind", kinds)

    def read(cell: str) -> Fields:
        choices = f"Give one kind: {', '.join(kinds)}."
        try:
            ids = names.ids(cell)
        except RulesError as error:
            raise RulesError(f"{error} {choices}") from error
        if len(ids) != 1:
            raise RulesError(choices)
        return {"kind": ids[0]}

    return Column("kind", read)


def _heading_slug(heading: str) -> str:
    return slug(unicodedata.normalize("NFKC", heading)) if len(heading) <= _LONGEST_HEADING else ""


def is_name_heading(heading: str) -> bool:
    return _heading_slug(heading) in _NAME_HEADINGS


@dataclass(frozen=True)
class RosterLayout:
    headings: Mapping[str, Column]  # by the slug of each spelling
    template: list[list[str]]
    other_heading: Callable[[str], Column | None] = lambda heading: None  # for those that no list can hold
    derived: frozenset[str] = frozenset()  # the slugs of figures that follow from the other columns
    choice_names: Mapping[str, str] = field(default_factory=dict)  # by id, for fields that hold ids
    json_fields: tuple[str, ...] = ()  # how the paths begin of those that hold a whole thing, and are named by it

    def column(self, heading: str) -> Column | None:
        if not (heading_slug := _heading_slug(heading)):
            return None
        return self.headings.get(heading_slug) or self.other_heading(unicodedata.normalize("NFKC", heading))


COMMON = {
    **dict.fromkeys(sorted(_NAME_HEADINGS), text_column("name")),
    **dict.fromkeys(("notes", "note"), text_column("notes")),
    **dict.fromkeys(
        ("private-notes", "private-note", "gm-notes", "gm-s-notes", "dm-notes", "secrets", "secret-notes"),
        text_column("private_notes"),
    ),
}
