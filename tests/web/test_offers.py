"""A success offers the GM the layers that it reached, and nothing is sent unasked."""

import pytest
from bs4 import BeautifulSoup

from characters.services import secrets_prepare
from play.demo import demo_create
from play.demo_secrets import demo_hint
from play.models import Kind
from play.questions.waiting import waiting_questions
from rules.layers import SECRET_LENGTH
from tests.live_page import LivePage, deliver
from tests.sheets import every_power, person

WINS, LOSES = [6] * 8 + [1] * 4, [2] * 12  # for a telepath with four dice a roll, and those who resist


@pytest.fixture
def reader(table):
    texts = {layer.id: f"planted {layer.id}" for layer in table.foe.layers}
    secrets_prepare(viewer=table.gm.viewer, prepared=[(table.foe, texts)])
    return table.add(every_power(level=4), table.owner)


def offers(table, *page):
    """The forms of the offers on one of the GM's pages, as they would be sent."""
    forms = BeautifulSoup(table.gm.text(*page or ["table"]), "html.parser").select("form.offer")
    return [{"subject": form.input["value"], "text": form.textarea.text} for form in forms]


def offered(table, *page):
    return [offer["text"].replace("planted ", "").split() for offer in offers(table, *page)]


@pytest.mark.parametrize(
    ("action", "options", "layers"),
    [
        ("mind-reading", {"effect": "poor"}, None),
        ("mind-reading", {"effect": "basic"}, ["thoughts"]),
        ("mind-reading", {"effect": "powerful"}, ["thoughts", "recent-memories"]),
        ("mind-reading", {"effect": "near-complete"}, ["thoughts", "recent-memories", "buried-memories"]),
        ("empathy", {"effect": "powerful"}, ["strongest-feeling", "other-feelings"]),
        ("aura-reading", {"detail": "fuzzy"}, ["aura"]),
        ("locate-mind", {"effect": "strong"}, None),
    ],
)
def test_a_success_offers_exactly_what_it_reached(table, reader, dice, action, options, layers):
    dice(*WINS)
    roll = table.owner.roll(reader, action, table.foe, **options)
    assert roll.resolved.outcome == "success"
    assert offered(table) == ([layers] if layers else [])
    assert table.last == roll
    assert "planted" not in table.owner.text("table") + table.owner.text("entry", roll)


def test_an_object_offers_its_impressions(table, reader, dice):
    knife = table.add(person("Knife", kind="object"))
    secrets = {"strong-impressions": "Rage", "faint-impressions": "Bread"}
    secrets_prepare(viewer=table.gm.viewer, prepared=[(knife, secrets)])
    dice(*WINS)
    table.owner.roll(reader, "psychometry", knife, detail="moderate")
    assert offered(table) == [["Rage"]]
    assert "1 deeper secret not reached" in table.gm.text("table")


def test_what_is_sent_is_marked_until_it_is_undone(table, reader, dice):
    dice(*WINS)
    roll = table.owner.roll(reader, "mind-reading", table.foe)
    assert "2 deeper secrets not reached" in table.gm.text("table")
    reply = table.gm.do("reply", roll, **offers(table)[0])
    page = table.owner.text("table")
    assert "planted thoughts" in page
    assert "planted recent" not in page
    assert "current thoughts" not in page.lower()
    assert "planted" not in table.other.text("table")
    assert offered(table) == []
    assert "Send again" in table.gm.text("reply", roll)
    table.gm.do("undo", reply)
    assert offered(table) == [["thoughts"]]
    table.gm.do("reply", roll, subject=table.foe.pk, text="Less than that")
    assert "<b>You sent:</b> Less than that" in table.gm.text("reply", roll)


