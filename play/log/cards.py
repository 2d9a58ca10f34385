"""An entry as one viewer may see it. `card_visibility` makes it."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from uuid import UUID

from django.template.loader import render_to_string

from play.models import EffectStatus, Kind
from rules.own_words import OwnWords
from rules.results import Line, Outcome
from rules.searching import searchable

SOMEONE = "Someone"


@dataclass(frozen=True)
class TargetOutcome:
    """A target, and how it fared."""

    ref: str
    name: str
    outcome: Outcome | None = None
    word: str = ""
    noticed: bool | None = None


@dataclass(frozen=True)
class Change:
    ref: str
    name: str
    text: str
    status: str
    harm: bool
    can_apply: bool


@dataclass(frozen=True)
class Card:
    id: UUID
    campaign_id: UUID
    kind: str
    when: datetime
    title: str
    own_words: OwnWords = field(default_factory=OwnWords)
    by: str = ""
    actor: str = ""
    actor_ref: str = ""
    concerns_ref: str = ""  # whom an overrule is for
    action: str = ""
    refs: tuple[str, ...] = ()
    target_outcomes: tuple[TargetOutcome, ...] = ()
    outcome: Outcome | None = None
    fumble: bool = False
    choices: tuple[str, ...] = ()
    lines: tuple[Line, ...] = ()
    changes: tuple[Change, ...] = ()
    marks: tuple[str, ...] = ()
    undone: bool = False
    about: "Card | None" = None
    answers: "tuple[Card, ...]" = ()
    overrules: "tuple[Card, ...]" = ()  # filled in only where a search asks what the roll finally came to
    can_undo: bool = False
    can_overrule: bool = False
    can_reveal: bool = False
    can_reroll: bool = False
    linked: bool = False

    @property
    def target_names(self) -> str:
        return ", ".join(target.name for target in self.target_outcomes)

    @property
    def target_preposition(self) -> str:
        return "to" if self.kind == Kind.GEAR else "on"

    @property
    def full_title(self) -> str:
        return self.own_words.title(self.title)

    @property
    def stated_choices(self) -> tuple[str, ...]:
        """Those that a short account must give: a card with no working has nothing else to say them."""
        return () if self.lines else self.choices

    @property
    def summary(self) -> str:
        heading = ": ".join(filter(None, [self.actor, self.full_title]))
        if self.target_outcomes:
            heading += f" {self.target_preposition} {self.target_names}"
        return heading + (f": {self.about.summary}" if self.about else "")

    @property
    def outcome_word(self) -> str:
        return (
            self.target_outcomes[0].word
            if len(self.target_outcomes) == 1 and self.target_outcomes[0].word
            else (self.outcome or "").capitalize()
        )

    @property
    def headlines(self) -> list[Line]:
        return [line for line in self.lines if line.headline]

    @property
    def explained(self) -> list[Line]:
        return [line for line in self.lines if line.working]

    @property
    def spoken(self) -> str:
        """One sentence or a few, for a screen reader."""
        changes = (f"{change.name} {change.text}" for change in self.changes)
        totals = (f"{line.label} {line.shown}" for line in self.headlines if line.dice)
        fumble = "Fumble" if self.fumble else ""
        return ". ".join(filter(None, [self.summary, *totals, self.outcome_word, fumble, *changes]))

    @property
    def tags(self) -> tuple[str, ...]:
        return (*self.marks, "undone") if self.undone else self.marks

    @property
    def text(self) -> str:
        """All that the card shows, but for its time, its buttons and the cards inside it."""
        parts = [self.summary, self.own_words.description, self.by, self.outcome_word, *self.choices, *self.tags]
        parts += [str(line) for line in self.lines if line.headline or line.working]
        for target in self.target_outcomes:
            parts.append(target.word)
            if target.noticed is not None and self.explained:
                parts.append("knows of the attempt" if target.noticed else "does not know of the attempt")
        for change in self.changes:
            parts += [change.name, change.text]
            if change.harm or change.status != EffectStatus.APPLIED:
                parts.append(change.status)
        if self.kind == Kind.REVEAL and self.about:
            parts.append(replace(self.about, by="", marks=(), undone=False).text)
        return " ".join(parts)

    @property
    def words(self) -> str:
        """What a search looks through."""
        return searchable(self.text)


def render_card(card: Card) -> str:
    return render_to_string("play/card.html", {"card": card})
