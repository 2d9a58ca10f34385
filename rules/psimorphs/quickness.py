"""Lightning Quickness: an insectobot that has it costs psi morphs the first round."""

from collections.abc import Mapping

from rules.conditions import ROUND, Condition, Effect, ending
from rules.psimorphs.acting import OUTPACED
from rules.psimorphs.sheet import INSECTOBOTS, Sheet, status
from rules.turn_order import TurnOrder


def _is_quick(sheet: Sheet) -> bool:
    has_quickness = any(discipline.quickness for discipline in sheet.all_disciplines())
    return has_quickness and sheet.kind in INSECTOBOTS and not status(sheet).down


def _can_be_outpaced(sheet: Sheet) -> bool:
    return sheet.kind == "psi-morph" and not any(discipline.reflexes for discipline in sheet.all_disciplines())


def first_round_effects(turn_order: TurnOrder, sheets: Mapping[str, Sheet]) -> list[Effect]:
    """Those who have yet to act lose the round. They get it back only if the insectobot goes before the first turn."""
    if turn_order.round > 1:
        return []
    waiting = [sheets[ref] for ref in turn_order.yet_to_act if ref in sheets]
    if any(_is_quick(sheets[ref]) for ref in turn_order.order if ref in sheets):
        outpaced = Condition(kind=OUTPACED, label="Outpaced", seconds=ROUND)
        losers = [sheet for sheet in waiting if _can_be_outpaced(sheet) and not sheet.having(OUTPACED)]
        return [Effect(sheet.ref, "loses the first round", start=(outpaced,)) for sheet in losers]
    if turn_order.acted:
        return []
    return [
        effect for sheet in waiting for effect in ending(sheet.ref, "has the first round back", sheet.having(OUTPACED))
    ]
