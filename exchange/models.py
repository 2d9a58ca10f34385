from uuid import uuid4

from django.db import models
from django.utils import timezone

from campaigns.models import Campaign, Member
from rules.values import NAME_LENGTH


class Webhook(models.Model):
    """Where a campaign's public entries are mirrored. The log is its outbox, and `sent` is how far it has got."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="webhook")
    path = models.CharField(max_length=200)  # its id and its token, which is a secret
    thread = models.CharField(max_length=30, default="")
    sent = models.PositiveBigIntegerField()
    due_at = models.DateTimeField(default=timezone.now)
    failures = models.PositiveIntegerField(default=0)
    stopped = models.TextField(default="")  # why, if it is


class Token(models.Model):
    """Lets a program act as one member."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    member = models.ForeignKey(Member, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=NAME_LENGTH)
    hash = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created_at"]
