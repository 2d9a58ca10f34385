"""Finding Postgres, and running a private cluster that listens only on a socket of its own."""

import fcntl
import os
import pwd
import re
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from psiweb.data import data_folder, is_root

OLDEST, FETCHED = 14, 17
_USER = "psiweb"
_PLACES = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
    "Applications/Postgres.app/Contents/Versions/*/bin",
)
_INSTALL = "brew install postgresql@17" if sys.platform == "darwin" else "sudo apt-get install postgresql"


class PostgresError(Exception):
    pass


def installed(folder: Path) -> dict[int, Path]:
    """The folders of Postgres programs on this machine, by major version."""
    on_path = shutil.which("initdb")
    candidates = [
        *([Path(on_path).resolve().parent] if on_path else []),
        *(found for place in _PLACES for found in Path("/").glob(place)),
        *folder.glob("postgres-*/bin"),
    ]
    versions: dict[int, Path] = {}
    for programs in candidates:
        with suppress(OSError):
            said = subprocess.run([programs / "initdb", "--version"], capture_output=True, text=True).stdout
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


def _programs(folder: Path, made_by: int | None) -> Path:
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


def _runner() -> pwd.struct_passwd | None:
    """Postgres refuses to run as root, so root runs it as someone else."""
    if not is_root():
        return None
    with suppress(KeyError):
        return pwd.getpwnam("postgres")
    return pwd.getpwnam("nobody")


@dataclass(frozen=True)
class Cluster:
    folder: Path
    programs: Path

    @classmethod
    def at(cls, folder: Path) -> "Cluster":
        version = folder / "postgres" / "PG_VERSION"
        return cls(folder, _programs(folder, int(version.read_text()) if version.exists() else None))

    @property
    def files(self) -> Path:
        return self.folder / "postgres"

    def _call(self, *command: str | Path) -> subprocess.CompletedProcess[str]:
        runner = _runner()
        return subprocess.run(
            command,
            capture_output=True,
            text=True,
            cwd="/",
            start_new_session=True,
            user=runner.pw_uid if runner else None,
            group=runner.pw_gid if runner else None,
            extra_groups=[] if runner else None,
        )

    def _run(self, program: str, *arguments: str | Path) -> None:
        done = self._call(self.programs / program, *arguments)
        if done.returncode:
            log = self.files / "server.log"
            last = log.read_text(errors="replace").splitlines()[-3:] if log.exists() else []
            raise PostgresError("\n".join([f"Postgres failed ({program}):", done.stderr.strip(), *last]))

    def _hand_over(self, folder: Path) -> None:
        if (runner := _runner()) and folder.stat().st_uid != runner.pw_uid:
            for path in (folder, *folder.rglob("*")):
                os.chown(path, runner.pw_uid, runner.pw_gid, follow_symlinks=False)

    def _prepare(self) -> None:
        self.files.mkdir(mode=0o700, exist_ok=True)
        if runner := _runner():
            self.folder.chmod(self.folder.stat().st_mode | 0o011)
            self._hand_over(self.files)
            if self._call("test", "-w", self.files).returncode:
                raise PostgresError(
                    f"As root, Psiweb runs Postgres as the user {runner.pw_name}, who cannot reach {self.folder}. "
                    "Set PSIWEB_DATA to a folder outside any private one, such as /var/lib/psiweb."
                )
        if not (self.files / "PG_VERSION").exists():
            self._run("initdb", "-D", self.files, "-U", _USER, "--auth=trust", "--encoding=UTF8", "--locale=C")

    @property
    def running(self) -> bool:
        return self.files.exists() and not self._call(self.programs / "pg_ctl", "status", "-D", self.files).returncode

    @property
    def sockets(self) -> Path:
        return Path((self.files / "postmaster.pid").read_text().splitlines()[4])

    @property
    def url(self) -> str:
        return f"postgres://{_USER}@{quote(str(self.sockets), safe='')}:5432/postgres"

    def start(self, sockets: Path | None = None) -> None:
        if self.running:
            return
        self._prepare()
        # A socket's path must be short, and only its folder's mode keeps others out.
        sockets = sockets or Path(tempfile.mkdtemp(prefix="psiweb-", dir="/tmp"))
        self._hand_over(sockets)
        options = f"-c listen_addresses='' -p 5432 -k {sockets}"
        self._run("pg_ctl", "start", "-w", "-D", self.files, "-l", self.files / "server.log", "-o", options)

    @contextmanager
    def kept_alive(self) -> Iterator[None]:
        """Starts it again, at the same address, if it dies."""
        sockets, over = self.sockets, threading.Event()

        def watch() -> None:
            while not over.wait(2):
                with suppress(PostgresError, OSError):
                    self.start(sockets)

        watcher = threading.Thread(target=watch)
        watcher.start()
        try:
            yield
        finally:
            over.set()
            watcher.join()

    def stop(self) -> None:
        if self.running:
            sockets = self.sockets
            self._run("pg_ctl", "stop", "-w", "-m", "fast", "-D", self.files)
            shutil.rmtree(sockets, ignore_errors=True)


@contextmanager
def private_cluster(folder: Path) -> Iterator[Cluster]:
    """Several commands can share the cluster. The last to finish stops it."""
    with (folder / "start.lock").open("w") as turn, (folder / "users.lock").open("w") as users:
        fcntl.flock(turn, fcntl.LOCK_EX)
        fcntl.flock(users, fcntl.LOCK_SH)
        cluster = Cluster.at(folder)
        cluster.start()
        fcntl.flock(turn, fcntl.LOCK_UN)
        try:
            yield cluster
        finally:
            fcntl.flock(turn, fcntl.LOCK_EX)
            with suppress(BlockingIOError):
                fcntl.flock(users, fcntl.LOCK_EX | fcntl.LOCK_NB)
                cluster.stop()


@contextmanager
def database() -> Iterator[Cluster | None]:
    """Makes DATABASE_URL name a running database. Yields the cluster, if it is the private one."""
    if os.environ.get("DATABASE_URL"):
        yield None
        return
    with private_cluster(data_folder()) as cluster:
        os.environ["DATABASE_URL"] = cluster.url
        yield cluster
