"""What the table's own requests cost at the largest roster. `python -m benchmarks.full_table` prints every case."""

from time import perf_counter

from benchmarks.stage import stage


def _cases():
    """Each one's name, and the request to time. Later ones build on what earlier ones did."""
    from characters.services import MAX_ROSTER, npcs_add
    from exchange.api.tokens import token_create
    from rules.turn_order import MAX_PARTICIPANTS
    from tests.sheets import case as worked_case
    from tests.sheets import sheet
    from tests.table import Table

    table = Table("silhouette")
    gm, owner = table.gm, table.owner
    npcs = npcs_add(viewer=gm.viewer, sheets=[sheet(worked_case("telepath"))], count=MAX_ROSTER - 3, visibility="open")
    token = {"Authorization": f"Bearer {token_create(member=gm.member, name='Bot')}"}
    Table("silhouette").gm.get("table")  # a server compiles its templates only once
    for name in ("table", "roller", "history", "matchups", "step"):
        yield f"the GM opens {name}", lambda name=name: gm.get(name)
    yield "a player opens the table", lambda: owner.get("table")
    yield "the API's roster", lambda: gm.client.get("/api/v1/roster", headers=token)
    yield "managing one", lambda: gm.get("manage", npcs[0])
    fighters = [npc.pk for npc in npcs[:MAX_PARTICIPANTS]]
    for move in ("start", "roll", "next", "end"):
        yield (
            f"an encounter of {len(fighters)}: {move}",
            lambda move=move: gm.post("encounter", move=move, who=fighters),
        )
    for _ in range(30):
        gm.roll(table.foe, "weapon-attack", table.hero, multiplier=2, modifier=12)
    for step in ("new-day", "pass-time"):
        yield step, lambda step=step: gm.post("step", step=step)


def timings():
    """Each case's name and seconds. It needs the database of `stage`."""
    from django.db import connection

    for name, request in _cases():
        connection.cursor().execute("ANALYZE")
        start = perf_counter()
        status = request().status_code
        assert status < 400, (name, status)
        yield name, perf_counter() - start


if __name__ == "__main__":
    with stage():
        for name, seconds in timings():
            print(f"{name:35} {seconds:.2f} s", flush=True)
