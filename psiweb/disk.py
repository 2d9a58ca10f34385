"""Telling a full disk from other failures."""

import errno
import shutil
from pathlib import Path

from psycopg.errors import DiskFull

from psiweb.data import data_folder_path

DISK_FULL = "The server's disk is full, so nothing can be saved. Its host needs to free some space."
_LEAST_FREE = 16 << 20  # Postgres stops outright when it cannot make its next log file, which is of this size


def is_full(folder: Path) -> bool:
    return shutil.disk_usage(folder).free < _LEAST_FREE


def private_database_disk_is_full() -> bool:
    files = data_folder_path() / "postgres"
    return files.is_dir() and is_full(files)


def says_disk_is_full(error: BaseException | None) -> bool:
    """Whether this error, or one that led to it, is Postgres's or the system's word for a full disk."""
    while error is not None:
        if isinstance(error, DiskFull) or (isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)):
            return True
        error = error.__cause__ or error.__context__
    return False


def database_trouble(error: Exception) -> str:
    """What to tell someone whose request the database failed."""
    if says_disk_is_full(error) or private_database_disk_is_full():
        return DISK_FULL
    return "The database is not answering. Try again in a moment."
