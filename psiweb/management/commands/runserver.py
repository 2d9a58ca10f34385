from argparse import ArgumentParser
from typing import Any

import uvicorn
from django.core.management.base import BaseCommand

from psiweb.serve import application


class Command(BaseCommand):
    help = "Starts a development server that reloads. It is uvicorn, as the live feed needs ASGI."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("addrport", nargs="?", default="8000", help="A port, or address:port.")
        parser.add_argument("--noreload", action="store_true")

    def handle(self, *args: Any, addrport: str, noreload: bool, **options: Any) -> None:
        self.check_migrations()
        host, _, port = addrport.rpartition(":")
        watched = None if noreload else ["*.py", "*.html", "*.css", "*.js"]
        uvicorn.run(
            application(), host=host or "127.0.0.1", port=int(port), reload=not noreload, reload_includes=watched
        )
