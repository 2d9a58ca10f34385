"""One use of a psionic power: all that the powers share, so that each states only what is its own."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from rules.conditions import MAINTAIN, Condition, Effect, aim_at, ending, maintained_on
from rules.errors import Refused
from rules.options import Choice
from rules.results import Line, Outcome, Term, nonzero
from rules.silhouette import psionics
from rules.silhouette.house import TABLES, Rules
from rules.silhouette.psionics import Need
from rules.silhouette.resolving import acting, moment
from rules.silhouette.resolving.acting import SilhouetteScene
from rules.silhouette.resolving.contests import Contest, success_if
from rules.silhouette.resolving.defence import DANGER_CHECK, DANGER_SENSE
from rules.silhouette.resolving.plan import AfterRoll, Plan, Rolled
from rules.silhouette.resolving.rolls import Roll, Threshold, fixed_threshold, roll_of
from rules.silhouette.sheet import Sheet, exhaustion_step
from rules.silhouette.skills import SKILLS, SPECIALIZATIONS
from rules.silhouette.traits import EXHAUSTION, POSITIVE, SYNERGY

AGREED = "synergy"  # a partner's standing agreement to join one roll
Factor = tuple[str, int]
Caps = Callable[[SilhouetteScene, Sheet], Sequence[Factor]]  # what else limits one psionic's level


def specialization_of(action_id: str) -> str:
    return action_id.partition(".")[0]


def agreements(partner: Sheet, leader: Sheet, specialization: str) -> list[Condition]:
    return [c for c in partner.having(AGREED) if (c.aim, c.key) == (leader.ref, specialization)]


def breaches_if_barred(rules: Rules, specialization: str) -> Iterator[str]:
    if rules.barred.get(specialization):
        yield f"{SPECIALIZATIONS[specialization].name} is barred at this table."


def row_option(rules: Rules, id: str, label: str, table: str, default: str | None = None) -> Choice:
    choices = {key: f"{row.name} ({rules.value(table, key)})" for key, row in TABLES[table].items()}
    return Choice(id, label, choices, default=default)


def combine_factors(factors: Sequence[Factor]) -> tuple[tuple[Term, ...], str]:
    """The highest factor, and 1 for each other within 2 of it."""
    (name, top), *rest = sorted(factors, key=lambda factor: -factor[1])
    terms = (
        Term(f"highest factor: {name}", top),
        *(Term(f"{n} at {v} is near it", 1) for n, v in rest if top - v <= 2),
    )
    far = " and ".join(f"{n} at {v}" for n, v in rest if top - v > 2)
    return terms, f"More than 2 below, so nothing for {far}" if far else ""


class PowerUse:
    def __init__(self, scene: SilhouetteScene, needs: Sequence[Need], caps: Caps) -> None:
        self.scene, self.actor, self.rules, self.targets = scene, scene.actor, scene.rules, scene.targets
        self.power = SPECIALIZATIONS[specialization_of(scene.action.id)]
        self.skill = SKILLS[self.power.skill]
        self.team = (self.actor, *scene.partners)
        self.spontaneous = bool(scene.options.get("spontaneous"))
        self.level, terms = max((self._level(member, needs, caps) for member in self.team), key=lambda pair: pair[0])
        self.rating = max(member.rating(self.skill.attribute) for member in self.team)
        self.booster = psionics.boosters(scene.vehicle).get(self.skill.id, 1) if scene.vehicle else 1
        reveals_stats_of = tuple(member.ref for member in self.team)
        self.lines: list[Line] = []
        if len(terms) > 1:
            self.lines.append(Line("Level applied", self.level, terms=terms, reveals_stats_of=reveals_stats_of))
        self.strength = 0
        if self.skill.id == "psychokinesis":
            line = replace(
                psionics.strength(self.actor, self.level, self.rating, self.booster), reveals_stats_of=reveals_stats_of
            )
            self.strength = int(line.value or 0)
            self.lines.append(line)

    def _level(self, member: Sheet, needs: Sequence[Need], caps: Caps) -> tuple[int, tuple[Term, ...]]:
        if not member.has_power(self.power.id):
            raise Refused(f"{member.name} does not have {self.power.name}.")
        if self.scene.partners and not member.trait(SYNERGY):
            raise Refused(f"{member.name} does not have Psionic Synergy.")
        for need in needs:
            if need.required and not need.level(member):
                raise Refused(f"{member.name} needs {need.name} for this.")
        limits = [*caps(self.scene, member), *((need.name, need.level(member)) for need in needs)]
        spontaneous = member is self.actor and (self.spontaneous or self._continues_spontaneous_watch)
        level, terms = psionics.level_applied(member, self.skill.id, limits, spontaneous=spontaneous)
        if level < 0:
            raise Refused(f"{member.name} cannot use {self.skill.name} now: {', '.join(map(str, terms))}.")
        return level, terms

    @property
    def _continues_spontaneous_watch(self) -> bool:
        return self.scene.action.id == DANGER_CHECK and psionics.began_spontaneously(self.actor, DANGER_SENSE)

    def __getitem__(self, option: str) -> Any:
        return self.scene[option]

    def number(self, option: str) -> int:
        return int(self.scene[option] or 0)

    def roll(self) -> Roll:
        terms: tuple[Term, ...] = (Term(self.skill.attribute, self.rating), Term("specialization", 1))
        terms += nonzero(Term("Synergy", len(self.scene.partners)))
        if self.skill.id != "psychokinesis":
            terms += nonzero(Term("booster", self.booster // 5))
        elif "distance_m" in self.scene.options and self.power.id != "teleportation":
            terms += (psionics.range_modifier(self.strength, self.scene["distance_m"]),)
        roll = roll_of(self.actor, self.rules, self.skill.name, self.level, *terms, acting=True)
        return replace(roll, psionic=True, reveals_stats_of=tuple(member.ref for member in self.team))

    # Thresholds

    def factor(self, table: str, row: str, name: str) -> Factor:
        origin = self.rules.origin(table, row)
        mark = "" if origin == "rule" else f", {origin}"
        return f"{name} ({TABLES[table][row].name.lower()}{mark})", self.rules.value(table, row)

    def less_positive_psyche(self, threshold: Threshold) -> Threshold:
        """A threshold that is only passed or failed, less Positive Psyche."""
        ease = min(threshold.value, max(0, self.actor.rating("PSY"))) if self.actor.trait(POSITIVE) else 0
        if not ease:
            return threshold
        terms = (*(threshold.terms or (Term("set at", threshold.value),)), Term("Positive Psyche", -ease))
        return replace(
            threshold,
            value=threshold.value - ease,
            terms=terms,
            reveals_stats_of=(*threshold.reveals_stats_of, self.actor.ref),
        )

    def threshold(self, terms: Sequence[Term], note: str = "") -> Threshold:
        base = fixed_threshold(
            self.rules, max(0, sum(term.value for term in terms)), reveals_stats_of=(self.actor.ref,)
        )
        return self.less_positive_psyche(replace(base, terms=tuple(terms), note=note))

    def threshold_set_by_gm(self) -> Threshold:
        return self.threshold([Term("set by the GM", self.number("threshold"))])

    # What a power leaves behind

    def figure(self, label: str, value: float, unit: str, note: str, key: str = "") -> Line:
        return Line(label, value, unit, note=note, reveals_stats_of=(self.actor.ref,), key=key, headline=True)

    def remark(self, text: str) -> Line:
        return Line(text, reveals_stats_of=(self.actor.ref,), headline=True)

    def _replaced_by_this_use(self, member: Sheet) -> list[Condition]:
        """Using a power again on any of the same targets takes the place of the last use. Force fields add up."""
        if self.power.id == "force-fields":
            return []
        return maintained_on(member.conditions, self.scene.action.id, [target.ref for target in self.targets])

    def maintain(self, seconds: int | None = None, detail: str = "", amount: int = 0) -> Effect:
        action = self.scene.action
        name = action.name + (f" ({detail})" if detail else "")
        aim = aim_at(target.ref for target in self.targets)
        power = Condition(kind=MAINTAIN, key=action.id, label=name, seconds=seconds, source=self.actor.ref, aim=aim)
        held = [power.but(amount=amount)]
        if self.spontaneous:
            held.append(Condition(kind=psionics.SPONTANEOUS, key=action.id, upheld=True))
        replaced = tuple(condition.id for condition in self._replaced_by_this_use(self.actor))
        return Effect(self.actor.ref, f"maintains {name}", start=tuple(held), end=replaced)

    def maintain_for_duration(self, detail: str = "") -> list[Effect]:
        """A power with a duration is active for that long."""
        duration = self["duration"]
        return [] if duration == "moment" else [self.maintain(TABLES["duration"][duration].span, detail)]

    # Limits and costs

    def free_places(self, member: Sheet) -> int:
        """How many more of this skill's powers can be active, once what this use replaces is let go."""
        held = psionics.maintained(member, self.skill.id)
        freed = len(self._replaced_by_this_use(member)) if member is self.actor else 0
        if freed:
            # A power that was kept up together with it names it as its aim, and ends too.
            freed += sum(condition.aim == self.scene.action.id for condition in held)
        return psionics.active_limit(member, self.skill.id) - len(held) + freed

    def breaches_if_forbidden(self) -> Iterator[str]:
        yield from breaches_if_barred(self.rules, self.power.id)
        for member in self.team:
            if psionics.is_latent(member, self.skill.id):
                yield f"{member.name}'s {self.skill.name} is still Latent."

    def _breaches_of_effort(self, member: Sheet) -> Iterator[str]:
        yield from acting.breaches_if_down(member)
        if self.free_places(member) < 1:
            limit = psionics.active_limit(member, self.skill.id)
            yield (
                f"{member.name} can have {limit} of {self.skill.name}'s powers active in this stance. "
                "Let one go, or keep stiller."
            )

    def costs(self, own_breaches: Iterable[str] = (), *, is_attack: bool = False) -> list[Effect]:
        """A power that goes off by itself takes no effort from the actor: no action, and no free place."""
        making_effort = self.scene.partners if self.spontaneous else self.team
        breaches = list(self.breaches_if_forbidden())
        for member in making_effort:
            breaches += self._breaches_of_effort(member)
        if not self.spontaneous:
            breaches += own_breaches
        costs = self.scene.enforce_limits(breaches)
        for member in making_effort:
            costs += acting.takes_an_action(member, is_attack=is_attack)
        for member in self.team:
            if member.trait(EXHAUSTION):
                step = exhaustion_step(self.skill.id)
                costs.append(Effect(member.ref, f"loses a level of {self.skill.name} until a rest", "cost", (step,)))
        for partner in self.scene.partners:
            costs += ending(partner.ref, "joins in", agreements(partner, self.actor, self.power.id), "cost")
        return costs

    # Plans

    def plan(
        self,
        *after_roll: AfterRoll,
        threshold: Threshold | None = None,
        contests: Sequence[Contest] = (),
        second_roll: str = "",
        bonus: Sequence[Term] = (),
        breaches: Iterable[str] = (),
        dice_set_aside: int = 0,
    ) -> Plan:
        """`second_roll` is the label of a fresh roll after the threshold."""
        roll = self.roll().plus(*bonus)
        roll = replace(roll, level=roll.level - dice_set_aside)
        first, dice_costs = acting.first_roll(self.scene, roll)
        second = None
        if second_roll:
            emergency_dice = self.scene.options.get(acting.SECOND_EMERGENCY_DICE, 0)
            second = acting.with_modifiers(self.scene, replace(roll, label=second_roll), emergency_dice, is_second=True)
        is_attack = any(contest.against for contest in contests)
        if is_attack:
            breaches = [*breaches, *moment.breaches_if_sprinting(self.scene)]
            # Light hinders only the roll that meets the target.
            if second:
                second = second.plus(*moment.light_terms(self.scene))
            else:
                first = first.plus(*moment.light_terms(self.scene))
        last_roll_meets_nothing = not contests and (second or not threshold)
        return Plan(
            self.actor,
            first,
            threshold,
            second,
            contests,
            judge=_any_total_succeeds if last_roll_meets_nothing else None,
            lines=self.lines,
            costs=self.costs(breaches, is_attack=is_attack) + dice_costs,
            refunds=acting.second_roll_refund(self.scene),
            partners=self.scene.partners,
            after_roll=after_roll,
        )

    def plan_that_cannot_fail(self, after_roll: AfterRoll) -> Plan:
        """A roll that is added to Strength, and so does something whatever the dice say."""
        return replace(self.plan(after_roll), judge=lambda total, fumble, boost: "success")


def _any_total_succeeds(total: int, fumble: bool, boost: int) -> Outcome:
    return success_if(total > 0)


def on_success(*items: Line | Effect) -> AfterRoll:
    return lambda rolled: items if rolled.success else ()


def on_success_with_total(results: Callable[[int], Iterable[Line | Effect]]) -> AfterRoll:
    """What a successful roll comes to, worked out from its total."""

    def run(rolled: Rolled) -> Iterable[Line | Effect]:
        return results(rolled.total) if rolled.success else ()

    return run
