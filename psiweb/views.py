from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.guests import current_user
from characters.views.sheets import characters_of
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


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return HttpResponse("The database is not answering.\n", status=503, content_type="text/plain")
    return HttpResponse("ok\n", content_type="text/plain")
