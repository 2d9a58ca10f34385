"""The journal as one viewer may read it: the list of evenings, and each evening's page."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.db.models import F, QuerySet

from campaigns.visibility import Viewer
from characters.seen import fingerprint
from play.journal.attendance import Attendance, attendance_at
from play.journal.evenings import Evening, evenings_of, key_of
from play.journal.learning import Learning, learnt_in
from play.journal.recap import draft_recap
from play.journal.rewards import Reward, rewards_of
from play.journal.scenes import scenes_played
from play.models import Entry, JournalNote, Recap

_IN_ORDER = F("heading__seq").asc(nulls_first=True)


def recaps_for(viewer: Viewer) -> QuerySet[Recap]:
    """A player must be given only their `published` text."""
    recaps = viewer.campaign.recaps.select_related("heading").order_by(_IN_ORDER)
    return recaps.exclude(draft="", published="") if viewer.is_gm else recaps.exclude(published="")


def notes_for(viewer: Viewer) -> QuerySet[JournalNote]:
    notes = viewer.campaign.journal_notes.select_related("heading", "author").order_by(_IN_ORDER, "author__joined_at")
    return notes if viewer.is_gm else notes.filter(author=viewer.member)


@dataclass
class Writing:
    """A recap or a note, with the state of the box that it is edited in."""

    heading: Entry | None
    saved: str = ""  # a note, or a recap's draft
    published: str = ""
    author: str = ""  # of someone else's note
    typed: str | None = None  # what the box holds, if that is not what is saved
    was: str | None = None  # what the box was filled from, if something else has been saved since
    is_unsaved: bool = False  # leaving the page would lose something
    fresh_draft: str = ""
    saved_elsewhere: bool = False
    error: str = ""
    news: str = ""

    @property
    def key(self) -> str:
        return key_of(self.heading)

    @property
    def text(self) -> str:
        return self.saved if self.typed is None else self.typed

    @property
    def stamp(self) -> str:
        return fingerprint(self.saved) if self.was is None else self.was

    @property
    def undone_heading(self) -> str:
        return self.heading.title if self.heading and self.heading.undone else ""


def _recap_writing(viewer: Viewer, recap: Recap) -> Writing:
    return Writing(recap.heading, recap.draft if viewer.is_gm else "", recap.published)


def recap_under(viewer: Viewer, heading: Entry | None) -> Writing:
    recap = recaps_for(viewer).filter(heading=heading).first()
    return _recap_writing(viewer, recap) if recap else Writing(heading)


def own_note_under(viewer: Viewer, heading: Entry | None) -> Writing:
    note = notes_for(viewer).filter(heading=heading, author=viewer.member).first()
    return Writing(heading, note.text if note else "")


@dataclass(frozen=True)
class Listing:
    evening: Evening
    began_at: datetime | None
    published: str
    has_draft: bool
    note_count: int


def listings(viewer: Viewer) -> list[Listing]:
    """Oldest first. The opening is left out if there are others and the viewer would find nothing in it."""
    recaps = [_recap_writing(viewer, recap) for recap in recaps_for(viewer)]
    noted = [note.heading for note in notes_for(viewer).defer("text")]
    found = []
    for evening in evenings_of(viewer.campaign):
        own = [recap for recap in recaps if evening.holds(recap.heading)]
        listing = Listing(
            evening,
            evening.began_at(viewer),
            published=next((recap.published for recap in own if recap.published), ""),
            has_draft=any(recap.saved not in ("", recap.published) for recap in own),
            note_count=sum(map(evening.holds, noted)),
        )
        if listing.began_at or own or listing.note_count or evening.before_seq is None:
            found.append(listing)
    return found


class EveningPage:
    """It has what was written under its own heading, and then under any undone heading within it."""

    def __init__(self, viewer: Viewer, evening: Evening) -> None:
        self.viewer, self.evening = viewer, evening

    @cached_property
    def began_at(self) -> datetime | None:
        return self.evening.began_at(self.viewer)

    @cached_property
    def attendance(self) -> Attendance:
        return attendance_at(self.viewer, self.evening)

    @cached_property
    def scenes(self) -> list[str]:
        return scenes_played(self.viewer, self.evening)

    @cached_property
    def rewards(self) -> list[Reward]:
        return rewards_of(self.viewer, self.evening)

    @cached_property
    def learnings(self) -> list[Learning]:
        return learnt_in(self.viewer, self.evening)

    @property
    def rewards_title(self) -> str:
        return "XP" if self.viewer.campaign.game_id == "silhouette" else "Levels"

    def _with_own_first(self, writings: list[Writing]) -> list[Writing]:
        has_own = writings and writings[0].heading == self.evening.heading
        return writings if has_own else [Writing(self.evening.heading), *writings]

    @cached_property
    def recaps(self) -> list[Writing]:
        recaps = recaps_for(self.viewer).filter(self.evening.writing)
        return self._with_own_first([_recap_writing(self.viewer, recap) for recap in recaps])

    @cached_property
    def recaps_to_edit(self) -> list[Writing]:
        """Until the GM has saved something, their box holds a draft from the log."""
        own = self.recaps[0]
        if self.viewer.is_gm and not own.saved and own.typed is None:
            own.typed = own.published or draft_recap(self.viewer.campaign, self.evening)
        return self.recaps

    @cached_property
    def _notes(self) -> list[JournalNote]:
        return list(notes_for(self.viewer).filter(self.evening.writing))

    @cached_property
    def own_notes(self) -> list[Writing]:
        own = [note for note in self._notes if self.viewer.is_seat(note.author_id)]
        return self._with_own_first([Writing(note.heading, note.text) for note in own])

    @cached_property
    def others_notes(self) -> list[Writing]:
        others = [note for note in self._notes if not self.viewer.is_seat(note.author_id)]
        return [Writing(note.heading, note.text, author=note.author.name) for note in others]
