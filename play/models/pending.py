from typing import Any
from uuid import uuid4

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils import timezone

from campaigns.models import Campaign, Member
from characters.models import Character
from play.models.entries import Entry


class WaitingRolls(models.Manager["Pending"]):
    def get_queryset(self) -> models.QuerySet["Pending"]:
        return super().get_queryset().filter(dropped_by=None)


class Pending(models.Model):
    """A roll that waits for players: one that the GM called for, or an attack that they are to defend against."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pending")
    author = models.ForeignKey(Member, models.CASCADE, related_name="+")
    key = models.CharField(max_length=64, default="")
    call = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="pending")
    title = models.TextField()
    request = models.JSONField()
    created_at = models.DateTimeField(default=timezone.now)
    # A new day, or a character leaving play, drops the roll. The row is kept so that the entry can be undone.
    dropped_by = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")

    objects = WaitingRolls()
    with_dropped = models.Manager["Pending"]()

    class Meta:
        ordering = ["created_at"]

    @property
    def everyone(self) -> list[str]:
        """The refs of all the characters that have a part in the roll."""
        request = self.request
        return list(filter(None, [request["actor"], *request["targets"], *request["partners"], request["vehicle"]]))

    @property
    def waiting(self) -> dict[str, tuple[int, int] | None]:
        """The refs of those who have yet to roll, each with the dice of their defence if they are defending."""
        return {roller.ref: roller.defence_dice for roller in self.rollers.all() if not roller.has_answered}

    @property
    def faces(self) -> dict[str, list[int]]:
        """What defenders have thrown by hand, by their refs."""
        return {roller.ref: roller.faces for roller in self.rollers.all() if roller.faces}

    @property
    def threats(self) -> dict[str, dict[str, Any]]:
        """What each defender is up against, by their refs."""
        return {roller.ref: roller.threat for roller in self.rollers.all() if roller.threat}

    @property
    def defences(self) -> dict[str, dict[str, Any]]:
        """What the defenders who have answered chose, by their refs."""
        return {roller.ref: roller.defence or {} for roller in self.rollers.all() if roller.has_answered}


class PendingRoller(models.Model):
    """A character whose roll a pending call or attack asks for."""

    pending = models.ForeignKey(Pending, models.CASCADE, related_name="rollers", db_index=False)
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    dice_count = models.PositiveIntegerField(null=True)  # of a defence; a called roll has none
    dice_sides = models.PositiveIntegerField(null=True)
    has_answered = models.BooleanField(default=False)
    faces = ArrayField(models.PositiveIntegerField(), default=list)  # empty unless they threw physical dice
    threat = models.JSONField(null=True)  # a `Threat`; an attack from before defences were chosen has none
    defence = models.JSONField(null=True)  # the `Defence` that they chose

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["pending", "character"], name="pending_roller_once")]

    @property
    def ref(self) -> str:
        return str(self.character_id)

    @property
    def defence_dice(self) -> tuple[int, int] | None:
        if self.dice_count is None or self.dice_sides is None:
            return None
        return self.dice_count, self.dice_sides
