"""Importing one's own characters, or a campaign, from the home page."""

from typing import IO

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRefresh

from accounts.guests import current_user, user_or_new_guest
from accounts.http import INVALID, Request, get_or_post, go
from campaigns.models import Campaign
from characters import services
from exchange.background.import_jobs import import_job_of, import_job_start
from exchange.campaign_files.importing import import_campaign
from exchange.campaign_files.reading import MB, WEB_LIMITS, holds_campaign, read_campaign, unpacks_to_at_most
from exchange.models import ImportJob
from exchange.views.uploaded_files import MAX_OWN_CHARACTERS, read_sheets, uploaded_file
from rules.errors import Refused, RulesError
from rules.files import read_items
from rules.values import counted

_MAX_CHARACTER_FILE = 25 * MB
_SMALL_CAMPAIGN = MB // 4  # which the request itself imports sooner than a child process could start


def _import_characters(request: Request, file: IO[bytes]) -> HttpResponse:
    content = file.read(_MAX_CHARACTER_FILE + 1)
    if len(content) > _MAX_CHARACTER_FILE:
        raise RulesError(f"That is too large. The limit for characters is {_MAX_CHARACTER_FILE // MB} MB.")
    if content.startswith(b"PK"):
        raise RulesError("This looks like a workbook or a zip. A GM imports a spreadsheet from a campaign's Roster.")
    sheets, owner = read_sheets(read_items(content), MAX_OWN_CHARACTERS), user_or_new_guest(request)
    made = services.characters_create(owner=owner, sheets=sheets)
    messages.success(request, f"Imported {counted(len(made), 'character')}.")
    return redirect(made[0] if len(made) == 1 else "home")


def _go_to_imported(request: Request, campaign: Campaign) -> HttpResponse:
    messages.success(request, f"{campaign} is imported. Send each player a link to their seat with “Re-seat”.")
    return go(request, "people", campaign.pk)


def _import_campaign(request: Request, file: IO[bytes]) -> HttpResponse:
    if not (user := current_user(request)) or user.is_guest:
        raise Refused("A campaign needs an account. Sign in, then import it.")
    if unpacks_to_at_most(file, _SMALL_CAMPAIGN):
        return _go_to_imported(request, import_campaign(read_campaign(file, WEB_LIMITS), user))
    import_job_start(user=user, upload=file)
    return redirect("import")


def _show_job(request: Request, job: ImportJob) -> HttpResponse:
    """The page asks again through htmx until the job ends. An outcome is told once, however much later that is."""
    if not job.is_finished:
        template = "exchange/import_job.html#progress" if request.htmx else "exchange/import_job.html"
        return render(request, template, {"job": job})
    if request.htmx and not job.campaign:
        return HttpResponseClientRefresh()
    job.delete()
    if not job.campaign:
        raise RulesError(job.error)
    if request.htmx:
        return _go_to_imported(request, job.campaign)
    messages.success(request, f"{job.campaign} is imported, and is on your home page.")
    return render(request, "exchange/import.html")


def _show(request: Request) -> HttpResponse:
    if (user := current_user(request)) and (job := import_job_of(user)):
        return _show_job(request, job)
    if request.htmx:  # another tab was told how the job ended
        return go(request, "home")
    return render(request, "exchange/import.html")


def _cancel(request: Request) -> HttpResponse:
    cancelled, _ = ImportJob.objects.unfinished().filter(user=current_user(request)).delete()
    if cancelled:
        messages.success(request, "The import is cancelled. Nothing of it was kept.")
    return redirect("import")


@get_or_post
def import_file(request: Request) -> HttpResponse:
    try:
        if request.method != "POST":
            return _show(request)
        if "cancel" in request.POST:
            return _cancel(request)
        file = uploaded_file(request)
        return _import_campaign(request, file) if holds_campaign(file) else _import_characters(request, file)
    except RulesError as error:
        return render(request, "exchange/import.html", {"errors": [error]}, status=INVALID)
