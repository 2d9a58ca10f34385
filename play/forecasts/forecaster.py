"""Playing forecasts in another process, so that they take neither the interpreter nor a core from a roll."""

import multiprocessing
import os
from collections.abc import Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from threading import Lock

from rules.errors import RulesError
from rules.forecast import forecast
from rules.places import Layout
from rules.sheets import HouseRules, Sheet
from rules.tally import Tally

BATCH_SECONDS, WAIT_SECONDS = 0.3, 0.45
MOST_QUEUED, MOST_UNCOLLECTED = 2, 50
_LOWEST_PRIORITY = 19

_batches: dict[str, Future[Tally]] = {}  # by forecast, oldest first, until its page has collected it
_batches_lock = Lock()


@cache
def _process() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), os.nice, (_LOWEST_PRIORITY,))


def _batch_for(
    forecast_id: str, party: Sequence[Sheet], foes: Sequence[Sheet], rules: HouseRules, fights: int, layout: Layout
) -> Future[Tally] | None:
    with _batches_lock:
        if forecast_id not in _batches:
            if sum(not batch.done() for batch in _batches.values()) >= MOST_QUEUED:
                return None
            if len(_batches) >= MOST_UNCOLLECTED:  # of forecasts that were stopped, or whose pages were closed
                del _batches[next(iter(_batches))]
            _batches[forecast_id] = _process().submit(
                forecast, party, foes, rules, fights, BATCH_SECONDS, layout=layout
            )
        return _batches[forecast_id]


def next_batch(
    forecast_id: str, party: Sequence[Sheet], foes: Sequence[Sheet], rules: HouseRules, fights: int, layout: Layout
) -> Tally | None:
    """Up to `fights` more fights, or None while other forecasts fill the queue.

    No request waits long. If the batch is not ready in time the tally is empty, and the next request collects it.
    """
    try:
        if (batch := _batch_for(forecast_id, party, foes, rules, fights, layout)) is None:
            return None
        tally = batch.result(WAIT_SECONDS)
    except TimeoutError:
        return Tally()
    except BrokenProcessPool:
        _process.cache_clear()
        raise RulesError("The forecast was interrupted. Start another.") from None
    with _batches_lock:
        _batches.pop(forecast_id, None)
    # With several server processes, another may have played some of these fights in the meantime.
    return tally if tally.fights <= fights else Tally()