def test_the_offer_follows_overrules_and_undo(table, reader, dice):
    dice(*LOSES)
    roll = table.owner.roll(reader, "mind-reading", table.foe)
    assert offered(table, "reply", roll) == []
    overrule = table.gm.do("overrule", roll, target=table.foe.pk, outcome="success")
    assert offered(table) == [["thoughts"]]
    table.gm.do("undo", overrule)
    assert offered(table, "reply", roll) == []
    dice(*WINS)
    roll = table.owner.roll(reader, "mind-reading", table.foe)
    overrule = table.gm.do("overrule", roll, target=reader.pk, outcome="failure")
    assert offered(table, "reply", roll) == []
    table.gm.do("undo", overrule)
    table.gm.do("undo", roll)
    assert offered(table) == offered(table, "reply", roll) == []


def test_a_fumble_that_is_rolled_again_offers_what_it_then_reached(table, reader, dice):
    lucky = table.add(every_power("Lucky", level=4, traits=["lucky"]), table.owner)
    dice(1, 1, 1, 1)
    roll = table.owner.roll(lucky, "mind-reading", table.foe)
    dice(*WINS)
    table.owner.do("reroll", roll)
    assert offered(table) == [["thoughts"]]


def test_each_of_several_minds_has_its_own_offer_and_waits_for_it(table, reader, dice):
    table.set(house_rules={"several_minds": True})
    clerk, null = table.add(person("Clerk")), table.add(person("Null", traits=["neutral-mind"]))
    secrets_prepare(viewer=table.gm.viewer, prepared=[(clerk, {"thoughts": "Lunch"}), (null, {"thoughts": "Never"})])
    dice(*WINS, 1, 1, 1, 1)
    roll = table.owner.roll(reader, "mind-reading", table.foe, clerk, null)
    assert offered(table) == [["thoughts"], ["Lunch"]]
    first, second = offers(table)
    assert table.gm.do("reply", roll, **second).targets == [clerk.ref]
    assert waiting_questions(table.gm.viewer).count == 1
    table.gm.do("reply", roll, **first)
    assert waiting_questions(table.gm.viewer).count == 0


def test_three_full_layers_fit_in_one_reply(table, reader, dice):
    full = {layer.id: "x" * SECRET_LENGTH for layer in table.foe.layers}
    secrets_prepare(viewer=table.gm.viewer, prepared=[(table.foe, full)])
    dice(*WINS)
    roll = table.owner.roll(reader, "mind-reading", table.foe, effect="near-complete")
    assert table.gm.do("reply", roll, **offers(table)[0]).kind == Kind.REPLY


def test_the_demo_hint_follows_the_log_and_then_leaves(table, dice):
    gm = table.gm
    demo = demo_create(user=gm.user, game=table.campaign.game)
    table.id, gm.member = demo.pk, demo.members.get()
    hint = demo_hint(gm.viewer)
    assert hint.step == "roll"
    assert "Try this first" not in table.join("Player").text("table")
    dice(*LOSES)
    roll = gm.roll(hint.reader, "mind-reading", hint.subject)
    assert demo_hint(gm.viewer).step == "overrule"
    gm.do("overrule", roll, target=hint.subject.pk, outcome="success")
    assert demo_hint(gm.viewer).step == "send"
    gm.do("reply", roll, **offers(table)[0])
    assert demo_hint(gm.viewer).step == "done"
    gm.roll(hint.reader, "mind-reading", hint.subject)
    assert demo_hint(gm.viewer) is None


def test_a_failure_that_was_answered_waits_again_once_it_is_made_a_success(table, reader, dice):
    dice(*LOSES)
    roll = table.owner.do("roll", actor=reader.pk, action="mind-reading", targets=[table.foe.pk], question="Who?")
    table.gm.do("reply", roll, text="Only static.")
    page = LivePage(table, table.gm)
    overrule = table.gm.do("overrule", roll, target=table.foe.pk, outcome="success")
    assert offered(table) == [["thoughts"]]
    deliver(table, [page])
    live, reloaded = page.views()
    assert live == reloaded
    table.gm.do("undo", overrule)
    assert waiting_questions(table.gm.viewer).count == 0
    table.gm.do("overrule", roll, target=table.foe.pk, outcome="success")
    table.gm.do("reply", roll, text="Less than was prepared.")
    assert waiting_questions(table.gm.viewer).count == 0
