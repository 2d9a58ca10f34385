"""Playing out an attempt: throwing its dice, and working out what follows from them."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from rules.conditions import Effect
from rules.defences import Threat
from rules.dice import Dice, GivenDice
from rules.results import Line, NoHarm, Odds, Outcome, Result, Verdict, best
from rules.silhouette.resolving.contests import Attempt, Contest, judge_contest
from rules.silhouette.resolving.electricity import Shock
from rules.silhouette.resolving.fire import kindling
from rules.silhouette.resolving.harm import DAMAGE_DICE, Harm, worse_grade, wound_named, wounding
from rules.silhouette.resolving.luck import luck_results, using_luck
from rules.silhouette.resolving.odds import odds_of
from rules.silhouette.resolving.rolls import PowerDefence, Roll, Threshold, Thrown
from rules.silhouette.sheet import Sheet
from rules.silhouette.traits import FEEDBACK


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


_NO_HARM_BY_SHOCK: dict[str, NoHarm] = {"screened": "screen", "dampened": "dampening", "shocked": "undecided"}
_SUFFERS_FEEDBACK = "suffers Feedback."


def is_defender_feedback(line: Line, ref: str) -> bool:
    return line.label.endswith(_SUFFERS_FEEDBACK) and line.reveals_stats_of == (ref,)


@dataclass
class _Working:
    """The lines and effects of a roll that is being played out."""

    dice: Dice
    lines: list[Line] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)
    earlier: Result = field(default_factory=Result)  # the roll that is being overruled, if any

    def throw(self, roll: Roll) -> Thrown:
        """Dice that an overruled roll has thrown already keep their faces."""
        dice = self.dice
        for line in self.earlier.lines:
            if (line.label, line.reveals_stats_of, len(line.dice)) == (roll.label, roll.reveals_stats_of, roll.count):
                dice = GivenDice(die.face for die in line.dice)
        thrown = roll.throw(dice)
        self.lines.append(thrown.line)
        return thrown

    def add(self, items: Iterable[Line | Effect]) -> None:
        for item in items:
            if isinstance(item, Line):
                self.lines.append(item)
            else:
                self.effects.append(item)


@dataclass(frozen=True)
class Plan(Attempt):
    lines: Sequence[Line] = ()
    costs: Sequence[Effect] = ()
    refunds: Sequence[Effect] = ()  # give back the costs of a second roll that is not made
    partners: Sequence[Sheet] = ()
    after_roll: Sequence[AfterRoll] = ()

    @property
    def covert(self) -> tuple[str, ...]:
        return tuple(contest.target.ref for contest in self.contests if contest.covert)

    @property
    def threats(self) -> dict[str, Threat]:
        """What each target that knowingly defends itself is up against."""
        return {c.target.ref: c.threat for c in self.contests if c.threat and (c.notices or not c.covert)}

    @property
    def defenders(self) -> Mapping[str, tuple[int, int]]:
        threats = self.threats
        return {
            contest.target.ref: (contest.against.count if isinstance(contest.against, Roll) else 0, 6)
            for contest in self.contests
            if contest.target.ref in threats
        }

    def harm_to(self, ref: str) -> Harm | None:
        return next((contest.harm for contest in self.contests if contest.target.ref == ref), None)

    def shock_to(self, ref: str) -> Shock | None:
        return next((contest.shock for contest in self.contests if contest.target.ref == ref), None)

    def preview(self) -> tuple[Line, ...]:
        lines = list(self.lines)
        if self.threshold:
            lines.append(self.threshold.line("threshold"))
        lines.append(self.roll.preview())
        for contest in self.contests:
            for against in filter(None, [contest.against, contest.also_against]):
                lines.append(against.preview() if isinstance(against, Roll) else against.line())
        return tuple(lines)

    def odds(self) -> Odds:
        return odds_of(self)

    def resolve(self, dice: Dice) -> Result:
        working = _Working(dice, list(self.lines), list(self.costs))
        throws = [self.roll.throw(dice, "total")]
        if self.threshold:
            working.lines.append(self.threshold.line("threshold"))
        working.lines.append(throws[0].line)
        boost, verdicts = 1, []
        outcome = self.threshold.judge(throws[0].total) if self.threshold else None
        if outcome in (None, "success"):
            if self.second_roll:
                throws.append(working.throw(self.second_roll))
            if self.boost:
                boost = working.throw(self.boost).total
            # Every target rolls before any damage die is thrown.
            defences = [_defend(contest, working) for contest in self.contests]
            for contest, defence in zip(self.contests, defences, strict=True):
                verdicts.append(self._settle(contest, throws[-1].total, defence, working))
            if verdicts:
                outcome = best(verdict.outcome for verdict in verdicts)
            else:
                outcome = self.unopposed_outcome(throws[-1].total, throws[-1].fumble, boost)
        if len(throws) == 1:
            working.effects += self.refunds
        hits = tuple(c.target for c, v in zip(self.contests, verdicts, strict=False) if v.outcome == "success")
        for step in self.after_roll:
            working.add(step(Rolled(outcome, throws[-1].total, throws[-1].fumble, boost, hits, dice)))
        fumbles = sum(thrown.fumble for thrown in throws)
        working.effects += self._feedback(fumbles)
        working.add(luck_results(self.actor, self.costs, throws))
        return Result(outcome, tuple(working.lines), tuple(verdicts), tuple(working.effects), fumbles > 0)

    def consequences(self, outcome: Outcome, targets: Collection[str], rolled: Result, dice: Dice) -> Result:
        """A success that the dice did not give is the narrowest one: a margin of 1."""
        working, verdicts = _Working(dice, earlier=rolled), []
        total = _total_of(self.second_roll, rolled) or rolled.figures().get("total", 0)
        hit_contests = []
        if outcome == "success":
            total = max(1, total)
            hit_contests = [contest for contest in self.contests if contest.target.ref in targets]
        for contest in hit_contests:
            margin = max(1, _margin_over(contest, total, rolled))
            verdicts.append(self._hit(contest, margin, working, may_be_cancelled=False))
        hits = tuple(contest.target for contest in hit_contests)
        for step in self.after_roll:
            working.add(step(Rolled(outcome, total, False, _total_of(self.boost, rolled) or 1, hits, dice)))
        return Result(outcome, tuple(working.lines), tuple(verdicts), tuple(working.effects))

    def _feedback(self, fumbles: int) -> list[Effect]:
        if not self.roll.psionic:
            return []
        sufferers = [psionic for psionic in (self.actor, *self.partners) if psionic.trait(FEEDBACK)]
        return [
            replace(wounding(psionic, "flesh", " from Feedback"), role="result")
            for _ in range(fumbles)
            for psionic in sufferers
        ]

    def _revealed_by(self, contest: Contest) -> tuple[str, ...]:
        """Whose numbers a margin gives away."""
        return self.actor.ref, *(contest.against.reveals_stats_of if contest.against else ())

    def _settle(self, contest: Contest, attack: int, defence: int, working: _Working) -> Verdict:
        outcome, margin = judge_contest(attack, defence, contest.against, contest.also_against)
        if contest.immune:
            outcome, margin = "immune", min(0, margin)
        elif contest.against:
            label, note = f"Margin over {contest.target.name}", f"{attack} − {attack - margin}"
            working.lines.append(Line(label, margin, note=note, reveals_stats_of=self._revealed_by(contest)))
        if outcome == "success":
            return self._hit(contest, margin, working)
        damage, wound = (0, "none") if contest.harm or contest.shock else (None, None)
        return Verdict(contest.target.ref, outcome, margin if contest.against else None, damage, wound, contest.notices)

    def _shock(self, contest: Contest, shock: Shock, margin: int, working: _Working) -> str:
        """Plays out a hit's electricity, and gives its grade."""
        target, health_total = contest.target, 0
        revealed = tuple(dict.fromkeys((*self._revealed_by(contest), target.ref)))
        working.lines.append(shock.intensity_line(target, margin, revealed))
        if shock.health_test and shock.intensity(margin):
            health_total = working.throw(shock.health_test).total
            working.lines.append(shock.shortfall_line(target, margin, health_total, revealed))
        grade = shock.grade(margin, health_total)
        working.effects += shock.effects(self.actor.ref, target, grade)
        return grade

    def _hit(self, contest: Contest, margin: int, working: _Working, *, may_be_cancelled: bool = True) -> Verdict:
        target, harm, save = contest.target, contest.harm, contest.save
        outcome: Outcome = "success"
        damage, wound, felt, no_harm = None, None, False, None
        if harm:
            die = working.throw(DAMAGE_DICE).total if harm.has_intensity else 1
            dealt = harm.damage(margin, die, harm.screen(target))
            grade = harm.grade(target, dealt)
            working.lines.append(harm.line(target, margin, die, (*self._revealed_by(contest), target.ref)))
            working.effects += harm.effects(self.actor.ref, target, dealt, margin)
            if harm.burns_on:
                working.effects += kindling(target, harm.intensity(margin, harm.screen(target)))
            damage, wound, felt = dealt, wound_named(target, grade), dealt > 0
            no_harm = harm.stopped_by(target, margin, die)
        if contest.shock:
            shock_grade = self._shock(contest, contest.shock, margin, working)
            shocked, no_harm = wound_named(target, shock_grade), _NO_HARM_BY_SHOCK.get(shock_grade, no_harm)
            wound = worse_grade(wound, shocked) if wound else shocked
        if save and save.cancels_hit and not may_be_cancelled:
            working.effects.append(save.effect_if_failed)
        elif save:
            working.lines.append(save.threshold.line())
            if save.threshold.judge(working.throw(save.roll).total) != "success":
                working.effects.append(save.effect_if_failed)
                felt = save.effect_if_failed.role == "harm"
            elif save.cancels_hit:
                outcome = "failure"
        noticed = None if contest.notices is None else contest.notices or felt
        return Verdict(target.ref, outcome, margin if contest.against else None, damage, wound, noticed, no_harm)


