"""Who has the table open. A seat's mark runs out unless it is renewed, so a worker that dies leaves nobody present."""

from collections.abc import Collection
from datetime import timedelta
from uuid import UUID

from django.utils import timezone

from campaigns.changes import announce
from campaigns.models import Member
from play.live.sittings import record_sittings

_LASTS = timedelta(seconds=50)


def renew(seats: Collection[UUID]) -> None:
    members = Member.objects.filter(pk__in=seats)
    members.update(present_until=timezone.now() + _LASTS)
    record_sittings(members)


def arrive(campaign_id: UUID, seat: UUID) -> None:
    was_present = Member.objects.filter(pk=seat, present_until__gt=timezone.now()).exists()
    renew([seat])
    if not was_present:
        announce(campaign_id, "presence")


def leave(campaign_id: UUID, seat: UUID) -> None:
    leaving = Member.objects.filter(pk=seat)
    leaving.update(present_until=None)
    record_sittings(leaving)
    announce(campaign_id, "presence")
