"""A character's state."""

from django.db import models
from django.db.models import Q
from django.db.models.functions import Now

from characters.models.character import Character
from rules.values import NAME_LENGTH


class ConditionQuerySet(models.QuerySet["StoredCondition"]):
    def live(self) -> "ConditionQuerySet":
        """Those that nothing suppresses, whose time has not run out, and whose anchor is likewise live."""
        return self.filter(
            Q(suppression_count=0) & (Q(seconds=None) | Q(seconds__gt=0)),
            Q(anchor=None) | Q(anchor__suppression_count=0) & (Q(anchor__seconds=None) | Q(anchor__seconds__gt=0)),
        )


class StoredCondition(models.Model):
    """One piece of a character's state. It is never deleted, so that whatever stopped it can be undone."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="conditions")
    kind = models.CharField(max_length=NAME_LENGTH)
    label = models.TextField(default="")
    key = models.TextField(default="")
    amount = models.IntegerField(default=0)
    seconds = models.BigIntegerField(null=True)
    source = models.CharField(max_length=NAME_LENGTH, default="")
    aim = models.TextField(default="")
    secret = models.BooleanField(default=False)
    anchor = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")  # the power that upholds it
    # It applies only at 0. Add 1 while the effect that started it is not applied, and 1 for each that has ended it.
    suppression_count = models.PositiveIntegerField(default=0)
    landed_at = models.DateTimeField(db_default=Now())  # hit points depend on the order in which harm was applied

    objects = ConditionQuerySet.as_manager()

    class Meta:
        ordering = ["landed_at", "id"]
        indexes = [
            models.Index(
                fields=["character"],
                condition=Q(suppression_count=0) & (Q(seconds=None) | Q(seconds__gt=0)),
                name="live_conditions",
            )
        ]
