"""A throw-away database and server on loopback, with Django set up on the same database."""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

import django
from django.db import connection

from psiweb.postgres import private_cluster
from psiweb.serve import allow_many_streams
from tests.server import Server


@contextmanager
def stage(settings="psiweb.settings"):
    with tempfile.TemporaryDirectory(dir="/tmp") as folder, private_cluster(Path(folder)) as cluster:
        shared = {"DATABASE_URL": cluster.url, "DJANGO_SETTINGS_MODULE": settings}
        os.environ.update(shared, PSIWEB_DATA=folder, DJANGO_ALLOW_ASYNC_UNSAFE="1")
        allow_many_streams()
        with Server(folder, **shared, PYTHONPATH=str(Path(__file__).parents[1])) as server:
            django.setup()
            # Tables are set up through Django's test client, as the tests' are.
            django.conf.settings.ALLOWED_HOSTS.append("testserver")
            django.conf.settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
            server.cluster = cluster
            yield server
            connection.close()
