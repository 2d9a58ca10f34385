"""Makes the card that one viewer may see of an entry. Nothing of an entry reaches anyone except through here."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from campaigns.visibility import Sight, Viewer, Visibility
from play.log.cards import SOMEONE, Avatar, Card, Change, TargetOutcome
from play.log.message_visibility import message_card, reads_message
from play.log.question_visibility import reply_card, share_card, with_question
from play.log.telling.throws import is_throw
from play.models import FOLLOW_UPS, ROLLS, Audience, EffectStatus, Entry, Kind, StoredEffect
from rules.common import FREE_ROLL
from rules.custom_conditions import gave_discreetly
from rules.moving import DRIVE, MOVE
from rules.overruling import may_reroll
from rules.results import Line, Outcome, Verdict, best

_RESISTED, _TOUCHED = "Resisted", "feels a touch on the mind."
_UPKEEP = ("maintains ", "uses Lucky", "gets the use back")
_FOLLOW_UP_TITLES = {"accept": "Applied", "ruling": "Overruled", "reveal": "Revealed", "undo": "Undone"}


class _Reading:
    """One viewer's reading of one entry. Characters count as they were when it was written."""

    def __init__(self, entry: Entry, viewer: Viewer) -> None:
        self.entry, self.effects, self.viewer = entry, entry.own_effects, viewer
        # A follow-up is exactly as secret as what it follows.
        self.subject = entry.about if entry.kind in FOLLOW_UPS and entry.about else entry
        while self.subject.kind in FOLLOW_UPS and self.subject.about:
            self.subject = self.subject.about
        self.public = self.subject.audience == Audience.PUBLIC or self.subject.revealed
        self.is_blind = self.subject.audience == Audience.BLIND and not self.public
        self.result = entry.resolved
        self.sights = {ref: self._sight(ref, role) for ref, role in entry.cast.items()}
        self.blank = Card(
            entry.uuid,
            entry.campaign_id,
            entry.kind,
            entry.created_at,
            "",
            game_id=viewer.campaign.game_id,
            undone=entry.undone,
            linked=viewer.can_act,
        )

    def sight(self, ref: str) -> Sight:
        """An empty ref is no character: a member rolling for themselves, or a figure that the GM gave."""
        return self.sights.get(ref, Sight.NOTHING if ref and not self.viewer.is_gm else Sight.SHEET)

    def _sight(self, ref: str, role: Mapping[str, str]) -> Sight:
        """Revealing a roll shows who made it and on whom, and not who else it happened to reach."""
        subject = self.subject
        staged = (
            role["visibility"] == Visibility.HIDDEN and subject.revealed and ref in (subject.actor, *subject.targets)
        )
        return self.viewer.sight(Visibility.STAGE if staged else role["visibility"], role["seat"])

    def knows(self, *refs: str) -> bool:
        return all(self.sight(ref) >= Sight.SHEET for ref in refs)

    def sees_it_land_on(self, ref: str) -> bool:
        """A discreet condition shows only to those who know the sheet."""
        if gave_discreetly(self.subject.action, self.subject.resolved):
            return self.knows(ref)
        return bool(self.sight(ref))

    def may_read(self, line: Line) -> bool:
        if self.subject.action == FREE_ROLL.id:
            return True  # it comes from no sheet
        needed = Sight.ALL if line.private else Sight.SHEET
        return all(self.sight(ref) >= needed for ref in line.reveals_stats_of)

    def name(self, ref: str) -> str:
        return str(self.entry.cast[ref]["name"])

    @property
    def avatar(self) -> Avatar | None:
        role = self.entry.cast.get(self.entry.actor)
        return Avatar.of(role, self.viewer, is_revealed=self.subject.revealed) if role else None

    @property
    def is_own_roll(self) -> bool:
        """Whether the viewer made it. A called roll is its player's, even if the GM answered for them."""
        return self.viewer.is_seat(self.subject.roller_seat) or self.viewer.is_seat(self.subject.author_id)

    @property
    def sees_it_happen(self) -> bool:
        subject = self.subject
        if self.viewer.is_gm:
            return True
        if subject.is_message:
            return reads_message(subject, self.viewer)
        if subject.kind in ROLLS and not any(map(self.sees_it_land_on, subject.targets or [subject.actor])):
            return False
        allowed = self.public or (subject.audience == Audience.PRIVATE and self.is_own_roll)
        # Steps and calls take in everyone and just leave the hidden out. Anything else would give them away.
        players = [] if subject.kind in (Kind.STEP, Kind.CALL) else [subject.actor, *subject.targets]
        return allowed and all(map(self.sight, players))

    @property
    def was_offered_reroll(self) -> bool:
        entry = self.entry
        stands = not (entry.undone or entry.overruled) and (entry.audience != Audience.BLIND or entry.revealed)
        return stands and self.viewer.can_act and self.sight(entry.actor) == Sight.ALL and may_reroll(self.result.lines)

    @property
    def can_reroll(self) -> bool:
        return self.was_offered_reroll and not any(later.is_shown_to(self.viewer) for later in self.entry.play_since)

    def changes(self, effects: Iterable[StoredEffect]) -> tuple[Change, ...]:
        return tuple(
            Change(
                effect.target,
                self.name(effect.target),
                effect.text,
                effect.status,
                effect.role == "harm",
                effect.status == EffectStatus.WAITING
                and self.viewer.can_act
                and self.sight(effect.target) == Sight.ALL,
                self.entry.uuid,
                is_upkeep=effect.role == "cost" or effect.text.startswith(_UPKEEP),
            )
            for effect in effects
            if effect.text and self.sight(effect.target) >= self._sight_needed_for(effect)
        )

    def _sight_needed_for(self, effect: StoredEffect) -> Sight:
        is_move = self.subject.action in (MOVE, DRIVE) and effect.role == "result"
        return Sight.OUTSIDE if is_move or effect.role == "harm" else Sight.SHEET

    def fate(self, ref: str, verdict: Verdict | None) -> TargetOutcome:
        if verdict is None:
            return TargetOutcome(ref, self.name(ref))
        known = self.knows(ref)
        outcome: Outcome = "failure" if verdict.outcome == "immune" and not known else verdict.outcome
        word = _RESISTED if outcome == "failure" and verdict.noticed is not None else outcome.capitalize()
        may_know_why = self.sight(ref) == Sight.ALL or self.knows(self.subject.actor, ref)
        return TargetOutcome(
            ref,
            self.name(ref),
            outcome,
            word,
            verdict.noticed if known else None,
            is_attacked=verdict.damage is not None or verdict.wound is not None,
            is_mental=verdict.noticed is not None,
            no_harm=verdict.no_harm if may_know_why or verdict.no_harm == "undecided" else None,
        )

    def full_card(self) -> Card:
        entry, result, gm = self.entry, self.result, self.viewer.is_gm and self.viewer.can_act
        verdicts = {verdict.target: verdict for verdict in result.verdicts}
        targets = [ref for ref in entry.targets if self.sees_it_land_on(ref)]
        target_outcomes = tuple(self.fate(ref, verdicts.get(ref)) for ref in targets)
        outcomes = [fate.outcome for fate in target_outcomes if fate.outcome]
        roll = entry.kind in ROLLS
        hidden = any(entry.cast[ref]["visibility"] == Visibility.HIDDEN for ref in (entry.actor, *entry.targets) if ref)
        secret = roll and not entry.revealed and (hidden or entry.audience != Audience.PUBLIC)
        overrules = [overrule for overrule in entry.overrules if entry.undone or not overrule.undone]
        has_dice = any(is_throw(line) for line in result.lines if roll or entry.is_reroll)
        marks = {
            entry.audience: not self.public and entry.kind not in FOLLOW_UPS,
            "hidden": secret and hidden and self.public,
            "revealed": entry.revealed,
            "physical dice": entry.by_hand,
            "rolled again": any(overrule.is_reroll for overrule in overrules),
            "overruled": entry.overruled and not (overrules and all(overrule.is_reroll for overrule in overrules)),
        }
        return replace(
            self.blank,
            title=entry.title,
            own_words=entry.own_words,
            by=entry.author_name,
            actor=self.name(entry.actor) if entry.actor else "",
            actor_ref=entry.actor or (self.subject.actor if entry.is_reroll else ""),
            avatar=self.avatar,
            concerns_ref=str(entry.concerns_id or ""),
            action=entry.action,
            refs=tuple(ref for ref in (entry.actor, *targets) if ref and self.sight(ref)),
            target_outcomes=target_outcomes,
            noticed_by=tuple(ref for ref, verdict in verdicts.items() if verdict.noticed and self.knows(ref)),
            outcome=best(outcomes) if outcomes else result.outcome,
            fumble=bool(result.fumble),
            has_dice=has_dice,
            hides_lines=not self.knows(self.subject.actor, *self.subject.targets),
            is_reroll=entry.is_reroll,
            choices=tuple(entry.choices) if self.knows(entry.actor) else (),
            lines=tuple(line for line in result.lines if self.may_read(line)),
            changes=self.changes(self.effects),
            marks=tuple(mark for mark, applies in marks.items() if applies),
            can_undo=gm and not entry.undone and entry.is_undoable,
            can_overrule=gm and roll and not entry.undone and bool(entry.actor),
            can_reply=gm and roll and not entry.undone and (has_dice or entry.wants_reply),
            can_reroll=self.can_reroll,
            can_reveal=gm and secret and not entry.undone,
        )

    def fallout(self) -> Card | None:
        """What players cannot help knowing of something unseen: what it did to their characters."""

        def concerned(ref: str) -> bool:
            seat = self.entry.cast.get(ref, {}).get("seat")
            return bool(seat and self.sight(ref) and (self.public or self.viewer.is_seat(seat)))

        blind = self.is_blind
        if blind and self.entry is self.subject and self.is_own_roll:
            actor = self.name(self.entry.actor) if self.entry.actor else ""
            return replace(
                self.blank,
                title=self.entry.title,
                own_words=self.entry.own_words,
                by=self.entry.author_name,
                actor=actor,
                actor_ref=self.entry.actor,
                action=self.entry.action,
                avatar=self.avatar,
                marks=("blind",),
                is_withheld=True,
            )
        # A blind roll's results are held back, but its target still notices it.
        is_gear, effects = self.entry.kind == Kind.GEAR, () if blind else self.effects
        changes = self.changes(e for e in effects if concerned(e.target) and (e.starts_or_stops or is_gear))
        felt = [
            v.target
            for v in self.result.verdicts
            if v.noticed and concerned(v.target) and self.sight(v.target) == Sight.ALL
        ]
        hurt = {change.ref for change in changes}
        lines = tuple(Line(f"{self.name(ref)} {_TOUCHED}", headline=True) for ref in felt if ref not in hurt)
        throws = [line for line in self.result.lines if line.thrown_knowingly and not blind]
        own_throws = [line for line in throws if self.sight(line.reveals_stats_of[0]) == Sight.ALL]
        defenders = {line.reveals_stats_of[0] for line in own_throws}
        lines += tuple(own_throws)
        if not changes and not lines:
            return None
        return replace(
            self.blank,
            kind=Kind.ROLL,
            title=SOMEONE,
            is_unseen=True,
            refs=tuple(sorted({*hurt, *felt, *defenders})),
            changes=changes,
            lines=lines,
        )


