"""Exact odds, by the engine and by icepool. Both must give the same fractions."""

from statistics import median
from time import perf_counter

from rules.psimorphs import pool
from rules.scenes import SceneFile
from rules.silhouette.resolving import odds, rolls
from tests import icepool_odds as icepool
from tests.rules.scenes import scene
from tests.sheets import bot, morph, person


def _questions():
    for level in (1, 3, 5):
        seer = person(skills={"sensitivity": (level, "dowsing")}, PER=1)
        yield scene(seer, "dowsing", detail="moderate"), lambda n=level: icepool.beats(n, 2, 5)
        telepath = person(skills={"telepathy": (level, "mental-stun")}, CRE=2)
        for count in (1, 3):
            stun = scene(telepath, "mental-stun", *[person()] * count, effect="strong", rules={"several_minds": True})
            gate = 6 if count == 1 else 7
            yield stun, lambda n=level, c=count, g=gate: icepool.wounds(n, 3, [(2, 0)] * c, 15, [13, 25, 50], gate=g)[1]
        burner = person(skills={"psychokinesis": (level, "pyrokinesis")}, WIL=1)
        fire = scene(burner, "pyrokinesis.ignite", person(skills={"defense": 2}))
        yield fire, lambda n=level: icepool.wounds(n, 3, [(2, 0)], n + 4, [13, 25, 50], burn=True)[1]
    for level in (1, 3, 5, 8, 12, 20):
        blast = scene(morph(level=level), "standard-psi-atom-attack", bot(level=level))
        yield blast, lambda n=level: icepool.reaches(n + 1, 4, 2 + n)


def speedup():
    """icepool's time over ours, for the whole spread. Ours includes making the plan and every slice of the outcome."""
    staged = [(SceneFile.read(data).stage(), ask) for data, ask in _questions()]
    runs = []
    for _ in range(7):
        ours = theirs = 0
        for one, ask in staged:
            for cache in (rolls.ways, odds._duel, odds._grades, pool._tens_at_least):
                cache.cache_clear()
            start = perf_counter()
            chance = one.action.plan(one).odds().success
            middle = perf_counter()
            assert ask() == chance
            ours, theirs = ours + middle - start, theirs + perf_counter() - middle
        runs.append((theirs, ours))
    return tuple(median(times) for times in zip(*runs, strict=True))
