"""Handing out a picture or a text, and fetching the picture."""

from uuid import UUID

from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.utils.cache import get_conditional_response, patch_cache_control
from django.views.decorators.http import require_safe

from accounts import limits
from accounts.http import Request, get_or_post
from campaigns.access import get_feed_viewer, get_gm_viewer
from play.handouts.giving import DESCRIPTION_LENGTH, handout_give
from play.handouts.pictures import draw
from play.handouts.reading import has_handout, standing_handouts
from play.messages.audiences import EVERYONE, read_players
from play.messages.sending import MESSAGE_LENGTH
from play.models import HandoutPicture
from rules.values import NAME_LENGTH

_COLUMNS_BY_SIZE = {"large": "webp", "small": "preview"}


@get_or_post
def handout(request: Request, campaign_id: UUID) -> HttpResponse:
    """A refusal leaves the form as it is, so that the chosen file stays chosen."""
    viewer = get_gm_viewer(request, campaign_id)
    if request.method != "POST":
        in_chat_box = request.GET.get("to", EVERYONE)
        context = {
            "is_private": in_chat_box != EVERYONE,
            "chosen": in_chat_box.split(),
            "viewer": viewer,
            "players": viewer.campaign.members.filter(is_gm=False, has_left=False),
            "lengths": {"title": NAME_LENGTH, "text": MESSAGE_LENGTH, "description": DESCRIPTION_LENGTH},
        }
        return render(request, "play/handouts/form.html", context)
    limits.UPLOADS.spend(request.user.pk)
    file = request.FILES.get("picture")
    handout_give(
        viewer=viewer,
        title=request.POST.get("title", ""),
        text=request.POST.get("text", ""),
        description=request.POST.get("description", ""),
        to=None if request.POST.get("to") == EVERYONE else read_players(request.POST.getlist("players")),
        picture=draw(file) if file else None,
    )
    return HttpResponse(status=204)


@require_safe
def picture(request: Request, campaign_id: UUID, entry_id: UUID, size: str) -> HttpResponseBase:
    """A browser may keep it, but asks each time whether it may still show it."""
    viewer = get_feed_viewer(request, campaign_id)
    entry = get_object_or_404(standing_handouts(viewer), uuid=entry_id)
    if size not in _COLUMNS_BY_SIZE or not has_handout(viewer, entry):
        raise Http404
    etag = f'"{entry.uuid.hex}-{size}"'
    response = get_conditional_response(request, etag)
    if response is None:
        column = _COLUMNS_BY_SIZE[size]
        stored = get_object_or_404(HandoutPicture.objects.only(column), entry=entry)
        response = HttpResponse(bytes(getattr(stored, column)), content_type="image/webp")
    response["ETag"] = etag
    patch_cache_control(response, private=True, no_cache=True)
    return response
