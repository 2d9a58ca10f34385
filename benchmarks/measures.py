"""Each measure gives a pair of figures from one run, taken turn and turn about where it can be."""

import asyncio
import gc
import os
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from random import Random
from statistics import mean, median

from django.db import connection

from accounts.models import Allowance
from benchmarks.data import lengthen_log
from benchmarks.pages import OpenTable, ReleasedPage
from benchmarks.released import cpu_seconds, released_server
from benchmarks.tables import describe, table_of_six
from benchmarks.wire import Caller, Stream, p95, seconds_for
from tests.sheets import person
from tests.table import Table

BLOCK, PAUSE = 20, 0.004


async def alternate(rounds, *timers):
    """In blocks, so that each sees the same machine and none is slowed by the one before it."""
    times = [[] for _ in timers]
    for _ in range(1 + rounds // BLOCK):
        for taken, timer in zip(times, timers, strict=True):
            Allowance.objects.update(used=0)  # so that the rate limits do not bite
            for _ in range(BLOCK):
                await asyncio.sleep(PAUSE)
                taken.append(await timer())
    return [taken[BLOCK:] for taken in times]  # the first block warms up


async def wound_and_undo(table):
    times = await table.wound()
    await table.undo()
    return times


async def cpu_against_release(server, rounds):
    """Mean seconds of CPU for a wounding roll until six pages are up to date: 0.1.0's, and today's.

    Today's is given twice: with the roller alone aiming at the victim, and with everyone who can.
    """

    async def cost(table, served_by):
        before = cpu_seconds(served_by)
        await table.wound()
        await asyncio.sleep(0.02)  # a request is tidied up after its reply
        used = sum(seconds - before.get(pid, 0) for pid, seconds in cpu_seconds(served_by).items())
        await table.undo()
        await asyncio.sleep(0.02)
        return used

    with released_server() as (old_server, old_seats):
        async with (
            OpenTable(server.port, describe(table_of_six())) as one,
            OpenTable(server.port, describe(table_of_six()), all_aim=True) as three,
            OpenTable(old_server.port, old_seats, ReleasedPage) as old,
        ):
            timers = partial(cost, old, old_server), partial(cost, one, server), partial(cost, three, server)
            return list(map(mean, await alternate(rounds, *timers)))


async def against_the_bare_view(port, rounds):
    """p95 from a request to the last of six screens: for a roll, for a roll and its new odds, and for the bare view."""
    bare, listeners = Caller(port, {}), [await Stream(port, {}, "/bare/feed/").open() for _ in range(6)]

    def commit():
        return seconds_for(asyncio.gather(*(each.next_entry() for each in listeners), bare.request("/bare/", {})))

    async with OpenTable(port, describe(table_of_six())) as table:
        rolls, floor = await alternate(rounds, partial(wound_and_undo, table), commit)
    for listener in listeners:
        listener.close()
    return *map(p95, zip(*rolls, strict=True)), p95(floor)


async def large_roster(port, rounds):
    """Median from a roll until every page, the GM's too, is up to date: with 500 characters in play, and with 5."""
    large, small = table_of_six(), table_of_six()
    for table, counts in ((large, [50] * 9 + [47]), (small, [2])):
        for count in counts:
            table.gm.do("roster", start="commando", count=count, visibility="stage")
    connection.cursor().execute("ANALYZE")
    async with (
        OpenTable(port, describe(large), all_aim=True) as many,
        OpenTable(port, describe(small), all_aim=True) as few,
    ):
        times = await alternate(rounds, partial(wound_and_undo, many), partial(wound_and_undo, few))
    return [median(settled for _, settled in each) for each in times]


async def twelve_targets(port, rounds, visibility):
    """Median time to arm an attack, with the odds against each target: twelve that all differ, and one."""
    timers = []
    for count in (12, 1):
        table = Table("silhouette")
        table.friend.delete()
        for n in range(1, count):
            table.add(person(f"Thug {n}", {"defense": 1 + n % 4}, AGI=n % 3, WIL=n % 5 - 1, armor=3 * n))
        table.campaign.characters.filter(seat=None).update(visibility=visibility)
        path = f"{table.url('roller')}?actor={table.hero.pk}&arm=mental-stun"
        timers.append(partial(_time_request, Caller(port, table.owner.cookies), path))
    times = await alternate(rounds, *timers)
    for timer in timers:
        timer.args[0].close()
    return list(map(median, times))


def _time_request(caller, path):
    return seconds_for(caller.request(path))


async def long_log(port, length, rounds):
    """Median times for opening, rolling and paging back: with a long log, and with one of 100."""

    async def roll(table):
        return (await wound_and_undo(table))[0]

    def fetch(table, path):
        return seconds_for(table.player.request(table.address + path))

    async with AsyncExitStack() as stack:
        timers = []
        for entries in (length, 100):
            table = table_of_six()
            lengthen_log(table.owner.roll(table.hero, "mental-stun", table.foe), entries)
            middle = table.campaign.entries.get(seq=entries // 2).uuid
            pages = await stack.enter_async_context(OpenTable(port, describe(table)))
            timers += [
                partial(fetch, pages, ""),
                partial(roll, pages),
                partial(fetch, pages, f"log/older/?before={middle}"),
            ]
        await asyncio.to_thread(_settle_database)
        times = list(map(median, await alternate(rounds, *timers)))
    return dict(zip(("open", "roll", "page back"), zip(times[:3], times[3:], strict=True), strict=True))


def _settle_database():
    connection.cursor().execute("VACUUM ANALYZE")
    connection.cursor().execute("CHECKPOINT")
    connection.close()


def _stolen():
    """Seconds for which the host has kept this virtual machine's cores from it."""
    return int(Path("/proc/stat").read_text().split()[8]) / os.sysconf("SC_CLK_TCK")


async def _play(tables, seconds=60, every=15):
    """Each table wounds its enemy every 15 seconds, on the clock, however long the last roll took."""

    async def play(table):
        start, times = loop.time() + random.uniform(0, every), []
        for n in range(seconds // every):
            await asyncio.sleep(start + n * every - loop.time())
            times.append((await table.wound())[0])
        return times

    random, loop, stolen = Random(1), asyncio.get_running_loop(), _stolen()
    times = await asyncio.gather(*map(play, tables))
    print(f"{len(tables)} tables: the host took {(_stolen() - stolen) / seconds / os.cpu_count():.0%} of the cores")
    return [time for table in times for time in table]


async def crowd(port, count, *, all_aim):
    """p95 with `count` tables rolling and with one, all their pages open for both, and how many entries were lost."""
    tables = [table_of_six() for _ in range(count + 1)]
    connection.cursor().execute("ANALYZE")
    async with AsyncExitStack() as stack:
        opening = (OpenTable(port, describe(table), all_aim=all_aim) for table in tables)
        quiet, *busy = [await stack.enter_async_context(table) for table in opening]
        gc.freeze()  # this client must not pause
        (alone,) = await alternate(200, partial(wound_and_undo, quiet))
        together = await _play(busy)
        lost = 0
        for table, open_table in zip(tables[1:], busy, strict=True):
            lost += sum(abs(table.campaign.log_length - page.entries) for page in open_table.pages)
    return p95(together), p95([shown for shown, _ in alone]), lost
