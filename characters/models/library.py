"""What people have invented, for a table or for themselves."""

from uuid import uuid4

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaigns.models import Campaign, Member
from characters.models.psimorphs import Family
from characters.models.silhouette import ItemKind
from characters.seen import fingerprint
from rules.psimorphs.sciences import Discipline, Science
from rules.silhouette.gear.carrying import ITEM_TYPES
from rules.silhouette.gear.equipment import Item


class ExistingInventions(models.Manager["Invention"]):
    def get_queryset(self) -> models.QuerySet["Invention"]:
        return super().get_queryset().filter(deleted_at=None)


class Invention(models.Model):
    """A custom science or discipline, weapon or armor, in a campaign's library or in one person's own."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="inventions")
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="inventions")
    seat = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    shared = models.BooleanField(default=True)  # if not, only the GM sees it
    family = models.CharField(max_length=20, choices=[*Family.choices, *ItemKind.choices])
    definition = models.JSONField()
    created_at = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(null=True)

    objects = ExistingInventions()
    with_deleted = models.Manager["Invention"]()

    class Meta:
        ordering = ["created_at"]
        constraints = [models.CheckConstraint(condition=Q(owner=None) ^ Q(campaign=None), name="in_one_library")]

    @property
    def ability(self) -> Science | Discipline:
        return Science.read(self.definition) if self.family == Family.SCIENCE else Discipline.read(self.definition)

    @property
    def item(self) -> Item:
        return ITEM_TYPES[self.family].read(self.definition)

    @property
    def invented(self) -> Science | Discipline | Item:
        return self.item if self.family in ITEM_TYPES else self.ability

    @property
    def version(self) -> str:
        return fingerprint([self.definition, self.shared])
