"""Encounters: who is in one, in what order, and whose turn it is."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction

from campaigns.changes import announce, locked
from campaigns.models import Campaign
from campaigns.visibility import Viewer
from characters.roster import VisibleCharacter, visible_cast, visible_characters
from play.log.entries import entry_made_by_key
from play.models import Kind
from play.rolling import rolls
from play.table_events import record_step
from play.turn_order import load_turn_order, store_turn_order
from rules.conditions import ACTED, ENCOUNTER, ROUND, Condition, Effect, ending
from rules.errors import Refused
from rules.results import Line
from rules.turn_order import TurnOrder

State = dict[str, Any] | None
MAX_PARTICIPANTS = 100


def _state(campaign: Campaign) -> State:
    turn_order = load_turn_order(campaign)
    return turn_order.model_dump(mode="json") if turn_order else None


def _put(campaign: Campaign, state: State) -> None:
    store_turn_order(campaign, TurnOrder.read(state) if state else None)


def rewind(campaign: Campaign, before: State, after: State) -> None:
    if _state(campaign) != after:
        raise Refused("The encounter has moved on since. Undo its later steps first.")
    _put(campaign, before)


@dataclass(frozen=True)
class Move:
    """What one of the GM's buttons does to the encounter."""

    title: str
    state: State
    effects: Sequence[Effect] = ()
    actor: str = ""  # whom it is about, so that it is as hidden as they are
    lines: Sequence[Line] = ()


def _running(state: State) -> dict[str, Any]:
    if state is None:
        raise Refused("No encounter is running.")
    return state


def _leaving(visible: VisibleCharacter) -> list[Effect]:
    return ending(visible.character.ref, "", visible.unredacted_sheet.having(ENCOUNTER, ACTED))


def _start(viewer: Viewer, state: State, cast: Mapping[str, VisibleCharacter], who: list[str]) -> Move:
    if state:
        raise Refused("An encounter is running already.")
    if not 0 < len(who) <= MAX_PARTICIPANTS:
        raise Refused(f"Choose who takes part: from 1 to {MAX_PARTICIPANTS}.")
    sheets = [cast[ref].unredacted_sheet for ref in who]
    effects = [effect for sheet in sheets for effect in viewer.campaign.game.engage(sheet, sheets)]
    return Move("An encounter begins", {"order": who, "round": 1, "turn": ""}, effects)


def _roll_order(viewer: Viewer, state: State, cast: Mapping[str, VisibleCharacter], who: list[str]) -> Move:
    state, campaign, dice = _running(state), viewer.campaign, rolls.fresh_dice()
    lines = {
        ref: campaign.game.initiative(cast[ref].unredacted_sheet, campaign.rules, dice)
        for ref in state["order"]
        if ref in cast
    }
    order = sorted(lines, key=lambda ref: -(lines[ref].value or 0))
    return Move("Initiative", state | {"order": order}, lines=[lines[ref] for ref in order])


def _reached(order: list[str], turn: str) -> list[str]:
    """Those whose turn has come this round."""
    return order[: order.index(turn) + 1] if turn in order else []


def _next(viewer: Viewer, state: State, cast: Mapping[str, VisibleCharacter], who: list[str]) -> Move:
    """What a character set going runs down as their turn begins, and all else as a round ends."""
    state = _running(state)
    order = [ref for ref in state["order"] if ref in cast]
    past = _reached(state["order"], state["turn"])
    later = [ref for ref in order if ref not in past]
    if not order:
        raise Refused("Nobody is left in the encounter.")
    turn, new_round = (later or order)[0], not later

    def due(condition: Condition) -> bool:
        return condition.source == turn or (new_round and condition.source not in order)

    game = viewer.campaign.game
    effects = [
        e
        for visible in cast.values()
        for e in game.elapse(visible.unredacted_sheet, list(filter(due, visible.unredacted_sheet.conditions)), ROUND)
    ]
    number = state["round"] + new_round
    return Move(f"Round {number}, their turn", state | {"round": number, "turn": turn}, effects, turn)


