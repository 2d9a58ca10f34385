"""The private Postgres cluster of a data folder, which listens only on a socket of its own."""

import fcntl
import os
import pwd
import subprocess
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import psutil

from psiweb.data import has_private_cluster, is_root
from psiweb.disk import is_full
from psiweb.postgres_programs import PostgresError, program_environment, server_programs

_USER, _SOCKETS_PREFIX = "psiweb", "psiweb-"


def _runner() -> pwd.struct_passwd | None:
    """Postgres refuses to run as root, so root runs it as someone else."""
    if not is_root():
        return None
    with suppress(KeyError):
        return pwd.getpwnam("postgres")
    return pwd.getpwnam("nobody")


@contextmanager
def _turn_to_start_or_stop(folder: Path) -> Iterator[None]:
    with (folder / "start.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


@dataclass(frozen=True)
class Cluster:
    folder: Path
    programs: Path

    @classmethod
    def at(cls, folder: Path) -> "Cluster":
        version = folder / "postgres" / "PG_VERSION"
        return cls(folder, server_programs(folder, int(version.read_text()) if version.exists() else None))

    @property
    def files(self) -> Path:
        return self.folder / "postgres"

    def _call(self, *command: str | Path) -> subprocess.CompletedProcess[str]:
        runner = _runner()
        return subprocess.run(
            command,
            capture_output=True,
            text=True,
            errors="replace",
            env=program_environment(),
            cwd="/",
            start_new_session=True,
            user=runner.pw_uid if runner else None,
            group=runner.pw_gid if runner else None,
            extra_groups=[] if runner else None,
        )

    def _run(self, program: str, *arguments: str | Path) -> None:
        done = self._call(self.programs / program, *arguments)
        if done.returncode and is_full(self.folder):
            raise PostgresError(f"Postgres cannot run, as the disk that holds {self.folder} is full. Free some space.")
        if done.returncode:
            log = self.files / "server.log"
            last = log.read_text(errors="replace").splitlines()[-3:] if log.exists() else []
            raise PostgresError("\n".join([f"Postgres failed ({program}):", done.stderr.strip(), *last]))

    def _hand_over(self, folder: Path) -> None:
        if (runner := _runner()) and folder.stat().st_uid != runner.pw_uid:
            for path in (folder, *folder.rglob("*")):
                os.chown(path, runner.pw_uid, runner.pw_gid, follow_symlinks=False)

    def _prepare(self) -> None:
        self.files.mkdir(exist_ok=True)
        self.files.chmod(0o700)  # Postgres insists, and a copied folder may have lost its mode
        if runner := _runner():
            self.folder.chmod(self.folder.stat().st_mode | 0o011)
            self._hand_over(self.files)
            if self._call("test", "-w", self.files).returncode:
                raise PostgresError(
                    f"As root, Psiweb runs Postgres as the user {runner.pw_name}, who cannot reach {self.folder}. "
                    "Set PSIWEB_DATA to a folder outside any private one, such as /var/lib/psiweb."
                )
        if not has_private_cluster(self.folder):
            self._run("initdb", "-D", self.files, "-U", _USER, "--auth=trust", "--encoding=UTF8", "--locale=C")

    @property
    def _pid_file(self) -> Path:
        return self.files / "postmaster.pid"

    def _works_here(self, process: psutil.Process) -> bool:
        """Whether it is a Postgres process whose working directory, as the kernel tells it, is this cluster's."""
        if process.name() not in ("postgres", "postmaster") or process.uids().effective != self.files.stat().st_uid:
            return False
        try:
            return self.files.samefile(process.cwd() or "/")
        except FileNotFoundError:
            return False
        except psutil.AccessDenied:
            # In a container, root may not look into another user's processes, but that user may.
            return not self._call("test", f"/proc/{process.pid}/cwd", "-ef", self.files).returncode

    @property
    def running(self) -> bool:
        """Nothing is signalled or connected to without this proof.

        postmaster.pid alone proves nothing: a copy of the folder has the original's, and after a crash its id may
        pass to any program.
        """
        try:
            return self._works_here(psutil.Process(int(self._pid_file.read_bytes().partition(b"\n")[0])))
        except (FileNotFoundError, ValueError, psutil.Error):
            return False

    @property
    def sockets(self) -> Path:
        return Path(self._pid_file.read_text().splitlines()[4])

    @property
    def url(self) -> str:
        return f"postgres://{_USER}@{quote(str(self.sockets), safe='')}:5432/postgres"

    def start(self, sockets: Path | None = None) -> None:
        if self.running:
            return
        self._prepare()
        # The file is left over, or came with a copy. Postgres would not start while its id is some other process's.
        self._pid_file.unlink(missing_ok=True)
        # A socket's path must be short, and only its folder's mode keeps others out.
        sockets = sockets or Path(tempfile.mkdtemp(prefix=_SOCKETS_PREFIX, dir="/tmp"))
        self._hand_over(sockets)
        options = f"-c listen_addresses='' -p 5432 -k {sockets}"
        self._run("pg_ctl", "start", "-w", "-D", self.files, "-l", self.files / "server.log", "-o", options)

    @contextmanager
    def kept_alive(self) -> Iterator[None]:
        """Starts it again, at the same address, if it dies."""
        sockets, over = self.sockets, threading.Event()

        def watch() -> None:
            while not over.wait(2):
                with suppress(PostgresError, OSError), _turn_to_start_or_stop(self.folder):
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
            if sockets.name.startswith(_SOCKETS_PREFIX):
                with suppress(OSError):
                    sockets.rmdir()


@contextmanager
def private_cluster(folder: Path) -> Iterator[Cluster]:
    """Several commands can share the cluster. The last to finish stops it."""
    with (folder / "users.lock").open("w") as users:
        with _turn_to_start_or_stop(folder):
            fcntl.flock(users, fcntl.LOCK_SH)
            cluster = Cluster.at(folder)
            cluster.start()
        try:
            yield cluster
        finally:
            with _turn_to_start_or_stop(folder), suppress(BlockingIOError):
                fcntl.flock(users, fcntl.LOCK_EX | fcntl.LOCK_NB)
                cluster.stop()
