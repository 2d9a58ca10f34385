"""Fire that burns on, and what cuts the next attack, at a table."""

import pytest

from tests.rules.test_powers import ADEPT, DODGE, HIGH, NEAR, ONES, VICTIM

pytestmark = pytest.mark.slow
BOLT = "electrokinesis.lightning"


@pytest.fixture
def adept(table):
    return table.add(ADEPT, table.owner)


@pytest.fixture
def victim(table):
    return table.add(VICTIM)


def detail(table, character):
    return character.game.status(table.sheet(character)).detail


def test_a_fire_burns_on_only_if_the_gm_says_so_and_on_its_bearers_turn(table, adept, victim, dice):
    dice(*HIGH, *DODGE, 1, 1)  # Intensity 13, for 13 damage
    ignition = table.owner.roll(adept, "pyrokinesis.ignite", victim, **NEAR)
    assert table.status(victim) == "1 Flesh Wound"
    assert "Only the GM" in table.owner.refusal(adept, "pyrokinesis.ignite", victim, burns_on="on")
    overrule = table.gm.do("overrule", ignition, burns_on="on")
    table.gm.do("encounter", move="start", who=[adept.pk, victim.pk])
    table.gm.do("encounter", move="next")
    assert detail(table, victim) == "−1 on all rolls, fire of Intensity 13"
    dice(2, 1)
    turn = table.gm.do("encounter", move="next")
    assert detail(table, victim) == "−3 on all rolls, fire of Intensity 12"
    assert "Intensity 13 × 2" in table.owner.cards()[-1].text + table.owner.cards()[0].text
    table.gm.do("undo", overrule)
    assert table.status(victim) == "1 Deep Wound and 1 Flesh Wound"
    table.gm.do("undo", turn)
    assert table.status(victim) == "1 Flesh Wound"


def test_only_a_fire_that_hit_can_burn_on(table, adept, victim, dice):
    dice(*HIGH, *DODGE, 1, 1)
    cold = table.owner.roll(adept, "cryokinesis.freeze", victim, **NEAR)
    dice(*ONES, 6, 6)
    miss = table.owner.roll(adept, "pyrokinesis.ignite", victim, modifier=-5, **NEAR)
    for entry in (cold, miss):
        assert "No fire hit Victim" in table.gm.post("overrule", entry, burns_on="on").text
    dice(1, 1)
    table.gm.do("overrule", miss, outcome="success", burns_on="on")
    assert "Intensity 9" in detail(table, victim)


def test_a_fire_is_doused_overruled_and_burns_out(table, adept, dice):
    knight = table.add(VICTIM | {"armor": 500}, visibility="stage")
    table.gm.roll(knight, "set-fire", intensity=20)
    dice(*HIGH)
    dousing = table.owner.roll(adept, "pyrokinesis.douse", knight, **NEAR)
    assert detail(table, knight) == "fire of Intensity 4"
    table.gm.do("overrule", dousing, outcome="failure")
    assert detail(table, knight) == "fire of Intensity 20"
    table.gm.do("overrule", dousing, outcome="success")
    assert detail(table, knight) == "fire of Intensity 4"
    table.gm.do("step", step="pass-time", span="minute")
    assert table.status(knight) == "Unhurt"


def test_a_gm_makes_fires_fade_faster(table):
    table.set(house_rules={"fire_fades": 3})
    knight = table.add(VICTIM | {"armor": 500})
    table.gm.roll(knight, "set-fire", intensity=10)
    table.gm.do("step", step="pass-time", span="round")
    assert detail(table, knight) == "fire of Intensity 7"


def test_dampening_cuts_one_attack_and_an_overrule_of_it(table, adept, victim, dice):
    dice(*HIGH)
    table.owner.roll(adept, "electrokinesis.dampen-attack", victim, **NEAR)  # by 8 + 8
    assert "Dampened to nothing" in table.owner.text("roller", actor=adept.pk, action=BOLT, targets=victim.pk)
    dice(*ONES, 6, 6)
    miss = table.owner.roll(adept, BOLT, victim, **NEAR)
    assert table.labels(victim) == []
    assert table.gm.do("overrule", miss, outcome="success").resolved.figures()["intensity"] == 0
    assert table.labels(victim) == []
    table.gm.do("undo", miss)
    assert table.labels(victim) == ["Next electrical attack dampened by 16"]


def test_a_barrier_shelters_its_targets_while_it_is_kept_up(table, adept, victim, dice):
    dice(*HIGH)
    barrier = table.owner.roll(adept, "force-fields.barrier", victim, **NEAR)  # 8 × 8

    def damage():
        dice(6, 6, 1, 1)
        return table.gm.roll(table.foe, "weapon-attack", victim, multiplier=65).resolved.verdicts[0].damage

    assert damage() == 5 * (65 - 64)
    table.gm.do("undo", barrier)
    assert damage() == 5 * 65
    table.owner.roll(adept, "force-fields.barrier", shape="span")
    assert not table.sheet(adept).having("screen")