def _one(who: list[str]) -> str:
    if len(who) != 1:
        raise Refused("Choose one character.")
    return who[0]


def _join(viewer: Viewer, state: State, cast: Mapping[str, VisibleCharacter], who: list[str]) -> Move:
    state, ref = _running(state), _one(who)
    if ref in state["order"] or len(state["order"]) >= MAX_PARTICIPANTS:
        raise Refused("They are in the encounter already, or it is full.")
    effects = viewer.campaign.game.engage(cast[ref].unredacted_sheet, [])
    return Move("Joins the encounter", state | {"order": [*state["order"], ref]}, effects, ref)


def _leave(viewer: Viewer, state: State, cast: Mapping[str, VisibleCharacter], who: list[str]) -> Move:
    state, ref = _running(state), _one(who)
    order, turn = state["order"], state["turn"]
    if turn == ref:  # hand the marker back, so that the next turn is the right one
        turn = order[order.index(ref) - 1] if order.index(ref) else ""
    return Move(
        "Leaves the encounter",
        state | {"order": [r for r in order if r != ref], "turn": turn},
        _leaving(cast[ref]),
        ref,
    )


def _earlier(viewer: Viewer, state: State, cast: Mapping[str, VisibleCharacter], who: list[str]) -> Move:
    state, ref = _running(state), _one(who)
    order = list(state["order"])
    if ref not in order[1:]:
        raise Refused("They cannot move up.")
    order.insert(order.index(ref) - 1, order.pop(order.index(ref)))
    return Move("", state | {"order": order})


def _end(viewer: Viewer, state: State, cast: Mapping[str, VisibleCharacter], who: list[str]) -> Move:
    _running(state)
    return Move("The encounter ends", None, [effect for visible in cast.values() for effect in _leaving(visible)])


MOVES: dict[str, Callable[[Viewer, State, Mapping[str, VisibleCharacter], list[str]], Move]] = {
    "start": _start,
    "roll": _roll_order,
    "next": _next,
    "join": _join,
    "leave": _leave,
    "earlier": _earlier,
    "end": _end,
}


@transaction.atomic
def encounter_move(*, viewer: Viewer, move: str, who: Sequence[str], key: str) -> None:
    viewer = locked(viewer)
    if entry_made_by_key(viewer, key):
        return
    campaign, before = viewer.campaign, _state(viewer.campaign)
    # Those archived or deleted in the middle of it must be let out at the end too.
    cast = (
        visible_characters(viewer, campaign.characters.filter(pk__in=before["order"]))
        if before and move == "end"
        else visible_cast(viewer)
    )
    made = MOVES[move](viewer, before, cast, [ref for ref in dict.fromkeys(who) if ref in cast])
    _put(campaign, made.state)
    if not made.title:
        announce(campaign.pk, "table")
        return
    record_step(
        viewer,
        Kind.TURN if made.actor else Kind.STEP,
        made.title,
        made.effects,
        (visible.character for visible in cast.values()),
        key=key,
        actor=made.actor,
        lines=made.lines,
        encounter_change={"before": before, "after": _state(campaign)},
    )


@dataclass(frozen=True)
class Lineup:
    round: int
    order: list[VisibleCharacter]
    turn: str


def lineup(campaign: Campaign, cast: Mapping[str, VisibleCharacter]) -> Lineup | None:
    """During a hidden character's turn, players still see the last turn that they knew of."""
    if not (encounter := load_turn_order(campaign)):
        return None
    order = list(encounter.order)
    shown = [ref for ref in order if ref in cast]
    reached = [ref for ref in _reached(order, encounter.turn) if ref in cast]
    number = encounter.round
    if not reached and encounter.turn and number > 1:
        reached, number = shown, number - 1
    return Lineup(number, [cast[ref] for ref in shown], reached[-1] if reached else "")
