"""A crowd on one Wi-Fi network, some of whom guess at links and passwords."""

import pytest
from django.test import Client

from accounts.models import Allowance
from campaigns.models import Member
from tests.table import Table

PASSWORDS = {"password1": "three blind mice", "password2": "three blind mice"}


def sign_in(username, password, address="127.0.0.1"):
    return Client(REMOTE_ADDR=address).post("/sign-in/", {"username": username, "password": password}).status_code


@pytest.mark.slow
def test_160_guests_join_from_one_address_and_set_passwords_and_sign_in(db):
    for table in [Table("silhouette") for _ in range(4)]:
        invite = f"/join/{table.campaign.invite_token}/"
        for number in range(40):
            phone, username = Client(), f"{table.id}-{number}"
            assert phone.get(invite).status_code == 200
            assert phone.post(invite, {"name": f"Guest {number}"}).status_code == 302
            assert phone.post("/sign-up/", {"username": username, **PASSWORDS}).status_code == 302
            assert sign_in(username, PASSWORDS["password1"]) == 302
    assert Member.objects.filter(name__startswith="Guest").count() == 160


@pytest.mark.parametrize("kind", ["join", "seat", "watch"])
@pytest.mark.slow
def test_guessing_at_links_is_limited_and_bars_nobody_who_holds_a_real_one(table, client, kind):
    assert [client.get(f"/{kind}/guess-{n}/").status_code for n in range(121)] == [404] * 120 + [429]
    Client().post("/characters/new/silhouette/", {"name": "A stranger's"})
    Allowance.objects.update(used=100_000)
    invite = f"/join/{table.campaign.invite_token}/"
    assert table.owner.get(invite)["Location"] == table.url("table")
    assert table.owner.get("/join/an-old-link/").status_code == 404
    assert Client().post(invite, {"name": "Latecomer"}).status_code == 302
    assert Client().post(table.other.post("member-link", table.other.member).context["url"]).status_code == 302
    assert table.owner.post("/sign-up/", username="owner", **PASSWORDS).status_code == 302


@pytest.mark.slow
def test_guesses_at_other_accounts_and_from_elsewhere_do_not_lock_an_account_out(table):
    gm = table.gm.user.username
    assert sign_in(gm, "a password") == 302
    assert [sign_in(f"someone-{n}", "guess") for n in range(61)] == [200] * 60 + [429]
    assert sign_in(table.outsider.user.username, "a password") == 429  # it has never been here, so this may be a guess
    assert [sign_in(gm, "guess", f"10.0.0.{n}") for n in range(21)] == [200] * 20 + [429]
    assert sign_in(gm, "a password") == 302
    assert [sign_in(gm, "guess") for _ in range(20)] + [sign_in(gm, "a password")] == [200] * 20 + [429]
    new = {"new_password1": "four and twenty", "new_password2": "four and twenty"}
    assert table.gm.post("/account/", old_password="a password", **new).status_code == 302


def test_other_spellings_of_a_name_get_no_more_guesses(db):
    spellings = ["josé", "JOSÉ", "jose"] * 7
    assert [sign_in(name, "guess") for name in spellings] == [200] * 20 + [429]
