import os
import shutil
import tempfile
import time
from pathlib import Path

import pytest
from django.conf import settings
from django.db import connection
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from play.rolling import rolls
from psiweb.postgres import private_cluster
from rules.dice import GivenDice, RandomDice
from tests.server import Server
from tests.table import Table

hypothesis_settings.register_profile(
    "psiweb", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
hypothesis_settings.load_profile("psiweb")


def reachable_folder():
    """Not pytest's own, which under root the user that runs Postgres could not enter."""
    folder = Path(tempfile.mkdtemp(prefix="psiweb-test-", dir="/tmp"))
    folder.chmod(0o755)
    yield folder
    shutil.rmtree(folder)


folder = pytest.fixture(reachable_folder)
session_folder = pytest.fixture(reachable_folder, scope="session")


@pytest.fixture(scope="session")
def cluster(session_folder):
    with private_cluster(session_folder) as cluster:
        yield cluster


@pytest.fixture(scope="session")
def django_db_modify_db_settings(cluster):
    settings.DATABASES["default"].update(HOST=str(cluster.sockets), PORT=5432, USER="psiweb", NAME="postgres")


@pytest.fixture(scope="session")
def database_url(cluster, django_db_setup):
    return cluster.url.removesuffix("postgres") + settings.DATABASES["default"]["NAME"]


@pytest.fixture(scope="session")
def session_server(database_url, session_folder):
    with Server(session_folder, DATABASE_URL=database_url, PSIWEB_SECRET_KEY=settings.SECRET_KEY) as server:
        yield server


def wait_for_the_server_to_rest():
    """Emptying the tables after a test can deadlock with a request that a closed page left behind."""
    busy = """
        SELECT 1 FROM pg_stat_activity
        WHERE datname = current_database() AND backend_type = 'client backend' AND pid <> pg_backend_pid()
        AND (state <> 'idle' OR state_change > clock_timestamp() - interval '200 ms')
    """
    with connection.cursor() as cursor:
        for _ in range(60):
            cursor.execute(busy)
            if not cursor.fetchone():
                return
            time.sleep(0.05)


@pytest.fixture
def server(session_server, transactional_db):
    """A real `psiweb serve` on the test database. It must log no error."""
    before = len(session_server.output)
    yield session_server
    wait_for_the_server_to_rest()
    assert "Traceback" not in session_server.output[before:]


@pytest.fixture
def dice(monkeypatch):
    """Call it with the faces that the table's next rolls are to show."""

    def load(*faces):
        given = GivenDice(faces)
        monkeypatch.setattr(rolls, "fresh_dice", lambda: given if given.left else RandomDice())

    return load


@pytest.fixture
def table(db):
    return Table("silhouette")


@pytest.fixture
def morphs(db):
    return Table("psi-morphs")


def missing(what):
    """Skips loudly, except in CI, where nothing may be missing."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"NOT TESTED: {what} is not installed.")
