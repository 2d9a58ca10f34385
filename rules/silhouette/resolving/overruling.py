"""The harm that a GM can put in the place of a roll's."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules import actions
from rules.conditions import Condition, Effect, ending
from rules.errors import Refused
from rules.options import Choice, Number
from rules.overruling import Overruling
from rules.results import Result
from rules.silhouette.body import DAMAGED
from rules.silhouette.building.advancement import DICE_SPENT
from rules.silhouette.resolving.harm import CRUMBLING, LEMON_DIE, Harm, stunning, wounding
from rules.silhouette.resolving.plan import Plan, is_defender_feedback
from rules.silhouette.sheet import DEAD, DEEP_WOUND, FLESH_WOUND, STUN, UNCONSCIOUS, WOUND, Sheet

_INJURIES = (WOUND, STUN, UNCONSCIOUS, DEAD, DAMAGED, CRUMBLING, LEMON_DIE)
_PLAIN_BLOW = Harm("blow", 1)
_OPTIONS = [
    Choice(
        "result",
        "Result",
        {
            "keep": "Leave the harm as it is",
            "none": "No harm",
            "flesh": "A Flesh Wound",
            "deep": "A Deep Wound",
            "death": "Dead or destroyed",
            "stun-flesh": "Stunned: a Flesh Wound",
            "stun-deep": "Stunned: a Deep Wound",
            "stun-unconscious": "Knocked out",
            "heal-flesh": "Heal a Flesh Wound",
            "heal-deep": "Heal a Deep Wound",
        },
    ),
    Number("damage", "Or damage", 0, 999_999, help="It acts as this roll's own: Psiweb works out the wound."),
]


def _harm_of(plan: actions.Plan | None, target: Sheet) -> tuple[Harm, str]:
    """The roll's kind of harm and who did it. Where the text gives it no damage, it is a plain blow."""
    if isinstance(plan, Plan) and (harm := plan.harm_to(target.ref)) and harm.kind != "shock":
        return harm, plan.actor.ref
    return _PLAIN_BLOW, ""


def _healing(sheet: Sheet, like: Condition) -> list[Effect]:
    held = [wound for wound in sheet.having(WOUND) if wound.amount == like.amount]
    if not held:
        raise Refused(f"{sheet.name} has no {like.label}.", "result")
    return ending(sheet.ref, f"is healed of a {like.label}", held[:1])


class SilhouetteOverruling(Overruling[Sheet]):
    options = _OPTIONS

    def harm_by_hand(self, plan: actions.Plan | None, then: Sheet, now: Sheet, values: Mapping[str, Any]) -> Result:
        harm, actor_ref = _harm_of(plan, then)
        kind, _, wound = values["result"].rpartition("-")
        if (damage := values["damage"]) is not None:
            if wound not in ("keep", "none"):
                raise Refused("Give a result or damage, not both.", "damage")
            line = harm.damage_line(then, damage, "Set by the GM", (actor_ref, then.ref))
            return Result(lines=(line,), effects=tuple(harm.effects(actor_ref, then, damage)))
        if wound in ("keep", "none"):
            return Result()
        if wound != "death" and now.kind != "person":
            raise Refused(f"{now.name} takes damage, not wounds.", "result")
        if kind == "heal":
            return Result(effects=tuple(_healing(now, FLESH_WOUND if wound == "flesh" else DEEP_WOUND)))
        if kind == "stun":
            return Result(effects=(stunning(now, wound, harm.duration, actor_ref),))
        return Result(effects=(wounding(now, wound),))

    def replaces(self, values: Mapping[str, Any], effect: Effect) -> bool:
        """A wound leaves other harm, such as a fall into a pit, as it is."""
        if effect.role != "harm":
            return False
        if values["damage"] is None and values["result"] == "none":
            return True
        if values["damage"] is None and values["result"].startswith(("keep", "heal")):
            return False
        return any(condition.kind in _INJURIES for condition in effect.start)

    def side_effects(self, effects: Sequence[Effect], rolled: Result) -> set[int]:
        """Feedback, emergency dice given back, and a readied defence that was used up."""
        found, harmed = set(), set()
        for position, effect in enumerate(effects):
            kinds = {condition.kind for condition in effect.start}
            if effect.role == "result" and (kinds & {WOUND, DICE_SPENT} or not (kinds or effect.text)):
                found.add(position)
            elif effect.role == "harm" and effect.target not in harmed:
                # A defender rolls before being hit, so their Feedback is their first harm.
                harmed.add(effect.target)
                if WOUND in kinds and any(is_defender_feedback(line, effect.target) for line in rolled.lines):
                    found.add(position)
        return found


OVERRULING = SilhouetteOverruling()
