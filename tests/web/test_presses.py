"""Each press acts once, and a different press is never taken for a repeat."""

from concurrent.futures import ThreadPoolExecutor
from copy import copy

import pytest
from bs4 import BeautifulSoup
from django.db import OperationalError
from django.test import Client

from campaigns.models import Member
from play.messages import box
from play.models import Entry
from psiweb.models import Press
from tests.system.clients import browser
from tests.table import Table
from tests.web.routes import POSTS, Scene, untouched
from tests.web.test_access import stored


@pytest.mark.parametrize("case", POSTS, ids=lambda case: f"{case.route}:{case.name}")
@pytest.mark.slow
def test_every_post_sent_twice_acts_once(db, dice, case):
    """The repeat comes both from a browser that never got the first reply's cookies, and from one that did."""
    scene = Scene(case.route, dice)
    press = case.prepare(scene, case.allowed.split()[-1] if case.route != "sign-in" else "nobody")
    key = {} if case.route.startswith("api:") else {"key": "one press"}
    cookies_before = copy(press.client.cookies)
    first = press.send(**key)
    after_once, cookies_after = stored(), press.client.cookies
    assert press.done() == 1
    for cookies in (cookies_before, cookies_after):
        press.client.cookies = copy(cookies)
        again = press.send(**key)
        assert (again.status_code, again.get("Location"), again.text) == (
            first.status_code,
            first.get("Location"),
            first.text,
        )
        assert (press.done(), stored()) == (1, after_once)


def test_a_form_that_leaves_the_page_needs_no_key_of_its_own(table):
    def make_token(form):
        return table.gm.client.post(table.url("connections"), form | {"name": "Bot"}).text

    def open_the_page():
        return untouched(BeautifulSoup(table.gm.text("connections"), "html.parser").select_one("[name=name]"))

    form = open_the_page()
    shown = make_token(form)
    assert (make_token(form), table.gm.member.tokens.count()) == (shown, 1)
    make_token(open_the_page())
    assert table.gm.member.tokens.count() == 2
    secret = BeautifulSoup(shown, "html.parser").find(id="secret")["value"]
    assert all(secret.encode() not in bytes(press.reply) for press in Press.objects.all())


def test_joining_twice_gives_one_seat_that_the_browser_holds(table):
    address, form = f"/join/{table.campaign.invite_token}/", {"name": "Ines", "key": "k"}
    Client().post(address, form)  # its reply is lost
    second = Client()
    assert second.post(address, form, follow=True).request["PATH_INFO"] == table.url("table")
    assert Member.objects.filter(name="Ines").count() == 1


def test_another_browser_gets_nothing_from_someone_elses_press(table):
    table.gm.post("connections", name="Bot", key="k")
    assert "psiweb_" not in table.outsider.post("connections", name="Bot", key="k").text


def test_a_different_press_under_the_same_key_is_carried_out(table):
    for text in ("One", "Two", "One"):
        table.owner.do("note", text=text, key="k")
    for formula in ("d4", "d6"):
        table.owner.roll(None, "free-roll", formula=formula, key="k")
    assert [entry.title for entry in Entry.objects.order_by("seq")] == ["One", "Two", "Free roll", "Free roll"]


def test_a_press_that_was_refused_can_be_tried_again(table):
    table.gm.do("character-reopen", table.hero)
    assert table.owner.try_roll(table.hero, "attribute-roll", key="k").status_code == 422
    table.gm.do("character-ready", table.hero)
    assert table.owner.try_roll(table.hero, "attribute-roll", key="k").status_code == 204


def test_a_press_that_broke_midway_leaves_nothing_and_can_be_tried_again(table, monkeypatch):
    def write_then_fail(**arguments):
        message_send(**arguments)
        raise OperationalError

    message_send = box.message_send
    with monkeypatch.context() as broken:
        broken.setattr(box, "message_send", write_then_fail)
        assert (table.owner.post("note", text="Once", key="k").status_code, table.last) == (503, None)
    assert table.owner.do("note", text="Once", key="k").seq == 1


@pytest.mark.slow
def test_one_press_arriving_several_times_at_once_acts_once(server):
    def add(_):
        with browser(server.url, table.gm) as client:
            return client.post(table.url("character-duplicate", table.foe), data={"count": 3, "key": "k"}).status_code

    table = Table("silhouette")
    with ThreadPoolExecutor(6) as pool:
        assert len(set(pool.map(add, range(6)))) == 1
    assert table.campaign.characters.count() == 6


def set_harm_form(table):
    page = table.gm.text("roller", actor=table.foe.pk, action="set-wounds")
    return untouched(BeautifulSoup(page, "html.parser").form)


def test_setting_one_kind_of_harm_leaves_what_landed_since(table):
    form = set_harm_form(table)
    table.gm.roll(table.foe, "set-wounds", deep=1)
    table.gm.do("roll", **form | {"o-flesh": "2"})
    assert sorted(table.labels(table.foe)) == ["Deep Wound", "Flesh Wound", "Flesh Wound"]


def test_setting_harm_that_has_changed_since_asks_first(table):
    form = set_harm_form(table)
    table.gm.roll(table.foe, "set-wounds", flesh=3)
    refused = table.gm.post("roll", **form | {"o-flesh": "1"})
    assert ("Flesh Wounds changed to 3" in refused.text, len(table.labels(table.foe))) == (True, 3)
    table.gm.do("roll", **untouched(BeautifulSoup(refused.text, "html.parser").form))
    assert table.labels(table.foe) == ["Flesh Wound"]
