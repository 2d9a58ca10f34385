"""How a full disk is told from other failures. tests/system/test_full_disk.py fills a real one."""

import errno
import shutil

import pytest
from django.db import connection


def failing_with(condition):
    """Has Postgres itself raise this condition in place of each statement."""

    def fail(execute, sql, params, many, context):
        return execute(f"DO $$ BEGIN RAISE {condition}; END $$", None, False, context)

    return connection.execute_wrapper(fail)


@pytest.mark.parametrize(
    ("condition", "said"), [("disk_full", "disk is full"), ("cannot_connect_now", "not answering")]
)
def test_health_names_the_trouble(transactional_db, client, condition, said):
    assert client.get("/healthz").text == "ok\n"
    with failing_with(condition):
        reply = client.get("/healthz")
    assert (reply.status_code, said in reply.text) == (503, True)


def test_health_fails_before_the_private_databases_disk_runs_out(db, client, tmp_path, monkeypatch):
    monkeypatch.setenv("PSIWEB_DATA", str(tmp_path))
    nearly_full = shutil.disk_usage(tmp_path)._replace(free=1 << 20)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: nearly_full)
    assert client.get("/healthz").status_code == 200
    (tmp_path / "postgres").mkdir()
    assert "disk is full" in client.get("/healthz").text


def test_a_page_names_a_full_disk_under_the_server_itself(table):
    def no_room(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    table.gm.client.raise_request_exception = False
    with connection.execute_wrapper(no_room):
        reply = table.gm.get("table")
    assert (reply.status_code, "disk is full" in reply.text) == (503, True)
