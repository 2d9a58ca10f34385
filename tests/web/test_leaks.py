"""Markers are planted in everything secret, and looked for in everything that anyone but the GM is sent."""

import json
import re

import pytest
from django.db import transaction
from django.test import Client
from django.urls import reverse

from campaigns.visibility import Viewer
from characters.models import Character
from exchange.api.tokens import token_create
from exchange.discord.wording import message
from play.live.deliveries import deliveries
from play.live.watchers import Watcher
from play.log import history
from play.models import Entry, Pending, Place
from tests.files import unpacked
from tests.sheets import bot, every_power, morph, person
from tests.staging import prepared
from tests.table import Table

# Long numbers appear by chance in ids and keys, which are taken out first.
NOISE = re.compile(
    r"[0-9a-f]{8}-[0-9a-f-]{27}|[0-9a-f]{16,}|[A-Za-z0-9]{64}|again-\d+|\d\d:\d\d:\d\d\.\d+|<svg.*?</svg>"
    r"|/\d{5,}(?![0-9a-f]*-)|\d{5,}/"
)
# A threshold is at most 99, so it is known by the words around it.
BLIND_THRESHOLD = r"(?:threshold|difficulty)\W{1,8}77\b|\b77 \(needs|needs 7[78]\+"
MARKERS = re.compile(rf"secret\w*|7,?77\d|8,?88\d|9,?99[0-8]|{BLIND_THRESHOLD}", re.IGNORECASE)


def plant_gear(table):
    gm, gun = table.gm, {"kind": "weapons", "skill": "small-arms", "multiplier": 7773, "base_range_m": 5}
    gm.do("gear", table.spy, change="create", name="SecretGun", note="SecretSerial", **gun)
    gm.do("gear", table.spy, change="hand-over", kind="weapons", item="custom:SecretGun", receiver=table.brute.pk)
    gm.do("gear", table.brute, change="create", kind="armor_items", name="SecretVest", armor=7774)
    gm.do("gear", table.brute, change="take-off", kind="armor_items", item="custom:SecretVest")
    gm.do("gear", table.brute, change="create", kind="gear", name="SecretKey", quantity=2)
    second_foe = table.add(person("Lookout"), visibility="stage")
    gm.do("undo", gm.do("gear", table.brute, change="hand-over", kind="gear", item="SecretKey", receiver=second_foe.pk))
    gm.do("gear", table.spy, change="create", kind="gear", name="Letter", quantity=7775)
    gm.do("gear", table.spy, change="hand-over", kind="gear", item="Letter", quantity=2, receiver=table.hero.pk)
    table.owner.do("gear", table.hero, change="hand-over", kind="gear", item="Letter", receiver=table.brute.pk)


def plant_scenes(table, villain):
    """The spy starts hidden in the staged one, and the other waits."""
    cast = {table.spy: {"place": "Roof", "starts_hidden": True}, table.brute: {"place": "Gate"}, table.foe: {}}
    staged = prepared(table, "The depot", cast, ["Gate", "Roof"], gm_notes="SecretTrap", read_aloud="Rain falls.")
    cast = {table.add(villain, visibility="hidden"): {"place": "SecretVault"}, table.hero: {"place": "SecretVault"}}
    words = {"gm_notes": "SecretTwist", "read_aloud": "SecretOpening"}
    table.waiting_scene = prepared(table, "SecretLair", cast, ["SecretVault"], **words)
    table.gm.do("stage", scene=staged.pk)
    table.gm.do("undo", table.gm.do("presence", off=table.spy.pk))


