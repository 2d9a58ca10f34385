from uuid import uuid4

from django.conf import settings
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


class ImportJobQuerySet(models.QuerySet["ImportJob"]):
    def unfinished(self) -> "ImportJobQuerySet":
        return self.filter(campaign=None, error="")

    def finished(self) -> "ImportJobQuerySet":
        return self.exclude(campaign=None, error="")


class ImportJob(models.Model):
    """A large campaign that is being imported. It ends with a campaign or an error, and goes once its user is told."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    percent_read = models.PositiveSmallIntegerField(null=True)  # null while it waits for its turn
    reported_at = models.DateTimeField(default=timezone.now)  # the last sign that the server is still at it
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="+")
    error = models.TextField(default="")

    objects = ImportJobQuerySet.as_manager()

    @property
    def is_finished(self) -> bool:
        return self.campaign_id is not None or bool(self.error)
