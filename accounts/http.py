"""What the views of every app share."""

from typing import Any
from urllib.parse import urlsplit
from uuid import UUID

from django.conf import settings
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from rules.errors import RulesError

INVALID = 422
get_or_post = require_http_methods(["GET", "HEAD", "POST"])


class Request(HttpRequest):
    htmx: HtmxDetails


def post_data(request: HttpRequest) -> Any:
    """The data to bind a form to: none until it is posted."""
    return request.POST if request.method == "POST" else None


def uuid_or_404(text: str | None) -> UUID:
    try:
        return UUID(text or "")
    except ValueError:
        raise Http404 from None


def go(request: Request, to: Any, *args: Any) -> HttpResponse:
    """A redirect that a whole page follows, even if htmx asked."""
    response = redirect(to, *args)
    return HttpResponseClientRedirect(response["Location"]) if request.htmx else response


def show_form(request: HttpRequest, template: str, form: BaseForm, **context: Any) -> HttpResponse:
    return render(request, template, {"form": form, **context}, status=INVALID if form.errors else 200)


def add_rules_error(form: BaseForm, error: RulesError) -> None:
    """Shows a service's refusal beside the field at fault, or above the form."""
    form.add_error(error.field if error.field in form.fields else None, str(error))


def local_path(request: HttpRequest, url: str) -> str:
    """The path and query of an address on this server, or nothing if it leads anywhere else."""
    if not url_has_allowed_host_and_scheme(url, {request.get_host()}):
        return ""
    path = urlsplit(url)._replace(scheme="", netloc="").geturl()
    return path if path.startswith("/") and url_has_allowed_host_and_scheme(path, None) else ""


def previous_page(request: HttpRequest) -> str:
    return local_path(request, request.headers.get("Referer", ""))


def public_url(request: HttpRequest, path: str) -> str:
    return f"{settings.PUBLIC_URL}{path}" if settings.PUBLIC_URL else request.build_absolute_uri(path)
