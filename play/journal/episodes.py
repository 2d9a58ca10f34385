"""An evening's cards sorted into scenes, and each scene into fights and the play between them."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from play.journal.scenes import ends_scene, scene_staged_by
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
    is_carried_over: bool = False
    episodes: list[Episode] = field(default_factory=lambda: [Episode()])


def chapters_of(cards: Iterable[tuple[int, Card]], carried_scene: str) -> list[Chapter]:
    """`cards` come with their positions in the log, oldest first."""
    chapters = [Chapter(carried_scene, is_carried_over=True)]
    for seq, card in cards:
        episodes = chapters[-1].episodes
        step = card.title if card.kind == Kind.STEP else ""
        if scene_staged_by(card) or ends_scene(card):
            episodes[-1].is_over = True
            chapters.append(Chapter(scene_staged_by(card), " ".join(line.label for line in card.headlines)))
            continue
        if step == ENCOUNTER_BEGINS:
            episodes.append(Episode(is_fight=True))
        elif step == ENCOUNTER_ENDS:
            episodes[-1].is_over = True
            episodes.append(Episode())
        elif card.kind in (Kind.TURN, Kind.STEP) and (round := round_in(card.title)):
            if not episodes[-1].is_fight:
                episodes[-1].is_fight = episodes[-1].began_earlier = True
            episodes[-1].rounds = round
        episodes[-1].moments.append(Moment(seq, card.as_it_stands(), episodes[-1].rounds))
    return chapters
