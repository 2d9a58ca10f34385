"""What every operation shares: who is asking, and how it can refuse."""

from typing import cast

from django.http import HttpRequest

from campaigns.visibility import Viewer
from rules.values import Value


class Problem(Value):
    detail: str


KEY_PATTERN = r"^[!-~]{1,64}$"
REFUSALS = frozenset({400, 401, 404, 422, 429})


def viewer_of(request: HttpRequest) -> Viewer:
    return cast(Viewer, request.auth)  # type: ignore[attr-defined]
