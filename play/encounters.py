"""The GM's moves in an encounter. Each is one entry in the log, and can be undone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Q

from campaigns.changes import locked
from campaigns.visibility import Viewer, Visibility
from characters.models import StoredCondition
from play.log.drafts import EntryDraft
from play.models import Kind
from play.rolling import rolls
from play.turn_order import load_turn_order, store_turn_order
from rules import lasting
from rules.conditions import ROUND, Condition, Effect
from rules.errors import Refused
from rules.results import Line
from rules.sheets import Sheet
from rules.turn_order import Tick, TurnOrder


@dataclass(frozen=True)
class Move:
    """What came of one of the GM's buttons. Its entry is as hidden as its actor and its targets are."""

    title: str
    turn_order: TurnOrder | None
    actor: str = ""
    targets: Sequence[str] = ()
    lines: Sequence[Line] = ()


def _running(turn_order: TurnOrder | None) -> TurnOrder:
    if turn_order is None:
        raise Refused("No encounter is running.")
    return turn_order


def _only_one(who: Sequence[str]) -> str:
    if len(who) != 1:
        raise Refused("Choose one character who is in play.")
    return who[0]


def _in_play(draft: EntryDraft) -> dict[str, Sheet]:
    """An order can name characters who have left play: undoing the end of an encounter brings it back as it was."""
    return {
        ref: draft.sheets[ref]
        for ref, character in draft.characters.items()
        if not (character.archived or character.deleted_at)
    }


def _settle_first_round(draft: EntryDraft, turn_order: TurnOrder) -> None:
    draft.apply(draft.campaign.game.first_round_effects(turn_order, _in_play(draft)))


def take_out(draft: EntryDraft, turn_order: TurnOrder, ref: str) -> TurnOrder:
    """The draft must hold everyone in the order."""
    remaining = turn_order.without(ref)
    draft.apply(draft.campaign.game.disengage(draft.sheets[ref]))
    _settle_first_round(draft, remaining)
    return remaining


def _start(draft: EntryDraft, turn_order: TurnOrder | None, who: Sequence[str]) -> Move:
    if turn_order:
        raise Refused("An encounter is running already.")
    turn_order = TurnOrder.starting_with(who)
    draft.apply(effect for ref in who for effect in draft.campaign.game.engage(draft.sheets[ref]))
    _settle_first_round(draft, turn_order)
    return Move("An encounter begins", turn_order)


def _roll_order(draft: EntryDraft, turn_order: TurnOrder | None, who: Sequence[str]) -> Move:
    turn_order, campaign, dice, sheets = _running(turn_order), draft.campaign, rolls.fresh_dice(), _in_play(draft)
    lines = {
        ref: campaign.game.initiative(sheets[ref], campaign.rules, dice) for ref in turn_order.order if ref in sheets
    }
    rolled = turn_order.sorted_by({ref: line.value or 0 for ref, line in lines.items()})
    return Move("Initiative", rolled, lines=[lines[ref] for ref in rolled.order if ref in lines])


def _drivers(draft: EntryDraft, turn_order: TurnOrder) -> dict[str, str]:
    """By vehicle, the driver in the order on whose turn it acts.

    A vehicle that players can see keeps its own turn if its driver is hidden, as losing it would give the driver away.
    """
    in_play, drivers = _in_play(draft), {}
    for ref, sheet in in_play.items():
        driver = draft.campaign.game.turn_shared_with(sheet)
        if driver in turn_order.order and driver in in_play:
            vehicle_is_hidden, driver_is_hidden = (
                draft.characters[each].visibility == Visibility.HIDDEN for each in (ref, driver)
            )
            if vehicle_is_hidden or not driver_is_hidden:
                drivers[ref] = driver
    return drivers


