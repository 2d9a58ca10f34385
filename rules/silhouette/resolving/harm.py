"""From a margin to damage, from damage to a wound."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import Literal

from rules.conditions import Condition, Effect
from rules.results import Line, NoHarm, Tone
from rules.silhouette import body
from rules.silhouette.gear.protection import armor_in_words, total_armor
from rules.silhouette.house import Row
from rules.silhouette.resolving.rolls import Roll
from rules.silhouette.resolving.thing_damage import ARMOR_MULTIPLES, damaging
from rules.silhouette.sheet import DEAD, DEEP_WOUND, FLESH_WOUND, STUN, UNCONSCIOUS, Sheet

SCREEN, CRUMBLING, LEMON_DIE = "screen", "crumbling", "lemon-die"
VEHICLE_SCALE = 10
DAMAGE_DICE = Roll("Damage dice", None, 2, "gritty", can_fumble=False)  # the higher of two, and nothing more

GRADES: dict[str, tuple[str, Tone]] = {
    "none": ("A hit, but no wound", "hit"),
    "flesh": ("Flesh Wound", "light"),
    "deep": ("Deep Wound", "heavy"),
    "unconscious": ("Unconscious", "final"),
    "death": ("Instant Death", "final"),
    "stopped": ("Stopped by armor", "hit"),
    "light": ("Light Damage", "light"),
    "heavy": ("Heavy Damage", "heavy"),
    "overkill": ("Overkill", "final"),
    "shocked": ("A hit, for the GM to grade", "light"),
    "screened": ("Stopped by a screen", "hit"),
    "dampened": ("Dampened to nothing", "hit"),
}
WOUNDING_GRADES = ("flesh", "deep", "unconscious", "death")  # mildest first


def worse_grade(first: str, second: str) -> str:
    """Of what a blow and its current each do. If neither wounds, it is the first."""
    wounds = [grade for grade in (first, second) if grade in WOUNDING_GRADES]
    return max(wounds, key=WOUNDING_GRADES.index, default=first)


def wound_named(target: Sheet, grade: str) -> str:
    """A hit's grade as a result gives it."""
    if grade in WOUNDING_GRADES or grade in ARMOR_MULTIPLES:
        return grade
    return "none" if target.kind == "person" or grade == "shocked" else "stopped"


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


def strongest_screen(target: Sheet) -> int:
    return max([0, *(screen.amount for screen in target.having(SCREEN))])


def crumbling_damage(structure: Sheet, crumbling: Condition) -> int:
    """A round's damage, less the screen that is up now. The condition's key is the roll that multiplies Strength."""
    roll = int(crumbling.key) if crumbling.key.isdecimal() else 0
    return max(0, crumbling.amount - max(1, roll) * strongest_screen(structure))


