"""What came of a roll, in the few words that its card leads with."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from play.log.telling.throws import Throw, is_threshold, is_throw
from play.log.telling.verbs import CHECKS
from play.models import Kind
from rules.results import Line, Outcome
from rules.values import counted

if TYPE_CHECKING:
    from play.log.cards import Card, Change, TargetOutcome

Tone = Literal["harm", "good", "miss", "plain", "secret"]

_NO_HARM = {
    None: "but it did no harm",
    "armor": "but the armor held",
    "screen": "but the force field held",
    "dampening": "but it was dampened",
    "undecided": "and the GM says what it does",
}
_FROM_WITHIN = ("biokinesis.harm", "mental-stun", "mechakinesis.disassemble")  # these are withstood, and not dodged
_AIMED_WITHOUT_DAMAGE = ("geokinesis.pit",)


@dataclass(frozen=True)
class Lead:
    text: str
    tone: Tone
    change: "Change | None" = None  # the one that it tells of
    line: Line | None = None  # likewise


def _by_margin(outcome: Outcome, margin: int | None) -> Lead:
    """A margin that disagrees with the outcome is not what decided it."""
    if outcome == "success":
        return Lead(f"Success by {margin}" if margin and margin > 0 else "Success", "good")
    if outcome == "draw":
        return Lead("A draw", "miss")
    return Lead(f"Failed by {-margin}" if margin and margin < 0 else "Failed", "miss")


def _fate(card: "Card", target: "TargetOutcome", outcome: Outcome, margin: int | None) -> Lead:
    """For a target that came to no harm."""
    is_withstood = target.is_mental or card.action in _FROM_WITHIN
    if outcome == "immune":
        return Lead("Nothing to notice" if card.action == "spot-psionic" else "Immune to it", "miss")
    if outcome == "success" and (target.is_attacked or card.action in _FROM_WITHIN):
        word = "Got through" if is_withstood and not target.no_harm else "Hit"
        return Lead(f"{word}, {_NO_HARM[target.no_harm]}", "plain")
    if outcome == "success":
        return _by_margin(outcome, margin)
    if is_withstood or target.is_attacked or card.action in _AIMED_WITHOUT_DAMAGE:
        word = "Resisted" if is_withstood else "Missed"
        return Lead(f"{word}, on a draw" if outcome == "draw" else word, "miss")
    return _by_margin(outcome, margin)


def _told(change: "Change", opening: str = "") -> Lead:
    return Lead(f"{opening}{change.name} {change.text}", "harm" if change.harm else "good", change)


def _aims(changes: Sequence["Change"]) -> list["Change"]:
    """Those that the roll was made for, and not its price."""
    return [change for change in changes if not (change.is_upkeep or change.text.endswith("from Feedback"))]


def _target_leads(
    card: "Card", target: "TargetOutcome", outcome: Outcome, changes: Sequence["Change"], margin: int | None
) -> list[Lead]:
    own = [change for change in changes if change.ref == target.ref]
    fate = _fate(card, target, outcome, margin)
    if harm := [change for change in own if change.harm]:
        opening = "" if outcome == "success" else f"{fate.text}, but "
        return [_told(harm[0], opening), *map(_told, harm[1:])]
    if outcome == "success" and not target.is_attacked and (aims := _aims(own)):
        return [_told(aims[0])]
    if len(card.target_outcomes) > 1:
        return [Lead(f"{target.name}: {fate.text[0].lower()}{fate.text[1:]}", fate.tone)]
    return [fate]


def _without_outcome(card: "Card", changes: Sequence["Change"], throws: Sequence[Throw]) -> Lead | None:
    if card.is_withheld:
        return Lead("Only the GM sees the result", "secret")
    if card.is_unseen and any(line.thrown_knowingly for line in card.lines):
        # Whether it missed or was stopped would tell of the attacker.
        return Lead("No harm done", "miss")
    if not card.has_dice:
        return None
    for line in card.headlines:
        if line.value is not None and not (is_throw(line) or is_threshold(line)):
            return Lead(f"{line.label} {line.shown}", "plain", line=line)
    if aims := _aims(changes):
        return _told(aims[0])
    if not throws or not throws[0].is_own:
        return Lead("The total is not shown", "miss")
    total = throws[0].line
    return Lead(counted(int(total.value or 0), "point") if total.key == "points" else f"Rolled {total.shown}", "plain")


def _deciding_margin(card: "Card", throws: Sequence[Throw]) -> int | None:
    """Of the actor's last throw, as far as the viewer can read it off the dice."""
    own = [throw for throw in throws if throw.is_own]
    thresholds = [line for line in card.lines if is_threshold(line) and not (own and line is own[-1].against)]
    if not own or len(thresholds) >= len(own) or card.hides_lines:
        return None  # something else may have decided it
    return own[-1].margin


def leads_of(card: "Card", changes: Sequence["Change"], throws: Sequence[Throw], *, by_dice: bool = True) -> list[Lead]:
    """`changes` are those that count. Without `by_dice` the GM chose the outcome, so that it has no margin."""
    margin = _deciding_margin(card, throws) if by_dice else None
    leads = []
    for target in card.target_outcomes:
        if target.outcome:
            leads += _target_leads(card, target, target.outcome, changes, margin)
    told = [lead.change for lead in leads]
    other_harm = [_told(change) for change in changes if change.harm and change not in told]
    if other_harm and card.action.startswith("battle-of-"):
        return other_harm  # it says who lost
    if leads:
        return leads + other_harm
    if card.kind == Kind.OVERRULE and card.outcome and not card.is_reroll:
        return [Lead(f"Now a {card.outcome}", "good" if card.outcome == "success" else "miss"), *other_harm]
    if card.outcome == "success" and margin is None and (aims := _aims(changes)):
        return other_harm or [_told(aims[0])]
    if card.outcome == "draw" and card.action not in CHECKS:
        return [Lead("A draw, which is not enough", "miss"), *other_harm]
    if card.outcome:
        return [_by_margin(card.outcome, margin), *other_harm]
    if other_harm:
        return other_harm
    lead = _without_outcome(card, changes, throws)
    return [lead] if lead else []