def _throw_defence(target: Sheet, roll: Roll, working: _Working) -> int:
    thrown = working.throw(roll)
    if thrown.fumble and roll.psionic and target.trait(FEEDBACK):
        remark = Line(f"{target.name} {_SUFFERS_FEEDBACK}", reveals_stats_of=(target.ref,))
        working.add([remark, wounding(target, "flesh")])
    if thrown.used_luck:
        working.effects.append(using_luck(target))
    return thrown.total


def _goes_off(target: Sheet, roll: Roll, working: _Working) -> bool:
    """Throws the first roll of a defence that takes two."""
    if not (isinstance(roll, PowerDefence) and roll.first_roll and roll.threshold):
        return True
    working.lines.append(replace(roll.threshold, label=f"{roll.label}, threshold").line())
    return roll.threshold.judge(_throw_defence(target, roll.first_roll, working)) == "success"


def _defend(contest: Contest, working: _Working) -> int:
    """What the target's defence comes to."""
    against, defence = contest.against, 0
    working.effects += [*contest.defence_costs, *contest.protection_used]
    if isinstance(against, Threshold):
        working.lines.append(against.line())
        defence = against.value
    elif against and _goes_off(contest.target, against, working):
        defence = _throw_defence(contest.target, against, working)
    if contest.also_against:
        working.lines.append(contest.also_against.line())
    return defence


def _total_of(roll: Roll | None, rolled: Result) -> int:
    """What this roll came to, or 0 if it was never thrown."""
    totals = (line.value for line in rolled.lines if roll and line.dice and line.label == roll.label)
    return int(next(totals, 0) or 0)


def _margin_over(contest: Contest, total: int, rolled: Result) -> int:
    """The margin as it was rolled, or 0 where the target's dice were never thrown."""
    for verdict in rolled.verdicts:
        if verdict.target == contest.target.ref and verdict.margin is not None:
            return verdict.margin
    return total - contest.against.value if isinstance(contest.against, Threshold) else 0
