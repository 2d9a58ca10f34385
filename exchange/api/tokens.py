"""API tokens. Only their hashes are stored."""

import secrets
from typing import Any

from django.dispatch import receiver

from campaigns.models import Member
from campaigns.services import hashed, seat_changed_hands
from campaigns.visibility import Viewer
from exchange.models import Token
from rules.errors import Refused

MAX_TOKENS = 20


def token_create(*, member: Member, name: str) -> str:
    if member.tokens.count() >= MAX_TOKENS:
        raise Refused(f"You have {MAX_TOKENS} tokens already. Revoke one.", "name")
    secret = f"psiweb_{secrets.token_urlsafe(32)}"
    Token.objects.create(member=member, name=name, hash=hashed(secret))
    return secret


def viewer_for(secret: str) -> Viewer | None:
    member = Member.objects.seated().select_related("campaign").filter(tokens__hash=hashed(secret)).first()
    return Viewer(member.campaign, member) if member else None


@receiver(seat_changed_hands)
def _revoke(member: Member, **kwargs: Any) -> None:
    member.tokens.all().delete()
