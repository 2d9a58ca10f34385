"""The scene format: one roll, self-contained, as the log keeps it and the command line reads it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

from pydantic import ConfigDict, Field, StrictInt

from rules.actions import MAX_TARGETS, Plan, Scene
from rules.courses import Course
from rules.defences import Defence
from rules.dice import GivenDice, RandomDice
from rules.errors import RulesError
from rules.games import GAMES, read_sheet, write_sheet
from rules.results import Odds, Result
from rules.sheets import Sheet
from rules.upgrades import SCENE
from rules.values import Value

AnyScene = Scene[Any, Any]


def plan_of(scene: AnyScene, defences: Mapping[str, Defence]) -> Plan:
    """`defences` are by their characters' refs. A target with none does what it would unasked."""
    if strangers := defences.keys() - {target.ref for target in scene.targets}:
        raise RulesError(f"There is a defence for “{min(strangers)}”, which is not a target.", "defences")
    plan = scene.action.plan(scene)
    chosen = {ref: defence for ref, defence in defences.items() if defence != Defence()}
    return GAMES[scene.actor.game].defended(plan, scene.rules, chosen) if chosen else plan


class SceneFile(Value):
    model_config = ConfigDict(title="Scene")
    version: Literal[2] = Field(default=2, description="A scene that names none is read as version 1.")
    name: Any = Field(default=None, description="Ignored.")
    expect: Any = Field(default=None, description="Ignored.")
    actor: dict[str, Any]
    targets: list[dict[str, Any]] = Field(default=[], max_length=MAX_TARGETS)
    partners: list[dict[str, Any]] = Field(default=[], max_length=MAX_TARGETS)
    vehicle: dict[str, Any] | None = None
    action: str
    options: dict[str, Any] = {}
    defences: dict[str, Defence] = Field(
        default={}, max_length=MAX_TARGETS, description="By each target's `ref`, or “target 1” and so on."
    )
    course: Course | None = Field(default=None, description="Where it went at a table with places, and with whom.")
    rules: dict[str, Any] = {}
    dice: list[StrictInt] | None = Field(default=None, max_length=2000)

    def stage(self) -> AnyScene:
        def read(data: dict[str, Any], ref: str) -> Sheet:
            try:
                sheet = read_sheet(data)
            except RulesError as error:
                raise RulesError(f"{ref}: {error}") from None
            if sheet.game != self.actor["game"]:
                raise RulesError(f"{ref}: This sheet is of another game than the actor's.")
            return sheet.but(ref=sheet.ref or ref)

        actor = read(self.actor, "actor")
        targets = [read(data, f"target {n}") for n, data in enumerate(self.targets, 1)]
        partners = [read(data, f"partner {n}") for n, data in enumerate(self.partners, 1)]
        vehicle = read(self.vehicle, "vehicle") if self.vehicle else None
        game = GAMES[actor.game]
        rules = game.rules_type.read(self.rules)
        action = game.action(self.action, actor, rules, vehicle)
        return replace(action.stage(actor, targets, self.options, rules, partners, vehicle), course=self.course)

    def resolve(self, scene: AnyScene) -> Result:
        plan = plan_of(scene, self.defences)
        if self.dice is None:
            return plan.resolve(RandomDice())
        dice = GivenDice(self.dice)
        result = plan.resolve(dice)
        dice.finish()
        return result


def read_scene(data: Any) -> SceneFile:
    return SceneFile.read(SCENE.upgraded(data))


def write_scene(scene: AnyScene, faces: Sequence[int], defences: Mapping[str, Defence] | None = None) -> dict[str, Any]:
    """Notes and the XP ledger change no roll, and private notes must not travel, so they are left out."""

    def write(sheet: Sheet) -> dict[str, Any]:
        data = write_sheet(GAMES[sheet.game].for_scene(sheet))
        for part in (data, data.get("driver", {})):
            for key in ("notes", "private_notes", "science_names", "descriptions", "purchases"):
                part.pop(key, None)
        return data

    data = {
        "version": SCENE.version,
        "actor": write(scene.actor),
        "targets": [write(target) for target in scene.targets],
        "action": scene.action.id,
        "options": {id: value for id, value in scene.options.items() if value is not None},
        "dice": list(faces),
    }
    extras = {
        "partners": [write(partner) for partner in scene.partners],
        "vehicle": scene.vehicle and write(scene.vehicle),
        "defences": {ref: each.model_dump(exclude_defaults=True) for ref, each in (defences or {}).items()},
        "course": scene.course and scene.course.model_dump(mode="json", exclude_defaults=True),
        "rules": scene.rules.model_dump(mode="json", exclude_defaults=True),
    }
    return data | {key: value for key, value in extras.items() if value}


def result_json(result: Result) -> dict[str, Any]:
    data: dict[str, Any] = {"outcome": result.outcome, **result.figures()}
    if result.fumble is not None:
        data["fumble"] = result.fumble
    keys = ("outcome", "margin", "damage", "wound", "noticed")
    if result.verdicts:
        data["targets"] = [{k: getattr(v, k) for k in keys if getattr(v, k) is not None} for v in result.verdicts]
    return data


def odds_json(odds: Odds | None) -> dict[str, Any]:
    return {
        "success": str(odds.success) if odds and odds.success is not None else None,
        "outcomes": [{part.label: str(part.chance) for part in s.slices} for s in (odds.spreads if odds else ())],
    }
