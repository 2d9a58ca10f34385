from django.db import models
from django.utils import timezone


class Press(models.Model):
    """A POST that has been carried out, kept for a day so that a repeat of it gets the same reply and does nothing."""

    fingerprint = models.CharField(primary_key=True, max_length=64)
    reply = models.BinaryField(default=b"")  # encrypted with a key that only the request itself gives
    created_at = models.DateTimeField(default=timezone.now)