def _next_turn(draft: EntryDraft, turn_order: TurnOrder | None, who: Sequence[str]) -> Move:
    turn_order, campaign, in_play = _running(turn_order), draft.campaign, list(_in_play(draft))
    game, dice, drivers = campaign.game, rolls.fresh_dice(), _drivers(draft, turn_order)
    lines: list[Line] = []

    def can_act(ref: str) -> bool:
        return ref in in_play and ref not in drivers and not game.status(draft.sheets[ref]).down

    def clock_of(condition: Condition, holder: str) -> str:
        """On whose turn its time passes."""
        if not condition.source:
            return drivers.get(holder, "")
        return drivers.get(condition.source, condition.source)

    def pass_time(tick: Tick) -> None:
        effects: list[Effect] = []
        for ref in in_play:
            sheet = draft.sheets[ref]
            if due := [condition for condition in sheet.conditions if tick.is_due(clock_of(condition, ref))]:
                harm = game.ongoing_harm(sheet, due, ROUND, campaign.rules, dice)
                lines.extend(harm.lines)
                effects += [*harm.effects, *game.elapse(sheet, due, ROUND)]
        draft.apply(effects)

    after = turn_order.next_turn(can_act, pass_time)
    return Move(f"Round {after.round}, their turn", after, after.turn, lines=lines)


def _join(draft: EntryDraft, turn_order: TurnOrder | None, who: Sequence[str]) -> Move:
    turn_order, ref = _running(turn_order), _only_one(who)
    joined = turn_order.joined_by(ref)
    draft.apply(draft.campaign.game.engage(draft.sheets[ref]))
    _settle_first_round(draft, joined)
    return Move("Joins the encounter", joined, ref)


def _leave(draft: EntryDraft, turn_order: TurnOrder | None, who: Sequence[str]) -> Move:
    turn_order, ref = _running(turn_order), _only_one(who)
    return Move("Leaves the encounter", take_out(draft, turn_order, ref), ref)


def _move_up(draft: EntryDraft, turn_order: TurnOrder | None, who: Sequence[str]) -> Move:
    turn_order, ref = _running(turn_order), _only_one(who)
    overtaken = turn_order.one_ahead_of(ref, among=_in_play(draft))
    return Move("Moves up the order", turn_order.with_moved(ref, before=overtaken), ref, [overtaken])


def _end(draft: EntryDraft, turn_order: TurnOrder | None, who: Sequence[str]) -> Move:
    _running(turn_order)
    draft.apply(effect for sheet in draft.sheets.values() for effect in draft.campaign.game.disengage(sheet))
    draft.apply(effect for sheet in _in_play(draft).values() for effect in lasting.end_of_last_round(sheet))
    return Move("The encounter ends", None)


MOVES: dict[str, Callable[[EntryDraft, TurnOrder | None, Sequence[str]], Move]] = {
    "start": _start,
    "roll": _roll_order,
    "next": _next_turn,
    "join": _join,
    "leave": _leave,
    "earlier": _move_up,
    "end": _end,
}


@transaction.atomic
def encounter_move(*, viewer: Viewer, move: str, who: Sequence[str], was: str = "") -> None:
    """`was` is the stamp of the turn order that the GM's page showed. Without one, the move is made on any order."""
    viewer = locked(viewer)
    campaign, before = viewer.campaign, load_turn_order(viewer.campaign)
    if was and (before is None or was != before.stamp):
        raise Refused("Nothing was done, as the encounter changed just before you pressed. Look at it again.")
    in_play = {str(pk) for pk in campaign.characters.in_play().values_list("pk", flat=True)}
    chosen = [ref for ref in dict.fromkeys(who) if ref in in_play]
    # Time also passes for those outside the encounter, but it can change only those who have a condition.
    with_conditions = StoredCondition.objects.live().filter(character__campaign=campaign).values("character")
    named = [*chosen, *(before.order if before else ())]
    draft = EntryDraft(viewer, campaign.characters.filter(Q(pk__in=named) | Q(pk__in=with_conditions)))
    made = MOVES[move](draft, before, chosen)
    store_turn_order(campaign, made.turn_order)
    draft.record(
        Kind.TURN if made.actor else Kind.STEP,
        made.title,
        actor=made.actor,
        targets=made.targets,
        lines=made.lines,
        turn_orders=(before, made.turn_order),
    )
