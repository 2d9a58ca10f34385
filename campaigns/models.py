import secrets
from datetime import timedelta
from functools import cached_property
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from rules.games import GAMES, AnyGame
from rules.values import NAME_LENGTH

GAME_CHOICES = [(id, game.name) for id, game in GAMES.items()]
RESTORABLE = timedelta(days=30)


def new_token() -> str:
    return secrets.token_urlsafe(16)


class HarmTiming(models.TextChoices):
    PLAYERS_ACCEPT = "players-accept", "At once for NPCs; players' characters wait for a click"
    AT_ONCE = "at-once", "At once for everyone"
    ALL_WAIT = "all-wait", "All harm waits for a click"


class Campaign(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4)
    name = models.CharField(max_length=NAME_LENGTH)
    game_id = models.CharField("game", max_length=20, choices=GAME_CHOICES, default="silhouette")
    house_rules = models.JSONField(default=dict)
    harm = models.CharField("harm is applied", max_length=20, choices=HarmTiming, default=HarmTiming.PLAYERS_ACCEPT)
    defenders_roll = models.BooleanField("Players throw their own defence", default=False)
    physical_dice = models.BooleanField("Physical dice are allowed", default=False)
    invite_token = models.CharField(max_length=32, default=new_token, unique=True, null=True)
    spectator_token = models.CharField(max_length=32, unique=True, null=True)
    is_demo = models.BooleanField(default=False)
    log_length = models.PositiveBigIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=models.Q(game_id__in=list(GAMES)), name="known_campaign_game"),
            models.CheckConstraint(condition=models.Q(harm__in=HarmTiming.values), name="known_harm_timing"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.pk])

    @property
    def game(self) -> AnyGame:
        return GAMES[self.game_id]

    @cached_property
    def rules(self) -> Any:
        return self.game.rules_type.read(self.house_rules)


class MemberQuerySet(models.QuerySet["Member"]):
    def seated(self) -> "MemberQuerySet":
        return self.filter(user__isnull=False, campaign__deleted_at=None)


class Member(models.Model):
    """A seat at a table. Characters and rolls belong to the seat, so it can pass to another browser whole.

    It outlives its user, since the log refers to it.
    """

    id = models.UUIDField(primary_key=True, default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats")
    name = models.CharField(max_length=NAME_LENGTH)
    is_gm = models.BooleanField(default=False)
    has_left = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)
    present_until = models.DateTimeField(null=True)

    objects = MemberQuerySet.as_manager()

    class Meta:
        ordering = ["-is_gm", "joined_at"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_each"),
            models.CheckConstraint(condition=models.Q(has_left=False) | models.Q(user=None), name="left_seat_is_empty"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_present(self) -> bool:
        return self.present_until is not None and self.present_until > timezone.now()

    @property
    def has_account(self) -> bool:
        """If not, the seat is empty or a guest's, and a lost cookie leaves its player no way to sign in to it."""
        return self.user is not None and not self.user.is_guest


class SeatLink(models.Model):
    """A link that works once. The GM's moves a seat to whoever opens it; one's own signs another device in."""

    token_hash = models.CharField(primary_key=True, max_length=64)
    member = models.ForeignKey(Member, models.CASCADE, related_name="links")
    signs_in = models.BooleanField()
    expires_at = models.DateTimeField()


def new_request_code() -> str:
    return str(1000 + secrets.randbelow(9000))


class SeatRequestQuerySet(models.QuerySet["SeatRequest"]):
    def waiting(self) -> "SeatRequestQuerySet":
        return self.filter(turned_away=False, expires_at__gt=timezone.now())

    def waiting_at(self, campaign: Campaign) -> "SeatRequestQuerySet":
        return self.waiting().filter(member__campaign=campaign).select_related("member")


class SeatRequest(models.Model):
    """Someone at the invite link says that a seat is theirs, and waits for a GM to agree."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    member = models.ForeignKey(Member, models.CASCADE, related_name="requests")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="seat_requests")
    code = models.CharField(max_length=4, default=new_request_code)  # on both screens, so the GM can tell who asks
    turned_away = models.BooleanField(default=False)
    expires_at = models.DateTimeField()

    objects = SeatRequestQuerySet.as_manager()

    class Meta:
        ordering = ["expires_at"]


class HowSeatWasLost(models.TextChoices):
    LEFT = "left"
    REMOVED = "removed"
    MOVED = "moved"  # to another browser, by a GM
    SIGNED_IN = "signed-in"  # the guest signed in to an account in another browser, and the seat went with them


class LostSeat(models.Model):
    """Lets a browser that no longer has a seat be told why."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="lost_seats")
    how = models.CharField(max_length=10, choices=HowSeatWasLost)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "user"], name="one_lost_seat_each"),
            models.CheckConstraint(condition=models.Q(how__in=HowSeatWasLost.values), name="known_way_to_lose_a_seat"),
        ]
