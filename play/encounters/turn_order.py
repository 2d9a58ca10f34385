"""An encounter's rows, read and written as one frozen value."""

from collections import defaultdict

from campaigns.models import Campaign
from play.models import Encounter, Entry, Participant
from rules.turn_order import TurnOrder

_STEPS_LOOKED_AT = 300  # enough to get past a whole round of hidden combatants


def load_turn_order(campaign: Campaign) -> TurnOrder | None:
    if not (encounter := Encounter.objects.filter(campaign=campaign).first()):
        return None
    by_ref = {str(each.character_id): each for each in encounter.participants.all()}
    groups = defaultdict(list)
    for ref, each in by_ref.items():
        if each.group is not None:
            groups[each.group].append(ref)
    return TurnOrder(
        order=tuple(ref for ref, each in by_ref.items() if each.position is not None),
        round=encounter.round,
        turn=str(encounter.turn_id or ""),
        acted=tuple(sorted(ref for ref, each in by_ref.items() if each.has_acted)),
        initiative={ref: each.initiative for ref, each in by_ref.items() if each.initiative is not None},
        groups=tuple(map(tuple, groups.values())),
        sharing_turn=tuple(sorted(ref for ref, each in by_ref.items() if each.shares_turn)),
        cutting_in=tuple(sorted(ref for ref, each in by_ref.items() if each.cuts_in)),
    )


def store_turn_order(campaign: Campaign, turn_order: TurnOrder | None) -> None:
    """With no order, no encounter is running. Characters that no longer exist are left out."""
    Encounter.objects.filter(campaign=campaign).delete()
    if turn_order is None:
        return
    positions = {ref: position for position, ref in enumerate(turn_order.order)}
    groups = {ref: number for number, place in enumerate(turn_order.places) if len(place) > 1 for ref in place}
    characters = campaign.characters.filter(pk__in=[*turn_order.order, *turn_order.acted]).only("campaign")
    by_ref = {character.ref: character for character in characters}
    encounter = Encounter.objects.create(campaign=campaign, round=turn_order.round, turn=by_ref.get(turn_order.turn))
    Participant.objects.bulk_create(
        Participant(
            encounter=encounter,
            character=character,
            position=positions.get(ref),
            has_acted=ref in turn_order.acted,
            initiative=turn_order.initiative.get(ref),
            group=groups.get(ref),
            shares_turn=ref in turn_order.sharing_turn,
            cuts_in=ref in turn_order.cutting_in,
        )
        for ref, character in by_ref.items()
    )


def earlier_turn_orders(campaign: Campaign) -> list[TurnOrder]:
    """The order after each step of the running encounter, the latest first. They were checked as they were stored."""
    steps = campaign.entries.filter(encounter_change__isnull=False, undone=False).order_by("-seq")
    turn_orders = []
    for change in steps.values_list("encounter_change", flat=True)[:_STEPS_LOOKED_AT]:
        if not (change and change["before"] and change["after"]):
            break
        turn_orders.append(TurnOrder.model_construct(**change["after"]))
    return turn_orders


def rewind_turn_order(entry: Entry) -> None:
    """Puts back the turn order from before the entry, if it changed one. It must be the newest that did."""
    if not entry.encounter_change:
        return
    campaign = entry.campaign
    before, after = (
        TurnOrder.read(state) if (state := entry.encounter_change[when]) else None for when in ("before", "after")
    )
    # Version 0.1.0 did not log Move up, so the order may have changed since with no entry. Such a change is kept.
    if before and after and before.order == after.order and (current := load_turn_order(campaign)):
        before = before.but(order=current.order)
    store_turn_order(campaign, before)
