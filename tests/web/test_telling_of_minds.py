"""What the cards of links and answers say to those who read them."""

from tests.sheets import every_power
from tests.web.learning import learn, with_mind_reader
from tests.web.test_mind_links import link


def test_a_link_of_a_moment_says_that_it_opens_no_channel(table):
    mesmer = table.add(every_power("Mesmer"), table.owner)
    link(table, mesmer, table.friend, duration="moment")
    assert table.owner.cards()[0].story.remarks == [
        "The link lasts a moment. A longer one opens a channel in the chat."
    ]
    link(table, mesmer, table.friend)
    assert table.owner.cards()[0].story.remarks == ["The link is open."]


def test_a_link_of_three_is_not_told_as_one_of_two(table):
    link(table, table.add(every_power("Mesmer"), table.owner), table.friend, table.foe)
    assert not any("People" in choice for choice in table.owner.cards()[0].story.choices)


def test_an_answer_tells_its_player_that_it_is_theirs_alone(table):
    learn(with_mind_reader(table), "The cold room.")
    assert table.owner.cards()[0].story.secrecy == "Private: only you and the GM"
    assert table.gm.cards()[0].story.secrecy == "Private: only its player and the GM"
