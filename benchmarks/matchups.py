"""Matchups and a forecast of the largest fight. `python -m benchmarks.matchups` prints their slowest requests."""

import re
from html import unescape
from time import perf_counter

from benchmarks.stage import stage

FORECAST_FIGHTS = 20


def _largest_fight(game):
    """Twenty different characters a side, each with every attack of the game."""
    from rules.psimorphs.sciences import KNOWN
    from tests.sheets import every_power, morph
    from tests.table import Table

    table, fighters = Table(game), []
    for n in range(40):
        if game == "silhouette":
            sheet = every_power(f"Adept {n}", 1 + n % 10, skills={"defense": 1 + n // 4, "small-arms": 3}, armor=40 + n)
        else:
            sheet = morph(f"Morph {n}", level=50 - n // 2, max_hp=500 + n, sciences=list(KNOWN))
        fighters.append(table.add(sheet, table.owner if n % 2 else None).ref)
    return table, fighters


def _timed(times, request, *args, **data):
    start = perf_counter()
    response = request(*args, **data)
    times.append(perf_counter() - start)
    assert response.status_code == 200
    return response.text


def request_times(game):
    """The seconds of each request that fills the grids, and of each that plays the forecast's first fights."""
    table, fighters = _largest_fight(game)
    grid, forecast = [], []
    page = _timed(grid, table.gm.get, "matchups", who=fighters)
    while more := re.search(r'hx-get="([^"]*\?done=[^"]*)"', page):
        page = _timed(grid, table.gm.client.get, unescape(more[1]))
    page = _timed(forecast, table.gm.post, "forecast", who=fighters)
    while int(re.search(r'<progress max="\d+" value="(\d+)"', page)[1]) < FORECAST_FIGHTS:
        tally = re.search(r'name="tally" value="([^"]*)"', page)[1]
        page = _timed(forecast, table.gm.post, "forecast", tally=tally)
    return {"grid": grid, "forecast": forecast}


if __name__ == "__main__":
    with stage():
        for game in ("silhouette", "psi-morphs"):
            for name, times in request_times(game).items():
                print(f"{game} {name}: slowest {max(times) * 1000:.0f} ms of {len(times)}, {sum(times):.1f} s in all")
