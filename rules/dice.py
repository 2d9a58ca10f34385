"""Sources of dice. The engine asks one for faces and never makes its own."""

import re
from collections.abc import Iterable, Mapping, Sequence
from random import Random, SystemRandom
from typing import Protocol

from rules.errors import RulesError
from rules.values import counted

MAX_FACES = 200


class Dice(Protocol):
    def throw(self, count: int, sides: int, by: str | None = None) -> list[int]:
        """`by` is the ref of the character whose roll this is, or None for dice that are nobody's."""


class RandomDice:
    """The operating system's randomness, unless a seeded generator is given."""

    def __init__(self, random: Random | None = None) -> None:
        self._random = random or SystemRandom()

    def throw(self, count: int, sides: int, by: str | None = None) -> list[int]:
        return [self._random.randint(1, sides) for _ in range(count)]


class GivenDice:
    """Faces that are already known, in the order thrown."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = list(faces)
        self._used = 0

    def throw(self, count: int, sides: int, by: str | None = None) -> list[int]:
        faces = self._faces[self._used : self._used + count]
        self._used += count
        if len(faces) < count:
            raise RulesError(f"Too few dice: {len(self._faces)} given, and at least {self._used} needed.", "dice")
        for face in faces:
            if not 1 <= face <= sides:
                raise RulesError(f"A d{sides} cannot show {face}.", "dice")
        return faces

    @property
    def left(self) -> int:
        return len(self._faces) - self._used

    def finish(self) -> None:
        if self.left:
            thrown = counted(self._used, "is", "are")
            raise RulesError(f"Too many dice: {len(self._faces)} given, and only {thrown} thrown.", "dice")


class TableDice:
    """The dice of one roll at a table: real ones for those who threw their own, and random ones for the rest.

    Where someone's own faces run out, the rest are thrown for them.
    """

    def __init__(self, random: Dice, by_hand: Mapping[str, Sequence[int]]) -> None:
        self._random = random
        self._by_hand: dict[str | None, GivenDice] = {ref: GivenDice(faces) for ref, faces in by_hand.items()}
        self.faces: list[int] = []

    def throw(self, count: int, sides: int, by: str | None = None) -> list[int]:
        given = self._by_hand.get(by)
        faces = given.throw(min(count, given.left), sides) if given else []
        faces += self._random.throw(count - len(faces), sides)
        self.faces += faces
        return faces


def read_faces(text: str) -> tuple[int, ...]:
    words = text.replace(",", " ").split()
    if len(words) > MAX_FACES or not all(re.fullmatch("[0-9]{1,4}", word) for word in words):
        raise RulesError(f"Type the faces with spaces between, such as 4 6 1. At most {MAX_FACES}.", "dice")
    return tuple(map(int, words))
