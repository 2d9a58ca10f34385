"""The order of an encounter, as one viewer may know it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from campaigns.models import Campaign
from rules.turn_order import TurnOrder

_STEPS_LOOKED_AT = 300  # enough to get past a whole round of hidden combatants


@dataclass(frozen=True)
class Lineup:
    round: int
    order: list[str]
    turn: str


def earlier_turns(campaign: Campaign) -> list[tuple[int, str]]:
    """The round and whose turn it was after each step of the running encounter, the latest first."""
    steps = campaign.entries.filter(encounter_change__isnull=False, undone=False).order_by("-seq")
    turns = []
    for change in steps.values_list("encounter_change", flat=True)[:_STEPS_LOOKED_AT]:
        if not (change and change["before"] and change["after"]):
            break
        turns.append((change["after"]["round"], change["after"]["turn"]))
    return turns


def lineup_among(turn_order: TurnOrder, visible: Collection[str], turns: Iterable[tuple[int, str]]) -> Lineup:
    """`turns` are those that the viewer knows of, the latest first. During a hidden one, the last of these shows."""
    round, turn = next(iter(turns), (1, ""))
    return Lineup(round, [ref for ref in turn_order.order if ref in visible], turn)
