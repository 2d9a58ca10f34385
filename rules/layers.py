"""The layers in which a mind or a thing holds its secrets, and which of them a roll reaches."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from rules.results import Outcome
from rules.values import read_prose

SECRET_LENGTH = 1_300  # so that the three layers which one roll can reach fit in one reply
Secrets = dict[str, str]  # of one character, by the ids of their layers


@dataclass(frozen=True)
class Depth:
    """How hard one action has to try: the option that says so, and the levels of it that will do."""

    action: str
    action_name: str
    option: str
    levels: tuple[str, ...]
    least: str  # in words, such as "Strong effect"

    def __str__(self) -> str:
        more = " or more" if len(self.levels) > 1 else ""
        return f"{self.action_name}, at {self.least}{more}"


@dataclass(frozen=True)
class Layer:
    id: str
    name: str
    about: str
    kinds: tuple[str, ...]  # of the sheets that have it
    depth: Depth
    other_headings: tuple[str, ...] = ()  # by which a spreadsheet may name it

    def is_reached_by(self, action: str, options: Mapping[str, Any]) -> bool:
        return action == self.depth.action and options.get(self.depth.option) in self.depth.levels


def read_secret(layer: Layer, typed: str) -> str:
    return read_prose(typed, f"“{layer.name}”", SECRET_LENGTH, layer.id)


def layers_not_held(layers: Iterable[Layer], kind: str, secrets: Secrets) -> str:
    """In words, the first of these secrets that a sheet of this kind cannot have."""
    for layer in layers:
        if layer.id in secrets and kind not in layer.kinds:
            return f"“{layer.name}” is for the kind {' or '.join(layer.kinds)}, and this one's kind is {kind}."
    return ""


def layers_reached(
    layers: Iterable[Layer], action: str, options: Mapping[str, Any], outcomes: Mapping[str, Outcome]
) -> dict[str, list[Layer]]:
    """By target. `outcomes` are the roll's as it stands, which `rules.past_rolls.standing_outcomes` gives."""
    within_reach = [layer for layer in layers if layer.is_reached_by(action, options)]
    return {target: within_reach if outcome == "success" else [] for target, outcome in outcomes.items()}
