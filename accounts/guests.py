"""Guests: made at their first write, and folded into an account if they sign in to one."""

import secrets

from django.conf import settings
from django.contrib.auth import login
from django.core.exceptions import PermissionDenied
from django.dispatch import Signal
from django.http import HttpRequest

from accounts import limits
from accounts.models import User

# Sent inside a transaction with `guest` and `user`. Each app hands over what the guest had.
guest_signed_in = Signal()
# Sent inside a transaction with `user`, before the user is deleted.
user_leaving = Signal()


def current_user(request: HttpRequest) -> User | None:
    return request.user if request.user.is_authenticated else None


def user_or_new_guest(request: HttpRequest, *, link_token: str = "") -> User:
    """Guests who hold a link to a table are counted by that link, so that others at their address cannot bar them."""
    if user := current_user(request):
        return user
    if link_token:
        limits.INVITED_GUESTS.spend((link_token, limits.address(request)))
    elif settings.SIGN_UP_OPEN:
        limits.NEW_PEOPLE.spend(limits.address(request))
    else:
        raise PermissionDenied("This server is by invitation. Sign in, or open your GM's link.")
    guest = User.objects.create_user(f"guest:{secrets.token_hex(12)}")
    login(request, guest)
    return guest