def _follow_up_card(entry: Entry, about: Card | None, viewer: Viewer) -> Card | None:
    reading = _Reading(entry, viewer)
    title = entry.title or _FOLLOW_UP_TITLES[entry.kind]
    if about and reading.sees_it_happen:
        return replace(reading.full_card(), title=title, about=about)
    if entry.kind == Kind.OVERRULE and reading.is_blind:
        # A target who had not noticed the roll can notice it now. Nobody learns that it was overruled.
        return None if about else reading.fallout()
    if entry.kind == Kind.OVERRULE and (fallout := reading.fallout()):
        return replace(fallout, kind=entry.kind, title=title, about=about)
    # Of something that they saw only the fallout of, they learn only what changes that fallout.
    about_one_character = entry.kind in (Kind.ACCEPT, Kind.OVERRULE)
    concerns_them = about and str(entry.concerns_id) in about.refs and not reading.is_blind
    if about and (not about_one_character or concerns_them):
        return replace(reading.blank, title=title, about=about)
    return None


def _overrule_undone_with(roll: Entry, viewer: Viewer) -> Card | None:
    """One that was undone by itself has had its own card for that."""
    for overrule in reversed(roll.overrules):
        card = card_for(overrule, viewer)
        if card and not overrule.follow_ups.filter(kind=Kind.UNDO).exists():
            return card
    return None


