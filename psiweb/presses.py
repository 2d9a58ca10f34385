"""Makes each press of a form's button act once, however often its request arrives.

A press is known by its key and all that it sent, so a different press is never taken for a repeat. Pages mint a `key`
for each press that they send themselves. A form that leaves the page has Django's CSRF token, which is masked anew each
time that a page is drawn.
"""

import json
import zlib
from base64 import urlsafe_b64encode
from collections.abc import Callable, Mapping
from datetime import timedelta
from hashlib import sha256

from cryptography.fernet import Fernet
from django.conf import settings
from django.db import IntegrityError, OperationalError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils.crypto import salted_hmac

from psiweb.errors import database_failure
from psiweb.models import Press

KEPT_FOR = timedelta(days=1)


def _has_key(request: HttpRequest) -> bool:
    return bool(request.POST.get("key")) or len(request.POST.get("csrfmiddlewaretoken", "")) == CSRF_TOKEN_LENGTH


def _content(request: HttpRequest) -> str:
    files = sha256()
    for _, uploads in request.FILES.lists():
        for upload in uploads:
            for chunk in upload.chunks():
                files.update(chunk)
            upload.seek(0)
    return json.dumps([request.get_full_path(), sorted(request.POST.lists()), files.hexdigest()])


class _Receipt:
    """The record of one press from one browser. A reply can hold a token or a session, so it is stored encrypted."""

    def __init__(self, content: str, cookies: Mapping[str, str]) -> None:
        browser = [cookies.get(name, "") for name in (settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME)]
        secret = salted_hmac("press", json.dumps([content, browser]), algorithm="sha256").digest()
        self.fingerprint = sha256(secret).hexdigest()
        self.cipher = Fernet(urlsafe_b64encode(secret))
        self.rows = Press.objects.filter(pk=self.fingerprint)

    def claim(self) -> bool:
        """Whether this is the first of its kind. If another is under way, this waits to see how that one ends."""
        try:
            with transaction.atomic():
                Press.objects.create(fingerprint=self.fingerprint)
        except IntegrityError:
            return False
        return True

    def keep(self, response: HttpResponse) -> None:
        reply = [response.status_code, dict(response.headers), response.cookies.output(header=""), response.text]
        sealed = self.cipher.encrypt(zlib.compress(json.dumps(reply).encode(), 1))
        Press(fingerprint=self.fingerprint, reply=sealed).save()

    def replay(self) -> HttpResponse:
        status, headers, cookies, text = json.loads(zlib.decompress(self.cipher.decrypt(bytes(self.rows.get().reply))))
        headers["Psiweb-Repeat"] = "1"
        if "Location" in headers:
            response: HttpResponse = HttpResponseRedirect(headers["Location"], status=status, headers=headers)
        else:
            response = HttpResponse(text, status=status, headers=headers)
        for cookie in cookies.splitlines():
            response.cookies.load(cookie)
        return response


class ActOnceMiddleware:
    """The record and the view's own writes are one transaction, so no crash can leave one without the other."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method != "POST" or not _has_key(request):
            return self.get_response(request)
        try:
            with transaction.atomic():
                return self._act_once(request)
        except OperationalError as error:
            return database_failure(request, error)

    def _act_once(self, request: HttpRequest) -> HttpResponse:
        content = _content(request)
        receipt = _Receipt(content, request.COOKIES)
        if not receipt.claim():
            return receipt.replay()
        response = self.get_response(request)
        if response.status_code >= 500:
            transaction.set_rollback(True)
        elif response.status_code >= 400:
            receipt.rows.delete()  # it may be tried again, and its use of a rate limit stays counted
        else:
            receipt.keep(response)
            # A press that signs someone in changes their cookies, and its repeat can come with either set.
            cookies = request.COOKIES | {name: cookie.value for name, cookie in response.cookies.items()}
            if (signed_in := _Receipt(content, cookies)).fingerprint != receipt.fingerprint:
                signed_in.keep(response)
        return response
