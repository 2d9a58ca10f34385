"""An entry as one viewer may see it. `card_visibility` makes it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from uuid import UUID

from django.template.loader import render_to_string

from campaigns.visibility import Viewer, Visibility
from play.log.telling.story import Story
from play.models import EffectStatus, Kind
from rules.handouts import Picture
from rules.own_words import OwnWords
from rules.results import Line, NoHarm, Outcome, best
from rules.searching import searchable

SOMEONE = "Someone"
_STANDINGS: dict[str, str] = {
    EffectStatus.WAITING: "waiting",
    EffectStatus.HELD: "held until revealed",
    EffectStatus.REVERSED: "reversed",
}


@dataclass(frozen=True)
class Avatar:
    side: str
    is_hidden: bool
    portrait: str  # its stamp, if it has one that the viewer can fetch

    @classmethod
    def of(cls, role: Mapping[str, str], viewer: Viewer, *, is_revealed: bool = False) -> "Avatar":
        """An entry from before there were sides goes by whether its character had a player."""
        is_hidden = role["visibility"] == Visibility.HIDDEN
        may_fetch = viewer.member and (viewer.is_gm or not is_hidden)
        side = role.get("side") or ("party" if role["seat"] else "foe")
        return cls(side, is_hidden and not is_revealed, role.get("portrait", "") if may_fetch else "")


@dataclass(frozen=True)
class TargetOutcome:
    """A target, and how it fared."""

    ref: str
    name: str
    outcome: Outcome | None = None
    word: str = ""
    noticed: bool | None = None
    is_attacked: bool = False  # a success would be a hit
    is_mental: bool = False
    no_harm: NoHarm | None = None


@dataclass(frozen=True)
class Change:
    ref: str
    name: str
    text: str
    status: str
    harm: bool
    can_apply: bool
    entry_id: UUID
    is_upkeep: bool = False  # a cost, or the power's being maintained

    @property
    def standing(self) -> str:
        """Empty once it is applied."""
        return _STANDINGS.get(self.status, "")


@dataclass(frozen=True)
class Message:
    audience: str  # in words. Empty if it is to everyone
    reply_to: str = ""  # the same people, as the chat box's field holds them
    is_for_viewer: bool = False  # it is private, and from someone else


@dataclass(frozen=True)
class ShownHandout:
    title: str
    text: str
    picture: Picture | None = None
    picture_url: str = ""
    preview_url: str = ""


@dataclass(frozen=True)
class Card:
    id: UUID
    campaign_id: UUID
    kind: str
    when: datetime
    title: str
    own_words: OwnWords = field(default_factory=OwnWords)
    game_id: str = ""
    by: str = ""
    avatar: Avatar | None = None
    actor: str = ""
    actor_ref: str = ""
    concerns_ref: str = ""  # whom an overrule is for
    action: str = ""
    refs: tuple[str, ...] = ()
    target_outcomes: tuple[TargetOutcome, ...] = ()
    noticed_by: tuple[str, ...] = ()  # for an overrule, which has no targets of its own
    outcome: Outcome | None = None
    fumble: bool = False
    has_dice: bool = False  # even if the viewer may not see them
    hides_lines: bool = False  # the viewer may not know the sheet of someone in it
    is_unseen: bool = False  # the viewer has only what it did to a character
    is_withheld: bool = False  # the viewer's own blind roll
    is_reroll: bool = False
    choices: tuple[str, ...] = ()
    lines: tuple[Line, ...] = ()
    changes: tuple[Change, ...] = ()
    marks: tuple[str, ...] = ()
    undone: bool = False
    message: Message | None = None
    handout: ShownHandout | None = None
    question: str = ""
    reply: str = ""
    asked_by: str = ""  # whom a reply is to
    answers_viewer: bool = False  # it is a reply to them, which their page brings to the front
    roll_id: UUID | None = None  # the roll that a reply is to, if the viewer knows of it
    roll_title: str = ""
    shares_reply: bool = False  # and not a question alone
    is_shared: bool = False
    about: "Card | None" = None
    answers: "tuple[Card, ...]" = ()
    overrules: "tuple[Card, ...]" = ()  # those that stand, oldest first
    can_undo: bool = False
    can_overrule: bool = False
    can_reveal: bool = False
    can_reroll: bool = False
    can_reply: bool = False
    can_share: bool = False
    linked: bool = False

    @property
    def target_names(self) -> str:
        return ", ".join(target.name for target in self.target_outcomes)

    @property
    def target_preposition(self) -> str:
        if self.kind in (Kind.REPLY, Kind.SHARE):
            return "about"
        return "to" if self.kind == Kind.GEAR else "on"

    @property
    def full_title(self) -> str:
        return self.own_words.title(self.title)

    @property
    def summary(self) -> str:
        """As files and the API have it. People are given `story.sentence`."""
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
    def tags(self) -> tuple[str, ...]:
        return (*self.marks, "undone") if self.undone else self.marks

    def _after(self, overrule: "Card") -> "Card":
        card = replace(self, changes=self.changes + overrule.changes)
        if overrule.is_reroll:
            return replace(
                card,
                lines=overrule.lines,
                fumble=overrule.fumble,
                outcome=overrule.outcome,
                target_outcomes=overrule.target_outcomes,
            )
        # An outcome for the roller goes for every target.
        is_for_all = all(target.ref != overrule.concerns_ref for target in self.target_outcomes)
        targets = []
        for target in self.target_outcomes:
            if overrule.outcome and (is_for_all or target.ref == overrule.concerns_ref):
                target = replace(target, outcome=overrule.outcome, word="", no_harm=None)
            if target.ref in overrule.noticed_by:
                target = replace(target, noticed=True)
            targets.append(target)
        outcomes = [target.outcome for target in targets if target.outcome]
        outcome = best(outcomes) if outcomes else overrule.outcome or self.outcome
        return replace(card, target_outcomes=tuple(targets), outcome=outcome)

    def as_it_stands(self) -> "Card":
        """The roll with what its overrules made of it."""
        card = self
        for overrule in self.overrules:
            card = card._after(overrule)
        return card

    @cached_property
    def story(self) -> Story:
        return Story(self)

    @property
    def text(self) -> str:
        return self.story.text

    @property
    def words(self) -> str:
        """What a search looks through."""
        return searchable(self.text)


def render_card(card: Card) -> str:
    return render_to_string("play/card.html", {"card": card})
