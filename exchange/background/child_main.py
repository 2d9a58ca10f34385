"""What a child process runs, given a task and an id as arguments, with the file as its input or its output."""

import os
import resource
import signal
import sys
from contextlib import suppress

import django

_NICENESS = 10
_MAX_IMPORT_MEMORY = 1 << 30  # a last guard against a file that is made to fit the limits and still fill the memory


def _run(task: str, row_id: str) -> None:
    # These need Django to be set up.
    from accounts.models import User
    from campaigns.models import Member
    from exchange.background.import_jobs import import_job_run
    from exchange.campaign_files.exporting import export_campaign
    from exchange.exports.account import export_account

    if task == "export-campaign":
        export_campaign(Member.objects.get(pk=row_id), sys.stdout.buffer)
    elif task == "export-account":
        export_account(User.objects.get(pk=row_id), sys.stdout.buffer)
    else:
        with suppress(ValueError, OSError):  # not every system has this limit
            resource.setrlimit(resource.RLIMIT_DATA, (_MAX_IMPORT_MEMORY, _MAX_IMPORT_MEMORY))
        import_job_run(job_id=int(row_id), file=sys.stdin.buffer)


if __name__ == "__main__":
    os.nice(_NICENESS)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C on the server ends this too, with no traceback
    django.setup()
    _run(*sys.argv[1:])
