from django.db import models

from characters.models.character import Character


class Secret(models.Model):
    """What a GM has prepared in one layer of a mind or a thing. It is on no sheet, and only GMs ever read it."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="secrets", db_index=False)
    layer = models.CharField(max_length=30)  # the id of one of its game's layers
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "layer"], name="one_secret_a_layer")]
