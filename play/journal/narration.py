"""A fight, or the play between fights, in a few sentences. They are in the present tense, as cards are."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from play.journal.episodes import Episode, Moment
from play.journal.falls import Hit
from play.journal.wording import listed, quoted, times
from play.log.cards import Card, Change
from play.log.telling.throws import throws_of
from play.models import LEAVE_PLAY, ROLLS, EffectStatus, Kind
from rules.common import FREE_ROLL
from rules.values import counted, full_stop

_GRAVEST_LAST = ("Flesh Wound", "Light Damage", "Deep Wound", "Heavy Damage", "knocked out", "destroy", "killed")
_HIT_POINTS = re.compile(r"takes (\d+) ")
_ONE_WOUND = re.compile(r"takes a (\w+ Wound)")
_PLAIN_ATTACKS = ("weapon-attack", "close-attack", "standard-")  # whose names add nothing to the story
_Told = tuple[int, str]  # a position in the log, and a sentence about what happened there


@dataclass(frozen=True)
class Blow:
    moment: Moment
    harm: Change

    @property
    def hit(self) -> Hit:
        return self.moment.seq, self.harm.ref

    @property
    def attacker(self) -> str:
        """Empty for a fire, a power that backfires, or harm that the GM gave."""
        card = self.moment.card
        if card.is_unseen:
            return "someone unseen"
        is_target = any(target.ref == self.harm.ref for target in card.target_outcomes)
        return card.actor if card.kind in ROLLS and is_target and card.actor_ref != self.harm.ref else ""

    @property
    def source(self) -> str:
        """Such as "Ada’s Mental Stun"."""
        card = self.moment.card
        if not self.attacker or card.is_unseen or card.action.startswith(_PLAIN_ATTACKS):
            return self.attacker
        return f"{self.attacker}’s {card.own_words.name or card.title}"

    @property
    def gravity(self) -> int:
        """Comparable within one game. It is 0 for harm that is no wound."""
        if points := _HIT_POINTS.match(self.harm.text):
            return int(points[1])
        return max((rank for rank, word in enumerate(_GRAVEST_LAST, 1) if word in self.harm.text), default=0)


def blows_in(episode: Episode) -> list[Blow]:
    return [
        Blow(moment, change)
        for moment in episode.moments
        for change in moment.card.changes
        if change.harm and change.status == EffectStatus.APPLIED
    ]


def _wounding(alike: Sequence[Blow], most_sources: int) -> str:
    """Of one harm that one victim took, once or more. It names the sources only if every blow has one."""
    harm, sources = alike[0].harm, list(dict.fromkeys(blow.source for blow in alike))
    text = harm.text
    if len(alike) > 1:
        text = _ONE_WOUND.sub(rf"takes {len(alike)} \1s", text)
    if not all(sources):
        return f"{harm.name} {text}"
    if text.startswith("takes ") and "," not in text:
        return f"{harm.name} {text} from {listed(sources, most_sources)}"
    return f"Hit by {listed(sources, most_sources)}, {harm.name} {text}"


def _total(card: Card) -> int:
    """Of the roller's dice. It is 0 if onlookers do not see it, or if the GM chose the outcome."""
    if any(overrule.outcome and not overrule.is_reroll for overrule in card.overrules):
        return 0
    return max((int(throw.line.value or 0) for throw in throws_of(card) if throw.is_own), default=0)


def _attempt_on(card: Card) -> str:
    """A power that its player has named goes by that name alone."""
    deed = str(card.story.deed)
    return deed if card.own_words.name and card.own_words.name in deed else card.story.sentence


def _outcomes(cards: Collection[Card]) -> str:
    """Of one attempt, made once or more."""
    successes = sum(card.outcome == "success" for card in cards)
    if len(cards) > 1:
        ending = {0: "in vain", len(cards): "and succeeds each time"}.get(successes, f"and succeeds {times(successes)}")
        return f" {times(len(cards))}, {ending}"
    (card,) = cards
    if successes:
        return ", and succeeds despite a fumble" if card.fumble else ", and succeeds"
    if card.fumble:
        return ", and fumbles"
    if card.outcome == "draw":
        return ", but only draws"
    return ", but is resisted" if card.outcome_word == "Resisted" else ", but fails"


def _in_order(*sorts: Iterator[_Told]) -> Iterator[str]:
    return (sentence for _, sentence in sorted(chain(*sorts), key=lambda told: told[0]))


