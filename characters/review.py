"""What stands between a sheet and play, and what has changed since the GM approved it."""

from dataclasses import dataclass

from characters.models import Character
from rules.sheets import ON, Fields, HouseRules, Problem, Sheet, parts

_SEASONED = Problem("seasoned", "It brings experience or conditions from elsewhere. Ask the GM to waive this.")


@dataclass(frozen=True)
class Review:
    problems: list[Problem]
    waived: list[tuple[Problem, str]]
    notes: tuple[str, ...]


def review(character: Character, sheet: Sheet, rules: HouseRules) -> Review:
    judgement = character.game.judge(sheet, rules)
    found = list(judgement.problems)
    if character.seasoned:
        found.append(_SEASONED)
    return Review(
        [problem for problem in found if problem.id not in character.waivers],
        [(problem, character.waivers[problem.id]) for problem in found if problem.id in character.waivers],
        judgement.notes,
    )


def mechanics(character: Character, sheet: Sheet) -> Fields:
    game = character.game
    return {path: value for path, value in game.fields(sheet).items() if parts(path)[0] not in game.descriptive}


def since_approval(character: Character, sheet: Sheet) -> list[tuple[str, str, str]]:
    """Each field that differs: its name, what was approved, and what it is now."""

    def shown(value: str) -> str:
        return "held" if value == ON or value.startswith("{") else value.replace(",", ", ") or "none"

    then, now = character.approved or {}, mechanics(character, sheet)
    changed = [path for path in then | now if then.get(path) != now.get(path)] if then else []
    return [(character.game.field_name(path), shown(then.get(path, "")), shown(now.get(path, ""))) for path in changed]
