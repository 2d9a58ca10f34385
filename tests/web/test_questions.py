"""A roll's question, the GM's replies to it, and sharing them."""

from play.log.entries import card_of
from play.questions.replies import reply_send
from play.questions.sharing import share
from play.rolling.rolls import RollRequest, roll


def test_a_question_and_its_reply_are_for_the_roller_until_shared(table):
    request = RollRequest(actor=table.hero.pk, action="mental-stun", targets=(table.foe.pk,), question="Who pays?")
    asked = roll(viewer=table.owner.viewer, request=request)
    reply = reply_send(viewer=table.gm.viewer, roll=asked, text="The mayor")
    own = card_of(reply, table.owner.viewer)
    assert (own.question, own.reply, own.target_names) == ("Who pays?", "The mayor", "Guard")
    assert [(card.id, card.question) for card in table.other.cards()] == [(asked.uuid, "")]
    share(viewer=table.owner.viewer, entry=reply)
    assert "The mayor" in table.other.text("table")
    table.gm.do("undo", asked)
    assert "The mayor" not in table.other.text("table") + table.owner.text("table")
