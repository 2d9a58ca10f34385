"""A roll's question, the GM's replies to it, and sharing them."""

import re
from dataclasses import replace

import pytest
from bs4 import BeautifulSoup

from campaigns.models import Campaign
from campaigns.visibility import Viewer
from characters.models import Character
from exchange.exports.log import log_entry
from play.log import history
from play.log.cards import render_card
from play.log.entries import card_of
from play.models import Kind, Pending
from play.questions.waiting import waiting_questions
from tests.files import exported, upload
from tests.sheets import every_power, person
from tests.web.test_feed import OpenPages

# Mind Reading in sight, for a moment, at Basic effect. Three dice for the threshold, three opposed, and the target's.
SUCCEEDS, FAILS = (6, 6, 6, 6, 6, 6, 1, 1), (2, 2, 2)


@pytest.fixture
def adept(table):
    return table.add(every_power(), table.owner)


@pytest.fixture
def read(table, adept, dice):
    def read(faces=SUCCEEDS, question="Who pays you?", target=None, by=None, **more):
        dice(*faces)
        data = {"actor": adept.pk, "action": "mind-reading", "targets": [(target or table.foe).pk]}
        return (by or table.owner).do("roll", question=question, **data, **more)

    return read


def waiting(table):
    return [asked.roll for asked in waiting_questions(table.gm.viewer).shown]


def page(person, url="table", *args, **query):
    return BeautifulSoup(person.text(url, *args, **query), "html.parser")


def test_a_question_and_its_reply_are_for_the_roller_until_shared(table, read):
    asked = read()
    reply = table.gm.do("reply", asked, text="The mayor")
    own = card_of(reply, table.owner.viewer)
    assert (own.story.sentence, own.question, own.reply) == (
        "The GM answers Adept about Guard (Mind Reading)",
        "Who pays you?",
        "The mayor",
    )
    assert [(card.id, card.question) for card in table.other.cards()] == [(asked.uuid, "")]
    shared = table.owner.do("share", reply)
    theirs = card_of(shared, table.other.viewer)
    assert (theirs.story.sentence, theirs.question, theirs.reply) == (
        "Owner shares what Adept learnt about Guard",
        "Who pays you?",
        "The mayor",
    )
    assert table.gm.do("share", reply) == shared


def test_sharing_a_question_shares_no_answer(table, read):
    asked = read()
    table.gm.do("reply", asked, text="The mayor")
    table.owner.do("share", asked)
    seen = table.other.text("table")
    assert ("Who pays you?" in seen, "The mayor" in seen) == (True, False)


def test_the_gm_sees_what_waits_beside_the_targets_notes(table, read):
    Character.objects.filter(pk=table.foe.pk).update(gm_notes="Owes the <b>mayor")
    read()
    (item,) = page(table.gm).select("#questions .asked")
    assert (item.q.text, item.select_one(".subject-note").text) == ("Who pays you?", "GM: Owes the <b>mayor")
    assert not page(table.owner).select("#questions")


@pytest.mark.parametrize(
    ("faces", "question", "audience", "waits"),
    [
        (SUCCEEDS, "", "public", True),
        (FAILS, "", "public", False),
        (FAILS, "  ", "private", False),
        (FAILS, "", "blind", True),
        (FAILS, "Why?", "public", True),
    ],
)
def test_what_waits(table, read, faces, question, audience, waits):
    asked = read(faces, question, audience=audience)
    assert waiting(table) == ([asked] if waits else [])


def test_an_npcs_reading_and_a_plain_roll_do_not_wait(table, dice):
    spy = table.add(every_power("Spy"))
    dice(*SUCCEEDS)
    assert table.gm.roll(spy, "mind-reading", table.foe).resolved.outcome == "success"
    table.owner.roll(table.hero, "attribute-roll")
    assert waiting(table) == []


def test_an_overrule_decides_whether_a_reading_waits_and_leaves_its_answers(table, read):
    asked = read(FAILS, "")
    overrule = table.gm.do("overrule", asked, target=table.foe.pk, outcome="success")
    assert waiting(table) == [asked]
    table.gm.do("undo", overrule)
    assert waiting(table) == []
    reply = table.gm.do("reply", asked, text="Nothing much")
    table.gm.do("overrule", asked, target=table.foe.pk, outcome="draw")
    assert card_of(reply, table.owner.viewer).reply == "Nothing much"


