"""The rows of a Silhouette sheet."""

from django.db import models
from django.db.models import Q

from characters.models.character import Character, list_of_names
from rules.silhouette.sheet import LEVEL_BOUND, RATING_BOUND
from rules.silhouette.skills import ATTRIBUTES
from rules.values import NAME_LENGTH


class SilhouetteStats(models.Model):
    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="silhouette")
    style = models.CharField(max_length=20)
    budget = models.CharField(max_length=20)
    AGI = models.SmallIntegerField()
    APP = models.SmallIntegerField()
    BLD = models.SmallIntegerField()
    CRE = models.SmallIntegerField()
    FIT = models.SmallIntegerField()
    INF = models.SmallIntegerField()
    KNO = models.SmallIntegerField()
    PER = models.SmallIntegerField()
    PSY = models.SmallIntegerField()
    WIL = models.SmallIntegerField()
    emergency_dice = models.PositiveSmallIntegerField()
    armor = models.PositiveSmallIntegerField()
    size = models.PositiveSmallIntegerField()
    protections = list_of_names()
    boosters = models.JSONField(default=dict)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(**{f"{name}__range": (-RATING_BOUND, RATING_BOUND) for name in ATTRIBUTES}),
                name="ratings_in_bounds",
            )
        ]


class Skill(models.Model):
    character = models.ForeignKey(Character, models.CASCADE, related_name="skills")
    skill_id = models.CharField(max_length=NAME_LENGTH)  # empty for a custom skill
    name = models.CharField(max_length=NAME_LENGTH)
    field = models.CharField(max_length=NAME_LENGTH)
    attribute = models.CharField(max_length=3)
    level = models.PositiveSmallIntegerField()
    complexity = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["character", "skill_id", "name", "field"], name="skill_once"),
            models.CheckConstraint(
                condition=Q(level__lte=LEVEL_BOUND, complexity__range=(1, LEVEL_BOUND)), name="skill_in_bounds"
            ),
        ]


class Specialization(models.Model):
    skill = models.ForeignKey(Skill, models.CASCADE, related_name="specializations")
    name = models.CharField(max_length=NAME_LENGTH)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["skill", "name"], name="specialization_once")]


class Trait(models.Model):
    """A perk or a flaw."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="traits")
    trait_id = models.CharField(max_length=NAME_LENGTH)  # empty for a custom one
    name = models.CharField(max_length=NAME_LENGTH)
    points = models.SmallIntegerField()
    rating = models.PositiveSmallIntegerField()
    skills = list_of_names()
    note = models.CharField(max_length=NAME_LENGTH, default="")
    number = models.PositiveSmallIntegerField(default=1)  # tells apart those taken more than once

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["character", "trait_id", "name", "number"], name="trait_once")]


class Purchase(models.Model):
    """A line of the XP ledger."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="purchases")
    label = models.TextField()
    xp = models.PositiveIntegerField()
    cp = models.IntegerField()
    sp = models.IntegerField()
    before = models.JSONField()
    after = models.JSONField()
    refunded = models.BooleanField()

    class Meta:
        ordering = ["id"]


class ItemKind(models.TextChoices):
    """Each value names a list on a Silhouette sheet."""

    WEAPON = "weapons", "Weapons"
    ARMOR = "armor_items", "Armor"
    GEAR = "gear", "Other gear"


class StoredItem(models.Model):
    """A weapon, a piece of armor or other gear. Only a custom weapon or armor has figures of its own."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="items", db_index=False)
    kind = models.CharField(max_length=20, choices=ItemKind)
    position = models.PositiveIntegerField()  # a removal leaves a gap, so that Undo can put the item back in its place
    item_id = models.CharField(max_length=NAME_LENGTH)  # empty unless it is from the catalogue
    name = models.CharField(max_length=NAME_LENGTH)
    quantity = models.PositiveIntegerField()
    note = models.TextField()

    skill = models.CharField(max_length=NAME_LENGTH, default="")
    multiplier = models.PositiveSmallIntegerField(default=0)
    base_range_m = models.PositiveIntegerField(default=0)
    shots = models.PositiveSmallIntegerField(default=0)
    accuracy = models.SmallIntegerField(default=0)
    rate_of_fire = models.PositiveSmallIntegerField(default=0)
    shock = models.PositiveSmallIntegerField(default=0)

    armor = models.PositiveSmallIntegerField(default=0)
    penalty = models.PositiveSmallIntegerField(default=0)
    worn = models.BooleanField(default=False)

    class Meta:
        ordering = ["position", "id"]
        constraints = [
            models.UniqueConstraint(fields=["character", "kind", "item_id", "name"], name="item_once"),
            models.CheckConstraint(condition=Q(kind__in=ItemKind.values), name="known_item_kind"),
            models.CheckConstraint(condition=Q(quantity__gte=1), name="at_least_one_item"),
        ]
