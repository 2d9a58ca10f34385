"""Case and accents in usernames and in names at a table."""

import pytest
from django.db import IntegrityError, connection
from django.db.migrations.executor import MigrationExecutor
from django.test import Client

from accounts.models import User

PASSWORDS = {"password1": "three blind mice", "password2": "three blind mice"}
ALIKE = [("José", "JOSÉ"), ("José", "jose"), ("Дарья", "дарья"), ("Straße", "STRASSE"), ("Σίσυφος", "ΣΙΣΥΦΟΣ")]


def signs_in_as(username, password):
    client = Client()
    client.post("/sign-in/", {"username": username, "password": password})
    return getattr(client.get("/").context["user"], "username", "")


@pytest.mark.parametrize(("name", "alike"), ALIKE)
def test_one_account_has_every_spelling_of_its_name(db, name, alike):
    Client().post("/sign-up/", {"username": name, **PASSWORDS})
    assert "That name is taken" in Client().post("/sign-up/", {"username": alike, **PASSWORDS}).text
    assert signs_in_as(alike, PASSWORDS["password1"]) == name
    with pytest.raises(IntegrityError):
        User.objects.create_user(alike)


@pytest.mark.parametrize(("name", "alike"), [*ALIKE, ("O'Neil", "o\u2019neil"), ("Ann", "An\u200bn")])
@pytest.mark.slow
def test_nobody_joins_under_a_name_that_reads_as_anothers(table, name, alike):
    invite = f"/join/{table.campaign.invite_token}/"
    assert Client().post(invite, {"name": name}).status_code == 302
    assert "Someone here has that name" in Client().post(invite, {"name": alike}).text


def test_a_name_must_be_visible(table, client):
    assert "others can see" in client.post(f"/join/{table.campaign.invite_token}/", {"name": "\u200b"}).text


@pytest.mark.slow
def test_released_accounts_whose_names_now_collide_all_sign_in_and_change_passwords(db):
    names, before = ["josé", "JOSÉ", "jose"], [("accounts", "0002_stock_sign_in_backend")]
    released = MigrationExecutor(connection).migrate(before).apps.get_model("accounts", "User")
    for name in names:
        account = User()
        account.set_password(f"password of {name}")
        released.objects.create(username=name, password=account.password)
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())
    assert [signs_in_as(name, f"password of {name}") for name in names] == names
    assert signs_in_as("Josè", "password of josé") == "josé"
    namesake = User.objects.named("JOSÉ")
    namesake.set_password("a new one")
    namesake.save()
    assert signs_in_as("JOSÉ", "a new one") == "JOSÉ"
