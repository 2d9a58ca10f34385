"""Over both catalogues: a roll that is overruled to an outcome has the effects of a roll with that outcome."""

from collections import Counter

import pytest

from rules.games import GAMES
from rules.options import parse_options
from rules.past_rolls import PastRoll, StandingEffect, overrule
from rules.psimorphs.sciences import DISCIPLINES, KNOWN, STANDARD
from rules.scenes import SceneFile, write_scene
from rules.silhouette.powers import POWERS
from tests.rules.scenes import scene
from tests.rules.test_powers import ADEPT, CAR, WORKED
from tests.sheets import bot, morph, person

CANNOT_FAIL = {"electrokinesis.dampen-attack", "electrokinesis.generate", "pyrokinesis.douse"}
# With so strong a booster against targets so frail, the narrowest hit is as grave as the widest.
RIG = CAR | {"boosters": {"psychokinesis": 10}}
FRAIL = {"attributes": {"BLD": -5}, "armor": 0}
CASTER = morph(sciences=list(KNOWN), disciplines=list(DISCIPLINES))


class MiddlingDice:
    def throw(self, count, sides, by=None):
        return [sides // 2] * count


def power_scenes():
    for action, targets, options, faces, expected in WORKED:
        if faces and expected.get("outcome") not in ("refused", "immune") and action not in CANNOT_FAIL:
            frail = [target | FRAIL for target in targets]
            made = scene(ADEPT, action, *frail, vehicle=RIG if POWERS[action].joint else None)
            lasting = {"duration": "minute"} if POWERS[action].group != "Psychokinesis" and "." not in action else {}
            if action == "psionic-surgery":
                lasting = {}
            more = {"already_felt": 3} if action == "empathic-projection" else {}
            yield made | {"options": lasting | options | more}
    for action in ("weapon-attack", "close-attack"):
        yield scene(person(BLD=3), action, person(**FRAIL))


def science_scenes():
    for id, science in (KNOWN | STANDARD).items():
        targets = [bot(), bot("Other")][: science.targets]
        if science.on_miss == "nothing":  # a miss's share of the points is tested at a table
            yield scene(CASTER, id, *targets, rules={"miss_spends_use": False})
    yield scene(CASTER, "combat-cells-1", bot(), support=True)


def kinds(effects):
    return Counter((effect.target, condition.kind) for effect in effects for condition in effect.start)


def roll(data, modifier):
    staged = SceneFile.read(data | {"options": data["options"] | {"modifier": modifier}}).stage()
    return staged, staged.action.plan(staged).resolve(MiddlingDice())


def effects_once_overruled(staged, rolled, outcome):
    game, sheets = GAMES[staged.actor.game], {sheet.ref: sheet for sheet in (staged.actor, *staged.targets)}
    past = PastRoll(
        game=game,
        scene=write_scene(staged, []),
        actor=staged.actor.ref,
        targets=[target.ref for target in staged.targets],
        rolled=rolled,
        overruled_outcomes=[],
        standing=[StandingEffect(effect, of_the_roll=True, by_hand=False) for effect in rolled.effects],
        sheets_now=sheets,
        actor_in_play=True,
    )
    decided = overrule(past, staged.actor.ref, outcome, parse_options(game.overruling.options, {}), MiddlingDice())
    kept = [effect for position, effect in enumerate(rolled.effects) if position not in decided.reversed_positions]
    return [*kept, *decided.result.effects]


SCENES = [*power_scenes(), *science_scenes()]


@pytest.mark.parametrize("data", SCENES, ids=lambda data: data["action"])
def test_an_overruled_outcome_has_the_effects_of_a_rolled_one(data):
    won, lost = roll(data, 20), roll(data, -20)
    if lost[1].outcome == "success":  # a jump of no set distance fails only by a fumble
        assert data["action"] == "teleportation.jump"
    assert won[1].outcome == "success"
    assert kinds(effects_once_overruled(*lost, "success")) == kinds(won[1].effects)
    assert kinds(effects_once_overruled(*won, "failure")) == kinds(lost[1].effects)


def test_the_walk_takes_in_every_power_that_can_fail():
    assert {id for id, action in POWERS.items() if action.rolls} - {data["action"] for data in SCENES} == CANNOT_FAIL
