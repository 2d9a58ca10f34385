"""Turns, rounds and their order."""

import pytest

from characters.models import StoredCondition
from play.encounters.turn_order import load_turn_order, store_turn_order
from tests.sheets import bot, morph, person
from tests.web.attacks import total


def start(table, *who):
    table.gm.do("encounter", move="start", who=[character.pk for character in who])
    return table.gm.do("encounter", move="next")


def test_extra_actions_are_counted_until_the_characters_next_turn(table, dice):
    def shot():
        dice(4, 4, 6)
        return total(table.owner.roll(table.hero, "weapon-attack", table.foe))

    start(table, table.hero, table.foe)
    assert [shot(), shot(), shot()] == [4, 3, 2]
    table.gm.do("encounter", move="next")
    assert table.gm.do("encounter", move="next").title == "Round 2, their turn"
    table.owner.roll(table.hero, "extra-actions", count=1)
    assert [shot(), shot(), shot()] == [3, 3, 2]


def test_ongoing_damage_falls_on_the_maintainers_turn_and_a_turn_can_be_undone(morphs, dice):
    morphs.gm.change(morphs.foe, "max_hp", "30")
    first = start(morphs, morphs.hero, morphs.foe)
    dice(*[9] * 6)
    morphs.owner.roll(morphs.hero, "boomerang-surge", morphs.foe)
    assert "second normal action" in morphs.owner.refusal(morphs.hero, "blast-nexus-1", morphs.foe)
    morphs.gm.do("encounter", move="next")
    assert morphs.hp(morphs.foe) == (22, 30)
    turn = morphs.gm.do("encounter", move="next")
    assert morphs.hp(morphs.foe) == (21, 30)
    assert b"moved on" in morphs.gm.post("undo", first).content
    morphs.gm.do("undo", turn)
    assert (morphs.hp(morphs.foe), load_turn_order(morphs.campaign).turn) == ((22, 30), morphs.foe.ref)


def test_the_order_is_rolled_or_set(table, dice):
    start(table, table.hero, table.friend, table.foe)
    dice(2, 2, 6, 6, 4, 4)
    table.gm.do("encounter", move="roll")
    table.gm.do("encounter", move="earlier", who=table.hero.pk)
    assert load_turn_order(table.campaign).order == (table.friend.ref, table.hero.ref, table.foe.ref)
    table.gm.do("encounter", move="leave", who=table.hero.pk)
    assert table.gm.do("encounter", move="next").actor == table.friend.ref
    table.gm.do("encounter", move="end")
    assert all(sheet.conditions == () for sheet in table.state().values())


def test_lightning_quickness_costs_round_one(morphs):
    quick = morphs.add(bot("Quick", kind="semiboss", disciplines=["lightning-quickness"]))
    alert = morphs.add(morph("Alert", disciplines=["lightning-reflexes"]), morphs.other)
    start(morphs, morphs.hero, alert, quick)
    assert "loses the first round" in morphs.owner.refusal(morphs.hero, "blast-nexus-1", quick)
    assert morphs.labels(alert) == []
    for _ in range(3):
        morphs.gm.do("encounter", move="next")
    assert morphs.labels(morphs.hero) == []


@pytest.fixture
def four(table):
    """A, B, C and D in an encounter, on B's turn."""
    fighters = [table.add(person(name)) for name in "ABCD"]
    start(table, *fighters)
    table.gm.do("encounter", move="next")
    return fighters


def turns(table, count):
    """The round and the name of each of the next turns, such as "1C 1D 2A"."""
    entries = [table.gm.do("encounter", move="next") for _ in range(count)]
    return " ".join(entry.title.split()[1].rstrip(",") + entry.cast[entry.actor]["name"] for entry in entries)


@pytest.mark.parametrize(("mover", "expected"), [(2, "1C 1D 2A 2C 2B 2D"), (1, "1C 1D 2B 2A 2C 2D")])
@pytest.mark.slow
def test_moving_up_gives_and_costs_nobody_a_turn(table, four, mover, expected):
    table.gm.do("encounter", move="earlier", who=four[mover].pk)
    assert turns(table, 6) == expected


@pytest.mark.parametrize(("before", "expected"), [(2, "2D 2C 2B 2A 3D"), (3, "2D 2C 2B 3D 3C")])
@pytest.mark.slow
def test_rolling_the_order_as_a_round_ends_or_begins(table, four, dice, before, expected):
    turns(table, before)
    dice(2, 2, 3, 3, 4, 4, 5, 5)
    table.gm.do("encounter", move="roll")
    assert turns(table, 5) == expected


def test_moving_up_is_logged_and_undone(table, four):
    turn, before = table.last, load_turn_order(table.campaign)
    moved = table.gm.do("encounter", move="earlier", who=four[3].pk)
    assert table.owner.cards()[0].summary == "D: Moves up the order on C"
    assert "from “D moves up the order, ahead of C” back" in table.gm.post("undo", turn).text
    table.gm.do("undo", moved)
    assert load_turn_order(table.campaign) == before
    table.gm.do("undo", turn)
    assert turns(table, 1) == "1B"


def test_a_move_is_as_hidden_as_anyone_that_it_concerns(table):
    spy = table.add(person("Spy"), visibility="hidden")
    table.gm.do("encounter", move="start", who=[spy.pk, table.hero.pk])
    seen = table.owner.cards()
    for move, who in (("earlier", table.hero), ("earlier", spy), ("leave", spy), ("join", spy)):
        table.gm.do("encounter", move=move, who=who.pk)
    table.gm.do("undo", table.gm.do("character-delete", spy))
    assert (table.owner.cards(), len(table.gm.cards())) == (seen, 7)


