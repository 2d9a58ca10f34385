"""The columns of a roster spreadsheet. Each turns a cell into changes to a sheet's fields."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from rules.errors import RulesError
from rules.sheets import Fields
from rules.values import slug, unknown


@dataclass(frozen=True)
class Column:
    id: str  # the same for every spelling of its heading
    read: Callable[[str], Fields]
    last: bool = False  # it builds on the others


def whole_number(cell: str) -> str:
    """Takes 2, +2, −2 and 2.0, however a spreadsheet or its user wrote them."""
    tidy = re.sub("[−–]", "-", unicodedata.normalize("NFKC", cell)).lstrip("'").replace(" ", "")
    # Three digits after a mark could be thousands, so they are not guessed at.
    if re.fullmatch(r"[+-]?[0-9]{1,9}([.,][0-9]{1,2})?([eE][+-]?0?[0-9])?", tidy):
        number = Decimal(tidy.replace(",", "."))
        if number == int(number):
            return str(int(number))
    raise RulesError(f"“{cell[:30]}” is not a whole number.")


def ids(cell: str, what: str, names: Mapping[str, Any]) -> list[str]:
    """The ids of a list of names in one cell. `names` maps each id to its name."""
    known = {slug(spelling): id for id, name in names.items() for spelling in (id, name)}
    found = []
    for name in filter(slug, re.split(r"[,;|>\n]", cell)):
        if slug(name) not in known:
            raise RulesError(unknown(what, name.strip(), names) + ".")
        found.append(known[slug(name)])
    return found


def text_column(path: str) -> Column:
    return Column(path, lambda cell: {path: cell})


def number_column(path: str) -> Column:
    return Column(path, lambda cell: {path: whole_number(cell)})


def kind_column(kinds: Mapping[str, str]) -> Column:
    return Column("kind", lambda cell: {"kind": " ".join(ids(cell, "kind", kinds))})


@dataclass(frozen=True)
class Layout:
    headings: Mapping[str, Column]  # by the slug of each spelling
    template: list[list[str]]
    other: Callable[[str], Column | None] = lambda heading: None  # for headings that no list can hold

    def column(self, heading: str) -> Column | None:
        return self.headings.get(slug(heading)) or self.other(unicodedata.normalize("NFKC", heading))


COMMON = {"name": text_column("name"), "notes": text_column("notes"), "private-notes": text_column("private_notes")}
