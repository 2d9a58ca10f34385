from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING
from uuid import uuid4

from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.db import models
from django.db.models import Q
from django.utils import timezone
from pydantic import TypeAdapter

from campaigns.models import Campaign, Member
from campaigns.visibility import Viewer
from characters.models import Character
from rules.own_words import OwnWords
from rules.results import Result

if TYPE_CHECKING:
    from play.models.effects import StoredEffect

RESULT = TypeAdapter(Result)
SEARCH_COLUMNS = ("words", "facets", "player_words", "player_facets")
BULK = ("scene", "request", "item_changes", *SEARCH_COLUMNS)  # the columns of an entry that no card needs


class Audience(models.TextChoices):
    PUBLIC = "public", "Everyone"
    PRIVATE = "private", "Private: you and the GM"
    BLIND = "blind", "Blind: the GM alone"


class Kind(models.TextChoices):
    ROLL = "roll"  # an action by one character, with or without dice
    ANSWER = "answer"  # a roll that the GM called for, shown inside the call
    CALL = "call"
    STEP = "step"  # something done to the table at large
    TURN = "turn"
    GEAR = "gear"  # something gained, changed, worn, removed or handed over
    NOTE = "note"
    EVENING = "evening"
    REPLY = "reply"  # what the GM tells a roller, about the roll. Its title is the text
    SHARE = "share"  # a copy for everyone of the reply that it is about, or of a roll's question
    # These four are about an earlier entry.
    ACCEPT = "accept"
    OVERRULE = "ruling"  # the value is what files and the API call it
    REVEAL = "reveal"
    UNDO = "undo"


ROLLS = (Kind.ROLL, Kind.ANSWER)
FOLLOW_UPS = (Kind.ACCEPT, Kind.OVERRULE, Kind.REVEAL, Kind.UNDO)
NOT_UNDOABLE = (Kind.ACCEPT, Kind.REVEAL, Kind.UNDO)
ROLLED_AGAIN = "Rolled again"  # the title of the overrule that a player makes by Lucky
LEAVE_PLAY = "leave-play"  # the `action` of the entry for a character that is archived or deleted
MIND_LINK = "mind-link"  # the `action` of a message through one. Its `targets` are those in it, the telepath first
STAGE_SCENE = "stage-scene"  # the `action` of the entry that stages a scene


class EntryQuerySet(models.QuerySet["Entry"]):
    def light(self) -> "EntryQuerySet":
        return self.defer(*BULK)

    def shown_to(self, viewer: Viewer) -> "EntryQuerySet":
        entries = self.filter(campaign=viewer.campaign)
        if viewer.is_gm:
            return entries
        return entries.filter(
            Q(for_all=True) | Q(witnesses__contains=[viewer.member.pk]) if viewer.member else Q(for_all=True)
        )


