"""On every surface together, each person finds the planted secrets that are theirs to read, and no other."""

import re
from collections import defaultdict
from itertools import product
from uuid import uuid4

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from exchange.api.tokens import token_create
from exchange.discord.delivery import deliver
from exchange.models import Webhook
from tests import journal
from tests.files import unpacked
from tests.planting import ACTIONS, MARKUP, PICTURE, PlantedTable, word
from tests.web.routes import READERS, ROUTES
from tests.web.test_discord import discord  # noqa: F401
from tests.web.test_leaks import comparable, streamed

pytestmark = pytest.mark.slow

PLAYERS = ("owner", "other", "third")
EVERYONE = (*PLAYERS, "spectator")
SEEN_AS_A_PLAYER = (
    *("table", "roller", "history", "older", "entry", "sheet", "handout-picture", "log-export"),
    *("own-dossier", "dossier", "dossier-export", "journal", "journal-evening", "journal-export"),
)
HOLDING_SECRETS = (*SEEN_AS_A_PLAYER, "home", "watch", "account-export", "character-export", "api:log", "api:roster")


@pytest.fixture(params=ACTIONS)
def table(db, request):
    return PlantedTable(request.param)


def addresses(table, routes):
    """Each route with every value that its arguments can have here."""
    campaign = table.campaign
    characters = list(campaign.characters.values_list("pk", flat=True))
    values = {
        "campaign_id": [table.id],
        "character_id": characters,
        "id": characters,
        "entry_id": list(campaign.entries.values_list("uuid", flat=True)),
        "game_id": [campaign.game_id],
        "kind": ["csv", "markdown", "json"],
        "size": ["large", "small"],
        "evening_key": ["opening"],
        "token": ["spectating", campaign.invite_token],
        "scene_id": [uuid4()],
        "request_id": [uuid4()],
    }
    for route in routes:
        own = values | {"entry_id": [table.handout.uuid]} if route == "handout-picture" else values
        for chosen in product(*(own[name] for name in ROUTES[route])):
            yield route, reverse(route, kwargs=dict(zip(ROUTES[route], chosen, strict=True)))


def fetched(table, client, routes, query=None):
    for route, address in addresses(table, routes):
        response = client.get(address, query)
        content = unpacked(response.getvalue())
        if response.get("Content-Type", "").startswith("text/html"):
            assert MARKUP.encode() not in content, f"{route} shows someone's text as markup"
        yield route, content


def feed(table, **who):
    """Only `says`, which is given to screen readers as text, is not HTML."""
    _, events = streamed(table, **who)
    assert MARKUP not in re.sub(r'"says": "(\\.|[^"\\])*"', "", events)
    return "feed", events.encode()


def surfaces(table, who, routes=READERS):
    """All that this person can be sent."""
    if who == "spectator":
        yield from fetched(table, Client(), routes, {"watch": "spectating"})
        yield feed(table, token="spectating")
        yield "drafted recap", journal.draft(table).encode()
        return
    person = getattr(table, who)
    if member := table.campaign.members.filter(user=person.user).first():
        person.client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {token_create(member=member, name='Bot')}"
        yield feed(table, user_id=person.user.pk, seat_id=member.pk, is_gm=member.is_gm)
    yield from fetched(table, person.client, routes)


def as_a_player(table, who):
    gm, seat = table.gm, getattr(table, who).member.pk
    yield from fetched(table, gm.client, SEEN_AS_A_PLAYER, {"as": seat})
    yield feed(table, user_id=gm.user.pk, seat_id=gm.member.pk, is_gm=True, viewing_as=seat)


def places_by_secret(table, contents):
    places = defaultdict(set)
    for place, content in contents:
        for name in table.found_in(content):
            places[name].add(place)
    return places


def check(table, who, contents):
    places = places_by_secret(table, contents)
    allowed = set(table.readers) if who == "gm" else table.may_read(who)
    leaked = {name: where for name, where in places.items() if name not in allowed}
    assert (who, leaked, allowed - places.keys()) == (who, {}, set())
    return places


def check_searches(table, who):
    """A search for another's secret gives the page that one for an unused word does, counts and all."""
    person, allowed = getattr(table, who), table.may_read(who)

    def results(name):
        return comparable(person.text("history", words=word(name))).replace(word(name), "")

    nothing = results("unused")
    in_the_log = [name for name in table.readers if table.campaign.entries.filter(words__icontains=word(name))]
    with_results = {name for name in in_the_log if results(name) != nothing}
    assert with_results <= allowed
    return with_results


@pytest.mark.parametrize("who", ["gm", *EVERYONE, "outsider"])
def test_each_person_finds_their_own_secrets_and_no_other(table, who):
    check(table, who, surfaces(table, who))


