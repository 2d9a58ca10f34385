"""`make bench` and `make bench-quick`. docs/performance.md says what each figure is."""

import asyncio
import json
import os
import sys

from django.db import connection

from benchmarks.stage import stage
from tests.server import Server

figures = {}


def report(key, seconds, against, what=""):
    figures[key] = round(seconds / against, 2)
    print(
        f"{key:22} {figures[key]:6.2f}×  {seconds * 1000:8.2f} ms against {against * 1000:.2f} ms  {what}", flush=True
    )


quick = "--quick" in sys.argv
with stage("benchmarks.settings") as server:
    from benchmarks import measures, odds

    connection.cursor().execute("CREATE TABLE bare (id bigserial PRIMARY KEY)")
    report("odds_speedup", *odds.speedup(), "(icepool against ours)")
    floor, roll, later_floor, change, refresh = asyncio.run(
        measures.against_the_floor(server.port, 200 if quick else 500)
    )
    report("roll_vs_floor", roll, floor)
    report("builder_vs_floor", change, later_floor)
    report("odds_vs_floor", refresh, later_floor)
    if not quick:
        report("beside_large_vs_alone", *asyncio.run(measures.beside_a_large_roster(server.port, 100)))
        report("browser_late_vs_early", *measures.browser_time(server))
        server.stop()
        with Server(os.environ["PSIWEB_DATA"], "--workers", "2", DATABASE_URL=os.environ["DATABASE_URL"]) as workers:
            quiet, busy, whole, memory, lost = asyncio.run(measures.crowd(workers, 1000, 200))
        server.start()
        report("crowd_vs_quiet", busy, quiet, f"({memory:.1f} KB a stream, {lost} entries lost)")
        report("pages_vs_quiet", whole, quiet)
        figures |= {"kb_per_stream": round(memory, 1), "entries_lost": lost}
    pairs = asyncio.run(measures.long_log(server.port, 100_000 if quick else 1_000_000, 60))
    worst = max(pairs, key=lambda name: pairs[name][0] / pairs[name][1])
    report("long_log_vs_short", *pairs[worst], f"(the worst: {worst})")
print(json.dumps(figures))
