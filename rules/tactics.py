"""Ranking a character's attacks against a target."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from rules.actions import Action, Plan
from rules.errors import Refused
from rules.games import AnyGame
from rules.options import describe_options
from rules.places import Layout
from rules.results import Odds
from rules.scenes import AnyScene
from rules.sheets import HouseRules, Sheet
from rules.situations import Situation
from rules.unknown_foes import Extremes
from rules.values import folded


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


def _planned_attacks(
    game: AnyGame, actor: Sheet, target: Sheet, rules: HouseRules, vehicles: Sequence[Sheet], layout: Layout | None
) -> Iterator[tuple[Attack, AnyScene, Plan]]:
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
                    yield Attack(action, options, measured, choices, odds), scene, plan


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
    found = [attack for attack, _, _ in _planned_attacks(game, actor, target, rules, vehicles, layout)]
    return sorted(found, key=lambda attack: (attack.odds.harm, attack.odds.success), reverse=True)


def _middle_of_range(attack: Attack) -> Fraction:
    bounds = attack.odds.bounds
    return (bounds.low + bounds.high) / 2 if bounds else Fraction(0)


def attacks_on_unknown(
    game: AnyGame,
    actor: Sheet,
    stand_in: Sheet,
    rules: HouseRules,
    trials: Sequence[Any],
    vehicles: Sequence[Sheet] = (),
    layout: Layout | None = None,
) -> list[Attack]:
    """Each attack once, with the choices that suit an average foe, and the range of its chance against this one.

    They are in alphabetical order until the trials show something of the foe, and then go by the middle of each range.
    """
    planned = _planned_attacks(game, actor, stand_in, rules, vehicles, layout)
    by_action: dict[str, Attack] = {}
    for attack, scene, plan in sorted(planned, key=lambda each: each[0].odds.harm, reverse=True):
        if attack.action.id not in by_action:
            extremes = game.unknown_foes.extremes(scene, plan, {stand_in.ref: trials}) or Extremes(plan, plan)
            if odds := extremes.odds([stand_in.ref]):
                by_action[attack.action.id] = replace(attack, odds=odds)
    found = sorted(by_action.values(), key=lambda attack: folded(attack.action.title))
    if game.unknown_foes.worked_out(trials, rules):
        found.sort(key=_middle_of_range, reverse=True)
    return found
