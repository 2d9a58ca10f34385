"""A maintained Mental Communication is a channel for those that it reached."""

import pytest

from play.conditions import condition_tag
from tests.sheets import every_power, person
from tests.web.test_feed import OpenPages
from tests.web.test_messages import refusal, said


@pytest.fixture
def mesmer(table):
    table.set(spectator_token="spectating")
    return table.add(every_power("Mesmer"), table.owner)


def link(table, telepath, *targets, **options):
    options = {"duration": "minute", "modifier": 20, "waive": "on", "willing": "on"} | options
    return table.gm.roll(telepath, "mental-communication", *targets, **options)


def offers(who):
    return who.get("table").context["table"].link_offers


def labels(who):
    return [offer.label for offer in offers(who)]


def test_those_in_it_talk_and_the_gm_speaks_for_an_npc(table, mesmer):
    third = table.join("Third")
    link(table, mesmer, table.friend, table.foe)
    company = f"Mind link: Mesmer, {table.friend}, Guard and the GM"
    assert [labels(who) for who in (table.gm, table.owner, table.other, third)] == [[company]] * 3 + [[]]
    table.other.do("note", text="Who is there?", to=offers(table.other)[0].value)
    table.gm.do("note", text="A friend", to=table.gm.cards()[0].message.reply_to, speaker=table.foe.pk)
    assert said(table.owner) == said(table.other) == ["Guard: A friend", f"{table.friend}: Who is there?"]
    assert (said(third), table.owner.cards()[0].story.secrecy) == ([], company)
    value = offers(table.owner)[0].value
    assert refusal(third, text="Hello", to=value) == refusal(third, text="Hello", to="link-none")
    assert "not in that mind link" in refusal(table.owner, text="Hello", to=value, speaker=table.hero.pk)


def test_the_gms_box_never_starts_as_a_players_character(table, mesmer):
    link(table, mesmer, table.friend)
    assert [offers(who)[0].voices for who in (table.gm, table.owner)] == [[], [mesmer.ref]]


def release(table, mesmer, roll):
    (power,) = table.sheet(mesmer).having("maintain")
    table.owner.do("condition-end", mesmer, condition=condition_tag(power))


CLOSINGS = {
    "released": release,
    "fallen": lambda table, mesmer, roll: table.gm.roll(mesmer, "set-wounds", deep=9),
    "undone": lambda table, mesmer, roll: table.gm.do("undo", roll),
    "overruled": lambda table, mesmer, roll: table.gm.do("overrule", roll, target=mesmer.pk, outcome="failure"),
    "run out": lambda table, mesmer, roll: table.gm.do("step", step="new-day"),
    "deleted": lambda table, mesmer, roll: table.gm.do("character-delete", mesmer),
}


@pytest.mark.slow
@pytest.mark.parametrize("closing", CLOSINGS)
def test_it_closes_with_the_power_on_every_open_page(table, mesmer, closing):
    pages = OpenPages(table)
    pages.after(lambda: link(table, mesmer, table.friend))
    roll, (offer,) = table.last, offers(table.other)
    pages.after(lambda: CLOSINGS[closing](table, mesmer, roll))
    assert offers(table.other) == []
    assert "has closed" in refusal(table.other, text="Hello?", to=offer.value)


@pytest.mark.slow
def test_the_rest_are_sent_nothing(table, mesmer):
    pages = OpenPages(table)
    for step in (
        lambda: link(table, mesmer, table.foe, audience="private"),
        lambda: table.owner.do("note", text="Psst", to=offers(table.owner)[0].value),
        lambda: table.gm.do("undo", table.last),
    ):
        pages.after(step)
        assert (bool(pages.gm.received), pages.other.received, pages.spectator.received) == (True, [], [])


def test_a_later_arrival_reads_nothing_from_before_nor_what_was_typed_for_fewer(table, mesmer):
    link(table, mesmer, table.foe)
    (first,) = offers(table.owner)
    table.owner.do("note", text="Before", to=first.value)
    link(table, mesmer, table.foe, table.friend)
    assert "have changed" in refusal(table.owner, text="About him", to=first.value)
    table.owner.do("note", text="After", to=offers(table.owner)[0].value)
    assert said(table.other) == ["Mesmer: After"]


def test_one_whom_it_did_not_reach_is_out_until_the_gm_overrules(table, mesmer):
    deaf = table.add(person("Deaf", {}, ["neutral-mind"]), table.other)
    roll = link(table, mesmer, table.foe, deaf)
    assert (labels(table.owner), labels(table.other)) == (["Mind link: Mesmer, Guard and the GM"], [])
    table.gm.do("overrule", roll, target=deaf.pk, outcome="success")
    assert labels(table.other) == ["Mind link: Mesmer, Guard, Deaf and the GM"]
    table.gm.do("overrule", roll, target=table.foe.pk, outcome="failure")
    assert labels(table.other) == ["Mind link: Mesmer, Deaf and the GM"]


def test_a_blind_roll_opens_it_only_once_revealed_and_a_moments_use_never(table, mesmer):
    link(table, mesmer, table.friend, duration="moment")
    roll = link(table, mesmer, table.friend, audience="blind")
    assert offers(table.owner) == offers(table.other) == []
    table.gm.do("reveal", roll)
    assert len(offers(table.other)) == 1


def test_a_hidden_telepath_is_someone_unseen(table):
    spy = table.add(every_power("Xyzzy"), visibility="hidden")
    link(table, spy, table.hero)
    table.gm.do("note", text="Leave now", to=offers(table.gm)[0].value, speaker=spy.pk)
    assert labels(table.owner) == ["Mind link: Telepath, someone unseen and the GM"]
    table.owner.do("note", text="Who?", to=table.owner.cards()[0].message.reply_to)
    assert said(table.owner) == ["Telepath: Who?", "Someone: Leave now"]
    page = table.owner.text("table")
    assert ("Xyzzy" in page, spy.ref in page) == (False, False)


def test_a_hidden_npc_in_it_changes_nothing_that_a_player_is_offered(table, mesmer):
    link(table, mesmer, table.friend)
    without = offers(table.other)
    link(table, mesmer, table.friend, table.add(person("Xyzzy"), visibility="hidden"))
    assert (offers(table.other), "Xyzzy" in labels(table.gm)[0]) == (without, True)
