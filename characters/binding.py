"""What each game supplies to this app: its rows, and the parts of its pages."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from characters.models import Character
from rules.sheets import Fields

if TYPE_CHECKING:
    from characters.builder import Builder


@dataclass(frozen=True)
class Rows:
    related: Sequence[str]  # what to prefetch for `read`
    read: Callable[[Character], dict[str, Any]]
    write: Callable[[Character, Any, Any], None]  # the character, the new sheet, and the old one or None


@dataclass(frozen=True)
class Pages:
    sheet: Callable[[Any, Any], dict[str, Any]]  # template context from a sheet and the rules
    builder: Callable[["Builder"], dict[str, Any]]
    addition: Callable[[str, Mapping[str, Any]], Fields]  # the changes that one of the builder's "add" forms asks for
