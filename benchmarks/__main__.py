"""`make bench` and `make bench-quick`, or `python -m benchmarks ROW…`. docs/performance.md says what each figure is."""

import asyncio
import json
import os
import sys
from operator import itemgetter

from django.db import connection

from benchmarks.stage import stage
from tests.server import Server

quick, asked = "--quick" in sys.argv, [word for word in sys.argv[1:] if word != "--quick"]
figures = {}


def wanted(row, *, slow=False):
    return row in asked if asked else not (quick and slow)


def report(key, seconds, against, what=""):
    figures[key] = round(seconds / against, 2)
    print(
        f"{key:24} {figures[key]:6.2f}×  {seconds * 1000:8.2f} ms against {against * 1000:.2f} ms  {what}", flush=True
    )


def report_slowest(kind, case, seconds):
    figures[f"slowest_{kind}"] = round(seconds, 2)
    print(f"{'slowest_' + kind:24} {seconds:6.2f} s  {case}", flush=True)


with stage("benchmarks.settings") as server:
    from benchmarks import (
        browser,
        full_table,
        large_campaign,
        matchups,
        measures,
        odds,
        rosters,
        scenes,
        searching,
        spreadsheets,
        worst_odds,
    )

    connection.cursor().execute("CREATE TABLE bare (id bigserial PRIMARY KEY)")
    rounds = 60 if quick else 200
    if wanted("odds"):
        report("odds_speedup", *odds.speedup(), "(icepool against ours)")
    if wanted("cpu"):
        released, one_aims, three_aim = asyncio.run(measures.cpu_against_release(server, 60))
        report("cpu_vs_release", one_aims, released, "(the roller aims at the victim)")
        report("cpu_all_aim_vs_release", three_aim, released, "(three pages do)")
    if wanted("roll"):
        shown, settled, floor = asyncio.run(measures.against_the_bare_view(server.port, rounds))
        report("roll_vs_floor", shown, floor)
        report("roll_and_odds_vs_floor", settled, floor)
    if wanted("targets"):
        report("twelve_targets_vs_one", *asyncio.run(measures.twelve_targets(server.port, 60, "open")))
        report("twelve_unknown_vs_one", *asyncio.run(measures.twelve_targets(server.port, 60, "stage")))
    if wanted("roster"):
        report("large_roster_vs_small", *asyncio.run(measures.large_roster(server.port, 60)))
    if wanted("scenes"):
        for name, pair in asyncio.run(scenes.many_scenes(server.port, 20)).items():
            report(f"large_{name}_vs_small", *pair, "(100 scenes and 2,000 characters)")
    if wanted("browser", slow=True):
        report("browser_late_vs_early", *browser.browser_time(server))
    if wanted("tunnel", slow=True):
        report_slowest("tunnel", *browser.slowest_behind_a_tunnel(server))
    for row, tables, all_aim in (("crowd", 300, False), ("crowd_all_aim", 300, True), ("small_crowd", 100, True)):
        if wanted(row, slow=True):
            server.stop()
            database = os.environ["DATABASE_URL"]
            with Server(os.environ["PSIWEB_DATA"], "--workers", "2", DATABASE_URL=database) as workers:
                busy, quiet, lost = asyncio.run(measures.crowd(workers.port, tables, all_aim=all_aim))
            server.start()
            report(f"{row}_vs_quiet", busy, quiet, f"({lost} entries lost)")
            figures[f"{row}_entries_lost"] = lost
    if wanted("slowest", slow=True):
        report_slowest("odds", *worst_odds.slowest())
        report_slowest("spreadsheet", *spreadsheets.slowest())
        report_slowest("roster", *max(((name, wall) for name, wall, _ in rosters.timings()), key=itemgetter(1)))
        report_slowest("table", *max(full_table.timings(), key=itemgetter(1)))
        report_slowest("search", *searching.slowest_search(100_000))
        for game in ("silhouette", "psi-morphs"):
            batches = [(name, max(times)) for name, times in matchups.request_times(game).items()]
            report_slowest(f"matchups_{game}", *max(batches, key=itemgetter(1)))
    if wanted("campaign", slow=True):
        size, phases = large_campaign.large_campaign(server)
        for name in ("import", "export"):
            took = f"({size:.0f} MB in {phases[name].seconds:.0f} s, {phases[name].peak_mb:.0f} MB of memory)"
            report(f"beside_{name}_vs_alone", phases[name].roll_p95, phases["alone"].roll_p95, took)
            figures[f"{name}_peak_mb"] = round(phases[name].peak_mb)
    if wanted("log"):
        pairs = asyncio.run(measures.long_log(server.port, 100_000 if quick else 1_000_000, 60))
        worst = max(pairs, key=lambda name: pairs[name][0] / pairs[name][1])
        report("long_log_vs_short", *pairs[worst], f"(the worst: {worst})")
print(json.dumps(figures))
