"""What ends when a character is archived, is deleted or loses its player."""

from collections.abc import Collection, Sequence
from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from campaigns.models import Campaign, Member
from campaigns.services import seat_emptying
from campaigns.visibility import Viewer
from characters.models import Character, StoredCondition
from characters.services import characters_leaving_play
from play.encounters.moves import take_out
from play.encounters.turn_order import load_turn_order, store_turn_order
from play.log.drafts import EntryDraft
from play.models import LEAVE_PLAY, Kind, Pending
from play.rolling.dropping import describe_dropped, drop_rolls, rolls_involving
from rules import lasting


def _involved_in_play(campaign: Campaign) -> set[str]:
    """Everyone who is in the encounter or a waiting roll, has a condition, or has one aimed at them."""
    turn_order = load_turn_order(campaign)
    refs = set(turn_order.order if turn_order else ())
    refs.update(ref for roll in campaign.pending.all() for ref in roll.everyone)
    conditions = StoredCondition.objects.live().filter(character__campaign=campaign)
    for holder, aim in conditions.values_list("character", "aim"):
        refs.update([str(holder), *aim.split()])
    return refs


@receiver(characters_leaving_play)
def _leave_play_together(characters: Sequence[Character], viewer: Viewer, **kwargs: Any) -> None:
    """Where several go at once, NPCs with nothing to end get no entry, so that tidying a roster spares the log."""
    in_play = {str(pk) for pk in viewer.campaign.characters.in_play().values_list("pk", flat=True)}
    involved = _involved_in_play(viewer.campaign)
    for character in characters:
        if len(characters) == 1 or character.seat_id or character.ref in involved:
            _leave_play(character, viewer, in_play)
        in_play.discard(character.ref)


def _leave_play(character: Character, viewer: Viewer, in_play: Collection[str]) -> None:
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
