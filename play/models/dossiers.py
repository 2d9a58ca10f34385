from django.db import models

from campaigns.models import Member
from characters.models import Character
from play.models.entries import Entry


class DossierNote(models.Model):
    """What a character's player has written about one subject. The rest of a dossier is read from the log."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="dossier_notes", db_index=False)
    # A ref, or empty for a note about nothing in particular. With its name, it outlives the character.
    subject = models.TextField(default="")
    subject_name = models.TextField(default="")
    text = models.TextField()
    author = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")  # whoever last changed it

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["character", "subject"], name="one_note_per_subject")]


class HandoutPicture(models.Model):
    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="picture")
    webp = models.BinaryField()
    preview = models.BinaryField()  # a small copy, for cards
