"""Real processes, broken on purpose. Every target is a server that the test started on loopback."""

import os
import signal
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import httpx
import pytest
from django.conf import settings
from django.db import connection

from benchmarks.data import lengthen_log
from campaigns.changes import announce
from characters.models import StoredCondition
from play.models import ConditionChange, Entry, StoredEffect
from tests.server import Server, until
from tests.sheets import person
from tests.system.clients import Screen, browser
from tests.table import Table

ROLLS = 40


@pytest.fixture
def table(transactional_db):
    return Table("silhouette")


@pytest.fixture
def start(database_url, folder):
    return lambda *arguments: Server(
        folder, *arguments, DATABASE_URL=database_url, PSIWEB_SECRET_KEY=settings.SECRET_KEY
    )


def log(table):
    return [str(id) for id in Entry.objects.filter(campaign=table.id).order_by("seq").values_list("uuid", flat=True)]


def play_through(table, urls, fault):
    """Two players roll while a fault strikes, each sending a roll again until it is acknowledged, as people would."""
    tank = table.add(person("Tank", {"small-arms": 5}, AGI=3, WIL=9, PSY=9, FIT=9), table.owner)
    acknowledged, struck = [], threading.Event()

    def play(url, name):
        with browser(url, table.owner) as client:
            for n in range(ROLLS // 2):
                if n == ROLLS // 2 - 5:  # some rolls must come after the fault, however fast the machine
                    assert struck.wait(60)
                shot = {"actor": tank.ref, "action": "weapon-attack", "targets": table.foe.ref, "key": f"{name}{n}"}

                def sent(shot=shot):
                    with suppress(httpx.HTTPError):
                        return client.post(table.url("roll"), data=shot | {"o-modifier": 20}).status_code == 204
                    time.sleep(0.2)
                    return False

                until(sent, 60)
                acknowledged.append(shot["key"])

    screens = [Screen(browser(url, who), table.url("feed")) for url in urls for who in (table.gm, table.other)]
    with ThreadPoolExecutor() as pool:
        players = [pool.submit(play, urls[n], name) for n, name in ((0, "a"), (-1, "b"))]
        until(lambda: len(acknowledged) >= 6)
        fault()
        struck.set()
        for player in players:
            player.result()
    assert Entry.objects.count() == len(acknowledged) == ROLLS
    # Every shot kills, so each entry has one effect and each effect one condition.
    assert StoredEffect.objects.values("entry").distinct().count() == StoredCondition.objects.count() == ROLLS
    assert set(ConditionChange.objects.filter(verb="started").values_list("condition", flat=True)) == set(
        StoredCondition.objects.values_list("id", flat=True)
    )
    for screen in screens:
        with screen:
            until(lambda screen=screen: len(screen.entries) >= ROLLS, 40)
            assert screen.entries == log(table)
    return screens


def test_two_servers_on_one_database(table, start):
    with start() as one, start() as two:
        play_through(table, [one.url, two.url], lambda: None)


def test_killing_the_server(table, start):
    def kill():
        server.stop(signal.SIGKILL)
        server.process = server.launch()

    with start() as server:
        screens = play_through(table, [server.url], kill)
    assert all(screen.connections > 1 for screen in screens)


def test_killing_both_workers(table, start):
    def kill():
        children = Path(f"/proc/{server.process.pid}/task/{server.process.pid}/children").read_text().split()
        workers = [int(pid) for pid in children if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()]
        assert len(workers) == 2
        for pid in workers:
            os.kill(pid, signal.SIGKILL)

    if not Path("/proc/self/task").exists():
        pytest.skip("This finds the workers through Linux's /proc.")
    with start("--workers", "2") as server:
        play_through(table, [server.url], kill)


def test_crashing_postgres(table, start, cluster):
    def crash():
        sockets = cluster.sockets
        connection.close()
        cluster._run("pg_ctl", "stop", "-w", "-m", "immediate", "-D", cluster.files)
        cluster.start(sockets)

    with start() as server:
        screens = play_through(table, [server.url], crash)
    assert [screen.connections for screen in screens] == [1, 1]


def test_cutting_the_listener(table, start):
    def cut():
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'psiweb-listener'"
            )
            assert cursor.rowcount

    with start() as server:
        play_through(table, [server.url], cut)


