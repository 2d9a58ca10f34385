from typing import get_args

from django.db import models
from django.db.models import Q

from campaigns.models import Campaign
from characters.models import Character, StoredCondition
from play.models.entries import Entry
from rules.conditions import Role


class EffectStatus(models.TextChoices):
    APPLIED = "applied"
    WAITING = "waiting"  # for a click by the character's player or the GM
    HELD = "held"  # until its blind roll is revealed
    REVERSED = "reversed"


class StoredEffect(models.Model):
    """One change to one character. Its `condition_changes` say what it did, so that it can be reversed exactly."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="effects")
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    character = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    target = models.TextField()  # the character's key in the entry's `cast`, which outlives the character
    text = models.TextField()
    role = models.CharField(max_length=10)
    upheld = models.BooleanField(default=False)
    starts_or_stops = models.BooleanField(default=False)  # if not, it only ages conditions or makes a remark
    seconds = models.BigIntegerField(default=0)  # by which it ages conditions
    status = models.CharField(max_length=10, choices=EffectStatus)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(condition=Q(role__in=get_args(Role)), name="known_role"),
            models.CheckConstraint(condition=Q(status__in=EffectStatus.values), name="known_status"),
        ]
        indexes = [models.Index(fields=["campaign", "status"], name="effects_by_status")]


class StatusChange(models.Model):
    """That an overrule, a rest or a new day changed an earlier effect's status, which goes back if it is undone."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="status_changes")
    effect = models.ForeignKey(StoredEffect, models.CASCADE, related_name="status_changes")
    status_before = models.CharField(max_length=10, choices=EffectStatus)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(condition=Q(status_before__in=EffectStatus.values), name="known_status_before")
        ]


class ConditionVerb(models.TextChoices):
    STARTED = "started"
    STOPPED = "stopped"
    AGED = "aged"


class ConditionChange(models.Model):
    """That an effect started, stopped or aged a condition."""

    effect = models.ForeignKey(StoredEffect, models.CASCADE, related_name="condition_changes")
    condition = models.ForeignKey(StoredCondition, models.CASCADE, related_name="changes")
    verb = models.CharField(max_length=10, choices=ConditionVerb)

    class Meta:
        ordering = ["id"]
        constraints = [models.CheckConstraint(condition=Q(verb__in=ConditionVerb.values), name="known_verb")]
