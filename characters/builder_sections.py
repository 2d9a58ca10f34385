"""The builder shows one short section at a time. Each knows its own problems, and they know their fields."""

from collections.abc import Sequence
from dataclasses import dataclass

from characters.builder import control_id
from rules.sheets import Problem


@dataclass(frozen=True)
class Section:
    id: str
    title: str
    icon: str
    template: str
    fields: tuple[str, ...] = ()  # how its fields' paths begin. Of two sections that match, the earlier has the field

    def has(self, field: str) -> bool:
        return any(f"{field}/".startswith(f"{beginning}/") for beginning in self.fields)


NOTES = Section("notes", "Notes", "notebook-pen", "characters/builder/notes.html")
FINISH = Section("finish", "Finish", "flag", "characters/builder/finish.html")


@dataclass(frozen=True)
class PlacedProblem:
    text: str
    section_id: str
    control_id: str


@dataclass(frozen=True)
class ShownSection:
    section: Section
    previous: Section | None
    next: Section | None
    problems: list[PlacedProblem]


def place_problems(sections: Sequence[Section], problems: Sequence[Problem]) -> list[PlacedProblem]:
    """One that no field can cure belongs to the last section."""
    placed = []
    for problem in problems:
        section_id = next((section.id for section in sections if section.has(problem.field)), FINISH.id)
        placed.append(PlacedProblem(problem.text, section_id, control_id(problem.field)))
    return placed


def show_sections(sections: Sequence[Section], problems: Sequence[PlacedProblem]) -> list[ShownSection]:
    neighbours = zip(sections, [None, *sections], [*sections[1:], None], strict=False)
    return [
        ShownSection(section, previous, next, [problem for problem in problems if problem.section_id == section.id])
        for section, previous, next in neighbours
    ]
