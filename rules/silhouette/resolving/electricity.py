"""Electricity, which is met with a Health test and not with armor."""

from dataclasses import dataclass, replace

from rules.conditions import Effect
from rules.results import Line
from rules.silhouette.house import TABLES, Row, Rules
from rules.silhouette.resolving.harm import WOUNDING_GRADES, grade_of, strongest_screen, stunning, wounding
from rules.silhouette.resolving.rolls import Roll, attribute_roll
from rules.silhouette.sheet import Sheet

DAMPENING = "dampening"  # comes off the Intensity of the next electrical attack
HAYWIRE_DAMPENING = "haywire-dampening"  # comes off the multiplier of the next Haywire attack, in vehicle scale
_STEPS = ("shock_flesh", "shock_deep", "shock_death")


@dataclass(frozen=True)
class Shock:
    """The current that a hit sends through one target. `defence.electrified` adds one to a contest."""

    power: int
    adds_margin: bool
    screen: int
    dampening: int
    health_test: Roll | None  # None for a thing, whose harm the GM decides
    ladder: tuple[tuple[int, str], ...]  # the least shortfall that gives each grade, worst first
    ladder_origin: str
    stun_duration: Row | None  # None if it wounds

    @classmethod
    def through(cls, target: Sheet, rules: Rules, power: int, *, adds_margin: bool, only_stuns: bool) -> "Shock":
        health_test = None
        if target.kind == "person":
            # Only a hit calls for it, so a defender's own dice do not cover it.
            health_test = replace(attribute_roll(target, rules, "HEA"), label=f"{target.name}: Health test", by=None)
        worst = "unconscious" if only_stuns else "death"
        ladder = ((rules.shock_death, worst), (rules.shock_deep, "deep"), (rules.shock_flesh, "flesh"), (0, "none"))
        is_usual = all(getattr(rules, step) == Rules.model_fields[step].default for step in _STEPS)
        origin = "default" if is_usual else "house rule"
        duration = TABLES["duration"][rules.shock_stun] if only_stuns else None
        return cls(
            power,
            adds_margin,
            strongest_screen(target),
            target.sum_of(DAMPENING),
            health_test,
            ladder,
            origin,
            duration,
        )

    def intensity(self, margin: int) -> int:
        return max(0, self.power + (margin if self.adds_margin else 0) - self.screen - self.dampening)

    def grade(self, margin: int, health_total: int) -> str:
        if not (intensity := self.intensity(margin)):
            return "dampened" if self.dampening else "screened"
        if self.health_test is None:
            return "shocked"
        return grade_of(self.ladder, max(0, intensity - health_total))

    def intensity_line(self, target: Sheet, margin: int, reveals_stats_of: tuple[str, ...]) -> Line:
        note = f"Strength {self.power} + margin {margin}" if self.adds_margin else f"Electricity {self.power}"
        for name, amount in (("screen", self.screen), ("dampening", self.dampening)):
            if amount:
                note += f" − {name} {amount}"
        if self.health_test is None:
            note += f". The GM says what it does to this {target.kind}"
        label, intensity = f"Intensity on {target.name}", self.intensity(margin)
        return Line(label, intensity, note=note, reveals_stats_of=reveals_stats_of, key="intensity", headline=True)

    def shortfall_line(self, target: Sheet, margin: int, health_total: int, reveals_stats_of: tuple[str, ...]) -> Line:
        intensity = self.intensity(margin)
        worst, deep, flesh = (least for least, _ in self.ladder[:3])
        harms = "Stuns" if self.stun_duration else "Wounds"
        steps = f"{harms} at {flesh}, {deep} and {worst} ({self.ladder_origin})"
        note = f"Intensity {intensity} − {health_total}. {steps}, armor ignored"
        shortfall = max(0, intensity - health_total)
        return Line(f"{target.name} falls short by", shortfall, note=note, reveals_stats_of=reveals_stats_of)

    def effects(self, actor_ref: str, target: Sheet, grade: str) -> list[Effect]:
        if grade not in WOUNDING_GRADES:
            return []
        if self.stun_duration:
            return [stunning(target, grade, self.stun_duration, actor_ref)]
        return [wounding(target, grade)]
