from collections.abc import Iterator
from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models.functions import Upper

from rules.values import folded


class UserManager(auth.UserManager["User"]):
    def named(self, username: str) -> "User | None":
        """Case and accents count only between namesakes, each of whom is found by their own spelling."""
        spelled_so = self.filter(username__iexact=username).first()
        return spelled_so or self.filter(folded_username=folded(username)).order_by("namesake_number").first()

    def get_by_natural_key(self, username: str | None) -> "User":
        if user := self.named(username or ""):
            return user
        raise self.model.DoesNotExist

    def guests(self) -> models.QuerySet["User"]:
        return self.filter(password__startswith=UNUSABLE_PASSWORD_PREFIX)


class User(auth.AbstractUser):
    """A guest is a user with no password, known only by their browser's cookie."""

    # The database's own case folding depends on its locale, and in the C locale covers ASCII only.
    folded_username = models.TextField(editable=False)
    # Above 0 only for accounts of 0.1.0 whose names fold to the same, such as "josé" and "JOSÉ".
    namesake_number = models.PositiveIntegerField(default=0, editable=False)
    # What their sessions held while they were a guest. It keeps those signed in until the first password is changed.
    guest_session_hash = models.CharField(max_length=64, default="", editable=False)
    # Hashes of the latest addresses that they signed in from. See `accounts.sign_in_limits`.
    known_addresses = ArrayField(models.CharField(max_length=64), default=list, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(Upper("username"), name="username_in_any_case"),
            models.UniqueConstraint(fields=["folded_username", "namesake_number"], name="username_in_any_spelling"),
        ]

    def save(self, **options: Any) -> None:
        self.folded_username = folded(self.username)
        super().save(**options)

    @property
    def is_guest(self) -> bool:
        return not self.has_usable_password()

    def set_password(self, raw_password: str | None) -> None:
        self.guest_session_hash = self.get_session_auth_hash() if self.is_guest else ""
        super().set_password(raw_password)

    def get_session_auth_fallback_hash(self) -> Iterator[str]:
        yield from super().get_session_auth_fallback_hash()
        if self.guest_session_hash:
            yield self.guest_session_hash


class Allowance(models.Model):
    """How much of one rate limit one person or address has used."""

    key = models.CharField(primary_key=True, max_length=64)
    used = models.PositiveIntegerField()
    renews_at = models.DateTimeField()
