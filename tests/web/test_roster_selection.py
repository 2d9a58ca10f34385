"""Changing several of the roster's characters at once."""

from urllib.parse import parse_qsl, urlsplit

import pytest
from bs4 import BeautifulSoup

from characters.models import Character
from play.encounters.turn_order import load_turn_order
from play.models import Pending
from tests.table import Table


@pytest.fixture
def thugs(table):
    table.gm.do("roster", start="commando", name="Thug", count=3, visibility="hidden", tags="docks")
    return list(Character.objects.filter(name__startswith="Thug").values_list("pk", flat=True))


def column(name, ids):
    return list(Character.objects.filter(pk__in=ids).values_list(name, flat=True))


def matching(table, **filters):
    return BeautifulSoup(table.gm.text("roster", **filters), "html.parser").select_one("[name=matching]")["value"]


def test_only_those_selected_are_shown_tagged_and_untagged(table, thugs):
    table.gm.do("roster-change", change="stage", who=thugs[:2])
    table.gm.do("roster-change", change="tag", who=thugs[1:], tags="boss, docks")
    table.gm.do("roster-change", change="untag", who=thugs[2:], tags="docks")
    assert column("visibility", thugs) == ["stage", "stage", "hidden"]
    assert column("tags", thugs) == [["docks"], ["docks", "boss"], ["boss"]]


def test_all_that_match_takes_in_every_page_and_nobody_that_the_gm_has_not_seen(table):
    table.gm.do("roster", start="commando", name="Thug", count=50, visibility="hidden")
    seen = matching(table, q="thug")
    table.gm.do("roster", start="commando", name="Thug boss", count=1, visibility="hidden")
    assert table.gm.post("roster-change", change="archive", all="on", q="thug", matching=seen).status_code == 422
    table.gm.do("roster-change", change="archive", all="on", q="thug", matching=matching(table, q="thug"))
    assert (Character.objects.filter(archived=True).count(), table.campaign.characters.in_play().count()) == (51, 3)
    table.gm.do("roster-change", change="restore", all="on", shelf="archive", matching=matching(table, shelf="archive"))
    assert table.campaign.characters.in_play().count() == 54


def test_one_refusal_changes_nobody(table, thugs):
    Character.objects.filter(pk=thugs[2]).update(tags=list("abcdefghijkl"))
    assert (
        b"Thug 3 would have more than 12" in table.gm.post("roster-change", change="tag", who=thugs, tags="x").content
    )
    assert column("tags", thugs[:2]) == [["docks"], ["docks"]]


def test_another_campaigns_character_is_out_of_reach(table):
    stranger = Table("silhouette").foe
    assert table.gm.post("roster-change", change="delete", who=[table.foe.pk, stranger.pk]).status_code == 422
    assert not Character.objects.exclude(deleted_at=None).exists()


def test_the_deleted_leave_the_fight_and_undo_restores_just_them(table, thugs):
    table.set(defenders_roll=True)
    table.gm.do("character-delete", table.foe)
    table.gm.do("encounter", move="start", who=[table.hero.pk, *thugs])
    table.gm.roll(Character.objects.get(pk=thugs[0]), "weapon-attack", table.hero)
    reply = table.gm.post("roster-change", change="delete", who=thugs)
    assert (list(load_turn_order(table.campaign).order), Pending.objects.count()) == ([table.hero.ref], 0)
    query = dict(parse_qsl(urlsplit(reply["HX-Redirect"]).query))
    assert "Deleted 3 characters" in table.gm.text("roster", **query)
    table.gm.do("roster-change", change="restore", **query)
    assert list(Character.objects.exclude(deleted_at=None)) == [table.foe]
    assert "undone already" in table.gm.post("roster-change", change="restore", **query).text


@pytest.mark.parametrize("filters", [{"shelf": "deleted"}, {"shelf": "archive"}, {"q": "zebra"}, {"tag": "zoo"}])
def test_a_filter_that_finds_nobody_does_not_ask_for_enemies_and_players(table, filters):
    listing = table.gm.text("roster", **filters)
    assert "Nobody matches" in listing
    assert "invite your players" not in listing
