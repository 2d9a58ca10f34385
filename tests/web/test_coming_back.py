"""Nobody is locked out by a new address or device, and nobody takes a seat that is not theirs."""

import json
import re

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from campaigns.host_links import link_or_choices
from campaigns.models import Member, SeatRequest
from exchange.api.tokens import token_create, viewer_for
from rules.errors import RulesError
from tests.table import Table

PASSWORDS = {"password1": "three blind mice", "password2": "three blind mice"}
HTMX = {"HX-Request": "true"}


def invite(table):
    return f"/join/{table.campaign.invite_token}/"


def soup(response):
    return BeautifulSoup(response.text, "html.parser")


def ask(table, member, client=None):
    """A new browser presses "That's me". Returns it, and its request."""
    client = client or Client()
    client.post(f"{invite(table)}as/{member.pk}/")
    return client, SeatRequest.objects.filter(user=client.session.get("_auth_user_id")).first()


def seat_of(table, client):
    response = client.get(table.url("people"))
    return response.context["viewer"].member.name if response.status_code == 200 else None


def heading(response):
    return soup(response).h1.text


def second_device(person):
    phone = Client()
    phone.post(person.post("member-link", person.member).context["url"])
    return phone


def test_a_guest_asks_for_their_seat_and_has_it_only_once_a_gm_agrees(table):
    spare = table.owner.client.post("/characters/new/silhouette/", {"name": "Spare"})["Location"]
    token = token_create(member=table.owner.member, name="bot")
    assert [seat.name for seat in Client().get(invite(table)).context["seats"]] == ["Owner", "Other"]
    browser, request = ask(table, table.owner.member)
    waiting = table.url("seat-wait")
    assert request.code in soup(browser.get(waiting)).main.text
    assert [request.code in soup(person.get("people")).main.text for person in (table.gm, table.other)] == [True, False]
    assert (browser.get(waiting, headers=HTMX).status_code, seat_of(table, browser)) == (204, None)
    table.gm.do("seat-request-answer", request)
    assert browser.get(waiting, headers=HTMX)["HX-Redirect"] == table.url("table")
    assert [browser.get(url).status_code for url in (table.url("builder", table.hero), spare)] == [200, 404]
    assert (heading(table.owner.get("table")), viewer_for(token)) == ("Your seat has moved", None)


def test_of_two_who_ask_for_one_seat_the_other_is_turned_away(table):
    (impostor, false), (player, true) = ask(table, table.owner.member), ask(table, table.owner.member)
    table.gm.do("seat-request-answer", true)
    assert table.gm.post("seat-request-answer", false).status_code == 422
    assert (seat_of(table, impostor), seat_of(table, player)) == (None, "Owner")
    assert heading(impostor.get(table.url("seat-wait"))) == "You were not let in"


def test_a_flood_of_requests_is_bounded_and_does_not_stop_the_real_player(table):
    for _ in range(5):
        ask(table, table.owner.member)
    player, request = ask(table, table.owner.member)
    assert ask(table, table.owner.member, player)[1] == request
    assert SeatRequest.objects.waiting().count() == 3
    table.gm.do("seat-request-answer", request)
    assert seat_of(table, player) == "Owner"


SINCE_THE_REQUEST = {
    "turned away": lambda table, request: table.gm.do("seat-request-answer", request, **{"turn-away": ""}),
    "expired": lambda table, request: SeatRequest.objects.update(expires_at=timezone.now()),
    "made a GM": lambda table, request: table.gm.do("member-role", table.owner.member, role="gm"),
    "removed": lambda table, request: table.gm.do("member-remove", table.owner.member),
    "set a password": lambda table, request: table.owner.do("/sign-up/", username="owner", **PASSWORDS),
}


@pytest.mark.parametrize("event", SINCE_THE_REQUEST)
@pytest.mark.slow
def test_a_request_is_only_for_the_seat_as_it_was(table, event):
    browser, request = ask(table, table.owner.member)
    SINCE_THE_REQUEST[event](table, request)
    assert (table.gm.post("seat-request-answer", request).status_code, seat_of(table, browser)) == (422, None)


