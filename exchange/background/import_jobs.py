"""Importing a large campaign in the background, one at a time, while its owner watches a page.

A thread of the server waits for its turn, starts a child process and notes how far that has read. The child stores the
campaign and the job's outcome in one transaction. Deleting a job's row cancels it.
"""

import os
import shutil
import subprocess
import threading
from contextlib import suppress
from datetime import timedelta
from tempfile import TemporaryFile
from typing import IO

from django.db import OperationalError, connection, transaction
from django.utils import timezone

from accounts.models import User
from exchange.background.child_processes import start_child
from exchange.campaign_files.importing import import_campaign
from exchange.campaign_files.reading import WEB_LIMITS, read_campaign
from exchange.models import ImportJob
from rules.errors import Refused, RulesError

MAX_JOBS = 10
_REPORT_SECONDS = 1
_PRESUMED_DEAD = timedelta(seconds=30)
_INTERRUPTED = "The import was interrupted, perhaps by a restart of the server. Try it again."

_one_at_a_time = threading.Lock()


def _fail(job_id: int, error: str) -> None:
    ImportJob.objects.unfinished().filter(pk=job_id).update(error=error)


def _fail_abandoned_jobs() -> None:
    ImportJob.objects.unfinished().filter(reported_at__lt=timezone.now() - _PRESUMED_DEAD).update(error=_INTERRUPTED)


def import_job_of(user: User) -> ImportJob | None:
    _fail_abandoned_jobs()
    return ImportJob.objects.filter(user=user).select_related("campaign").first()


@transaction.atomic
def import_job_start(*, user: User, upload: IO[bytes]) -> None:
    _fail_abandoned_jobs()
    if ImportJob.objects.unfinished().count() >= MAX_JOBS:
        raise Refused("The server is busy with other large imports. Try again in a few minutes.")
    ImportJob.objects.finished().filter(user=user).delete()
    job, created = ImportJob.objects.get_or_create(user=user)
    if not created:
        raise Refused("Your last campaign is still being imported. Wait for it, or cancel it.")
    # Django deletes an upload when its request ends. This copy has no name, so even a crash leaves nothing behind.
    file = TemporaryFile()  # noqa: SIM115 (the thread closes it)
    shutil.copyfileobj(upload, file)
    file.seek(0)
    transaction.on_commit(threading.Thread(target=_supervise, args=(job.pk, file), daemon=True).start)


def _report(job_id: int, percent_read: int | None) -> bool:
    """Returns whether the job is still wanted."""
    try:
        unfinished = ImportJob.objects.unfinished().filter(pk=job_id)
        return bool(unfinished.update(percent_read=percent_read, reported_at=timezone.now()))
    except OperationalError:
        return True  # the pool may be busy, so it tries again
    finally:
        connection.close()


def _watch_child(job_id: int, file: IO[bytes]) -> None:
    size, child = os.fstat(file.fileno()).st_size, start_child("import-campaign", job_id, stdin=file)
    try:
        # The two processes share the file's position, so it says how far the child has read.
        while child.poll() is None and _report(job_id, 100 * os.lseek(file.fileno(), 0, os.SEEK_CUR) // size):
            with suppress(subprocess.TimeoutExpired):
                child.wait(_REPORT_SECONDS)
    finally:
        child.kill()
        child.wait()


def _supervise(job_id: int, file: IO[bytes]) -> None:
    with file:
        while not _one_at_a_time.acquire(timeout=_REPORT_SECONDS):
            if not _report(job_id, None):
                return
        try:
            _watch_child(job_id, file)
            _fail(job_id, _INTERRUPTED)  # unless the child has given it an outcome
        finally:
            _one_at_a_time.release()
            connection.close()


def import_job_run(*, job_id: int, file: IO[bytes]) -> None:
    """The child's part."""
    unfinished = ImportJob.objects.unfinished().filter(pk=job_id)
    if not (job := unfinished.select_related("user").first()):
        return
    try:
        with transaction.atomic():
            campaign = import_campaign(read_campaign(file, WEB_LIMITS), job.user)
            if not unfinished.update(campaign=campaign):  # it was cancelled, or given up for dead
                transaction.set_rollback(True)
    except RulesError as error:
        _fail(job_id, str(error))
    except OperationalError as error:
        _fail(job_id, f"The database could not store it: {error}")
    except MemoryError:
        _fail(job_id, "This campaign needs more memory than an upload may take. The host can use `psiweb import`.")
