"""Reading dice as people type them, or paste them from a chat bot: `/r 4d6kh3 + 2 # Strength`."""

import re
import unicodedata
from dataclasses import dataclass

from rules.errors import RulesError

MAX_DICE, MAX_SIDES, MAX_NUMBER = 100, 1000, 1_000_000

_DIRECTION_MARKS = re.compile(r"[\u200b\u200e\u200f\u061c\u202a-\u202e\u2066-\u2069\ufeff]")
_COMMAND = re.compile(r"(?:[/!.]\s*(?:roll|r)|roll)(?![a-ce-z])\s*(?:dice:\s*)?")
_TERM = re.compile(
    r"""
    \s* (?P<sign> [+-]? ) \s*
    (?:
        (?P<count> \d* ) \s* d \s* (?P<sides> \d+ | % )
        (?P<explodes> ! )?
        (?: (?P<pick> \s*[kd][hl] | \s*k(?=\d) | [kd] ) (?P<picked> \d* ) (?![a-z]) )?
        (?P<explodes_after> (?<!!) ! )?
      | (?P<number> \d+ )
    )
    (?: \s* \[ (?P<note> [^\[\]]* ) \] )?
    """,
    re.VERBOSE | re.ASCII,
)
_MARKED_LABEL = re.compile(r"(?:\s*(?:\#|//|\\)|\s+!\s)\s*")
_BARE_LABEL = re.compile(r"(?:[,:;]?\s+)(?=[^\W\d_]|[(\"'“‘«]|[^\x00-\u2bff])")
# Words that a chat bot would act on. Taken as a label, they would be left out of the total in silence.
_NOTATION_IN_LABEL = re.compile(
    r"^(?:[a-z]{1,2}\d+|x \d+|adv|dis|advantage|disadvantage|keep|drop|reroll)\b|\b\d*d(?:\d+\b|%)|(?:\+|\s[-*×/])\s*\d"
)


@dataclass(frozen=True)
class DiceGroup:
    """Dice of one size, thrown together. `pick` is `kh`, `kl`, `dh` or `dl`: keep or drop, highest or lowest."""

    sign: int
    count: int
    sides: int
    explodes: bool = False
    pick: str = ""
    picked: int = 0
    note: str = ""

    def __str__(self) -> str:
        text = f"{self.count}d{self.sides}"
        if self.explodes:
            text += "!"
        if self.pick:
            text += f"{self.pick}{self.picked}"
        return f"{text} [{self.note}]" if self.note else text

    def counted(self, faces: list[int]) -> set[int]:
        """The positions of the faces that go into the total."""
        ranked = sorted(range(len(faces)), key=faces.__getitem__, reverse=self.pick.endswith("h"))
        return set(ranked[: self.picked] if self.pick.startswith("k") else ranked[self.picked :])


@dataclass(frozen=True)
class Formula:
    text: str  # the dice and numbers alone, tidied
    groups: tuple[DiceGroup, ...]
    bonus: int
    label: str = ""


def _fault(message: str) -> RulesError:
    return RulesError(message, "formula")


def _plain(char: str) -> str:
    """One character for one, so that a label can be cut from what was typed at the same position."""
    if char.isdecimal():
        return str(unicodedata.decimal(char))
    if char == "−" or unicodedata.category(char) == "Pd":
        return "-"
    if char == "\N{ARABIC PERCENT SIGN}":
        return "%"
    if unicodedata.east_asian_width(char) == "F":
        char = unicodedata.normalize("NFKC", char)[0]
    return char.lower() if char.isascii() else char


def _group(term: re.Match[str], note: str) -> DiceGroup:
    pick = (term["pick"] or "").strip()
    group = DiceGroup(
        sign=-1 if term["sign"] == "-" else 1,
        count=int(term["count"] or 1),
        sides=100 if term["sides"] == "%" else int(term["sides"]),
        explodes=bool(term["explodes"] or term["explodes_after"]),
        pick={"k": "kh", "d": "dl"}.get(pick, pick),
        picked=int(term["picked"] or 1) if pick else 0,
        note=note,
    )
    if not 1 <= group.count <= MAX_DICE:
        raise _fault(f"Roll from 1 to {MAX_DICE} dice.")
    if not 2 <= group.sides <= MAX_SIDES:
        raise _fault(f"A die has from 2 to {MAX_SIDES:,} sides.")
    if group.pick.startswith("k") and not 1 <= group.picked <= group.count:
        raise _fault(f"{group}: keep at least one die, and no more than you roll.")
    if group.pick.startswith("d") and not 1 <= group.picked < group.count:
        raise _fault(f"{group}: drop at least one die, and fewer than you roll.")
    return group


def _label(typed: str, plain: str) -> str:
    """What follows the dice. Both arguments are that same text."""
    if marker := _MARKED_LABEL.match(plain):
        return typed[marker.end() :]
    if not plain:
        return ""
    start = _BARE_LABEL.match(plain)
    if not start or _NOTATION_IN_LABEL.search(plain[start.end() :]):
        raise _fault(
            f"Psiweb cannot roll “{typed.strip()}”. It reads dice and numbers joined by + or −, such as 2d6+3, "
            "2d20kh1 or 3d6!. If that is a label, put # before it."
        )
    return typed[start.end() :]


def read_formula(typed: str) -> Formula:
    typed = " ".join(_DIRECTION_MARKS.sub("", typed).split()).strip("` ")
    if typed.startswith("[[") and typed.endswith("]]"):
        typed = typed[2:-2].strip()
    plain = "".join(map(_plain, typed))
    command = _COMMAND.match(plain)
    position = command.end() if command else 0
    pieces: list[str] = []
    groups, notes, bonus = [], [], 0
    while (term := _TERM.match(plain, position)) and (term["sign"] or not pieces):
        position = term.end()
        pieces.append(term[0].partition("[")[0].replace(" ", ""))
        note = typed[term.start("note") : term.end("note")].strip()
        notes.append(note)
        if term["number"]:
            bonus += int(term["sign"] + term["number"])
        else:
            groups.append(_group(term, note))
    if not groups:
        raise _fault("Write dice and numbers joined by + or −, such as 2d6+3.")
    label = _label(typed[position:], plain[position:])
    if sum(group.count for group in groups) > MAX_DICE:
        raise _fault(f"Roll from 1 to {MAX_DICE} dice.")
    if abs(bonus) > MAX_NUMBER:
        raise _fault(f"Add or take at most {MAX_NUMBER:,}.")
    return Formula("".join(pieces), tuple(groups), bonus, label or ", ".join(filter(None, notes)))
