"""Sources of dice. The engine asks one for faces and never makes its own."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random, SystemRandom
from typing import Protocol

from rules.errors import RulesError
from rules.values import counted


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

    def finish(self) -> None:
        if self._used < len(self._faces):
            thrown = counted(self._used, "is", "are")
            raise RulesError(f"Too many dice: {len(self._faces)} given, and only {thrown} thrown.", "dice")


class TableDice:
    """The dice of one roll at a table: real ones for those who threw their own, random for the rest."""

    def __init__(self, by_hand: Mapping[str, Sequence[int]], random: Dice) -> None:
        self._by_hand: dict[str | None, GivenDice] = {ref: GivenDice(faces) for ref, faces in by_hand.items()}
        self._random = random
        self.faces: list[int] = []

    def throw(self, count: int, sides: int, by: str | None = None) -> list[int]:
        faces = self._by_hand.get(by, self._random).throw(count, sides)
        self.faces += faces
        return faces

    def finish(self, ref: str) -> None:
        if ref in self._by_hand:
            self._by_hand[ref].finish()
