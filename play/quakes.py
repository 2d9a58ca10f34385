"""Whoever moves into a quake that is being kept up is caught in it, and whoever moves out of it gets clear."""

from collections.abc import Collection, Sequence
from uuid import UUID

from campaigns.models import Campaign
from characters.models import StoredCondition
from characters.storage import load
from play.effects import NewEffect, apply_effects
from play.models import ConditionVerb, EffectStatus, Entry
from play.scenes.staged import staged_layout
from play.since_a_roll import moved_since
from rules.conditions import Effect
from rules.places import POSITION
from rules.silhouette.quakes import CAUGHT, QUAKE_POWER, QUAKING_GROUND, is_on_quaking_ground, shaken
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
    return _catch_and_free(campaign, _moved(effects))


def catch_up_with_quake(campaign: Campaign, roll: Entry) -> list[NewEffect]:
    """A quake that has only now landed, by a reveal or an overrule, goes by where its victims have moved to."""
    return _catch_and_free(campaign, moved_since(roll)) if roll.action == QUAKE_POWER else []


def _penalties(anchor_id: int | None, ref: str) -> tuple[int, ...]:
    """Those of one quake on one character. One that waits to be accepted counts, so that leaving ends it too."""
    penalties = StoredCondition.objects.filter(kind=QUAKE, anchor=anchor_id, character=UUID(ref))
    waiting = penalties.filter(
        suppression_count=1, changes__verb=ConditionVerb.STARTED, changes__effect__status=EffectStatus.WAITING
    )
    return (*penalties.live().values_list("pk", flat=True), *waiting.values_list("pk", flat=True))


def _catch_and_free(campaign: Campaign, moved: Collection[str]) -> list[NewEffect]:
    if not moved:
        return []
    live = StoredCondition.objects.live()
    quakes = list(live.filter(kind=QUAKING_GROUND, character__campaign=campaign, anchor__isnull=False))
    if not quakes:
        return []
    layout, sheets, followed = staged_layout(campaign), load(campaign.characters.filter(pk__in=moved)), []
    for quake in quakes:
        changes = []
        for ref, sheet in sheets.items():
            caught = _penalties(quake.anchor_id, ref)
            is_inside = isinstance(sheet, Sheet) and is_on_quaking_ground(sheet, quake.key, layout)
            if is_inside and not caught:
                changes.append(Effect(ref, "" if quake.secret else CAUGHT, start=(shaken(quake.amount),)))
            elif caught and not is_inside:
                changes.append(Effect(ref, "" if quake.secret else "gets clear of the quake", end=caught))
        applied = [(change, EffectStatus.APPLIED) for change in changes]
        followed += apply_effects(campaign, applied, secret=quake.secret, anchor_id=quake.anchor_id)
    return followed