class Entry(models.Model):
    """A line of the log. What happened never changes. Later entries can mark it undone, overruled or revealed."""

    uuid = models.UUIDField(default=uuid4, unique=True)  # the only id that leaves the server: it counts nothing
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries", db_index=False)
    seq = models.PositiveBigIntegerField()
    key = models.CharField(max_length=64, default="")  # the API's Idempotency-Key
    kind = models.CharField(max_length=10, choices=Kind)
    author = models.ForeignKey(Member, models.RESTRICT, related_name="entries", db_index=False)
    author_name = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)
    about = models.ForeignKey("self", models.CASCADE, null=True, related_name="follow_ups", db_index=False)
    audience = models.CharField(max_length=10, choices=Audience, default=Audience.PUBLIC)
    # The seats that read a private message besides the GMs, its author's first, and their names at the time.
    readers = ArrayField(models.UUIDField(), default=list, db_default=[])
    reader_names = ArrayField(models.TextField(), default=list, db_default=[])

    title = models.TextField()
    # What the roller's player called the action, and how they described it, at the time.
    own_name = models.TextField(default="", db_default="")
    own_description = models.TextField(default="", db_default="")
    action = models.TextField(default="")
    # `actor` and `targets` are keys of `cast`, a snapshot that outlives the characters in it.
    actor = models.TextField(default="")
    targets = ArrayField(models.TextField(), default=list)
    cast = models.JSONField(default=dict)  # ref → its name, visibility and seat at the time
    choices = ArrayField(models.TextField(), default=list)
    result = models.JSONField(default=dict)
    question = models.TextField(default="", db_default="")  # of a roll, or as a share copied it
    wants_reply = models.BooleanField(default=False, db_default=False)  # it has a question, or sets out to learn
    dismissed = models.BooleanField(default=False, db_default=False)  # a GM took it off their list of those
    handout = models.JSONField(null=True)  # a `Handout`, if this message is one
    by_hand = models.BooleanField(default=False)
    request = models.JSONField(null=True)  # to roll it again
    scene = models.JSONField(null=True)  # to replay it
    # The character whose harm an accept or an overrule is about.
    concerns = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+", db_index=False)
    field_changes = models.JSONField(default=list)  # what a level up or a pick did to sheets: `FieldChange`s
    encounter_change = models.JSONField(null=True)  # the turn order "before" and "after", if the entry changed it
    item_changes = models.JSONField(default=list)  # each `ItemChange` that the entry made to someone's gear
    stage_change = models.JSONField(null=True)  # a `StageChange`, if it changed the scene, who is in it or their sides

    undone = models.BooleanField(default=False)
    overruled = models.BooleanField(default=False)
    revealed = models.BooleanField(default=False)

    # Worked out from `cards.card_for`, so that the database can page and search for one viewer.
    for_all = models.BooleanField(default=False)
    witnesses = ArrayField(models.UUIDField(), default=list)
    words = models.TextField(default="")  # of the GM's card
    facets = models.JSONField(null=True)  # of the GM's card. Null until the entry is indexed for searches
    player_words = models.JSONField(default=dict)  # reader → the words of their card, where those differ
    player_facets = models.JSONField(default=dict)

    objects = EntryQuerySet.as_manager()

    # What a card needs beside the row, once `prefetch_for_cards` has fetched it.
    own_effects: "Sequence[StoredEffect]"
    answers: "Sequence[Entry]" = ()
    overrules: "Sequence[Entry]" = ()
    shares: "Sequence[Entry]" = ()  # those that stand
    play_since: "Sequence[Entry]" = ()  # for a fumble that could be rolled again

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "seq"], name="entries_in_order"),
            models.UniqueConstraint(fields=["author", "key"], condition=~Q(key=""), name="request_once"),
            models.CheckConstraint(condition=Q(kind__in=Kind.values), name="known_kind"),
            models.CheckConstraint(condition=Q(audience__in=Audience.values), name="known_audience"),
        ]
        indexes = [
            models.Index(fields=["author", "seq"], name="entries_by_author"),
            models.Index(fields=["about"], condition=Q(about__isnull=False), name="follow_ups"),
            models.Index(fields=["concerns"], condition=Q(concerns__isnull=False), name="entries_by_concern"),
            models.Index(fields=["campaign", "seq"], condition=Q(kind="evening"), name="evenings"),
            models.Index(fields=["campaign", "seq"], condition=Q(kind__in=["reply", "share"]), name="things_learnt"),
            models.Index(fields=["campaign", "seq"], condition=Q(handout__isnull=False), name="handouts"),
            models.Index(fields=["campaign", "seq"], condition=Q(facets__isnull=True), name="entries_to_index"),
            GinIndex(fields=["targets"], condition=Q(kind="roll"), name="rolls_by_target"),
            models.Index(
                fields=["campaign", "seq"],
                condition=Q(wants_reply=True, dismissed=False, undone=False),
                name="entries_wanting_replies",
            ),
        ]

    @property
    def is_undoable(self) -> bool:
        """A note about a roll says what a new day dropped, and is undone with that day."""
        return self.kind not in NOT_UNDOABLE and not (self.kind == Kind.NOTE and self.about_id)

    @property
    def is_message(self) -> bool:
        """A private note with no readers is one that the table itself left for a player."""
        return self.kind == Kind.NOTE and not self.about_id and (self.audience == Audience.PUBLIC or bool(self.readers))

    @property
    def is_reroll(self) -> bool:
        return self.kind == Kind.OVERRULE and self.title == ROLLED_AGAIN

    @property
    def roller_seat(self) -> str:
        """Whose roll it is. A called roll is its player's, even if the GM answered for them."""
        return str(self.cast[self.actor]["seat"] if self.kind == Kind.ANSWER else self.author_id)

    @property
    def is_shareable(self) -> bool:
        return self.kind == Kind.REPLY or (self.kind in ROLLS and bool(self.question))

    def is_shown_to(self, viewer: Viewer) -> bool:
        return viewer.is_gm or self.for_all or any(map(viewer.is_seat, self.witnesses))

    @property
    def own_words(self) -> OwnWords:
        return OwnWords(self.own_name, self.own_description)

    @cached_property
    def resolved(self) -> Result:
        return RESULT.validate_python(self.result)

    @cached_property
    def seats(self) -> set[str]:
        """Those with a part in it, or in what it follows. To any other player it reads the same."""
        seats = {
            str(seat)
            for entry in (self, *self.answers)
            for seat in (entry.author_id, *entry.readers, *(role["seat"] for role in entry.cast.values()))
            if seat
        }
        return seats | self.about.seats if self.about else seats
