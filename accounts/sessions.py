"""Ending a person's sessions in their other browsers."""

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.dispatch import Signal

from accounts.models import User

# Sent inside a transaction with `user` and `session_key`.
session_ended = Signal()


@transaction.atomic
def sign_out_elsewhere(*, user: User, but: str | None = None) -> None:
    """A new password alone would stop those browsers at their next request, but leave their open tables live."""
    for session in Session.objects.exclude(pk=but).iterator():
        if session.get_decoded().get(SESSION_KEY) == str(user.pk):
            session_ended.send(User, user=user, session_key=session.pk)
            session.delete()
