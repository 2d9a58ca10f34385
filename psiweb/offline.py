"""`psiweb check`, `resolve` and `odds`: the engine on files, with no database."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from rules.errors import Refused, RulesError
from rules.games import GAMES, read_sheet
from rules.results import Line, percent
from rules.scenes import AnyScene, SceneFile, result_json
from rules.sheets import Sheet


@dataclass(frozen=True)
class Report:
    data: dict[str, Any]
    text: list[str]
    passed: bool = True


def check(sheet: Sheet) -> Report:
    game = GAMES[sheet.game]
    judgement = game.judge(sheet, game.rules_for(sheet))
    problems = [problem.text for problem in judgement.problems]
    text = [
        f"{sheet.name}: {'not legal' if problems else 'legal'}",
        *(f"  {name.replace('_', ' ')}: {_plain(value)}" for name, value in judgement.figures.items()),
        *(f"  Problem: {problem}" for problem in problems),
        *(f"  Note: {note}" for note in judgement.notes),
    ]
    data = {"name": sheet.name, "legal": not problems, "problems": problems, "notes": list(judgement.notes)}
    return Report(data | judgement.figures, text, not problems)


def check_item(item: Any) -> Report:
    return check(read_sheet(item))


def _plain(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} {number}" for name, number in value.items())
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value)


def _line(line: Line) -> str:
    dice = f" [{' '.join(str(die.face) for die in line.dice)}]" if line.dice else ""
    value = f": {line.shown}" if line.shown else ""
    return f"  {line.label}{dice}{value}{' FUMBLE' * line.fumble}" + (f" = {line.working}" if line.working else "")


def _heading(scene: AnyScene) -> str:
    targets = ", ".join(target.name for target in scene.targets)
    return f"{scene.actor.name}: {scene.action.name}" + (f" on {targets}" if targets else "")


def _scene_report(item: Any, report: Callable[[SceneFile, AnyScene], Report], refused: dict[str, Any]) -> Report:
    if not isinstance(item, dict) or "format" in item:
        raise RulesError("This is not a scene, which has an “actor” and an “action”. For a sheet, use `psiweb check`.")
    file = SceneFile.read(item)
    try:
        return report(file, file.stage())
    except Refused as refusal:
        return Report({"outcome": "refused", "reason": str(refusal), **refused}, [f"Refused: {refusal}"])


def _resolved(file: SceneFile, scene: AnyScene) -> Report:
    result = file.resolve(scene)
    names = {sheet.ref: sheet.name for sheet in (scene.actor, *scene.targets, *scene.partners)}
    effects = [f"{names[effect.target]} {effect.text}" for effect in result.effects if effect.text]
    working = [_line(line) for line in result.lines]
    text = [
        _heading(scene) + (f": {result.outcome}" if result.outcome else ""),
        *working,
        *(f"  {e}." for e in effects),
    ]
    return Report(result_json(result) | {"working": [line.strip() for line in working], "effects": effects}, text)


def _odds(file: SceneFile, scene: AnyScene) -> Report:
    plan = scene.action.plan(scene)
    odds = plan.odds()
    success, spreads = (odds.success, odds.spreads) if odds else (None, ())
    data = {
        "success": None if success is None else str(success),
        **{line.key: line.value for line in plan.preview() if line.key},
        "outcomes": [{part.label: str(part.chance) for part in spread.slices} for spread in spreads],
    }
    chance = "nothing to pass or fail" if success is None else f"{percent(success)} ({success})"
    parts = (f"  {part.label}: {percent(part.chance)}" for spread in spreads for part in spread.slices)
    return Report(data, [f"{_heading(scene)}: {chance}", *map(_line, plan.preview()), *parts])


def resolve(item: Any) -> Report:
    return _scene_report(item, _resolved, {})


def odds(item: Any) -> Report:
    return _scene_report(item, _odds, {"success": "0"})


def each(items: list[Any], report: Callable[[Any], Report]) -> Iterator[Report]:
    for number, item in enumerate(items, 1):
        try:
            yield report(item)
        except RulesError as error:
            raise RulesError(f"item {number}: {error}" if len(items) > 1 else str(error)) from None
