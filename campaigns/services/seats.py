"""Who sits at a table: joining, roles, leaving, and handing a seat over."""

from uuid import UUID

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import User
from campaigns.changes import announce, lock
from campaigns.models import Campaign, HowSeatWasLost, LostSeat, Member
from campaigns.services.signals import seat_changed_hands, seat_emptying
from rules.errors import Refused
from rules.values import folded

MAX_MEMBERS = 50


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
    forget_being_outside(user, campaign.pk)
    announce(campaign.pk, "table")
    return Member.objects.create(campaign=campaign, user=user, name=name)


def forget_being_outside(user: User, campaign_id: UUID) -> None:
    user.seat_requests.filter(member__campaign=campaign_id).delete()
    user.lost_seats.filter(campaign=campaign_id).delete()


def note_lost_seat(member: Member, how: HowSeatWasLost) -> None:
    if member.user_id:
        LostSeat.objects.update_or_create(campaign_id=member.campaign_id, user_id=member.user_id, defaults={"how": how})


def close_ways_in(member: Member) -> None:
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


def check_seat_version(member: Member, seen: str | None) -> None:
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
    check_seat_version(member, seen)
    if not is_gm:
        _keep_a_gm(member)
    Member.objects.filter(pk=member.pk).update(is_gm=is_gm)
    close_ways_in(member)
    announce(member.campaign_id, "table")


def vacate(member: Member, heir: Member | None = None) -> None:
    seat_emptying.send(Member, member=member, heir=heir)
    seat_changed_hands.send(Member, member=member)
    close_ways_in(member)
    Member.objects.filter(pk=member.pk).update(user=None, has_left=True, is_gm=False, present_until=None)
    announce(member.campaign_id, "table")


@transaction.atomic
def member_remove(*, member: Member, how: HowSeatWasLost = HowSeatWasLost.REMOVED, seen: str | None = None) -> None:
    member = locked_seat(member)
    check_seat_version(member, seen)
    _keep_a_gm(member)
    note_lost_seat(member, how)
    vacate(member)


def seat_hand_over(*, member: Member, user: User) -> None:
    """Under the campaign's lock, the seat becomes the user's, with the characters of any other seat they had here."""
    if user.pk == member.user_id:
        return
    if other := Member.objects.filter(campaign=member.campaign_id, user=user).first():
        if other.is_gm:
            raise Refused("You are a GM of this campaign. Send this link to the player instead.")
        vacate(other, heir=member)
    forget_being_outside(user, member.campaign_id)
    note_lost_seat(member, HowSeatWasLost.MOVED)
    close_ways_in(member)
    seat_changed_hands.send(Member, member=member)
    Member.objects.filter(pk=member.pk).update(user=user)
    announce(member.campaign_id, "table")
