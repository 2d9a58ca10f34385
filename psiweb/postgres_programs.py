"""Finding Postgres's programs on this machine, or fetching them."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

OLDEST, FETCHED = 14, 17
_SERVER = ("postgres", "initdb", "pg_ctl")
_PLACES = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
    "opt/homebrew/opt/libpq/bin",
    "usr/local/opt/libpq/bin",
    "Applications/Postgres.app/Contents/Versions/*/bin",
)
_INSTALL = "brew install postgresql@17" if sys.platform == "darwin" else "sudo apt-get install postgresql"


class PostgresError(Exception):
    pass


def program_environment() -> dict[str, str]:
    """Postgres will not start on macOS without a locale, nor anywhere with one that is not installed."""
    return os.environ | {"LC_ALL": "C"}


def installed(folder: Path, needed: Sequence[str] = _SERVER) -> dict[int, Path]:
    """The folders that have all the needed programs, by major version. Homebrew's libpq has initdb, but no server."""
    on_path = (shutil.which(needed[0], path=place) for place in os.get_exec_path())
    candidates = [
        *(Path(program).resolve().parent for program in on_path if program),
        *(found for place in _PLACES for found in Path("/").glob(place)),
        *folder.glob("postgres-*/bin"),
    ]
    versions: dict[int, Path] = {}
    for programs in dict.fromkeys(candidates):
        if all(os.access(programs / name, os.X_OK) for name in needed):
            with suppress(OSError):
                command: list[str | Path] = [programs / needed[0], "--version"]
                said = subprocess.run(command, capture_output=True, text=True, env=program_environment()).stdout
                if (major := re.search(r"\) (\d+)", said)) and int(major[1]) >= OLDEST:
                    versions.setdefault(int(major[1]), programs)
    return versions


def fetch(folder: Path, major: int) -> Path | None:
    """conda-forge's build. py-rattler runs in a child process, since it can crash once its work is done."""
    print(f"Fetching Postgres {major} from conda-forge, once…", file=sys.stderr, flush=True)
    prefix = folder / f"postgres-{major}"
    done = subprocess.run([sys.executable, "-m", "psiweb.conda", prefix, str(major)], capture_output=True, text=True)
    if "installed" not in done.stdout:
        print(f"That failed: {(done.stderr.strip().splitlines() or ['no reason given'])[-1]}", file=sys.stderr)
        shutil.rmtree(prefix, ignore_errors=True)
    return installed(folder).get(major)


def server_programs(folder: Path, made_by: int | None) -> Path:
    versions = installed(folder)
    if made_by is None:
        if programs := versions[max(versions)] if versions else fetch(folder, FETCHED):
            return programs
        raise PostgresError(f"Psiweb needs Postgres {OLDEST} or later. Install it with: {_INSTALL}")
    if programs := versions.get(made_by) or fetch(folder, made_by):
        return programs
    raise PostgresError(
        f"The data in {folder} was made by Postgres {made_by}, which is not on this machine. It is untouched.\n"
        f"Install Postgres {made_by} (on Debian: sudo apt-get install postgresql-{made_by}) and start again.\n"
        "To move to another version after that, run `psiweb backup FILE`, then `psiweb restore FILE` with "
        "PSIWEB_DATA set to a new folder."
    )
