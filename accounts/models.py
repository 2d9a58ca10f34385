from typing import ClassVar

from django.contrib.auth import models as auth
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import models
from django.db.models.functions import Upper


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username__iexact=username)

    def guests(self) -> models.QuerySet["User"]:
        return self.filter(password__startswith=UNUSABLE_PASSWORD_PREFIX)


class User(auth.AbstractUser):
    """A guest is a user with no password, known only by their browser's cookie."""

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        constraints = [models.UniqueConstraint(Upper("username"), name="username_in_any_case")]

    @property
    def is_guest(self) -> bool:
        return not self.has_usable_password()


class Allowance(models.Model):
    """How much of one rate limit one person or address has used."""

    key = models.CharField(primary_key=True, max_length=64)
    used = models.PositiveIntegerField()
    renews_at = models.DateTimeField()
