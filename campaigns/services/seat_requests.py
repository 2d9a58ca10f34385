"""Coming back to a seat from a browser that does not hold it: its player asks, and a GM lets them in."""

from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from campaigns.changes import announce, lock
from campaigns.models import Campaign, Member, SeatRequest
from campaigns.services.seats import locked_seat, seat_hand_over
from rules.errors import Refused

REQUEST_LIFE = timedelta(hours=12)
MOST_REQUESTS_A_SEAT = 3


def seats_to_ask_for(campaign: Campaign) -> list[Member]:
    members = campaign.members.filter(has_left=False).select_related("user").order_by("is_gm", "joined_at")
    return [member for member in members if not member.has_account]


@transaction.atomic
def seat_request_create(*, member: Member, user: User) -> None:
    """A person asks for one seat at a table. The oldest requests for a seat give way, so none can block its player."""
    member = locked_seat(member)
    if member.has_account:
        raise Refused(f"{member} has an account. If that is you, sign in.")
    own_requests = user.seat_requests.filter(member__campaign=member.campaign_id)
    if own_requests.waiting().filter(member=member).exists():
        return
    own_requests.delete()
    SeatRequest.objects.create(member=member, user=user, expires_at=timezone.now() + REQUEST_LIFE)
    oldest = member.requests.waiting().order_by("-expires_at")[MOST_REQUESTS_A_SEAT:]
    SeatRequest.objects.filter(pk__in=oldest).update(turned_away=True)
    announce(member.campaign_id, "prompts")


@transaction.atomic
def seat_request_grant(*, campaign: Campaign, request_id: UUID) -> None:
    """Only this seat moves. Whatever else its old holder had stays theirs, out of this table's GM's reach."""
    lock(campaign.pk)
    if not (seat_request := SeatRequest.objects.waiting_at(campaign).filter(pk=request_id).first()):
        raise Refused("That request is answered, withdrawn or too old. If they are not in yet, they can ask again.")
    if seat_request.member.has_account:
        raise Refused(
            f"{seat_request.member} has set a password since, and can sign in with it. Turn this request away."
        )
    seat_hand_over(member=seat_request.member, user=seat_request.user)


@transaction.atomic
def seat_request_turn_away(*, campaign: Campaign, request_id: UUID) -> None:
    lock(campaign.pk)
    if not SeatRequest.objects.filter(member__campaign=campaign, pk=request_id).update(turned_away=True):
        raise Refused("That request is no longer waiting. It was withdrawn, or another GM let them in.")
    announce(campaign.pk, "prompts")
