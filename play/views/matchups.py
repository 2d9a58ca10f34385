"""The GM's grid of best attacks, and the forecast of a fight. Both come a batch at a time, so no request is slow."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import product
from time import monotonic
from typing import Any
from uuid import UUID, uuid4

from django.core import signing
from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from accounts import limits
from accounts.http import Request
from campaigns.access import get_gm_viewer
from campaigns.visibility import Viewer
from characters.roster import VisibleCharacter, in_play, visible_cast, visible_characters
from play import forecaster
from play.danger import dangers
from rules.errors import RulesError
from rules.forecast import TACTIC, left_out
from rules.sheets import Sheet
from rules.tactics import Attack, attacks, fighting_state
from rules.tally import Tally

FIGHTS, MOST_A_SIDE = 2000, 20
GRID_SECONDS, GRID_CELLS = 0.2, 60  # the most that one request works out, and draws
_SALT = "forecast-tally"


@dataclass(frozen=True)
class Sides:
    party: list[VisibleCharacter]
    foes: list[VisibleCharacter]

    @classmethod
    def of(cls, fighters: Collection[VisibleCharacter]) -> "Sides":
        party = [visible for visible in fighters if visible.character.seat_id]
        return cls(party, [visible for visible in fighters if not visible.character.seat_id])

    @property
    def refs(self) -> list[str]:
        return [visible.character.ref for visible in (*self.party, *self.foes)]

    @property
    def fault(self) -> str:
        if not (self.party and self.foes):
            return "A fight needs a player's character and an enemy."
        if (most := max(len(self.party), len(self.foes))) > MOST_A_SIDE:
            return f"One side has {most} ticked, and can have at most {MOST_A_SIDE}."
        return ""


def _named_sides(viewer: Viewer, refs: Collection[str]) -> Sides:
    characters = [character for character in in_play(viewer.campaign) if character.ref in refs]
    return Sides.of(visible_characters(viewer, characters).values())


def _ticked_sides(viewer: Viewer, data: QueryDict) -> Sides:
    """Until the form has been sent, everyone who can fight, as far as there is room."""
    if "who" in data:
        return _named_sides(viewer, set(data.getlist("who")))
    able = Sides.of([visible for visible in visible_cast(viewer).values() if visible.fights])
    return Sides(able.party[:MOST_A_SIDE], able.foes[:MOST_A_SIDE])


def _cell_id(attacker: VisibleCharacter, target: VisibleCharacter) -> str:
    return f"best-{attacker.character.ref}-{target.character.ref}"


def _best_attacks(viewer: Viewer, sides: Sides, first: int) -> Iterator[tuple[str, Attack | None]]:
    """The cells from the `first` on, for as long as one request may take. Copies of an enemy are worked out once."""
    game, deadline = viewer.campaign.game, monotonic() + GRID_SECONDS
    known: dict[tuple[str, str], Attack | None] = {}
    pairs = [*product(sides.party, sides.foes), *product(sides.foes, sides.party)]
    for attacker, target in pairs[first : first + GRID_CELLS]:
        actor = game.out_of_encounter(attacker.unredacted_sheet)
        key = fighting_state(actor), fighting_state(target.unredacted_sheet)
        if key not in known:
            known[key] = next(iter(attacks(game, actor, target.unredacted_sheet, viewer.campaign.rules)), None)
        yield _cell_id(attacker, target), known[key]
        if monotonic() > deadline:
            return


def _grid_batch(viewer: Viewer, sides: Sides, first: int) -> dict[str, Any]:
    cells = dict(_best_attacks(viewer, sides, first))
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
    sides = _ticked_sides(viewer, request.GET)
    context = {"viewer": viewer, "sides": sides}
    if (done := request.GET.get("done", "")[:9]).isdecimal():
        if sides.fault or len(sides.refs) != len(request.GET.getlist("who")):
            raise RulesError("Someone in this fight has left play. Compare the others again.")
        return render(request, "play/matchups.html#more", context | _grid_batch(viewer, sides, int(done)))
    page: dict[str, Any] = {
        "cast": in_play(viewer.campaign),
        "ticked": set(sides.refs),
        "tactic": TACTIC,
        "fights": FIGHTS,
        "most": MOST_A_SIDE,
    }
    if not sides.fault:
        page |= _grid_batch(viewer, sides, 0)
        page["grids"] = [
            _grid("The party's best attacks", sides.party, sides.foes),
            _grid("The enemies' best attacks", sides.foes, sides.party),
        ]
    return render(request, "play/matchups.html", context | page)


def _sheets(side: list[VisibleCharacter]) -> list[Sheet]:
    return [visible.unredacted_sheet for visible in side]


def _forecast_so_far(viewer: Viewer, data: QueryDict) -> tuple[str, Sides, Tally]:
    """A forecast that is under way goes on with its own fighters, whatever has been ticked since."""
    if "tally" not in data:
        return uuid4().hex, _ticked_sides(viewer, data), Tally()
    try:
        forecast_id, refs, counts = signing.loads(data.get("tally", ""), salt=_SALT)
    except signing.BadSignature:
        raise RulesError("That forecast is damaged. Start another.") from None
    sides = _named_sides(viewer, refs)
    if len(sides.refs) != len(refs):
        raise RulesError("Someone in this fight has left play. Start another forecast.")
    return forecast_id, sides, Tally.from_json(counts)


@require_POST
def forecast(request: Request, campaign_id: UUID) -> HttpResponse:
    """Plays one batch. The page asks for the next with the tally so far, so to cancel is just not to ask."""
    viewer = get_gm_viewer(request, campaign_id)
    limits.BATCHES.spend(viewer.seat.pk)
    forecast_id, sides, tally = _forecast_so_far(viewer, request.POST)
    if sides.fault:
        return render(request, "play/forecast.html", {"viewer": viewer, "fault": sides.fault})
    game, rules, party, foes = viewer.campaign.game, viewer.campaign.rules, _sheets(sides.party), _sheets(sides.foes)
    stopped, waiting = "stop" in request.POST, False
    if not stopped and tally.fights < FIGHTS:
        batch = forecaster.next_batch(forecast_id, party, foes, rules, FIGHTS - tally.fights)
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
    if tally.fights:
        counts = {"won": tally.wins, "rounds": tally.rounds, "hurt": tally.hurt, "down": tally.down}
        context["mean"] = {name: tally.mean(total) for name, total in counts.items()}
        names = {visible.character.ref: visible.character.name for visible in (*sides.party, *sides.foes)}
        context["dangers"] = {
            "The party": dangers(sides.party, tally, names),
            "The enemies": dangers(sides.foes, tally, names),
        }
    return render(request, "play/forecast.html", context)
