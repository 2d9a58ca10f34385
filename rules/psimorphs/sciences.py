"""Sciences and disciplines. The built-in ones and a table's own are made of the same parts."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from rules.actions import MAX_TARGETS
from rules.psimorphs.rankings import ATTRIBUTES, SOURCES, TYPES
from rules.values import Label, Name, Phrase, Value, one_of, signed, slug

Speed = Literal["normal", "quick", "free"]
Small = Annotated[int, Field(ge=0, le=99)]
Change = Annotated[int, Field(ge=-99, le=99)]
OFFENSIVE = ("attack", "hindrance")


class Science(Value):
    id: Label
    name: Name
    description: Phrase = ""
    source: Annotated[str, one_of("power source", SOURCES)]
    type: Annotated[str, one_of("science type", TYPES)] = "attack"
    action: Speed = "normal"
    difficulty: Small = 2
    targets: int = Field(default=1, ge=0, le=MAX_TARGETS)
    uses: Annotated[int, Field(ge=1, le=99)] | None = None
    damage_bonus: Change = 0
    max_damage: Small | None = None
    on_miss: Literal["nothing", "half", "quarter"] = "nothing"
    healing: Small | None = Field(default=None, description="Added to the points to heal, when used as a support.")
    ongoing: Small = 0
    attack_drain: Small = 0
    hindrance_drain: Small = 0
    points_change: Change = Field(default=0, description="To the target's success points, while maintained.")
    defense_change: Change = Field(default=0, description="To the difficulty of harming the target, while maintained.")

    @model_validator(mode="after")
    def _parts_fit(self) -> Self:
        if self.type in OFFENSIVE and not self.targets:
            raise ValueError("An attack or a hindrance needs at least one target")
        if self.type not in OFFENSIVE and (
            self.damage_bonus or self.max_damage is not None or self.on_miss != "nothing"
        ):
            raise ValueError("Only an attack or a hindrance does damage")
        if not self.targets and (self.maintained or self.healing is not None):
            raise ValueError("Healing and maintained effects need at least one target")
        return self

    @property
    def maintained(self) -> bool:
        return any((self.ongoing, self.attack_drain, self.hindrance_drain, self.points_change, self.defense_change))

    @property
    def riders(self) -> list[str]:
        """What it does to each target while it is maintained."""
        riders = {
            f"{self.ongoing} ongoing damage": self.ongoing,
            f"each attack that hurts costs {self.attack_drain} max hp": self.attack_drain,
            f"each hindrance that hurts costs {self.hindrance_drain} max hp": self.hindrance_drain,
            f"{signed(self.points_change)} to success points": self.points_change,
            f"{signed(self.defense_change)} to defenses": self.defense_change,
        }
        return [text for text, amount in riders.items() if amount]

    @property
    def summary(self) -> str:
        parts = {
            f"{SOURCES[self.source]} {self.type}, {self.action} action, difficulty {self.difficulty}": True,
            f"up to {self.targets} targets": self.targets > 1,
            f"{self.uses} a day": self.uses,
            f"damage {signed(self.damage_bonus)}": self.damage_bonus,
            f"at most {self.max_damage} damage to each": self.max_damage is not None,
            f"a miss does {'half' if self.on_miss == 'half' else 'a quarter of'} the points": self.on_miss != "nothing",
            f"as a support, heals the points + {self.healing}": self.healing is not None,
            f"while maintained, {' and '.join(self.riders)}": self.maintained,
        }
        return "; ".join(text for text, applies in parts.items() if applies) + "."


class Discipline(Value):
    id: Label
    name: Name
    description: Phrase = ""
    action: Speed = "free"
    uses: Annotated[int, Field(ge=1, le=99)] | None = None
    only_for: Literal["anyone", "semiboss", "boss"] = "anyone"
    hp_percent: int = Field(default=100, ge=100, le=1000)
    turret_hp: Small = 0
    drain: Small = Field(default=0, description="Max hp that its damage also costs, for the day.")
    quickness: bool = False
    reflexes: bool = False
    points_change: Change = Field(default=0, description="To its own attacks and hindrances, for a round.")
    defense_change: Change = Field(default=0, description="To the difficulty of harming it, for a round.")
    battle: Annotated[str, one_of("attribute", ATTRIBUTES)] | None = None

    @model_validator(mode="after")
    def _one_use(self) -> Self:
        if self.battle and self.stance:
            raise ValueError("A discipline is a battle or a style for a round, not both")
        return self

    @property
    def stance(self) -> bool:
        return bool(self.points_change or self.defense_change)

    @property
    def summary(self) -> str:
        parts = {
            f"{self.action} action": self.battle or self.stance,
            f"{self.uses} a day": self.uses,
            f"{self.hp_percent / 100:g} × hit points": self.hp_percent > 100,
            f"your turrets have {self.turret_hp} more hit points": self.turret_hp,
            f"your damage also costs {self.drain} max hp for the day": self.drain,
            "psi morphs without Lightning Reflexes lose the first round": self.quickness,
            "Lightning Quickness does not cost you the first round": self.reflexes,
            f"for a round, {signed(self.points_change)} to your attacks and hindrances": self.points_change,
            f"for a round, {signed(self.defense_change)} to your defenses": self.defense_change,
            f"an opposed check of {ATTRIBUTES.get(self.battle or '')}: for a round the loser takes the margin off its "
            "sciences, and attacks and hindrances against it gain as much": self.battle,
            f"for a {'boss' if self.only_for == 'boss' else 'semiboss or a boss'}": self.only_for != "anyone",
        }
        text = "; ".join(text for text, applies in parts.items() if applies) or "its effect is for the GM to apply"
        return text[0].upper() + text[1:] + "."


def _pair(name: str, source: str, difficulty: tuple[int, int], targets: int, uses: int, **parts: Any) -> list[Science]:
    """Grades I and II of a science. A part is a pair where the grades differ."""
    return [
        Science(
            id=f"{slug(name)}-{n + 1}",
            name=f"{name} {grade}",
            source=source,
            difficulty=difficulty[n],
            targets=targets,
            uses=uses,
            **{part: value[n] if isinstance(value, tuple) else value for part, value in parts.items()},
        )
        for n, grade in enumerate(("I", "II"))
    ]


def _one(name: str, source: str, difficulty: int, uses: int, **parts: Any) -> Science:
    return Science(id=slug(name), name=name, source=source, difficulty=difficulty, uses=uses, **parts)


KNOWN = {
    science.id: science
    for science in (
        *_pair("Atom Avalanche", "psi-atom", (2, 4), 10, 7, max_damage=(3, 5)),
        *_pair("Buffeting Atoms", "psi-atom", (2, 4), 3, 7, damage_bonus=(0, 2)),
        *_pair("Instant Projectiles", "psi-atom", (2, 4), 2, 7, damage_bonus=(2, 5)),
        *_pair("Biosabotage", "psi-cell", (3, 5), 1, 5, damage_bonus=(3, 5)),
        *_pair("Combat Cells", "psi-cell", (3, 5), 1, 5, damage_bonus=(2, 4), healing=(2, 4)),
        *_pair("Blast Nexus", "psi-energy", (2, 4), 3, 5, damage_bonus=(1, 3)),
        _one("Boomerang Surge", "psi-energy", 5, 3, damage_bonus=2, ongoing=1),
        _one("Disjoining Atoms A", "psi-energy", 5, 5, attack_drain=3),
        _one("Disjoining Atoms B", "psi-energy", 5, 5, hindrance_drain=2),
        _one("Disjoinment A", "psi-energy", 5, 2, action="quick", attack_drain=2),
        _one("Disjoinment B", "psi-energy", 5, 2, action="quick", hindrance_drain=2),
        *_pair("Penetrating Attack", "spec-ops", (2, 4), 1, 5, damage_bonus=(0, 2), on_miss="half"),
        _one("Penetrating Attack: Quick", "spec-ops", 2, 5, on_miss="quarter"),
        *_pair("Quick Strike", "spec-ops", (4, 7), 1, 4, action="quick", damage_bonus=(0, 2)),
    )
}
# The game prints a value for these that looks like a slip. We keep it as printed.
DOUBTFUL = {id: "source" for id in KNOWN if id.startswith("disjoin")} | {"penetrating-attack-quick": "action"}
STANDARD = {
    f"standard-{source}-{type}": Science(
        id=f"standard-{source}-{type}", name=f"Standard {name} {TYPES[type]}", source=source, type=type
    )
    for type in OFFENSIVE
    for source, name in SOURCES.items()
}


def _discipline(name: str, **parts: Any) -> Discipline:
    return Discipline(id=slug(name), name=name, **parts)


DISCIPLINES = {
    discipline.id: discipline
    for discipline in (
        _discipline("Augment Turrets", turret_hp=5),
        _discipline("Lightning Reflexes", reflexes=True),
        _discipline("Combat Style: Aggressive", points_change=2, defense_change=-2),
        _discipline("Battle of Quickness", battle="mobility", uses=1),
        _discipline("Battle of Strength", battle="power", uses=1),
        _discipline("Battle of Wits", battle="intellect", uses=1),
        _discipline("Battle of Words", battle="social", uses=1),
        _discipline("1.5x HP", hp_percent=150, only_for="semiboss"),
        _discipline("2x HP", hp_percent=200, only_for="semiboss"),
        _discipline("Lightning Quickness", quickness=True, only_for="semiboss"),
        _discipline("Nanosolvent", drain=2, only_for="semiboss"),
        _discipline("2.5x HP", hp_percent=250, only_for="boss"),
        _discipline("3x HP", hp_percent=300, only_for="boss"),
        _discipline("Improved Nanosolvent", drain=4, only_for="boss"),
    )
}
