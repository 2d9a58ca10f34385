"""Every address, tried by the GM, the owner of a character, another player, an outsider and nobody at all."""

import pytest
from django.apps import apps
from django.db import transaction
from django.test import Client

from tests.web.routes import ALL, MEMBERS, POSTS, READERS, ROUTES, Scene

WRITTEN_BY_ANY_REQUEST = ("Session", "Allowance")


def stored():
    models = [model for model in apps.get_models() if model.__name__ not in WRITTEN_BY_ANY_REQUEST]
    return {model.__name__: list(model.objects.order_by("pk").values()) for model in models}


def test_every_address_has_an_access_test():
    assert set(ROUTES) == {*READERS, *(case.route for case in POSTS)}


@pytest.mark.parametrize("route", READERS)
@pytest.mark.slow
def test_who_may_read(db, dice, route):
    scene, allowed = Scene(route, dice), []
    for who in ALL.split():
        response = scene.client(who).get(scene.address, follow=True)
        sent_to_sign_in = any("/sign-" in url for url, _ in response.redirect_chain)
        if response.status_code == 200 and not sent_to_sign_in:
            allowed.append(who)
        elif not sent_to_sign_in:
            assert response.status_code in ((403, 404) if who in MEMBERS.split() else (401, 404))
    assert " ".join(allowed) == READERS[route]
    if route not in {case.route for case in POSTS}:
        assert scene.client("gm").post(scene.address).status_code == 405 or route.startswith("api:")


@pytest.mark.parametrize("case", POSTS, ids=lambda case: f"{case.route}:{case.name}")
@pytest.mark.slow
def test_who_may_post(db, dice, case):
    """Someone is allowed if the thing was really done. For anyone else, nothing at all is stored."""
    scene, allowed = Scene(case.route, dice), []
    for who in ALL.split():
        with transaction.atomic():
            press = case.prepare(scene, who)
            assert press.done() == 0
            before, status = stored(), press.send().status_code
            if press.done():
                assert (press.done(), status in (200, 204, 302)) == (1, True)
                allowed.append(who)
            else:
                assert stored() == before, who
                assert status in (302, 401, 403, 404, 422), who
                assert who in MEMBERS.split() or status != 403, "An outsider learns that it exists."
            transaction.set_rollback(True)
    assert " ".join(allowed) == case.allowed
    if case.route not in READERS and not case.route.startswith("api:"):
        assert scene.client("gm").get(press.url).status_code == 405


def test_a_post_needs_its_csrf_token(table):
    strict = Client(enforce_csrf_checks=True)
    strict.force_login(table.gm.user)
    assert strict.post(table.url("note"), {"text": "Forged"}).status_code == 403


def test_a_character_outside_any_campaign_is_its_owners_alone(table):
    builder = table.owner.client.post("/characters/new/silhouette/", {"name": "Mine"})["Location"]
    assert [client.get(builder).status_code for client in (table.owner.client, table.gm.client, Client())] == [
        200,
        404,
        404,
    ]


def test_only_a_gm_can_look_through_a_players_eyes(table):
    assert table.other.get("table", **{"as": table.owner.member.pk}).status_code == 403
