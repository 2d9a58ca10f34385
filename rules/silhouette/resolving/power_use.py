"""One use of a psionic power: all that the powers share, so that each states only what is its own."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from rules.actions import NONE, WAIVE, Action, Step
from rules.conditions import MAINTAIN, Condition, Effect, ending
from rules.errors import Refused
from rules.options import Choice, Flag, Option
from rules.results import Line, Term, nonzero
from rules.silhouette import psionics
from rules.silhouette.house import TABLES, Rules
from rules.silhouette.psionics import Need
from rules.silhouette.resolving import acting
from rules.silhouette.resolving.acting import SilhouetteAction, SilhouetteScene
from rules.silhouette.resolving.plan import AfterRoll, Contest, Plan, Rolled
from rules.silhouette.resolving.rolls import Roll, Threshold, fixed, roll_of
from rules.silhouette.sheet import Sheet, exhaustion_step
from rules.silhouette.skills import SKILLS, SPECIALIZATIONS
from rules.silhouette.traits import EXHAUSTION, POSITIVE, SYNERGY, UNCONTROLLED

AGREED = "synergy"  # a partner's standing agreement to join one roll
Factor = tuple[str, int]
Caps = Callable[[SilhouetteScene, Sheet], Sequence[Factor]]  # what else limits one psionic's level


def specialization_of(action_id: str) -> str:
    return action_id.partition(".")[0]


def agreements(partner: Sheet, leader: Sheet, specialization: str) -> list[Condition]:
    return [c for c in partner.having(AGREED) if (c.aim, c.key) == (leader.ref, specialization)]


def row_option(rules: Rules, id: str, label: str, table: str, default: str | None = None) -> Choice:
    choices = {key: f"{row.name} ({rules.value(table, key)})" for key, row in TABLES[table].items()}
    return Choice(id, label, choices, default=default)


def combine(factors: Sequence[Factor]) -> tuple[tuple[Term, ...], str]:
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
        self.lines = (
            [Line("Level applied", self.level, terms=terms, reveals_stats_of=reveals_stats_of)]
            if len(terms) > 1
            else []
        )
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
            if need.refuses and not need.level(member):
                raise Refused(f"{member.name} needs {need.name} for this.")
        limits = [*caps(self.scene, member), *((need.name, need.level(member)) for need in needs)]
        spontaneous = self.spontaneous and member is self.actor
        level, terms = psionics.level_applied(member, self.skill.id, limits, spontaneous=spontaneous)
        if level < 0:
            raise Refused(f"{member.name} cannot use {self.skill.name} now: {', '.join(map(str, terms))}.")
        return level, terms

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

    def eased(self, threshold: Threshold) -> Threshold:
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
        base = fixed(self.rules, max(0, sum(term.value for term in terms)), reveals_stats_of=(self.actor.ref,))
        return self.eased(replace(base, terms=tuple(terms), note=note))

    def gms_threshold(self) -> Threshold:
        return self.threshold([Term("set by the GM", self.number("threshold"))])

    # What a power leaves behind

    def figure(self, label: str, value: float, unit: str, note: str, key: str = "") -> Line:
        return Line(label, value, unit, note=note, reveals_stats_of=(self.actor.ref,), key=key, headline=True)

    def remark(self, text: str) -> Line:
        return Line(text, reveals_stats_of=(self.actor.ref,), headline=True)

    @property
    def _aim(self) -> str:
        return " ".join(sorted(target.ref for target in self.targets))

    @property
    def _renewed(self) -> list[Condition]:
        """Using a power again on the same targets takes the place of the last use. Force fields add up."""
        same = [c for c in self.actor.having(MAINTAIN) if (c.key, c.aim) == (self.scene.action.id, self._aim)]
        return [] if self.power.id == "force-fields" else same

    def maintain(self, seconds: int | None = None, detail: str = "") -> Effect:
        name = self.scene.action.name + (f" ({detail})" if detail else "")
        held = Condition(
            kind=MAINTAIN, key=self.scene.action.id, label=name, seconds=seconds, source=self.actor.ref, aim=self._aim
        )
        return Effect(self.actor.ref, f"maintains {name}", start=(held,), end=tuple(c.id for c in self._renewed))

    @property
    def room(self) -> int:
        """How many more of this skill's powers can be active, once what this use replaces is let go."""
        held = psionics.maintained(self.actor, self.skill.id)
        replaced = [c for c in held if c in self._renewed or (self._renewed and c.aim == self.scene.action.id)]
        return psionics.active_limit(self.actor, self.skill.id) - len(held) + len(replaced)

    def _breaches(self, extra: Iterable[str]) -> Iterator[str]:
        for member in self.team:
            yield from acting.unfit(member)
        if self.room < 1:
            limit = psionics.active_limit(self.actor, self.skill.id)
            yield (
                f"{self.actor.name} can have {limit} of {self.skill.name}'s powers active in this stance. "
                "Let one go, or keep stiller."
            )
        yield from extra

    def costs(self, breaches: Iterable[str] = ()) -> list[Effect]:
        costs = []
        if not self.spontaneous:
            costs += self.scene.enforce_limits(self._breaches(breaches)) + acting.takes_an_action(self.actor)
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
        *sequels: AfterRoll,
        gate: Threshold | None = None,
        contests: Sequence[Contest] = (),
        second: str = "",
        bonus: Sequence[Term] = (),
        breaches: Iterable[str] = (),
    ) -> Plan:
        """`second` is the label of a fresh roll after the threshold. A roll that nothing opposes needs a total."""
        roll = self.roll().plus(*bonus)
        first, spent = acting.adjusted(self.scene, roll)
        again, spent_again = None, list[Effect]()
        if second:
            again, spent_again = acting.adjusted(self.scene, replace(roll, label=second), "emergency_dice_second")
        sized = not contests and (second or not gate)
        return Plan(
            self.actor,
            first,
            gate,
            again,
            contests,
            passes=(lambda total, fumble, boost: total > 0) if sized else None,
            lines=self.lines,
            costs=self.costs(breaches) + spent,
            second_costs=spent_again,
            partners=self.scene.partners,
            sequels=sequels,
        )

    def sure_plan(self, sequel: AfterRoll) -> Plan:
        """A roll that is added to Strength, and so does something whatever the dice say."""
        return replace(self.plan(sequel), passes=lambda total, fumble, boost: True)


