"""The dearest work that input within the stated limits can ask of the engine."""

from time import process_time

from rules.actions import MAX_TARGETS
from rules.conditions import MAX_AMOUNT
from rules.dice import RandomDice
from rules.games import GAMES
from rules.psimorphs import pool
from rules.psimorphs.house import MAX_HP, MAX_LEVEL
from rules.psimorphs.sciences import DISCIPLINES, KNOWN
from rules.scenes import SceneFile, odds_json, write_scene
from rules.silhouette.resolving import odds, rolls
from rules.silhouette.sheet import LEVEL_BOUND
from rules.tactics import attacks
from tests.rules.scenes import scene, with_conditions
from tests.sheets import bot, every_power, morph, person

MOST_CONDITIONS, MOST_CUSTOM_SCIENCES = 5000, 100


def _morph_scenes():
    custom = [
        {"id": f"custom-{n}", "name": f"Own {n}", "source": "psi-energy", "difficulty": n, "targets": MAX_TARGETS}
        for n in range(MOST_CUSTOM_SCIENCES)
    ]
    master = morph(level=MAX_LEVEL, sciences=list(KNOWN), disciplines=list(DISCIPLINES), custom_sciences=custom)
    giant = bot(level=MAX_LEVEL, max_hp=MAX_HP)
    walled = with_conditions(giant, {"kind": "defense", "amount": MAX_AMOUNT})
    exposed = with_conditions(giant, *({"kind": kind, "amount": MAX_AMOUNT} for kind in ("exposed", "defense")))
    strong, weak = (
        with_conditions(master, {"kind": "points", "key": "all", "amount": amount})
        for amount in (MAX_AMOUNT, -MAX_AMOUNT)
    )
    scarred = with_conditions(giant, *[{"kind": "damage", "amount": 1}] * MOST_CONDITIONS)
    yield "a Battle at level 50", scene(master, "battle-of-wits", giant)
    yield "an attribute check at level 50", scene(master, "attribute-check", modifier=20)
    yield "the highest difficulty", scene(weak, "custom-99", *[walled] * MAX_TARGETS, modifier=-20)
    yield "the largest pool", scene(strong, "custom-99", exposed, modifier=20, rules={"bonuses_change": "dice"})
    yield "a science on 12 targets of 5,000 conditions", scene(master, "custom-0", *[scarred] * MAX_TARGETS)


def _silhouette_scenes():
    adept = every_power(level=LEVEL_BOUND, WIL=10, CRE=10, emergency_dice=10)
    rig = person(kind="vehicle", boosters={"psychokinesis": 100, "telepathy": 100})
    crowd = [every_power(level=LEVEL_BOUND - n, skills={"defense": LEVEL_BOUND - n}, WIL=n - 2) for n in range(12)]
    scarred = with_conditions(crowd[0], *[{"kind": "maintain", "key": "empathy"}] * MOST_CONDITIONS)
    most = {"rules": {"style": "cinematic", "several_minds": True}, "emergency_dice": 5, "modifier": 20, "vehicle": rig}
    yield "a stun on 12 minds at level 20", scene(adept, "mental-stun", *crowd, emergency_dice_second=5, **most)
    yield "a feeling in 12 minds at level 20", scene(adept, "empathic-projection", *crowd, **most)
    yield "fire at level 20", scene(adept, "pyrokinesis.ignite", crowd[0], **most)
    yield "a boosted jump at level 20", scene(adept, "teleportation.jump", boost_dice=12, distance_m=10**6, **most)
    yield "lifting 12 targets of 5,000 conditions", scene(scarred, "telekinesis.move", *[scarred] * MAX_TARGETS)


def _odds_and_roll(staged):
    plan = staged.action.plan(staged)
    odds_json(plan.odds())
    plan.resolve(RandomDice())
    write_scene(staged, [])


def _best_attacks(staged):
    if staged.targets:
        attacks(GAMES[staged.actor.game], staged.actor, staged.targets[0], staged.rules)


def timings():
    """Each case's name and seconds of processor time, with nothing cached."""
    for name, data in (*_morph_scenes(), *_silhouette_scenes()):
        staged = SceneFile.read(data).stage()
        for work, label in ((_odds_and_roll, "odds and a roll"), (_best_attacks, "ranking every attack")):
            for cache in (rolls.ways, odds._duel, odds._grades, pool._tens_at_least):
                cache.cache_clear()
            start = process_time()
            work(staged)
            yield f"{name}: {label}", process_time() - start


def slowest():
    """The slowest case's name, and its seconds."""
    return max(timings(), key=lambda timing: timing[1])
