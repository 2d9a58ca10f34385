"""What one viewer is told of who is in a mind link. The chat box and the cards both say it so."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.crypto import salted_hmac
from django.utils.text import get_text_list

from campaigns.visibility import Viewer

UNSEEN = "someone unseen"


@dataclass(frozen=True)
class LinkMembers:
    viewer: Viewer
    refs: Sequence[str]  # the telepath first
    cast: Mapping[str, Mapping[str, Any]]  # as an entry's

    def _is_seen(self, ref: str) -> bool:
        return bool(self.viewer.sight(self.cast[ref]["visibility"], self.cast[ref]["seat"]))

    @property
    def _known_of(self) -> list[str]:
        """A link tells that somebody holds it, and that another player is listening. A hidden NPC can lurk."""
        telepath, *others = self.refs
        return [telepath, *(ref for ref in others if self._is_seen(ref) or self.cast[ref]["seat"])]

    @property
    def key(self) -> str:
        """It changes when the viewer could tell that the company has, so nothing typed for one reaches another."""
        telepath, *others = self._known_of
        return salted_hmac("mind-link", " ".join([telepath, *sorted(others)]), algorithm="sha256").hexdigest()[:16]

    @property
    def in_words(self) -> str:
        names = [self.cast[ref]["name"] for ref in self._known_of if self._is_seen(ref)]
        if len(names) < len(self._known_of):
            names.append(UNSEEN)
        return f"Mind link: {get_text_list([*names, 'the GM'], 'and')}"
