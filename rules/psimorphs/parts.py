"""The parts of a science and of a discipline, as the options of their editor."""

from collections.abc import Mapping
from typing import Any

from rules.actions import MAX_TARGETS
from rules.options import Choice, Flag, Number, Option, Text
from rules.psimorphs.rankings import ATTRIBUTES, SOURCES, TYPES
from rules.psimorphs.sciences import Discipline, Science
from rules.values import NAME_LENGTH

_NAMING = [Text("name", "Name", NAME_LENGTH, default=""), Text("description", "Description", 500, default="")]
_SPEEDS = {"normal": "Normal", "quick": "Quick", "free": "Free"}
_USES = Number("uses", "Uses a day", 1, 99, help="Empty: no limit.")
_NO_BATTLE = "none"


def _amount(id: str, label: str, help: str = "", low: int = 0) -> Number:
    return Number(id, label, low, 99, default=0, help=help)


PARTS: dict[str, list[Option]] = {
    "sciences": [
        *_NAMING,
        Choice("source", "Power source", SOURCES),
        Choice("type", "Type", TYPES),
        Choice("action", "Action", _SPEEDS),
        Number("difficulty", "Difficulty", 0, 99, default=2),
        Number("targets", "Targets, at most", 0, MAX_TARGETS, default=1),
        _USES,
        _amount("damage_bonus", "Damage bonus", "For an attack or a hindrance.", -99),
        Number("max_damage", "Most damage to each", 0, 99, help="Empty: no limit."),
        Choice("on_miss", "A miss does", {"nothing": "Nothing", "half": "Half the points", "quarter": "A quarter"}),
        Number(
            "healing", "Healing bonus", 0, 99, help="It heals the points plus this, as a support. Empty: no healing."
        ),
        _amount("ongoing", "Ongoing damage", "While maintained."),
        _amount("attack_drain", "Max hp lost to each attack", "While maintained."),
        _amount("hindrance_drain", "Max hp lost to each hindrance", "While maintained."),
        _amount("points_change", "Change to the target's success points", "While maintained.", -99),
        _amount("defense_change", "Change to the target's defenses", "While maintained.", -99),
    ],
    "disciplines": [
        *_NAMING,
        Choice("action", "Action", _SPEEDS, default="free"),
        _USES,
        Choice(
            "only_for", "Who may take it", {"anyone": "Anyone", "semiboss": "Semibosses and bosses", "boss": "Bosses"}
        ),
        Choice("battle", "An opposed check of", {_NO_BATTLE: "None", **ATTRIBUTES}),
        _amount("points_change", "Change to your attacks and hindrances", "For a round.", -99),
        _amount("defense_change", "Change to your defenses", "For a round.", -99),
        Number("hp_percent", "Hit points, in per cent", 100, 1000, default=100),
        _amount("turret_hp", "Hit points added to your turrets"),
        _amount("drain", "Max hp that your damage also costs"),
        Flag("quickness", "Psi morphs lose the first round"),
        Flag("reflexes", "You never lose the first round"),
    ],
}


def assemble(family: str, id: str, values: Mapping[str, Any]) -> Science | Discipline:
    if family == "sciences":
        return Science.read({**values, "id": id}, located=False)
    battle = None if values["battle"] == _NO_BATTLE else values["battle"]
    return Discipline.read({**values, "id": id, "battle": battle}, located=False)
