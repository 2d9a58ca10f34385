"""Making campaigns, and who sits at them."""

from datetime import timedelta
from hashlib import sha256
from typing import Any, Literal

from django.contrib.auth import user_logged_out
from django.db import transaction
from django.dispatch import Signal, receiver
from django.http import Http404, HttpRequest
from django.utils import timezone

from accounts.guests import guest_signed_in, user_leaving
from accounts.models import User
from campaigns.changes import announce, lock
from campaigns.models import Campaign, Member, SeatLink, new_token
from rules.errors import Refused

MAX_MEMBERS = 50
OWN_LINK_LIFE, GM_LINK_LIFE = timedelta(minutes=10), timedelta(days=3)

# Sent inside a transaction with `member`, while the seat still has its user. With `heir`, that seat takes it over.
seat_emptying = Signal()
# Sent inside a transaction with `member`, when whoever held the seat no longer does.
seat_changed_hands = Signal()
# Sent inside a transaction with `campaign`, as it is deleted.
campaign_closing = Signal()
# Sent inside a transaction with `member`, whose user is deleting their data.
seat_forgotten = Signal()
FORGOTTEN = "A former player"


def hashed(token: str) -> str:
    return sha256(token.encode()).hexdigest()


@transaction.atomic
def campaign_create(*, user: User, name: str, game_id: str, gm_name: str, is_demo: bool = False) -> Member:
    campaign = Campaign.objects.create(name=name, game_id=game_id, is_demo=is_demo)
    return Member.objects.create(campaign=campaign, user=user, name=gm_name, is_gm=True)


@transaction.atomic
def campaign_update(*, campaign: Campaign, **values: Any) -> None:
    Campaign.objects.filter(pk=campaign.pk).update(**values)
    announce(campaign.pk, "table")


@transaction.atomic
def campaign_delete(*, campaign: Campaign) -> None:
    if not lock(campaign.pk).deleted_at:
        campaign_closing.send(Campaign, campaign=campaign)
        campaign_update(campaign=campaign, deleted_at=timezone.now())


def link_reset(*, campaign: Campaign, link: Literal["invite", "spectator"], on: bool) -> None:
    campaign_update(campaign=campaign, **{f"{link}_token": new_token() if on else None})


@transaction.atomic
def campaign_join(*, campaign: Campaign, user: User, name: str) -> Member:
    members = list(lock(campaign.pk).members.filter(has_left=False))
    for member in members:
        if member.user_id == user.pk:
            return member
    if any(member.name.casefold() == name.casefold() for member in members):
        raise Refused(
            "Someone here has that name. If it is you in a new browser, ask the GM for a link to your seat.", "name"
        )
    if len(members) >= MAX_MEMBERS:
        raise Refused(f"This table is full: it has {MAX_MEMBERS} seats.")
    announce(campaign.pk, "table")
    return Member.objects.create(campaign=campaign, user=user, name=name)


def _keep_a_gm(member: Member) -> None:
    gms = set(Member.objects.filter(campaign=member.campaign_id, is_gm=True, user__isnull=False))
    if gms == {member}:
        raise Refused("A campaign needs a GM. Make someone else one first, or delete the campaign.")


@transaction.atomic
def member_set_role(*, member: Member, is_gm: bool) -> None:
    lock(member.campaign_id)
    if not is_gm:
        _keep_a_gm(member)
    Member.objects.filter(pk=member.pk).update(is_gm=is_gm)
    member.links.all().delete()
    announce(member.campaign_id, "table")


def _vacate(member: Member, heir: Member | None = None) -> None:
    seat_emptying.send(Member, member=member, heir=heir)
    seat_changed_hands.send(Member, member=member)
    member.links.all().delete()
    Member.objects.filter(pk=member.pk).update(user=None, has_left=True, is_gm=False, present_until=None)
    announce(member.campaign_id, "table")


@transaction.atomic
def member_remove(*, member: Member) -> None:
    lock(member.campaign_id)
    _keep_a_gm(member)
    _vacate(member)


@transaction.atomic
def seat_link_create(*, member: Member, signs_in: bool) -> str:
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


@transaction.atomic
def seat_link_use(*, link: SeatLink, user: User | None) -> None:
    """Uses the link up. Given a user, the seat becomes theirs, with the characters of any other seat they had here."""
    member = link.member
    lock(member.campaign_id)
    if not SeatLink.objects.filter(pk=link.pk).delete()[0]:
        raise Http404
    if user is None or user.pk == member.user_id:
        return
    if other := Member.objects.filter(campaign=member.campaign_id, user=user).first():
        if other.is_gm:
            raise Refused("You are a GM of this campaign. Send this link to the player instead.")
        _vacate(other, heir=member)
    member.links.all().delete()
    seat_changed_hands.send(Member, member=member)
    Member.objects.filter(pk=member.pk).update(user=user)
    announce(member.campaign_id, "table")


@receiver(guest_signed_in)
def _hand_over_seats(guest: User, user: User, **kwargs: Any) -> None:
    for seat in guest.seats.all():
        lock(seat.campaign_id)
        if own := user.seats.filter(campaign=seat.campaign_id).first():
            Member.objects.filter(pk=own.pk).update(is_gm=own.is_gm or seat.is_gm)
            _vacate(seat, heir=own)
        else:
            Member.objects.filter(pk=seat.pk).update(user=user)
            announce(seat.campaign_id, "table")


@receiver(user_leaving)
def _leave_every_table(user: User, **kwargs: Any) -> None:
    """A campaign goes with its only GM, unless players would lose it: that is for the GM to choose by name."""
    for seat in user.seats.select_related("campaign"):
        others = lock(seat.campaign_id).members.filter(user__isnull=False).exclude(pk=seat.pk)
        if not seat.is_gm or others.filter(is_gm=True).exists():
            _vacate(seat)
            seat_forgotten.send(Member, member=seat)
            Member.objects.filter(pk=seat.pk).update(name=FORGOTTEN)
        elif others.exists() and not seat.campaign.deleted_at:
            raise Refused(f"You are the only GM of {seat.campaign}. Make someone else a GM, or delete it, first.")
        else:
            announce(seat.campaign_id, "table")
            seat.campaign.delete()


@receiver(user_logged_out)
def _end_streams(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    for seat in user.seats.all() if user and user.pk else ():
        announce(seat.campaign_id, "signed-out", hashed(request.session.session_key or ""))
