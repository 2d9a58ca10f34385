"""Reading a campaign file a line at a time, within limits. It needs no Django.

The file is JSON Lines, compressed with gzip or not. Version 1 was one JSON document, which has to be read whole.
"""

import gzip
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO, Any, cast

from exchange.campaign_files.records import RECORD_TYPES, CampaignHeader
from rules.errors import RulesError
from rules.files import read_items, read_json
from rules.upgrades import CAMPAIGN, PlainData

MB = 1 << 20
MAX_CAMPAIGN_UPLOAD = 100 * MB
_GZIP_MAGIC = b"\x1f\x8b"
_LONGEST_HEADER = MB
_NAMES_THE_FORMAT = re.compile(rb'"format"\s*:\s*"psiweb-campaign"')
_USE_THE_COMMAND = "The server's host can import it with `psiweb import`, which has no limit."


@dataclass(frozen=True)
class SizeLimits:
    """In bytes once unpacked, so that a small file cannot unpack into more than the server can hold."""

    line: int
    version_1_file: int
    file: int
    lines: int


WEB_LIMITS = SizeLimits(line=4 * MB, version_1_file=25 * MB, file=2000 * MB, lines=2_000_000)
_ENDLESS = sys.maxsize - 1
NO_LIMITS = SizeLimits(_ENDLESS, _ENDLESS, _ENDLESS, _ENDLESS)


@dataclass(frozen=True)
class CampaignFile:
    """A campaign in the newest version. Its records are read as they are asked for, and come in the right order."""

    header: CampaignHeader
    records: Iterator[PlainData]


def damaged(reason: str) -> RulesError:
    return RulesError(f"This campaign is damaged: {reason}")


def _start_of(file: IO[bytes], size: int) -> bytes:
    file.seek(0)
    start = file.read(size)
    file.seek(0)
    return start


def _unpacked(file: IO[bytes]) -> IO[bytes]:
    """Some browsers unpack what they download, so a file need not be compressed."""
    if _start_of(file, len(_GZIP_MAGIC)) == _GZIP_MAGIC:
        return cast(IO[bytes], gzip.GzipFile(fileobj=file, mode="rb"))
    return file


@contextmanager
def _explaining_gzip_errors() -> Iterator[None]:
    try:
        yield
    except EOFError:
        raise damaged("it is cut short. Download or copy it again.") from None
    except (gzip.BadGzipFile, zlib.error):
        raise damaged("it cannot be unpacked. Download or copy it again.") from None


def holds_campaign(file: IO[bytes]) -> bool:
    """Tells a campaign from other files without parsing it. No other format is compressed."""
    if _unpacked(file) is not file:
        return True
    # Version 1 names its format after its log. Without the zeros, UTF-16 reads as ASCII does.
    found, overlap = False, b""
    while not found and (piece := file.read(MB)):
        found = bool(_NAMES_THE_FORMAT.search((overlap + piece).replace(b"\0", b"")))
        overlap = piece[-200:]
    file.seek(0)
    return found


def unpacks_to_at_most(file: IO[bytes], size: int) -> bool:
    with _explaining_gzip_errors():
        fits = len(_unpacked(file).read(size + 1)) <= size
    file.seek(0)
    return fits


def _header_in(line: bytes) -> PlainData | None:
    """None if the line is rather the whole or the start of one JSON document."""
    try:
        data = read_json(line)
    except RulesError:
        return None
    return data if isinstance(data, dict) and CAMPAIGN.version_of(data) > 1 else None


def _whole_document(start: bytes, rest: IO[bytes], limit: int) -> Any:
    content = bytearray(start)
    while piece := rest.read(MB):
        content += piece
        if len(content) > limit:
            raise RulesError(f"The limit for a campaign file of version 1 is {limit // MB} MB. {_USE_THE_COMMAND}")
    document, *others = read_items(content)
    if others or CAMPAIGN.version_of(document) > 1:
        raise damaged("it should have its header on the first line, and one record on each line after that.")
    return document


def _lines_after_header(stream: IO[bytes], limits: SizeLimits) -> Iterator[Any]:
    number, size = 1, 0
    with _explaining_gzip_errors():
        while line := stream.readline(limits.line + 1):
            number, size = number + 1, size + len(line)
            if len(line) > limits.line:
                raise RulesError(f"Line {number:,} is longer than {limits.line // MB} MB. {_USE_THE_COMMAND}")
            if size > limits.file:
                raise RulesError(f"This campaign unpacks to more than {limits.file // MB:,} MB. {_USE_THE_COMMAND}")
            if number > limits.lines:
                raise RulesError(f"This campaign has more than {limits.lines:,} lines. {_USE_THE_COMMAND}")
            if not line.isspace():
                yield read_json(line.rstrip(), first_line=number)


def _in_order(records: Iterable[Any]) -> Iterator[PlainData]:
    kinds, previous = list(RECORD_TYPES), "member"
    for record in records:
        kind = record.get("record") if isinstance(record, dict) else None
        if kind not in kinds:
            raise damaged(f"it has a line whose “record” is not one of {', '.join(kinds)}.")
        if previous == "end" or kinds.index(kind) < kinds.index(previous):
            raise damaged(f"its records are out of order, with “{kind}” after “{previous}”.")
        previous = kind
        yield record
    if previous != "end":
        raise damaged("it is cut short. Download or copy it again.")


def read_campaign(file: IO[bytes], limits: SizeLimits = NO_LIMITS) -> CampaignFile:
    stream = _unpacked(file)
    with _explaining_gzip_errors():
        first_line = stream.readline(_LONGEST_HEADER)
        if header := _header_in(first_line):
            data = header | {"records": _lines_after_header(stream, limits)}
        else:
            data = _whole_document(first_line, stream, limits.version_1_file)
    data = CAMPAIGN.upgraded(data)
    records = data.pop("records")
    try:
        return CampaignFile(CampaignHeader.read(data), _in_order(records))
    except RulesError as error:
        raise damaged(str(error)) from None
