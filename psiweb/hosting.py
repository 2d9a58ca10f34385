"""The `psiweb` commands that need the database. Each returns what to tell the host."""

import os
from argparse import Namespace
from collections.abc import Callable
from getpass import getpass

import django
from django.contrib.auth import get_user_model
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ImproperlyConfigured, ValidationError
from django.db import OperationalError

from exchange.campaign_files.reading import read_campaign
from psiweb import backup, offline
from psiweb.database import database
from psiweb.disk import DISK_FULL, says_disk_is_full
from psiweb.network import NetworkError
from psiweb.postgres import Cluster
from psiweb.postgres_programs import PostgresError
from psiweb.serve import serve
from rules.errors import RulesError


def _backup(cluster: Cluster | None, arguments: Namespace) -> str:
    backup.back_up(cluster, arguments.file)
    return f"Backed up to {arguments.file}. It holds every secret of this server, so keep it private."


def _restore(cluster: Cluster | None, arguments: Namespace) -> str:
    backup.restore(cluster, arguments.file, overwrite=arguments.overwrite)
    return "Restored. If Psiweb is running, restart it."


def _password(cluster: Cluster | None, arguments: Namespace) -> str:
    from accounts.sessions import sign_out_elsewhere  # it needs Django to be set up

    backup.migrate(cluster)
    users = get_user_model().objects
    if not (user := users.named(arguments.name)):
        if not arguments.create:
            raise RulesError(f"There is no account “{arguments.name}”. Add --create to make it.")
        user = users.model(username=arguments.name)
    validate_password(password := getpass(f"New password for {user.username}: "))
    user.set_password(password)
    user.full_clean()
    user.save()
    sign_out_elsewhere(user=user)
    return f"The password of {user.username} is set, and they are signed out everywhere."


def _seat(cluster: Cluster | None, arguments: Namespace) -> str:
    from campaigns.host_links import link_or_choices  # it needs Django to be set up

    backup.migrate(cluster)
    return link_or_choices(arguments.words)


def _import(cluster: Cluster | None, arguments: Namespace) -> str:
    from exchange.campaign_files.importing import import_campaign  # it needs Django to be set up

    backup.migrate(cluster)
    if not (user := get_user_model().objects.named(arguments.gm)):
        raise RulesError(f"There is no account “{arguments.gm}”.")
    with offline.opened(arguments.file) as file:
        return f"Imported {import_campaign(read_campaign(file), user)}."


_COMMANDS: dict[str, Callable[[Cluster | None, Namespace], str]] = {
    "backup": _backup,
    "restore": _restore,
    "password": _password,
    "seat": _seat,
    "import": _import,
}


def run(arguments: Namespace) -> str | None:
    """Returns the reason if it failed."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "psiweb.settings")
    try:
        if arguments.command == "serve":
            serve(port=arguments.port, lan=arguments.lan, workers=arguments.workers)
            return None
        may_start_empty = arguments.command == "restore" or (arguments.command == "password" and arguments.create)
        with database(needs_data=not may_start_empty) as cluster:
            django.setup()
            print(_COMMANDS[arguments.command](cluster, arguments))
    except (PostgresError, NetworkError, backup.BackupError, RulesError, ImproperlyConfigured, OSError) as error:
        return str(error)
    except ValidationError as error:
        return " ".join(error.messages)
    except OperationalError as error:
        return DISK_FULL if says_disk_is_full(error) else f"Cannot reach the database: {error}"
    return None
