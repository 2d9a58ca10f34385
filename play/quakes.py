"""Whoever moves into a quake that is being kept up is caught in it, and whoever moves out of it gets clear."""

from collections.abc import Sequence

from campaigns.models import Campaign
from characters.models import StoredCondition
from characters.storage import load
from play.effects import NewEffect, apply_effects
from play.models import ConditionVerb, EffectStatus
from play.scenes.staged import staged_layout
from rules.conditions import Effect
from rules.places import POSITION
from rules.silhouette.quakes import CAUGHT, QUAKING_GROUND, is_on_quaking_ground, shaken
from rules.silhouette.resolving.rolls import QUAKE
from rules.silhouette.sheet import Sheet


def _moved(effects: Sequence[NewEffect]) -> set[str]:
    return {
        effect.row.target
        for effect in effects
        for change in effect.changes
        if effect.row.status == EffectStatus.APPLIED
        and change.verb in (ConditionVerb.STARTED, ConditionVerb.STOPPED)
        and change.condition.kind == POSITION
    }


def follow_quakes(campaign: Campaign, effects: Sequence[NewEffect]) -> list[NewEffect]:
    """What follows from effects that have just been applied."""
    if not (moved := _moved(effects)):
        return []
    live = StoredCondition.objects.live()
    quakes = list(live.filter(kind=QUAKING_GROUND, character__campaign=campaign, anchor__isnull=False))
    if not quakes:
        return []
    layout, sheets, followed = staged_layout(campaign), load(campaign.characters.filter(pk__in=moved)), []
    for quake in quakes:
        upheld = set(live.filter(anchor=quake.anchor_id).values_list("pk", flat=True))
        changes = []
        for ref, sheet in sheets.items():
            caught = tuple(held.id for held in sheet.having(QUAKE) if held.id in upheld)
            is_inside = isinstance(sheet, Sheet) and is_on_quaking_ground(sheet, quake.key, layout)
            if is_inside and not caught:
                changes.append(Effect(ref, "" if quake.secret else CAUGHT, start=(shaken(quake.amount),)))
            elif caught and not is_inside:
                changes.append(Effect(ref, "" if quake.secret else "gets clear of the quake", end=caught))
        applied = [(change, EffectStatus.APPLIED) for change in changes]
        followed += apply_effects(campaign, applied, secret=quake.secret, anchor_id=quake.anchor_id)
    return followed
