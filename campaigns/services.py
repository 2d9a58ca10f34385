"""Making campaigns, and who sits at them."""

from collections.abc import Mapping
from datetime import timedelta
from hashlib import sha256
from typing import Any, Literal
from uuid import UUID

from django.contrib.auth import user_logged_out
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.dispatch import Signal, receiver
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.guests import guest_signed_in, user_leaving
from accounts.models import User
from accounts.sessions import session_ended
from campaigns.changes import announce, lock
from campaigns.models import Campaign, HowSeatWasLost, LostSeat, Member, SeatLink, SeatRequest, new_token
from rules.errors import Refused
from rules.values import folded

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


class SettingsChangedElsewhere(Refused):
    def __init__(self, current: Mapping[str, object]) -> None:
        super().__init__("Not saved: some of this was changed elsewhere.")
        self.current = current


@transaction.atomic
def settings_change(*, campaign: Campaign, changes: Mapping[str, object], seen: Mapping[str, object]) -> None:
    """Saves nothing if that would replace a value other than the one in `seen`."""
    campaign = lock(campaign.pk)
    current = {name: getattr(campaign, name) for name in changes.keys() & seen.keys()}
    if unseen := {name: value for name, value in current.items() if value not in (seen[name], changes[name])}:
        raise SettingsChangedElsewhere(unseen)
    if changes:
        campaign_update(campaign=campaign, **changes)


@transaction.atomic
def link_reset(*, campaign: Campaign, link: Literal["invite", "spectator"], on: bool, seen: str | None) -> None:
    """`seen` is the token that the GM's page showed, and is empty if the link was off."""
    column = f"{link}_token"
    token = getattr(lock(campaign.pk), column) or ""
    if seen is not None and seen != token and (on or token):
        raise Refused(f"Nothing was done: the {link} link was changed elsewhere. This page shows it as it is now.")
    campaign_update(campaign=campaign, **{column: new_token() if on else None})


@transaction.atomic
def campaign_join(*, campaign: Campaign, user: User, name: str) -> Member:
    members = list(lock(campaign.pk).members.filter(has_left=False))
    for member in members:
        if member.user_id == user.pk:
            return member
    for member in members:
        if folded(member.name) == folded(name):
            way_back = "sign in" if member.has_account else "choose “That's me” below"
            raise Refused(f"Someone here has that name. If it is you, {way_back}. If not, add an initial.", "name")
    if len(members) >= MAX_MEMBERS:
        raise Refused(f"This table is full: it has {MAX_MEMBERS} seats.")
    _forget_being_outside(user, campaign.pk)
    announce(campaign.pk, "table")
    return Member.objects.create(campaign=campaign, user=user, name=name)


def _forget_being_outside(user: User, campaign_id: UUID) -> None:
    user.seat_requests.filter(member__campaign=campaign_id).delete()
    user.lost_seats.filter(campaign=campaign_id).delete()


def _note_lost_seat(member: Member, how: HowSeatWasLost) -> None:
    if member.user_id:
        LostSeat.objects.update_or_create(campaign_id=member.campaign_id, user_id=member.user_id, defaults={"how": how})


def _close_ways_in(member: Member) -> None:
    """Links and requests are for the seat as it was when they were made."""
    member.links.all().delete()
    member.requests.update(turned_away=True)


def seat_version(member: Member) -> str:
    """Changes with the seat's holder, its role, or a GM's link to it. A GM's form sends back the one that it saw."""
    links = [link.token_hash for link in member.links.all() if not link.signs_in and link.expires_at > timezone.now()]
    return salted_hmac("seat", str([member.user_id, member.is_gm, links]), algorithm="sha256").hexdigest()[:16]


def locked_seat(member: Member) -> Member:
    """Holds the campaign until the transaction ends, and returns the seat as it now stands."""
    return get_object_or_404(lock(member.campaign_id).members, pk=member.pk, has_left=False)


def _check_version(member: Member, seen: str | None) -> None:
    if seen is not None and seen != seat_version(member):
        raise Refused(f"Nothing was done: the seat of {member} was changed elsewhere. This page shows it as it is now.")


