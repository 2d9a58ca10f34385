"""An order or a feeling that a telepath leaves on a mind. It changes no roll, and few may know of it.

It has no label, so nothing that lists or logs conditions prints it. Its words are its key, and its source is the
telepath, whose player may read them. The target's player may only if its amount is `KNOWN_TO_TARGET`.
"""

from rules.actions import S
from rules.conditions import Condition

COMPULSION = "compulsion"
KNOWN_TO_TARGET = 1


def compulsion(words: str, telepath_ref: str, *, known_to_target: bool) -> Condition:
    amount = KNOWN_TO_TARGET if known_to_target else 0
    return Condition(kind=COMPULSION, key=words, amount=amount, source=telepath_ref, upheld=True)


def without_compulsions(sheet: S) -> S:
    if not sheet.having(COMPULSION):
        return sheet
    return sheet.with_conditions(tuple(held for held in sheet.conditions if held.kind != COMPULSION))
