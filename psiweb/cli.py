"""The `psiweb` command."""

import argparse
import json
import os
import sys
from importlib.metadata import version
from pathlib import Path

from psiweb import offline
from rules.errors import RulesError
from rules.files import read_items

_READERS = {
    "check": (offline.check_item, "judge sheets: points, derived traits and problems; exits 1 if any is illegal"),
    "resolve": (offline.resolve, "resolve scenes with the dice given, or with fresh ones"),
    "odds": (offline.odds, "give the exact odds of scenes"),
}


def _port(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 65536:
        raise argparse.ArgumentTypeError(f"a port is a number from 1 to 65535, not “{text}”")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="psiweb", description="A character builder and shared roller for Silhouette CORE psionics and Psi Morphs."
    )
    parser.add_argument("--version", action="version", version=f"psiweb {version('psiweb')}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    serve = commands.add_parser("serve", help="run the web server and its database")
    serve.add_argument("--port", type=_port, default=os.environ.get("PORT") or "8000", help="default: $PORT or 8000")
    serve.add_argument("--lan", action="store_true", help="let others on this network in, and print a QR code")
    serve.add_argument("--workers", type=int, default=1, help="server processes (default: 1)")
    for name, (_, help) in _READERS.items():
        reader = commands.add_parser(name, help=help, description=help)
        reader.add_argument("file", type=Path, metavar="FILE")
        reader.add_argument("--json", action="store_true", help="print a JSON list, in order")
    return parser


def _read(command: str, file: Path, *, as_json: bool) -> int:
    try:
        reports = list(offline.each(read_items(file.read_bytes()), _READERS[command][0]))
    except (OSError, RulesError) as error:
        print(f"psiweb: {file}: {error.strerror if isinstance(error, OSError) else error}", file=sys.stderr)
        return 2
    if as_json:
        print(json.dumps([report.data for report in reports], indent=1))
    else:
        print("\n\n".join("\n".join(report.text) for report in reports))
    return 0 if all(report.passed for report in reports) else 1


def _with_database(arguments: argparse.Namespace) -> int:
    # Imported here, so that the commands above start quickly and need no Django.
    from django.core.exceptions import ImproperlyConfigured
    from django.db import OperationalError

    from psiweb.postgres import PostgresError
    from psiweb.serve import serve

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "psiweb.settings")
    try:
        serve(port=arguments.port, lan=arguments.lan, workers=arguments.workers)
    except (PostgresError, ImproperlyConfigured, OSError) as error:
        print(f"psiweb: {error}", file=sys.stderr)
        return 1
    except OperationalError as error:
        print(f"psiweb: Cannot reach the database: {error}", file=sys.stderr)
        return 1
    return 0


def main() -> int:
    arguments = _parser().parse_args()
    if arguments.command in _READERS:
        return _read(arguments.command, arguments.file, as_json=arguments.json)
    return _with_database(arguments)
