"""The table's chat: who reads a message, and as whom it is spoken."""

from campaigns.visibility import Viewer
from play.log.entries import card_of
from play.messages.audiences import GM
from play.messages.sending import message_send


def test_a_message_to_the_gm_has_no_card_for_other_players(table):
    owner, other = (Viewer(table.campaign, table.campaign.members.get(name=name)) for name in ("Owner", "Other"))
    entry = message_send(viewer=owner, text="I pocket the key", to=GM)
    assert card_of(entry, owner).story.secrecy == "Only to the GM"
    assert card_of(entry, other) is None
