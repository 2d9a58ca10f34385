"""Drafts an evening's recap. It reads the cards of an onlooker, whoever asks, so it holds no secret."""

from collections.abc import Collection, Iterator, Sequence

from django.db.models import Q
from django.utils.text import Truncator

from campaigns.models import Campaign
from campaigns.visibility import Viewer
from play.journal.episodes import Chapter, chapter_open_at, chapters_of
from play.journal.evenings import Evening
from play.journal.falls import Hit, felling_hits
from play.journal.narration import Narrator, blows_in
from play.journal.rewards import Reward, rewards_of
from play.journal.wording import quoted
from play.models import ROLLS, Kind
from rules.values import full_stop

LONGEST_DRAFT = 5000  # in characters, which leaves the GM as many again
MOST_ENTRIES = 1000  # each needs its card, and the page must come within a second
_DETAILS = (3, 2, 1, 0)
_TOLD = Q(kind__in=[*ROLLS, Kind.STEP, Kind.TURN, Kind.GEAR, Kind.SHARE, Kind.OVERRULE]) | Q(handout__isnull=False)
_LONGEST_REWARD = 400
_LATEST_ONLY = f"This tells only the evening’s last {MOST_ENTRIES:,} entries."
_CUT_SHORT = "There is more in the log."


def _chapter_text(chapter: Chapter, falls: Collection[Hit], detail: int) -> str:
    paragraphs = list(filter(None, (Narrator(episode, falls, detail).paragraph() for episode in chapter.episodes)))
    if not chapter.scene or (chapter.was_staged_earlier and not paragraphs):
        return "\n\n".join(paragraphs)
    title = f"{chapter.scene}, continued" if chapter.was_played_earlier else chapter.scene
    line = quoted(chapter.opening_line) if chapter.opening_line and detail else ""
    return "\n".join(filter(None, [title, line, "\n\n".join(paragraphs)]))


def _rewards_text(rewards: Sequence[Reward], detail: int) -> str:
    most = 2 * detail + 2
    sentences = [Truncator(str(reward)).chars(_LONGEST_REWARD) for reward in rewards[:most]]
    if len(rewards) > most:
        sentences.append("There are more rewards besides")
    return " ".join(map(full_stop, sentences))


def _fitting(paragraphs: Sequence[str], room: int) -> Iterator[str]:
    for paragraph in paragraphs:
        room -= len(paragraph) + 2
        if room < len(_CUT_SHORT):
            yield _CUT_SHORT
            return
        yield paragraph


def draft_recap(campaign: Campaign, evening: Evening) -> str:
    """The more that happened, the less it tells of each thing."""
    onlooker = Viewer(campaign)
    told = evening.entries(onlooker).filter(_TOLD, undone=False)
    last_left_out = told.order_by("-seq").values_list("seq", flat=True)[MOST_ENTRIES : MOST_ENTRIES + 1].first()
    cards = evening.cards(onlooker, _TOLD & Q(seq__gt=last_left_out or 0))
    # A roll's card holds its overrules.
    standing = ((entry.seq, card) for entry, card in cards if not (card.kind == Kind.OVERRULE and card.about))
    chapters = chapters_of(standing, chapter_open_at(onlooker, last_left_out or evening.from_seq))
    hits = {blow.hit for chapter in chapters for episode in chapter.episodes for blow in blows_in(episode)}
    falls, rewards = felling_hits(campaign, hits), rewards_of(onlooker, evening)
    for detail in _DETAILS:
        start, end = _LATEST_ONLY if last_left_out else "", _rewards_text(rewards, detail)
        story = "\n\n".join(filter(None, [start, *(_chapter_text(chapter, falls, detail) for chapter in chapters)]))
        if len(story) + len(end) + len(_CUT_SHORT) + 4 <= LONGEST_DRAFT:
            break
    return "\n\n".join(filter(None, [*_fitting(story.split("\n\n"), LONGEST_DRAFT - len(end) - 2), end]))
