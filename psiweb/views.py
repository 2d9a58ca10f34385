from django.conf import settings
from django.db import Error, connection, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.guests import current_user
from characters.roster import characters_of
from psiweb.disk import DISK_FULL, database_trouble, private_database_disk_is_full
from rules.games import GAMES


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    seats = list(user.seats.select_related("campaign").order_by("-joined_at")) if user else []
    characters = list(characters_of(request.user.pk).select_related("campaign"))
    context = {
        "games": GAMES.values(),
        "demos": settings.SIGN_UP_OPEN,
        "seats": [seat for seat in seats if not seat.campaign.deleted_at],
        "characters": [character for character in characters if not character.deleted_at],
        "deleted_campaigns": [seat.campaign for seat in seats if seat.is_gm and seat.campaign.deleted_at],
        "deleted_characters": [character for character in characters if character.deleted_at],
    }
    return render(request, "home.html", context)


def _write_to_database_disk() -> None:
    """Makes Postgres spill about 300 KB to a temporary file, which tries its disk and leaves nothing behind."""
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL work_mem = '64kB'")
        cursor.execute("SELECT count(*) FROM generate_series(1, 20000)")


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    if private_database_disk_is_full():
        return HttpResponse(f"{DISK_FULL}\n", status=503, content_type="text/plain")
    try:
        _write_to_database_disk()
    except Error as error:
        return HttpResponse(f"{database_trouble(error)}\n", status=503, content_type="text/plain")
    return HttpResponse("ok\n", content_type="text/plain")
