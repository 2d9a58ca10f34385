"""What becomes of seats when their user signs in, signs out or deletes their data."""

from typing import Any

from django.contrib.auth import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.guests import guest_signed_in, user_leaving
from accounts.models import User
from accounts.sessions import session_ended
from campaigns.changes import announce, lock
from campaigns.models import HowSeatWasLost, Member, SeatRequest
from campaigns.services.seat_links import hashed
from campaigns.services.seats import close_ways_in, forget_being_outside, note_lost_seat, vacate
from campaigns.services.signals import seat_forgotten
from rules.errors import Refused

FORGOTTEN = "A former player"


@receiver(guest_signed_in)
def _hand_over_seats(guest: User, user: User, **kwargs: Any) -> None:
    for seat in guest.seats.all():
        lock(seat.campaign_id)
        note_lost_seat(seat, HowSeatWasLost.MOVED if user.is_guest else HowSeatWasLost.SIGNED_IN)
        if own := user.seats.filter(campaign=seat.campaign_id).first():
            Member.objects.filter(pk=own.pk).update(is_gm=own.is_gm or seat.is_gm)
            vacate(seat, heir=own)
        else:
            forget_being_outside(user, seat.campaign_id)
            close_ways_in(seat)  # the guest's link for a phone would now sign it in to the whole account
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
            vacate(seat)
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
