"""Limits on guessing passwords that do not lock an account's owner out.

Only wrong passwords count. At an address where an account has signed in before, it has an allowance of its own, which
neither guesses at other accounts from there nor guesses at it from elsewhere can use up.
"""

from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from accounts import limits
from accounts.models import User
from rules.values import folded

MOST_KNOWN_ADDRESSES = 10


def _hashed_address(request: HttpRequest) -> str:
    return salted_hmac("known address", limits.address(request), algorithm="sha256").hexdigest()


def remember_address(request: HttpRequest, user: User) -> None:
    here = _hashed_address(request)
    others = [address for address in user.known_addresses if address != here]
    User.objects.filter(pk=user.pk).update(known_addresses=[here, *others][:MOST_KNOWN_ADDRESSES])


def allowances(request: HttpRequest, username: str) -> list[tuple[limits.Limit, str]]:
    """The limits that one try at this account's password counts against, each with whom it counts for."""
    user, here = User.objects.named(username), _hashed_address(request)
    if user and here in user.known_addresses:
        return [(limits.WRONG_PASSWORDS_BY_ACCOUNT, f"{user.pk} at {here}")]
    return [
        (limits.WRONG_PASSWORDS_BY_ADDRESS, here),
        (limits.WRONG_PASSWORDS_BY_ACCOUNT, f"named {folded(username)}"),
    ]
