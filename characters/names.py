"""Names for new characters, so that no two at a table share one."""

import re
from collections.abc import Iterable, Sequence

from rules.values import NAME_LENGTH

_NUMBERED = re.compile(r"(?P<stem>.+) (?:(?P<bare>[1-9][0-9]{0,3})|\((?P<bracketed>[1-9][0-9]{0,3})\))")


def _numbered(stem: str, number: int) -> str:
    """A name that ends in a digit takes its number in brackets: “Guard 2”, but “Unit 731 (2)”."""
    suffix = f" ({number})" if stem[-1].isdigit() else f" {number}"
    return stem[: NAME_LENGTH - len(suffix)].rstrip() + suffix


class _NamesInUse:
    def __init__(self, names: Iterable[str]) -> None:
        self.names: set[str] = set()
        self.highest_number: dict[str, int] = {}  # by stem; the stem alone counts as number 1
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        self.names.add(name)
        self.highest_number.setdefault(name, 1)
        if match := _NUMBERED.fullmatch(name):
            stem, number = match["stem"], int(match["bare"] or match["bracketed"])
            self.highest_number[stem] = max(number, self.highest_number.get(stem, 0))

    def stem_of_copies(self, name: str) -> str:
        if match := _NUMBERED.fullmatch(name):
            first_of_series = {match["stem"], _numbered(match["stem"], 1)}
            if first_of_series & self.names:
                return match["stem"]
        return _stem_of(name)

    def take_next(self, stem: str) -> str:
        number = self.highest_number.get(stem, 0) + 1
        while _numbered(stem, number) in self.names:
            number += 1
        self.highest_number[stem] = number
        self.names.add(_numbered(stem, number))
        return _numbered(stem, number)


def _stem_of(name: str) -> str:
    """The name less a number in brackets that an earlier clash gave it."""
    match = _NUMBERED.fullmatch(name)
    return match["stem"] if match and match["bracketed"] and match["stem"][-1].isdigit() else name


def series_name(name: str) -> str:
    """What a character's copies have in common: “Guard” for “Guard” and for “Guard 2”."""
    match = _NUMBERED.fullmatch(name)
    return match["stem"] if match else name


def unique_names(wanted: Sequence[str], taken: Iterable[str]) -> list[str]:
    """The names that these characters get, in order.

    A name changes only if it is taken or an earlier row has it, and never into one that another row wants.
    """
    claimed = set(taken)
    in_use = _NamesInUse([*claimed, *wanted])
    names = []
    for name in wanted:
        names.append(in_use.take_next(_stem_of(name)) if name in claimed else name)
        claimed.add(name)
    return names


def copy_names(name: str, count: int, taken: Iterable[str]) -> list[str]:
    """Numbered names for copies of one character, counting on from the highest number in use.

    Copies of “Guard 2” carry on its series if the table has a “Guard” or a “Guard 1”. Any other number, such as
    that of “Unit 731”, is part of the name.
    """
    in_use = _NamesInUse(taken)
    if count == 1 and name not in in_use.names:
        return [name]
    stem = in_use.stem_of_copies(name)
    return [in_use.take_next(stem) for _ in range(count)]


def restored_names(old_names: Sequence[str], taken: Iterable[str]) -> list[str]:
    """Each keeps its name if that is free, and is otherwise numbered as a copy would be."""
    claimed = set(taken)
    in_use = _NamesInUse([*claimed, *old_names])
    names = []
    for name in old_names:
        names.append(in_use.take_next(in_use.stem_of_copies(name)) if name in claimed else name)
        claimed.add(name)
    return names


def initials(name: str) -> str:
    """What stands for a name in an avatar: "Te" for Telepath, "NA" for Null agent, and "G12" for Guard 12."""
    words: list[str] = re.findall(r"\w+", name)
    if not words:
        return name[:1]
    first, last = words[0], words[-1]
    if len(words) == 1:
        return first[:2].capitalize()
    return (first[0] + (last[-2:] if last.isdecimal() else last[0])).upper()
