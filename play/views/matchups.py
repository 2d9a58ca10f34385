"""The GM's grid of best attacks, and the forecast of a fight."""

import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import astuple
from functools import cache
from threading import BoundedSemaphore
from typing import Any
from uuid import UUID, uuid4

from django.core import signing
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from accounts import limits
from accounts.http import Request
from campaigns.access import get_gm_viewer
from characters.roster import VisibleCharacter, visible_cast
from rules import forecast as forecasting
from rules.errors import RulesError
from rules.games import AnyGame
from rules.tactics import Attack, attacks

FIGHTS, BATCH_SECONDS, MOST_A_SIDE = 2000, 1.5, 20
_places = BoundedSemaphore(2)  # in this process's queue for the forecaster


def _sides(
    request: Request, cast: dict[str, VisibleCharacter]
) -> tuple[list[VisibleCharacter], list[VisibleCharacter]]:
    data = request.POST if request.method == "POST" else request.GET
    chosen = [visible for ref, visible in cast.items() if ref in data.getlist("who")] or [
        visible for visible in cast.values() if visible.fights
    ]
    party = [visible for visible in chosen if visible.character.seat_id]
    return party[:MOST_A_SIDE], [visible for visible in chosen if not visible.character.seat_id][:MOST_A_SIDE]


def _grid(
    game: AnyGame, attackers: list[VisibleCharacter], targets: list[VisibleCharacter]
) -> list[tuple[VisibleCharacter, list[Attack | None]]]:
    """Copies of one enemy in the same state are worked out once."""
    known: dict[tuple[str, str], Attack | None] = {}

    def best(attacker: VisibleCharacter, target: VisibleCharacter) -> Attack | None:
        pair = game.out_of_encounter(attacker.unredacted_sheet), target.unredacted_sheet
        key = tuple(sheet.model_dump_json(exclude={"name", "ref"}) for sheet in pair)
        if key not in known:
            known[key[0], key[1]] = next(iter(attacks(game, *pair, attacker.rules)), None)
        return known[key[0], key[1]]

    return [(attacker, [best(attacker, target) for target in targets]) for attacker in attackers]


@require_safe
def matchups(request: Request, campaign_id: UUID) -> HttpResponse:
    viewer = get_gm_viewer(request, campaign_id)
    limits.HEAVY.spend(viewer.seat.pk)
    game, cast = viewer.campaign.game, visible_cast(viewer)
    party, foes = _sides(request, cast)
    grids = [
        ("The party's best attacks", foes, _grid(game, party, foes)),
        ("The enemies' best attacks", party, _grid(game, foes, party)),
    ]
    context = {
        "viewer": viewer,
        "cast": cast.values(),
        "chosen": [visible.character.ref for visible in (*party, *foes)],
        "grids": grids if party and foes else [],
        "tactic": forecasting.TACTIC,
        "left_out": forecasting.left_out(
            game, [visible.unredacted_sheet for visible in (*party, *foes)], viewer.campaign.rules
        ),
        "fights": FIGHTS,
        "most": MOST_A_SIDE,
    }
    return render(request, "play/matchups.html", context)


@cache
def _forecaster() -> ProcessPoolExecutor:
    """One process at the lowest priority, so that a forecast takes neither the interpreter nor a core from a roll."""
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), os.nice, (19,))


def _batch(party: list[Any], foes: list[Any], rules: Any, fights: int) -> forecasting.Tally:
    """No fights at all while others have the forecaster, since waiting for it would hold a thread that rolls need."""
    if not _places.acquire(blocking=False):
        return forecasting.Tally()
    try:
        return _forecaster().submit(forecasting.forecast, party, foes, rules, fights, BATCH_SECONDS).result()
    except BrokenProcessPool:
        _forecaster.cache_clear()
        raise RulesError("The forecast was interrupted. Start another.") from None
    finally:
        _places.release()


@require_POST
def forecast(request: Request, campaign_id: UUID) -> HttpResponse:
    """Plays one batch. The page asks for the next with the tally so far, so to cancel is just not to ask."""
    viewer = get_gm_viewer(request, campaign_id)
    limits.HEAVY.spend(viewer.seat.pk)
    party, foes = ([visible.unredacted_sheet for visible in side] for side in _sides(request, visible_cast(viewer)))
    if not (party and foes):
        raise RulesError("A forecast needs a player's character and an enemy.")
    try:
        tally = (
            forecasting.Tally(*signing.loads(request.POST["tally"], salt="forecast"))
            if "tally" in request.POST
            else forecasting.Tally()
        )
    except signing.BadSignature:
        raise RulesError("That forecast is damaged. Start another.") from None
    played = tally.fights
    if "stop" not in request.POST and played < FIGHTS:
        tally += _batch(party, foes, viewer.campaign.rules, FIGHTS - played)
    context: dict[str, Any] = {
        "viewer": viewer,
        "tally": tally,
        "signed": signing.dumps(astuple(tally), salt="forecast"),
        "chosen": [sheet.ref for sheet in (*party, *foes)],
        "fights": FIGHTS,
        "waiting": tally.fights == played,
        "step": uuid4().hex,
        "running": "stop" not in request.POST and tally.fights < FIGHTS,
    }
    if tally.fights:
        counts = {"won": tally.wins, "rounds": tally.rounds, "hurt": tally.hurt, "down": tally.down}
        context["mean"] = {name: tally.mean(total) for name, total in counts.items()}
    return render(request, "play/forecast.html", context)
