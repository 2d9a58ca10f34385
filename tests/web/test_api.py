import pytest
from django.test import Client

from exchange.models import Token


@pytest.fixture
def bot(table):
    secret = table.owner.post("connections", name="Dice bot").context["secret"]
    assert secret not in Token.objects.get().hash
    return Client(headers={"Authorization": f"Bearer {secret}"})


def post(bot, path, body, key="one"):
    return bot.post(f"/api/v1/{path}", body, content_type="application/json", headers={"Idempotency-Key": key})


def test_a_bot_reads_the_table_asks_the_odds_and_rolls_once(table, bot, dice):
    characters = {character["name"]: character for character in bot.get("/api/v1/roster").json()["characters"]}
    mine = bot.get(f"/api/v1/characters/{characters['Telepath']['id']}").json()
    assert "set-wounds" not in [action["id"] for action in mine["actions"]]
    stun = {
        "actor": mine["id"],
        "action": "mental-stun",
        "targets": [characters["Guard"]["id"]],
        "options": {"effect": "strong"},
    }
    assert post(bot, "odds", stun).json()["success"] == "51541/62208"
    dice(5, 1, 1, 4, 4, 2, 5, 3)
    first, again = (post(bot, "rolls", stun).json()["entry"] for _ in range(2))
    assert (first, first["outcome"], table.labels(table.foe)) == (again, "success", ["Stun: Deep Wound"])


def test_the_log_by_cursor(table, bot):
    ids = [post(bot, "rolls", {"action": "free-roll"}, str(n)).json()["entry"]["id"] for n in range(5)]

    def read(**query):
        page = bot.get("/api/v1/log", {"limit": 2, **query}).json()
        return [ids.index(entry["id"]) for entry in page["entries"]], page["more"]

    assert [read(), read(before=ids[1]), read(after=ids[0]), read(after=ids[2])] == [
        ([4, 3], True),
        ([0], False),
        ([1, 2], True),
        ([3, 4], False),
    ]


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("{", 400),
        ("[" * 99_999, 400),
        ('{"action": "a\\u0000"}', 400),
        ({"action": "free-roll", "options": {"formula": "9999d6"}}, 422),
        ({"action": 1}, 422),
    ],
    ids=lambda v: str(v)[:12],
)
def test_bad_requests_get_a_reason(bot, body, status):
    response = post(bot, "rolls", body)
    assert (response.status_code, type(response.json()["detail"])) == (status, str)


def test_a_token_ends_when_it_is_revoked_or_its_member_removed(table, bot):
    token = Token.objects.get()
    table.other.do("connections", revoke=token.pk)
    assert bot.get("/api/v1/roster").status_code == 200
    table.gm.do("connections", revoke=token.pk)
    assert bot.get("/api/v1/roster").status_code == 401
    token.save()
    table.gm.do("member-remove", table.owner.member)
    assert bot.get("/api/v1/roster").status_code == 401
