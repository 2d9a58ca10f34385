"""Changing the characters that the GM has selected on the roster."""

from contextlib import suppress
from datetime import datetime
from urllib.parse import urlencode
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpResponse, QueryDict
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.http import Request, go, uuid_or_404
from campaigns.access import get_gm_viewer
from campaigns.changes import locked
from campaigns.visibility import Viewer, Visibility
from characters import services
from characters.forms import TagsField
from characters.roster import roster_ids
from characters.seen import ChangedElsewhere, fingerprint
from rules.errors import RulesError
from rules.values import counted

_DONE = {
    "hidden": "Hid {}.",
    "stage": "Put {} on stage.",
    "open": "Opened the sheets of {}.",
    "tag": "Tagged {}.",
    "untag": "Untagged {}.",
    "archive": "Archived {}.",
    "restore": "Restored {}.",
}


def fingerprint_of(ids: list[UUID]) -> str:
    return fingerprint(sorted(map(str, ids)))


def deleted_together(viewer: Viewer, timestamp: str) -> list[UUID]:
    with suppress(ValueError, OverflowError):
        when = datetime.fromisoformat(timestamp)
        if when.tzinfo:
            return list(viewer.campaign.characters.filter(deleted_at=when).values_list("pk", flat=True))
    return []


def _selected_ids(viewer: Viewer, data: QueryDict) -> list[UUID]:
    if "deleted" in data:
        if not (ids := deleted_together(viewer, data.get("deleted", ""))):
            raise ChangedElsewhere("That deletion has been undone already.")
        return ids
    if "all" not in data:
        return list({uuid_or_404(ref) for ref in data.getlist("who")})
    ids = roster_ids(viewer.campaign, shelf=data.get("shelf", ""), tag=data.get("tag", ""), search=data.get("q", ""))
    if fingerprint_of(ids) != data.get("matching"):
        raise ChangedElsewhere("Nothing was changed, as other characters match now. Look again.")
    return ids


def _tags(data: QueryDict) -> list[str]:
    try:
        tags = TagsField().clean(data.get("tags", ""))
    except ValidationError as error:
        raise RulesError(error.messages[0]) from None
    if not tags:
        raise RulesError("Type a tag first.")
    return tags


@require_POST
def change_selected(request: Request, campaign_id: UUID) -> HttpResponse:
    viewer, data = get_gm_viewer(request, campaign_id), request.POST
    change = data.get("change", "")
    query = {name: data[name] for name in ("q", "tag", "shelf", "page") if data.get(name)}
    with transaction.atomic():
        ids = _selected_ids(locked(viewer), data)
        if change in Visibility.values:
            services.characters_set_visibility(viewer=viewer, ids=ids, visibility=change)
        elif change == "tag":
            services.characters_tag(viewer=viewer, ids=ids, tags=_tags(data))
        elif change == "untag":
            services.characters_untag(viewer=viewer, ids=ids, tags=_tags(data))
        elif change == "archive":
            services.characters_archive(viewer=viewer, ids=ids)
        elif change == "restore":
            services.characters_restore(viewer=viewer, ids=ids)
        elif change == "delete":
            query["deleted"] = services.characters_delete(viewer=viewer, ids=ids).isoformat()
        else:
            raise RulesError("Choose what to do with them.")
    if change in _DONE:  # the roster itself tells of a deletion, with a button to undo it
        messages.success(request, _DONE[change].format(counted(len(ids), "character")))
    return go(request, f"{reverse('roster', args=[campaign_id])}?{urlencode(query)}")