def test_taking_out_the_one_whose_turn_it_is_leaves_it_nobodys(table, four):
    table.gm.do("encounter", move="leave", who=four[1].pk)
    assert load_turn_order(table.campaign).turn == ""
    table.gm.do("encounter", move="join", who=four[1].pk)
    assert turns(table, 6) == "1C 1D 2A 2C 2D 2B"


def test_the_dead_get_no_turn_and_no_card(table, four):
    table.gm.roll(four[2], "set-wounds", dead="on")
    length = table.last.seq
    assert (turns(table, 4), table.last.seq) == ("1D 2A 2B 2D", length + 4)


def test_a_knock_out_for_a_round_costs_one_turn_though_its_source_is_down(table, four):
    a, b, _, _ = four
    StoredCondition.objects.create(character=a, kind="unconscious", seconds=6, source=b.ref)
    table.gm.roll(b, "set-wounds", dead="on")
    assert turns(table, 5) == "1C 1D 2C 2D 3A"


def test_when_everyone_is_down_the_gm_is_told(table):
    start(table, table.foe)
    table.gm.roll(table.foe, "set-wounds", dead="on")
    assert "Nobody in the encounter can act" in table.gm.post("encounter", move="next").text


def test_one_felled_as_a_round_ends_has_no_turn_and_their_science_ends_first(morphs, dice):
    morphs.set(harm="at-once")
    morphs.gm.change(morphs.foe, "max_hp", "30")
    start(morphs, morphs.hero, morphs.friend)
    dice(*[9] * 6)
    morphs.owner.roll(morphs.hero, "boomerang-surge", morphs.foe)
    StoredCondition.objects.create(character=morphs.hero, kind="ongoing", amount=20, source=morphs.foe.ref)
    assert (turns(morphs, 2), morphs.hp(morphs.foe)) == ("1Otter 2Otter", (22, 30))


def test_two_gms_who_press_next_turn_together_pass_one_turn(table, four):
    shown = load_turn_order(table.campaign).stamp
    table.gm.do("encounter", move="next", was=shown)
    refusal = table.gm.post("encounter", move="next", was=shown)
    assert (refusal.status_code, "the encounter changed" in refusal.text) == (422, True)
    assert load_turn_order(table.campaign).turn == four[2].ref


def test_a_turn_can_be_undone_after_a_move_up_that_0_1_0_did_not_log(table, four):
    a, b, c, d = (fighter.ref for fighter in four)
    store_turn_order(table.campaign, load_turn_order(table.campaign).but(order=(a, b, d, c)))
    table.gm.do("undo", table.last)
    assert turns(table, 3) == "1B 1D 1C"


def test_one_archived_after_an_encounter_is_passed_over_if_its_end_is_undone(table, four):
    end = table.gm.do("encounter", move="end")
    table.gm.do("character-delete", four[2])
    table.gm.do("undo", end)
    assert turns(table, 2) == "1D 2A"
    table.gm.do("encounter", move="end")
    assert all(sheet.conditions == () for sheet in table.state().values())


@pytest.fixture
def quick(morphs):
    return morphs.add(bot("Quick", kind="semiboss", disciplines=["lightning-quickness"]))


@pytest.mark.parametrize("move", ["end", "leave"])
def test_a_lost_first_round_ends_with_the_fight(morphs, quick, move):
    start(morphs, quick, morphs.hero)
    morphs.gm.do("encounter", move=move, who=morphs.hero.pk)
    assert morphs.sheet(morphs.hero).conditions == ()


def test_lightning_quickness_counts_whoever_is_brought_in_during_round_one(morphs, quick):
    morphs.gm.do("encounter", move="start", who=morphs.hero.pk)
    morphs.gm.do("encounter", move="join", who=quick.pk)
    assert morphs.labels(morphs.hero) == ["Outpaced"]
    morphs.gm.do("encounter", move="leave", who=quick.pk)
    assert morphs.labels(morphs.hero) == []
    for character in (quick, morphs.friend):
        morphs.gm.do("encounter", move="join", who=character.pk)
    assert morphs.labels(morphs.hero) == morphs.labels(morphs.friend) == ["Outpaced"]


def test_lightning_quickness_costs_nothing_in_a_later_round_or_when_destroyed(morphs, quick):
    start(morphs, morphs.hero)
    turns(morphs, 1)
    morphs.gm.do("encounter", move="join", who=quick.pk)
    assert morphs.labels(morphs.hero) == []
    morphs.gm.do("encounter", move="end")
    morphs.gm.roll(quick, "set-hp", hp=0)
    start(morphs, morphs.hero, quick)
    assert morphs.labels(morphs.hero) == []


def test_what_lasts_a_round_ends_with_the_fight_and_the_rest_goes_on(table):
    start(table, table.hero)
    table.owner.roll(table.hero, "extra-actions", count=2)
    table.owner.roll(table.hero, "stance", stance="combat")
    StoredCondition.objects.create(character=table.hero, kind="stun", label="Stun", amount=1, seconds=60)
    before = table.state()
    end = table.gm.do("encounter", move="end")
    assert [(held.kind, held.seconds) for held in table.sheet(table.hero).conditions] == [("stun", 60)]
    table.gm.do("undo", end)
    assert table.state() == before


def test_undoing_an_encounters_start_forgets_the_actions_taken_in_it(morphs):
    begun = morphs.gm.do("encounter", move="start", who=morphs.hero.pk)
    morphs.owner.roll(morphs.hero, "blast-nexus-1", morphs.foe)
    morphs.gm.do("undo", begun)
    assert morphs.sheet(morphs.hero).having("acted", "encounter") == []
