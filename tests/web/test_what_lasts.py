"""What lasts ends when its holder or its day does."""

import pytest

from campaigns.services import member_remove
from play.encounters.turn_order import load_turn_order
from play.models import Pending, StoredEffect
from tests.sheets import bot, every_power, morph


def archive(table, character):
    return table.gm.do(
        "manage", character, visibility=character.visibility, seat=character.seat_id or "", archived="on"
    )


def delete(table, character):
    return table.gm.do("character-delete", character)


def remove_player(table, character):
    member_remove(member=character.seat)
    return table.last


def lines(card):
    return [line.label for line in card.headlines]


def statuses(entry):
    return set(StoredEffect.objects.filter(entry=entry, role="harm").values_list("status", flat=True))


@pytest.fixture
def adept(table):
    return table.add(every_power(), table.owner)


@pytest.fixture
def screen(table, adept):
    """The roll by which the adept screens Dave."""
    entry = table.owner.roll(adept, "force-fields.screen", table.friend, modifier=9)
    assert table.sheet(table.friend).having("screen")
    return entry


# Its holder


@pytest.mark.parametrize("leave", [archive, delete])
@pytest.mark.slow
def test_a_screen_ends_when_its_holder_leaves_play_and_undo_brings_both_back(table, adept, screen, leave):
    table.gm.do("encounter", move="start", who=[adept.pk, table.foe.pk])
    before = table.state(), load_turn_order(table.campaign)
    entry = leave(table, adept)
    assert (table.labels(table.friend), table.sheet(adept).conditions) == ([], ())
    assert load_turn_order(table.campaign).order == (table.foe.ref,)
    assert table.other.cards()[0].summary == f"{adept.name}: Leaves play"
    table.gm.do("undo", entry)
    assert (table.state(), load_turn_order(table.campaign)) == before
    assert adept in table.campaign.characters.in_play()


def test_a_screen_ends_when_its_holders_player_is_removed(table, adept, screen):
    remove_player(table, adept)
    assert table.labels(table.friend) == []


def test_a_deleted_enemys_ongoing_damage_stops(morphs, dice):
    morphs.set(harm="at-once")
    enemy = morphs.add(morph("Enemy", sciences=["boomerang-surge"]), visibility="hidden")
    dice(*[9] * 6)
    morphs.gm.roll(enemy, "boomerang-surge", morphs.hero, modifier=2)
    assert morphs.labels(morphs.hero) == ["1 ongoing damage"]
    delete(morphs, enemy)
    morphs.gm.do("step", step="pass-time")
    assert (morphs.hp(morphs.hero), morphs.labels(morphs.hero)) == ((10, 20), [])


def test_what_is_aimed_only_at_one_who_leaves_ends_too(table, adept, screen):
    table.owner.roll(table.hero, "let-in", table.friend)
    table.gm.roll(table.foe, "let-in", adept)
    archive(table, table.friend)
    assert (table.labels(adept), table.labels(table.hero), table.labels(table.foe)) == ([], [], ["Lets a telepath in"])


def test_undoing_an_older_entry_gives_no_power_back_to_one_who_has_left(table, adept, screen):
    killed = table.gm.roll(adept, "set-wounds", dead="on")
    archive(table, adept)
    table.gm.do("undo", killed)
    assert table.labels(table.friend) == []


def test_revealing_a_blind_roll_gives_no_power_to_one_who_has_left(table, adept):
    blind = table.gm.roll(adept, "force-fields.screen", table.friend, modifier=9, audience="blind")
    archive(table, adept)
    table.gm.do("reveal", blind)
    assert table.labels(table.friend) == []


@pytest.mark.parametrize("leave", [archive, delete, remove_player])
@pytest.mark.slow
def test_a_call_on_one_who_leaves_is_dropped(table, leave):
    table.gm.do("call", action="skill-roll", skill="notice", who=[table.hero.pk, table.friend.pk])
    entry = leave(table, table.hero)
    assert [list(roll.waiting) for roll in table.campaign.pending.all()] == [[table.friend.ref]]
    assert lines(table.other.cards()[0]) == ["The call on Telepath to roll Notice is dropped."]
    assert "Someone" not in table.gm.text("table")
    table.gm.do("undo", entry)
    assert Pending.objects.count() == 2


@pytest.mark.parametrize("leaver", ["hero", "foe"])
def test_an_attack_is_dropped_when_either_side_leaves(table, leaver):
    table.set(defenders_roll=True)
    table.gm.roll(table.foe, "weapon-attack", table.hero)
    archive(table, getattr(table, leaver))
    assert not Pending.objects.exists()
    assert "Guard's Weapon attack on Telepath is dropped" in lines(table.gm.cards()[0])[0]


def test_a_dropped_call_does_not_come_back_once_the_call_is_undone(table):
    call = table.gm.do("call", action="skill-roll", skill="notice", who=table.hero.pk)
    day = table.gm.do("step", step="new-day")
    table.gm.do("undo", call)
    table.gm.do("undo", day)
    assert not Pending.objects.exists()


# Its day


@pytest.fixture
def boss(morphs):
    return morphs.add(bot("Boss", kind="boss", disciplines=["improved-nanosolvent"], max_hp=50))


