"""Sharing a host with other apps, and with other copies of Psiweb."""

import subprocess
import sys

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.test import Client

from tests.server import environment

FOREIGN = {"sessionid": "a" * 32, "csrftoken": "b" * 32, "messages": "theirs"}


def browser_holding(cookies):
    client = Client()
    client.cookies.load(cookies)
    return client


def test_another_apps_cookies_are_never_set_or_deleted(table):
    client = browser_holding(FOREIGN)
    responses = [
        client.get("/"),
        client.post("/sign-in/", {"username": table.gm.user.username, "password": "a password"}),
        client.post(table.url("campaign-keep")),  # leaves a message
        client.get("/"),
        client.post("/sign-out/"),
    ]
    written = {name for response in responses for name in response.cookies}
    assert written == {settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME, settings.MESSAGE_COOKIE_NAME}
    assert not written & set(FOREIGN)


def test_another_apps_cookie_starts_no_session_here(db):
    sessions = Session.objects.count()
    response = browser_holding(FOREIGN).get("/")
    assert (settings.SESSION_COOKIE_NAME in response.cookies, Session.objects.count()) == (False, sessions)
    assert response.wsgi_request.session.modified is False


def test_a_released_cookie_moves_once_and_then_another_app_may_take_its_name(table):
    client = browser_holding({"sessionid": table.owner.client.session.session_key})
    first, second = client.get(table.url("people")), client.get(table.url("people"))
    assert [settings.SESSION_COOKIE_NAME in response.cookies for response in (first, second)] == [True, False]
    client.cookies.load(FOREIGN)
    assert client.get(table.url("people")).context["viewer"].member == table.owner.member


def test_a_released_cookie_does_not_undo_signing_out(table):
    client = browser_holding({"sessionid": table.gm.client.session.session_key})
    client.post("/sign-out/")
    client.cookies.pop(settings.SESSION_COOKIE_NAME, None)
    assert not client.get("/").context["user"].is_authenticated


def test_a_restored_copy_does_not_delete_a_session_that_only_the_original_knows(db):
    response = browser_holding({settings.SESSION_COOKIE_NAME: "n" * 32}).get("/")
    assert settings.SESSION_COOKIE_NAME not in response.cookies


@pytest.mark.slow
def test_names_follow_the_key_and_not_the_folder_or_the_address(tmp_path):
    def name(folder, **variables):
        code = "from psiweb.settings import SESSION_COOKIE_NAME; print(SESSION_COOKIE_NAME)"
        return subprocess.check_output([sys.executable, "-c", code], env=environment(tmp_path / folder, **variables))

    first = name("first")
    key = (tmp_path / "first" / "secret-key").read_text()
    assert first == name("restored", PSIWEB_SECRET_KEY=key, PSIWEB_URL="https://table.example.org") != name("second")
