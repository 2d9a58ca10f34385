"""Staging a scene and rolling in it, in a campaign of 100 scenes and 2,000 characters and in a small one."""

from contextlib import AsyncExitStack
from functools import partial
from statistics import median

from django.db import connection

from benchmarks.measures import alternate, wound_and_undo
from benchmarks.pages import OpenTable
from benchmarks.tables import describe, table_of_six
from benchmarks.wire import Caller, seconds_for
from characters.services import MAX_ROSTER
from tests.sheets import person
from tests.staging import fill_with_scenes, prepared


def _table_with_scene(*, large):
    table = table_of_six()
    thugs = [table.add(person(f"Thug {number}"), visibility="hidden") for number in range(5)]
    cast = {character: {"place": "Gate"} for character in (table.hero, table.foe, *thugs)}
    table.scene = prepared(table, "The depot", cast, ["Gate", "Yard", "Roof"])
    if large:
        fill_with_scenes(table, person("Extra"), scenes=99, npcs=MAX_ROSTER - table.campaign.characters.count())
    table.gm.do("stage", scene=table.scene.pk)
    return table


async def many_scenes(port, rounds):
    """Medians for the large campaign and the small: to stage and load the table, and until a roll has settled."""

    async def stage(table, gm):
        staged = await seconds_for(gm.press(table.url("stage"), {"scene": table.scene.pk}))
        return staged + await seconds_for(gm.request(table.url("table")))

    async def roll(pages):
        return (await wound_and_undo(pages))[1]

    tables = [_table_with_scene(large=True), _table_with_scene(large=False)]
    connection.cursor().execute("ANALYZE")
    async with AsyncExitStack() as stack:
        opened = [await stack.enter_async_context(OpenTable(port, describe(table), all_aim=True)) for table in tables]
        rolls = await alternate(rounds, *(partial(roll, pages) for pages in opened))
    callers = [Caller(port, pages.gm.cookies) for pages in opened]
    stagings = await alternate(rounds, *(partial(stage, *pair) for pair in zip(tables, callers, strict=True)))
    for caller in callers:
        caller.close()
    return {"stage": list(map(median, stagings)), "roll": list(map(median, rolls))}
