"""What has happened since a roll, and so bears on results of it that land late."""

from collections.abc import Sequence

from django.db.models import F

from characters.models import StoredCondition
from play.effects import NewEffect, effects_with_follow_ups
from play.models import ConditionChange, ConditionVerb, EffectStatus, Entry, StoredEffect
from rules.places import POSITION


def moved_since(roll: Entry) -> set[str]:
    """The refs of those in its cast whom something else has moved, or taken off the plan."""
    moves = StoredEffect.objects.filter(
        character__in=roll.cast,
        entry__seq__gt=roll.seq,
        status=EffectStatus.APPLIED,
        condition_changes__condition__kind=POSITION,
    )
    own = [effect.pk for effect in effects_with_follow_ups(roll)]
    return set(moves.exclude(pk__in=own).values_list("target", flat=True))


def count_time_passed(roll: Entry, effects: Sequence[NewEffect]) -> None:
    """Ages the timed conditions that an overrule starts, as the roll's earlier ones on that character were aged.

    The ageing is put down to the same turns and steps, so undoing one of those gives its time back to these too.
    """
    started = (change.condition for each in effects for change in each.changes if change.verb == ConditionVerb.STARTED)
    if not (timed := [condition for condition in started if condition.seconds is not None]):
        return
    own = [effect.pk for effect in effects_with_follow_ups(roll)]
    earlier = StoredCondition.objects.filter(changes__effect__in=own, changes__verb=ConditionVerb.STARTED)
    for condition in timed:
        on_its_clock = earlier.filter(character=condition.character_id, source=condition.source)
        aged = ConditionChange.objects.filter(condition__in=on_its_clock, verb=ConditionVerb.AGED)
        ageings = StoredEffect.objects.filter(pk__in=aged.values("effect"), status=EffectStatus.APPLIED)
        if passed := list(ageings.exclude(pk__in=own)):
            ConditionChange.objects.bulk_create(
                ConditionChange(effect=effect, condition=condition, verb=ConditionVerb.AGED) for effect in passed
            )
            seconds = sum(effect.seconds for effect in passed)
            StoredCondition.objects.filter(pk=condition.pk).update(seconds=F("seconds") - seconds)
