"""Answering a roll, leaving it unanswered, and sharing. The feed shows what came of each."""

from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from accounts import limits
from accounts.http import Request, get_or_post, uuid_or_404
from campaigns.access import get_gm_viewer, get_member_viewer
from play.models import ROLLS, Kind
from play.questions import replies, sharing
from play.questions.waiting import asked_by
from play.views.log import entry_for


@get_or_post
def reply(request: Request, campaign_id: UUID, entry_id: UUID) -> HttpResponse:
    viewer = get_gm_viewer(request, campaign_id)
    roll = entry_for(viewer, entry_id)
    if roll.kind not in ROLLS:
        raise Http404
    if request.method != "POST":
        return render(request, "play/questions/dialog.html", {"viewer": viewer, "asked": asked_by(viewer, roll)})
    subject = request.POST.get("subject")
    replies.reply_send(
        viewer=viewer, roll=roll, text=request.POST.get("text", ""), subject=subject and str(uuid_or_404(subject))
    )
    return HttpResponse(status=204)


@require_POST
def dismiss(request: Request, campaign_id: UUID, entry_id: UUID) -> HttpResponse:
    viewer = get_gm_viewer(request, campaign_id)
    roll = entry_for(viewer, entry_id)
    if "and_earlier" in request.POST:
        replies.questions_dismiss_up_to(viewer=viewer, roll=roll)
    else:
        replies.question_dismiss(viewer=viewer, roll=roll)
    return HttpResponse(status=204)


@require_POST
def share(request: Request, campaign_id: UUID, entry_id: UUID) -> HttpResponse:
    viewer = get_member_viewer(request, campaign_id)
    limits.ROLLS.spend(viewer.seat.pk)
    # A reply that came with a character is in its new player's dossier, and not in their log.
    own_refs = [character.ref for character in viewer.seat.characters.existing()]
    learnt = viewer.campaign.entries.filter(uuid=entry_id, kind=Kind.REPLY, actor__in=own_refs).first()
    sharing.share(viewer=viewer, entry=learnt or entry_for(viewer, entry_id))
    return HttpResponse(status=204)
