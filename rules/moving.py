"""What moving to a place has in common in both games."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rules.actions import Scene, Step
from rules.courses import TO, Way, destination, in_metres
from rules.errors import Refused
from rules.options import Flag
from rules.places import Position
from rules.results import Line

MOVE, DRIVE = "move", "drive"
GROUP = "Moving"
GO_TO = destination("To")
PUT = Flag("put", "Just put them there", gm=True, on_card=False, help="At once, and at no cost.")


@dataclass(frozen=True)
class Move(Step):
    """Its `outlook` is shown beforehand, and is not logged."""

    outlook: Sequence[str] = ()

    def preview(self) -> tuple[Line, ...]:
        return tuple(Line(text, headline=True) for text in self.outlook)


def chosen_way(scene: Scene[Any, Any]) -> Way:
    if not (scene.course and scene.course.travellers):
        raise Refused("Choose a place.", TO)
    return scene.course.way_of(scene.course.leader)


def arriving(scene: Scene[Any, Any], verb: str = "goes") -> Move:
    """The whole way at once."""
    way = chosen_way(scene)
    text = f"is now at {way.goal.name}" if scene[PUT.id] else f"{verb} {way.words_after(way.metres)}"
    effects = way.effects(Position(way.goal.ref), text, told_of=scene.actor.ref)
    return Move(effects, outlook=[f"{in_metres(way.metres)} to {way.goal.name}"] if way.metres else [])
