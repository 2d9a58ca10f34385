"""Whom a teleport or a vehicle can take, and who stays on the plan."""

import pytest

from characters.models import Character
from rules.scenes import read_scene
from tests.ground import lay_out, put, where
from tests.random_steps import VAN
from tests.web.test_powers_that_move import JUMP


def jump_with(table, adept, other):
    return table.owner.post("roll", actor=adept.pk, action=JUMP, carried=other.pk, **{"o-to": "Step"})


def test_a_foe_is_teleported_only_once_the_gm_says_that_they_are_held(table, adept, dice):
    put(table, "Door", table.foe)
    assert "would resist" in str(jump_with(table, adept, table.foe).context["roller"].fault)
    table.gm.roll(adept, "wave-through")
    dice(5, 1)
    jump_with(table, adept, table.foe)
    assert where(table, table.foe) == "Step"
    file = read_scene(table.last.scene)
    assert file.resolve(file.stage()).outcome == "success"


def test_a_foe_who_is_down_does_not_resist_a_teleport(table, adept, dice):
    put(table, "Door", table.foe)
    table.gm.roll(table.foe, "set-wounds", dead="on")
    dice(5, 1)
    jump_with(table, adept, table.foe)
    assert where(table, table.foe) == "Step"


def test_a_jump_for_two_shows_the_mass_of_both(table, adept, dice):
    put(table, "Door", table.friend)
    dice(5, 1)
    jump_with(table, adept, table.friend)
    shown = max(table.gm.cards(), key=lambda card: card.when).story.text
    assert "140 kg" in shown
    assert "included: 70" not in shown


@pytest.mark.parametrize("hero_is_away", [True, False])
def test_a_passenger_and_their_vehicle_must_both_be_in_the_scene(table, hero_is_away):
    lay_out(table)
    van = table.add(VAN)
    away, here = (table.hero, van) if hero_is_away else (van, table.hero)
    put(table, "Door", here)
    Character.objects.filter(pk=away.pk).update(in_scene=False)
    assert f"{away} is not in this scene" in table.owner.refusal(table.hero, "get-in", van)


@pytest.mark.parametrize("step", ["rest", "new-day"])
def test_psi_morphs_stay_where_they_rest(morphs, step):
    lay_out(morphs)
    put(morphs, "Crates", morphs.hero)
    morphs.gm.do("step", step=step, who=morphs.hero.pk)
    assert where(morphs, morphs.hero) == "Crates"


def test_the_card_names_who_was_taken_along(table, adept, dice):
    put(table, "Door", table.friend)
    dice(5, 1)
    jump_with(table, adept, table.friend)
    assert f"{table.friend.name} is taken along" in max(table.owner.cards(), key=lambda card: card.when).story.spoken
