"""The one shape of every Silhouette roll, and how it is played out.

The actor rolls, perhaps against a threshold. If that is passed there may be a second roll. The last roll then meets
each target's defence, and a hit may do harm or force the target to a test of its own.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from rules.conditions import Effect
from rules.dice import Dice
from rules.results import Line, Odds, Outcome, Result, Verdict, best
from rules.silhouette.resolving.harm import DAMAGE_DICE, Harm, grade_of, wounding
from rules.silhouette.resolving.odds import odds_of
from rules.silhouette.resolving.rolls import Roll, Threshold, Thrown, judged
from rules.silhouette.sheet import Sheet
from rules.silhouette.traits import FEEDBACK


@dataclass(frozen=True)
class Save:
    """A test that a target takes once it is hit."""

    roll: Roll
    threshold: Threshold
    failed: str  # the end that a failed test leads to, in the odds
    effect: Effect
    decides: bool = False  # passing it turns the hit into a failure


@dataclass(frozen=True)
class Contest:
    target: Sheet
    against: Roll | Threshold | None = None  # None where the target does not resist
    immune: bool = False
    harm: Harm | None = None
    save: Save | None = None
    covert: bool = False
    notices: bool | None = None  # whether it feels an attempt that does it no harm
    spends: Sequence[Effect] = ()  # what the defence uses up


@dataclass(frozen=True)
class Rolled:
    """What the dice decided, for a power to draw its own figures and effects from."""

    outcome: Outcome | None
    total: int  # of the actor's last roll
    fumble: bool  # likewise
    boost: int
    hits: tuple[Sheet, ...]
    dice: Dice

    @property
    def success(self) -> bool:
        return self.outcome == "success"


AfterRoll = Callable[[Rolled], Iterable[Line | Effect]]


@dataclass(frozen=True)
class Plan:
    actor: Sheet
    roll: Roll
    gate: Threshold | None = None
    second: Roll | None = None
    contests: Sequence[Contest] = ()
    boost: Roll | None = None  # dice set aside to multiply the result
    passes: Callable[[int, bool, int], bool] | None = None  # judges total, fumble and boost where nothing opposes
    lines: Sequence[Line] = ()
    costs: Sequence[Effect] = ()
    second_costs: Sequence[Effect] = ()
    partners: Sequence[Sheet] = ()
    sequels: Sequence[AfterRoll] = ()

    @property
    def covert(self) -> tuple[str, ...]:
        return tuple(contest.target.ref for contest in self.contests if contest.covert)

    @property
    def defenders(self) -> Mapping[str, tuple[int, int]]:
        return {
            contest.target.ref: (contest.against.count, 6)
            for contest in self.contests
            if isinstance(contest.against, Roll) and contest.against.by == contest.target.ref
            if contest.notices is not False
        }

    def preview(self) -> tuple[Line, ...]:
        lines = [*self.lines, *([self.gate.line("threshold")] if self.gate else []), self.roll.preview()]
        for contest in self.contests:
            if contest.against:
                lines.append(contest.against.preview() if isinstance(contest.against, Roll) else contest.against.line())
        return tuple(lines)

    def odds(self) -> Odds:
        return odds_of(self)

    def unopposed(self, result: int, fumble: bool, boost: int) -> Outcome | None:
        if self.passes:
            return "success" if self.passes(result, fumble, boost) else "failure"
        return "success" if self.gate else None

    def resolve(self, dice: Dice) -> Result:
        lines, effects = list(self.lines), list(self.costs)
        throws = [self.roll.throw(dice, "total")]
        if self.gate:
            lines.append(self.gate.line("threshold"))
        lines.append(throws[0].line)
        boost, verdicts = 1, []
        outcome = self.gate.judge(throws[0].total) if self.gate else None
        if outcome in (None, "success"):
            if self.second:
                throws.append(self.second.throw(dice))
                lines.append(throws[-1].line)
                effects += self.second_costs
            if self.boost:
                boosted = self.boost.throw(dice)
                boost = boosted.total
                lines.append(boosted.line)
            verdicts = self._contest(throws[-1], dice, lines, effects)
            last = throws[-1]
            outcome = best(v.outcome for v in verdicts) if verdicts else self.unopposed(last.total, last.fumble, boost)
        hits = tuple(c.target for c, v in zip(self.contests, verdicts, strict=False) if v.outcome == "success")
        rolled = Rolled(outcome, throws[-1].total, throws[-1].fumble, boost, hits, dice)
        for sequel in self.sequels:
            for item in sequel(rolled):
                lines.append(item) if isinstance(item, Line) else effects.append(item)
        for thrown in throws:
            for psionic in (self.actor, *self.partners):
                if thrown.fumble and self.roll.psionic and psionic.trait(FEEDBACK):
                    recoil = wounding(psionic, "flesh", " from Feedback")
                    effects.append(Effect(psionic.ref, recoil.text, "result", recoil.start))
        return Result(outcome, tuple(lines), tuple(verdicts), tuple(effects), any(t.fumble for t in throws))

    def _contest(self, attack: Thrown, dice: Dice, lines: list[Line], effects: list[Effect]) -> list[Verdict]:
        """Every target rolls before any damage die is thrown."""
        defences = []
        for contest in self.contests:
            effects += contest.spends
            if isinstance(contest.against, Roll):
                thrown = contest.against.throw(dice)
                lines.append(thrown.line)
                defences.append(thrown.total)
                if thrown.fumble and contest.against.psionic and contest.target.trait(FEEDBACK):
                    lines.append(
                        Line(f"{contest.target.name} suffers Feedback.", reveals_stats_of=(contest.target.ref,))
                    )
                    effects.append(wounding(contest.target, "flesh"))
            else:
                lines += [contest.against.line()] if contest.against else []
                defences.append(contest.against.value if contest.against else 0)
        return [
            self._land(contest, attack.total, defence, dice, lines, effects)
            for contest, defence in zip(self.contests, defences, strict=True)
        ]

    def _land(
        self, contest: Contest, attack: int, defence: int, dice: Dice, lines: list[Line], effects: list[Effect]
    ) -> Verdict:
        target, harm, outcome = contest.target, contest.harm, judged(attack, defence, contest.against, contest.immune)
        margin = None
        if contest.against:
            margin = min(0, attack - defence) if contest.immune else attack - defence
            reveals_stats_of = (self.actor.ref, *contest.against.reveals_stats_of)
            if not contest.immune:
                lines.append(
                    Line(
                        f"Margin over {target.name}",
                        margin,
                        note=f"{attack} − {defence}",
                        reveals_stats_of=reveals_stats_of,
                    )
                )
        damage, grade = (0, "none") if harm else (None, None)
        if outcome == "success" and harm:
            die = 1
            if harm.kind == "burn":
                thrown = DAMAGE_DICE.throw(dice)
                die = thrown.total
                lines.append(thrown.line)
            damage = harm.damage(attack - defence, die, harm.screen(target))
            grade = grade_of(harm.ladder(target), damage)
            lines += harm.lines(self.actor, target, attack - defence, die)
            effects += harm.effects(self.actor, target, grade, damage)
            if harm.kind == "shock":
                damage = None
        hurt = grade in ("flesh", "deep", "death", "unconscious")
        if outcome == "success" and (save := contest.save):
            thrown = save.roll.throw(dice)
            lines += [save.threshold.line(), thrown.line]
            if save.threshold.judge(thrown.total) != "success":
                effects.append(save.effect)
                hurt = save.effect.role == "harm"
            elif save.decides:
                outcome = "failure"
        noticed = None if contest.notices is None else contest.notices or hurt
        wound = grade if grade is None or hurt else "none"
        return Verdict(target.ref, outcome, margin, damage, wound, noticed)
