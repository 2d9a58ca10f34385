"""The chat box. It answers with nothing, since the feed shows what was said."""

from uuid import UUID

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from accounts import limits
from accounts.http import Request, uuid_or_404
from campaigns.access import get_member_viewer, require_gm
from play.evenings import evening_start
from play.messages.audiences import EVERYONE, read_audience
from play.messages.box import box_submit
from rules.errors import RulesError


@require_POST
def say(request: Request, campaign_id: UUID) -> HttpResponse:
    viewer, data = get_member_viewer(request, campaign_id), request.POST
    limits.ROLLS.spend(viewer.seat.pk)
    text, to = data.get("text", ""), read_audience(" ".join(data.getlist("to", [EVERYONE])))
    if "evening" in data:
        require_gm(viewer)
        if to != EVERYONE:
            raise RulesError("Everyone sees an evening's name. Choose Everyone first.", "to")
        evening_start(viewer=viewer, name=text)
    else:
        speaker_id = uuid_or_404(data["speaker"]) if data.get("speaker") else None
        box_submit(viewer=viewer, text=text, to=to, speaker_id=speaker_id)
    return HttpResponse(status=204)
