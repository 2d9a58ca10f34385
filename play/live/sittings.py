"""Who sits through an evening, for its page in the journal. Looking in between evenings does not count."""

from datetime import timedelta

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils import timezone

from campaigns.models import Member
from play.models import ROLLS, Audience, Entry, Kind, Sitting

LONGEST_LULL = timedelta(minutes=15)
_PLAY = (*ROLLS, Kind.CALL, Kind.STEP, Kind.TURN, Kind.EVENING)


def record_sittings(watching: QuerySet[Member]) -> None:
    """Of those at whose table play is under way. Only public play counts, so a sitting gives no secret away."""
    latest = Entry.objects.filter(campaign=OuterRef("campaign")).order_by("-seq")
    play = latest.filter(kind__in=_PLAY, audience=Audience.PUBLIC, for_all=True)
    sitters = watching.annotate(
        played_at=Subquery(play.values("created_at")[:1]),
        heading=Subquery(latest.filter(kind=Kind.EVENING, undone=False).values("pk")[:1]),
    ).filter(played_at__gt=timezone.now() - LONGEST_LULL, has_left=False)
    Sitting.objects.bulk_create(
        (
            Sitting(campaign_id=campaign, heading_id=heading, member_id=member)
            for campaign, heading, member in sitters.values_list("campaign", "heading", "pk")
        ),
        ignore_conflicts=True,
    )
