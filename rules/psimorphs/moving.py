"""Going to a place. The game has no ranges, so there is no pace and it takes no time."""

from dataclasses import replace

from rules.actions import WAIVE, Action
from rules.moving import GO_TO, GROUP, MOVE, PUT, Move, arriving
from rules.psimorphs.acting import MorphAction, MorphScene, breaches_if_down


def _move(scene: MorphScene) -> Move:
    move = arriving(scene)
    costs = [] if scene[PUT.id] else scene.enforce_limits(breaches_if_down(scene.actor))
    return replace(move, effects=[*costs, *move.effects])


MOVING: MorphAction = Action(
    MOVE,
    "Move",
    GROUP,
    "Go to a place. It takes no action, and changes no roll.",
    _move,
    lambda sheet, rules: [GO_TO, PUT, WAIVE],
    rolls=False,
    summary=lambda sheet, rules: "To a place",
    needs_places=True,
)
