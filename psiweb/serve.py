"""`psiweb serve`: the database, its migrations, and the web server."""

import os
import resource
import signal
import socket
import sys
import threading
import time
from contextlib import ExitStack, suppress

import django
import segno
import uvicorn
from django.conf import settings
from django.db import connection

from psiweb.backup import migrate
from psiweb.data import data_folder
from psiweb.database import database
from psiweb.network import room_address


def application() -> str:
    """As uvicorn spells it."""
    return ":".join(settings.ASGI_APPLICATION.rsplit(".", 1))


def _check_port(host: str, port: int) -> None:
    try:
        socket.create_server((host, port)).close()
    except OSError as error:
        sys.exit(f"Cannot listen on port {port}: {os.strerror(error.errno or 0)}. Set PORT to another.")


def allow_many_streams() -> None:
    """Each screen holds a connection open, and the usual limit of 1,024 files is 170 tables."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 65_536 if hard < 0 else min(hard, 65_536)), hard))


def _announce(address: str, port: int, lan: bool) -> None:
    """Prints the address once it can be opened."""
    while True:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            break
        time.sleep(0.05)
    if lan:
        segno.make(address).terminal(compact=True)
    print(f"Psiweb is at {address}\nIts data is in {data_folder()}. Ctrl-C stops it.", flush=True)


def _close_connections() -> None:
    connection.close()
    connection.close_pool()  # type: ignore[attr-defined]  # only the Postgres backend has it


def serve(*, port: int, lan: bool, workers: int) -> None:
    host = "0.0.0.0" if lan else "127.0.0.1"
    _check_port(host, port)
    allow_many_streams()
    proxied = bool(os.environ.get("PSIWEB_URL"))
    if lan and not proxied:
        os.environ["PSIWEB_URL"] = f"http://{room_address()}:{port}"
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    with suppress(KeyboardInterrupt), database() as cluster, ExitStack() as stopping:
        if cluster:
            stopping.enter_context(cluster.kept_alive())
        django.setup()
        migrate(cluster)
        _close_connections()  # workers have pools of their own
        stopping.callback(_close_connections)  # or the pool would try to reconnect as Postgres stops
        address = os.environ.get("PSIWEB_URL") or f"http://127.0.0.1:{port}"
        threading.Thread(target=_announce, args=(address, port, lan), daemon=True).start()
        uvicorn.run(
            application(),
            host=host,
            port=port,
            workers=workers,
            lifespan="on",
            ws="none",
            log_level="warning",
            access_log=False,  # invite links are in it
            server_header=False,
            proxy_headers=proxied,  # and then believed only from this machine
            timeout_graceful_shutdown=5,
        )
