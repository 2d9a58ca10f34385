"""A form that sets a value says which value it saw, so that it never overwrites one that it did not."""

import json
from hashlib import sha256
from typing import Any

from rules.errors import Refused


class ChangedElsewhere(Refused):
    """What is stored is not what the form showed."""


def fingerprint(value: Any) -> str:
    """Stands for a JSON value that is too large to send back whole."""
    return sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]
