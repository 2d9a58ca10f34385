"""Browsers send a host's cookies to all of its ports, so each install names its own and leaves the rest alone."""

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.contrib.messages.storage.fallback import FallbackStorage
from django.contrib.messages.storage.session import SessionStorage
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse

RELEASED_SESSION_COOKIE = "sessionid"  # 0.1.0 used Django's default name, as other apps do


class InstallSessionMiddleware(SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        released_key = request.COOKIES.get(RELEASED_SESSION_COOKIE)
        if released_key and settings.SESSION_COOKIE_NAME not in request.COOKIES:
            released = self.SessionStore(released_key)
            if released.keys():  # only a session in this database, signed with this key, has any
                released.modified = True  # which sends it back under the new name
                request.session = released

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if request.session.is_empty() and not request.session.modified:
            # Django would delete a cookie that it does not know. But a restored backup shares its cookie's name with
            # the original, where that session may be someone's only way to their seat.
            request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)
        return super().process_response(request, response)


class InstallCookieStorage(CookieStorage):
    cookie_name = settings.MESSAGE_COOKIE_NAME


class MessageStorage(FallbackStorage):
    storage_classes = (InstallCookieStorage, SessionStorage)
