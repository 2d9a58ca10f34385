"""The log of a data folder of release 0.1.0 can be searched."""

import time

import psycopg

from psiweb.postgres import private_cluster
from tests.released import EXPECTED
from tests.server import Server
from tests.system.test_upgrade import as_released, old_browser


def test_the_server_indexes_old_entries_by_itself_and_they_are_found_meanwhile(folder):
    as_released(folder)
    with Server(folder) as server, private_cluster(folder) as cluster:
        owner, log = old_browser(server, "silhouette", "owner"), f"/c/{EXPECTED['silhouette']['campaign']}/log/"
        assert "Dobrý večer" in owner.get(log, params={"words": "DOBRY vecer"}).text
        with psycopg.connect(cluster.url, autocommit=True) as db:
            deadline = time.monotonic() + 120
            while db.execute("SELECT FROM play_entry WHERE facets IS NULL").rowcount:
                assert time.monotonic() < deadline
                time.sleep(0.2)
        assert "Dobrý večer" in owner.get(log, params={"words": "DOBRY vecer"}).text
        assert "Traceback" not in server.output
