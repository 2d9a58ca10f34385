"""A cache for parts of pages. They can echo whatever was typed, so it is bounded by size and not by count."""

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec

from django.utils.safestring import SafeString

P = ParamSpec("P")
ROOM = 4_000_000  # characters, for each function


def remembered(draw: Callable[P, SafeString]) -> Callable[P, SafeString]:
    """For a function of frozen values. When it is full, it starts afresh."""
    kept: dict[Any, SafeString] = {}
    used = 0

    @wraps(draw)
    def recall(*args: P.args, **kwargs: P.kwargs) -> SafeString:
        nonlocal used
        key = (*args, *kwargs.items())
        if (html := kept.get(key)) is None:
            html = kept[key] = draw(*args, **kwargs)
            used += len(html) + len(repr(key))
            if used > ROOM:
                kept.clear()
                used = 0
        return html

    return recall
