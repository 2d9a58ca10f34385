"""Joining, seats, accounts and what is cleared away."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client
from django.utils import timezone

from accounts.models import User
from campaigns.models import Campaign, Member, SeatLink
from characters.models import Character
from exchange.api.tokens import token_create, viewer_for
from play.models import Entry
from psiweb.background import tidy

PASSWORDS = {"password1": "three blind mice", "password2": "three blind mice"}


def invite(table):
    return f"/join/{table.campaign.invite_token}/"


def test_a_guest_joins_by_name_and_keeps_everything_when_they_set_a_password(table, client):
    users = User.objects.count()
    client.get(invite(table))
    assert "Someone here has that name" in client.post(invite(table), {"name": " owner "}).text
    assert client.post(invite(table), {"name": "Newcomer"})["Location"] == table.url("table")
    assert client.post("/sign-up/", {"username": "newcomer", "password1": "x", "password2": "x"}).status_code == 422
    client.post("/sign-up/", {"username": "newcomer", **PASSWORDS})
    elsewhere = Client()
    elsewhere.post("/sign-in/", {"username": "NewComer", "password": PASSWORDS["password1"]})
    assert (elsewhere.get(table.url("table")).status_code, User.objects.count()) == (200, users + 1)


def test_a_guest_who_signs_in_brings_their_things_along(table):
    table.owner.client.post("/characters/new/silhouette/", {"name": "Spare"})
    table.owner.client.post("/sign-in/", {"username": table.outsider.user.username, "password": "a password"})
    assert {character.name for character in table.outsider.client.get("/").context["characters"]} == {
        "Telepath",
        "Spare",
    }


def test_a_replaced_invite_no_longer_works(table, client):
    old = invite(table)
    table.gm.do("link-reset")
    assert (client.get(old).status_code, client.get(invite(table)).status_code) == (404, 200)
    table.gm.do("link-reset", off="")
    assert client.get("/join/None/").status_code == 404


def test_reseating_moves_one_seat_once_and_nothing_else(table, client):
    spare = table.owner.client.post("/characters/new/silhouette/", {"name": "Spare"})["Location"]
    token = token_create(member=table.owner.member, name="bot")
    link = table.gm.post("member-link", table.owner.member).context["url"]
    assert link.split("/")[-2] not in SeatLink.objects.get().token_hash
    assert b"Send this link to the player" in table.gm.client.post(link).content
    client.get(link)
    client.post(link)
    assert [client.get(url).status_code for url in (table.url("builder", table.hero), spare, link)] == [200, 404, 404]
    assert (table.owner.get("table").status_code, viewer_for(token)) == (404, None)


def test_ones_own_link_signs_a_phone_in_and_expires(table, client):
    client.post(table.owner.post("member-link", table.owner.member).context["url"])
    assert (client.get(table.url("table")).status_code, table.owner.get("table").status_code) == (200, 200)
    link = table.owner.post("member-link", table.owner.member).context["url"]
    SeatLink.objects.update(expires_at=timezone.now())
    assert Client().post(link).status_code == 404


def test_co_gms_and_the_last_gm(table):
    assert b"needs a GM" in table.gm.post("member-remove", table.gm.member).content
    table.gm.do("member-role", table.owner.member, role="gm")
    assert table.gm.post("member-link", table.owner.member).status_code == 403
    table.gm.do("member-remove", table.gm.member)
    assert (table.gm.get("table").status_code, table.owner.get("roster").status_code) == (404, 200)


def test_a_removed_player_keeps_a_copy_and_the_log_keeps_their_rolls(table):
    table.owner.change(table.hero, "private_notes", "Mine")
    table.owner.roll(table.hero, "attribute-roll")
    table.gm.do("member-remove", table.owner.member)
    copy, kept = Character.objects.get(owner=table.owner.user), Character.objects.get(pk=table.hero.pk)
    assert (copy.private_notes, kept.private_notes, kept.archived, kept.seat) == ("Mine", "", True, None)
    assert table.other.cards()[0].by == "Owner"


def age(days):
    past = timedelta(days=days)
    for model in (Campaign, Character):
        model.objects.update(created_at=F("created_at") - past, deleted_at=F("deleted_at") - past)
    Entry.objects.update(created_at=F("created_at") - past)
    tidy()


@pytest.mark.parametrize("what", ["campaign", "character"])
@pytest.mark.slow
def test_what_is_deleted_can_be_restored_for_30_days(table, what):
    entry = table.owner.roll(table.hero, "mental-stun", table.foe)
    target, page = ([], table.url("table")) if what == "campaign" else ([table.hero], table.url("sheet", table.hero))
    table.gm.do(f"{what}-delete", *target)
    assert table.owner.get(page).status_code == 404
    age(29)
    table.gm.do(f"{what}-restore", *target)
    assert table.owner.get(page).status_code == 200
    table.gm.do(f"{what}-delete", *target)
    age(31)
    assert not Character.objects.filter(pk=table.hero.pk).exists()
    if what == "character":
        assert "Telepath" in table.gm.text("entry", entry)
        assert table.gm.do("undo", entry).kind == "undo"


@pytest.mark.parametrize("game", ["silhouette", "psi-morphs"])
@pytest.mark.slow
def test_only_demo_tables_that_nobody_kept_joined_or_added_to_are_cleared(db, client, game):
    idle, kept, joined, built = (client.post(f"/demo/{game}/")["Location"] for _ in range(4))
    assert "Pick a power" in client.get(idle).text
    client.post(f"{kept}keep/")
    Client().post(client.get(f"{joined}people/").context["join_url"], {"name": "Friend"})
    client.post(f"{built}characters/new/", {"name": "Mine"})
    age(4)
    assert [client.get(url).status_code for url in (idle, kept, joined, built)] == [404, 200, 200, 200]


def test_deleting_ones_data(table):
    table.owner.change(table.hero, "private_notes", "Mine")
    table.owner.do("note", text="Farewell")
    assert "only GM" in table.gm.post("/account/delete/", confirm="delete").text
    table.owner.do("/account/delete/", confirm="DELETE")
    assert not Character.objects.filter(private_notes="Mine").exists()
    assert not User.objects.filter(pk=table.owner.user.pk)
    assert not Member.objects.filter(name="Owner")
    assert (table.last.author_name, "owner" in table.last.words) == ("A former player", False)
    table.gm.do("campaign-delete")
    table.gm.do("/account/delete/", confirm="delete")
    assert not Campaign.objects.exists()
    assert [character.name for character in table.other.client.get("/").context["characters"]] == ["Dave"]


def test_closed_sign_up_still_lets_invited_guests_in(table, client, settings):
    settings.SIGN_UP_OPEN = False
    refused = [
        client.post(url, {"name": "A"}).status_code
        for url in ("/sign-up/", "/demo/silhouette/", "/characters/new/silhouette/")
    ]
    assert (refused, client.post(invite(table), {"name": "Guest"}).status_code) == ([403] * 3, 302)


def test_sign_up_does_not_redirect_off_site(db, client):
    assert client.post("/sign-up/?next=//elsewhere.example/", {"username": "a", **PASSWORDS})["Location"] == "/"