def _keep_a_gm(member: Member) -> None:
    gms = set(Member.objects.filter(campaign=member.campaign_id, is_gm=True, user__isnull=False))
    if gms == {member}:
        raise Refused("A campaign needs a GM. Make someone else one first, or delete the campaign.")


@transaction.atomic
def member_set_role(*, member: Member, is_gm: bool, seen: str | None = None) -> None:
    member = locked_seat(member)
    if member.is_gm == is_gm:
        return
    _check_version(member, seen)
    if not is_gm:
        _keep_a_gm(member)
    Member.objects.filter(pk=member.pk).update(is_gm=is_gm)
    _close_ways_in(member)
    announce(member.campaign_id, "table")


def _vacate(member: Member, heir: Member | None = None) -> None:
    seat_emptying.send(Member, member=member, heir=heir)
    seat_changed_hands.send(Member, member=member)
    _close_ways_in(member)
    Member.objects.filter(pk=member.pk).update(user=None, has_left=True, is_gm=False, present_until=None)
    announce(member.campaign_id, "table")


@transaction.atomic
def member_remove(*, member: Member, how: HowSeatWasLost = HowSeatWasLost.REMOVED, seen: str | None = None) -> None:
    member = locked_seat(member)
    _check_version(member, seen)
    _keep_a_gm(member)
    _note_lost_seat(member, how)
    _vacate(member)


def seat_hand_over(*, member: Member, user: User) -> None:
    """Under the campaign's lock, the seat becomes the user's, with the characters of any other seat they had here."""
    if user.pk == member.user_id:
        return
    if other := Member.objects.filter(campaign=member.campaign_id, user=user).first():
        if other.is_gm:
            raise Refused("You are a GM of this campaign. Send this link to the player instead.")
        _vacate(other, heir=member)
    _forget_being_outside(user, member.campaign_id)
    _note_lost_seat(member, HowSeatWasLost.MOVED)
    _close_ways_in(member)
    seat_changed_hands.send(Member, member=member)
    Member.objects.filter(pk=member.pk).update(user=user)
    announce(member.campaign_id, "table")


@transaction.atomic
def seat_link_create(*, member: Member, signs_in: bool, seen: str | None = None) -> str:
    """It replaces any earlier link of its kind."""
    member = locked_seat(member)
    _check_version(member, seen)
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


@receiver(guest_signed_in)
def _hand_over_seats(guest: User, user: User, **kwargs: Any) -> None:
    for seat in guest.seats.all():
        lock(seat.campaign_id)
        _note_lost_seat(seat, HowSeatWasLost.MOVED if user.is_guest else HowSeatWasLost.SIGNED_IN)
        if own := user.seats.filter(campaign=seat.campaign_id).first():
            Member.objects.filter(pk=own.pk).update(is_gm=own.is_gm or seat.is_gm)
            _vacate(seat, heir=own)
        else:
            _forget_being_outside(user, seat.campaign_id)
            _close_ways_in(seat)  # the guest's link for a phone would now sign it in to the whole account
            Member.objects.filter(pk=seat.pk).update(user=user)
            announce(seat.campaign_id, "table")
    for seat_request in guest.seat_requests.select_related("member"):
        campaign = lock(seat_request.member.campaign_id)
        if user.seats.filter(campaign=campaign).exists():
            seat_request.delete()
            announce(campaign.pk, "prompts")
        else:
            SeatRequest.objects.filter(pk=seat_request.pk).update(user=user)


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
    for campaign_id in user.seat_requests.values_list("member__campaign", flat=True):
        announce(campaign_id, "prompts")


@receiver(session_ended)
def _end_streams(user: User, session_key: str, **kwargs: Any) -> None:
    for seat in user.seats.all():
        announce(seat.campaign_id, "signed-out", hashed(session_key))


@receiver(user_logged_out)
def _end_streams_on_sign_out(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    if user and user.pk:
        _end_streams(user=user, session_key=request.session.session_key or "")