@dataclass(frozen=True)
class Harm:
    """What a hit does.

    Fire (`burn`) and cold (`freeze`) have an Intensity of power + margin. The rest do margin × power.
    Sabotage is counted in vehicle scale. Structural damage (`crumble`) falls again each round.
    """

    kind: Literal["blow", "stun", "sabotage", "crumble", "burn", "freeze"]
    power: int
    duration: Row | None = None
    burns_on: bool = False
    object_scale: int = 1  # the house rule
    dampening: int = 0  # comes off the multiplier, as a screen does

    @property
    def has_intensity(self) -> bool:
        return self.kind in ("burn", "freeze")

    def intensity(self, margin: int, screen: int) -> int:
        return max(0, self.power + margin - screen)

    def screen(self, target: Sheet) -> int:
        if self.kind == "stun":
            return 0
        if self.kind == "sabotage":
            return strongest_screen(target) // VEHICLE_SCALE
        return strongest_screen(target) + self.dampening

    def damage(self, margin: int, die: int, screen: int) -> int:
        if self.has_intensity:
            return self.intensity(margin, screen) * die
        return margin * max(0, self.power - screen)

    def scale(self, target: Sheet) -> Fraction:
        """What a point of this damage is worth in the target's own scale."""
        divisor = {"vehicle": VEHICLE_SCALE, "object": self.object_scale}.get(target.kind, 1)
        return Fraction(VEHICLE_SCALE if self.kind == "sabotage" else 1, divisor)

    def ladder(self, target: Sheet) -> list[tuple[int, str]]:
        """The least damage that gives each grade, worst first. Only a screen brings a hit down to no damage."""
        if target.kind != "person":
            armor = max(1, body.armor_left(target)) / self.scale(target)
            through = [(ceil(multiple * armor), grade) for grade, multiple in ARMOR_MULTIPLES.items()]
            return [*through, (1, "stopped"), (0, "dampened" if self.dampening else "screened")]
        stun = self.kind == "stun"
        flesh, deep, death = body.wound_thresholds(target, 0 if stun else total_armor(target))
        return [(death, "unconscious" if stun else "death"), (deep, "deep"), (flesh, "flesh"), (0, "none")]

    def grade(self, target: Sheet, damage: int) -> str:
        return grade_of(self.ladder(target), damage)

    def stopped_by(self, target: Sheet, margin: int, die: int) -> NoHarm | None:
        """What kept a hit from doing harm, if anything did. A hit can also be too weak by itself."""
        dealt = self.damage(margin, die, self.screen(target))
        harmful = (*WOUNDING_GRADES, *ARMOR_MULTIPLES)
        if self.grade(target, dealt) in harmful:
            return None
        is_screened = self.screen(target) and not dealt
        if is_screened or self.grade(target, self.damage(margin, die, 0)) in harmful:
            return "dampening" if self.dampening else "screen"
        if target.kind != "person":
            return "armor" if body.armor_left(target) else None
        return "armor" if self.kind != "stun" and dealt >= body.wound_thresholds(target, 0)[0] else None

    def line(self, target: Sheet, margin: int, die: int, reveals_stats_of: tuple[str, ...]) -> Line:
        screen = self.screen(target)
        damage = self.damage(margin, die, screen)
        cuts = {"screen": screen - self.dampening, "dampening": self.dampening}
        less = "".join(f" − {name} {amount}" for name, amount in cuts.items() if amount)
        intensity = f"Strength {self.power} + margin {margin}{less}"
        multiplier = f"({self.power}{less})" if screen else self.power
        working = f"Intensity ({intensity}) × {die}" if self.has_intensity else f"Margin {margin} × {multiplier}"
        return self.damage_line(target, damage, working, reveals_stats_of)

    def damage_line(self, target: Sheet, damage: int, working: str, reveals_stats_of: tuple[str, ...]) -> Line:
        """The damage, with its working and what it is measured against."""
        if target.kind == "person":
            death, deep, flesh = (least for least, _ in self.ladder(target)[:3])
            armor = "armor ignored" if self.kind == "stun" else f"{armor_in_words(target)} included"
            working += f". Wounds at {flesh}, {deep} and {death}, {armor}"
        else:
            scaled = f", {float(damage * self.scale(target)):g} in its own scale" if self.scale(target) != 1 else ""
            light = max(1, body.armor_left(target))
            steps = f"Light at {light}, Heavy at {2 * light} and Overkill at {3 * light}"
            working += f"{scaled}, against armor {body.armor_left(target)}: {steps}. The GM says what breaks"
        revealed = tuple(dict.fromkeys(reveals_stats_of))
        return Line(f"Damage to {target.name}", damage, note=working, reveals_stats_of=revealed, headline=True)

    def effects(self, actor_ref: str, target: Sheet, damage: int, margin: int = 0) -> list[Effect]:
        """`margin` is 0 for damage that the GM gives, from which no screen is taken."""
        grade = self.grade(target, damage)
        if self.kind == "crumble":
            return self._crumbling(actor_ref, target, damage, margin)
        if grade in ARMOR_MULTIPLES:
            return [damaging(target, grade)]
        if grade == "stopped" and self.kind == "sabotage":
            lemon = Condition(kind=LEMON_DIE, label="Lemon Die: roll it now, by the book", amount=1)
            return [Effect(target.ref, "gains a Lemon Die, to be rolled at once", "harm", (lemon,))]
        if grade not in WOUNDING_GRADES:
            return []
        return [stunning(target, grade, self.duration, actor_ref) if self.kind == "stun" else wounding(target, grade)]

    def _crumbling(self, actor_ref: str, target: Sheet, damage: int, margin: int) -> list[Effect]:
        unscreened = margin * self.power if margin else damage
        if not unscreened:
            return []
        label = f"Crumbling: {unscreened} a round"
        held = Condition(kind=CRUMBLING, key=str(margin), label=label, amount=unscreened, source=actor_ref, upheld=True)
        if not damage:
            return [Effect(target.ref, "will crumble once its screen is gone", "harm", (held,))]
        if (grade := self.grade(target, damage)) not in ARMOR_MULTIPLES:
            return [Effect(target.ref, "is shaken, but holds", "harm", (held,))]
        hit = damaging(target, grade)
        return [Effect(target.ref, f"begins to crumble and {hit.text}", "harm", (*hit.start, held))]


def grade_of(ladder: Sequence[tuple[int, str]], damage: int) -> str:
    return next(grade for least, grade in ladder if damage >= least)
