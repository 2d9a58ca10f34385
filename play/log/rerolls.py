"""A player rolls their fumble again. It is logged as an overrule, and so is as secret as the roll and can be undone."""

from django.db import transaction

from campaigns.changes import locked
from campaigns.visibility import Viewer
from characters.access import plays
from play.effects import apply_effects, initial_status, store_status_changes
from play.log.entries import card_of, record
from play.log.late_rerolls import play_since
from play.log.overrules import past_roll, reverse_effects, standing_effects
from play.models import Audience, Entry, Kind
from play.models.entries import ROLLED_AGAIN
from play.rolling import rolls
from rules import rerolls
from rules.errors import Refused
from rules.overruling import may_reroll


def _check(viewer: Viewer, entry: Entry) -> None:
    if not entry.actor or not plays(viewer, entry.actor):
        raise Refused("Only that character's player and the GM can roll this again.")
    if entry.audience == Audience.BLIND and not entry.revealed:
        raise Refused("A blind roll cannot be rolled again until it is revealed.")
    card = card_of(entry, viewer)
    if not (card and may_reroll(card.lines)) or entry.undone or entry.overruled:
        raise Refused("Only a fumble that still stands can be rolled again, by someone who had Lucky to use.")
    if play_since(entry).shown_to(viewer).exists():
        raise Refused("It is too late for that: the character has rolled since, or the GM has moved the table on.")


@transaction.atomic
def reroll(*, viewer: Viewer, entry: Entry) -> Entry:
    viewer = locked(viewer)
    campaign, entry = viewer.campaign, Entry.objects.get(pk=entry.pk)
    _check(viewer, entry)
    standing = standing_effects(entry)
    fumbled = past_roll(campaign, entry, standing)
    price = rerolls.price_of_reroll(fumbled)
    replaced = [standing[position] for position in rerolls.superseded_positions(fumbled)]
    statuses_before = reverse_effects(replaced)
    result = rerolls.reroll(past_roll(campaign, entry, []), rolls.fresh_dice())
    statuses = [(e, initial_status(campaign, e.role, entry.cast[e.target]["seat"])) for e in (price, *result.effects)]
    effects = apply_effects(campaign, statuses, secret=entry.audience != Audience.PUBLIC and not entry.revealed)
    entry.overruled = True
    entry.save(update_fields=["overruled"])
    rerolled = record(
        viewer,
        Kind.OVERRULE,
        ROLLED_AGAIN,
        effects,
        changed_effects=replaced,
        about=entry,
        targets=entry.targets,
        cast=entry.cast,
        result=result,
        concerns=campaign.characters.get(pk=entry.actor),
    )
    store_status_changes(rerolled, statuses_before)
    return rerolled
