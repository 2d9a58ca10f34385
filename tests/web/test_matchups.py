"""Matchups and the forecast come in batches, and are about those who are ticked."""

from concurrent.futures import Future

import pytest
from bs4 import BeautifulSoup

from play.forecasts import fights, forecaster
from play.views import matchups
from rules.tally import Tally
from tests.sheets import person


def batches(table, **data):
    """Each reply of a forecast, as its page would ask for them."""
    reply = table.gm.post("forecast", **data)
    yield reply
    while reply.context["running"]:
        reply = table.gm.post("forecast", tally=reply.context["signed"], **data)
        yield reply


def whose(reply):
    return " ".join(BeautifulSoup(reply.text, "html.parser").find(id="forecast-sides").text.split())


@pytest.mark.slow
def test_a_forecast_plays_those_who_are_ticked_and_keeps_to_them(table):
    titan = table.add(person("Titan", {"small-arms": 10, "defense": 10}, AGI=10, WIL=10, armor=9999))
    easy = next(reply for reply in batches(table, who=[table.hero.pk, table.foe.pk]) if reply.context["tally"].fights)
    assert (whose(easy), easy.context["mean"]["won"] > 0.8) == ("Telepath against Guard", True)
    ticked_since = [table.friend.pk, titan.pk]
    stopped = table.gm.post("forecast", tally=easy.context["signed"], stop="", who=ticked_since)
    assert (whose(stopped), stopped.context["running"]) == ("Telepath against Guard", False)
    assert stopped.context["tally"] == easy.context["tally"]
    *_, hard = batches(table, who=ticked_since)
    assert (whose(hard), hard.context["tally"].fights, hard.context["tally"].wins) == ("Dave against Titan", 2000, 0)


def test_a_fight_that_cannot_be_played_as_ticked_says_why(table, monkeypatch):
    for who in ([""], ["", table.hero.pk]):
        assert "and an enemy" in table.gm.post("forecast", who=who).text
        assert "and an enemy" in table.gm.text("matchups", who=who)
    monkeypatch.setattr(fights, "MOST_A_SIDE", 1)
    everyone = [table.hero.pk, table.friend.pk, table.foe.pk]
    assert "One side has 2 ticked, and can have at most 1" in table.gm.post("forecast", who=everyone).text


def test_a_forecast_that_finds_the_queue_full_says_so_and_asks_again(table, monkeypatch):
    monkeypatch.setattr(forecaster, "_batches", {"one": Future(), "another": Future()})
    waiting = table.gm.post("forecast")
    assert "Waiting for other tables" in waiting.text
    assert (waiting.context["tally"].fights, waiting.context["running"]) == (0, True)


def test_a_slow_batch_holds_no_request_and_is_collected_later(monkeypatch):
    slow = Future()
    monkeypatch.setattr(forecaster, "_batches", {"ours": slow})
    monkeypatch.setattr(forecaster, "WAIT_SECONDS", 0)
    assert forecaster.next_batch("ours", [], [], None, 2000, None) == Tally()
    slow.set_result(Tally(fights=3, wins=2))
    assert forecaster.next_batch("ours", [], [], None, 2000, None) == Tally(fights=3, wins=2)
    assert forecaster._batches == {}


def test_a_grid_that_comes_in_batches_is_the_same_as_one_that_comes_whole(table, monkeypatch):
    def cells(page):
        return {cell["id"]: cell.text.split() for cell in page.select("[id^=best-]")}

    monkeypatch.setattr(matchups, "GRID_SECONDS", 60)
    whole = cells(BeautifulSoup(table.gm.text("matchups"), "html.parser"))
    assert "Stun" in whole[f"best-{table.hero.pk}-{table.foe.pk}"]
    monkeypatch.setattr(matchups, "GRID_SECONDS", 0)
    page, requests = BeautifulSoup(table.gm.text("matchups"), "html.parser"), 1
    pieced = cells(page)
    while more := page.select_one("#grid-progress [hx-get]"):
        page, requests = BeautifulSoup(table.gm.client.get(more["hx-get"]).text, "html.parser"), requests + 1
        pieced |= cells(page)
    assert (pieced, requests) == (whole, 4)
