"""Who has the table open. A seat's mark runs out unless it is renewed, so a worker that dies leaves nobody present."""

from collections.abc import Collection
from datetime import timedelta
from uuid import UUID

from django.utils import timezone

from campaigns.changes import announce
from campaigns.models import Member

_LASTS = timedelta(seconds=50)


def renew(seats: Collection[UUID]) -> None:
    Member.objects.filter(pk__in=seats).update(present_until=timezone.now() + _LASTS)


def arrive(campaign_id: UUID, seat: UUID) -> None:
    was_present = Member.objects.filter(pk=seat, present_until__gt=timezone.now()).exists()
    renew([seat])
    if not was_present:
        announce(campaign_id, "presence")


def leave(campaign_id: UUID, seat: UUID) -> None:
    Member.objects.filter(pk=seat).update(present_until=None)
    announce(campaign_id, "presence")
