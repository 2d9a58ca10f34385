"""Large files are written and read by a child process of low priority.

In a thread, that work would hold Python's lock and one of the pool's connections for minutes, and slow every table.
"""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from tempfile import TemporaryFile
from typing import IO, Literal

from accounts.limits import MINUTE, TooMany

Task = Literal["export-campaign", "export-account", "import-campaign"]
MAX_EXPORTS = 2  # at once, for each server process
_PIECE_BYTES, _POLL_SECONDS = 1 << 18, 0.2

_exports: list[subprocess.Popen[bytes]] = []
_exports_lock = threading.Lock()


def start_child(
    task: Task, row_id: object, *, stdin: IO[bytes] | None = None, stdout: IO[bytes] | None = None
) -> subprocess.Popen[bytes]:
    """It finds the settings and the database through the environment, as the server did."""
    command = [sys.executable, "-P", "-m", "exchange.background.child_main", task, str(row_id)]
    return subprocess.Popen(command, stdin=stdin or subprocess.DEVNULL, stdout=stdout or subprocess.DEVNULL)


def exported_by_child(task: Task, row_id: object) -> Iterator[bytes]:
    """Pieces of the file as they are made, so that no proxy gives up waiting for the first.

    The child writes to disk and not to a pipe. That way a slow download keeps neither it nor its transaction open.
    """
    with _exports_lock:
        _exports[:] = [child for child in _exports if child.poll() is None]
        if len(_exports) >= MAX_EXPORTS:
            raise TooMany("The server is busy with other large exports. Try again in a minute.", MINUTE)
        file = TemporaryFile()  # noqa: SIM115 (the generator closes it)
        child = start_child(task, row_id, stdout=file)
        _exports.append(child)
    return _follow(file, child)


def _follow(file: IO[bytes], child: subprocess.Popen[bytes]) -> Iterator[bytes]:
    sent = 0
    try:
        while True:
            finished = child.poll() is not None
            if piece := os.pread(file.fileno(), _PIECE_BYTES, sent):
                sent += len(piece)
                yield piece
            elif finished:
                break
            else:
                time.sleep(_POLL_SECONDS)
                yield b""  # only between pieces can the server notice that the download was cancelled
    finally:
        child.kill()  # if the download was cancelled
        child.wait()
        file.close()
    if child.returncode:
        # The error breaks the connection, which is how a browser learns that the download failed.
        raise subprocess.CalledProcessError(child.returncode, child.args)
