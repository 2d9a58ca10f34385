"""An encounter's rows, read and written as one frozen value."""

from campaigns.models import Campaign
from play.models import Encounter, Entry, Participant
from rules.errors import Refused
from rules.turn_order import TurnOrder


def load_turn_order(campaign: Campaign) -> TurnOrder | None:
    if not (encounter := Encounter.objects.filter(campaign=campaign).first()):
        return None
    participants = list(encounter.participants.all())
    return TurnOrder(
        order=tuple(str(each.character_id) for each in participants if each.position is not None),
        round=encounter.round,
        turn=str(encounter.turn_id or ""),
        acted=tuple(sorted(str(each.character_id) for each in participants if each.has_acted)),
    )


def store_turn_order(campaign: Campaign, turn_order: TurnOrder | None) -> None:
    """With no order, no encounter is running. Characters that no longer exist are left out."""
    Encounter.objects.filter(campaign=campaign).delete()
    if turn_order is None:
        return
    positions = {ref: position for position, ref in enumerate(turn_order.order)}
    characters = campaign.characters.filter(pk__in=[*turn_order.order, *turn_order.acted]).only("campaign")
    by_ref = {character.ref: character for character in characters}
    encounter = Encounter.objects.create(campaign=campaign, round=turn_order.round, turn=by_ref.get(turn_order.turn))
    Participant.objects.bulk_create(
        Participant(
            encounter=encounter, character=character, position=positions.get(ref), has_acted=ref in turn_order.acted
        )
        for ref, character in by_ref.items()
    )


def rewind_turn_order(entry: Entry) -> None:
    """Puts back the turn order from before the entry, if it changed one. Such entries are undone newest first."""
    if not entry.encounter_change:
        return
    campaign = entry.campaign
    later = campaign.entries.filter(seq__gt=entry.seq, undone=False, encounter_change__isnull=False)
    if newest := later.order_by("seq").only("title").last():
        raise Refused(f"The encounter has moved on since. Undo its later steps first, from “{newest.title}” back.")
    before, after = (
        TurnOrder.read(state) if (state := entry.encounter_change[when]) else None for when in ("before", "after")
    )
    # Version 0.1.0 did not log Move up, so the order may have changed since with no entry. Such a change is kept.
    if before and after and before.order == after.order and (current := load_turn_order(campaign)):
        before = before.but(order=current.order)
    store_turn_order(campaign, before)