@pytest.mark.parametrize(("step", "hit_points"), [("new-day", (20, 20)), ("rest", (16, 16))])
@pytest.mark.slow
def test_waiting_harm_is_applied_before_the_day_ends_and_undo_makes_it_wait_again(morphs, boss, dice, step, hit_points):
    dice(9, 9)
    hit = morphs.gm.roll(boss, "standard-spec-ops-attack", morphs.hero)
    before = morphs.state()
    entry = morphs.gm.do("step", step=step)
    assert (statuses(hit), morphs.other.cards()[1].title) == ({"applied"}, "Applied")
    morphs.owner.do("accept", hit, ref=morphs.hero.pk)
    assert morphs.hp(morphs.hero) == hit_points
    morphs.gm.do("undo", entry)
    assert (statuses(hit), morphs.state()) == ({"waiting"}, before)
    assert [card.undone for card in morphs.other.cards() if card.title == "Applied"] == [True]


def test_undoing_a_rest_gives_back_the_powers_of_one_whom_waiting_harm_felled(table, adept, screen, dice):
    dice(6, 6, 1, 1)
    table.gm.roll(table.foe, "weapon-attack", adept, multiplier=500, modifier=20)
    before = table.state()
    rest = table.gm.do("step", step="rest")
    assert (table.status(adept), table.labels(table.friend)) == ("Dead", [])
    table.gm.do("undo", rest)
    assert table.state() == before


def test_waiting_rolls_are_dropped_in_the_open_before_a_new_day(table):
    table.set(defenders_roll=True)
    table.gm.do("call", action="skill-roll", skill="notice", who=table.friend.pk)
    table.gm.roll(table.foe, "weapon-attack", table.hero)
    table.gm.roll(table.foe, "weapon-attack", table.friend, audience="private")
    table.gm.do("step", step="pass-time", span="minute")
    assert Pending.objects.count() == 3
    table.gm.do("step", step="new-day")
    assert not Pending.objects.exists()
    assert lines(table.owner.cards()[0]) == [
        "The call on Dave to roll Notice is dropped.",
        "Guard's Weapon attack on Telepath is dropped, as it still waited for a defence.",
    ]
    assert table.gm.cards()[0].title == "Weapon attack is dropped, as it still waited for a defence."
    table.gm.do("undo", table.campaign.entries.get(title="Start a new day"))
    assert Pending.objects.count() == 3


def test_what_a_blind_roll_holds_back_is_dropped_with_its_day_and_only_the_gm_is_told(morphs, boss, dice):
    dice(9, 9)
    blind = morphs.gm.roll(boss, "standard-spec-ops-attack", morphs.hero, audience="blind")
    day = morphs.gm.do("step", step="new-day")
    assert [card.title for card in morphs.owner.cards()] == ["Start a new day"]
    assert "is dropped with the day" in morphs.gm.cards()[1].title
    morphs.gm.do("reveal", blind)
    assert (statuses(blind), morphs.hp(morphs.hero)) == ({"reversed"}, (20, 20))
    morphs.gm.do("undo", day)
    assert statuses(blind) == {"waiting"}
    assert not any("dropped" in card.summary for card in morphs.owner.cards())


def test_the_party_rests_unless_the_gm_picks_and_the_destroyed_stay_so(morphs, boss):
    def left():
        return [morphs.hp(character)[0] for character in (morphs.hero, morphs.friend, boss, morphs.foe)]

    for character, hp in ((morphs.hero, 0), (morphs.friend, 3), (boss, 7), (morphs.foe, 0)):
        morphs.gm.roll(character, "set-hp", hp=hp)
    rest = morphs.gm.do("step", step="rest")
    assert left() == [20, 20, 7, 0]
    morphs.gm.do("undo", rest)
    morphs.gm.do("step", step="rest", who=[morphs.friend.pk, boss.pk, morphs.foe.pk])
    assert left() == [0, 20, 50, 0]
    morphs.gm.do("step", step="new-day")
    assert left() == [20, 20, 50, 0]
    assert "Choose at least one" in morphs.gm.post("step", step="rest", picked="on").text


def test_the_hour_of_a_rest_passes_for_those_who_do_not_rest(table):
    tired = table.add(every_power(traits=["psionic-exhaustion"]))
    table.gm.roll(tired, "precognition", duration="minute", modifier=9)
    table.gm.do("step", step="rest")
    assert table.labels(tired) == ["Sensitivity exhausted by a level"]


def test_a_new_day_ends_stances_and_powers_with_no_duration(table, adept, screen):
    table.owner.roll(adept, "stance", stance="immobile")
    table.owner.roll(adept, "precognition", duration="week", modifier=20)
    table.gm.do("step", step="rest")
    assert len(table.labels(adept)) == 3
    table.gm.do("step", step="new-day")
    assert (table.labels(adept), table.labels(table.friend)) == (["Precognition"], [])


@pytest.mark.parametrize("step", ["rest", "new-day"])
def test_an_hour_ends_an_encounter_that_was_left_running(table, morphs, step):
    for each in (table, morphs):
        each.gm.do("encounter", move="start", who=[each.hero.pk, each.foe.pk])
        each.gm.do("encounter", move="next")
        running = load_turn_order(each.campaign)
        entry = each.gm.do("step", step=step)
        assert load_turn_order(each.campaign) is None
        assert not each.sheet(each.hero).having("encounter")
        assert "The encounter ends" in each.owner.text("table")
        each.gm.do("undo", entry)
        assert load_turn_order(each.campaign) == running
        assert each.sheet(each.hero).having("encounter")


@pytest.mark.parametrize("dialog", [{}, {"topic": "time"}], ids=["rest", "time"])
def test_the_gm_is_told_beforehand_that_an_hour_would_end_the_encounter(table, dialog):
    warning = "An encounter is still running"
    assert warning not in table.gm.text("step", **dialog)
    table.gm.do("encounter", move="start", who=[table.hero.pk, table.foe.pk])
    assert warning in table.gm.text("step", **dialog)
    assert warning not in table.gm.text("step", topic="xp")
