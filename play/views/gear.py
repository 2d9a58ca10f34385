"""A character's weapons, armor and other gear."""

from collections.abc import Mapping
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django_htmx.http import trigger_client_event

from accounts import limits
from accounts.http import INVALID, Request, get_or_post, uuid_or_404
from characters.access import CharacterAccess, get_editable_character
from characters.models import ItemKind
from characters.services.gear import item_share, item_unshare
from characters.silhouette.gear import picked_item, silhouette_sheet
from characters.silhouette.gear_editor import GearEditor
from play.gear import changing
from play.gear.changing import GearSaved
from rules.errors import RulesError
from rules.options import Choice
from rules.silhouette.gear import carrying
from rules.silhouette.gear.item_options import QUANTITY, custom_item

_KIND = Choice("kind", "Kind of gear", dict(ItemKind.choices))


def _save(access: CharacterAccess, typed: Mapping[str, str]) -> GearSaved:
    change = typed.get("change")
    if change == "undo":
        return changing.item_removal_undo(access=access, undo_id=uuid_or_404(typed.get("undo")))
    if change == "unshare":
        item_unshare(viewer=access.viewer, invention_id=uuid_or_404(typed.get("shared")))
        return GearSaved("That is no longer shared. Those who have it keep it.")
    kind, key = _KIND.parse(typed.get("kind", "")), typed.get("item", "")
    match change:
        case "pick":
            return changing.item_add(access=access, item=picked_item(access, kind, typed.get("pick", "")))
        case "create":
            return changing.item_add(access=access, item=custom_item(kind, typed))
        case "edit":
            return changing.item_edit(access=access, kind=kind, key=key, typed=typed, was=typed.get("was", ""))
        case "put-on" | "take-off":
            return changing.item_wear(access=access, kind=kind, key=key, worn=change == "put-on")
        case "remove":
            return changing.item_remove(access=access, kind=kind, key=key, quantity=_quantity(typed))
        case "hand-over":
            receiver = typed.get("receiver", "")
            return changing.item_hand_over(
                access=access, kind=kind, key=key, quantity=_quantity(typed), receiver_ref=receiver
            )
        case "share":
            item = carrying.find(silhouette_sheet(access.sheet), kind, key)
            item_share(viewer=access.viewer, item=item)
            return GearSaved(f"Anyone at the table can now pick {item.title}.")
    raise RulesError("Gear has no such change.")


def _quantity(typed: Mapping[str, str]) -> int:
    return int(QUANTITY.parse(typed.get("quantity", 1)))


def _template(request: Request) -> str:
    if not request.htmx:
        return "characters/gear/page.html"
    return "characters/gear/dialog.html" if "dialog" in request.GET else "characters/gear/editor.html"


@get_or_post
def edit_gear(request: Request, character_id: UUID) -> HttpResponse:
    access = get_editable_character(request, character_id)
    silhouette_sheet(access.sheet)
    asked, saved, error = request.GET.dict(), None, None
    if request.method == "POST":
        if access.viewer:
            limits.ROLLS.spend(access.viewer.seat.pk)
        if "no-editor" in request.POST:  # a button on the table or the sheet, which shows the change by itself
            _save(access, request.POST.dict())
            return HttpResponse(status=204)
        try:
            asked, saved = {}, _save(access, request.POST.dict())
        except RulesError as refusal:
            asked, error = request.POST.dict(), refusal
        access = CharacterAccess(access.character, access.viewer)
    context = {
        "access": access,
        "character": access.character,
        "viewer": access.viewer,
        "gear_editor": GearEditor(access, asked, error),
        "gear_saved": saved,
    }
    response = render(request, _template(request), context, status=INVALID if error else 200)
    return trigger_client_event(response, "gear-changed") if saved else response
