"""Questions and replies are planted, and looked for in all that anyone but their roller and the GM is sent."""

import re

import pytest
from django.test import Client

from campaigns.visibility import Viewer
from exchange.api.tokens import token_create
from exchange.discord.wording import message
from play.live.deliveries import deliveries
from play.live.watchers import Watcher
from play.log import history
from play.log.search import Search, results_page
from play.models import Kind, Pending
from tests.sheets import every_power
from tests.web.test_leaks import everything, streamed

PLANTED = re.compile(r"Planted\w+")


def plant(table):
    table.set(spectator_token="spectating", defenders_roll=True)
    gm, owner, adept = table.gm, table.owner, table.add(every_power(), table.owner)
    reading = {"actor": adept.pk, "action": "mind-reading", "targets": [table.foe.pk]}
    for audience in ("public", "private", "blind"):
        asked = owner.do("roll", question=f"PlantedQuestion{audience}", audience=audience, **reading)
        gm.do("reply", asked, text=f"PlantedReply{audience}")
        if audience != "public":
            gm.do("reveal", asked)
    gm.do("undo", owner.do("share", gm.do("reply", asked, text="PlantedUnshared")))
    gm.do("call", action="attribute-roll", who=[adept.pk])
    gm.do(
        "reply", owner.do("answer", Pending.objects.get(), ref=adept.pk, question="PlantedCall"), text="PlantedCalled"
    )
    attack = {"actor": table.hero.pk, "action": "weapon-attack", "targets": [table.friend.pk], "o-multiplier": 1}
    owner.do("roll", question="PlantedWaiting", **attack)


def planted_in(texts):
    return {marker for _, text in texts for marker in PLANTED.findall(text)}


@pytest.mark.slow
def test_no_question_or_reply_leaks(table):
    plant(table)
    other, spectator = table.other, Viewer(table.campaign)
    assert len(planted_in([("", table.gm.text("table"))])) == 9  # the attack that waits has no card yet
    texts = [*everything(table, other.client), *everything(table, Client(), {"watch": "spectating"})]
    headers = {"Authorization": f"Bearer {token_create(member=other.member, name='t')}"}
    texts += [(path, Client().get(f"/api/v1/{path}", headers=headers).text) for path in ("log", "defences")]
    texts += [streamed(table, user_id=other.user.pk, seat_id=other.member.pk), streamed(table, token="spectating")]
    texts += [("as", table.gm.text(url, **{"as": other.member.pk})) for url in ("table", "history")]
    texts += [("discord", message(card)) for card in history.page(spectator).cards]
    assert planted_in(texts) == set()
    replies = table.campaign.entries.filter(kind=Kind.REPLY)
    assert not [reply for reply in replies for _, text in texts if str(reply.uuid) in text and "next=" not in text]
    assert not results_page(other.viewer, Search(words="planted")).cards
    assert results_page(table.owner.viewer, Search(words="PlantedReplyblind")).cards


def test_a_reply_and_a_dismissal_send_others_nothing(table):
    asked = table.owner.do("roll", actor=table.hero.pk, action="attribute-roll", question="Is it locked?")

    def sent(person, do, news):
        watcher = Watcher(
            table.id, table.campaign.log_length, page="table", user_id=person.user.pk, seat_id=person.member.pk
        )
        (first,), _ = deliveries(table.id, [watcher], set())
        watcher.digests = first.digests
        do()
        return deliveries(table.id, [watcher], {(news, "")})[0][0].data

    assert not sent(table.owner, lambda: table.gm.do("dismiss", asked), "questions")
    assert not sent(table.other, lambda: table.gm.do("reply", asked, text="Bolted"), "log")
    assert not sent(table.other, lambda: table.gm.do("undo", table.last), "log")
    assert b"Barred" in sent(table.owner, lambda: table.gm.do("reply", asked, text="Barred"), "log")


def test_the_api_and_the_exports_carry_them_to_the_roller(table):
    headers = {"Authorization": f"Bearer {token_create(member=table.owner.member, name='t')}", "Idempotency-Key": "k"}
    request = {"actor": table.hero.ref, "action": "attribute-roll", "question": "Is it locked?"}
    rolled = Client().post("/api/v1/rolls", request, content_type="application/json", headers=headers).json()["entry"]
    reply = table.gm.do("reply", table.last, text="Bolted\n# twice")
    newest = Client().get("/api/v1/log", headers=headers).json()["entries"][0]
    assert rolled["question"] == newest["question"] == "Is it locked?"
    assert (newest["kind"], newest["text"], newest["about"]) == ("reply", "Bolted\n# twice", rolled["id"])
    for kind in ("csv", "markdown", "json"):
        exported = table.owner.text("log-export", kind)
        assert "Is it locked?" in exported
        assert "Bolted" in exported
    table.owner.do("share", reply)
    assert message(history.page(Viewer(table.campaign)).cards[0]).splitlines() == [
        "**Owner shares what Telepath learnt**",
        "Question: “Is it locked?”",
        "Answer: “Bolted \\# twice”",
    ]