def planted(game, dice):
    table = Table(game)
    gm, other = table.gm, table.other
    table.set(spectator_token="spectating", harm="at-once")
    if game == "silhouette":
        hidden = every_power("SecretSpy", armor=7771, notes="SecretNotes", CRE=3)
        staged = person(
            "Brute",
            {"pilot:SecretCraft": 2},
            ["neutral-mind", {"name": "SecretPerk", "points": 1}],
            armor=7772,
            notes="SecretPast",
        )
        attack, options, reply, faces = "weapon-attack", {"multiplier": 1}, "mental-stun", [6] * 6 + [1] * 2
    else:
        hidden = morph("SecretSpy", max_hp=7771, notes="SecretNotes")
        staged = bot("Brute", max_hp=7772, notes="SecretPast", descriptions={"standard-spec-ops-attack": "SecretWords"})
        attack, options, reply, faces = "standard-spec-ops-attack", {}, "standard-spec-ops-attack", [9] * 3
        gm.do("library", name="SecretScience", secret="on")
    table.reply = reply
    table.spy, table.brute = table.add(hidden, visibility="hidden"), table.add(staged, visibility="stage")
    Character.objects.update(gm_notes="SecretPlans", tags=["SecretTag"])
    other.change(table.friend, "private_notes", "SecretDebt")
    gm.change(table.foe, "private_notes", "SecretOrders")
    if game == "silhouette":
        plant_gear(table)
    plant_scenes(table, person("SecretVillain") if game == "silhouette" else bot("SecretVillain"))
    gm.do("encounter", move="start", who=[table.spy.pk, table.brute.pk, table.hero.pk])
    gm.do("encounter", move="roll")
    for _ in range(4):
        gm.do("encounter", move="next")
    for audience in ("private", "blind"):
        for who, actor in ((gm, table.foe), (other, table.friend)):
            gm.do("undo", who.roll(actor, "free-roll", formula="d2+8881", audience=audience))
    table.owner.roll(table.hero, "free-roll", formula="d2+4441+4441", audience="blind")
    gm.roll(table.brute, "free-roll", formula="d2+8885", audience="private")
    gm.roll(table.spy, "free-roll", formula="d2+8887")
    gm.roll(table.foe, attack, table.spy, **options)
    gm.do("undo", gm.do("overrule", gm.roll(table.spy, attack, table.brute, waive="on", **options), damage=9991))
    dice(*faces)
    table.owner.roll(table.hero, reply, table.brute)
    if game == "silhouette":
        dice(6, 6, 1, 1)
        table.ambush = gm.roll(table.spy, attack, table.friend, multiplier=9991, modifier=5)
        gm.roll(table.brute, attack, table.foe, multiplier=9992, modifier=20, waive="on")
        telepath = table.add(every_power("Mesmer"))
        for victim in (table.add(person("Pawn"), table.owner), table.add(person("Clerk"))):
            order = {"order": "SecretCommand", "duration": "day", "modifier": 20, "waive": "on"}
            gm.roll(telepath, "domination", victim, **order)
    else:
        dice(9, 9, 9)
        table.ambush = gm.roll(table.spy, attack, table.friend, waive="on")
        gm.roll(table.brute, "set-hp", hp=7770)
    gm.do("overrule", table.ambush, target=table.spy.pk, damage=9993)
    gm.do(
        "call",
        action=table.campaign.game.called_rolls[-1],
        audience="blind",
        threshold=77,
        difficulty=77,
        who=table.hero.pk,
    )
    table.owner.do("answer", Pending.objects.get(), ref=table.hero.pk)
    gm.roll(table.foe, "give-condition", table.brute, name="SecretPoison", discreet="on", duration=1)
    gm.do("step", step="pass-time")
    table.set(defenders_roll=True)
    gm.roll(table.spy, attack, table.hero, waive="on", **options)
    return table


def everything(table, client, query=None, member=None):
    """Every response that this client can get about the campaign, as text."""
    characters, entries = list(table.campaign.characters.all()), list(table.campaign.entries.all())
    pages = ("table", "roller", "history", "older", "people", "table-reference", "connections")
    pages += ("roster", "matchups", "call", "house-rules", "library", "character-join", "campaign-export")
    pages += ("stage", "presence", "encounter", "prepare")
    urls = [table.url(name) for name in pages] + ["/", "/watch/spectating/", reverse("account-export")]
    urls += [table.url("prepare-scene", scene) for scene in table.campaign.scenes.all()]
    urls += [table.url("log-export", kind) for kind in ("csv", "markdown", "json")]
    urls += [
        table.url(name, c)
        for c in characters
        for name in ("sheet", "builder", "gear", "manage", "experience", "character-export")
    ]
    urls += [table.url(name, entry) for entry in entries for name in ("entry", "overrule")]
    asks = [(url, {}) for url in urls]
    asks.append((table.url("gear", table.hero), {"change": "hand-over", "kind": "gear", "item": "Letter"}))
    for character in characters:
        asks += [
            (table.url("roller"), {"targets": character.pk} | more)
            for more in ({}, {"best": ""}, {"actor": character.pk})
        ]
    for url, data in asks:
        content = client.get(url, data | (query or {})).getvalue()
        yield url, unpacked(content).decode()
    for character in characters:
        for data in (
            {"actor": character.pk, "action": "free-roll"},
            {"actor": table.hero.pk, "action": "none", "targets": character.pk},
        ):
            if character != table.hero or "targets" in data:
                yield "refusal", client.post(table.url("roll"), data).text
    if member:
        headers = {"Authorization": f"Bearer {token_create(member=member, name='t')}"}
        for path in ("roster", "log?limit=200", *(f"characters/{character.pk}" for character in characters)):
            yield path, Client().get(f"/api/v1/{path}", headers=headers).text
        attack = {"actor": table.hero.ref, "action": table.reply, "targets": [table.brute.ref]}
        yield "odds", Client().post("/api/v1/odds", attack, content_type="application/json", headers=headers).text