def on_success(*items: Line | Effect) -> AfterRoll:
    return lambda rolled: items if rolled.success else ()


def with_total(sequel: Callable[[int], Iterable[Line | Effect]]) -> AfterRoll:
    """What a successful roll comes to, worked out from its total."""

    def run(rolled: Rolled) -> Iterable[Line | Effect]:
        return sequel(rolled.total) if rolled.success else ()

    return run


POWERS: dict[str, SilhouetteAction] = {}
Build = Callable[[PowerUse], Plan | Step]
Options = Sequence[Option] | Callable[[Sheet, Rules], Sequence[Option]]
Needs = Sequence[Need] | Callable[[SilhouetteScene], Sequence[Need]]


def power(
    id: str,
    effect: str,
    about: str,
    options: Options = (),
    targets: tuple[int, int] = NONE,
    *,
    needs: Needs = (),
    instead: bool = False,
    caps: Caps = lambda scene, member: (),
    twice: bool = False,
    tactics: Callable[[Sheet], Sequence[Mapping[str, Any]]] = lambda sheet: (),
    rolls: bool = True,
    ruling: str = "",
    default: str = "",
) -> Callable[[Build], Build]:
    """Enters a power, or one effect of it, in the catalogue.

    `needs` are further skills that cap it; with `instead` they take the place of the specialization's own.
    `twice` marks a power that can take a second roll.
    """
    specialization = SPECIALIZATIONS[specialization_of(id)]

    def all_options(sheet: Sheet, rules: Rules) -> list[Option]:
        uncontrolled = specialization.skill in sheet.trait_skills(UNCONTROLLED)
        return [
            *(options(sheet, rules) if callable(options) else options),
            *(acting.roll_options(sheet) if rolls else [WAIVE]),
            *([acting.emergency_option(sheet, "emergency_dice_second", "Emergency dice, second roll")] * twice),
            Flag("spontaneous", "It goes off by itself, at full level", gm=True, offered=uncontrolled),
        ]

    def enter(build: Build) -> Build:
        def plan(scene: SilhouetteScene) -> Plan | Step:
            own = () if instead else psionics.prerequisite(specialization.id)
            return build(PowerUse(scene, [*own, *(needs(scene) if callable(needs) else needs)], caps))

        POWERS[id] = Action(
            id,
            specialization.name + (f": {effect}" if effect else ""),
            SKILLS[specialization.skill].name,
            about,
            plan,
            all_options,
            targets,
            lambda sheet: sheet.has_power(specialization.id),
            rolls=rolls,
            tactics=tactics,
            joint=rolls,
            ruling=ruling,
            default=default,
        )
        return build

    return enter
