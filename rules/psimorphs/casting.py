"""Using a science: the difficulty, the pool, and what the points do."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial
from math import ceil

from rules.actions import WAIVE, Action, Unopposed
from rules.conditions import MAINTAIN, Condition, Effect, aim_at, maintained_on
from rules.custom_conditions import ATTEMPTS, DEFENCE, EVERY_ROLL, custom_terms
from rules.dice import Dice
from rules.options import Flag, Number, Option
from rules.own_words import OwnWords
from rules.psimorphs import acting
from rules.psimorphs.acting import MorphAction, MorphScene
from rules.psimorphs.house import MAX_HP, Rules
from rules.psimorphs.pool import Pool
from rules.psimorphs.rankings import RANKS, SOURCES, defense, extra_dice, scores_on
from rules.psimorphs.sciences import DOUBTFUL, OFFENSIVE, STANDARD, Science
from rules.psimorphs.sheet import Sheet, StandIn
from rules.results import Line, Odds, Outcome, Result, Slice, Spread, Term, Verdict, nonzero, total

MODIFIER = Number("modifier", "Bonus or penalty", -20, 20, default=0, rare=True)

MAX_FROM_CONDITIONS = 99
_RARE_ABOVE = 4  # scores this far above the pool's size share one slice of the odds


def _from_conditions(label: str, amount: int) -> Term:
    """What conditions add up to, within the bound that keeps a pool small enough to throw and to work odds for."""
    if abs(amount) <= MAX_FROM_CONDITIONS:
        return Term(label, amount)
    bounded = MAX_FROM_CONDITIONS if amount > 0 else -MAX_FROM_CONDITIONS
    return Term(f"{label} (at most {MAX_FROM_CONDITIONS} counts)", bounded)


def science_pool(actor: Sheet, source: str, type: str) -> Pool:
    by_source, by_type = actor.rank("sources", source), actor.rank("science_types", type)
    dice = (Term("level", actor.level), Term(f"{RANKS[by_source]} source", extra_dice(by_source)))
    return Pool("Success points", actor.ref, dice, scores_on(by_type), f"{RANKS[by_type]} science type")


def with_bonuses(pool: Pool, rules: Rules, *bonuses: Term) -> Pool:
    if rules.bonuses_change == "dice":
        return replace(pool, dice=pool.dice + nonzero(*bonuses))
    return replace(pool, bonuses=nonzero(*bonuses))


def difficulty_against(science: Science, target: Sheet, *, hostile: bool) -> tuple[Term, ...]:
    rank = target.rank("defenses", science.source)
    label = f"{target.name}'s {RANKS[rank]} defense against {SOURCES[science.source]} at level {target.level}"
    changes: tuple[Term, ...] = ()
    if hostile:
        changes = nonzero(_from_conditions("its conditions", target.sum_of(acting.DEFENSE)))
        changes += custom_terms(target, DEFENCE)
    return (Term("listed", science.difficulty), Term(label, defense(target.level, rank)), *changes)


@dataclass(frozen=True)
class Casting(Unopposed):
    scene: MorphScene
    science: Science
    type: str
    pool: Pool
    difficulty: Line
    costs: Sequence[Effect]

    @cached_property
    def needed(self) -> int:
        return int(self.difficulty.value or 0)

    @property
    def heals(self) -> bool:
        return self.type not in OFFENSIVE and self.science.healing is not None

    def amount(self, points: int, *, hit: bool) -> int:
        """The damage or healing that so many points come to."""
        science = self.science
        if self.type not in OFFENSIVE:
            return points + (science.healing or 0) if hit and self.heals else 0
        if hit:
            damage = max(0, points + science.damage_bonus)
        elif science.on_miss == "nothing":
            damage = 0
        else:
            share = 2 if science.on_miss == "half" else 4
            damage = ceil(points / share) if self.scene.rules.miss_rounds == "up" else points // share
        return damage if science.max_damage is None else min(damage, science.max_damage)

    def preview(self) -> tuple[Line, ...]:
        return self.difficulty, self.pool.line("pool")

    def odds(self) -> Odds:
        below = max(self.pool.size + _RARE_ABOVE, self.needed - total(self.pool.bonuses))
        ways_to_score, whole = self.pool.weights(below)
        endings: Counter[tuple[bool, int]] = Counter()  # by whether it hits, and its amount
        for scored, ways in enumerate([*ways_to_score, whole - sum(ways_to_score)]):
            points = self.pool.points(scored)
            hit = points >= self.needed
            if ways:
                endings[hit, self.amount(points, hit=hit)] += ways
        last = max(endings)
        can_be_more = self.pool.size > 0 and self.amount(10_000, hit=True) > last[1]
        hp = self.scene.targets[0].hit_points[0] if self.scene.targets and self.type in OFFENSIVE else 0
        slices = []
        for (hit, amount), ways in sorted(endings.items()):
            more = " or more" if can_be_more and (hit, amount) == last else ""
            figure = f"{amount}{more} {'healed' if self.heals else 'damage'}" if amount else ""
            chance = Fraction(ways, whole)
            if hit:
                slices.append(Slice(figure or "Success", chance, "final" if amount >= hp > 0 else "hit"))
            else:
                slices.append(Slice(f"Miss, {figure}" if figure else "Miss", chance, "miss"))
        success = Fraction(sum(ways for (hit, _), ways in endings.items() if hit), whole)
        harm = Fraction(sum(min(amount, hp) * ways for (_, amount), ways in endings.items()), whole * max(1, hp))
        return Odds(success, (Spread(None, tuple(slices)),), harm=harm)

    def resolve(self, dice: Dice) -> Result:
        points, thrown = self.pool.throw(dice, "points")
        landed = self._land(points, self.scene.targets, hit=points >= self.needed)
        effects = (*self.costs, *acting.use_of(self.scene.actor, self.science), *landed.effects)
        return replace(landed, lines=(*self.preview(), thrown, *landed.lines), effects=effects)

    def consequences(self, outcome: Outcome, targets: Collection[str], rolled: Result, dice: Dice) -> Result:
        """A success that the dice did not give is the narrowest one: just the points that it needed."""
        points, hit = int(rolled.figures()["points"]), outcome == "success"
        chosen = [target for target in self.scene.targets if target.ref in targets]
        return self._land(max(points, self.needed) if hit else points, chosen, hit=hit)

    def _land(self, points: int, targets: Sequence[Sheet], *, hit: bool) -> Result:
        actor, amount, hostile = self.scene.actor, self.amount(points, hit=hit), self.type in OFFENSIVE
        outcome: Outcome = "success" if hit else "failure"
        lines, effects = [], []
        # The use is spent and then given back, so that a blind roll's count of uses does not show that it missed.
        if not hit and not self.scene.rules.miss_spends_use and self.science.uses:
            refund = Condition(kind=acting.USED, key=self.science.id, amount=-1)
            effects.append(Effect(actor.ref, "gets the use back, as it missed", start=(refund,)))
        if amount:
            label, note = "Damage" if hostile else "Healing", self._working(points, hit=hit)
            lines.append(Line(label, amount, note=note, reveals_stats_of=(actor.ref,)))
            for target in targets:
                if hostile:
                    effects.append(acting.hurting(target, amount, self.drain(target)))
                else:
                    effects.append(acting.healing(target, amount))
        if hit and self.science.maintained and self.type == self.science.type:
            effects += self._maintained(targets)
        verdicts = tuple(Verdict(target.ref, outcome, damage=amount if hostile else None) for target in targets)
        return Result(outcome, tuple(lines), verdicts, tuple(effects))

    def _working(self, points: int, *, hit: bool) -> str:
        science = self.science
        if not hit:
            return f"A miss: a {science.on_miss} of {points} points, rounded {self.scene.rules.miss_rounds}"
        working = f"{points} points"
        if bonus := science.healing if self.heals else science.damage_bonus:
            working += f" {bonus:+d} for the science"
        if science.max_damage is not None and not self.heals:
            working += f", at most {science.max_damage}"
        return working

    def drain(self, target: Sheet) -> int:
        """The max hp that this science's damage also costs the target."""
        solvent = max((discipline.drain for discipline in self.scene.actor.all_disciplines()), default=0)
        return min(MAX_HP, solvent + max(0, target.sum_of(acting.DISJOINED, self.type)))

    def _maintained(self, targets: Sequence[Sheet]) -> Iterator[Effect]:
        actor, science, rules = self.scene.actor, self.science, self.scene.rules
        refs = [target.ref for target in self.scene.targets]
        replaced = tuple(condition.id for condition in maintained_on(actor.conditions, science.id, refs))
        held = Condition(kind=MAINTAIN, key=science.id, label=science.name, aim=aim_at(refs))
        yield Effect(actor.ref, f"maintains {science.name}", start=(held,), end=replaced)
        riders = [
            (acting.ONGOING, "", science.ongoing),
            (acting.DISJOINED, "attack", science.attack_drain),
            (acting.DISJOINED, "hindrance", science.hindrance_drain),
            (acting.POINTS, acting.ALL, science.points_change),
            (acting.DEFENSE, "", science.defense_change),
        ]
        for target in targets:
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
        terms = max((difficulty_against(science, target, hostile=hostile) for target in targets), key=total)
        reveals_stats_of += tuple(target.ref for target in targets)
    needed = max(0, total(terms))
    note = "The highest among the targets" if len(reveals_stats_of) > 2 else ""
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
    own, exposed = actor.sum_of(acting.POINTS, acting.ALL), 0
    if hostile:
        own += actor.sum_of(acting.POINTS, acting.OFFENCE)
        exposed = min(target.sum_of(acting.EXPOSED) for target in targets)
    bonuses = (
        _from_conditions("conditions", own),
        _from_conditions("a battle that the target lost", exposed),
        *custom_terms(actor, EVERY_ROLL, ATTEMPTS),
        Term("modifier", scene["modifier"]),
    )
    pool = with_bonuses(science_pool(actor, science.source, type), rules, *bonuses)
    return Casting(scene, science, type, pool, difficulty, acting.action_costs(scene, science))


def science_action(science: Science, own_words: OwnWords, *, held: bool) -> MorphAction:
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
        own_words=own_words,
    )


def typical_chance(actor: Sheet, rules: Rules, science: Science) -> Fraction:
    """The chance against an average foe of the actor's own level, with nothing else in play."""
    needed = science.difficulty
    if science.type in OFFENSIVE or rules.support_meets_defense:
        needed = total(difficulty_against(science, StandIn(name="Anyone", level=actor.level), hostile=True))
    return science_pool(actor, science.source, science.type).chance_of(needed)
