"""What becomes of characters when a player leaves, a campaign closes or a guest signs in."""

from typing import Any
from uuid import UUID, uuid4, uuid5

from django.dispatch import receiver

from accounts.guests import guest_signed_in
from accounts.models import User
from campaigns.changes import lock
from campaigns.models import Campaign, Member
from campaigns.services import campaign_closing, campaign_reopening, seat_emptying, seat_forgotten
from campaigns.visibility import Viewer
from characters.models import Character, Invention
from characters.services.adding import copy_portrait, insert
from characters.services.managing import PRIVATE_NOTES_HEADING, move_private_notes_to_gm
from characters.services.notifications import characters_leaving_play
from characters.services.saving import save_columns
from characters.storage import load_to_take_away


def _give_copy(character: Character, owner: User, copy_id: UUID) -> None:
    copy = Character(id=copy_id, game_id=character.game_id, owner=owner, deleted_at=character.deleted_at)
    insert([(copy, load_to_take_away(character))])
    copy_portrait(character, [copy])


def _id_of_closing_copy(character: Character, campaign: Campaign) -> UUID:
    """The same for as long as the campaign stays deleted, so that restoring it can find the copy."""
    return uuid5(character.pk, str(campaign.deleted_at))


def _is_unchanged(copy: Character, original: Character) -> bool:
    if (copy.portrait_stamp, copy.deleted_at) != (original.portrait_stamp, original.deleted_at):
        return False
    return load_to_take_away(copy) == load_to_take_away(original)


@receiver(seat_emptying)
def _when_seat_empties(member: Member, heir: Member | None, **kwargs: Any) -> None:
    """A player who leaves takes copies, and the GM keeps the characters that the log knows."""
    if heir is None:
        Character.objects.filter(notes_left_by=member).update(notes_left_by=None)  # from an earlier stay
        for character in member.characters.in_play():
            characters_leaving_play.send(
                Character, characters=[character], viewer=Viewer(lock(member.campaign_id), member)
            )
        for character in member.characters.all():
            if member.user:
                _give_copy(character, member.user, uuid4())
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
        if member.user:
            for character in member.characters.all():
                _give_copy(character, member.user, _id_of_closing_copy(character, campaign))


@receiver(campaign_reopening)
def _when_campaign_reopens(campaign: Campaign, **kwargs: Any) -> None:
    """Players have their characters back, so they keep only the copies that they have changed."""
    for character in campaign.characters.exclude(seat=None):
        copy = Character.objects.filter(pk=_id_of_closing_copy(character, campaign)).first()
        if copy and _is_unchanged(copy, character):
            copy.delete()


@receiver(guest_signed_in)
def _when_guest_signs_in(guest: User, user: User, **kwargs: Any) -> None:
    guest.characters.update(owner=user)
    Invention.with_deleted.filter(owner=guest).update(owner=user)
