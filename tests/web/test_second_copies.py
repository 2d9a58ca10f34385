"""Doing something again does not leave a player with two of one character."""

import pytest

from characters.models import Character
from tests.table import Table


def names_kept_by(person):
    return [character.name for character in Character.objects.filter(owner=person.user)]


@pytest.mark.parametrize("game", ["silhouette", "psi-morphs"])
def test_a_campaign_deleted_twice_leaves_one_copy_as_it_was_last(db, game):
    table = Table(game)
    if game == "silhouette":
        table.gm.do("step", step="award-xp", xp=3)
    table.gm.do("campaign-delete")
    table.gm.do("campaign-restore")
    assert names_kept_by(table.owner) == []
    table.owner.change(table.hero, "name", "Renamed")
    table.gm.do("campaign-delete")
    assert names_kept_by(table.owner) == ["Renamed"]


def test_restoring_a_campaign_leaves_a_copy_that_its_player_has_changed(table):
    table.gm.do("campaign-delete")
    table.owner.change(Character.objects.get(owner=table.owner.user), "name", "Mine now")
    table.gm.do("campaign-restore")
    table.gm.do("campaign-delete")
    assert names_kept_by(table.owner) == ["Mine now", table.hero.name]


def test_going_back_and_starting_the_same_character_again_is_refused(morphs):
    morphs.owner.do("character-join", name="Moth", concept="mender", play="")
    again = morphs.owner.post("character-join", name="Moth", concept="mender", play="")
    assert "You already have Moth at this table" in again.text
    assert Character.objects.filter(name="Moth").count() == 1


def test_the_name_of_a_hidden_enemy_is_free_to_a_player(morphs):
    Character.objects.filter(pk=morphs.foe.pk).update(name="Moth", visibility="hidden")
    morphs.owner.do("character-join", name="Moth", concept="mender", play="")
    assert morphs.owner.member.characters.filter(name="Moth").exists()
