"""The table's chat: who reads a message, as whom it is spoken, and what else the box does."""

import pytest

from play.models import Kind
from tests.sheets import person

SECRET = "xyzzy"


def seats(*people):
    return " ".join(str(person.member.pk) for person in people)


def said(person):
    return [card.story.sentence for card in person.cards() if card.message]


def refusal(person, **data):
    before = person.table.last
    response = person.post("note", **data)
    assert (response.status_code, person.table.last) == (422, before)
    return response.text


def test_each_audience_is_read_by_its_people_and_the_gm(table):
    third = table.join("Third")
    table.owner.do("note", text="all", to="everyone")
    table.owner.do("note", text="gm", to="gm")
    table.owner.do("note", text="other", to=seats(table.other))
    assert said(table.gm) == said(table.owner) == ["Owner: other", "Owner: gm", "Owner: all"]
    assert (said(table.other), said(third)) == (["Owner: other", "Owner: all"], ["Owner: all"])
    assert [card.story.secrecy for card in table.gm.cards()] == ["Only to Other and the GM", "Only to the GM", ""]


def test_a_reply_goes_to_the_same_people(table):
    third, fourth = table.join("Third"), table.join("Fourth")
    table.gm.do("note", text="Psst", to=seats(table.owner, table.other))
    table.other.do("note", text="What?", to=table.other.cards()[0].message.reply_to)
    table.gm.do("note", text="Later", to=table.gm.cards()[0].message.reply_to)
    assert said(table.owner) == said(table.other) == ["Gamemaster: Later", "Other: What?", "Gamemaster: Psst"]
    assert said(third) == said(fourth) == []
    assert [card.message.is_for_viewer for card in table.other.cards()] == [True, False, True]


@pytest.mark.parametrize("to", ["", " ", "all", "Everyone", "gm everyone", "link-", "link-0123"])
def test_an_audience_that_cannot_be_read_is_refused(table, to):
    assert refusal(table.owner, text="Psst", to=to)


def test_a_seat_that_has_left_or_is_of_another_table_is_refused(table, morphs):
    assert "not a member" in refusal(table.owner, text="Psst", to=seats(table.other, morphs.other))
    table.other.do("member-remove", table.other.member)
    assert "Other has left" in refusal(table.owner, text="Psst", to=seats(table.other))


def test_the_longest_message_keeps_its_line_breaks_and_stays_text(table):
    typed = "<b>one</b>\r\n\r\n  two" + "x" * 3983
    assert table.owner.do("note", text=typed).title == typed.replace("\r", "")
    assert "&lt;b&gt;one&lt;/b&gt;\n\n  two" in table.other.text("table")
    assert "at most 4,000 characters, and this has 4,001" in refusal(table.owner, text=typed + "x")
    assert "control characters" in refusal(table.owner, text="a\ab")
    assert "Type something" in refusal(table.owner, text=" \n ")


def test_one_speaks_only_as_a_character_that_one_acts_for(table):
    table.owner.do("note", text="Hello", speaker=table.hero.pk)
    assert said(table.other) == [f"{table.hero.name}: Hello"]
    for character in (table.friend, table.foe):
        assert "cannot speak as" in refusal(table.owner, text="Hello", speaker=character.pk)


def test_a_hidden_character_is_heard_as_someone(table):
    spy = table.add(person("Xyzzy"), visibility="hidden")
    entry = table.gm.do("note", text="Drop it", speaker=spy.pk)
    assert (said(table.gm), said(table.owner)) == (["Xyzzy: Drop it"], ["Someone: Drop it"])
    table.gm.do("undo", entry)
    for page in (table.owner.text("table"), table.owner.text("log-export", "json")):
        assert "Someone" in page
        assert SECRET not in page.lower()
        assert spy.ref not in page


def test_an_undo_is_as_private_as_its_message(table):
    third = table.join("Third")
    entry = table.owner.do("note", text="Psst", to=seats(table.other))
    assert table.owner.post("undo", entry).status_code == 403
    table.gm.do("undo", entry)
    assert [(card.kind, card.undone) for card in table.other.cards()] == [("undo", False), ("note", True)]
    assert third.cards() == []


def test_a_private_message_cannot_be_revealed(table):
    entry = table.owner.do("note", text="Psst", to="gm")
    assert (table.gm.post("reveal", entry).status_code, table.other.cards()) == (422, [])


@pytest.mark.parametrize("typed", ["/r 2d6+1", "/roll 2d6+1", "/R2d6+1", " /r\n2d6+1 "])
def test_dice_are_rolled_for_everyone(table, typed):
    entry = table.owner.do("note", text=typed, speaker=table.hero.pk)
    (line,) = table.other.cards()[0].lines
    assert (entry.action, entry.actor) == ("free-roll", table.hero.ref)
    assert (len(line.dice), line.value) == (2, sum(die.face for die in line.dice) + 1)


def test_dice_keep_to_the_audience_or_are_refused(table):
    assert table.owner.do("note", text="/r d6", to="gm").audience == "private"
    assert table.other.cards() == []
    assert "for everyone, or for you and the GM" in refusal(table.owner, text="/r d6", to=seats(table.other))
    assert "which dice" in refusal(table.owner, text="/r")
    assert refusal(table.owner, text="/r banana")


def test_another_chats_whisper_is_not_sent_to_everyone(table):
    assert "/w is not a command" in refusal(table.owner, text="/w gm I steal it")
    assert table.owner.do("note", text="//w is how").title == "/w is how"


def test_text_meant_for_a_few_does_not_become_an_evenings_name(table):
    assert "Choose Everyone" in refusal(table.gm, text="Psst", to=seats(table.owner), evening="")
    assert table.gm.do("note", text="The docks", to="everyone", evening="").kind == Kind.EVENING
