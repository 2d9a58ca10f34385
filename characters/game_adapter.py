"""What each game supplies to this app: the parts of its pages."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from characters.builder import Builder
from characters.builder_sections import Section
from rules.actions import R, S
from rules.sheets import Fields


@dataclass(frozen=True)
class Pages(Generic[S, R]):
    sheet: Callable[[S, R], dict[str, Any]]  # the template context of the sheet
    builder: Callable[[Builder[S, R]], dict[str, Any]]  # the template context of the builder
    sections: Callable[[S], Sequence[Section]]  # those of the builder
    addition: Callable[[str, Mapping[str, Any]], Fields]  # the changes that one of the builder's "add" forms asks for
    removed_by_button: frozenset[str] = frozenset()  # kinds of field that emptying the box must not remove