def test_an_accounts_seat_and_another_tables_cannot_be_asked_for_or_granted(table):
    elsewhere = Table("silhouette")
    assert [ask(table, member)[1] for member in (table.gm.member, elsewhere.owner.member)] == [None, None]
    browser, request = ask(table, table.owner.member)
    assert (elsewhere.gm.post("seat-request-answer", request).status_code, seat_of(table, browser)) == (422, None)


def test_joining_under_a_new_name_withdraws_the_request(table):
    browser, _ = ask(table, table.owner.member)
    browser.post(invite(table), {"name": "Newcomer"})
    assert (seat_of(table, browser), SeatRequest.objects.count()) == ("Newcomer", 0)


def test_signing_in_while_waiting_gives_the_seat_to_the_account(table):
    browser, request = ask(table, table.owner.member)
    browser.post("/sign-in/", {"username": table.outsider.user.username, "password": "a password"})
    table.gm.do("seat-request-answer", request)
    assert seat_of(table, browser) == seat_of(table, table.outsider.client) == "Owner"


def test_a_guest_co_gm_is_let_back_in_by_another_gm(table):
    table.gm.do("member-role", table.owner.member, role="gm")
    browser, request = ask(table, table.owner.member)
    table.gm.do("seat-request-answer", request)
    assert browser.get(table.url("roster")).status_code == 200


def test_the_host_lets_a_demo_tables_gm_back_in_with_all_that_they_had(table, client):
    demo = client.post("/demo/psi-morphs/")["Location"]
    spare = client.post("/characters/new/silhouette/", {"name": "Spare"})["Location"]
    choices = link_or_choices([])
    assert ("/seat/" in choices, "Gamemaster" in choices, choices.count("\n")) == (False, False, 3)
    with pytest.raises(RulesError, match="psiweb password"):
        link_or_choices(["gamemaster"])
    browser = Client()
    assert browser.post(re.search(r"/seat/\S+", link_or_choices(["DEMO"]))[0])["Location"] == demo
    assert [browser.get(url).status_code for url in (f"{demo}roster/", spare)] == [200, 200]


def test_an_imported_co_gm_can_be_reseated(table, client):
    table.gm.do("member-role", table.owner.member, role="gm")
    export = SimpleUploadedFile("campaign", table.gm.get("campaign-export").getvalue())
    people = table.outsider.client.post("/import/", {"file": export}, follow=True)
    seat = Member.objects.get(name="Owner", user=None)
    button = soup(people).select_one(f"[formaction$='{seat.pk}/link/']")
    client.post(table.outsider.client.post(button["formaction"]).context["url"])
    assert client.get(f"/c/{seat.campaign_id}/roster/").status_code == 200


def test_someone_elses_phone_link_does_not_take_a_guests_seat(table):
    table.gm.do("member-role", table.owner.member, role="gm")
    link = table.other.post("member-link", table.other.member).context["url"]
    assert table.owner.client.post(link).status_code == 422
    assert (seat_of(table, table.owner.client), table.other.get("roster").status_code) == ("Owner", 403)


def test_ones_own_phone_link_joins_two_guests_into_one(table):
    link = table.other.post("member-link", table.other.member).context["url"]
    table.owner.client.post(link, {"same_person": "on"})
    assert seat_of(table, table.owner.client) == "Other"
    assert table.other.get("builder", table.hero).status_code == 200


def sign_in_from(response, client, username, password):
    """Follows the page's link to sign in, and returns where that leads."""
    form = client.get(soup(response).main.select_one("a[href^='/sign-in/']")["href"])
    data = {"username": username, "password": password, "next": soup(form).select_one("[name=next]")["value"]}
    return client.post("/sign-in/", data)["Location"]


