"""The rows of a Psi Morphs sheet."""

from django.db import models

from characters.models.character import Character, list_of_names
from rules.values import NAME_LENGTH


class MorphStats(models.Model):
    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="morph")
    level = models.PositiveSmallIntegerField()
    max_hp = models.PositiveSmallIntegerField()
    sources = list_of_names()
    science_types = list_of_names()
    defenses = list_of_names()
    attributes = list_of_names()
    inner_strength = list_of_names()
    pools = models.JSONField(default=dict)
    science_names = models.JSONField(default=dict)
    descriptions = models.JSONField(default=dict)


class Family(models.TextChoices):
    SCIENCE = "sciences"
    DISCIPLINE = "disciplines"


class Ability(models.Model):
    """A science or a discipline that a character has. A custom one carries its definition with it."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="abilities")
    family = models.CharField(max_length=20, choices=Family)
    ability_id = models.CharField(max_length=NAME_LENGTH)
    definition = models.JSONField(null=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["character", "family", "ability_id"], name="ability_once")]
