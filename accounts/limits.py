"""Rate limits, each well above real use. They are counted in Postgres, so they hold across workers.

A whole convention can share one address. So whoever has a seat or an account is counted as themselves, and an address
counts only wrong guesses and what strangers do.
"""

import math
from dataclasses import dataclass
from ipaddress import ip_network

from django.db import connection
from django.db.models import F
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from accounts.models import Allowance
from rules.values import counted

MINUTE, HOUR = 60, 3600


class TooMany(Exception):
    def __init__(self, message: str, seconds: int) -> None:
        super().__init__(message)
        self.seconds = seconds


@dataclass(frozen=True)
class Limit:
    what: str
    times: int
    seconds: int

    def _key(self, who: object) -> str:
        return salted_hmac(self.what, str(who), algorithm="sha256").hexdigest()

    def give_back(self, who: object) -> None:
        Allowance.objects.filter(key=self._key(who), used__gt=0).update(used=F("used") - 1)

    def spend(self, who: object) -> None:
        """Call it before the service that does the work, so that an attempt which that refuses counts too."""
        # The ORM cannot add to a row in an upsert. Losing a count in a crash is harmless, so a commit that holds
        # nothing else need not wait for the disk.
        with connection.cursor() as cursor:
            cursor.execute(
                """
                INSERT INTO accounts_allowance AS a VALUES (%s, 1, now() + make_interval(secs => %s))
                ON CONFLICT (key) DO UPDATE SET
                    used = CASE WHEN a.renews_at <= now() THEN 1 ELSE a.used + 1 END,
                    renews_at = CASE WHEN a.renews_at <= now() THEN excluded.renews_at ELSE a.renews_at END
                RETURNING used, ceil(extract(epoch FROM renews_at - now()))::int,
                    set_config('synchronous_commit', %s, true)
                """,
                [self._key(who), self.seconds, "on" if connection.in_atomic_block else "off"],
            )
            used, wait, _ = cursor.fetchone()
        if used > self.times:
            when = counted(wait, "second") if wait <= 90 else f"{math.ceil(wait / MINUTE)} minutes"
            raise TooMany(f"Too many {self.what}. Try again in {when}.", wait)


def address(request: HttpRequest) -> str:
    """The caller's address as the server saw it, never as a header claims it. For IPv6, it is the whole /64."""
    seen = str(request.META.get("REMOTE_ADDR", ""))
    is_ipv6 = ":" in seen and "." not in seen
    try:
        return str(ip_network(f"{seen}/64", strict=False)) if is_ipv6 else seen
    except ValueError:
        return seen


def caller(request: HttpRequest) -> str:
    """Whoever is signed in, even as a guest, or else their address."""
    return f"user {request.user.pk}" if request.user.is_authenticated else address(request)


WRONG_PASSWORDS_BY_ADDRESS = Limit("wrong passwords from here", 60, 15 * MINUTE)
WRONG_PASSWORDS_BY_ACCOUNT = Limit("wrong passwords for this account", 20, 15 * MINUTE)
PASSWORD_CHANGES = Limit("tries at changing your password", 20, 15 * MINUTE)
WRONG_LINKS = Limit("links that do not work from here", 120, HOUR)
NEW_PEOPLE = Limit("new guests and accounts from here", 300, HOUR)
INVITED_GUESTS = Limit("new guests at this table from here", 300, HOUR)
SEAT_REQUESTS = Limit("requests for a seat", 20, 15 * MINUTE)
DEMOS = Limit("demo tables", 150, HOUR)
CREATIONS = Limit("new campaigns and characters", 300, HOUR)
ROLLS = Limit("rolls", 300, MINUTE)
API = Limit("API requests", 1200, MINUTE)
UPLOADS = Limit("uploads", 120, HOUR)
STREAMS = Limit("connections to the live log", 120, MINUTE)
POLLS = Limit("requests for the live log", 1200, MINUTE)
BATCHES = Limit("batches of matchups and forecasts", 1500, 5 * MINUTE)
DOWNLOADS = Limit("downloads", 300, 5 * MINUTE)
