"""The GM's moves in an encounter, and a player's ending of their turn. Each is one entry, and can be undone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from django.db import transaction
from django.db.models import Q

from campaigns.changes import locked
from campaigns.models import Campaign
from campaigns.visibility import Viewer
from characters.crews import ids_among
from characters.models import Character, StoredCondition
from play.encounters.like_enemies import like_enemies
from play.encounters.passing_turns import TurnPasser
from play.encounters.turn_order import load_turn_order, store_turn_order
from play.live.changes import Changes
from play.live.lineup import lineup_for
from play.live.state import TableState
from play.log.amendments import undo
from play.log.drafts import EntryDraft
from play.log.titles import ENCOUNTER_BEGINS, ENCOUNTER_ENDS, turn_title
from play.models import Kind
from play.rolling import rolls
from rules import lasting
from rules.errors import Refused
from rules.results import Line
from rules.sheets import Sheet
from rules.turn_order import TurnOrder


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


def put_in(draft: EntryDraft, turn_order: TurnOrder, ref: str) -> TurnOrder:
    """The draft must hold everyone in the order."""
    joined = turn_order.joined_by(ref)
    draft.apply(draft.campaign.game.engage(draft.sheets[ref]))
    _settle_first_round(draft, joined)
    return joined


def wind_up(draft: EntryDraft) -> None:
    """Ends what lasts only for the encounter. The draft must come from `draft_for`."""
    draft.apply(effect for sheet in draft.sheets.values() for effect in draft.campaign.game.disengage(sheet))
    draft.apply(effect for sheet in _in_play(draft).values() for effect in lasting.end_of_last_round(sheet))


def take_out(draft: EntryDraft, turn_order: TurnOrder, ref: str) -> TurnOrder:
    """The draft must hold everyone in the order."""
    remaining = turn_order.without(ref)
    draft.apply(draft.campaign.game.disengage(draft.sheets[ref]))
    _settle_first_round(draft, remaining)
    return remaining


def _roll_order(draft: EntryDraft, turn_order: TurnOrder | None, who: Sequence[str]) -> Move:
    turn_order, campaign, dice, sheets = _running(turn_order), draft.campaign, rolls.fresh_dice(), _in_play(draft)
    standing = [[ref for ref in place if ref in sheets] for place in turn_order.places]
    lines = {place[0]: campaign.game.initiative(sheets[place[0]], campaign.rules, dice) for place in standing if place}
    rolled = turn_order.sorted_by({ref: int(line.value or 0) for ref, line in lines.items()})
    return Move("Initiative", rolled, lines=[lines[ref] for ref in rolled.order if ref in lines])


def _turn_begun(after: TurnOrder, passer: TurnPasser) -> Move:
    title = turn_title(after.round, is_group=passer.is_seen_as_group(after.turn_takers))
    return Move(title, after, after.turn, lines=passer.lines)


def _done_cutting_in(turn_order: TurnOrder, who: Sequence[str]) -> Move:
    return Move("Ends their turn", turn_order.with_cutting_in(set(turn_order.cutting_in) - set(who)), who[0])


def _next_turn(draft: EntryDraft, turn_order: TurnOrder | None, who: Sequence[str]) -> Move:
    turn_order = _running(turn_order)
    if turn_order.cutting_in:
        return _done_cutting_in(turn_order, turn_order.cutting_in)
    passer = TurnPasser(draft, turn_order, _in_play(draft))
    return _turn_begun(passer.next_turn(turn_order), passer)


def _like_enemies(draft: EntryDraft, turn_order: TurnOrder) -> list[list[str]]:
    return like_enemies(draft.characters[ref] for ref in _in_play(draft) if ref in turn_order.order)


def _group(draft: EntryDraft, turn_order: TurnOrder | None, who: Sequence[str]) -> Move:
    turn_order, ref = _running(turn_order), _only_one(who)
    alike = next((refs for refs in _like_enemies(draft, turn_order) if ref in refs), [])
    return Move("Acts as a group with those like them", turn_order.with_group(alike), ref)


def _split(draft: EntryDraft, turn_order: TurnOrder | None, who: Sequence[str]) -> Move:
    turn_order, ref = _running(turn_order), _only_one(who)
    return Move("Their group splits up", turn_order.with_group_split(ref), ref)


def _join(draft: EntryDraft, turn_order: TurnOrder | None, who: Sequence[str]) -> Move:
    turn_order, ref = _running(turn_order), _only_one(who)
    return Move("Joins the encounter", put_in(draft, turn_order, ref), ref)


def _leave(draft: EntryDraft, turn_order: TurnOrder | None, who: Sequence[str]) -> Move:
    turn_order, ref = _running(turn_order), _only_one(who)
    return Move("Leaves the encounter", take_out(draft, turn_order, ref), ref)


def _move_up(draft: EntryDraft, turn_order: TurnOrder | None, who: Sequence[str]) -> Move:
    turn_order, ref = _running(turn_order), _only_one(who)
    overtaken = turn_order.one_ahead_of(ref, among=_in_play(draft))
    return Move("Moves up the order", turn_order.with_moved(ref, before=overtaken), ref, [overtaken])


def _end(draft: EntryDraft, turn_order: TurnOrder | None, who: Sequence[str]) -> Move:
    _running(turn_order)
    wind_up(draft)
    return Move(ENCOUNTER_ENDS, None)


MOVES: dict[str, Callable[[EntryDraft, TurnOrder | None, Sequence[str]], Move]] = {
    "roll": _roll_order,
    "next": _next_turn,
    "join": _join,
    "leave": _leave,
    "earlier": _move_up,
    "group": _group,
    "split": _split,
    "end": _end,
}


def _chosen_in_play(campaign: Campaign, who: Sequence[str]) -> list[str]:
    named = campaign.characters.in_play().filter(pk__in=ids_among(who))
    in_play = {str(pk) for pk in named.values_list("pk", flat=True)}
    return [ref for ref in dict.fromkeys(who) if ref in in_play]


def draft_for(viewer: Viewer, turn_order: TurnOrder | None, chosen: Sequence[str] = ()) -> EntryDraft:
    # Time also passes for those outside the encounter, but it can change only those who have a condition.
    with_conditions = StoredCondition.objects.live().filter(character__campaign=viewer.campaign).values("character")
    named = [*chosen, *(turn_order.order if turn_order else ())]
    return EntryDraft(viewer, viewer.campaign.characters.filter(Q(pk__in=named) | Q(pk__in=with_conditions)))


def _record(draft: EntryDraft, before: TurnOrder | None, made: Move) -> None:
    store_turn_order(draft.campaign, made.turn_order)
    draft.record(
        Kind.TURN if made.actor else Kind.STEP,
        made.title,
        actor=made.actor,
        targets=made.targets,
        lines=made.lines,
        turn_orders=(before, made.turn_order),
    )


def _turn_order_as_seen(campaign: Campaign, was: str) -> TurnOrder | None:
    """`was` is the stamp of the turn order that the GM's page showed. Without one, any order will do."""
    turn_order = load_turn_order(campaign)
    if was and (turn_order is None or was != turn_order.stamp):
        raise Refused("Nothing was done, as the encounter changed just before you pressed. Look at it again.")
    return turn_order


