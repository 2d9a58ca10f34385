"""What each game supplies to this app: the parts of its pages."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from rules.sheets import Fields

if TYPE_CHECKING:
    from characters.builder import Builder


@dataclass(frozen=True)
class Pages:
    sheet: Callable[[Any, Any], dict[str, Any]]  # template context from a sheet and the rules
    builder: Callable[["Builder"], dict[str, Any]]
    addition: Callable[[str, Mapping[str, Any]], Fields]  # the changes that one of the builder's "add" forms asks for
