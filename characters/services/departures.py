"""What becomes of characters when a player leaves, a campaign closes or a guest signs in."""

from typing import Any

from django.dispatch import receiver

from accounts.guests import guest_signed_in
from accounts.models import User
from campaigns.changes import lock
from campaigns.models import Campaign, Member
from campaigns.services import campaign_closing, seat_emptying
from campaigns.visibility import Viewer
from characters.models import Character
from characters.services.adding import copy_portrait, insert
from characters.services.managing import private_notes_moved_to_gm, save_columns
from characters.services.notifications import character_leaving_play
from characters.storage import load_one


def _give_player_copies(member: Member) -> None:
    if member.user is None:
        return
    for character in member.characters.all():
        copy = Character(game_id=character.game_id, owner=member.user, deleted_at=character.deleted_at)
        insert([(copy, load_one(character))])
        copy_portrait(character, copy)


@receiver(seat_emptying)
def _when_seat_empties(member: Member, heir: Member | None, **kwargs: Any) -> None:
    """A player who leaves takes copies, and the GM keeps the characters that the log knows."""
    if heir is None:
        for character in member.characters.in_play():
            character_leaving_play.send(Character, character=character, viewer=Viewer(lock(member.campaign_id), member))
        _give_player_copies(member)
        for character in member.characters.all():
            notes = private_notes_moved_to_gm(character.private_notes, character.gm_notes)
            save_columns(character, archived=True, **notes)
    member.characters.update(seat=heir)


@receiver(campaign_closing)
def _when_campaign_closes(campaign: Campaign, **kwargs: Any) -> None:
    for member in campaign.members.filter(is_gm=False):
        _give_player_copies(member)


@receiver(guest_signed_in)
def _when_guest_signs_in(guest: User, user: User, **kwargs: Any) -> None:
    guest.characters.update(owner=user)
    guest.inventions.update(owner=user)
