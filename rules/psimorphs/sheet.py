"""A Psi Morphs sheet, and the hit points that its conditions leave."""

from functools import partial
from math import ceil
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules import sheets
from rules.own_words import OwnWords
from rules.psimorphs.house import MAX_HP, MAX_LEVEL, Rules
from rules.psimorphs.rankings import ATTRIBUTES, RANKINGS, SOURCES, STRENGTHS, TYPES
from rules.psimorphs.sciences import DISCIPLINES, KNOWN, STANDARD, Discipline, Science, Small
from rules.sheets import Status
from rules.values import Label, Phrase, one_of, unknown

DAMAGE, DRAIN = "damage", "drain"  # healing is damage below 0
KINDS = {
    "psi-morph": "Psi morph",
    "soldier": "Insectobot soldier",
    "semiboss": "Insectobot semiboss",
    "boss": "Insectobot boss",
    "turret": "Turret",
}
INSECTOBOTS = ("soldier", "semiboss", "boss")

Source = Annotated[str, one_of("power source", SOURCES)]
Strength = Annotated[str, one_of("inner strength", STRENGTHS)]


class Sheet(sheets.Sheet):
    always_written = ("level", "max_hp", *RANKINGS)

    game: Literal["psi-morphs"] = "psi-morphs"
    kind: Literal["psi-morph", "soldier", "semiboss", "boss", "turret"] = "psi-morph"
    level: int = Field(default=1, ge=0, le=MAX_LEVEL)
    max_hp: int = Field(default=20, ge=1, le=MAX_HP, description="Before disciplines.")
    sources: tuple[Source, ...] = tuple(SOURCES)
    science_types: tuple[Annotated[str, one_of("science type", TYPES)], ...] = tuple(TYPES)
    defenses: tuple[Source, ...] = tuple(SOURCES)
    attributes: tuple[Annotated[str, one_of("attribute", ATTRIBUTES)], ...] = tuple(ATTRIBUTES)
    inner_strength: tuple[Strength, ...] = tuple(STRENGTHS)
    pools: dict[Strength, Small] = {}
    sciences: tuple[Label, ...] = Field(default=(), max_length=100, description="Those beyond the standard eight.")
    disciplines: tuple[Label, ...] = Field(default=(), max_length=100)
    custom_sciences: tuple[Science, ...] = Field(default=(), max_length=100)
    custom_disciplines: tuple[Discipline, ...] = Field(default=(), max_length=100)
    science_names: dict[Label, Label] = Field(default={}, max_length=300, description="The player's own, by id.")
    descriptions: dict[Label, Phrase] = Field(default={}, max_length=300, description="The player's own, by id.")
    driver: "Sheet | None" = Field(default=None, description="Whose turret it is.")

    @model_validator(mode="after")
    def _ids_exist(self) -> Self:
        for what, ids, known, custom in (
            ("science", self.sciences, KNOWN, self.custom_sciences),
            ("discipline", self.disciplines, DISCIPLINES, self.custom_disciplines),
        ):
            for id in ids:
                if id not in known:
                    raise ValueError(unknown(what, id, known))
            for own in custom:
                if not own.id.startswith("custom-"):
                    raise ValueError(f"The id of a custom {what} begins with “custom-”")
        return self

    def rank(self, ranking: str, item: str) -> int:
        """0 for primary to 3 for lowest. What a faulty ranking leaves out is lowest."""
        order: tuple[str, ...] = getattr(self, ranking)
        return min(3, order.index(item)) if item in order else 3

    def all_sciences(self, rules: Rules) -> list[Science]:
        standard = {
            "difficulty": rules.standard_difficulty,
            "action": rules.standard_action,
            "targets": rules.standard_targets,
            "uses": rules.standard_uses,
        }
        own = [KNOWN[id] for id in self.sciences]
        return [*own, *self.custom_sciences, *(science.but(**standard) for science in STANDARD.values())]

    def own_words(self, science: Science) -> OwnWords:
        name = self.science_names.get(science.id, "")
        return OwnWords("" if name == science.name else name, self.descriptions.get(science.id, ""))

    def all_disciplines(self) -> list[Discipline]:
        return [*(DISCIPLINES[id] for id in self.disciplines), *self.custom_disciplines]

    @property
    def full_hp(self) -> int:
        percent = max((discipline.hp_percent for discipline in self.all_disciplines()), default=100)
        turret = sum(discipline.turret_hp for discipline in self.driver.all_disciplines()) if self.driver else 0
        return self.max_hp * percent // 100 + turret

    @property
    def hit_points(self) -> tuple[int, int]:
        """What is left, and today's maximum. Replayed in order, so overkill and overhealing leave no trace."""
        left = top = self.full_hp
        for condition in self.conditions:
            if condition.kind == DAMAGE:
                left -= condition.amount
            elif condition.kind == DRAIN:
                top = max(0, top - condition.amount)
            if not 0 <= left <= top:
                left = max(0, min(top, left))
        return left, top


class StandIn(Sheet):
    """Nobody in particular: whatever is asked of a ranking is in one place, the third unless `ranks` says another."""

    ranks: dict[str, int] = {}

    def rank(self, ranking: str, item: str) -> int:
        return self.ranks.get(ranking, 2)


def status(sheet: Sheet) -> Status:
    left, top = sheet.hit_points
    detail = f"{left} of {top} hp"
    with_figures = partial(Status, detail=detail, percent_left=ceil(100 * left / sheet.full_hp))
    if not left:
        return with_figures("Down", "down")
    if left == sheet.full_hp:
        return with_figures("Unhurt", "well")
    return with_figures("Hurt", "light") if 2 * left > sheet.full_hp else with_figures("Badly hurt", "heavy")
