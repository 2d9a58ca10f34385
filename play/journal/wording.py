"""Small helpers for the journal's sentences."""

from collections.abc import Sequence

from django.utils.text import Truncator

from rules.values import counted

_LONGEST_QUOTE = 240


def listed(names: Sequence[str], most: int | None = None) -> str:
    """Such as "A, B and C", or with `most`, "A, B and 7 others"."""
    if most is not None and len(names) > most + 1:
        names = [*names[:most], counted(len(names) - most, "other")]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def quoted(text: str) -> str:
    """On one line, and cut short if it is long."""
    return f"“{Truncator(' '.join(text.split())).chars(_LONGEST_QUOTE)}”"
