"""The GM's grid of best attacks, and the forecast of a fight. Both come a batch at a time, so no request is slow."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from time import monotonic
from typing import Any
from uuid import UUID, uuid4

from django.core import signing
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST, require_safe

from accounts import limits
from accounts.http import Request
from campaigns.access import get_gm_viewer
from campaigns.visibility import Viewer
from characters.roster import VisibleCharacter
from play.forecasts import forecaster
from play.forecasts.danger import dangers
from play.forecasts.fights import MOST_A_SIDE, Battleground, Sides
from rules.courses import in_metres
from rules.errors import RulesError
from rules.forecast import TACTIC, left_out
from rules.places import distance
from rules.tactics import Attack, attacks, fighting_state
from rules.tally import Tally

FIGHTS = 2000
GRID_SECONDS, GRID_CELLS = 0.2, 60  # the most that one request works out, and draws
_SALT = "forecast-tally"


@dataclass(frozen=True)
class Cell:
    attack: Attack | None
    distance: str  # empty unless both have a place


def _battleground(viewer: Viewer, scene_id: str) -> Battleground:
    if not scene_id:
        return Battleground(viewer)
    try:
        return Battleground(viewer, get_object_or_404(viewer.campaign.scenes, pk=UUID(scene_id)))
    except ValueError:
        raise Http404 from None


def _ticked_sides(ground: Battleground, data: QueryDict) -> Sides:
    return ground.named_sides(set(data.getlist("who"))) if "who" in data else ground.usual_sides()


def _cell_id(attacker: VisibleCharacter, target: VisibleCharacter) -> str:
    return f"best-{attacker.character.ref}-{target.character.ref}"


def _cells(ground: Battleground, sides: Sides, first: int) -> Iterator[tuple[str, Cell]]:
    """Those from the `first` on, for as long as one request may take. Copies of an enemy are worked out once."""
    game, rules, deadline = ground.viewer.campaign.game, ground.viewer.campaign.rules, monotonic() + GRID_SECONDS
    known: dict[tuple[str, str], Attack | None] = {}
    pairs = [*product(sides.party, sides.foes), *product(sides.foes, sides.party)]
    for attacker, target in pairs[first : first + GRID_CELLS]:
        actor = game.out_of_encounter(attacker.unredacted_sheet)
        # As in the forecast, a passing sprint or aim does not decide what they are best at.
        actor = actor.with_conditions(tuple(c for c in actor.conditions if c.kind not in game.pace_and_aim_kinds))
        key = fighting_state(actor), fighting_state(target.unredacted_sheet)
        if key not in known:
            known[key] = next(iter(attacks(game, actor, target.unredacted_sheet, rules, layout=ground.layout)), None)
        here, there = ground.spot_of(attacker), ground.spot_of(target)
        yield _cell_id(attacker, target), Cell(known[key], in_metres(distance(here, there)) if here and there else "")
        if monotonic() > deadline:
            return


def _grid_batch(ground: Battleground, sides: Sides, first: int) -> dict[str, Any]:
    cells = dict(_cells(ground, sides, first))
    done, total = first + len(cells), 2 * len(sides.party) * len(sides.foes)
    return {"cells": cells, "done": done, "total": total}


def _grid(title: str, attackers: list[VisibleCharacter], targets: list[VisibleCharacter]) -> dict[str, Any]:
    rows = [(attacker, [_cell_id(attacker, target) for target in targets]) for attacker in attackers]
    return {"title": title, "targets": targets, "rows": rows}


@require_safe
def matchups(request: Request, campaign_id: UUID) -> HttpResponse:
    """The page with the first of its cells, or for `?done=`, the cells after that many."""
    viewer = get_gm_viewer(request, campaign_id)
    limits.BATCHES.spend(viewer.seat.pk)
    ground = _battleground(viewer, request.GET.get("scene", ""))
    sides = _ticked_sides(ground, request.GET)
    context = {"viewer": viewer, "ground": ground, "sides": sides}
    if (done := request.GET.get("done", "")[:9]).isdecimal():
        if sides.fault or len(sides.refs) != len(request.GET.getlist("who")):
            raise RulesError("Someone in this fight has left it. Compare the others again.")
        return render(request, "play/matchups.html#more", context | _grid_batch(ground, sides, int(done)))
    page: dict[str, Any] = {
        "scenes": viewer.campaign.scenes.only("name", "campaign", "is_staged"),
        "ticked": set(sides.refs),
        "unplaced": ground.unplaced(sides),
        "tactic": TACTIC,
        "fights": FIGHTS,
        "most": MOST_A_SIDE,
    }
    if not sides.fault:
        page |= _grid_batch(ground, sides, 0)
        page["grids"] = [
            _grid("The party's best attacks", sides.party, sides.foes),
            _grid("The enemies' best attacks", sides.foes, sides.party),
        ]
    return render(request, "play/matchups.html", context | page)


def _forecast_so_far(ground: Battleground, data: QueryDict) -> tuple[str, Sides, Tally]:
    """A forecast that is under way goes on with its own fighters, whatever has been ticked since."""
    if "tally" not in data:
        return uuid4().hex, _ticked_sides(ground, data), Tally()
    try:
        forecast_id, refs, counts = signing.loads(data.get("tally", ""), salt=_SALT)
    except signing.BadSignature:
        raise RulesError("That forecast is damaged. Start another.") from None
    sides = ground.named_sides(refs)
    if sides.refs != refs:
        raise RulesError("Someone in this fight has left it or changed sides. Start another forecast.")
    return forecast_id, sides, Tally.from_json(counts)


def _figures(sides: Sides, tally: Tally) -> dict[str, Any]:
    counts = {"won": tally.wins, "rounds": tally.rounds, "hurt": tally.hurt, "down": tally.down}
    names = {visible.character.ref: visible.character.name for visible in sides.everyone}
    return {
        "mean": {name: tally.mean(total) for name, total in counts.items()},
        "dangers": {"The party": dangers(sides.party, tally, names), "The enemies": dangers(sides.foes, tally, names)},
    }


@require_POST
def forecast(request: Request, campaign_id: UUID) -> HttpResponse:
    """Plays one batch. The page asks for the next with the tally so far, so to cancel is just not to ask."""
    viewer = get_gm_viewer(request, campaign_id)
    limits.BATCHES.spend(viewer.seat.pk)
    ground = _battleground(viewer, request.POST.get("scene", ""))
    forecast_id, sides, tally = _forecast_so_far(ground, request.POST)
    if sides.fault:
        return render(request, "play/forecast.html", {"viewer": viewer, "fault": sides.fault})
    party, foes = ([visible.unredacted_sheet for visible in side] for side in (sides.party, sides.foes))
    game, rules = viewer.campaign.game, viewer.campaign.rules
    stopped, waiting = "stop" in request.POST, False
    if not stopped and tally.fights < FIGHTS:
        batch = forecaster.next_batch(forecast_id, party, foes, rules, FIGHTS - tally.fights, ground.layout)
        waiting = batch is None
        tally += batch or Tally()
    context: dict[str, Any] = {
        "viewer": viewer,
        "played": sides,
        "left_out": left_out(game, [*party, *foes], rules),
        "tally": tally,
        "signed": signing.dumps([forecast_id, sides.refs, tally.as_json()], salt=_SALT, compress=True),
        "fights": FIGHTS,
        "waiting": waiting,
        "step": uuid4().hex,
        "running": not stopped and tally.fights < FIGHTS,
    }
    return render(request, "play/forecast.html", context | (_figures(sides, tally) if tally.fights else {}))
