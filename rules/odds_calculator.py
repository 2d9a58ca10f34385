"""The odds of any roll, from a few numbers in place of sheets."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules.actions import Action, Plan, Scene
from rules.errors import Refused
from rules.options import Choice, Number, Option, parse_options
from rules.sheets import HouseRules, Sheet

TARGET, NOBODY, OPPONENT = "target", "nobody", "opponent"


@dataclass(frozen=True)
class StandIns:
    """What a calculator's numbers describe: a roller, a target of each kind, and the rules."""

    actor: Sheet
    targets: Mapping[str, Sheet]
    rules: HouseRules
    opponent: Sheet | None = None  # resists a roll that usually has no target


@dataclass(frozen=True)
class OddsCalculator:
    options: Sequence[Option]
    stand_ins: Callable[[Mapping[str, Any]], StandIns]
    about_opponent: Collection[str] = ()  # ids of options, any of which may count by what the opponent resists with

    @property
    def always_asked(self) -> Collection[str]:
        """The ids of house rules. A style, for one, shows only against a high threshold."""
        return type(self.sample().rules).model_fields.keys()

    def sample(self) -> StandIns:
        return self.stand_ins(parse_options(self.options, {}))

    def scene(
        self, action: Action[Any, Any], numbers: Mapping[str, Any], options: Mapping[str, Any]
    ) -> Scene[Any, Any]:
        """`numbers` may name the kind of target. If they do not, it is the first that the action can take."""
        kind = numbers.get(TARGET) or self.target_kinds(action)[0]
        values = parse_options(self.options, {id: value for id, value in numbers.items() if id != TARGET})
        stand_ins = self.stand_ins(values)
        target = {**stand_ins.targets, OPPONENT: stand_ins.opponent, NOBODY: None}[kind]
        return action.stage(stand_ins.actor, [target] if target else [], options, stand_ins.rules)

    def _plan(self, action: Action[Any, Any], numbers: Mapping[str, Any]) -> Plan | None:
        try:
            return action.plan(self.scene(action, numbers, {}))
        except Refused:
            return None

    def target_kinds(self, action: Action[Any, Any]) -> list[str]:
        kinds = (NOBODY, OPPONENT) if action.usually_targetless else (*self.sample().targets, NOBODY)
        return [kind for kind in kinds if self._plan(action, {TARGET: kind})]

    def questions(self, action: Action[Any, Any], kind: str) -> list[Option]:
        """What is worth asking about this action and kind of target: only what can change its odds or their working."""
        usual = self._plan(action, {TARGET: kind})
        assert usual is not None

        def matters(id: str, values: Sequence[object]) -> bool:
            plans = (self._plan(action, {TARGET: kind, id: value}) for value in values)
            return any(not plan or plan.preview() != usual.preview() or plan.odds() != usual.odds() for plan in plans)

        always = {*self.always_asked, *(self.about_opponent if kind == OPPONENT else ())}
        asked = [option for option in self.options if option.id in always or matters(option.id, _extremes(option))]
        kinds = self.target_kinds(action)
        if matters(TARGET, kinds):
            names = {id: "Nobody" if id == NOBODY else f"One {id}" for id in kinds}
            asked.append(Choice(TARGET, "Aimed at", names))
        return asked


def _extremes(option: Option) -> Sequence[object]:
    if isinstance(option, Choice):
        return list(option.choices)
    assert isinstance(option, Number)
    return [option.low, option.high]
