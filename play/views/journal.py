"""The journal's pages, and writing in them."""

from collections.abc import Callable
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts import limits
from accounts.http import INVALID, Request, get_or_post, go, uuid_or_404
from campaigns.access import get_gm_viewer, get_member_viewer, get_page_viewer, require_gm
from campaigns.visibility import Viewer
from characters.seen import ChangedElsewhere
from play.evenings import evening_start
from play.journal import writing
from play.journal.evenings import OPENING, evening_holding, headings_of, key_of
from play.journal.forms import WritingForm
from play.journal.pages import EveningPage, Writing, listings, own_note_under, recap_under
from play.journal.recap import draft_recap
from play.models import Entry
from rules.errors import RulesError

# What each of the recap's buttons does with the text in the box, and then says.
_RECAP_CHANGES: dict[str, tuple[Callable[..., None], str]] = {
    "save": (writing.recap_save, "Draft saved."),
    "publish": (writing.recap_publish, "Published."),
    "unpublish": (writing.recap_unpublish, "Players can no longer read it."),
    "redraft": (writing.recap_save, "Your text is saved. A new draft is below."),
    "replace": (writing.recap_save, "Not saved yet. Until it is, reloading brings your own text back."),
    "append": (writing.recap_save, "Added below your text, and not saved yet."),
}


def heading_or_404(viewer: Viewer, key: str) -> Entry | None:
    return None if key == OPENING else get_object_or_404(headings_of(viewer.campaign), uuid=uuid_or_404(key))


@get_or_post
def evening_list(request: Request, campaign_id: UUID) -> HttpResponse:
    viewer, name, error = get_page_viewer(request, campaign_id), request.POST.get("name", ""), ""
    if request.method == "POST":
        limits.ROLLS.spend(require_gm(viewer).seat.pk)
        try:
            heading = evening_start(viewer=viewer, name=name)
        except RulesError as refusal:
            error = str(refusal)
        else:
            return go(request, "journal-evening", campaign_id, key_of(heading))
    context = {"viewer": viewer, "listings": listings(viewer)[::-1], "name": name, "error": error}
    return render(request, "play/journal/evenings.html", context, status=INVALID if error else 200)


@require_safe
def evening_page(request: Request, campaign_id: UUID, evening_key: str) -> HttpResponse:
    viewer = get_page_viewer(request, campaign_id)
    heading = heading_or_404(viewer, evening_key)
    evening = evening_holding(viewer.campaign, heading)
    if evening.heading != heading:
        address = reverse("journal-evening", args=[campaign_id, evening.key])
        return redirect(f"{address}?{viewer.query}" if viewer.query else address)
    evenings = [listing.evening for listing in listings(viewer)]
    context = {
        "viewer": viewer,
        "page": EveningPage(viewer, evening),
        "earlier": next((each for each in reversed(evenings) if each.from_seq < evening.from_seq), None),
        "later": next((each for each in evenings if each.from_seq > evening.from_seq), None),
    }
    return render(request, "play/journal/evening.html", context)


def _save(
    request: Request,
    viewer: Viewer,
    heading: Entry | None,
    service: Callable[..., None],
    read: Callable[[Viewer, Entry | None], Writing],
) -> Writing:
    """The box as it is to be shown next. If the text is refused, it is still there."""
    limits.ROLLS.spend(viewer.seat.pk)
    form, is_stale = WritingForm(request.POST), False
    if form.is_valid():
        try:
            service(viewer=viewer, heading=heading, **form.cleaned_data)
        except RulesError as refusal:
            form.add_error("text", str(refusal))
            is_stale = isinstance(refusal, ChangedElsewhere)
    box = read(viewer, heading)
    if form.errors:
        box.error, box.typed, box.is_unsaved = str(form.errors["text"][0]), request.POST.get("text", ""), True
        box.saved_elsewhere = is_stale
        box.was = None if is_stale else request.POST.get("was", "")
    return box


def _reply(request: Request, viewer: Viewer, template: str, box: Writing) -> HttpResponse:
    return render(request, template, {"viewer": viewer, "box": box}, status=INVALID if box.error else 200)


@require_POST
def recap(request: Request, campaign_id: UUID, evening_key: str) -> HttpResponse:
    viewer, change = get_gm_viewer(request, campaign_id), request.POST.get("change", "save")
    heading = heading_or_404(viewer, evening_key)
    if change not in _RECAP_CHANGES:
        raise RulesError("A recap has no such button.")
    service, news = _RECAP_CHANGES[change]
    box = _save(request, viewer, heading, service, recap_under)
    if not box.error:
        box.news = news
        if change == "redraft":
            _offer_draft(box, draft_recap(viewer.campaign, evening_holding(viewer.campaign, heading)))
        elif change in ("replace", "append"):
            kept = box.saved if change == "append" else ""
            box.typed, box.is_unsaved = f"{kept}\n\n{request.POST.get('fresh_draft', '')}".strip(), True
    return _reply(request, viewer, "play/journal/recap.html", box)


def _offer_draft(box: Writing, draft: str) -> None:
    if not draft or draft in box.saved:
        box.news = "Your text is saved. The log has nothing to add to it."
    elif box.saved:
        box.fresh_draft = draft
    else:
        box.typed, box.news = draft, "Drafted from the log, and not saved yet."


@require_POST
def note(request: Request, campaign_id: UUID, evening_key: str) -> HttpResponse:
    viewer = get_member_viewer(request, campaign_id)
    box = _save(request, viewer, heading_or_404(viewer, evening_key), writing.journal_note_save, own_note_under)
    box.news = "" if box.error else "Saved."
    return _reply(request, viewer, "play/journal/note.html", box)
