"""The defences that an unknown foe may have, and which of them the rolls seen so far leave plausible."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from rules.results import Outcome, Term
from rules.silhouette.house import MAX_FOE_DICE, MAX_FOE_MODIFIER, MAX_FOE_SIZE, FoeSpan
from rules.silhouette.resolving.contests import judge_contest
from rules.silhouette.resolving.rolls import ATTRIBUTE_DICE, Roll, Threshold

# A candidate is dropped once it explains the rolls this many times worse than the span does on average. By Ville's
# inequality, the true one is then ever dropped with a chance of at most 1 in this many, however long the fight.
_TIMES_WORSE = 15
_WIDEST = FoeSpan(dice=MAX_FOE_DICE, bonus=MAX_FOE_MODIFIER, penalty=MAX_FOE_MODIFIER, size=MAX_FOE_SIZE)


class Resistance(NamedTuple):
    """What a foe sets against a kind of roll. Each is learnt by itself."""

    name: str
    kind: Literal["skill", "attribute", "skill-or-health", "size", "fixed"]
    immunity: str = ""  # what the foe may be proof against


class Candidate(NamedTuple):
    dice: int = 0
    bonus: int = 0  # or a Size
    is_health: bool = False
    is_immune: bool = False


class Circumstances(NamedTuple):
    """All that can be seen of a defence."""

    resistance: Resistance
    style: str
    modifier: int  # such as for wounds, cover and surprise
    health_modifier: int = 0  # as much of that as counts on a Health test
    threshold: Threshold | None = None  # where no dice are thrown, and less any Size
    also_against: Threshold | None = None

    def defence(self, candidate: Candidate) -> Roll | Threshold | None:
        """It has no name, so that like foes share the work on their odds."""
        if self.resistance.kind == "fixed":
            return self.threshold
        if self.threshold:
            return Threshold(max(0, self.threshold.value + candidate.bonus), match_passes=self.threshold.match_passes)
        modifier = self.health_modifier if candidate.is_health else self.modifier
        return Roll("", None, candidate.dice, self.style, (Term("", candidate.bonus + modifier),))


class Trial(NamedTuple):
    circumstances: Circumstances
    total: int  # of the roll that met the defence
    outcome: Outcome  # as it shows on a closed sheet, where immunity is a failure


@lru_cache(maxsize=256)
def candidates(resistance: Resistance, span: FoeSpan) -> tuple[Candidate, ...]:
    bonuses = range(-span.penalty, span.bonus + 1)
    if resistance.kind == "fixed":
        found = [Candidate()]
    elif resistance.kind == "size":
        found = [Candidate(bonus=size) for size in range(span.size + 1)]
    elif resistance.kind == "attribute":
        found = [Candidate(ATTRIBUTE_DICE, bonus) for bonus in bonuses]
    else:
        found = [Candidate(dice, bonus) for dice in range(span.dice + 1) for bonus in bonuses]
    if resistance.kind == "skill-or-health":
        found += [Candidate(ATTRIBUTE_DICE, bonus, is_health=True) for bonus in bonuses]
    if resistance.immunity:
        found.append(Candidate(is_immune=True))
    return tuple(found)


def _likelihood(trial: Trial, candidate: Candidate) -> float:
    if candidate.is_immune:
        return float(trial.outcome == "failure")
    against, also_against = trial.circumstances.defence(candidate), trial.circumstances.also_against
    if isinstance(against, Roll):
        totals = [(total, ways) for total, _, ways in against.totals()]
    else:
        totals = [(against.value if against else 0, 1)]
    fitting = (n for total, n in totals if judge_contest(trial.total, total, against, also_against)[0] == trial.outcome)
    return sum(fitting) / sum(ways for _, ways in totals)


@lru_cache(maxsize=4096)
def _likelihoods(trial: Trial, span: FoeSpan) -> tuple[float, ...]:
    return tuple(_likelihood(trial, each) for each in candidates(trial.circumstances.resistance, span))


def _survivors(likelihoods: Sequence[Sequence[float]], count: int) -> list[int]:
    """The candidates, by their places, that have never been dropped. A trial that leaves none starts them afresh."""
    everyone = [1.0] * count, list(range(count))

    def after(weights: list[float], kept: list[int], trial: Sequence[float]) -> tuple[list[float], list[int]]:
        weights = [weight * likelihood for weight, likelihood in zip(weights, trial, strict=True)]
        if not (average := sum(weights) / count):
            return weights, []
        return [weight / average for weight in weights], [n for n in kept if weights[n] * _TIMES_WORSE > average]

    weights, kept = everyone
    for trial in likelihoods:
        weights, kept = after(weights, kept, trial)
        if not kept:
            weights, kept = after(*everyone, trial)
        if not kept:
            weights, kept = everyone
    return kept


@lru_cache(maxsize=1024)
def _plausible(resistance: Resistance, trials: tuple[Trial, ...], span: FoeSpan) -> tuple[Candidate, ...]:
    if not all(any(_likelihoods(trial, span)) for trial in trials):  # the foe is outside the span
        span = _WIDEST
    every = candidates(resistance, span)
    return tuple(every[n] for n in _survivors([_likelihoods(trial, span) for trial in trials], len(every)))


def plausible(resistance: Resistance, trials: Sequence[Trial], span: FoeSpan) -> tuple[Candidate, ...]:
    """There is always at least one. Trials of another resistance count for nothing."""
    return _plausible(resistance, tuple(each for each in trials if each.circumstances.resistance == resistance), span)
