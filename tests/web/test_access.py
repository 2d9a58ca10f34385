"""Every address, tried by the GM, the owner of a character, another player, an outsider and nobody at all."""

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse
from django.utils import timezone

from campaigns.services import seat_link_create
from characters.models import Character, Portrait
from exchange.tokens import token_create
from play.models import Pending
from tests.table import Table

ALL = "gm owner other outsider nobody"
SIGNED_IN, MEMBERS, OWNERS, GM = "gm owner other outsider", "gm owner other", "gm owner", "gm"

# Name → method → who may, or a pair of that and what to send. Members who may not get 403, or 422 with the reason.
ACCESS = {
    **{name: {"GET": ALL} for name in ("home", "healthz", "public-odds", "reference", "watch", "api:openapi-json")},
    **{name: {"GET": ALL, "POST": ALL} for name in ("sign-in", "sign-up", "join", "seat", "import", "own-library")},
    "character-new": {"GET": ALL, "POST": (ALL, {"name": "New"})},
    "demo": {"POST": ALL},
    "sign-out": {"POST": ALL},
    "campaign-new": {
        "GET": "gm outsider",
        "POST": ("gm outsider", {"name": "N", "game_id": "silhouette", "gm_name": "G"}),
    },
    "account": {"GET": SIGNED_IN, "POST": SIGNED_IN},
    "account-delete": {"GET": SIGNED_IN, "POST": SIGNED_IN},
    "account-export": {"GET": SIGNED_IN},
    **{
        name: {"GET": MEMBERS} for name in ("table", "panels", "present", "roller", "feed", "history", "older", "entry")
    },
    **{name: {"GET": MEMBERS} for name in ("people", "table-reference", "log-export", "sheet")},
    **{name: {"GET": MEMBERS, "POST": MEMBERS} for name in ("character-join", "library", "table-import")},
    "character-bring": {"POST": (MEMBERS, lambda table, person: {"character": table.spare[person].pk})},
    "connections": {"GET": MEMBERS, "POST": (GM, {"off": ""})},
    "note": {"POST": (MEMBERS, {"text": "Hello"})},
    "portrait": {"GET": MEMBERS, "POST": (OWNERS, {"remove": ""})},
    "roll": {"POST": (OWNERS, lambda table, person: {"actor": table.hero.pk, "action": "attribute-roll"})},
    "accept": {"POST": (OWNERS, lambda table, person: {"ref": table.hero.pk})},
    "answer": {"POST": (OWNERS, lambda table, person: {"ref": table.hero.pk})},
    "builder": {"GET": OWNERS, "POST": (OWNERS, {"field": "notes", "value": "Tall", "was": ""})},
    "experience": {"GET": OWNERS, "POST": OWNERS},
    "character-export": {"GET": OWNERS},
    **{
        name: {"POST": OWNERS}
        for name in ("character-ready", "character-delete", "condition-end", "member-remove", "member-link")
    },
    "character-restore": {"POST": OWNERS},
    **{name: {"GET": GM, "POST": GM} for name in ("roster", "house-rules", "settings", "manage", "overrule", "call")},
    **{name: {"GET": GM} for name in ("matchups", "campaign-export", "roster-template")},
    **{name: {"POST": GM} for name in ("undo", "reveal", "link-reset", "member-role", "character-reopen")},
    **{name: {"POST": GM} for name in ("campaign-keep", "campaign-delete", "campaign-restore")},
    "forecast": {"POST": (GM, {"stop": ""})},
    "step": {"POST": (GM, {"step": "rest"})},
    "encounter": {"POST": (GM, lambda table, person: {"move": "start", "who": table.hero.pk})},
    "character-waive": {"POST": (GM, {"withdraw": ""})},
    "character-visibility": {"POST": (GM, {"visibility": "stage"})},
    "character-duplicate": {"POST": (GM, {"count": 2})},
    "api:roster": {"GET": MEMBERS + " outsider"},  # each token gives its own campaign's
    "api:log": {"GET": MEMBERS + " outsider"},
    "api:character": {"GET": MEMBERS},
    "api:odds": {"POST": (OWNERS, lambda table, person: {"actor": table.hero.ref, "action": "attribute-roll"})},
    "api:rolls": {"POST": (OWNERS, lambda table, person: {"actor": table.hero.ref, "action": "attribute-roll"})},
    "api:api-root": {"GET": ""},
}
# These check the right in the service, which refuses as it does any request that breaks a rule.
REFUSED_BY_RULE = {"roll", "accept", "answer", "api:odds", "api:rolls"}