def test_undoing_the_last_answer_takes_it_back_and_the_question_waits_again(table, read):
    asked = read()
    first, second = (table.gm.do("reply", asked, text=text) for text in ("The mayor", "And the bishop"))
    table.owner.do("share", first)
    table.gm.do("undo", first)
    assert waiting(table) == []
    assert "The mayor" not in table.owner.text("table") + table.other.text("table")
    assert not page(table.owner, "history", words="mayor").select(".card")
    assert "The mayor" in table.gm.text("table")
    table.gm.do("undo", second)
    assert waiting(table) == [asked]


def test_undoing_a_share_leaves_the_answer_to_be_shared_again(table, read):
    reply = table.gm.do("reply", read(), text="The mayor")
    table.gm.do("undo", table.owner.do("share", reply))
    assert "The mayor" not in table.other.text("table")
    assert card_of(reply, table.owner.viewer).can_share


def test_undoing_the_roll_undoes_what_was_answered_and_shared(table, read):
    asked = read()
    table.owner.do("share", table.gm.do("reply", asked, text="The mayor"))
    table.gm.do("undo", asked)
    assert not table.campaign.entries.filter(kind__in=[Kind.REPLY, Kind.SHARE], undone=False)
    assert waiting(table) == []
    assert "has been undone" in table.gm.post("reply", asked, text="Too late").text


def test_dismissing_changes_nothing_for_the_player(table, read):
    first, second, third = read(FAILS), read(FAILS), read(FAILS)
    before = table.owner.cards()
    table.gm.do("dismiss", second, and_earlier="1")
    assert waiting(table) == [third]
    table.gm.do("dismiss", third)
    assert (waiting(table), table.owner.cards()) == ([], before)
    table.gm.do("undo", table.gm.do("reply", first, text="After all"))
    assert waiting(table) == []


def test_a_dismissed_failure_waits_again_once_it_is_made_a_success(table, read):
    asked = read(FAILS)
    table.gm.do("dismiss", asked)
    table.gm.do("overrule", asked, outcome="success")
    assert waiting(table) == [asked]


def test_a_question_is_read_aloud_with_its_own_stop(table, read):
    reply = table.gm.do("reply", read(), text="The mayor")
    assert "Who pays you? The mayor" in card_of(reply, table.owner.viewer).story.spoken


def test_an_answer_looks_the_same_however_the_roll_went(table, read):
    def as_seen(roll):
        card = card_of(table.gm.do("reply", roll, text="The mayor"), table.owner.viewer)
        card = replace(card, id=card.campaign_id, roll_id=card.campaign_id, when=table.campaign.created_at)
        return render_card(card), log_entry(card)

    rolls = [read(faces, audience=audience) for faces in (FAILS, SUCCEEDS) for audience in ("blind", "public")]
    assert [roll.resolved.outcome for roll in rolls] == ["failure", "failure", "success", "success"]
    first, *others = map(as_seen, rolls)
    assert others == [first] * 3


def test_a_share_tells_no_more_than_its_sharer_knows(table, read):
    lurker = table.add(person("Lurker"), visibility="hidden")
    asked = read(question="Is it the assassin?", target=lurker, by=table.gm, audience="blind")
    shared = table.owner.do("share", table.gm.do("reply", asked, text="Someone is near"))
    for reader in (table.owner, table.other):
        seen = reader.text("table")
        assert "Someone is near" in seen
        assert not re.search(f"Lurker|{lurker.pk}|assassin|{asked.uuid}", seen)
    assert card_of(shared, Viewer(table.campaign)).outcome is None


def test_nobody_else_can_tell_that_there_is_a_question_by_trying_to_share_it(table, read):
    refusals = [table.other.post("share", read(FAILS, question)) for question in ("Why?", "")]
    assert {(each.status_code, each.text) for each in refusals} == {
        (422, "Only a question or an answer of your own can be shared.")
    }


def test_a_called_roll_carries_its_players_question(table):
    table.gm.do("call", action="attribute-roll", who=[table.hero.pk])
    table.owner.do("answer", Pending.objects.get(), ref=table.hero.pk, question="Is it locked?")
    asked = table.last
    assert (asked.kind, waiting(table)) == (Kind.ANSWER, [asked])
    table.gm.do("reply", asked, text="Bolted")
    for words in ("Is it locked?", "Bolted"):
        assert (words in table.owner.text("table"), words in table.other.text("table")) == (True, False)


