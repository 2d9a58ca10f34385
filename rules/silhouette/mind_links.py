"""Who can talk through a maintained Mental Communication."""

from collections.abc import Iterable, Mapping

from rules.conditions import MAINTAIN, Condition
from rules.results import Outcome

MENTAL_COMMUNICATION = "mental-communication"


def links_among(conditions: Iterable[Condition]) -> list[Condition]:
    return [each for each in conditions if (each.kind, each.key) == (MAINTAIN, MENTAL_COMMUNICATION) and each.aim]


def linked_minds(telepath: str, outcomes: Mapping[str, Outcome | None]) -> list[str]:
    """The telepath, and then each target that the roll reached. One who held out, or is immune, hears nothing."""
    return [telepath, *(ref for ref, outcome in outcomes.items() if outcome == "success" and ref != telepath)]
