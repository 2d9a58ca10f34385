#!/usr/bin/env python
"""Django's command line. With no DATABASE_URL, the private Postgres runs for as long as the command does."""

import os
import sys

from django.core.management import execute_from_command_line

from psiweb.database import database
from psiweb.postgres_programs import PostgresError


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "psiweb.settings")
    if sys.argv[1:2] in ([], ["help"], ["--help"], ["--version"], ["check"], ["test"]):
        execute_from_command_line()
        return
    try:
        with database():
            execute_from_command_line()
    except PostgresError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
