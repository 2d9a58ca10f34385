"""What the views that take files share."""

from typing import Any

from django.core.files.uploadedfile import UploadedFile

from accounts import limits
from accounts.http import Request
from characters.batch_size import check_batch_size
from rules.errors import RulesError
from rules.files import each
from rules.games import read_sheet
from rules.sheets import Sheet

MAX_OWN_CHARACTERS = 50


def uploaded_file(request: Request) -> "UploadedFile[bytes]":
    limits.UPLOADS.spend(request.user.pk or limits.address(request))
    if not (file := request.FILES.get("file")):
        raise RulesError("Choose a file first.")
    return file


def read_sheets(items: list[Any], most: int) -> list[Sheet]:
    if len(items) > most:
        raise RulesError(f"That holds {len(items):,} characters. The limit is {most}.")
    check_batch_size(items)
    return each(items, read_sheet)
