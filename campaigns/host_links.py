"""The host's way to put a guest back in their seat, for when no GM can: above all, a demo table's own GM."""

from django.conf import settings
from django.urls import reverse

from accounts.models import User
from campaigns.models import Member
from campaigns.services import OWN_LINK_LIFE, seat_link_create
from rules.errors import RulesError
from rules.values import folded


def _describe(seat: Member) -> str:
    role = "GM" if seat.is_gm else "player"
    return f"{seat.pk.hex[:8]}  {seat} ({role}) at {seat.campaign}, since {seat.joined_at:%Y-%m-%d}"


def link_or_choices(words: list[str]) -> str:
    """A link that signs a browser in as the one guest whom the words fit. If they fit several, a list of those."""
    seats = Member.objects.seated().filter(user__in=User.objects.guests()).select_related("campaign")
    wanted = [folded(word) for word in words]
    found = [seat for seat in seats.order_by("joined_at") if all(word in folded(_describe(seat)) for word in wanted)]
    if not found:
        raise RulesError("No guest's seat fits. For someone with an account, use `psiweb password NAME`.")
    if len(found) > 1:
        return "\n".join([*map(_describe, found), "Run this again with the code of one of these seats."])
    path = reverse("seat", args=[seat_link_create(member=found[0], signs_in=True)])
    link = f"{settings.PUBLIC_URL}{path}" if settings.PUBLIC_URL else f"{path} at the address where Psiweb is now"
    minutes = OWN_LINK_LIFE.seconds // 60
    return f"{_describe(found[0])}\nTo be signed in as them, open {link}\nIt works once, for {minutes} minutes."
