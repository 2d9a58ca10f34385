"""The odds of any roll, from a few numbers in place of sheets."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from rules.actions import Action, Scene
from rules.errors import Refused
from rules.options import Option, parse_options


@dataclass(frozen=True)
class OddsCalculator:
    options: Sequence[Option]
    cast: Callable[[Mapping[str, Any]], tuple[Any, list[Any], Any]]  # a roller, targets to try in turn, and the rules

    def sample(self) -> tuple[Any, Any]:
        """A roller and the rules, to ask an action for its options."""
        actor, _, rules = self.cast(parse_options(self.options, {}))
        return actor, rules

    def scene(
        self, action: Action[Any, Any], numbers: Mapping[str, Any], options: Mapping[str, Any]
    ) -> Scene[Any, Any]:
        actor, (*first, last), rules = self.cast(parse_options(self.options, numbers))
        most = min(1, action.targets[1])
        for target in first:
            with suppress(Refused):
                scene = action.stage(actor, [target] * most, options, rules)
                action.plan(scene)
                return scene
        return action.stage(actor, [last] * most, options, rules)
