from django.db import models
from django.db.models import Q

from campaigns.models import Campaign, Member
from play.models.entries import Entry


class Recap(models.Model):
    """The GM's account of an evening. Players have `published` alone, which changes only when the GM publishes."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="recaps", db_index=False)
    heading = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")  # null before the first heading
    draft = models.TextField(default="")
    published = models.TextField(default="")

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "heading"], name="one_recap_an_evening"),
            models.UniqueConstraint(fields=["campaign"], condition=Q(heading=None), name="one_opening_recap"),
        ]


class JournalNote(models.Model):
    """What one seat has written on an evening's page, for itself and the GMs."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="journal_notes")
    heading = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")  # null before the first heading
    author = models.ForeignKey(Member, models.CASCADE, related_name="journal_notes", db_index=False)
    text = models.TextField()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["author", "heading"], name="one_note_an_evening"),
            models.UniqueConstraint(fields=["author"], condition=Q(heading=None), name="one_opening_note"),
        ]


class Sitting(models.Model):
    """A seat had the table open while an evening was played."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="sittings")
    heading = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")  # null before the first heading
    member = models.ForeignKey(Member, models.CASCADE, related_name="+", db_index=False)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["member", "heading"], name="one_sitting_an_evening"),
            models.UniqueConstraint(fields=["member"], condition=Q(heading=None), name="one_opening_sitting"),
        ]
