"""With no places, how far apart two characters were when one last rolled at the other."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q

from campaigns.visibility import Viewer, Visibility
from play.models import Audience, Entry
from play.rolling.requests import PageRequest
from rules.errors import RulesError
from rules.situations import DISTANCE

_LOOKED_AT = 500


@dataclass(frozen=True)
class LastDistances:
    viewer: Viewer
    actor: str

    def _entries(self) -> Iterable[Entry]:
        """The newest first. A player's come from their own rolls and from those that everyone saw."""
        shown = Entry.objects.shown_to(self.viewer)
        if not self.viewer.is_gm:
            shown = shown.filter(Q(audience=Audience.PUBLIC) | Q(author=self.viewer.seat))
        latest = Entry.objects.filter(pk__in=shown.order_by("-seq").values("pk")[:_LOOKED_AT])
        between = latest.filter(Q(actor=self.actor) | Q(targets__contains=[self.actor]), targets__len=1, undone=False)
        with_distance = between.filter(request__options__has_key=DISTANCE.id)
        return with_distance.order_by("-seq").only("actor", "targets", "cast", "request")

    def _may_know(self, entry: Entry) -> bool:
        return self.viewer.is_gm or all(role["visibility"] != Visibility.HIDDEN for role in entry.cast.values())

    @cached_property
    def by_ref(self) -> dict[str, float]:
        found = {}
        for entry in self._entries():
            other = entry.targets[0] if entry.actor == self.actor else entry.actor
            if other not in found and entry.request and self._may_know(entry):
                with suppress(RulesError):  # it was left empty
                    found[other] = DISTANCE.parse(entry.request["options"][DISTANCE.id])
        return found

    def to(self, targets: Iterable[str]) -> float | None:
        """The farthest of them that is remembered."""
        return max((self.by_ref[ref] for ref in targets if ref in self.by_ref), default=None)


def at_last_distance(viewer: Viewer, request: PageRequest) -> PageRequest:
    metres = LastDistances(viewer, str(request.actor)).to(map(str, request.targets))
    return request if metres is None else request.but(options=request.options | {DISTANCE.id: metres})
