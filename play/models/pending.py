from uuid import uuid4

from django.db import models
from django.utils import timezone

from campaigns.models import Campaign, Member
from play.models.entries import Entry


class Pending(models.Model):
    """A roll that waits for players: one that the GM called for, or an attack that they are to defend against."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pending")
    author = models.ForeignKey(Member, models.CASCADE, related_name="+")
    key = models.CharField(max_length=64, default="")
    call = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="pending")
    title = models.TextField()
    request = models.JSONField()
    waiting = models.JSONField()  # ref → for a defender, their number of dice and its sides
    faces = models.JSONField(default=dict)  # ref → what they threw by hand
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created_at"]
