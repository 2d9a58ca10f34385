"""Practice rolls, on the sheet of a character who is at no table."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.http import Request
from characters.access import get_editable_character
from play.rolling.practice import PracticeRoll


@require_safe
def practice(request: Request, character_id: UUID) -> HttpResponse:
    access = get_editable_character(request, character_id)
    return render(request, "play/practice.html", {"practice": PracticeRoll(access, request.GET)})
