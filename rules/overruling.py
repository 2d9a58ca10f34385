"""What a GM can make of a roll, for one character."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from rules.actions import S
from rules.conditions import Effect
from rules.options import Option


@dataclass(frozen=True)
class Overruling(Generic[S]):
    options: Sequence[Option]
    effects: Callable[[S, Mapping[str, Any]], list[Effect]]
    replaces_harm: Callable[[Mapping[str, Any]], bool]
