"""A player ends their own turn, and learns nothing of hidden combatants by it."""

import pytest
from bs4 import BeautifulSoup

from characters.models import Character, StoredCondition
from play.encounters.turn_order import load_turn_order
from tests.sheets import person
from tests.table import Table


def start(table, *who, turns=1):
    table.gm.do("encounter", move="start", who=[character.pk for character in who])
    for _ in range(turns):
        table.gm.do("encounter", move="next")


def turn_bar(who):
    return " ".join(BeautifulSoup(who.text("table"), "html.parser").select_one("#turn-bar").text.split())


def acting(table):
    return load_turn_order(table.campaign).acting


def test_ending_a_turn_is_logged_and_the_gm_can_go_back(table):
    start(table, table.hero, table.friend, table.foe)
    before = load_turn_order(table.campaign)
    assert turn_bar(table.owner) == "Your turn Round 1 · then Dave End turn"
    assert turn_bar(table.other) == "Telepath is acting Round 1 · you are next"
    entry = table.owner.do("turn-end", table.hero, round=1)
    assert (entry.author, acting(table)) == (table.owner.member, [table.friend.ref])
    assert turn_bar(table.owner) == "Dave is acting Round 1 · then Guard · you are 1st"
    table.gm.do("encounter", move="back")
    assert load_turn_order(table.campaign) == before


def test_it_is_refused_out_of_turn_and_for_an_earlier_round(table):
    assert "No encounter" in table.owner.post("turn-end", table.hero, round=1).text
    start(table, table.hero, table.friend, turns=3)
    assert "not Dave" in table.other.post("turn-end", table.friend, round=2).text
    assert "not Telepath" in table.owner.post("turn-end", table.hero, round=1).text
    assert acting(table) == [table.hero.ref]


def test_a_player_and_the_gm_who_press_together_pass_one_turn_whoever_is_first(table):
    start(table, table.hero, table.friend, table.foe)
    table.gm.do("encounter", move="next", was=load_turn_order(table.campaign).stamp)
    assert table.owner.post("turn-end", table.hero, round=1).status_code == 422
    shown = load_turn_order(table.campaign).stamp
    table.other.do("turn-end", table.friend, round=1)
    for move in ("next", "back"):
        assert table.gm.post("encounter", move=move, was=shown).status_code == 422
    assert acting(table) == [table.foe.ref]


def test_the_fallen_are_not_said_to_be_next(table):
    start(table, table.hero, table.foe, table.friend)
    table.gm.roll(table.foe, "set-wounds", dead="on")
    assert turn_bar(table.owner) == "Your turn Round 1 · then Dave End turn"


def test_one_who_is_taken_out_on_their_turn_and_brought_back_has_none_to_end(table):
    start(table, table.hero, table.foe)
    for move in ("leave", "join"):
        table.gm.do("encounter", move=move, who=table.hero.pk)
    assert table.owner.post("turn-end", table.hero, round=1).status_code == 422


def test_a_hidden_combatant_cuts_in_and_only_the_gm_is_told(table):
    spy = table.add(person("Spy"), visibility="hidden")
    stun = StoredCondition.objects.create(character=table.foe, kind="stun", seconds=60, source=spy.ref)
    start(table, table.hero, spy, table.friend)
    table.owner.do("turn-end", table.hero, round=1)
    assert (turn_bar(table.gm), acting(table)) == ("Round 1 Spy cuts in Back Next turn", [spy.ref])
    assert turn_bar(table.other).startswith("Your turn")
    assert table.gm.get("table").context["roller"].actor_ref == spy.ref
    table.gm.do("encounter", move="next")
    stun.refresh_from_db()
    assert (acting(table), stun.seconds) == ([table.friend.ref], 54)


def test_when_one_who_cuts_in_is_revealed_the_one_kept_waiting_is_next(table):
    spy = table.add(person("Spy"), visibility="hidden")
    start(table, table.hero, spy, table.foe, table.friend)
    table.owner.do("turn-end", table.hero, round=1)
    Character.objects.filter(pk=spy.pk).update(visibility="open")
    assert turn_bar(table.other) == "Spy is acting Round 1 · then Guard · you are 4th"


def test_a_fight_does_not_look_unstarted_when_the_one_acting_is_deleted(table):
    start(table, table.hero, table.foe, table.friend, turns=2)
    table.gm.do("character-delete", table.foe)
    assert turn_bar(table.gm) == "Round 1 Between turns Back Next turn"
    assert turn_bar(table.other) == "Between turns Round 1 · you are next"


def test_a_player_whose_character_is_hidden_gets_their_turn_and_ends_it(table):
    thief = table.add(person("Thief"), table.other, visibility="hidden")
    start(table, table.hero, thief, table.foe)
    table.owner.do("turn-end", table.hero, round=1)
    assert turn_bar(table.other).startswith("Your turn")
    table.other.do("turn-end", thief, round=1)
    assert acting(table) == [table.foe.ref]


@pytest.mark.slow
@pytest.mark.parametrize("spy_at", [0, 1, 2])
@pytest.mark.parametrize("gm_presses_first", [False, True])
def test_players_see_the_same_with_and_without_a_hidden_combatant(db, spy_at, gm_presses_first):
    def play(with_spy):
        table, seen = Table("silhouette"), []
        spy, order = table.add(person("Spy"), visibility="hidden"), [table.hero, table.friend]
        if with_spy:
            order.insert(spy_at, spy)
        start(table, *order, turns=2 if order[0] is spy else 1)
        for round in (1, 2):
            for player, character in ((table.owner, table.hero), (table.other, table.friend)):
                spy_is_next = order[(order.index(character) + 1) % len(order)] is spy
                if gm_presses_first and spy_is_next:
                    table.gm.do("encounter", move="next")
                seen.append([turn_bar(table.owner), turn_bar(table.other)])
                seen.append(player.post("turn-end", character, round=round).status_code)
                seen.append([card.text for card in table.other.cards()])
        return seen

    with_spy = play(True)
    assert (with_spy, with_spy[1::3]) == (play(False), [204] * 4)
