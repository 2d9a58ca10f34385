"""Matchups and the forecast follow the staged scene, or a prepared one from its start."""

from collections import Counter

import pytest
from bs4 import BeautifulSoup

from play.forecasts import forecaster
from play.models import Place
from play.views import matchups
from rules.forecast import forecast
from rules.tally import LASTING_HARM, Tally
from tests.sheets import person
from tests.staging import prepared, stage_of
from tests.table import Table


@pytest.fixture(autouse=True)
def whole_and_in_process(monkeypatch):
    def next_batch(forecast_id, party, foes, rules, fights, layout):
        return forecast(party, foes, rules, 20, 600, seed=1, layout=layout)

    monkeypatch.setattr(matchups, "GRID_SECONDS", 60)
    monkeypatch.setattr(forecaster, "next_batch", next_batch)


def words(html, id):
    return " ".join(BeautifulSoup(html, "html.parser").find(id=id).text.split())


@pytest.fixture
def depot(table):
    """The gunman is 20 m from the party, who have heavy cover. The Guard is not in it."""
    table.gunman = table.add(person("Gunman", {"small-arms": 1}, weapons=[{"id": "medium-pistol"}]), None, "hidden")
    table.ally, clerk = table.add(person("Ally", {"defense": 1})), table.add(person("Clerk"))
    cast = {
        table.hero: {"place": "Crates"},
        table.friend: {"left_out": True},
        table.ally: {"side": "party", "place": "Crates"},
        clerk: {"side": "neutral", "place": "Gate"},
        table.gunman: {"place": "Office", "starts_hidden": True},
    }
    scene = prepared(table, "Depot", cast, ["Crates", "Gate", "Office"])
    Place.objects.filter(name="Crates").update(cover="heavy")
    return scene


@pytest.mark.parametrize("is_staged", [True, False])
def test_a_scenes_cast_sides_distances_and_cover_count(table, depot, is_staged):
    where = {} if is_staged else {"scene": depot.pk}
    if is_staged:
        table.gm.do("stage", scene=depot.pk)
    before, page = stage_of(table.campaign), table.gm.text("matchups", **where)
    assert [name in words(page, "fighters") for name in ("Clerk", "Guard", "Dave")] == [True, False, False]
    # One die at −2 for long range beats one die at +2 for cover only with a 6 against a 1.
    shot = words(page, f"best-{table.gunman.pk}-{table.ally.pk}")
    assert (shot.split()[0], "20 m" in shot, "heavy cover" in shot) == ("2.8%", True, True)
    assert words(page, f"best-{table.ally.pk}-{table.gunman.pk}") == "No attack from 20 m"
    assert words(table.gm.post("forecast", **where).text, "forecast-sides") == "Telepath, Ally against Gunman"
    assert stage_of(table.campaign) == before


def test_a_forecast_is_played_on_the_scenes_plan(table, depot):
    """In 20 rounds, nobody can run 5 km."""
    Place.objects.filter(name="Office").update(x_m=5000)
    played = table.gm.post("forecast", scene=depot.pk, who=[table.ally.pk, table.gunman.pk])
    assert played.context["tally"].undecided == 20


def test_a_grid_that_comes_in_batches_keeps_to_its_prepared_scene(table, depot, monkeypatch):
    monkeypatch.setattr(matchups, "GRID_SECONDS", 0)
    page = BeautifulSoup(table.gm.text("matchups", scene=depot.pk), "html.parser")
    more = table.gm.client.get(page.select_one("#grid-progress [hx-get]")["hx-get"]).text
    assert words(more, f"best-{table.ally.pk}-{table.gunman.pk}") == "No attack from 20 m"


def test_whoever_has_no_place_is_named(table, depot):
    depot.cast.filter(character=table.ally).update(place=None)
    assert "plan: Ally." in words(table.gm.text("matchups", scene=depot.pk), "unplaced")


def test_only_the_campaigns_own_scenes_can_be_forecast(table):
    for scene in (prepared(Table("silhouette"), "Theirs").pk, "nonsense"):
        assert table.gm.get("matchups", scene=scene).status_code == 404
        assert table.gm.post("forecast", scene=scene).status_code == 404


def test_each_fighter_has_a_chance_of_going_down_and_to_whom(table, monkeypatch):
    hero, friend, foe = table.hero.ref, table.friend.ref, table.foe.ref
    falls = Counter({(hero, foe): 30, (hero, LASTING_HARM): 10, (foe, hero): 50, (foe, friend): 150})
    monkeypatch.setattr(forecaster, "next_batch", lambda *args: Tally(200, 200, falls=falls))
    first = table.gm.post("forecast")
    second = table.gm.post("forecast", tally=first.context["signed"])
    assert second.context["tally"].falls[hero, foe] == 60
    assert words(second.text, f"danger-{hero}").endswith("Telepath 20% to Guard 15% · lasting harm 5%")
    assert words(second.text, f"danger-{friend}").endswith("Dave Never")
    assert words(second.text, f"danger-{foe}").endswith("Guard 100% to Dave 75% · Telepath 25%")


def test_a_forecast_ends_if_someone_in_it_goes_off(table):
    first = table.gm.post("forecast")
    table.gm.do("presence", off=table.friend.pk)
    assert "has left it" in table.gm.post("forecast", tally=first.context["signed"]).text


def test_the_best_attack_on_one_target_is_from_where_they_stand_and_pins_no_distance(table, depot):
    table.gm.do("stage", scene=depot.pk)
    form = table.gm.text("roller", best="", actor=table.gunman.pk, targets=table.ally.pk, action="weapon.medium-pistol")
    (only,) = BeautifulSoup(form, "html.parser").select("#best li")
    assert "Medium Pistol long range · heavy cover 2.8%" in " ".join(only.text.split())
    assert "o-distance_m" not in only.button["hx-get"]
