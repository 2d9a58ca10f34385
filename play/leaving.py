"""What ends when a character is archived, is deleted or loses its player."""

from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from campaigns.models import Member
from campaigns.services import seat_emptying
from campaigns.visibility import Viewer
from characters.models import Character, StoredCondition
from characters.services import character_leaving_play
from play.encounters import take_out
from play.log.drafts import EntryDraft
from play.models import LEAVE_PLAY, Kind, Pending
from play.rolling.dropping import describe_dropped, drop_rolls, rolls_involving
from play.turn_order import load_turn_order, store_turn_order
from rules import lasting


@receiver(character_leaving_play)
def _leave_play(character: Character, viewer: Viewer, **kwargs: Any) -> None:
    """One entry holds it all, and undoing that entry brings the character back."""
    campaign, ref = viewer.campaign, character.ref
    before = load_turn_order(campaign)
    if before and ref not in before.order:
        before = None
    waiting = rolls_involving(character)
    aiming_at_them = StoredCondition.objects.live().filter(character__campaign=campaign, aim__contains=ref)
    named = [ref, *(before.order if before else ()), *(other for roll in waiting for other in roll.everyone)]
    concerned = campaign.characters.filter(Q(pk__in=named) | Q(pk__in=aiming_at_them.values("character")))
    draft = EntryDraft(viewer, concerned)
    in_play = {str(pk) for pk in campaign.characters.in_play().values_list("pk", flat=True)}
    effects = [effect for sheet in draft.sheets.values() for effect in lasting.when_holder_leaves(sheet, ref, in_play)]
    if not (character.ready or effects or before or waiting):
        return  # a draft that never took part in anything
    draft.apply(effects)
    after = None
    if before:
        after = take_out(draft, before, ref)
        store_turn_order(campaign, after)
    entry = draft.record(
        Kind.TURN,
        "Leaves play",
        action=LEAVE_PLAY,
        actor=ref,
        lines=describe_dropped(waiting, draft.characters),
        turn_orders=(before, after),
    )
    drop_rolls(viewer, waiting, entry)


@receiver(seat_emptying)
def _hand_over_waiting_rolls(member: Member, heir: Member | None, **kwargs: Any) -> None:
    if heir:
        Pending.objects.filter(author=member).update(author=heir)
