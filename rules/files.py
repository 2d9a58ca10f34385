"""Reading JSON files, within limits."""

import json
import re
from collections import Counter
from collections.abc import Callable
from typing import Any, TypeVar

from rules.errors import RulesError

T = TypeVar("T")
MAX_DEPTH = 20
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise RulesError(f"This file is damaged: the key “{key[:60]}” is given twice in one place.")
    return data


def _check(data: Any) -> None:
    """Refuses deep nesting, and text that could not be stored."""
    level = [data]
    for _ in range(MAX_DEPTH):
        inner: list[Any] = []
        for item in level:
            if isinstance(item, dict):
                inner += (*item, *item.values())
            elif isinstance(item, list):
                inner += item
            elif isinstance(item, str) and _UNSTORABLE.search(item):
                raise RulesError("This file is damaged: its text holds a broken character.")
        if not (level := inner):
            return
    raise RecursionError


def _not_a_number(word: str) -> None:
    raise RulesError(f"This file is damaged: {word} is not a number.")


def read_json(content: bytes | bytearray, *, first_line: int = 1) -> Any:
    """`first_line` is where the content starts in its file."""
    try:
        data = json.loads(content, object_pairs_hook=_without_repeats, parse_constant=_not_a_number)
        _check(data)
    except json.JSONDecodeError as error:
        where = f"line {first_line + error.lineno - 1}, column {error.colno}"
        raise RulesError(f"This file is damaged, or is not one of Psiweb's: it cannot be read at {where}.") from None
    except UnicodeDecodeError:
        raise RulesError("This file is not UTF-8 text. Save it as UTF-8.") from None
    except ValueError:
        raise RulesError("This file is damaged: it holds a number that is far too long.") from None
    except RecursionError:
        raise RulesError(f"This file is nested more than {MAX_DEPTH} deep.") from None
    return data


def read_items(content: bytes | bytearray) -> list[Any]:
    """A file holds one item or a list."""
    data = read_json(content)
    if data == []:
        raise RulesError("This file holds an empty list.")
    return data if isinstance(data, list) else [data]


def each(items: list[Any], read: Callable[[Any], T]) -> list[T]:
    """Reads every item. Among several, an error says which."""
    found = []
    for number, item in enumerate(items, 1):
        try:
            found.append(read(item))
        except RulesError as error:
            raise RulesError(f"item {number}: {error}" if len(items) > 1 else str(error)) from None
    return found
