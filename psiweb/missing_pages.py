"""Why there is no page for this visitor. It rests on who they are and were, and never on whether the thing exists."""

from dataclasses import dataclass
from uuid import UUID

from django.http import HttpRequest

from accounts.guests import current_user
from accounts.models import User
from campaigns.models import HowSeatWasLost
from characters.models import Character

_COME_BACK = "open your GM's invite link and choose “That's me”"


@dataclass(frozen=True)
class Explanation:
    title: str
    message: str
    offers_sign_in: bool = True


_UNKNOWN_ADDRESS = Explanation("Nothing here", "There is no page at this address.", offers_sign_in=False)
_DEAD_LINKS = {
    "join": "This invite link was replaced or turned off, or is incomplete. Your GM can send a new one.",
    "seat-request": "This invite link was replaced or turned off. Your GM can send a new one.",
    "seat": "This link works once and for a short time, and it is used up, too old or replaced. Ask for a new one.",
    "watch": "This spectator link was replaced or turned off, or is incomplete. The GM can send a new one.",
}
_LOST_SEATS = {
    HowSeatWasLost.LEFT: Explanation(
        "You left this table", "A copy of each of your characters is on your home page. An invite link seats you anew."
    ),
    HowSeatWasLost.REMOVED: Explanation(
        "You were removed from this table", "A GM removed you. A copy of each of your characters is on your home page."
    ),
    HowSeatWasLost.MOVED: Explanation(
        "Your seat has moved",
        "It is now in another browser, with your characters. If that is yours, use People → Play on my phone there to "
        f"play here too. If not, tell your GM, or {_COME_BACK}.",
    ),
    HowSeatWasLost.SIGNED_IN: Explanation(
        "Your seat is with your account", "You signed in on another device, and your seat went along. Sign in here too."
    ),
}


def is_dead_link(request: HttpRequest) -> bool:
    """Whether the address holds a secret, so that asking for it could have been a guess."""
    return request.resolver_match is not None and ("token" in request.resolver_match.kwargs or "watch" in request.GET)


def _campaign_id(arguments: dict[str, UUID]) -> UUID | None:
    if "character_id" in arguments:
        return Character.objects.filter(pk=arguments["character_id"]).values_list("campaign", flat=True).first()
    return arguments.get("campaign_id")


def _why_shut_out(user: User, campaign_id: UUID | None) -> Explanation | None:
    """For someone who sat at this table, and no longer can."""
    if lost := user.lost_seats.filter(campaign=campaign_id).first():
        return _LOST_SEATS[HowSeatWasLost(lost.how)]
    if seat := user.seats.filter(campaign=campaign_id, campaign__deleted_at__isnull=False).first():
        what_is_left = "You can restore it from" if seat.is_gm else "A copy of each of your characters is on"
        return Explanation("This campaign is deleted", f"{what_is_left} your home page.", offers_sign_in=False)
    return None


def explain(request: HttpRequest) -> Explanation:
    if not (route := request.resolver_match):
        return _UNKNOWN_ADDRESS
    user = current_user(request)
    if route.url_name in _DEAD_LINKS:
        return Explanation("Nothing here", _DEAD_LINKS[route.url_name], offers_sign_in=False)
    if not route.kwargs.keys() & {"campaign_id", "character_id"}:
        return _UNKNOWN_ADDRESS
    if not user:
        return Explanation(
            "You are not signed in",
            "This browser or address is new, you signed out, or your password was changed. If you have a password, "
            f"sign in. If you play as a guest, {_COME_BACK}.",
        )
    if shut_out := _why_shut_out(user, _campaign_id(route.kwargs)):
        return shut_out
    who = "a guest" if user.is_guest else user.username
    if "campaign_id" in route.kwargs and not user.seats.filter(campaign=route.kwargs["campaign_id"]).exists():
        return Explanation(
            "You have no seat here",
            f"You are signed in as {who}. Sign in to the account that has the seat, or open your GM's invite link.",
        )
    return Explanation("Nothing here", f"It is gone, or is not yours to see. You are signed in as {who}.")
