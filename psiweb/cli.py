"""The `psiweb` command."""

import argparse
import io
import json
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from importlib.metadata import version
from pathlib import Path
from tempfile import SpooledTemporaryFile
from textwrap import indent
from typing import IO

from psiweb import offline
from rules.errors import RulesError
from rules.files import each, read_items

_READERS = {
    "check": "judge sheets or a roster: points, derived traits and problems; exits 1 if any is illegal",
    "resolve": "resolve scenes with the dice given, or with fresh ones",
    "odds": "give the exact odds of scenes",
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
    for name, help in _READERS.items():
        reader = commands.add_parser(name, help=help, description=help)
        reader.add_argument("file", type=Path, metavar="FILE")
        reader.add_argument("--json", action="store_true", help="print a JSON list, in order")
    backup = commands.add_parser("backup", help="save everything to one file, while the server runs")
    backup.add_argument("file", type=Path, metavar="FILE")
    restore = commands.add_parser("restore", help="bring a backup back")
    restore.add_argument("file", type=Path, metavar="FILE")
    restore.add_argument("--overwrite", action="store_true", help="replace the data that is here, after saving a copy")
    password = commands.add_parser("password", help="set an account's password")
    password.add_argument("name", metavar="NAME")
    password.add_argument("--create", action="store_true", help="make the account if there is none")
    seat = commands.add_parser("seat", help="make a one-time link for a guest who is locked out, or list guests' seats")
    seat.add_argument(
        "words", nargs="*", metavar="WORD", help="part of their name, their table's name, or the seat's code"
    )
    campaign = commands.add_parser("import", help="import a campaign file, however large")
    campaign.add_argument("file", type=Path, metavar="FILE")
    campaign.add_argument("--gm", required=True, metavar="NAME", help="the account that is to run it")
    return parser


def _check(file: Path) -> list[offline.Report]:
    content = file.read_bytes()
    from exchange.spreadsheets.reading import is_json, read_roster  # slow to import

    if is_json(file.name, content):
        return each(read_items(content), offline.check_item)
    roster = read_roster(content)
    if roster.errors:
        raise RulesError("\n".join(roster.errors))
    for note in roster.notes:
        print(f"psiweb: {file}: {note}", file=sys.stderr)
    return [offline.check(sheet) for sheet in roster.sheets]


def _reports(command: str, file: Path) -> Iterator[offline.Report]:
    if command == "check":
        yield from _check(file)
        return
    with offline.opened(file) as scenes:
        yield from offline.scene_reports(scenes, offline.resolve if command == "resolve" else offline.odds)


def _write(reports: Iterable[offline.Report], out: IO[str], *, as_json: bool) -> bool:
    """Returns whether all of them passed."""
    opening, separator, closing = ("[\n", ",\n", "\n]\n") if as_json else ("", "\n\n", "\n")
    all_passed = True
    out.write(opening)
    for number, report in enumerate(reports):
        if number:
            out.write(separator)
        out.write(indent(json.dumps(report.data, indent=1), " ") if as_json else "\n".join(report.text))
        all_passed = all_passed and report.passed
    out.write(closing)
    return all_passed


def _read(command: str, file: Path, *, as_json: bool) -> int:
    # Nothing is printed unless the whole file can be read. The reports of a long campaign wait on disk.
    with SpooledTemporaryFile(1 << 24, "w+", encoding="utf-8") as draft:
        try:
            all_passed = _write(_reports(command, file), draft, as_json=as_json)
        except (OSError, RulesError) as error:
            print(f"psiweb: {file}: {error.strerror if isinstance(error, OSError) else error}", file=sys.stderr)
            return 2
        draft.seek(0)
        shutil.copyfileobj(draft, sys.stdout)
    return 0 if all_passed else 1


def main() -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a terminal's locale may lack a letter of someone's name
    arguments = _parser().parse_args()
    if arguments.command in _READERS:
        return _read(arguments.command, arguments.file, as_json=arguments.json)
    from psiweb import hosting  # only these commands need Django

    if failure := hosting.run(arguments):
        print(f"psiweb: {failure}", file=sys.stderr)
    return 1 if failure else 0
