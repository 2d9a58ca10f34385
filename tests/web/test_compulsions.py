"""Who may read the order or the feeling that a telepath leaves on a mind."""

import pytest
from django.test import Client

from campaigns.visibility import Viewer
from exchange.discord.wording import message
from play.live.deliveries import deliveries
from play.live.watchers import Watcher
from play.log import history
from play.models import Entry
from tests.sheets import every_power, person
from tests.web.test_leaks import comparable, everything, streamed

WORDS = "Xylophone"
TYPED = {"domination": "order", "empathic-projection": "feeling"}


@pytest.fixture
def adept(table):
    return table.add(every_power(CRE=3), table.owner)


def compel(table, adept, target, action="domination", **more):
    options = {"duration": "minute", "modifier": 20, TYPED[action]: WORDS} | more
    if action == "empathic-projection":
        options["already_felt"] = 3
    return table.owner.roll(adept, action, target, **options)


def places(table, who):
    texts = [
        *everything(table, who.client, member=who.member),
        streamed(table, user_id=who.user.pk, seat_id=who.member.pk, is_gm=who.member.is_gm),
    ]
    found = {place for place, text in texts if WORDS in text}
    return found | ({"search"} if who.get("history", words=WORDS).context["page"].cards else set())


@pytest.mark.parametrize(("action", "audience"), [("domination", "public"), ("empathic-projection", "auto")])
@pytest.mark.slow
def test_the_words_leak_to_nobody(table, adept, dice, action, audience):
    table.set(spectator_token="spectating")
    table.reply, table.brute, third = "mental-stun", table.friend, table.join("Third")
    dice(*[4] * 6, *[1] * (2 if action == "domination" else 4))
    entry = compel(table, adept, table.friend, action, audience=audience)
    table.gm.post("reveal", entry)
    table.gm.do("step", step="pass-time")
    for who in (table.gm, table.owner):
        assert {table.url("table"), table.url("sheet", table.friend), "search", "feed"} <= places(table, who)
    onlookers = [*everything(table, Client(), {"watch": "spectating"}), streamed(table, token="spectating")]
    onlookers += [("discord", message(card)) for _, card in history.walk(Viewer(table.campaign), Entry.objects.all())]
    assert [place for place, text in onlookers if WORDS in text] == []
    assert (places(table, table.other), places(table, third)) == (set(), set())
    assert WORDS not in table.gm.text("table", **{"as": table.other.member.pk})


def test_an_unfelt_order_sends_its_target_nothing(table, adept):
    watcher = Watcher(table.id, table.last.seq if table.last else 0, table.other.user.pk, table.other.member.pk)
    deliveries(table.id, [watcher], set())[0][0].hand_over()
    before = comparable(table.other.text("table"))
    compel(table, adept, table.friend)
    assert deliveries(table.id, [watcher], {("table", "")})[0][0].data == b""
    assert comparable(table.other.text("table")) == before


@pytest.mark.parametrize("senses_it", [True, False])
def test_a_target_who_senses_it_or_is_shown_it_reads_the_order_but_not_whose_it_is(table, adept, senses_it):
    victim = table.add(every_power("Victim") if senses_it else person("Victim"), table.other)
    compel(table, adept, victim, **({} if senses_it else {"tell_target": "on"}))
    assert f"Order: “{WORDS}”<" in table.other.text("sheet", victim)
    assert WORDS not in table.join("Third").text("sheet", victim)


def test_it_shows_on_a_closed_sheet_and_ends_with_the_power(table, adept):
    brute = table.add(person("Brute"), visibility="stage")

    def shown():
        return f"Order: “{WORDS}”, from Adept" in table.owner.text("sheet", brute)

    entry = compel(table, adept, brute)
    assert shown()
    overrule = table.gm.do("overrule", entry, outcome="failure")
    assert not shown()
    table.gm.do("undo", overrule)
    assert shown()
    step = table.gm.do("step", step="pass-time", span="minute")
    assert not shown()
    table.gm.do("undo", step)
    compel(table, adept, brute, order="Sit")
    assert (shown(), "Order: “Sit”" in table.owner.text("sheet", brute)) == (False, True)


def test_an_overrule_to_success_leaves_the_order(table, adept):
    entry = compel(table, adept, table.foe, modifier=-20)
    assert WORDS not in table.gm.text("sheet", table.foe)
    table.gm.do("overrule", entry, outcome="success")
    assert WORDS in table.gm.text("sheet", table.foe)
