from uuid import uuid4

from django.db import models
from django.db.models import Q

from campaigns.models import Campaign
from characters.models import Character, Side
from rules.values import NAME_LENGTH


class Cover(models.TextChoices):
    NONE = "none", "No cover"
    LIGHT = "light", "Light cover"
    HEAVY = "heavy", "Heavy cover"


class Light(models.TextChoices):
    GOOD = "good", "Good light"
    POOR = "poor", "Poor light"
    DIM = "dim", "Dim light"
    FAINT = "faint", "Faint light"
    NONE = "none", "No light"


class ExistingScenes(models.Manager["PreparedScene"]):
    def get_queryset(self) -> models.QuerySet["PreparedScene"]:
        return super().get_queryset().filter(deleted_at=None)


class PreparedScene(models.Model):
    """What users call a scene. The engine's `Scene` is something else: the inputs of one roll."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="scenes")
    name = models.CharField(max_length=NAME_LENGTH)
    gm_notes = models.TextField("GM's notes", default="", blank=True)
    read_aloud = models.TextField("line to read out", default="", blank=True)
    order = models.PositiveIntegerField(default=0)
    is_staged = models.BooleanField(default=False)
    came_with_demo = models.BooleanField(default=False, db_default=False)
    deleted_at = models.DateTimeField(null=True)

    objects = ExistingScenes()
    with_deleted = models.Manager["PreparedScene"]()

    class Meta:
        ordering = ["order", "id"]
        constraints = [
            models.UniqueConstraint(fields=["campaign"], condition=Q(is_staged=True), name="one_staged_scene"),
            models.CheckConstraint(condition=Q(is_staged=False) | Q(deleted_at=None), name="staged_scene_exists"),
        ]

    def __str__(self) -> str:
        return self.name


class Place(models.Model):
    """A named point on a scene's plan."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    scene = models.ForeignKey(PreparedScene, models.CASCADE, related_name="places")
    name = models.CharField(max_length=NAME_LENGTH)
    x_m = models.FloatField(default=0)
    y_m = models.FloatField(default=0)
    cover = models.CharField(max_length=10, choices=Cover, default=Cover.NONE)
    light = models.CharField(max_length=10, choices=Light, default=Light.GOOD)
    order = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["order", "id"]
        constraints = [
            models.CheckConstraint(condition=Q(cover__in=Cover.values), name="known_cover"),
            models.CheckConstraint(condition=Q(light__in=Light.values), name="known_light"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def ref(self) -> str:
        return str(self.pk)


class CastMember(models.Model):
    """How a character starts a scene. A player's character comes along without one, unless one leaves it out."""

    scene = models.ForeignKey(PreparedScene, models.CASCADE, related_name="cast", db_index=False)
    character = models.ForeignKey(Character, models.CASCADE, related_name="castings")
    side = models.CharField(max_length=10, choices=Side, default=Side.FOE)
    starts_hidden = models.BooleanField(default=False)
    place = models.ForeignKey(Place, models.SET_NULL, null=True, blank=True, related_name="+")
    left_out = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["scene", "character"], name="cast_once"),
            models.CheckConstraint(condition=Q(side__in=Side.values), name="known_cast_side"),
        ]
