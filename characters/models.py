from uuid import uuid4

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.db.models.functions import Now
from django.urls import reverse
from django.utils import timezone

from campaigns.models import GAME_CHOICES, Campaign, Member
from campaigns.visibility import Visibility
from characters.seen import fingerprint
from rules.games import GAMES, AnyGame
from rules.psimorphs.sciences import Discipline, Science
from rules.sheets import Fields
from rules.silhouette.carrying import ITEM_TYPES
from rules.silhouette.equipment import Item
from rules.silhouette.sheet import LEVEL_BOUND, RATING_BOUND
from rules.silhouette.skills import ATTRIBUTES
from rules.values import NAME_LENGTH

MAX_TAGS, TAG_LENGTH = 12, 30


def _list_of_names() -> "ArrayField[list[str], list[str]]":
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
    tags = _list_of_names()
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


class ConditionQuerySet(models.QuerySet["StoredCondition"]):
    def live(self) -> "ConditionQuerySet":
        """Those that nothing suppresses, whose time has not run out, and whose anchor is likewise live."""
        return self.filter(
            Q(suppression_count=0) & (Q(seconds=None) | Q(seconds__gt=0)),
            Q(anchor=None) | Q(anchor__suppression_count=0) & (Q(anchor__seconds=None) | Q(anchor__seconds__gt=0)),
        )


class StoredCondition(models.Model):
    """One piece of a character's state. It is never deleted, so that whatever stopped it can be undone."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="conditions")
    kind = models.CharField(max_length=NAME_LENGTH)
    label = models.TextField(default="")
    key = models.TextField(default="")
    amount = models.IntegerField(default=0)
    seconds = models.BigIntegerField(null=True)
    source = models.CharField(max_length=NAME_LENGTH, default="")
    aim = models.TextField(default="")
    secret = models.BooleanField(default=False)
    anchor = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")  # the power that upholds it
    # It applies only at 0. Add 1 while the effect that started it is not applied, and 1 for each that has ended it.
    suppression_count = models.PositiveIntegerField(default=0)
    landed_at = models.DateTimeField(db_default=Now())  # hit points depend on the order in which harm was applied

    objects = ConditionQuerySet.as_manager()

    class Meta:
        ordering = ["landed_at", "id"]
        indexes = [
            models.Index(
                fields=["character"],
                condition=Q(suppression_count=0) & (Q(seconds=None) | Q(seconds__gt=0)),
                name="live_conditions",
            )
        ]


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
    protections = _list_of_names()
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
    skills = _list_of_names()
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


class MorphStats(models.Model):
    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="morph")
    level = models.PositiveSmallIntegerField()
    max_hp = models.PositiveSmallIntegerField()
    sources = _list_of_names()
    science_types = _list_of_names()
    defenses = _list_of_names()
    attributes = _list_of_names()
    inner_strength = _list_of_names()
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
