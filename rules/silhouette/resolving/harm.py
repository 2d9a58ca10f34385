"""From a margin to damage, from damage to a wound."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import Literal

from rules.conditions import MAX_AMOUNT, Condition, Effect
from rules.results import Line, Tone
from rules.silhouette import body
from rules.silhouette.house import Row
from rules.silhouette.resolving.rolls import Roll
from rules.silhouette.sheet import DEAD, DEEP_WOUND, FLESH_WOUND, STUN, UNCONSCIOUS, Sheet

SCREEN = "screen"
VEHICLE_SCALE = 10
DAMAGE_DICE = Roll("Damage dice", None, 2, "gritty", can_fumble=False)  # the higher of two, and nothing more

GRADES: dict[str, tuple[str, Tone]] = {
    "none": ("A hit, but no wound", "hit"),
    "flesh": ("Flesh Wound", "light"),
    "deep": ("Deep Wound", "heavy"),
    "unconscious": ("Unconscious", "final"),
    "death": ("Instant Death", "final"),
    "stopped": ("Stopped by armor", "hit"),
    "damaged": ("Through the armor", "heavy"),
    "shocked": ("A hit, for the GM to grade", "light"),
}


def wounding(target: Sheet, wound: str, why: str = "") -> Effect:
    """A physical wound: `flesh`, `deep` or `death`."""
    if wound == "death":
        gone = "is killed" if target.kind == "person" else "is destroyed"
        return Effect(target.ref, gone + why, "harm", (Condition(kind=DEAD, label="Instant Death"),))
    condition = FLESH_WOUND if wound == "flesh" else DEEP_WOUND
    return Effect(target.ref, f"takes a {condition.label}{why}", "harm", (condition,))


def stunning(target: Sheet, wound: str, duration: Row | None = None, source: str = "") -> Effect:
    """A stun: `flesh`, `deep` or `unconscious`. With no duration it lasts until the GM ends it."""
    seconds, lasting = (duration.span, f" for {duration.name.lower()}") if duration else (None, "")
    if wound == "unconscious":
        out = Condition(kind=UNCONSCIOUS, label="Unconscious", seconds=seconds, source=source)
        return Effect(target.ref, f"is knocked out{lasting}", "harm", (out,))
    like = FLESH_WOUND if wound == "flesh" else DEEP_WOUND
    stun = like.but(kind=STUN, label=f"Stun: {like.label}", seconds=seconds, source=source)
    return Effect(target.ref, f"is stunned{lasting}: a {like.label}", "harm", (stun,))


def damaging(target: Sheet, amount: int) -> Effect:
    return Effect(target.ref, "is damaged", "harm", (Condition(kind=body.DAMAGED, amount=amount),))


@dataclass(frozen=True)
class Harm:
    """What a hit does.

    A blow, a stun and sabotage do margin × power. Fire and cold (`burn`) and electricity (`shock`) have an Intensity
    of power + margin. Sabotage is counted in vehicle scale.
    """

    kind: Literal["blow", "stun", "sabotage", "burn", "shock"]
    power: int
    duration: Row | None = None

    def screen(self, target: Sheet) -> int:
        strongest = max((screen.amount for screen in target.having(SCREEN)), default=0)
        return {"stun": 0, "sabotage": strongest // VEHICLE_SCALE}.get(self.kind, strongest)

    def damage(self, margin: int, die: int, screen: int) -> int:
        if self.kind in ("burn", "shock"):
            return max(0, self.power + margin - screen) * die
        return margin * max(0, self.power - screen)

    def scale(self, target: Sheet) -> Fraction:
        """What a point of this damage is worth in the target's own scale."""
        return Fraction(
            VEHICLE_SCALE if self.kind == "sabotage" else 1, VEHICLE_SCALE if target.kind == "vehicle" else 1
        )

    def ladder(self, target: Sheet) -> list[tuple[int, str]]:
        """The least damage that gives each grade, worst first."""
        if self.kind == "shock":
            return [(0, "shocked")]
        if target.kind != "person":
            return [(ceil(max(1, target.armor) / self.scale(target)), "damaged"), (0, "stopped")]
        stun = self.kind == "stun"
        flesh, deep, death = body.wound_thresholds(target, 0 if stun else target.armor)
        return [(death, "unconscious" if stun else "death"), (deep, "deep"), (flesh, "flesh"), (0, "none")]

    def lines(self, actor: Sheet, target: Sheet, margin: int, die: int) -> list[Line]:
        screen, reveals_stats_of = self.screen(target), (actor.ref, target.ref)
        damage, less = self.damage(margin, die, screen), f" − screen {screen}" if screen else ""
        intensity = f"Strength {self.power} + margin {margin}{less}"
        if self.kind == "shock":
            note = f"{intensity}. The GM picks the wound, by the book's rules for electricity"
            return [
                Line(
                    f"Intensity on {target.name}",
                    damage,
                    note=note,
                    reveals_stats_of=reveals_stats_of,
                    key="intensity",
                    headline=True,
                )
            ]
        multiplier = f"({self.power}{less})" if screen else self.power
        working = f"Intensity ({intensity}) × {die}" if self.kind == "burn" else f"Margin {margin} × {multiplier}"
        if target.kind == "person":
            death, deep, flesh = (least for least, _ in self.ladder(target)[:3])
            armor = "armor ignored" if self.kind == "stun" else f"armor {target.armor} included"
            working += f". Wounds at {flesh}, {deep} and {death}, {armor}"
        else:
            scaled = f", {float(damage * self.scale(target)):g} in its own scale" if self.scale(target) != 1 else ""
            working += f"{scaled}, against armor {target.armor}. The book's damage tables say what breaks"
        return [
            Line(f"Damage to {target.name}", damage, note=working, reveals_stats_of=reveals_stats_of, headline=True)
        ]

    def effects(self, actor: Sheet, target: Sheet, grade: str, damage: int) -> list[Effect]:
        if grade == "damaged":
            return [damaging(target, min(MAX_AMOUNT, int(damage * self.scale(target))))]
        if grade == "stopped" and self.kind == "sabotage":
            lemon = Condition(kind="lemon-die", label="Lemon Die: roll it now, by the book", amount=1)
            return [Effect(target.ref, "gains a Lemon Die, to be rolled at once", "harm", (lemon,))]
        if grade in ("none", "stopped", "shocked"):
            return []
        return [stunning(target, grade, self.duration, actor.ref) if self.kind == "stun" else wounding(target, grade)]


def grade_of(ladder: Sequence[tuple[int, str]], damage: int) -> str:
    return next(grade for least, grade in ladder if damage >= least)
