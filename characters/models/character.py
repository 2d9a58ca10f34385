"""A character, whatever its game."""

from uuid import uuid4

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone

from campaigns.models import GAME_CHOICES, Campaign, Member
from campaigns.visibility import Visibility
from rules.games import GAMES, AnyGame
from rules.layers import Layer
from rules.sheets import Fields
from rules.values import NAME_LENGTH

MAX_TAGS, TAG_LENGTH = 12, 30


def list_of_names() -> "ArrayField[list[str], list[str]]":
    return ArrayField(models.CharField(max_length=NAME_LENGTH), default=list)


class Side(models.TextChoices):
    PARTY = "party", "Party"
    FOE = "foe", "Foe"
    NEUTRAL = "neutral", "Neutral"


def _is_in_scene() -> Q:
    """With no scene staged, NPCs are there unless they went off, or wait hidden in the cast of a prepared scene."""
    staged = Campaign.objects.filter(pk=OuterRef("campaign"), scenes__is_staged=True)
    prepared = Character.objects.filter(pk=OuterRef("pk"), castings__isnull=False, castings__scene__deleted_at=None)
    waiting = Q(Exists(prepared), visibility=Visibility.HIDDEN)
    return Q(in_scene=True) | Q(Q(seat__isnull=False) | Q(~Exists(staged), ~waiting), in_scene=None)


class CharacterQuerySet(models.QuerySet["Character"]):
    def existing(self) -> "CharacterQuerySet":
        return self.filter(deleted_at=None)

    def in_play(self) -> "CharacterQuerySet":
        return self.filter(deleted_at=None, archived=False)

    def in_scene(self) -> "CharacterQuerySet":
        return self.in_play().filter(_is_in_scene())

    def at_table(self) -> "CharacterQuerySet":
        """Those in the scene, and players' characters wherever they are."""
        return self.in_play().filter(Q(seat__isnull=False) | _is_in_scene())


class Character(models.Model):
    """Outside a campaign it has an `owner`. Inside one, a player's has a `seat`, and one with none is the GM's."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    game_id = models.CharField(max_length=20, choices=GAME_CHOICES)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="characters")
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="characters")
    seat = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="characters")
    name = models.CharField(max_length=NAME_LENGTH)
    kind = models.CharField(max_length=20)
    notes = models.TextField(default="")
    private_notes = models.TextField(default="")  # for its player and the GM
    gm_notes = models.TextField(default="")
    # The player whose private notes were added to `gm_notes` as they left, should they be deleting their data.
    notes_left_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    driver = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.OPEN)
    chosen_side = models.CharField(max_length=10, choices=Side, default="")  # by a scene or the GM
    in_scene = models.BooleanField(null=True)  # null until it is brought in or sent off: see `_is_in_scene`
    ready = models.BooleanField(default=False)
    seasoned = models.BooleanField(default=False)  # it came with experience, conditions or values that are the GM's
    waivers = models.JSONField(default=dict)  # problem id → the GM's reason
    approved = models.JSONField(null=True)  # its fields when the GM last approved it
    tags = list_of_names()
    archived = models.BooleanField(default=False)
    portrait_stamp = models.UUIDField(null=True)
    created_at = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(null=True)

    objects = CharacterQuerySet.as_manager()

    class Meta:
        ordering = ["created_at", "id"]
        constraints = [
            models.CheckConstraint(
                condition=Q(owner__isnull=False, campaign=None, seat=None) | Q(owner=None, campaign__isnull=False),
                name="owned_or_in_a_campaign",
            ),
            models.CheckConstraint(condition=Q(visibility__in=Visibility.values), name="known_visibility"),
            models.CheckConstraint(condition=Q(chosen_side__in=["", *Side.values]), name="known_side"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.pk])

    @property
    def game(self) -> AnyGame:
        return GAMES[self.game_id]

    @property
    def ref(self) -> str:
        return str(self.pk)

    @property
    def side(self) -> str:
        return self.chosen_side or self.usual_side

    @property
    def usual_side(self) -> str:
        if self.seat_id or self.owner_id:
            return Side.PARTY.value
        return Side.NEUTRAL.value if self.kind in self.game.driven else Side.FOE.value

    @property
    def is_off(self) -> bool:
        return self.in_scene is False

    @property
    def is_in_scene(self) -> bool:
        """While a scene is staged."""
        return self.seat_id is not None if self.in_scene is None else self.in_scene

    @property
    def kind_name(self) -> str:
        return self.game.kinds[self.kind]

    @property
    def layers(self) -> list[Layer]:
        """Those in which it can hold secrets, whether or not it does."""
        return [layer for layer in self.game.layers if self.kind in layer.kinds]


class Portrait(models.Model):
    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="portrait")
    webp = models.BinaryField()


class Removal(models.Model):
    """Something that was taken off a character, kept so that Undo can bring it back."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    character = models.ForeignKey(Character, models.CASCADE, related_name="removals")
    label = models.TextField()
    lost = models.JSONField(default=list)  # [path, value] pairs, as an object would not keep their order
    refunded = ArrayField(models.PositiveIntegerField(), default=list)  # places in the XP ledger
    portrait = models.BinaryField(null=True)
    gear = models.JSONField(null=True)  # an item, with its kind, its position and the shots that it had fired
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-created_at"]

    @property
    def fields(self) -> Fields:
        return dict(self.lost)
