"""`psiweb check`, `resolve` and `odds`: the engine on files, with no database."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from exchange.formats import CAMPAIGN_VERSION, LOG_VERSION, CampaignFile, LogFile
from rules.errors import Refused, RulesError
from rules.games import GAMES, check_header, read_sheet
from rules.results import Line, percent
from rules.scenes import AnyScene, SceneFile, odds_json, result_json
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
    return f"  {line}"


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
    data = odds_json(odds) | {line.key: line.value for line in plan.preview() if line.key}
    chance = "nothing to pass or fail" if success is None else f"{percent(success)} ({success})"
    parts = (f"  {part.label}: {percent(part.chance)}" for spread in spreads for part in spread.slices)
    return Report(data, [f"{_heading(scene)}: {chance}", *map(_line, plan.preview()), *parts])


def resolve(item: Any) -> Report:
    return _scene_report(item, _resolved, {})


def odds(item: Any) -> Report:
    return _scene_report(item, _odds, {"success": "0"})


def scenes_in(items: list[Any]) -> list[Any]:
    """The items, or if the file is a GM's export of a log or a campaign, its rolls."""
    export = items[0] if len(items) == 1 and isinstance(items[0], dict) else {}
    if (kind := str(export.get("format")).removeprefix("psiweb-")) not in ("log", "campaign"):
        return items
    check_header(export, export["format"], LOG_VERSION if kind == "log" else CAMPAIGN_VERSION, kind)
    if not (scenes := [e.scene for e in (LogFile if kind == "log" else CampaignFile).read(export).entries if e.scene]):
        raise RulesError("This holds no rolls to replay. Only a GM's export does.")
    return scenes
