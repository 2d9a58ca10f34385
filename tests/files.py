"""Uploading files, and taking campaign files apart."""

import gzip
import json
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from django.core.files.uploadedfile import SimpleUploadedFile

from exchange.campaign_files.exporting import export_campaign

SAMPLES = Path(__file__).with_name("samples")
SCHEMAS = {file.name: json.loads(file.read_text()) for file in (SAMPLES.parents[1] / "docs" / "schemas").iterdir()}


def upload(person, content, url="/import/", name="file.json"):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    return person.client.post(person.table.url(url), {"file": SimpleUploadedFile(name, content)})


def exported(gm_seat):
    file = BytesIO()
    export_campaign(gm_seat, file)
    return file.getvalue()


def lines_of(packed):
    return [json.loads(line) for line in gzip.decompress(packed).splitlines()]


def packed(lines):
    return gzip.compress("".join(json.dumps(line) + "\n" for line in lines).encode())


def unpacked(content):
    """All the bytes in a download, whatever archives they are in."""
    if content.startswith(b"PK"):
        archive = ZipFile(BytesIO(content))
        return b"".join(unpacked(archive.read(name)) for name in archive.namelist())
    return gzip.decompress(content) if content.startswith(b"\x1f\x8b") else content


def records(lines, kind):
    return [line for line in lines if line.get("record") == kind]
