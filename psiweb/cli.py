"""The `psiweb` command."""

import argparse
import json
import os
import sys
from importlib.metadata import version
from pathlib import Path

from psiweb import offline
from rules.errors import RulesError
from rules.files import each, read_items

_READERS = {
    "check": (
        offline.check_item,
        "judge sheets or a roster: points, derived traits and problems; exits 1 if any is illegal",
    ),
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
    backup = commands.add_parser("backup", help="save everything to one file, while the server runs")
    backup.add_argument("file", type=Path, metavar="FILE")
    restore = commands.add_parser("restore", help="bring a backup back")
    restore.add_argument("file", type=Path, metavar="FILE")
    restore.add_argument("--overwrite", action="store_true", help="replace the data that is here, after saving a copy")
    password = commands.add_parser("password", help="set an account's password")
    password.add_argument("name", metavar="NAME")
    password.add_argument("--create", action="store_true", help="make the account if there is none")
    campaign = commands.add_parser("import", help="import a campaign file, however large")
    campaign.add_argument("file", type=Path, metavar="FILE")
    campaign.add_argument("--gm", required=True, metavar="NAME", help="the account that is to run it")
    return parser


def _reports(command: str, file: Path) -> list[offline.Report]:
    content = file.read_bytes()
    if command != "check":
        return each(offline.scenes_in(read_items(content)), _READERS[command][0])
    from exchange import spreadsheet  # slow to import

    if spreadsheet.is_json(file.name, content):
        return each(read_items(content), offline.check_item)
    roster = spreadsheet.read_roster(content)
    if roster.errors:
        raise RulesError("\n".join(roster.errors))
    for note in roster.notes:
        print(f"psiweb: {file}: {note}", file=sys.stderr)
    return [offline.check(sheet) for sheet in roster.sheets]


def _read(command: str, file: Path, *, as_json: bool) -> int:
    try:
        reports = _reports(command, file)
    except (OSError, RulesError) as error:
        print(f"psiweb: {file}: {error.strerror if isinstance(error, OSError) else error}", file=sys.stderr)
        return 2
    if as_json:
        print(json.dumps([report.data for report in reports], indent=1))
    else:
        print("\n\n".join("\n".join(report.text) for report in reports))
    return 0 if all(report.passed for report in reports) else 1


def main() -> int:
    arguments = _parser().parse_args()
    if arguments.command in _READERS:
        return _read(arguments.command, arguments.file, as_json=arguments.json)
    from psiweb import hosting  # only these commands need Django

    if failure := hosting.run(arguments):
        print(f"psiweb: {failure}", file=sys.stderr)
    return 1 if failure else 0
