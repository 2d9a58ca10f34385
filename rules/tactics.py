"""Ranking a character's attacks against a target."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from rules.actions import Action
from rules.errors import Refused
from rules.games import AnyGame
from rules.options import describe_options
from rules.places import Layout
from rules.results import Odds
from rules.sheets import HouseRules, Sheet
from rules.situations import Situation


@dataclass(frozen=True)
class Attack:
    action: Action[Any, Any]
    options: Mapping[str, Any]  # those that the attacker chooses
    measured: Mapping[str, Any]  # those that follow from where the two are
    choices: list[str]
    odds: Odds


def fighting_state(sheet: Sheet) -> str:
    """The same text for two characters who would fight alike, such as copies of one enemy."""
    return sheet.model_dump_json(exclude={"name", "ref", "notes", "private_notes"})


def attacks(
    game: AnyGame,
    actor: Sheet,
    target: Sheet,
    rules: HouseRules,
    vehicles: Sequence[Sheet] = (),
    layout: Layout | None = None,
) -> list[Attack]:
    """Every attack that can be made now: first those that would on average take the most out of the target.

    `vehicles` are those whose weapons the actor can fire. With a `layout`, each attack is made as things stand on
    it, and otherwise from its usual distance.
    """
    found = []
    own = [(action, None) for action in game.actions(actor, rules)]
    mounted = [(action, vehicle) for vehicle in vehicles for action in game.actions_aboard(vehicle, rules)]
    for action, vehicle in (*own, *mounted):
        tactics, measured = action.tactics(actor), {}
        if tactics and layout is not None:
            measured = game.measured_options(action, Situation.on(layout, actor, [target], vehicle), rules)
        for tactic in tactics:
            options = {id: value for id, value in tactic.items() if id not in measured}
            with suppress(Refused):
                scene = action.stage(actor, [target], options | measured, rules, vehicle=vehicle)
                chosen = [option for option in action.options(actor, rules) if option.id in options]
                plan = action.plan(scene)
                if odds := plan.odds():
                    position = game.range_and_cover(scene, plan) if layout else []
                    choices = [*position, *describe_options(chosen, scene.options)]
                    found.append(Attack(action, options, measured, choices, odds))
    return sorted(found, key=lambda attack: (attack.odds.harm, attack.odds.success), reverse=True)
