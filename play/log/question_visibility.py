"""Who may read a roll's question, a reply to it, and what has been shared of either. `card_for` asks here.

A reply's card takes nothing from how its roll went, so a lie after a failure looks like the truth after a success.
"""

from dataclasses import replace

from campaigns.visibility import Viewer, Visibility
from play.log.cards import Avatar, Card, TargetOutcome
from play.models import Audience, Entry


def _is_hidden(entry: Entry, ref: str) -> bool:
    return bool(entry.cast[ref]["visibility"] == Visibility.HIDDEN)


def _plays(viewer: Viewer, entry: Entry, ref: str) -> bool:
    return bool(ref) and viewer.is_seat(entry.cast[ref]["seat"])


def _may_read_question(roll: Entry, viewer: Viewer) -> bool:
    return viewer.is_gm or viewer.is_seat(roll.roller_seat)


def _is_players_own(roll: Entry) -> bool:
    """As against one that a GM made for the character."""
    return not roll.actor or roll.cast[roll.actor]["seat"] == roll.roller_seat


def with_question(card: Card, roll: Entry, viewer: Viewer) -> Card:
    if not _may_read_question(roll, viewer):
        return card
    can_share = viewer.can_act and not (roll.undone or roll.shares)
    return replace(card, question=roll.question, is_shared=bool(roll.shares), can_share=can_share)


def _card(entry: Entry, viewer: Viewer, title: str, named: list[str]) -> Card:
    """All but the words. Only the characters in `named` are on it."""
    actor = entry.cast[entry.actor] if entry.actor in named else None
    return Card(
        entry.uuid,
        entry.campaign_id,
        entry.kind,
        entry.created_at,
        title,
        game_id=viewer.campaign.game_id,
        by=entry.author_name,
        avatar=Avatar.of(actor, viewer) if actor else None,
        actor=actor["name"] if actor else "",
        actor_ref=entry.actor if actor else "",
        refs=tuple(named),
        target_outcomes=tuple(TargetOutcome(ref, entry.cast[ref]["name"]) for ref in entry.targets if ref in named),
        undone=entry.undone,
        can_undo=viewer.is_gm and viewer.can_act and not entry.undone,
        linked=viewer.can_act,
    )


def _is_taken_back(entry: Entry, viewer: Viewer) -> bool:
    """Once it is undone, only GMs can read its words."""
    return entry.undone and not viewer.is_gm


def reply_as_learnt(reply: Entry, viewer: Viewer) -> Card:
    """For a viewer who is known to be a GM, its roller, or the player of the character that learnt it."""
    roll = reply.about
    assert roll is not None
    subjects = [
        ref for ref in reply.targets if viewer.is_gm or _plays(viewer, reply, ref) or not _is_hidden(reply, ref)
    ]
    card = _card(reply, viewer, "Answer", [ref for ref in (reply.actor, *subjects) if ref])
    card = replace(card, marks=("private",), asked_by=card.actor or roll.author_name)
    if _is_taken_back(reply, viewer):
        return card
    can_share = viewer.can_act and not (reply.undone or reply.shares)
    card = replace(
        card, reply=reply.title, answers_viewer=not viewer.is_gm, is_shared=bool(reply.shares), can_share=can_share
    )
    knows_question = _may_read_question(roll, viewer) or _is_players_own(roll)
    was_in_the_open = roll.audience == Audience.PUBLIC and not any(_is_hidden(roll, ref) for ref in roll.targets)
    if knows_question or was_in_the_open:
        card = replace(card, roll_id=roll.uuid, roll_title=roll.own_words.name or roll.title, action=roll.action)
    return replace(card, question=roll.question) if knows_question else card


def reply_card(reply: Entry, viewer: Viewer) -> Card | None:
    """Whoever rolled for a character is told no more once it is hidden from them."""
    if reply.about is None:
        return None
    learner_is_hidden = bool(reply.actor) and _is_hidden(reply, reply.actor)
    reads_as_roller = _may_read_question(reply.about, viewer) and not learner_is_hidden
    if viewer.is_gm or reads_as_roller or _plays(viewer, reply, reply.actor):
        return reply_as_learnt(reply, viewer)
    return None


def share_card(share: Entry, viewer: Viewer) -> Card:
    """A hidden subject is not named even to its own player, as the sharer may not have known who it was."""
    named = [ref for ref in (share.actor, *share.targets) if ref and (viewer.is_gm or not _is_hidden(share, ref))]
    card = _card(share, viewer, "Shared answer" if share.title else "Shared question", named)
    card = replace(card, shares_reply=bool(share.title))
    return card if _is_taken_back(share, viewer) else replace(card, question=share.question, reply=share.title)
