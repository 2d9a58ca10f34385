"""Bad input, limits, and work that must not grow with the data."""

import logging
from copy import deepcopy
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Allowance
from benchmarks.data import lengthen_log
from psiweb.logs import RedactingFormatter
from tests.table import Table
from tests.web.routes import POSTS, READERS, Scene

FIELDS = """
    name text field value was add id detail level points kind attribute actor action targets partners vehicle
    audience dice key again shown o-formula o-modifier o-skill step span xp move who ref target outcome result
    damage count visibility start tags problem reason refund label ledger new skill before after evening words
    character as watch edit url revoke tally cells confirmed condition seat driver style cp username password
    game_id concept q limit
"""
BAD = ["9" * 5000, "-1", "1e999", "\0", "a/b/c/d", "{", "😀" * 70, "", "nan"]
MOST_FIELDS_SPOILED = 12  # the house rules have many more, all of a few kinds


def spoiled(good):
    """Every known field with each bad value, and a valid request with each of its own fields bad in turn."""
    for bad in BAD:
        everything = dict.fromkeys(FIELDS.split(), bad)
        in_place = {key: bad for key in everything if key not in ("as", "watch", "again", "add", "refund", "edit")}
        yield from (everything, in_place, in_place | good)
        yield from (good | {key: bad} for key in list(good)[:MOST_FIELDS_SPOILED])


@pytest.mark.parametrize("route", READERS)
@pytest.mark.slow
def test_a_bad_query_never_breaks_a_page(db, dice, route):
    scene = Scene(route, dice)
    client = scene.client("gm")
    for query in spoiled({}):
        assert client.get(scene.address, query).status_code in (200, 204, 302, 400, 403, 404, 422)


@pytest.mark.slow
@pytest.mark.parametrize("case", POSTS, ids=lambda case: f"{case.route}:{case.name}")
def test_bad_input_never_breaks_a_post(db, dice, case):
    press = case.prepare(Scene(case.route, dice), case.allowed.split()[0])
    cookies = press.client.cookies
    for data in spoiled(press.data):
        press.client.cookies = deepcopy(cookies)  # a post may sign in or out
        with transaction.atomic():
            assert press.send(**data).status_code in (200, 204, 302, 400, 403, 404, 422)
            transaction.set_rollback(True)


@pytest.mark.parametrize(
    "field",
    [
        "level/nonsense",
        "level/notice:field",
        "level/custom:",
        "level/NOTICE",
        "attribute/notice",
        "trait/x",
        "trait/psionic-power",
        "trait/neutral-mind/telepathy",
        "specialization/telepathy/x",
        "specialization/telepathy/Mental Stun",
        "custom-trait/",
        "booster/x",
        "protection/x",
        "custom_sciences/x",
        "sources",
        "sciences/x",
        "pool/x",
        "description/x",
        "kind",
    ],
)
@pytest.mark.slow
def test_a_hand_made_change_is_refused(table, morphs, field):
    for where in (table, morphs):
        before = where.state()
        assert (where.gm.change(where.hero, field, "1").status_code, where.state()) == (422, before)


def test_guessing_a_password_is_limited_whatever_a_forwarding_header_says(table, client):
    def guess(n, name):
        return client.post(
            "/sign-in/", {"username": name, "password": "no"}, headers={"X-Forwarded-For": f"10.0.0.{n}"}
        )

    name = table.gm.user.username
    assert [guess(n, name.upper() if n % 2 else name).status_code for n in range(21)] == [200] * 20 + [429]
    assert [guess(n, f"nobody{n}").status_code for n in range(40)] == [200] * 39 + [429]
    Allowance.objects.update(renews_at=timezone.now() - timedelta(minutes=1))
    assert guess(0, name).status_code == 200


@pytest.mark.parametrize("action", ["invite", "guest", "demo", "roll", "upload", "stream"])
def test_each_kind_of_use_has_a_limit(table, action):
    attempts = {
        "invite": lambda: table.outsider.get("/join/a-guess/"),
        "guest": lambda: Client().post("/characters/new/silhouette/", {"name": "A"}),
        "demo": lambda: table.outsider.post("/demo/psi-morphs/"),
        "roll": lambda: table.owner.try_roll(None, "free-roll"),
        "upload": lambda: table.owner.post("/import/"),
        "stream": lambda: table.owner.get("feed"),
    }
    assert attempts[action]().status_code != 429
    Allowance.objects.update(used=100_000)
    refused = attempts[action]()
    assert (refused.status_code, b"Try again in" in refused.content, int(refused["Retry-After"]) > 0) == (
        429,
        True,
        True,
    )


def test_pages_forbid_inline_script_and_caching(table):
    response = table.owner.get("table")
    assert "default-src 'self'" in response["Content-Security-Policy"]
    assert "unsafe" not in response["Content-Security-Policy"]
    assert "no-store" in response["Cache-Control"]


def test_secrets_stay_out_of_logs():
    text = "/join/s3cret/ /seat/s3cret/ /watch/s3cret/ /feed/?after=1&watch=s3cret /api/webhooks/1/s3cret"
    assert "s3cret" not in RedactingFormatter().format(logging.makeLogRecord({"msg": text}))


def queries(action):
    with CaptureQueriesContext(connection) as counted:
        action()
    return len(counted)


@pytest.mark.parametrize("game", ["silhouette", "psi-morphs"])
@pytest.mark.slow
def test_a_roster_of_500_takes_the_queries_of_one_of_5(db, game):
    table = Table(game)
    enemy = table.campaign.game.presets.enemies[2].id

    def counts():
        return [queries(lambda page=page: table.gm.text(page)) for page in ("roster", "table", "roller")]

    table.gm.do("roster", start=enemy, count=2, visibility="stage")
    few = counts()
    for count in [50] * 9 + [45]:
        table.gm.do("roster", start=enemy, count=count, visibility="stage")
    assert (table.campaign.characters.count(), counts()) == (500, few)


@pytest.mark.slow
def test_a_log_of_10000_takes_the_queries_of_one_of_100(table):
    def counts():
        actions = (
            lambda: table.owner.text("table"),
            lambda: table.owner.text("older"),
            lambda: table.owner.roll(None, "free-roll"),
        )
        return list(map(queries, actions))

    table.owner.roll(table.hero, "mental-stun", table.foe)
    lengthen_log(table.last, 100)
    few = counts()
    lengthen_log(table.last, 10_000)
    assert counts() == few
