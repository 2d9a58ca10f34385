"""`psiweb check`, `resolve` and `odds`: the engine on files, with no database."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import IO, Any

from exchange.campaign_files.reading import holds_campaign, read_campaign
from exchange.exports.log_format import LogFile
from rules.errors import Refused, RulesError
from rules.files import each, read_items
from rules.games import GAMES, read_sheet
from rules.results import Line, percent
from rules.scenes import AnyScene, SceneFile, odds_json, plan_of, read_scene, result_json
from rules.sheets import Sheet
from rules.upgrades import LOG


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


def _scene_report(
    item: Any, report: Callable[[SceneFile, AnyScene], Report], refused: dict[str, Any], *, from_export: bool
) -> Report:
    """A roll in an export was sound when it was made. If a rule has changed and it no longer fits, it is refused."""
    if not isinstance(item, dict) or "format" in item:
        raise RulesError("This is not a scene, which has an “actor” and an “action”. For a sheet, use `psiweb check`.")
    file = read_scene(item)
    try:
        return report(file, file.stage())
    except RulesError as error:
        if not (from_export or isinstance(error, Refused)):
            raise
        return Report({"outcome": "refused", "reason": str(error), **refused}, [f"Refused: {error}"])


def _resolved(file: SceneFile, scene: AnyScene) -> Report:
    result = file.resolve(scene)
    cast = (scene.actor.driver, scene.vehicle, scene.actor, *scene.targets, *scene.partners)
    names = {sheet.ref: sheet.name for sheet in cast if sheet}
    effects = [f"{names[effect.target]} {effect.text}" for effect in result.effects if effect.text]
    working = [_line(line) for line in result.lines]
    text = [
        _heading(scene) + (f": {result.outcome}" if result.outcome else ""),
        *working,
        *(f"  {e}." for e in effects),
    ]
    return Report(result_json(result) | {"working": [line.strip() for line in working], "effects": effects}, text)


def _odds(file: SceneFile, scene: AnyScene) -> Report:
    plan = plan_of(scene, file.defences)
    odds = plan.odds()
    success, spreads = (odds.success, odds.spreads) if odds else (None, ())
    data = odds_json(odds) | {line.key: line.value for line in plan.preview() if line.key}
    chance = "nothing to pass or fail" if success is None else f"{percent(success)} ({success})"
    parts = (f"  {part.label}: {percent(part.chance)}" for spread in spreads for part in spread.slices)
    return Report(data, [f"{_heading(scene)}: {chance}", *map(_line, plan.preview()), *parts])


def resolve(item: Any, from_export: bool = False) -> Report:
    return _scene_report(item, _resolved, {}, from_export=from_export)


def odds(item: Any, from_export: bool = False) -> Report:
    return _scene_report(item, _odds, {"success": "0"}, from_export=from_export)


def opened(path: Path) -> IO[bytes]:
    """Readers look ahead, so what comes through a pipe is read into memory."""
    file = path.open("rb")
    if file.seekable():
        return file
    with file:
        return BytesIO(file.read())


def _replayed(scenes: Iterable[Any], report: Callable[[Any, bool], Report]) -> Iterator[Report]:
    number = 0
    for number, scene in enumerate(filter(None, scenes), 1):
        try:
            yield report(scene, True)
        except RulesError as error:
            raise RulesError(f"roll {number}: {error}") from None
    if not number:
        raise RulesError("This holds no rolls to replay. Only a GM's export does.")


def scene_reports(file: IO[bytes], report: Callable[[Any, bool], Report]) -> Iterable[Report]:
    """One for each scene of the file, or if it is a GM's export of a log or a campaign, for each of its rolls."""
    if holds_campaign(file):
        return _replayed((record.get("scene") for record in read_campaign(file).records), report)
    items = read_items(file.read())
    if len(items) == 1 and isinstance(items[0], dict) and items[0].get("format") == LOG.name:
        return _replayed((entry.scene for entry in LogFile.read(LOG.upgraded(items[0])).entries), report)
    return each(items, lambda item: report(item, False))
