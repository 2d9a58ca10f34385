"""The GM changes what a roll came to."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction

from campaigns.changes import locked
from campaigns.visibility import Viewer
from characters.storage import load_one
from play.effects import apply_effects, set_effect_statuses
from play.log.amendments import effects_with_follow_ups
from play.log.entries import entry_made_by_key, record
from play.models import (
    ROLLS,
    Audience,
    EffectStatus,
    Entry,
    Kind,
    StoredEffect,
)
from rules.errors import Refused
from rules.options import Choice, Option, parse_options
from rules.results import Result

AS_ROLLED = "as-rolled"


def overrule_options(viewer: Viewer, entry: Entry) -> list[Option]:
    names = {ref: entry.cast[ref]["name"] for ref in (*entry.targets, entry.actor)}
    outcomes = {AS_ROLLED: "As rolled", "success": "Success", "draw": "Draw", "failure": "Failure"}
    return [
        Choice("target", "For", names),
        Choice("outcome", "Outcome", outcomes),
        *viewer.campaign.game.overruling.options,
    ]


@transaction.atomic
def overrule(*, viewer: Viewer, entry: Entry, typed: Mapping[str, Any], key: str) -> Entry:
    """A ruling on harm takes the place of what the roll did to one character. On a blind roll, it too is held.

    A success that is overruled also loses what else it won.
    """
    viewer = locked(viewer)
    if repeat := entry_made_by_key(viewer, key):
        return repeat
    campaign, entry = viewer.campaign, Entry.objects.get(pk=entry.pk)
    if entry.undone or entry.kind not in ROLLS or not entry.actor:
        raise Refused("Only a character's roll that still stands can be overruled.")
    values = parse_options(overrule_options(viewer, entry), typed)
    ref, outcome = values["target"], None if values["outcome"] == AS_ROLLED else values["outcome"]
    if not (character := campaign.characters.filter(pk=ref).first()):
        raise Refused("That character is gone.", "target")
    lost, replaces = outcome in ("draw", "failure"), campaign.game.overruling.replaces_harm(values)

    def replaced(effect: StoredEffect) -> bool:
        of_the_roll = effect.entry_id == entry.pk
        if effect.target == ref and effect.role != "cost":
            return lost or (replaces and effect.role in ("harm", "fall") and not effect.upheld)
        return (
            lost
            and of_the_roll
            and effect.role == "result"
            and effect.target == entry.actor
            and len(entry.targets) <= 1
        )

    old = [
        effect
        for effect in effects_with_follow_ups(entry)
        if effect.status != EffectStatus.REVERSED and replaced(effect)
    ]
    for effect in old:
        effect.status_before = effect.status
    set_effect_statuses([(effect, EffectStatus.REVERSED) for effect in old])
    status = EffectStatus.HELD if entry.audience == Audience.BLIND and not entry.revealed else EffectStatus.APPLIED
    effects = apply_effects(
        campaign, [(effect, status) for effect in campaign.game.overruling.effects(load_one(character), values)]
    )
    if not (outcome or replaces or effects):
        raise Refused("That would change nothing. Choose an outcome or a result.")
    entry.overruled = True
    entry.save(update_fields=["overruled"])
    overruling = record(
        viewer,
        Kind.OVERRULE,
        "",
        effects,
        key=key,
        about=entry,
        cast=entry.cast,
        result=Result(outcome),
        concerns=character,
    )
    for effect in old:
        effect.replaced_by = overruling
    StoredEffect.objects.bulk_update(old, ["replaced_by", "status_before"])
    return overruling