def test_the_first_to_arrive_after_every_connection_was_cut_is_present(table, start):
    def present(name):
        return table.campaign.members.get(name=name).is_present

    with start() as server:
        with Screen(browser(server.url, table.owner), table.url("feed")):
            until(lambda: present("Owner"))
        table.gm.do("note", text="This wakes the screen, which then leaves.")
        until(lambda: not present("Owner"))
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
                " WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )
        with Screen(browser(server.url, table.other), table.url("feed")) as screen:
            until(lambda: present("Other") and "update" in screen.events)
        assert "Could not record" not in server.output


def test_a_stalled_reader_is_dropped_and_holds_nobody_up(table, server):
    table.gm.roll(None, "free-roll", formula="100d1000")
    cookies = table.other.cookie_header
    with socket.socket() as stalled, Screen(browser(server.url, table.owner), table.url("feed")) as screen:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stalled.connect(("127.0.0.1", server.port))
        stalled.sendall(f"GET {table.url('feed')} HTTP/1.1\r\nHost: localhost\r\nCookie: {cookies}\r\n\r\n".encode())
        until(lambda: table.campaign.members.get(name="Other").is_present)
        for length in range(100, 1600, 100):  # about 13 MB, past the kernel's buffers and then our own
            lengthen_log(table.last, length)
            announce(table.id, "log")
            until(lambda length=length: len(screen.entries) == length)
        assert screen.entries == log(table)
        until(lambda: not table.campaign.members.get(name="Other").is_present)


@pytest.mark.parametrize("how", ["remove", "reseat", "spectator", "delete", "sign-out"])
def test_losing_access_cuts_an_open_stream(table, server, how):
    table.set(spectator_token="spectating")
    query = {"watch": "spectating"} if how == "spectator" else {}
    with Screen(browser(server.url, table.owner), table.url("feed"), **query) as screen:
        if how == "reseat":
            table.outsider.client.post(table.gm.post("member-link", table.owner.member).context["url"])
        elif how == "sign-out":
            table.owner.client.post("/sign-out/")
        else:
            table.gm.do(
                *{
                    "remove": ("member-remove", table.owner.member),
                    "spectator": ("link-reset",),
                    "delete": ("campaign-delete",),
                }[how],
                spectator="",
            )
        table.gm.post("note", text="After")
        until(lambda: "gone" in screen.events)
        assert screen.entries == []


def race(server, who, url, data):
    def send(n):
        with browser(server.url, who) as client:
            return client.post(url, data={"key": n, **data}).status_code

    with ThreadPoolExecutor(20) as pool:
        return sorted(pool.map(send, range(20)))


def test_twenty_at_the_same_xp(table, server):
    table.gm.do("step", step="award-xp", xp=1)
    purchase = {"field": "emergency_dice", "label": "An emergency die", "xp": 1, "ledger": 0}
    assert race(server, table.owner, table.url("experience", table.hero), purchase) == [302] + [422] * 19
    assert table.sheet(table.hero).emergency_dice == 1


def test_twenty_at_the_last_daily_use(server):
    table = Table("psi-morphs")
    for _ in range(2):
        table.owner.roll(table.hero, "boomerang-surge", table.foe)
    surge = {"actor": table.hero.ref, "action": "boomerang-surge", "targets": table.foe.ref}
    assert race(server, table.owner, table.url("roll"), surge) == [204] + [422] * 19
    assert table.sheet(table.hero).sum_of("used") == 3


def test_twenty_at_one_roll_one_wound_and_one_undo(table, server):
    shot = {
        "actor": table.foe.ref,
        "action": "weapon-attack",
        "targets": table.hero.ref,
        "key": "one",
        "o-modifier": 20,
    }
    assert race(server, table.gm, table.url("roll"), shot) == [204] * 20
    entry = Entry.objects.get()
    assert race(server, table.owner, table.url("accept", entry), {"ref": table.hero.ref}) == [204] * 20
    assert table.labels(table.hero) == ["Instant Death"]
    assert race(server, table.gm, table.url("undo", entry), {}) == [204] * 20
    assert (table.labels(table.hero), list(Entry.objects.order_by("seq").values_list("kind", flat=True))) == (
        [],
        ["roll", "accept", "undo"],
    )


def test_a_pending_roll_survives_a_restart(table, start):
    table.set(defenders_roll=True)
    with start() as server:
        shot = {"actor": table.foe.ref, "action": "weapon-attack", "targets": table.hero.ref}
        browser(server.url, table.gm).post(table.url("roll"), data=shot)
        server.stop(signal.SIGKILL)
        server.start()
        assert "must defend" in browser(server.url, table.owner).get(table.url("table")).text