def test_a_question_waits_with_an_attack_for_its_defender(table):
    table.set(defenders_roll=True)
    attack = {"actor": table.hero.pk, "action": "weapon-attack", "targets": [table.friend.pk], "o-multiplier": 1}
    table.owner.do("roll", question="Does he flinch?", **attack)
    assert "flinch" not in table.other.text("table")
    assert table.other.do("answer", Pending.objects.get(), ref=table.friend.pk).question == "Does he flinch?"
    assert "flinch" not in table.other.text("table")


def test_the_same_again_asks_nothing(table, read):
    assert table.owner.do("roll", again=read(FAILS).uuid).question == ""


def test_the_field_is_open_for_a_power_that_learns_and_folded_for_the_rest(table, adept):
    def holder(action):
        return page(table.owner, "roller", actor=adept.pk, action=action).select_one("#question").parent.name

    assert (holder("mind-reading"), holder("mental-stun")) == ("div", "details")


def test_a_question_that_is_too_long_is_refused_and_kept(table, adept):
    refused = table.owner.post("roll", actor=adept.pk, action="dowsing", question="x" * 1001)
    assert "A question holds at most 1,000 characters, and this has 1,001." in refused.text
    assert ("x" * 1001 in refused.text, table.last) == (True, None)


@pytest.mark.parametrize(
    ("text", "error"), [(" ", "Type an answer"), ("x" * 4001, "at most 4,000"), ("a\x07", "control characters")]
)
def test_a_bad_answer_is_refused(table, read, text, error):
    asked = read()
    assert (error in table.gm.post("reply", asked, text=text).text, table.last) == (True, asked)


def test_an_answer_keeps_its_lines_and_stays_text(table, read):
    text = "<script>{{ x }}</script>\r\n".ljust(4001, "é")
    table.gm.do("reply", read(question="<i>Who</i>"), text=text)
    card = page(table.owner).select_one(".is-reply")
    assert (card.q.text, card.select_one(".reply").text) == ("<i>Who</i>", text.replace("\r", ""))


def test_questions_travel_in_the_campaign_file(table, read):
    table.owner.do("share", table.gm.do("reply", read(), text="The mayor"))
    table.gm.do("dismiss", read(question="Dismissed?"))
    read(question="Still waiting?")
    upload(table.gm, exported(table.gm.member))
    copy = Campaign.objects.exclude(pk=table.id).get()
    gm, other = (Viewer(copy, copy.members.get(name=name)) for name in ("Gamemaster", "Other"))
    assert [asked.card.question for asked in waiting_questions(gm).shown] == ["Still waiting?"]
    told = [(card.kind, card.question, card.reply) for card in history.page(other).cards if card.question]
    assert told == [(Kind.SHARE, "Who pays you?", "The mayor")]


@pytest.mark.slow
def test_live_pages_follow_questions(table, read, adept):
    table.set(spectator_token="spectating")
    pages, gm, owner = OpenPages(table), table.gm, table.owner

    def after(step, who_is_sent):
        pages.after(step)
        assert [bool(page.received) for page in pages.all] == [each == "x" for each in who_is_sent]
        return table.last

    asked = after(read, "xxxx")
    after(lambda: gm.change(table.foe, "private_notes", "A traitor"), "x...")
    reply = after(lambda: gm.do("reply", asked, text="The mayor"), "xx..")
    shared = after(lambda: owner.do("share", reply), "xxxx")
    after(lambda: gm.do("undo", shared), "xxxx")
    after(lambda: gm.do("undo", reply), "xx..")
    after(lambda: gm.do("dismiss", asked), "x...")
    after(lambda: gm.do("call", action="attribute-roll", who=[adept.pk]), "xxxx")
    called = after(lambda: owner.do("answer", Pending.objects.get(), ref=adept.pk, question="Is it locked?"), "xxxx")
    shared = after(lambda: owner.do("share", called), "xxxx")
    after(lambda: gm.do("undo", shared), "xxxx")
    after(lambda: owner.do("share", called), "xxxx")
    after(lambda: gm.do("reply", called, text="Bolted"), "xx..")
    after(lambda: gm.do("undo", called), "xxxx")
