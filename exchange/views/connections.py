"""The page for a campaign's Discord webhook and a member's API tokens."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.http import INVALID, Request, get_or_post, public_url, uuid_or_404
from campaigns.access import get_member_viewer, require_gm
from campaigns.controls import controls
from exchange.api.tokens import token_create
from exchange.discord.delivery import webhook_set
from exchange.models import Token, Webhook
from rules.errors import RulesError
from rules.options import Text
from rules.values import NAME_LENGTH

_URL = Text("url", "Webhook address", 400, help="From the channel's settings in Discord. It is not shown again.")
_NAME = Text("name", "What the token is for", NAME_LENGTH)


@get_or_post
def connections(request: Request, campaign_id: UUID) -> HttpResponse:
    viewer, data, error = get_member_viewer(request, campaign_id), request.POST, None
    tokens = Token.objects.filter(member__campaign=campaign_id) if viewer.is_gm else viewer.seat.tokens.all()
    context: dict[str, Any] = {"viewer": viewer, "api": public_url(request, "/api/v1/")}
    try:
        if "name" in data:
            context["secret"] = token_create(member=viewer.seat, name=_NAME.parse(data["name"]) or "Unnamed")
        elif request.method == "POST":
            if "revoke" in data:
                tokens.filter(pk=uuid_or_404(request.POST.get("revoke"))).delete()
            elif "off" in data:
                Webhook.objects.filter(campaign=require_gm(viewer).campaign).delete()
            else:
                webhook_set(campaign=require_gm(viewer).campaign, url=_URL.parse(data.get("url", "")))
            messages.success(request, "Done.")
            return redirect("connections", campaign_id)
    except RulesError as refusal:
        error = refusal
    context |= {
        "tokens": tokens.select_related("member"),
        "webhook": Webhook.objects.filter(campaign=campaign_id).first() if viewer.is_gm else None,
        "controls": controls([_URL, _NAME], data.dict() if error else None, error),
    }
    return render(request, "exchange/connections.html", context, status=INVALID if error else 200)