def test_a_first_password_keeps_other_devices_in_and_a_new_one_asks_them_to_sign_in(table):
    phone, idle_tablet = second_device(table.owner), second_device(table.owner)
    table.owner.do("/sign-up/", username="owner", **PASSWORDS)
    assert seat_of(table, phone) == seat_of(table, table.owner.client) == "Owner"
    new = {"new_password1": "four and twenty", "new_password2": "four and twenty"}
    table.owner.do("/account/", old_password=PASSWORDS["password1"], **new)
    assert [seat_of(table, device) for device in (table.owner.client, phone, idle_tablet)] == ["Owner", None, None]
    page = table.url("history") + "?words=a+b&outcome=success"
    assert heading(phone.get(page)) == "You are not signed in"
    assert sign_in_from(phone.get(page), phone, "owner", "four and twenty") == page


def test_a_password_set_in_the_shell_also_ends_the_sessions_of_the_guest_that_was(table):
    user = table.owner.user
    for password in ("three blind mice", "four and twenty"):
        user.set_password(password)
        user.save()
    assert seat_of(table, table.owner.client) is None


def test_signing_in_on_one_device_tells_the_guests_other_one_to_do_so_too(table):
    phone, account = second_device(table.owner), table.outsider.user.username
    table.owner.do("/sign-in/", username=account, password="a password")
    page = phone.get(table.url("table"))
    assert heading(page) == "Your seat is with your account"
    sign_in_from(page, phone, account, "a password")
    assert seat_of(table, phone) == "Owner"


def test_whoever_lost_their_seat_is_told_how_until_they_have_one_again(table):
    table.gm.do("member-remove", table.owner.member)
    table.other.do("member-remove", table.other.member)
    pages = table.owner.get("table"), table.owner.get("sheet", table.hero), table.other.get("history")
    assert [(page.status_code, heading(page)) for page in pages] == [
        (404, "You were removed from this table"),
        (404, "You were removed from this table"),
        (404, "You left this table"),
    ]
    assert "A GM removed you" in table.owner.post("note", text="Hello?").text
    table.owner.do(invite(table), name="Owner")
    table.gm.do("campaign-delete")
    assert heading(table.owner.get("table")) == "This campaign is deleted"


def test_the_explanation_does_not_say_whether_something_exists(table):
    hidden, nothing = table.add(json.loads(table.gm.text("character-export", table.foe)), None, "hidden"), "0" * 8
    asked = [(Client(), table.id, "table"), (table.outsider.client, table.id, "table")]
    asked += [(client, hidden.pk, "sheet") for client in (Client(), table.outsider.client, table.owner.client)]
    for client, id, page in asked:
        real = table.url(page, hidden) if page == "sheet" else table.url(page)
        start = str(id)[:8]
        assert client.get(real).text.replace(start, nothing) == client.get(real.replace(start, nothing)).text


def test_an_account_holder_at_a_link_is_offered_sign_in_and_comes_back_to_it(table):
    for link in (invite(table), table.gm.post("member-link", table.owner.member).context["url"]):
        browser = Client()
        assert link.endswith(sign_in_from(browser.get(link), browser, table.gm.user.username, "a password"))


@pytest.mark.parametrize("page", ["/sign-in/", "/sign-up/"])
@pytest.mark.parametrize(
    ("referrer", "expected"),
    [
        ("http://testserver/join/abc/?x=1", "/join/abc/?x=1"),
        ("http://testserver/sign-in/", "/"),
        ("http://testserver//elsewhere.example/", "/"),
        ("http://elsewhere.example/join/abc/", "/"),
    ],
)
def test_a_bare_link_to_sign_in_or_up_remembers_the_page_that_it_was_on(db, client, page, referrer, expected):
    assert soup(client.get(page, headers={"Referer": referrer})).select_one("[name=next]")["value"] == expected


def test_only_gms_see_a_request_at_the_table(table):
    ask(table, table.owner.member)
    through_a_players_eyes = table.gm.text("table", **{"as": table.other.member.pk})
    pages = table.gm.text("table"), table.owner.text("table"), table.other.text("table"), through_a_players_eyes
    assert ["asks to come back" in page for page in pages] == [True, False, False, False]