class Narrator:
    """`detail` is how many things of each sort it tells."""

    def __init__(self, episode: Episode, falls: Collection[Hit], detail: int) -> None:
        self.episode, self.detail = episode, detail
        self.blows = blows_in(episode)
        self.falls = list({blow.hit: blow for blow in self.blows if blow.hit in falls}.values())

    @cached_property
    def rolls(self) -> list[Moment]:
        return [
            moment
            for moment in self.episode.moments
            if moment.card.kind in ROLLS and moment.card.has_dice and moment.card.actor
            if moment.card.action != FREE_ROLL.id
        ]

    def paragraph(self) -> str:
        if self.episode.is_fight:
            wounds, falls = _in_order(self._wounds()), _in_order(self._falls())
            parts = [self._opening(), wounds, self._best_success(), self._fumbles(), falls, self._ending()]
        else:
            parts = [_in_order(self._attempts(), self._wounds(), self._falls())]
        sentences = [sentence for part in (*parts, self._shares(), self._gifts()) for sentence in part]
        return " ".join(map(full_stop, sentences))

    def _opening(self) -> Iterator[str]:
        if self.episode.began_earlier:
            yield "The fight goes on from last time"
            return
        sides = defaultdict[str, dict[str, str]](dict)
        for moment in self.episode.moments:
            card = moment.card
            takes_part = card.kind in ROLLS or (card.kind == Kind.TURN and card.action != LEAVE_PLAY)
            if takes_part and card.avatar and card.actor:
                sides[card.avatar.side][card.actor_ref] = card.actor
        foes = sides["foe"] | self._attacked_by(sides["party"])
        party = sides["party"] | self._attacked_by(foes)
        if party and foes:
            verb = "takes" if len(party) == 1 else "take"
            most = self.detail + 2
            yield f"{listed(list(party.values()), most)} {verb} on {listed(sorted(foes.values()), most)}"
        elif self.rolls or self.blows or self.episode.rounds:
            yield "A fight breaks out"

    def _attacked_by(self, side: Collection[str]) -> dict[str, str]:
        """Names by ref. They are in the fight, even if they never got to act."""
        return {
            target.ref: target.name
            for moment in self.rolls
            for target in moment.card.target_outcomes
            if moment.card.actor_ref in side and target.is_attacked and target.ref not in side
        }

    def _ending(self) -> Iterator[str]:
        if not (rounds := self.episode.rounds):
            return
        if self.episode.is_over:
            yield f"It is over after {counted(rounds, 'round')}"
        else:
            yield f"The evening ends in round {rounds}, with the fight still on"

    def _wounds(self) -> Iterator[_Told]:
        """The worst that each has taken. Of those who fell, that is enough to tell."""
        fallen = {blow.harm.ref for blow in self.falls}
        worst: dict[str, Blow] = {}
        for blow in sorted(self.blows, key=lambda blow: -blow.gravity):
            if blow.gravity and blow.harm.ref not in fallen:
                worst.setdefault(blow.harm.ref, blow)
        for blow in list(worst.values())[: self.detail]:
            alike = [each for each in self.blows if (each.harm.ref, each.harm.text) == (blow.harm.ref, blow.harm.text)]
            if not _ONE_WOUND.match(blow.harm.text):
                alike = [blow]
            yield blow.moment.seq, _wounding(alike, self.detail + 1)

    def _falls(self) -> Iterator[_Told]:
        told, others = self.falls[: self.detail + 1], self.falls[self.detail + 1 :]
        last_round = 0
        for number, blow in enumerate(told):
            when = f"In round {blow.moment.round}, " if blow.moment.round != last_round else ""
            last_round = blow.moment.round
            if not blow.source:
                yield blow.moment.seq, f"{when}{blow.harm.name} goes down"
            elif number % 2 and not blow.moment.card.is_unseen:
                yield blow.moment.seq, f"{when}{blow.source} brings down {blow.harm.name}"
            else:
                yield blow.moment.seq, f"{when}{blow.harm.name} falls to {blow.source}"
        if names := list(dict.fromkeys(blow.harm.name for blow in others)):
            verb = "falls" if len(names) == 1 else "fall"
            yield others[-1].moment.seq, f"{listed(names, self.detail + 1)} {verb} too"

    def _best_success(self) -> Iterator[str]:
        successes = [moment.card for moment in self.rolls if moment.card.outcome == "success"]
        if self.detail and len(self.rolls) > 1 and (best := max(successes, key=_total, default=None)) and _total(best):
            yield f"The best success is a total of {_total(best)}, as {best.story.deed}"

    def _fumbles(self) -> Iterator[str]:
        fumbled = Counter(moment.card.actor for moment in self.rolls if moment.card.fumble)
        if told := [f"{name} fumbles {times(count)}" for name, count in fumbled.most_common(self.detail)]:
            yield listed(told)

    def _attempts(self) -> Iterator[_Told]:
        """Those with a fumble or the highest totals. Those that wounded are told as wounds."""
        wounding = {blow.moment.seq for blow in self.blows if blow.gravity}
        alike = defaultdict[str, list[Card]](list)
        first_made: dict[str, int] = {}
        for moment in self.rolls:
            if moment.card.outcome and moment.seq not in wounding:
                attempt = _attempt_on(moment.card)
                alike[attempt].append(moment.card)
                first_made.setdefault(attempt, moment.seq)
        by_interest = sorted(alike, key=lambda each: max((card.fumble, _total(card)) for card in alike[each]))
        for attempt in by_interest[::-1][: self.detail + 1]:
            yield first_made[attempt], attempt + _outcomes(alike[attempt])

    def _shares(self) -> Iterator[str]:
        shares = [each.card for each in self.episode.moments if each.card.kind == Kind.SHARE and each.card.reply]
        for card in shares[: self.detail + 1]:
            subject = f" of {card.target_names}" if card.target_outcomes else ""
            yield f"{card.actor or 'Someone'} shares what they learnt{subject}: {quoted(card.reply)}"

    def _gifts(self) -> Iterator[str]:
        cards = [moment.card for moment in self.episode.moments]
        if titles := list(dict.fromkeys(quoted(card.handout.title) for card in cards if card.handout)):
            yield f"The GM hands out {listed(titles, self.detail + 1)}"
        gifts = [card for card in cards if card.kind == Kind.GEAR and card.target_outcomes]
        yield from list(dict.fromkeys(card.story.sentence for card in gifts))[: self.detail]
