"""Every refusal that no form shows beside a field: a page, or for htmx and the API, just the message."""

import sys
from collections.abc import Callable

from django.core.exceptions import PermissionDenied
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.cache import patch_cache_control

from accounts import limits
from accounts.http import previous_page
from accounts.limits import TooMany
from psiweb import missing_pages
from psiweb.disk import DISK_FULL, database_trouble, says_disk_is_full
from rules.errors import RulesError

_TITLES = {
    400: "That request made no sense",
    403: "That is not yours to do",
    404: "Nothing here",
    422: "That did not work",
    429: "Slow down a little",
    500: "Something broke",
    503: "Back in a moment",
}


def refusal(request: HttpRequest, status: int, message: str, **page: str) -> HttpResponse:
    """`page` may give a whole page its own `title`, and a `sign_in_to` path that signing in returns to."""
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": message}, status=status)
    if "HX-Request" in request.headers:
        return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")
    # Rendered without the request, as the database may be what failed.
    context = {"title": _TITLES[status], "message": message, **page}
    return HttpResponse(render_to_string("error.html", context), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal(request, 400, "It was too large, damaged, or sent to an address that this server does not use.")


def forbidden(request: HttpRequest, exception: PermissionDenied) -> HttpResponse:
    return refusal(request, 403, str(exception) or "Ask the GM.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if missing_pages.is_dead_link(request):
        try:
            limits.WRONG_LINKS.spend(limits.caller(request))
        except TooMany as error:
            return _too_many(request, error)
    why, sign_in_to = missing_pages.explain(request), ""
    if why.offers_sign_in:
        sign_in_to = (previous_page(request) or "/") if request.method == "POST" else request.get_full_path()
    return refusal(request, 404, why.message, title=why.title, sign_in_to=sign_in_to)


def _too_many(request: HttpRequest, error: TooMany) -> HttpResponse:
    response = refusal(request, 429, str(error))
    response["Retry-After"] = error.seconds
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    if says_disk_is_full(sys.exception()):
        return refusal(request, 503, DISK_FULL)
    return refusal(request, 500, "The fault is ours. Check whether your last change was saved, then try again.")


def database_failure(request: HttpRequest, error: OperationalError) -> HttpResponse:
    return refusal(request, 503, database_trouble(error))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return refusal(request, 403, "This page is out of date, or cookies are off. Reload it and try again.")


class GuardMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        sent = [text for data in (request.GET, request.POST) for name, texts in data.lists() for text in (name, *texts)]
        if any("\0" in text for text in (request.path, *sent)):
            return refusal(request, 400, "Text cannot hold a NUL character.")
        response = self.get_response(request)
        if not response.has_header("Cache-Control"):
            # Each answer is for one viewer at one moment, and one address can give a page or a part of it.
            patch_cache_control(response, private=True, no_store=True)
        return response

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, RulesError):
            return refusal(request, 422, str(exception))
        if isinstance(exception, TooMany):
            return _too_many(request, exception)
        if isinstance(exception, OperationalError):
            return database_failure(request, exception)
        return None