@pytest.mark.parametrize("who", ["owner", "other"])
def test_a_gm_who_looks_as_a_player_finds_what_the_player_does(table, who):
    check(table, who, as_a_player(table, who))


def test_a_reader_finds_a_secret_on_each_surface_that_should_have_it(table):
    places = places_by_secret(table, surfaces(table, "other", HOLDING_SECRETS))
    log = {"table", "feed", "history", "older", "entry", "log-export", "api:log", "account-export"}
    dossier = {"own-dossier", "dossier", "dossier-export", "account-export"}
    evening = {"journal-evening", "journal-export", "account-export"}
    assert places["whisper"] >= log
    assert places["calledquestion"] & places["calledanswer"] >= log | dossier | evening
    assert places["handouttitle"] & places["handouttext"] >= log | dossier
    assert places[PICTURE] >= {"handout-picture", "dossier-export"}
    assert places["otherdossier"] >= dossier
    assert places["otherjournal"] >= evening


def test_a_search_neither_finds_nor_counts_anothers_secret(table):
    in_the_link = {"link", "lurker"} if table.has_telepathy else set()
    assert check_searches(table, "third") == {"whisper", *in_the_link}
    assert check_searches(table, "other") >= {"togm", "whisper", "spoken", "calledanswer", "handouttitle"}
    assert check_searches(table, "owner") >= {*in_the_link, "blindquestion", "blindanswer", "ofspy", "gmanswer"}


def test_discord_gets_only_what_is_shared(table, discord):  # noqa: F811
    table.owner.do("share", table.of_the_hidden)
    Webhook.objects.update(sent=0)
    for _ in range(table.campaign.log_length):
        Webhook.objects.update(due_at=timezone.now())
        deliver()
    assert Webhook.objects.get().sent == table.campaign.log_length
    assert table.found_in(str(discord.received).encode()) == {"publicquestion", "ofspy"}


def reveal(table):
    """The spy had a part in one roll, and so is named once that is revealed."""
    for roll in (table.rolls["private"], table.rolls["blind"], table.rolls["gm"], table.with_the_spy):
        table.gm.do("reveal", roll)
    table.let_read("hiddenname", *EVERYONE)


def share(table):
    table.owner.do("share", table.replies["blind"])
    table.owner.do("share", table.rolls["private"])
    table.gm.do("share", table.of_the_hidden)
    table.let_read("blindquestion blindanswer privatequestion publicquestion ofspy", *EVERYONE)


def undo(table):
    for shared in (table.replies["blind"], table.rolls["private"], table.of_the_hidden):
        table.gm.do("undo", table.owner.do("share", shared))
    table.owner.do("share", table.replies["private"])
    for entry in (table.replies["private"], table.handout, table.whisper):
        table.gm.do("undo", entry)
    table.keep_from("privateanswer", "owner")
    table.keep_from("whisper", "third", "other")
    table.keep_from(f"handouttitle handouttext handoutdescription {PICTURE}", "other")


def overrule(table):
    for roll, outcome in product(table.rolls.values(), ["failure", "success"]):
        table.gm.do("overrule", roll, outcome=outcome)


def change_hands(table):
    """The dossier goes with the character, and the log stays with the seat."""
    for character in (table.seer, table.friend):
        seen = {"initial-seat": character.seat_id, "initial-visibility": "open"}
        table.gm.do("manage", character, seat=table.third.member.pk, visibility="open", **seen)
    table.keep_from("ownerdossier", "owner")
    table.keep_from("otherdossier", "other")
    asked = [f"{roll}{part}" for roll in ("public", "private", "blind", "called") for part in ("question", "answer")]
    table.let_read(" ".join(asked), "third")
    table.let_read("ofspy gmanswer ownerdossier otherdossier", "third")
    table.let_read(f"handouttitle handouttext handoutdescription {PICTURE}", "third")
    if table.has_telepathy:
        table.say_in_link(table.third, table.plant("linksince", "third"))
    table.gm.do("character-visibility", table.seer, visibility="hidden")
    table.gm.change(table.seer, "name", table.plant("newname", "third"))
    table.gm.do("reply", table.rolls["public"], text=table.plant("answersince", "third"))


def leave(table):
    """One leaves with copies of their characters, and the other comes back to a new seat."""
    for who in ("owner", "other"):
        player = getattr(table, who)
        player.do("member-remove", player.member)
        table.keep_from(" ".join(table.readers), who)
    table.other.client.post(reverse("join", args=[table.campaign.invite_token]), {"name": "Other"})
    assert table.campaign.members.filter(user=table.other.user).exists()


