"""The page on which a GM prepares the secrets of a mind or a thing."""

from collections import defaultdict
from collections.abc import Mapping
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import render

from accounts.http import INVALID, Request, get_or_post
from campaigns.controls import Control
from characters import services
from characters.access import get_character_for_gm
from characters.builder import FieldForm
from characters.models import Character
from characters.secrets import secrets_by_ref
from rules.errors import RulesError
from rules.layers import SECRET_LENGTH


def _fields_by_power(
    character: Character, typed: Mapping[str, str], error: RulesError | None
) -> dict[str, list[FieldForm]]:
    """The field at fault keeps what was typed in it."""
    secrets, fields = secrets_by_ref([character.pk])[character.ref], defaultdict(list)
    for layer in character.layers:
        shown = was = stored = secrets.get(layer.id, "")
        message = ""
        if error and error.field == layer.id:
            shown, was, message = typed.get("value", ""), typed.get("was", "").replace("\r\n", "\n"), str(error)
        help = f"{layer.about} Reached by {layer.depth}."
        control = Control("prose", "value", layer.name, shown, help=help, error=message, scope=layer.id)
        fields[layer.depth.action_name].append(FieldForm(layer.id, control, was, stored))
    return dict(fields)


@get_or_post
def secrets(request: Request, character_id: UUID) -> HttpResponse:
    access, typed, error = get_character_for_gm(request, character_id), request.POST.dict(), None
    character = access.character
    if not character.layers:
        raise Http404
    if request.method == "POST":
        was = typed.get("overwrite", typed.get("was", ""))
        try:
            services.secret_set(access=access, layer_id=typed.get("field", ""), text=typed.get("value", ""), was=was)
        except RulesError as refusal:
            if not refusal.field:
                raise
            error = refusal
    context = {
        "viewer": access.viewer,
        "character": character,
        "fields_by_power": _fields_by_power(character, typed, error),
        "most_letters": SECRET_LENGTH,
    }
    template = "characters/secrets.html#editor" if request.htmx else "characters/secrets.html"
    return render(request, template, context, status=INVALID if error else 200)
