"""How much one request may add, so that it takes under a second."""

from typing import Any

from rules.errors import RulesError

MAX_LISTED = 12_000  # which is more than the largest single sheet can hold
_LISTS = (
    *("skills", "specializations", "traits", "purchases", "conditions"),
    *("sciences", "disciplines", "custom_sciences", "custom_disciplines"),
)


def _listed(data: Any, depth: int = 3) -> int:
    """The entries in the lists of a character's file, which need not be valid yet."""
    if not (isinstance(data, dict) and depth):
        return 0
    entries = [entry for key in _LISTS if isinstance(data.get(key), list) for entry in data[key]]
    inner = [data.get("state"), data.get("driver"), *entries[:MAX_LISTED]]
    return len(entries) + sum(_listed(part, depth - 1) for part in inner)


def check_batch_size(characters: list[Any]) -> None:
    """`characters` are in the file format."""
    total = 0
    for data in characters:
        total += _listed(data)
        if total > MAX_LISTED:
            raise RulesError(
                f"Together they have more than {MAX_LISTED:,} skills, powers, perks, purchases and conditions. "
                "Add fewer at a time."
            )
