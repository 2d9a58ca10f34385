"""Attribute checks, and the disciplines that take an action."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from rules.actions import NONE, ONE, WAIVE, Action, Step, Unopposed
from rules.conditions import ROUND, Condition, Effect
from rules.custom_conditions import ATTEMPTS, DEFENCE, EVERY_ROLL, custom_terms
from rules.defences import Defence, DefenceOffer, Threat
from rules.dice import Dice
from rules.options import Choice, Number
from rules.psimorphs import acting
from rules.psimorphs.acting import MorphAction, MorphScene
from rules.psimorphs.casting import MODIFIER, with_bonuses
from rules.psimorphs.house import Rules
from rules.psimorphs.pool import SIDES, Pool, chance_to_beat
from rules.psimorphs.rankings import ATTRIBUTES, RANKS, extra_dice
from rules.psimorphs.sciences import Discipline
from rules.psimorphs.sheet import Sheet
from rules.results import Line, Odds, Outcome, Result, Slice, Spread, Term, Verdict, by_margin, total
from rules.values import counted, signed


def check_pool(sheet: Sheet, rules: Rules, attribute: str, *bonuses: Term) -> Pool:
    rank = sheet.rank("attributes", attribute)
    dice = (Term("level", sheet.level), Term(f"{RANKS[rank]} attribute", extra_dice(rank)))
    pool = Pool(ATTRIBUTES[attribute], sheet.ref, dice, rules.check_scores_on, "a default")
    return with_bonuses(pool, rules, *custom_terms(sheet, EVERY_ROLL), *bonuses)


@dataclass(frozen=True)
class Check(Unopposed):
    pool: Pool
    difficulty: int | None

    def preview(self) -> tuple[Line, ...]:
        if self.difficulty is None:
            return (self.pool.line("pool"),)
        needs, reveals_stats_of = f"(needs {self.difficulty}+)", (self.pool.by,)
        difficulty = Line(
            "Difficulty", self.difficulty, needs, reveals_stats_of=reveals_stats_of, key="difficulty", headline=True
        )
        return difficulty, self.pool.line("pool")

    def odds(self) -> Odds:
        if self.difficulty is not None:
            success = self.pool.chance_of(self.difficulty)
            ends = (Slice("Failure", 1 - success, "miss"), Slice("Success", success, "hit"))
            return Odds(success, (Spread(None, tuple(end for end in ends if end.chance)),))
        top = self.pool.points(self.pool.size)
        at_least = [self.pool.chance_of(points) for points in range(top + 1)]
        slices = [Slice(f"Points: {n}", at_least[n] - at_least[n + 1], "hit") for n in range(top)]
        slices.append(Slice(f"Points: {top} or more", at_least[top], "hit"))
        return Odds(None, (Spread(None, tuple(end for end in slices if end.chance)),))

    def resolve(self, dice: Dice) -> Result:
        points, thrown = self.pool.throw(dice, "points")
        if self.difficulty is None:
            return Result(None, (*self.preview(), thrown))
        return Result("success" if points >= self.difficulty else "failure", (*self.preview(), thrown))


def _check(scene: MorphScene) -> Check:
    bonuses = (*custom_terms(scene.actor, ATTEMPTS), Term("modifier", scene["modifier"]))
    return Check(check_pool(scene.actor, scene.rules, scene["attribute"], *bonuses), scene["difficulty"])


ATTRIBUTE_CHECK: MorphAction = Action(
    "attribute-check",
    "Attribute check",
    "Rolls",
    "Test Intellect, Social, Mobility or Power.",
    _check,
    lambda sheet, rules: [
        Choice("attribute", "Attribute", ATTRIBUTES),
        Number("difficulty", "Difficulty", 0, 99, help="Leave it empty for just the points."),
        MODIFIER,
    ],
    default="Roll your level + 3, 2, 1 or 0 dice by the attribute's rank. Each scores on 6 or more.",
)


@dataclass(frozen=True)
class Battle:
    actor: Sheet
    target: Sheet
    name: str
    attribute: str
    ours: Pool
    theirs: Pool
    costs: Sequence[Effect]

    @property
    def covert(self) -> tuple[str, ...]:
        return ()

    @property
    def defenders(self) -> Mapping[str, tuple[int, int]]:
        return {self.target.ref: (self.theirs.size, SIDES)}

    def preview(self) -> tuple[Line, ...]:
        return self.ours.line("pool"), replace(self.theirs.line(), label=f"{self.target.name}'s dice")

    def odds(self) -> Odds:
        win, loss = chance_to_beat(self.ours, self.theirs), chance_to_beat(self.theirs, self.ours)
        ends = (
            Slice("You lose", loss, "miss"),
            Slice("Draw", Fraction(1) - win - loss, "draw"),
            Slice("You win", win, "hit"),
        )
        return Odds(win, (Spread(self.target.ref, tuple(end for end in ends if end.chance)),))

    def resolve(self, dice: Dice) -> Result:
        (ours, our_line), (theirs, their_line) = self.ours.throw(dice, "points"), self.theirs.throw(dice)
        margin, reveals_stats_of = ours - theirs, (self.actor.ref, self.target.ref)
        outcome = by_margin(margin)
        lines = (
            *self.preview(),
            our_line,
            their_line,
            Line("Margin", margin, note=f"{ours} − {theirs}", reveals_stats_of=reveals_stats_of),
        )
        effects = (*self.costs, *self._loss(margin))
        return Result(outcome, lines, (Verdict(self.target.ref, outcome, margin),), effects)

    def consequences(self, outcome: Outcome, targets: Collection[str], rolled: Result, dice: Dice) -> Result:
        """A win or a loss that the dice did not give is by 1."""
        margin = rolled.verdicts[0].margin or 0
        margins = {"success": max(1, margin), "failure": min(-1, margin)}
        return Result(outcome, effects=self._loss(margins.get(outcome, 0)))

    def _loss(self, margin: int) -> tuple[Effect, ...]:
        if not margin:
            return ()
        exposed = Condition(kind=acting.EXPOSED, amount=abs(margin), seconds=ROUND, source=self.actor.ref)
        shaken = exposed.but(kind=acting.POINTS, key=acting.ALL, amount=-abs(margin), label=f"Lost a {self.name}")
        loser = self.target if margin > 0 else self.actor
        return (Effect(loser.ref, "loses the battle, and pays for it for a round", "harm", (shaken, exposed)),)


def _defending_pool(sheet: Sheet, rules: Rules, attribute: str) -> Pool:
    return check_pool(sheet, rules, attribute, *custom_terms(sheet, DEFENCE))


def battle_defences(sheet: Sheet, rules: Rules, threat: Threat) -> list[DefenceOffer]:
    """A battle is fought with its own attribute, so there is just the one."""
    if threat.resisted_with not in ATTRIBUTES:
        return []
    pool = _defending_pool(sheet, rules, threat.resisted_with)
    bonus = total(pool.bonuses)
    summary = counted(pool.size, "die", "dice") + (f" {signed(bonus)}" if bonus else "")
    return [DefenceOffer(Defence(using=threat.resisted_with), pool.label, (pool.size, SIDES), summary, pool.average())]


def _use(discipline: Discipline, scene: MorphScene) -> Battle | Step:
    actor = scene.actor
    costs = acting.action_costs(scene, discipline) + acting.use_of(actor, discipline)
    if discipline.battle:
        (target,) = scene.targets
        ours = check_pool(actor, scene.rules, discipline.battle, *custom_terms(actor, ATTEMPTS))
        theirs = _defending_pool(target, scene.rules, discipline.battle)
        theirs = replace(theirs, label=f"{target.name}: {theirs.label}")
        return Battle(actor, target, discipline.name, discipline.battle, ours, theirs, costs)
    text = f"attacks {signed(discipline.points_change)}, defenses {signed(discipline.defense_change)}"
    style = Condition(
        kind=acting.DEFENSE, key=discipline.id, amount=discipline.defense_change, seconds=ROUND, source=actor.ref
    )
    edge = style.but(
        kind=acting.POINTS,
        key=acting.OFFENCE,
        aim=discipline.id,
        amount=discipline.points_change,
        label=f"{discipline.name}: {text}",
    )
    renewed = tuple(c.id for c in actor.having(acting.DEFENSE, acting.POINTS) if discipline.id in (c.key, c.aim))
    return Step([*costs, Effect(actor.ref, f"has {text} for a round", start=(edge, style), end=renewed)])


def discipline_action(discipline: Discipline, *, held: bool) -> MorphAction:
    return Action(
        discipline.id,
        discipline.name,
        "Disciplines",
        " ".join(filter(None, [discipline.description, discipline.summary])),
        partial(_use, discipline),
        lambda sheet, rules: [WAIVE],
        ONE if discipline.battle else NONE,
        lambda sheet: held,
        rolls=bool(discipline.battle),
        ruling="Against several targets, the gain counts only as far as all of them have lost."
        if discipline.battle
        else "",
        default="" if discipline.battle else "It is a free action.",
    )
