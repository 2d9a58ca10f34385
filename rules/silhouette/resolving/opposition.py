"""What a target sets against a skill roll or an attribute test."""

from dataclasses import dataclass, replace

from rules.defences import Threat
from rules.errors import Refused
from rules.options import Choice, Option
from rules.results import Line
from rules.silhouette import body
from rules.silhouette.house import Rules
from rules.silhouette.resolving.acting import SilhouetteScene
from rules.silhouette.resolving.contests import Contest
from rules.silhouette.resolving.defence import resisting_terms
from rules.silhouette.resolving.rolls import Roll, Threshold, attribute_roll, listed_roll
from rules.silhouette.sheet import Sheet
from rules.silhouette.skills import ATTRIBUTES, ORDINARY_SKILLS

TESTED_ATTRIBUTES = ATTRIBUTES | {"HEA": "Health"}
RESISTANCES = {id: skill.name for id, skill in ORDINARY_SKILLS.items()} | {
    id: f"{name} test" for id, name in TESTED_ATTRIBUTES.items()
}
# Any other skill or attribute meets itself.
USUAL_RESISTANCE = {
    "stealth": "notice",
    "sleight-of-hand": "notice",
    "disguise": "notice",
    "forgery": "notice",
    "demolition-traps": "notice",
    "notice": "stealth",
    "investigation": "stealth",
    "combat-sense": "stealth",
    "interrogation": "WIL",
    "seduction": "WIL",
    "leadership": "WIL",
    "animal-handling": "WIL",
    "archery": "defense",
    "gunnery": "defense",
    "heavy-weapons": "defense",
    "small-arms": "defense",
    "throwing": "defense",
    "APP": "WIL",
    "INF": "WIL",
}
# The target does not know that these are being tried.
UNSEEN = frozenset(
    {"stealth", "sleight-of-hand", "disguise", "forgery", "demolition-traps", "notice", "investigation", "combat-sense"}
)

# The lists are the same for every target, so that they say nothing of a sheet that the roller may not see.
OPPOSITION_OPTIONS: list[Option] = [
    Choice("against", "The target resists with", {"": "What is usual for this roll", **RESISTANCES}, needs_target=True),
    Choice(
        "target_knows",
        "The target",
        {"": "Knows of it unless it is furtive", "yes": "Knows of the attempt", "no": "Does not know of the attempt"},
        help="Sneaking, faking and searching are furtive. A player is not told of a furtive roll against them.",
        rare=True,
        needs_target=True,
    ),
]


@dataclass(frozen=True)
class Opposition:
    contest: Contest
    line: Line  # what the target resists with, which the roller knows even of a closed sheet


def resisting_roll(resister: Sheet, rules: Rules, resistance: str) -> Roll:
    if resistance in TESTED_ATTRIBUTES:
        return attribute_roll(resister, rules, resistance)
    return listed_roll(resister, rules, resistance)


def _against(target: Sheet, rules: Rules, resistance: str) -> Roll | Threshold:
    """A vehicle resists by its driver. Someone who is out cold has only their Health."""
    resister = target if target.kind == "person" else body.active_driver(target)
    if resister is None:
        raise Refused(
            f"{target.name} has nobody to resist for it. Roll with no target, against a threshold.", "targets"
        )
    if body.is_out(resister) and resistance != "HEA":
        return Threshold(0, f"{target.name} cannot resist", reveals_stats_of=(target.ref,))
    roll = resisting_roll(resister, rules, resistance).plus(*resisting_terms(target))
    revealed = tuple(dict.fromkeys((target.ref, resister.ref)))
    return replace(roll, label=f"{target.name}: {roll.label}", reveals_stats_of=revealed)


def opposition(scene: SilhouetteScene, rolled: str, threshold: Threshold | None) -> Opposition:
    """`rolled` is the id of the actor's skill or attribute. A threshold must be beaten as well as the target."""
    actor, (target,) = scene.actor, scene.targets
    if target.ref == actor.ref:
        raise Refused(f"{actor.name} cannot resist their own roll. Choose someone else, or no target.", "targets")
    resistance = scene["against"] or USUAL_RESISTANCE.get(rolled, rolled)
    unaware = scene["target_knows"] == "no" or (not scene["target_knows"] and rolled in UNSEEN)
    line = Line(
        f"Against {RESISTANCES[resistance]}{'' if scene['against'] else ', by default'}. A draw goes to {target.name}.",
        reveals_stats_of=(actor.ref,),
        headline=True,
    )
    against = _against(target, scene.rules, resistance)
    has_a_say = isinstance(against, Roll) and target.kind == "person"
    threat = Threat(kind="contest", resisted_with=resistance) if has_a_say else None
    return Opposition(Contest(target, against, threshold, covert=unaware, threat=threat), line)
