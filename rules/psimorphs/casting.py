"""Using a science: the difficulty, the pool, and what the points do."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from rules.actions import WAIVE, Action, Unopposed
from rules.conditions import MAINTAIN, Condition, Effect
from rules.dice import Dice
from rules.options import Flag, Number, Option
from rules.psimorphs import acting
from rules.psimorphs.acting import MorphAction, MorphScene
from rules.psimorphs.house import Rules
from rules.psimorphs.pool import Pool
from rules.psimorphs.rankings import RANKS, SOURCES, defense, extra_dice, scores_on
from rules.psimorphs.sciences import DOUBTFUL, OFFENSIVE, STANDARD, Science
from rules.psimorphs.sheet import Sheet, StandIn
from rules.results import Line, Odds, Outcome, Result, Slice, Spread, Term, Verdict, nonzero, total

MODIFIER = Number("modifier", "Bonus or penalty", -20, 20, default=0, rare=True)

_RARE_ABOVE = 4  # scores this far above the pool's size share one slice of the odds


def science_pool(actor: Sheet, source: str, type: str) -> Pool:
    by_source, by_type = actor.rank("sources", source), actor.rank("science_types", type)
    dice = (Term("level", actor.level), Term(f"{RANKS[by_source]} source", extra_dice(by_source)))
    return Pool("Success points", actor.ref, dice, scores_on(by_type), f"{RANKS[by_type]} science type")


def with_bonuses(pool: Pool, rules: Rules, *bonuses: Term) -> Pool:
    if rules.bonuses_change == "dice":
        return replace(pool, dice=pool.dice + nonzero(*bonuses))
    return replace(pool, bonuses=nonzero(*bonuses))


def _difficulty(science: Science, target: Sheet, *, hostile: bool) -> tuple[Term, ...]:
    rank = target.rank("defenses", science.source)
    label = f"{target.name}'s {RANKS[rank]} defense against {SOURCES[science.source]} at level {target.level}"
    changes = nonzero(Term("its conditions", target.sum_of(acting.DEFENSE) * hostile))
    return (Term("listed", science.difficulty), Term(label, defense(target.level, rank)), *changes)


@dataclass(frozen=True)
class Casting(Unopposed):
    scene: MorphScene
    science: Science
    type: str
    pool: Pool
    difficulty: Line
    costs: Sequence[Effect]

    @property
    def needed(self) -> int:
        return int(self.difficulty.value or 0)

    @property
    def heals(self) -> bool:
        return self.type not in OFFENSIVE and self.science.healing is not None

    def amount(self, points: int) -> int:
        """The damage or healing that so many points come to."""
        science, hit = self.science, points >= self.needed
        if self.type not in OFFENSIVE:
            return points + (science.healing or 0) if hit and self.heals else 0
        if hit:
            damage = max(0, points + science.damage_bonus)
        elif science.on_miss == "nothing":
            damage = 0
        else:
            share = 2 if science.on_miss == "half" else 4
            damage = (points + (share - 1) * (self.scene.rules.miss_rounds == "up")) // share
        return damage if science.max_damage is None else min(damage, science.max_damage)

    def preview(self) -> tuple[Line, ...]:
        return self.difficulty, self.pool.line("pool")

    def odds(self) -> Odds:
        below = max(self.pool.size + _RARE_ABOVE, self.needed - total(self.pool.bonuses))
        ways, whole = self.pool.weights(below)
        ends: Counter[tuple[bool, int]] = Counter()
        for scored, n in enumerate([*ways, whole - sum(ways)]):
            points = self.pool.points(scored)
            ends[points >= self.needed, self.amount(points)] += n
        ends = +ends
        endless = self.pool.size and self.amount(10_000) > max(ends)[1]
        target = self.scene.targets[0] if self.scene.targets else None
        left = target.hit_points[0] if target and self.type in OFFENSIVE else 0
        slices = []
        for (hit, amount), n in sorted(ends.items()):
            more = " or more" if endless and (hit, amount) == max(ends) else ""
            figure = f"{amount}{more} {'healed' if self.heals else 'damage'}" if amount else ""
            label = (figure or "Success") if hit else ", ".join(filter(None, ["Miss", figure]))
            slices.append(
                Slice(label, Fraction(n, whole), "final" if hit and amount >= left > 0 else "hit" if hit else "miss")
            )
        success = Fraction(sum(n for (hit, _), n in ends.items() if hit), whole)
        harm = Fraction(sum(min(amount, left) * n for (_, amount), n in ends.items()), whole * max(1, left))
        return Odds(success, (Spread(None, tuple(slices)),), harm=harm)

    def resolve(self, dice: Dice) -> Result:
        actor, targets = self.scene.actor, self.scene.targets
        points, thrown = self.pool.throw(dice, "points")
        hit, amount, hostile = points >= self.needed, self.amount(points), self.type in OFFENSIVE
        outcome: Outcome = "success" if hit else "failure"
        lines, effects = [*self.preview(), thrown], list(self.costs)
        if hit or self.scene.rules.miss_spends_use:
            effects += acting.use_of(actor, self.science)
        if amount:
            lines.append(
                Line(
                    "Damage" if hostile else "Healing",
                    amount,
                    note=self._working(points),
                    reveals_stats_of=(actor.ref,),
                )
            )
            for target in targets:
                effects.append(
                    acting.hurting(target, amount, self._drain(target)) if hostile else acting.healing(target, amount)
                )
        if hit and self.science.maintained and self.type == self.science.type:
            effects += self._maintained()
        verdicts = tuple(Verdict(target.ref, outcome, damage=amount if hostile else None) for target in targets)
        return Result(outcome, tuple(lines), verdicts, tuple(effects))

    def _working(self, points: int) -> str:
        science = self.science
        if points < self.needed:
            return f"A miss: a {science.on_miss} of {points} points, rounded {self.scene.rules.miss_rounds}"
        bonus = science.healing if self.heals else science.damage_bonus
        limit = f", at most {science.max_damage}" * (science.max_damage is not None and not self.heals)
        return f"{points} points" + f" {bonus or 0:+d} for the science" * bool(bonus) + limit

    def _drain(self, target: Sheet) -> int:
        solvent = max((discipline.drain for discipline in self.scene.actor.all_disciplines()), default=0)
        return solvent + target.sum_of(acting.DISJOINED, self.type)

    def _maintained(self) -> Iterator[Effect]:
        actor, science, rules = self.scene.actor, self.science, self.scene.rules
        aim = " ".join(sorted(target.ref for target in self.scene.targets))
        renewed = tuple(c.id for c in actor.having(MAINTAIN) if (c.key, c.aim) == (science.id, aim))
        held = Condition(kind=MAINTAIN, key=science.id, label=science.name, aim=aim)
        yield Effect(actor.ref, f"maintains {science.name}", start=(held,), end=renewed)
        riders = [
            (acting.ONGOING, "", science.ongoing),
            (acting.DISJOINED, "attack", science.attack_drain),
            (acting.DISJOINED, "hindrance", science.hindrance_drain),
            (acting.POINTS, acting.ALL, science.points_change),
            (acting.DEFENSE, "", science.defense_change),
        ]
        for target in self.scene.targets:
            source = (actor if rules.ongoing_falls == "maintainer" else target).ref
            conditions = tuple(
                Condition(kind=kind, key=key, amount=amount, label=text.capitalize(), source=source, upheld=True)
                for (kind, key, amount), text in zip((r for r in riders if r[2]), science.riders, strict=True)
            )
            text = f"is under its hold: {' and '.join(science.riders)}"
            yield Effect(target.ref, text, "harm" if self.type != "support" else "result", conditions)


def _cast(science: Science, scene: MorphScene) -> Casting:
    actor, targets, rules = scene.actor, scene.targets, scene.rules
    type = "support" if scene.options.get("support") else science.type
    hostile = type in OFFENSIVE
    terms: tuple[Term, ...] = (Term("listed", science.difficulty),)
    reveals_stats_of: tuple[str, ...] = (actor.ref,)
    if targets and (hostile or rules.support_meets_defense):
        terms = max((_difficulty(science, target, hostile=hostile) for target in targets), key=total)
        reveals_stats_of += tuple(target.ref for target in targets)
    needed, note = max(0, total(terms)), "The highest among the targets" * (len(reveals_stats_of) > 2)
    difficulty = Line(
        "Difficulty",
        needed,
        f"(needs {needed}+)",
        terms,
        note,
        reveals_stats_of=reveals_stats_of,
        key="difficulty",
        headline=True,
    )
    own = actor.sum_of(acting.POINTS, acting.ALL) + actor.sum_of(acting.POINTS, acting.OFFENCE) * hostile
    exposed = min(target.sum_of(acting.EXPOSED) for target in targets) if hostile else 0
    bonuses = (
        Term("conditions", own),
        Term("a battle that the target lost", exposed),
        Term("modifier", scene["modifier"]),
    )
    pool = with_bonuses(science_pool(actor, science.source, type), rules, *bonuses)
    return Casting(scene, science, type, pool, difficulty, acting.action_costs(scene, science))


def science_action(science: Science, *, held: bool) -> MorphAction:
    options: list[Option] = [MODIFIER, WAIVE]
    if science.type in OFFENSIVE and science.healing is not None:
        options.insert(0, Flag("support", "As a support, to heal"))
    standard = science.id in STANDARD
    needs_target = science.type in OFFENSIVE or science.maintained or science.healing is not None
    return Action(
        science.id,
        science.name,
        "Standard sciences" if standard else "Sciences",
        " ".join(filter(None, [science.description, science.summary])),
        partial(_cast, science),
        lambda sheet, rules: options,
        (int(needs_target), science.targets),
        lambda sheet: held,
        tactics=lambda sheet: [{}] if science.type in OFFENSIVE else [],
        ruling=f"Its {DOUBTFUL[science.id]} is as the game prints it, and may be a slip."
        if science.id in DOUBTFUL
        else "",
        default="Its action, difficulty, targets and uses are ours." if standard else "",
    )


def typical_chance(actor: Sheet, rules: Rules, science: Science) -> Fraction:
    """The chance against an average foe of the actor's own level, with nothing else in play."""
    needed = science.difficulty
    if science.type in OFFENSIVE or rules.support_meets_defense:
        needed = total(_difficulty(science, StandIn(name="Anyone", level=actor.level), hostile=True))
    return science_pool(actor, science.source, science.type).chance_of(needed)
