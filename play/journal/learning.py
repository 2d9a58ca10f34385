"""What the viewer's characters learnt in an evening. A GM has every player's."""

from collections import defaultdict
from dataclasses import dataclass

from campaigns.visibility import Viewer
from characters.models import Character
from play.dossier.pieces import Piece, pieces_learnt
from play.journal.evenings import Evening


@dataclass(frozen=True)
class Learning:
    title: str
    pieces: list[Piece]


def _learners(viewer: Viewer) -> list[Character]:
    played = viewer.campaign.characters.filter(seat__isnull=False, deleted_at=None)
    return list(played if viewer.is_gm else played.filter(seat=viewer.member))


def learnt_in(viewer: Viewer, evening: Evening) -> list[Learning]:
    """Each piece once, under whoever learnt it. What someone else shared comes last."""
    pieces = {
        piece.card.id: piece
        for character in (*_learners(viewer), None)
        for piece in pieces_learnt(viewer, character, after=evening.from_seq, until=evening.before_seq)
    }.values()
    own = defaultdict[str, list[Piece]](list)
    for piece in pieces:
        if not piece.shared_by:
            own[piece.card.actor or "you"].append(piece)
    known = {(piece.card.actor_ref, piece.card.reply) for piece in pieces if not piece.shared_by}
    shared = [piece for piece in pieces if piece.shared_by and (piece.card.actor_ref, piece.card.reply) not in known]
    learnings = [Learning(f"What {name} learnt", learnt) for name, learnt in own.items()]
    return [*learnings, Learning("Shared with the party", shared)] if shared else learnings
