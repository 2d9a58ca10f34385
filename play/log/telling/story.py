"""All that is said of a card. Pages, screen readers, search, Discord and Markdown take their words from here."""

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from characters.action_looks import Look, look_by_id
from play.log.telling.deeds import Deed, choice_in_brief, choices_that_matter, deed_of, is_told_by_its_change
from play.log.telling.leads import Lead, leads_of
from play.log.telling.throws import Throw, is_threshold, is_throw, throws_of
from play.models import ROLLS, STAGE_SCENE, EffectStatus, Kind
from rules.crews import GET_IN
from rules.results import Line
from rules.silhouette.actions.boarding import GETS_IN
from rules.values import full_stop

if TYPE_CHECKING:
    from play.log.cards import Card, Change

_SECRECY = {
    "private": "Private: only its player and the GM",
    "blind": "Blind: only the GM",
    "hidden": "Kept from players: someone in it is hidden",
}
_DAMAGE = ("Damage to ", "Intensity on ")


def _is_damage(line: Line) -> bool:
    return line.label == "Damage" or line.label.startswith(_DAMAGE)


class Story:
    def __init__(self, card: "Card") -> None:
        self.card = card
        self.final = card.as_it_stands()

    @cached_property
    def deed(self) -> Deed:
        return deed_of(self.card)

    @property
    def sentence(self) -> str:
        return f"{self.deed} ({self.deed.means})" if self.deed.means else str(self.deed)

    @property
    def look(self) -> Look:
        return look_by_id(self.card.game_id, self.card.action)

    @property
    def names_its_power(self) -> bool:
        """The sentence does, as for a science, so that no line beneath carries its icon."""
        return self.card.has_dice and bool(self.card.action) and not self.deed.means

    @cached_property
    def choices(self) -> list[str]:
        return choices_that_matter(self.card)

    @property
    def all_choices(self) -> list[str]:
        """For the sums, which also have those that `choices` leaves out."""
        return [choice_in_brief(choice) for choice in self.card.choices]

    @property
    def secrecy(self) -> str:
        if self.card.message:
            return self.card.message.audience
        if self.card.answers_viewer:
            return "Private: only you and the GM"
        return next((_SECRECY[mark] for mark in self.card.marks if mark in _SECRECY), "")

    @property
    def tags(self) -> list[str]:
        return [tag for tag in self.card.tags if tag not in _SECRECY]

    @property
    def shape(self) -> str:
        """How much room it gets: a `divider`, `quiet` book-keeping or a `full` card."""
        card = self.card
        if card.kind in (Kind.TURN, Kind.EVENING):
            return "divider"
        if card.kind == Kind.STEP and not (card.changes or card.lines or card.choices):
            return "divider"
        if card.action == STAGE_SCENE or card.question or card.reply:
            return "full"
        if card.kind in (Kind.NOTE, Kind.CALL, Kind.REVEAL, Kind.OVERRULE) or self.leads or card.is_unseen:
            return "full"
        return "quiet"

    @cached_property
    def throws(self) -> list[Throw]:
        return throws_of(self.final)

    @property
    def labels_throws(self) -> bool:
        return len(self.throws) > 1 or not all(throw.is_own for throw in self.throws)

    @cached_property
    def leads(self) -> list[Lead]:
        """What it finally came to. An entry that was undone or replaced tells what it had come to."""
        card = self.final
        if card.kind not in (*ROLLS, Kind.OVERRULE):
            return []
        standing = [change for change in card.changes if change.status != EffectStatus.REVERSED]
        by_dice = all(overrule.is_reroll or not overrule.outcome for overrule in self.card.overrules)
        changes = standing if self.card.overrules else card.changes
        return leads_of(card, changes, self.throws, by_dice=by_dice)

    @property
    def fumble(self) -> str:
        """A fumble is a die of 1, to which enough can be added to succeed."""
        if not self.final.fumble:
            return ""
        return "Despite a fumble" if self.final.outcome == "success" else "Fumble"

    @property
    def outcome(self) -> str:
        leads = ". ".join(lead.text for lead in self.leads)
        return f"{leads} ({self.fumble.lower()})" if leads and self.fumble else leads

    @cached_property
    def at_first(self) -> str:
        """What the dice had given, if that has since been changed."""
        if not self.card.overrules:
            return ""
        as_rolled = replace(self.card, overrules=()).story.outcome
        return f"At first: {as_rolled}" if as_rolled and as_rolled != self.outcome else ""

    @cached_property
    def remarks(self) -> list[str]:
        """The figures and remarks that are neither dice nor damage. Those of a changed outcome no longer hold."""
        told = [lead.line for lead in self.leads]
        changed = [each for each in self.card.overrules if each.outcome and not each.is_reroll]
        lines = changed[-1].headlines if changed and self.final.outcome != self.card.outcome else self.final.headlines
        return [
            f"{line.label} {line.shown}".strip()
            for line in lines
            if not (is_throw(line) or is_threshold(line) or _is_damage(line) or line in told)
        ]

    @cached_property
    def changes(self) -> list["Change"]:
        """Those that neither the sentence nor the leads tell of."""
        if is_told_by_its_change(self.card):
            return []
        told = [lead.change for lead in self.leads]
        changes = [change for change in self.final.changes if change not in told]
        if self.card.action == GET_IN:
            changes = [change for change in changes if change.text != GETS_IN]
        if self.card.overrules:
            return [change for change in changes if change.status != EffectStatus.REVERSED]
        return changes

    @cached_property
    def sums(self) -> list[Line]:
        return [line for line in self.final.lines if line.working or (line.headline and line.value is not None)]

    @property
    def damage(self) -> str:
        """For the fold's label, where there is one figure for it and the GM has not changed it."""
        damages = [line for line in self.final.lines if _is_damage(line) and not line.key]
        is_as_rolled = all(overrule.is_reroll for overrule in self.card.overrules)
        return f"{damages[0].shown} damage" if len(damages) == 1 and is_as_rolled else ""

    @property
    def awareness(self) -> list[str]:
        unaware = [target for target in self.final.target_outcomes if target.noticed is False and self.sums]
        return [f"{target.name} does not know of the attempt" for target in unaware]

    @property
    def noticings(self) -> list[str]:
        return [f"{target.name} notices the attempt" for target in self.final.target_outcomes if target.noticed]

    @property
    def revealed(self) -> "Story | None":
        return self.card.about.story if self.card.kind == Kind.REVEAL and self.card.about else None

    @property
    def has_body(self) -> bool:
        """Most book-keeping has none, and is drawn the quicker for it."""
        card = self.final
        return bool(self.revealed or self.leads or self.changes or card.lines or card.own_words.description)

    @property
    def spoken(self) -> str:
        shown = self.revealed or self
        changes = (f"{change.name} {change.text}" for change in shown.changes)
        parts = [self.sentence, shown.outcome, *map(str, shown.throws), *shown.remarks, *changes]
        parts += [*shown.noticings, self.card.question, self.card.reply, self.secrecy]
        return " ".join(full_stop(part) for part in parts if part).removesuffix(".")

    @property
    def _body_text(self) -> list[str]:
        card = self.final
        parts = [card.own_words.description, self.outcome, self.at_first, *map(str, self.throws), *self.remarks]
        parts += [card.outcome_word, *self.all_choices, *self.noticings, *self.awareness]
        parts += [str(line) for line in card.lines if line.headline or line.working]
        for change in card.changes:
            parts += [change.name, change.text, change.standing]
        return parts

    @property
    def text(self) -> str:
        """All that the card shows, but for its time, its buttons and the cards inside it."""
        card = self.card
        parts = [self.sentence, card.summary, card.by, *self.choices, self.secrecy, *card.tags, *self._body_text]
        parts += [card.question, card.reply]
        if self.revealed:
            parts += self.revealed._body_text
        return " ".join(filter(None, parts))