def routes(patterns=None, prefix="", outer=()):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        names = (*outer, *pattern.pattern.converters)
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, f"{pattern.namespace}:" if pattern.namespace else prefix, names)
        else:
            yield f"{prefix}{pattern.name}", names


ROUTES = dict(routes())


def test_every_address_has_an_access_test():
    assert set(ROUTES) == set(ACCESS)


def prepared(name, dice):
    table = Table("psi-morphs" if name == "library" else "silhouette")
    table.set(spectator_token="spectating")
    arguments = {"campaign_id": table.id, "member_id": table.owner.member.pk, "game_id": "silhouette", "kind": "csv"}
    arguments |= {"character_id": table.hero.pk, "id": table.hero.pk}
    if name in ("entry", "accept", "undo", "reveal", "overrule"):
        dice(6, 6, 1, 1)
        arguments["entry_id"] = table.gm.roll(table.foe, "weapon-attack", table.hero, multiplier=3).uuid
    if name == "answer":
        table.gm.do("call", action="attribute-roll", who=table.hero.pk)
        arguments["pending_id"] = Pending.objects.get().pk
    if name == "character-restore":
        Character.objects.filter(pk=table.hero.pk).update(deleted_at=timezone.now())
    if name == "character-bring":
        table.spare = {}
        for who in SIGNED_IN.split():
            getattr(table, who).client.post("/characters/new/silhouette/", {"name": "Spare"})
            table.spare[who] = Character.objects.get(owner=getattr(table, who).user)
        table.spare["nobody"] = table.hero
    Portrait.objects.create(character=table.hero, webp=b"RIFF")
    tokens = {"join": table.campaign.invite_token, "watch": "spectating"}
    arguments["token"] = tokens.get(name) or seat_link_create(member=table.join("Lost").member, signs_in=False)
    return table, reverse(name, kwargs={argument: arguments[argument] for argument in ROUTES[name]})


def send(table, who, name, method, url, data):
    person = getattr(table, who, None)
    data = data(table, who) if callable(data) else data
    if not name.startswith("api:"):
        return getattr(person.client if person else Client(), method.lower())(url, data)
    member = person and (person.member or Table("silhouette").gm.member)
    headers = {"Idempotency-Key": "k"} | (
        {"Authorization": f"Bearer {token_create(member=member, name='t')}"} if member else {}
    )
    return getattr(Client(), method.lower())(url, data, content_type="application/json", headers=headers)


@pytest.mark.parametrize("name", ACCESS)
def test_access(db, dice, name):
    table, url = prepared(name, dice)
    for method, rule in ACCESS[name].items():
        expected, data = rule if isinstance(rule, tuple) else (rule, {})
        allowed = []
        for who in ALL.split():
            with transaction.atomic():
                before = table.state(), table.last
                response = send(table, who, name, method, url, data)
                turned_away = (
                    response.status_code == 302 and "/sign-" in response["Location"] and name != "campaign-keep"
                )
                denials = (401, 403, 404, *[422] * (name in REFUSED_BY_RULE))
                if response.status_code in denials or turned_away:
                    assert (table.state(), table.last) == before
                    assert who in MEMBERS.split() or response.status_code != 403, "An outsider learns that it exists."
                else:
                    assert response.status_code in (200, 204, 302, 422)
                    allowed.append(who)
                transaction.set_rollback(True)
            if person := getattr(table, who, None):
                person.client.force_login(person.user)
        assert (method, " ".join(allowed)) == (method, expected)
    if "GET" not in ACCESS[name] and not name.startswith("api:"):
        assert table.gm.client.get(url).status_code == 405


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