def be_a_gm_for_a_while(table):
    """They keep what they would have read as a player, and nothing else."""
    third = table.third
    table.gm.do("member-role", third.member, role="gm")
    assert table.found_in(third.text("table").encode()) >= {"togm", "blindanswer", "hiddenname"}
    third.text("journal-evening", "opening")
    third.do("reply", table.rolls["public"], text=table.plant("cogmanswer", "owner"), subject=table.spy.pk)
    table.other.do("note", text=table.plant("togms", "other"), to="gm")
    if table.has_telepathy:
        table.say_in_link(table.owner, table.plant("linkmeanwhile", "owner", "third"))
    for_the_spy = third.do("roll", actor=table.spy.pk, action=table.actions.check, question="Is it safe?")
    table.gm.do("member-role", third.member, role="player")
    table.gm.do("reply", for_the_spy, text=table.plant("tothespy"))


def delete_characters(table):
    """What was written in a deleted character's dossier is still in its player's own data."""
    for character in (table.spy, table.speaker, table.foe, table.seer):
        table.gm.do("character-delete", character)


@pytest.mark.parametrize(
    "change", [reveal, share, undo, overrule, change_hands, leave, be_a_gm_for_a_while, delete_characters]
)
def test_secrets_are_kept_after(table, change):
    change(table)
    for who in EVERYONE:
        check(table, who, surfaces(table, who, HOLDING_SECRETS))
    check_searches(table, "third")


def test_no_refusal_tells_a_secret_thing_from_one_that_does_not_exist(table):
    third, campaign = table.third, table.campaign

    def replies(routes, id):
        for route in routes:
            ids = {"campaign_id": table.id, "size": "large"}
            address = reverse(route, kwargs={name: ids.get(name, id) for name in ROUTES[route]})
            for response in (third.client.get(address), third.client.post(address)):
                yield route, response.status_code, comparable(response.text.replace(str(id), ""))

    def attempts(ref):
        for response in (
            third.post("note", text="Hello", speaker=ref),
            third.post("dossier-note", table.bystander, subject=ref, text="Hm", was=""),
            third.get("own-dossier", of=ref),
            third.get("history", character=ref),
        ):
            yield response.status_code, comparable(response.text.replace(str(ref), ""))

    of_entries = [route for route, names in ROUTES.items() if "entry_id" in names]
    of_characters = [route for route, names in ROUTES.items() if "character_id" in names]
    unknown = list(replies(of_entries, uuid4()))
    secret_entries = campaign.entries.exclude(pk__in=campaign.entries.shown_to(third.viewer))
    assert {table.handout, table.replies["public"], table.rolls["blind"]} <= set(secret_entries)
    for entry in secret_entries:
        assert list(replies(of_entries, entry.uuid)) == unknown
    assert list(replies(of_characters, table.spy.pk)) == list(replies(of_characters, uuid4()))
    assert list(attempts(table.spy.pk)) == list(attempts(uuid4()))


def test_secret_activity_changes_no_letter_of_a_players_pages(table):
    """Those that are fetched again by themselves are among them: the dossier, and the odds."""
    third, gm, owner = table.third, table.gm, table.owner
    brute = table.add(table.sheet(table.foe).model_dump(mode="json", exclude={"ref"}), visibility="stage")
    stun = {"actor": table.seer.pk, "action": table.actions.stun, "targets": [brute.pk]}
    attack = table.actions.attack
    owner.do("roll", audience="public", **stun)

    def sent():
        pages = [third.text(name) for name in ("table", "history", "own-dossier", "journal")]
        pages += [third.text(name, "opening") for name in ("journal-evening", "journal-export")]
        pages += [third.text("roller", action=attack, targets=brute.pk, **more) for more in ({}, {"best": ""})]
        return [*map(comparable, pages), journal.draft(table)]

    before = sent()
    for audience in ("private", "blind"):
        roll = owner.do("roll", question="Who?", **stun | {"audience": audience, "targets": [table.seer.pk]})
        gm.do("undo", gm.do("reply", roll, text="Him", subject=brute.pk))
        gm.do("dismiss", roll)
        gm.do("undo", gm.roll(table.foe, attack, brute, audience=audience, modifier=-9))
    gm.do("reply", table.rolls["public"], text="And more")
    gm.do("undo", table.handout)
    if table.has_telepathy:
        gm.post("secrets", brute, field="thoughts", value="Run", was="")
    table.other.do("note", text="Psst", to=str(owner.member.pk))
    owner.do("dossier-note", table.seer, subject=brute.pk, text="Big", was="")
    journal.write(owner, "note", "opening", "More")
    journal.write(gm, "recap", "opening", "Another draft", change="save")
    assert sent() == before