def streamed(table, **who):
    (delivery,), *_ = deliveries(
        table.id, [Watcher(table.id, 0, page="watch" if "token" in who else "table", **who)], set()
    )
    return "feed", delivery.data.decode()


def found(table, texts):
    ids = [table.spy.ref, *(str(entry.uuid) for entry in Entry.objects.filter(for_all=False, witnesses=[]))]
    ids += [str(row.pk) for row in (table.waiting_scene, *table.waiting_scene.places.all())]
    hits = set()
    for place, text in texts:
        hits |= {(place, marker) for marker in MARKERS.findall(NOISE.sub("", text)) if marker.lower() != "secret"}
        # A refusal's sign-in link repeats the address that was asked for, which tells its asker nothing.
        unasked = re.sub(r'\?next=[^"]*', "", text)
        hits |= {(place, "a secret id") for id in ids if id in unasked}
    return hits


@pytest.mark.parametrize("game", ["silhouette", "psi-morphs"])
@pytest.mark.slow
def test_nothing_secret_leaks(db, dice, game):
    table = planted(game, dice)
    owner, gm = table.owner, table.gm
    seen_by_gm = {marker.replace(",", "").lower() for _, marker in found(table, everything(table, gm.client))}
    assert {
        "secretspy",
        "secretplans",
        "secretdebt",
        "secretpast",
        "7772",
        "8881",
        "8882",
        "8885",
        "8887",
        "77 (needs",
    } <= seen_by_gm
    assert {"secrettrap", "secretlair", "secrettwist", "secretopening", "secretvault", "secretvillain"} <= seen_by_gm
    assert {"secretpoison", *(["secretcommand"] if game == "silhouette" else [])} <= seen_by_gm
    player = [
        *everything(table, owner.client, member=owner.member),
        streamed(table, user_id=owner.user.pk, seat_id=owner.member.pk),
    ]
    spectator = [*everything(table, Client(), {"watch": "spectating"}), streamed(table, token="spectating")]
    spectator += [("discord", message(card)) for _, card in history.walk(Viewer(table.campaign), Entry.objects.all())]
    outsider = list(everything(table, table.outsider.client))
    assert (found(table, player), found(table, spectator), found(table, outsider)) == (set(), set(), set())
    assert all("Someone" in dict(texts)["feed"] for texts in (player, spectator))
    assert all("Brute" not in text for place, text in outsider if place != "/watch/spectating/")
    for words in ("SecretSpy", "8881", "8882", "8885", "9991"):
        assert owner.get("history", words=words).context["page"].cards == []
    assert owner.get("history", character=table.spy.pk).context["page"].cards == []
    as_player = {"as": owner.member.pk}
    assert (
        found(table, [(name, gm.text(name, **as_player)) for name in ("table", "roller", "history", "older")]) == set()
    )
    assert [card.words for card in gm.get("table", **as_player).context["page"].cards] == [
        card.words for card in owner.cards()
    ]


def comparable(text):
    return re.sub(r"\d\d:\d\d( UTC)?|\d{4}-\d\d-\d\dT[^\"]*", "", NOISE.sub("", text))


def test_secret_activity_leaks_no_count(table, dice):
    """What a player is sent is the same, to the letter, before and after."""
    table.gm.roll(table.foe, "attribute-roll")

    def sent():
        return [comparable(table.owner.text(name)) for name in ("table", "history")], history.newest(table.owner.viewer)

    before, position = sent(), table.last.seq
    watcher = Watcher(table.id, position, table.owner.user.pk, table.owner.member.pk)
    deliveries(table.id, [watcher], set())[0][0].hand_over()
    spy = table.add(every_power("Spy"), visibility="hidden")
    table.gm.roll(spy, "attribute-roll")
    table.gm.roll(spy, "mind-reading", table.friend)
    table.gm.do("undo", table.other.roll(table.friend, "attribute-roll", audience="private"))
    adept = table.gm.roll(table.foe, "close-mind", audience="private")
    assert deliveries(table.id, [watcher], {("table", "")})[0][0].data == b""
    assert (sent(), adept.seq > position) == (before, True)


