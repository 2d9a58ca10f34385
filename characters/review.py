"""What stands between a sheet and play, and what has changed since the GM approved it."""

import json
from dataclasses import dataclass

from characters.models import Character
from characters.storage import without_table_state
from rules.games import AnyGame
from rules.sheets import ON, Fields, HouseRules, Problem, Sheet, parts


@dataclass(frozen=True)
class Review:
    problems: list[Problem]
    waived: list[tuple[Problem, str]]
    notes: tuple[str, ...]


def brought_from_elsewhere(game: AnyGame, sheet: Sheet, rules: HouseRules) -> list[str]:
    """In words, what the sheet has that a player could not have given a new character at this table."""
    own, usual = game.fields(game.under_rules(sheet, rules)), game.fields(game.blank(sheet.name, rules))
    brought = [
        f"{game.field_name(path)} {value}, not {usual.get(path, 0)}"
        for path, value in own.items()
        if parts(path)[0] in game.gm_fields and value != usual.get(path)
    ]
    if without_table_state(sheet).conditions or getattr(sheet, "purchases", ()):
        brought.append("experience or conditions")
    return brought


def review(character: Character, sheet: Sheet, rules: HouseRules) -> Review:
    judgement = character.game.judge(sheet, rules)
    found = list(judgement.problems)
    if character.seasoned and (brought := brought_from_elsewhere(character.game, sheet, rules)):
        text = f"It brings from elsewhere what only the GM gives here: {'; '.join(brought)}."
        found.append(Problem("seasoned", f"{text} The GM can waive or change this."))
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

    def shown(path: str, value: str, other: str) -> str:
        if parts(path)[0] == "note":  # a player's own words
            return value or "none"
        if value.startswith("{") and other.startswith("{"):  # a custom science or discipline, redefined
            own, others = json.loads(value), json.loads(other)
            return ", ".join(f"{key.replace('_', ' ')} {own[key]}" for key in own if own[key] != others.get(key))
        return "held" if value == ON or value.startswith("{") else value.replace(",", ", ") or "none"

    then, now = character.approved or {}, mechanics(character, sheet)
    changed = [path for path in then | now if then.get(path) != now.get(path)] if then else []
    pairs = {path: (then.get(path, ""), now.get(path, "")) for path in changed}
    return [
        (character.game.field_name(path, new or old), shown(path, old, new), shown(path, new, old))
        for path, (old, new) in pairs.items()
    ]
