"""What a roll's points and outcome say of a foe's defense against its source, which is exact."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from rules.actions import Plan
from rules.psimorphs.acting import MorphScene
from rules.psimorphs.casting import Casting, difficulty_against
from rules.psimorphs.checks import Battle
from rules.psimorphs.house import MAX_LEVEL, Rules
from rules.psimorphs.rankings import SOURCES, extra_dice
from rules.psimorphs.sciences import OFFENSIVE
from rules.psimorphs.sheet import Sheet
from rules.results import Line, Result, Term, total
from rules.unknown_foes import Extremes, UnknownFoes, between


@dataclass(frozen=True)
class Trial:
    source: str
    spare: int  # the points beyond the science's listed difficulty
    hit: bool


@dataclass(frozen=True)
class Bounds:
    """On what a foe adds to a listed difficulty. None is an end that no roll has shown."""

    low: int | None = None
    high: int | None = None

    @property
    def is_possible(self) -> bool:
        return self.low is None or self.high is None or self.low <= self.high

    def after(self, trial: Trial) -> "Bounds":
        if trial.hit:
            return replace(self, high=trial.spare if self.high is None else min(self.high, trial.spare))
        return replace(self, low=trial.spare + 1 if self.low is None else max(self.low, trial.spare + 1))

    def within(self, most: int) -> tuple[int, int]:
        """Both ends, for a span from 0 to `most`. The span gives way on a side where the rolls have gone past it."""
        low, high = max(0, self.low or 0), most if self.high is None else min(most, self.high)
        if low > most:
            return low, max(low, MAX_LEVEL) if self.high is None else self.high
        if high < 0:
            return -MAX_LEVEL if self.low is None else self.low, high
        return low, high


def bounds_of(trials: Iterable[Trial], source: str) -> Bounds:
    """A roll that contradicts the earlier ones shows that the foe has changed, and starts them afresh."""
    bounds = Bounds()
    for trial in trials:
        if trial.source == source:
            narrowed = bounds.after(trial)
            bounds = narrowed if narrowed.is_possible else Bounds().after(trial)
    return bounds


def highest_level(actor: Sheet, rules: Rules) -> int:
    return min(MAX_LEVEL, actor.level + rules.foe_levels)


def _meets_defenses(casting: Casting) -> bool:
    return bool(casting.scene.targets) and (casting.type in OFFENSIVE or casting.scene.rules.support_meets_defense)


def _casting_extremes(casting: Casting, trials: Mapping[str, Sequence[Trial]]) -> Extremes:
    scene, science = casting.scene, casting.science
    least = most = 0
    for target in scene.targets:
        if target.ref in trials:
            added = bounds_of(trials[target.ref], science.source).within(highest_level(scene.actor, scene.rules))
            low, high = (science.difficulty + end for end in added)
        else:
            low = high = total(difficulty_against(science, target, hostile=casting.type in OFFENSIVE))
        least, most = max(least, low), max(most, high)
    note = f"Listed {science.difficulty}, plus a defense against {SOURCES[science.source]} that you cannot see"
    return Extremes(
        replace(casting, difficulty=replace(casting.difficulty, value=most)),
        replace(casting, difficulty=replace(casting.difficulty, value=least)),
        [Line(f"Difficulty: {between(least, most)}", note=note, headline=True)],
    )


def _battle_extremes(battle: Battle, scene: MorphScene) -> Extremes:
    """The foe's dice rule nothing out for certain, so no battle narrows these."""
    most = highest_level(scene.actor, scene.rules) + extra_dice(0)
    hardest, easiest = (replace(battle, theirs=replace(battle.theirs, dice=(Term("dice", n),))) for n in (most, 0))
    return Extremes(hardest, easiest, [Line(f"{battle.target.name}'s dice: {between(0, most)}")])


class BoundedFoes(UnknownFoes[Sheet, Rules, Trial]):
    caveat = "Each difficulty is for a standard science, and holds until the foe changes."

    def span(self, actor: Sheet, rules: Rules) -> str:
        return f"any foe of up to level {highest_level(actor, rules)}, with its defenses in any order"

    def trials(self, plan: Plan, seen: Result) -> Mapping[str, Trial]:
        points = seen.figures().get("points")
        if not (isinstance(plan, Casting) and _meets_defenses(plan)) or points is None:
            return {}
        hit, targets = seen.outcome == "success", plan.scene.targets
        if not hit and len(targets) > 1:  # any one of them may have been too hard
            return {}
        trial = Trial(plan.science.source, int(points) - plan.science.difficulty, hit)
        return {target.ref: trial for target in targets}

    def extremes(self, scene: MorphScene, plan: Plan, trials: Mapping[str, Sequence[Trial]]) -> Extremes | None:
        if isinstance(plan, Battle):
            return _battle_extremes(plan, scene)
        if isinstance(plan, Casting) and _meets_defenses(plan):
            return _casting_extremes(plan, trials)
        return None

    def worked_out(self, trials: Sequence[Trial], rules: Rules) -> list[str]:
        sentences, listed = [], rules.standard_difficulty
        for source, name in SOURCES.items():
            bounds = bounds_of(trials, source)
            # A miss below the listed difficulty says nothing of the foe.
            low = listed + bounds.low if bounds.low is not None and bounds.low > 0 else None
            high = None if bounds.high is None else max(0, listed + bounds.high)
            if low is not None or high is not None:
                sentences.append(f"{name}: difficulty {between(low, high)}")
        return sentences
