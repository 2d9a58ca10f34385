"""How someone has rolled for a character before."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from campaigns.visibility import Viewer
from play.models import Entry
from rules.errors import RulesError
from rules.options import Option

_LOOKED_AT, _COUNTED = 500, 60  # of the seat's rolls, and of those that are this character's


@dataclass(frozen=True)
class PastUse:
    action: str
    options: Mapping[str, Any]
    audience: str

    def lasting_options(self, options: Sequence[Option]) -> dict[str, Any]:
        """Those to start from next time. A modifier, luck or emergency dice were for that roll alone."""
        lasting = {}
        for option in options:
            value = self.options.get(option.id)
            if value in (None, "") or option.rare or option.personal or option.gm or option.needs_target:
                continue
            with suppress(RulesError):  # the sheet or the rules have changed since
                lasting[option.id] = option.parse(value)
        return lasting


def past_uses(viewer: Viewer, actor: str) -> list[PastUse]:
    """The newest first. They are the viewer's own rolls, as another's may be secret."""
    latest = viewer.seat.entries.filter(request__isnull=False).order_by("-seq").values("pk")[:_LOOKED_AT]
    rolls = Entry.objects.filter(pk__in=latest, actor=actor).order_by("-seq")[:_COUNTED]
    return [PastUse(*row) for row in rolls.values_list("action", "request__options", "request__audience")]
