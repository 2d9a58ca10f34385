from django.db import models

from campaigns.models import Campaign
from characters.models import Character


class Encounter(models.Model):
    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="+")
    round = models.PositiveIntegerField(default=1)
    turn = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")  # nobody's until the first


class Participant(models.Model):
    """A character in an encounter. One who acted and then left keeps a row with no position until the round ends."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="participants", db_index=False)
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    position = models.PositiveSmallIntegerField(null=True)
    has_acted = models.BooleanField(default=False)  # their turn has begun this round
    initiative = models.IntegerField(null=True)
    group = models.PositiveSmallIntegerField(null=True)  # those with the same number share a place in the order
    shares_turn = models.BooleanField(default=False)  # with the character that the encounter names
    cuts_in = models.BooleanField(default=False)  # while hidden, their turn came as a player ended theirs

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["encounter", "character"], name="participant_once")]
