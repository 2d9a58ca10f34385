"""Links that work once: a GM's moves a seat, and one's own signs another device in."""

from datetime import timedelta
from hashlib import sha256

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404
from django.utils import timezone

from accounts.guests import guest_signed_in
from accounts.models import User
from campaigns.models import Member, SeatLink, new_token
from campaigns.services.seats import check_seat_version, locked_seat, seat_hand_over

OWN_LINK_LIFE, GM_LINK_LIFE = timedelta(minutes=10), timedelta(days=3)


def hashed(token: str) -> str:
    return sha256(token.encode()).hexdigest()


@transaction.atomic
def seat_link_create(*, member: Member, signs_in: bool, seen: str | None = None) -> str:
    """It replaces any earlier link of its kind."""
    member = locked_seat(member)
    check_seat_version(member, seen)
    if member.is_gm and member.user_id and not signs_in:
        raise PermissionDenied("A GM's seat cannot be moved by someone else. Make them a player first.")
    member.links.filter(signs_in=signs_in).delete()
    token, life = new_token(), OWN_LINK_LIFE if signs_in else GM_LINK_LIFE
    SeatLink.objects.create(
        token_hash=hashed(token), member=member, signs_in=signs_in, expires_at=timezone.now() + life
    )
    return token


def seat_link(token: str) -> SeatLink:
    links = SeatLink.objects.filter(expires_at__gt=timezone.now(), member__campaign__deleted_at=None)
    if link := links.select_related("member__campaign", "member__user").filter(token_hash=hashed(token)).first():
        return link
    raise Http404


def _use_up(link: SeatLink) -> Member:
    member = locked_seat(link.member)
    deleted, _ = SeatLink.objects.filter(pk=link.pk).delete()
    if not deleted:
        raise Http404
    return member


@transaction.atomic
def seat_link_take_seat(*, link: SeatLink, user: User) -> None:
    seat_hand_over(member=_use_up(link), user=user)


@transaction.atomic
def seat_link_sign_in(*, link: SeatLink, visitor: User | None) -> User:
    """Returns the user whom the browser is to become. If it was a guest's, they bring along what they had."""
    if not (owner := _use_up(link).user):
        raise Http404
    if visitor and visitor.is_guest and visitor != owner:
        guest_signed_in.send(User, guest=visitor, user=owner)
    return owner