@pytest.mark.slow
def test_nothing_tells_a_player_of_a_scene_in_preparation_or_of_where_the_hidden_are(table):
    """What a player is sent is the same, to the letter, whichever place a hidden character starts at."""
    spy = table.add(person("Spy"), visibility="hidden")
    headers = {"Authorization": f"Bearer {token_create(member=table.owner.member, name='t')}"}

    def sent():
        pages = [table.owner.text("table"), table.owner.text("roller", arm="mental-stun"), table.owner.text("history")]
        pages += [Client().get(f"/api/v1/{path}", headers=headers).text for path in ("roster", "log")]
        text = "".join(pages).replace(str(table.last.uuid), "") if table.last else "".join(pages)
        for place in Place.objects.all():
            text = text.replace(place.ref, place.name)
        return comparable(text)

    before = sent()
    cast = {
        table.hero: {"place": "Gate"},
        table.foe: {"place": "Gate", "side": "neutral"},
        spy: {"starts_hidden": True},
    }
    scene = prepared(table, "The depot", cast, ["Gate", "Yard", "Roof"], read_aloud="Rain falls.")
    assert sent() == before
    seen = []
    for place in (None, *scene.places.all()):
        with transaction.atomic():
            scene.cast.filter(character=spy).update(place=place)
            table.gm.do("stage", scene=scene.pk)
            seen.append(sent())
            transaction.set_rollback(True)
    assert seen[0] == seen[1] == seen[2] == seen[3] != before


def test_odds_leak_nothing_of_a_character_on_stage(table):
    def odds(data):
        target = table.add(data, visibility="stage")
        html = table.owner.text("roller", action="mental-stun", targets=target.pk) + table.owner.text(
            "roller", best="", targets=target.pk
        )
        target.delete()
        return comparable(html)

    weak = odds(person("Brute", WIL=-3))
    assert weak == odds(person("Brute", {"telepathy": 5}, ["neutral-mind"], WIL=3, BLD=5, armor=50))
    assert "The range starts from any foe" in weak


def test_immune_leaks_as_resisted(table, dice):
    cards = []
    for data, faces in ((person("Brute", traits=["neutral-mind"]), (1, 1)), (person("Brute", WIL=3), (6, 6))):
        target = table.add(data, visibility="stage")
        dice(6, 1, 1, 2, 1, 1, *faces)
        table.owner.roll(table.hero, "mental-stun", target)
        card = table.owner.cards()[0]
        cards.append((card.outcome, card.outcome_word, card.lines, card.target_outcomes[0].noticed))
    assert cards[0] == cards[1]
    assert cards[0][1] == "Resisted"
    assert len(table.owner.get("history", outcome="failure").context["page"].cards) == 2


def test_a_private_stun_leaks_only_its_harm_and_only_to_its_victim(table, dice):
    third = table.join("Third")
    dice(6, 1, 1, 6, 1, 1, 1, 2)
    table.owner.roll(table.hero, "mental-stun", table.friend)
    (card,) = table.other.cards()
    assert (card.summary, card.by, card.lines, card.changes[0].can_apply, third.cards()) == (
        "Someone",
        "",
        (),
        True,
        [],
    )


def test_private_notes_do_not_leak_through_a_hand_over(table):
    table.gm.change(table.foe, "private_notes", "A traitor")
    table.gm.do("manage", table.foe, visibility="open", seat=table.owner.member.pk)
    assert "traitor" not in table.owner.text("builder", table.foe) + json.dumps(
        table.owner.text("character-export", table.foe)
    )
    assert "traitor" in table.gm.text("manage", table.foe)


def test_the_end_of_a_private_power_leaks_nothing(table):
    tired = table.add(every_power(traits=["psionic-exhaustion"]), table.owner)
    table.owner.roll(tired, "precognition", duration="minute", modifier=9, audience="private")
    assert "Precognition" not in table.other.text("table")
    table.gm.do("step", step="rest")
    assert (table.labels(tired), [card.changes for card in table.other.cards()]) == ([], [()])


def test_initiative_leaks_nothing_of_a_hidden_driver(table):
    driver, car = table.add(person("Driver", PER=3), visibility="hidden"), table.add(person("Car", kind="vehicle"))
    Character.objects.filter(pk=car.pk).update(driver=driver)
    Character.objects.filter(pk=driver.pk).update(archived=True)
    table.gm.do("encounter", move="start", who=car.pk)
    table.gm.do("encounter", move="roll")
    assert (table.owner.cards()[0].lines, len(table.gm.cards()[0].lines)) == ((), 1)
