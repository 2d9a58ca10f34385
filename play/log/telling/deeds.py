"""The sentence for what was done, and the line of detail beneath it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from string import Formatter
from typing import TYPE_CHECKING

from django.utils.text import Truncator, get_text_list

from play.log.telling.verbs import CHECKS, SELF_EXPLAINING, verb_for
from play.log.titles import THEIR_GROUPS_TURN, THEIR_TURN
from play.models import ROLLS, Kind
from rules.custom_conditions import GIVE_CONDITION
from rules.silhouette.actions.table_steps import AWARD_XP_TO_ALL
from rules.values import counted

if TYPE_CHECKING:
    from play.log.cards import Card

_QUOTED_LENGTH = 120  # of a message, on the card that undoes it
_PLAIN_WITHOUT_LABEL = ("Range", "Duration", "Effect", "Detail", "Material", "Direction", "Shape", "Change", "Work")
_AS_PHRASES = {
    "Distance in metres": "{} m",
    "Burst": "a burst of {}",
    "Cover": "{} cover",
    "Light": "{} light",
    "Target's pace": "target {}",
    "Attacker's pace": "while {}",
}
_LEFT_TO_THE_SUMS = ("Threshold", "Difficulty", "Dice", "Modifier", "Damage multiplier", "People", "Wave through")
_LET_TIME_PASS = "Let time pass"
# The GM's steps are stored under the names of their buttons.
_STEPS_AS_TOLD = {
    _LET_TIME_PASS: "Time passes",
    "Let a round pass": "A round passes",
    "Rest": "Rest: an hour passes",
    "Start a new day": "A new day begins",
    AWARD_XP_TO_ALL: "The GM awards experience",
}


@dataclass(frozen=True)
class Phrase:
    text: str
    is_name: bool = False


@dataclass(frozen=True)
class Deed:
    phrases: tuple[Phrase, ...]
    means: str = ""  # the weapon or power, unless the sentence names it

    def __str__(self) -> str:
        return "".join(phrase.text for phrase in self.phrases)


def _fill(pattern: str, **values: str) -> tuple[Phrase, ...]:
    """Users' words come in only as `values`, so that a brace in a name stays a brace."""
    phrases = []
    for text, name, _, _ in Formatter().parse(pattern):
        if text:
            phrases.append(Phrase(text))
        if name:
            phrases.append(Phrase(values[name], is_name=name != "words"))
    return tuple(phrases)


def _target_names(card: "Card") -> str:
    names = ["themselves" if each.ref == card.actor_ref else each.name for each in card.target_outcomes]
    return str(get_text_list(names, "and"))


def _tested(card: "Card") -> str:
    """The skill or attribute of a check, if the viewer may know it."""
    for choice in card.choices:
        label, _, value = choice.partition(": ")
        if card.action in CHECKS and label in ("Skill", "Attribute"):
            return re.sub(r" (\d+|\(unskilled\))$", "", value)
    return ""


def _condition_deed(card: "Card") -> Deed:
    """An obvious condition has its name as its one line."""
    given_to = str(get_text_list([each.name for each in card.target_outcomes], "and")) or card.actor
    if not card.lines:
        return Deed(_fill("The GM gives {targets} a condition", targets=given_to))
    return Deed(_fill("The GM gives {targets} a condition: {words}", targets=given_to, words=card.lines[0].label))


def _action_deed(card: "Card") -> Deed:
    actor, targets = card.actor or card.by, _target_names(card)
    if card.action == GIVE_CONDITION.id:
        return _condition_deed(card)
    if card.action == "free-roll" and card.lines:
        return Deed(_fill("{actor} rolls {words}", actor=actor, words=card.lines[0].label))
    title, tested = card.own_words.name or card.title, _tested(card)
    if tested:
        verb, title = "rolls {title}" + (" against {targets}" if targets else ""), tested
    elif card.own_words.name:
        verb = "uses {title}" + (" on {targets}" if targets else "")
    else:
        verb = verb_for(card.action, is_aimed=bool(targets))
    is_named = card.action in SELF_EXPLAINING or ("{title}" in verb and not card.own_words.name)
    phrases = _fill("{actor} " + verb, actor=actor, title=title, targets=targets)
    return Deed(phrases, "" if is_named else card.title)


def _turn_deed(card: "Card") -> Deed:
    if card.title.endswith(THEIR_TURN):
        return Deed(_fill("{words} · {actor}’s turn", words=card.title.removesuffix(THEIR_TURN), actor=card.actor))
    if card.title.endswith(THEIR_GROUPS_TURN):
        round = card.title.removesuffix(THEIR_GROUPS_TURN)
        return Deed(_fill("{words} · {actor}’s group", words=round, actor=card.actor))
    if card.title.startswith("Their "):
        return Deed(_fill("{actor}’s {words}", actor=card.actor, words=card.title.removeprefix("Their ")))
    pattern = "{actor} {words}" + (", ahead of {targets}" if card.target_outcomes else "")
    words = card.title[:1].lower() + card.title[1:]
    return Deed(_fill(pattern, actor=card.actor, words=words, targets=_target_names(card)))


