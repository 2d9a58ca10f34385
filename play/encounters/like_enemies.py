"""Which enemies are copies of one another, and so can act as a group."""

from collections.abc import Iterable

from campaigns.visibility import Visibility
from characters.models import Character
from characters.names import series_name


def like_enemies(characters: Iterable[Character]) -> list[list[str]]:
    """The refs of each set of two or more. The hidden are kept apart, so that they never move those in view."""
    alike: dict[tuple[str, str, str, bool], list[str]] = {}
    for each in characters:
        if each.seat_id is None:
            likeness = (series_name(each.name), each.kind, each.side, each.visibility == Visibility.HIDDEN)
            alike.setdefault(likeness, []).append(each.ref)
    return [refs for refs in alike.values() if len(refs) > 1]
