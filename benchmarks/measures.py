"""Each measure gives a pair of figures from one run, taken turn and turn about where it can be."""

import asyncio
import gc
import os
import re
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random
from statistics import median
from uuid import uuid4

from django.db import connection
from playwright.sync_api import sync_playwright

from accounts.models import Allowance
from benchmarks.data import lengthen_log
from benchmarks.wire import Caller, Page, Screen, p95
from campaigns.changes import announce
from campaigns.models import Campaign
from characters.models import StoredCondition
from characters.services import character_seat
from play.log import history
from rules.silhouette.building.advice import leftovers
from tests import chromium
from tests.table import Table

BLOCK, PAUSE = 20, 0.004


def table_of_six():
    table = Table("silhouette")
    table.people = [table.gm, table.owner, table.other, *map(table.join, ("East", "West", "North"))]
    table.stun = {"actor": table.hero.ref, "action": "mental-stun", "targets": table.foe.ref, "o-effect": "strong"}
    return table


def nearly_built(table):
    """A draft with a few points left, for which the builder has the most to say."""
    game, rules = table.campaign.game, table.campaign.rules
    sheet = game.make("Draft", rules, game.presets.concepts[0], game.presets.backgrounds[0])
    sheet = game.edit(sheet, {"level/defense": "1", "APP": "-1"})
    assert leftovers(sheet, rules)
    return character_seat(viewer=table.owner.viewer, sheet=sheet)


def stun(table):
    return table.url("roll"), table.stun | {"key": uuid4().hex}


def reset():
    """Between measurements: the target recovers, and the rate limits do not bite."""
    StoredCondition.objects.filter(suppression_count=0).update(suppression_count=1)
    Allowance.objects.update(used=0)


@asynccontextmanager
async def watching(port, feeds):
    screens = [await Screen.open(port, person, path) for person, path in feeds]
    yield screens
    for screen in screens:
        screen.transport.close()


def feeds_of(table):
    return [(person, f"{table.url('feed')}?after=now") for person in table.people]


