"""An evening's cards sorted into scenes, and each scene into fights and the play between them."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from campaigns.visibility import Viewer
from play.journal.scenes import ends_scene, last_scene_change, scene_staged_by, was_played_between
from play.log.cards import Card
from play.log.titles import ENCOUNTER_BEGINS, ENCOUNTER_ENDS, round_in
from play.models import Kind


@dataclass(frozen=True)
class Moment:
    seq: int
    card: Card  # as it stands after its overrules
    round: int  # 0 outside a fight


@dataclass
class Episode:
    is_fight: bool = False
    began_earlier: bool = False
    is_over: bool = False
    rounds: int = 0
    moments: list[Moment] = field(default_factory=list)


@dataclass
class Chapter:
    scene: str = ""  # empty for play with no scene staged
    opening_line: str = ""
    was_staged_earlier: bool = False
    was_played_earlier: bool = False
    episodes: list[Episode] = field(default_factory=lambda: [Episode()])


def _chapter_begun_by(card: Card) -> Chapter:
    return Chapter(scene_staged_by(card), " ".join(line.label for line in card.headlines))


def chapter_open_at(viewer: Viewer, seq: int) -> Chapter:
    """An empty chapter for the scene that was staged at that position in the log, if any was."""
    change = last_scene_change(viewer, seq)
    if change is None:
        return Chapter()
    entry, card = change
    if was_played_between(viewer, entry.seq, seq):
        return Chapter(scene_staged_by(card), was_staged_earlier=True, was_played_earlier=True)
    return replace(_chapter_begun_by(card), was_staged_earlier=True)


def chapters_of(cards: Iterable[tuple[int, Card]], first: Chapter) -> list[Chapter]:
    """`cards` come with their positions in the log, oldest first."""
    chapters = [first]
    for seq, card in cards:
        episodes = chapters[-1].episodes
        step = card.title if card.kind == Kind.STEP else ""
        if scene_staged_by(card) or ends_scene(card):
            episodes[-1].is_over = True
            chapters.append(_chapter_begun_by(card))
            continue
        if step == ENCOUNTER_BEGINS:
            episodes.append(Episode(is_fight=True))
        elif step == ENCOUNTER_ENDS or (step and ENCOUNTER_ENDS in card.choices):
            episodes[-1].is_over = True
            episodes.append(Episode())
        elif card.kind in (Kind.TURN, Kind.STEP) and (round := round_in(card.title)):
            if not episodes[-1].is_fight:
                episodes[-1].is_fight = episodes[-1].began_earlier = True
            episodes[-1].rounds = round
        episodes[-1].moments.append(Moment(seq, card.as_it_stands(), episodes[-1].rounds))
    return chapters
