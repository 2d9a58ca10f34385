"""What becomes of characters when a player leaves, a campaign closes or a guest signs in."""

from typing import Any

from django.dispatch import receiver

from accounts.guests import guest_signed_in
from accounts.models import User
from campaigns.changes import lock
from campaigns.models import Campaign, Member
from campaigns.services import campaign_closing, seat_emptying, seat_forgotten
from campaigns.visibility import Viewer
from characters.models import Character, Invention
from characters.services.adding import copy_portrait, insert
from characters.services.managing import PRIVATE_NOTES_HEADING, move_private_notes_to_gm
from characters.services.notifications import characters_leaving_play
from characters.services.saving import save_columns
from characters.storage import load_to_take_away


def _give_player_copies(member: Member) -> None:
    if member.user is None:
        return
    for character in member.characters.all():
        copy = Character(game_id=character.game_id, owner=member.user, deleted_at=character.deleted_at)
        insert([(copy, load_to_take_away(character))])
        copy_portrait(character, [copy])


@receiver(seat_emptying)
def _when_seat_empties(member: Member, heir: Member | None, **kwargs: Any) -> None:
    """A player who leaves takes copies, and the GM keeps the characters that the log knows."""
    if heir is None:
        Character.objects.filter(notes_left_by=member).update(notes_left_by=None)  # from an earlier stay
        for character in member.characters.in_play():
            characters_leaving_play.send(
                Character, characters=[character], viewer=Viewer(lock(member.campaign_id), member)
            )
        _give_player_copies(member)
        for character in member.characters.all():
            save_columns(character, archived=True, notes_left_by=member if character.private_notes else None)
            move_private_notes_to_gm(character)
    member.characters.update(seat=heir)


@receiver(seat_forgotten)
def _when_player_deletes_their_data(member: Member, **kwargs: Any) -> None:
    """Their seat has just been emptied, which put their private notes at the end of the GM's."""
    for character in Character.objects.filter(notes_left_by=member):
        gm_notes, heading, _ = character.gm_notes.rpartition(PRIVATE_NOTES_HEADING)
        if heading:
            save_columns(character, gm_notes=gm_notes.rstrip(), notes_left_by=None)


@receiver(campaign_closing)
def _when_campaign_closes(campaign: Campaign, **kwargs: Any) -> None:
    for member in campaign.members.all():
        _give_player_copies(member)


@receiver(guest_signed_in)
def _when_guest_signs_in(guest: User, user: User, **kwargs: Any) -> None:
    guest.characters.update(owner=user)
    Invention.with_deleted.filter(owner=guest).update(owner=user)