def card_for(entry: Entry, viewer: Viewer) -> Card | None:
    if entry.kind in FOLLOW_UPS and entry.about:
        about = card_for(entry.about, viewer)
        if entry.kind == Kind.UNDO and not about:  # they may know of the roll only by an overrule, which goes with it
            about = _overrule_undone_with(entry.about, viewer)
        return _follow_up_card(entry, about, viewer)
    if entry.kind == Kind.REPLY:
        return reply_card(entry, viewer)
    if entry.kind == Kind.SHARE:
        return share_card(entry, viewer)
    reading = _Reading(entry, viewer)
    if entry.is_message:
        return message_card(entry, viewer, reading.blank, reading.avatar)
    card = reading.full_card() if reading.sees_it_happen else reading.fallout()
    if card and entry.question:
        card = with_question(card, entry, viewer)
    if card and entry.overrules:
        overrules = (_follow_up_card(each, card, viewer) for each in entry.overrules if not each.undone)
        card = replace(card, overrules=tuple(filter(None, overrules)))
    if card and entry.answers and reading.sees_it_happen:
        card = replace(card, answers=tuple(filter(None, (card_for(answer, viewer) for answer in entry.answers))))
    return card


def was_offered_reroll(entry: Entry, viewer: Viewer) -> bool:
    reading = _Reading(entry, viewer)
    return reading.sees_it_happen and reading.was_offered_reroll