async def alternate(rounds, *timers):
    """In blocks, so that each sees the same machine and none is slowed by the one before it."""
    times = [[] for _ in timers]
    for _ in range(1 + rounds // BLOCK):
        for taken, timer in zip(times, timers, strict=True):
            for _ in range(BLOCK):
                await asyncio.sleep(PAUSE)
                taken.append(await timer())
                reset()
    return [taken[BLOCK:] for taken in times]  # the first block warms up


async def against_the_floor(port, rounds):
    """p95 of the bare view, a roll, a builder change and an odds refresh."""
    table = table_of_six()
    bare, player, draft = Caller(port), Caller(port, table.owner), nearly_built(table)
    ratings = ["-1", "0"]
    refresh = f"{table.url('roller')}?action=mental-stun&targets={table.foe.ref}"

    def change():
        ratings.reverse()
        return player.time(table.url("builder", draft), {"field": "APP", "was": ratings[1], "value": ratings[0]})

    async with watching(port, [(None, "/bare/feed/")] * 6) as listeners:
        async with watching(port, feeds_of(table)) as screens:
            times = await alternate(
                rounds, lambda: bare.time("/bare/", {}, listeners), lambda: player.time(*stun(table), screens)
            )
        times += await alternate(
            rounds, lambda: bare.time("/bare/", {}, listeners), change, lambda: player.time(refresh)
        )
    return list(map(p95, times))


async def beside_a_large_roster(port, rounds):
    """p95 of a roll while another table's GM keeps asking for 500 characters, and of one alone."""
    table, large = table_of_six(), table_of_six()
    for _ in range(10):
        large.gm.do("roster", start="commando", count=50, visibility="stage")
    player, gm = Caller(port, table.owner), Caller(port, large.gm)

    async def keep_asking():
        while True:
            await gm.time(large.url("panels"))

    async with watching(port, feeds_of(table)) as screens:
        (alone,) = await alternate(rounds, lambda: player.time(*stun(table), screens))
        asking = asyncio.create_task(keep_asking())
        (beside,) = await alternate(rounds, lambda: player.time(*stun(table), screens))
        asking.cancel()
    return p95(beside), p95(alone)


async def long_log(port, length, rounds):
    """Median times for opening, rolling and paging back: with a long log, and with one of 100."""
    timers = []
    for entries in (length, 100):
        table = table_of_six()
        lengthen_log(table.owner.roll(table.hero, "mental-stun", table.foe), entries)
        caller, middle = Caller(port, table.owner), table.campaign.entries.get(seq=entries // 2).uuid
        screens = [await Screen.open(port, *feed) for feed in feeds_of(table)]
        timers += [
            lambda table=table, caller=caller: caller.time(table.url("table")),
            lambda table=table, caller=caller, screens=screens: caller.time(*stun(table), screens),
            lambda table=table, caller=caller, middle=middle: caller.time(f"{table.url('older')}?before={middle}"),
        ]
    connection.cursor().execute("VACUUM ANALYZE")
    connection.cursor().execute("CHECKPOINT")
    times = list(map(median, await alternate(rounds, *timers)))
    return dict(zip(("open", "roll", "page back"), zip(times[:3], times[3:], strict=True), strict=True))


def _kilobytes(server):
    pid = server.process.pid
    workers = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return sum(int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{id}/status").read_text())[1]) for id in workers)


def _stolen():
    """Seconds for which the host has kept this virtual machine's cores from it."""
    return int(Path("/proc/stat").read_text().split()[8]) / os.sysconf("SC_CLK_TCK")


async def _play(port, tables, watched, seconds=60, every=15):
    """p95 of the rolls."""

    async def play(table, screens):
        start, rolls = random.uniform(0, every), []
        for n in range(seconds // every):
            await asyncio.sleep(every if n else start)
            rolls.append(asyncio.create_task(Caller(port, table.owner).time(*stun(table), screens)))
        return await asyncio.gather(*rolls)

    reset()
    random, stolen = Random(1), _stolen()
    times = await asyncio.gather(*map(play, tables, watched))
    print(f"{len(tables)} tables: the host took {(_stolen() - stolen) / seconds / os.cpu_count():.0%} of the cores")
    return p95([time for table in times for time in table])


async def crowd(server, count, with_pages):
    """p95 with one table rolling, with `count`, and with some of whole pages; memory a stream; entries lost."""
    port, tables = server.port, [table_of_six() for _ in range(count)]
    connection.cursor().execute("ANALYZE")
    async with watching(port, feeds_of(tables[0])) as screens:
        caller = Caller(port, tables[0].owner)
        (quiet,) = await alternate(200, lambda: caller.time(*stun(tables[0]), screens))
    quiet_rolls = tables[0].campaign.log_length
    for table in tables:  # as opening the table does, this lets the workers read its sheets
        for person in table.people:
            await Caller(port, person).time(table.url("panels"))
    before = _kilobytes(server)
    watched = [[await Page.open(port, *feed) for feed in feeds_of(table)] for table in tables]
    await asyncio.sleep(2)
    gc.freeze()  # this client must not pause either
    memory = (_kilobytes(server) - before) / (6 * count)
    busy = await _play(port, tables, watched)
    for table, pages in zip(tables[:with_pages], watched, strict=False):
        for person, page in zip(table.people, pages, strict=True):
            page.parts = [(person, table.url("panels")), (person, f"{table.url('roller')}?targets={table.foe.ref}")]
    whole = await _play(port, tables[:with_pages], watched)
    stored = dict(Campaign.objects.values_list("pk", "log_length"))
    stored[tables[0].id] -= quiet_rolls
    lost = sum(
        abs(stored[t.id] - screen.entries) for t, screens in zip(tables, watched, strict=True) for screen in screens
    )
    return p95(quiet), busy, whole, memory, lost


# From the feed's event to the end of the layout that shows its card.
_TIMING = """
const listen = EventSource.prototype.addEventListener;
window.taken = [];
EventSource.prototype.addEventListener = function (name, handler) {
  listen.call(this, name, (event) => {
    const start = performance.now();
    handler(event);
    if (name === "entry") taken.push((document.body.offsetHeight, performance.now() - start));
  });
};
"""


def browser_time(server, rounds=50):
    """Median seconds to show a roll after 2,000 live ones, and after 10. The latter page is opened anew each time."""
    with sync_playwright() as playwright:
        browser, tables = chromium.launch(playwright), [table_of_six() for _ in range(2)]
        pages = [chromium.open_page(browser, server.url, table.owner) for table in tables]

        def show(n, count):
            table, page = tables[n], pages[n]
            lengthen_log(table.last, table.last.seq + count)
            announce(table.id, "log")
            page.locator(f"#e-{history.newest(table.owner.viewer)}").wait_for()
            page.wait_for_timeout(250)
            return page.evaluate("taken.at(-1)") / 1000

        def open_afresh(n):
            pages[n].goto(tables[n].url("table"))
            pages[n].locator("#feed[data-state=live]").wait_for(state="attached")

        for n, page in enumerate(pages):
            page.add_init_script(_TIMING)
            tables[n].owner.roll(tables[n].hero, "mental-stun", tables[n].foe, modifier=9)
            open_afresh(n)
        for _ in range(40):
            show(0, 50)
        many, few = [], []
        for _ in range(rounds):
            open_afresh(1)
            show(1, 10)
            few.append(show(1, 1))
            many.append(show(0, 1))
        browser.close()
    return median(many), median(few)