def is_told_by_its_change(card: "Card") -> bool:
    """Book-keeping whose one change says it all, such as "Seer gains 3 XP"."""
    if card.kind not in (*ROLLS, Kind.GEAR) or card.has_dice or card.target_outcomes or card.overrules:
        return False
    if len(card.changes) != 1 or card.own_words.name or card.outcome:
        return False
    change = card.changes[0]
    return change.ref == card.actor_ref and not change.harm and change.status != "held"


def _about(card: "Card") -> str:
    return " about {targets}" if card.target_outcomes else ""


def _reply_deed(card: "Card") -> Deed:
    pattern = "The GM answers {asker}" + _about(card)
    return Deed(_fill(pattern, asker=card.asked_by, targets=_target_names(card)), card.roll_title)


def _share_deed(card: "Card") -> Deed:
    what = "what {actor} learnt" if card.shares_reply else "what {actor} asked"
    if not card.actor:
        what = "an answer" if card.shares_reply else "a question"
    pattern = "{by} shares " + what + _about(card)
    return Deed(_fill(pattern, by=card.by, actor=card.actor, targets=_target_names(card)))


def _follow_up_title(card: "Card", about: "Card") -> str:
    """An overrule for one of several targets names that one."""
    names = {target.ref: target.name for target in about.target_outcomes}
    if card.kind == Kind.OVERRULE and not card.is_reroll and len(names) > 1 and card.concerns_ref in names:
        return f"{card.title} for {names[card.concerns_ref]}"
    return card.title


def deed_of(card: "Card") -> Deed:
    if card.kind == Kind.NOTE:
        return Deed(_fill("{by}: {words}", by=card.actor or card.by, words=card.title))
    if card.kind == Kind.REPLY:
        return _reply_deed(card)
    if card.kind == Kind.SHARE:
        return _share_deed(card)
    if card.kind == Kind.UNDO and card.about and card.about.message:
        quoted = Truncator(card.about.story.sentence).chars(_QUOTED_LENGTH)
        return Deed((Phrase(f"{card.title}: ", is_name=True), Phrase(quoted)))
    if card.about:
        title = _follow_up_title(card, card.about)
        return Deed((Phrase(f"{title}: ", is_name=True), Phrase(card.about.story.sentence)))
    if card.is_unseen:
        return Deed((Phrase("Someone acts unseen"),))
    if is_told_by_its_change(card):
        return Deed(_fill("{actor} {words}", actor=card.actor, words=card.changes[0].text))
    if card.kind == Kind.CALL:
        subject, targets = card.title.removeprefix("Roll "), _target_names(card)
        pattern = "The GM asks {targets} to roll {title}" if targets else "The GM calls for {title}"
        return Deed(_fill(pattern, targets=targets, title=subject))
    if card.kind == Kind.TURN and card.actor:
        return _turn_deed(card)
    if card.kind == Kind.STEP and card.title in _STEPS_AS_TOLD:
        return Deed((Phrase(_STEPS_AS_TOLD[card.title]),))
    if card.kind == Kind.GEAR:
        pattern = "{actor} hands gear to {targets}" if card.target_outcomes else "{actor} changes gear"
        return Deed(_fill(pattern, actor=card.actor, targets=_target_names(card)))
    if card.kind in ROLLS and card.action:
        return _action_deed(card)
    if card.kind in ROLLS and card.actor:
        return Deed(_fill("{actor} ends a condition", actor=card.actor))
    return Deed(_fill("{actor}: {words}" if card.actor else "{words}", actor=card.actor, words=card.title))


def choice_in_brief(choice: str) -> str:
    """As a player would say it, and without what it adds to the threshold, which is in the sums."""
    label, _, value = choice.partition(": ")
    if label in _AS_PHRASES:
        return _AS_PHRASES[label].format("no" if value == "None" else value).capitalize()
    if label == "Rounds of aiming" and value.isdecimal():
        return f"Aimed for {counted(int(value), 'round')}"
    if label == "Skill":
        return re.sub(r" \d+$", "", value)
    return re.sub(r" \([+−-]?\d+\)", "", value if label in _PLAIN_WITHOUT_LABEL and value else choice)


def _value_of(choice: str) -> str:
    return choice.split(": ", 1)[-1].lower()


def time_in_brief(choices: Sequence[str]) -> list[str]:
    """Such as "2 weeks", for "Time: A week" and "How many: 2"."""
    chosen = {label: value for label, _, value in (choice.partition(": ") for choice in choices)}
    span, count = chosen.get("Time"), chosen.get("How many", "1")
    if not span:
        return list(choices)
    if count == "1":
        return [span]
    article, _, unit = span.partition(" ")
    return [f"{count} {unit}s" if article in ("A", "An") else f"{count} × {span}"]


def choices_that_matter(card: "Card") -> list[str]:
    if card.kind == Kind.STEP and card.title == _LET_TIME_PASS:
        return time_in_brief(card.choices)
    if is_told_by_its_change(card):
        told = card.changes[0].text.lower()
        return [each for each in card.choices if not re.search(rf"\b{re.escape(_value_of(each))}\b", told)]
    if not card.lines:
        return list(card.choices)
    said_elsewhere = (*_LEFT_TO_THE_SUMS, "Skill", "Attribute") if card.action in CHECKS else _LEFT_TO_THE_SUMS
    return [choice_in_brief(choice) for choice in card.choices if not choice.startswith(said_elsewhere)]