@transaction.atomic
def encounter_start(*, viewer: Viewer, who: Sequence[str], in_groups: bool = False, rolled: bool = False) -> None:
    """It is nobody's turn yet. If the first began at once, players could tell when it was a hidden character's."""
    viewer = locked(viewer)
    if load_turn_order(viewer.campaign):
        raise Refused("An encounter is running already.")
    chosen = _chosen_in_play(viewer.campaign, who)
    turn_order, draft = TurnOrder.starting_with(chosen), draft_for(viewer, None, chosen)
    draft.apply(effect for ref in chosen for effect in draft.campaign.game.engage(draft.sheets[ref]))
    _settle_first_round(draft, turn_order)
    if in_groups:
        for group in _like_enemies(draft, turn_order):
            turn_order = turn_order.with_group(group)
    made = _roll_order(draft, turn_order, ()) if rolled else Move("", turn_order)
    _record(draft, None, replace(made, title=ENCOUNTER_BEGINS))


@transaction.atomic
def encounter_move(*, viewer: Viewer, move: str, who: Sequence[str], was: str = "") -> None:
    viewer = locked(viewer)
    before, chosen = _turn_order_as_seen(viewer.campaign, was), _chosen_in_play(viewer.campaign, who)
    draft = draft_for(viewer, before, chosen)
    _record(draft, before, MOVES[move](draft, before, chosen))


@transaction.atomic
def encounter_go_back(*, viewer: Viewer, was: str = "") -> None:
    """Undoes the latest turn, or the latest change to the order if there has been one since."""
    viewer = locked(viewer)
    _running(_turn_order_as_seen(viewer.campaign, was))
    latest = viewer.campaign.entries.filter(encounter_change__isnull=False, undone=False).order_by("seq").last()
    if latest is None:
        raise Refused("The log has no earlier step of this encounter.")
    undo(viewer=viewer, entry=latest)


@transaction.atomic
def turn_end(*, viewer: Viewer, character: Character, round: str) -> None:
    """A player ends their turn of the `round` that their page showed. It goes by what they may know, and no more."""
    viewer = locked(viewer)
    state = TableState(viewer.campaign, (), Changes())
    lineup, before = lineup_for(viewer, state), _running(state.turn_order)
    if not (lineup and character.ref in lineup.acting and str(lineup.round) == round):
        raise Refused(f"It is not {character}'s turn now, so nothing was done.")
    draft = draft_for(viewer, before)
    if character.ref in before.cutting_in:
        made = _done_cutting_in(before, [character.ref])
    else:
        passer = TurnPasser(draft, before, _in_play(draft))
        made = _turn_begun(passer.next_turn_among(before, lineup.order), passer)
    _record(draft, before, made)
