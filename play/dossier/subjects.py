"""A dossier as its page shows it: a subject at a time, and then the handouts."""

from dataclasses import dataclass, field
from functools import cached_property

from campaigns.visibility import Sight, Viewer
from characters.access import sight_of
from characters.models import Character
from play.dossier.notes import NoteBox, may_write_notes
from play.dossier.pieces import Piece, pieces_learnt
from play.handouts.reading import handouts_of
from play.listed_characters import table_cast
from play.log.cards import Card
from play.rolling.evidence import Evidence, latest_foes

NO_SUBJECT = "In general"
_NEWEST = 5  # of a subject's pieces, which are not folded away
_OPEN_SUBJECTS = 3
_MOST_BLANK_SUBJECTS = 60


@dataclass
class Subject:
    ref: str  # empty for what is about nobody
    name: str  # as it was last known
    character: Character | None = None  # only while it is in sight at the table
    pieces: list[Piece] = field(default_factory=list)  # newest first
    worked_out: list[str] = field(default_factory=list)  # from the rolls that have been seen against it
    note: str = ""
    starts_open: bool = False

    @property
    def is_blank(self) -> bool:
        return not (self.pieces or self.worked_out or self.note)

    @property
    def newest(self) -> list[Piece]:
        return self.pieces[:_NEWEST]

    @property
    def older(self) -> list[Piece]:
        return self.pieces[_NEWEST:]

    @property
    def note_box(self) -> NoteBox:
        return NoteBox(self.ref, self.name, text=self.note, was=self.note)


class Dossier:
    """The viewer is the character's player or a GM. With no character, it is what a player has been given alone."""

    def __init__(self, viewer: Viewer, character: Character | None) -> None:
        self.viewer, self.character = viewer, character
        # A GM reads it as its player does, and so sees what that player knows.
        self.reader = Viewer(viewer.campaign, character.seat, viewer.query) if character and character.seat else viewer

    @property
    def may_write(self) -> bool:
        return self.character is not None and may_write_notes(self.viewer, self.character)

    @cached_property
    def handouts(self) -> list[Card]:
        return [] if self.reader.is_gm else handouts_of(self.reader, self.character)

    @cached_property
    def _in_sight(self) -> dict[str, Character]:
        cast = table_cast(self.viewer.campaign)
        return {other.ref: other for other in cast if sight_of(self.reader, other)}

    def _worked_out(self) -> list[Subject]:
        """About the foes of the latest rolls, unless their sheets are open by now."""
        if self.reader.is_gm:
            return []
        open_now = {ref for ref, other in self._in_sight.items() if sight_of(self.reader, other) >= Sight.SHEET}
        names = {ref: name for ref, name in latest_foes(self.reader).items() if ref not in open_now}
        found = Evidence(self.reader).worked_out(names)
        return [Subject(ref, names[ref], worked_out=sentences) for ref, sentences in found.items()]

    @cached_property
    def _by_ref(self) -> dict[str, Subject]:
        """The subject of the newest piece comes first."""
        subjects: dict[str, Subject] = {}
        for piece in reversed(pieces_learnt(self.reader, self.character)):
            ref, name = (piece.subject.ref, piece.subject.name) if piece.subject else ("", NO_SUBJECT)
            subjects.setdefault(ref, Subject(ref, name)).pieces.append(piece)
        for foe in self._worked_out():
            subjects.setdefault(foe.ref, foe).worked_out = foe.worked_out
        subjects.setdefault("", Subject("", NO_SUBJECT))
        for note in self.character.dossier_notes.all() if self.character else ():
            subjects.setdefault(note.subject, Subject(note.subject, note.subject_name)).note = note.text
        for ref, other in self._in_sight.items():
            if other != self.character or ref in subjects:
                subject = subjects.setdefault(ref, Subject(ref, other.name))
                subject.name, subject.character = other.name, other
        return subjects

    @cached_property
    def known(self) -> list[Subject]:
        return [subject for subject in self._by_ref.values() if not subject.is_blank]

    @cached_property
    def subjects(self) -> list[Subject]:
        """After those of whom something is known come others at the table, so that a note can be made on them."""
        for subject in self.known[:_OPEN_SUBJECTS]:
            subject.starts_open = True
        blank = [subject for subject in self._by_ref.values() if subject.is_blank and self.may_write]
        return self.known + blank[:_MOST_BLANK_SUBJECTS]

    def name_of(self, ref: str) -> str | None:
        """None for one that is neither in sight nor in the dossier. The log is read only as a last resort."""
        if not ref:
            return NO_SUBJECT
        if ref in self._in_sight:
            return self._in_sight[ref].name
        return self._by_ref[ref].name if ref in self._by_ref else None
