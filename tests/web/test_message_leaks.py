"""Messages beyond the table: in the API, files, search and Discord they reach their readers alone."""

import pytest
from django.test import Client

from campaigns.models import Member
from campaigns.services import FORGOTTEN, seat_forgotten
from campaigns.visibility import Viewer
from exchange.api.tokens import token_create
from exchange.discord.delivery import deliver
from play.log import history
from tests.files import exported
from tests.sheets import every_power
from tests.web.test_api import post
from tests.web.test_campaign_files import imported
from tests.web.test_discord import discord  # noqa: F401
from tests.web.test_leaks import everything, streamed
from tests.web.test_messages import said, seats
from tests.web.test_mind_links import link, offers

WORDS = ("xyzzytogm", "xyzzytoother", "xyzzyinlink", "xyzzyundone")


def bot_of(person):
    return Client(headers={"Authorization": f"Bearer {token_create(member=person.member, name='Bot')}"})


def plant(table):
    """The owner reads none of them."""
    table.other.do("note", text="xyzzytogm", to="gm")
    table.gm.do("note", text="xyzzytoother", to=seats(table.other), speaker=table.foe.pk)
    link(table, table.add(every_power("Mesmer")), table.friend)
    table.other.do("note", text="xyzzyinlink", to=offers(table.other)[0].value)
    table.gm.do("undo", table.gm.do("note", text="xyzzyundone", to=seats(table.other)))


def words_in(texts):
    return {word for _, text in texts for word in WORDS if word in text}


@pytest.mark.slow
def test_a_private_message_is_on_no_surface_of_anyone_else(table):
    table.set(spectator_token="spectating")
    table.reply = "mental-stun"
    table.brute = table.foe
    plant(table)
    owner, other = table.owner, table.other
    assert words_in(everything(table, other.client, member=other.member)) == set(WORDS) - {"xyzzyundone"}
    assert words_in(everything(table, owner.client, member=owner.member)) == set()
    assert words_in([streamed(table, user_id=other.user.pk, seat_id=other.member.pk)]) == set(WORDS) - {"xyzzyundone"}
    assert words_in([streamed(table, user_id=owner.user.pk, seat_id=owner.member.pk)]) == set()
    assert words_in([streamed(table, token="spectating")]) == set()
    assert words_in([("as a player", table.gm.text("table", **{"as": owner.member.pk}))]) == set()
    for who, count in ((owner, 0), (other, 1), (table.gm, 1)):
        assert who.text("history", words="xyzzyinlink").count('class="said"') == count


@pytest.mark.slow
def test_discord_gets_only_messages_to_everyone_and_within_its_limit(table, discord):  # noqa: F811
    plant(table)
    table.owner.do("note", text="One\n# Two\n- three @here")
    table.owner.do("note", text="🎲" * 4000)
    deliver()
    _, short, long = (each["content"] for each in discord.received)
    assert short == "**Owner:**\n> One\n> \\# Two\n> \\- three \\@here"
    assert 1900 < len(long.encode("utf-16-le")) // 2 <= 2000


def test_a_bot_sends_once_to_the_members_that_the_roster_gives(table):
    bot, third = bot_of(table.owner), table.join("Third")
    ids = {member["name"]: member["id"] for member in bot.get("/api/v1/roster").json()["members"]}
    body = {"text": "/r one\ntwo", "to": [ids["Other"]]}
    first, again = (post(bot, "messages", body).json()["entry"] for _ in range(2))
    assert (first, first["text"], first["audience"]) == (again, "/r one\ntwo", "Only to Other and the GM")
    logs = [bot_of(who).get("/api/v1/log").json()["entries"] for who in (table.gm, table.other, third)]
    assert logs == [[first], [first], []]
    bot.post("/api/v1/messages", {"text": "Hi", "to": "everyone"}, content_type="application/json")
    assert said(third) == ["Owner: Hi"]


@pytest.mark.parametrize(
    "body",
    [
        {"text": "Hi"},
        {"text": "Hi", "to": []},
        {"text": "Hi", "to": "all"},
        {"text": "Hi", "to": ["00000000-0000-0000-0000-000000000000"]},
        {"text": "", "to": "gm"},
        {"text": "a\a", "to": "gm"},
        {"text": "x" * 4001, "to": "gm"},
    ],
)
def test_the_api_refuses_a_message_that_it_cannot_send_as_asked(table, body):
    assert (post(bot_of(table.owner), "messages", body).status_code, table.last) == (422, None)


def test_no_line_of_a_message_passes_for_an_entry_in_markdown(table):
    table.owner.do("note", text="One\n- 2020 **Two**", to="gm")
    assert table.gm.text("log-export", "markdown").endswith(
        " **One** (Owner, Only to the GM)\n  > \\- 2020 \\*\\*Two\\*\\*  \n"
    )


@pytest.mark.slow
def test_readers_and_an_open_link_survive_the_campaign_file(table):
    plant(table)
    copy = imported(table, exported(table.gm.member))
    for who in (table.owner, table.other):
        cards = history.page(Viewer(copy, copy.members.get(name=who.name))).cards
        assert [card.text for card in cards] == [card.text for card in who.cards()]
    page = table.outsider.client.get(copy.get_absolute_url())
    assert f"Mind link: Mesmer, {table.friend} and the GM" in [each.label for each in page.context["table"].link_offers]


def test_a_reader_who_deletes_their_account_is_no_longer_named(table):
    table.owner.do("note", text="Psst", to=seats(table.other))
    seat_forgotten.send(Member, member=table.other.member)
    assert table.gm.cards()[0].story.secrecy == f"Only to {FORGOTTEN} and the GM"
    assert 'class="said"' not in table.gm.text("history", words="Other")
