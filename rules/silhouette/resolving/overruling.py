"""The harm that a GM can put in the place of a roll's."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from rules import actions
from rules.conditions import Condition, Effect, ending
from rules.errors import Refused
from rules.options import Choice, Flag, Number, Option
from rules.overruling import Overruling
from rules.results import Result
from rules.silhouette.body import ARMOR_LOST, BURNING, DAMAGED
from rules.silhouette.building.advancement import DICE_SPENT
from rules.silhouette.resolving.fire import kindling
from rules.silhouette.resolving.harm import CRUMBLING, LEMON_DIE, Harm, stunning, wounding
from rules.silhouette.resolving.luck import LUCK_KINDS, require_luck, using_luck
from rules.silhouette.resolving.plan import Plan, is_defender_feedback
from rules.silhouette.resolving.thing_damage import ARMOR_MULTIPLES, damaging
from rules.silhouette.sheet import DEAD, DEEP_WOUND, FLESH_WOUND, STUN, UNCONSCIOUS, WOUND, Sheet
from rules.silhouette.wounds import is_treated, wounds_like

_INJURIES = (WOUND, STUN, UNCONSCIOUS, DEAD, ARMOR_LOST, DAMAGED, CRUMBLING, LEMON_DIE)
_PLAIN_BLOW = Harm("blow", 1)
_RESULTS = {
    "keep": "Leave the harm as it is",
    "none": "No harm",
    "flesh": "A Flesh Wound",
    "deep": "A Deep Wound",
    "death": "Dead or destroyed",
    "light": "Light Damage",
    "heavy": "Heavy Damage",
    "overkill": "Overkill",
    "stun-flesh": "Stunned: a Flesh Wound",
    "stun-deep": "Stunned: a Deep Wound",
    "stun-unconscious": "Knocked out",
    "heal-flesh": "Heal a Flesh Wound",
    "heal-deep": "Heal a Deep Wound",
}
_OTHER_OPTIONS = [
    Number("damage", "Or damage", 0, 999_999, help="It acts as this roll's own: Psiweb works out the wound."),
    Flag("burns_on", "The fire burns on", help="For a hit with fire."),
]


def _harm_of(plan: actions.Plan | None, target: Sheet) -> tuple[Harm, str]:
    """The roll's kind of harm and who did it. Where the text gives it no damage, it is a plain blow."""
    if isinstance(plan, Plan) and (harm := plan.harm_to(target.ref)):
        return harm, plan.actor.ref
    return _PLAIN_BLOW, ""


def _stunning(plan: actions.Plan | None, target: Sheet, wound: str) -> Effect:
    """It lasts as long as the roll's own stun would have."""
    harm, actor_ref = _harm_of(plan, target)
    shock = plan.shock_to(target.ref) if isinstance(plan, Plan) else None
    return stunning(target, wound, shock.stun_duration if shock else harm.duration, actor_ref)


def _healing(sheet: Sheet, like: Condition) -> list[Effect]:
    held = wounds_like(sheet, like)
    if not held:
        raise Refused(f"{sheet.name} has no {like.label}.", "result")
    return ending(sheet.ref, f"is healed of a {like.label}", held[:1])


class SilhouetteOverruling(Overruling[Sheet]):
    options = [Choice("result", "Result", _RESULTS), *_OTHER_OPTIONS]

    def options_for(self, kind: str) -> Sequence[Option]:
        if kind == "person":
            fitting = [id for id in _RESULTS if id not in ARMOR_MULTIPLES]
        else:
            fitting = ["keep", "none", "death", "light", "heavy", "overkill"]
        return [Choice("result", "Result", {id: _RESULTS[id] for id in fitting}), *_OTHER_OPTIONS]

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
        if wound in ARMOR_MULTIPLES:
            if now.kind == "person":
                raise Refused(f"{now.name} takes wounds. That is for a vehicle or an object.", "result")
            return Result(effects=(damaging(then, wound),))
        if wound != "death" and now.kind != "person":
            raise Refused(f"{now.name} takes damage, not wounds.", "result")
        if kind == "heal":
            return Result(effects=tuple(_healing(now, FLESH_WOUND if wound == "flesh" else DEEP_WOUND)))
        if kind == "stun":
            return Result(effects=(_stunning(plan, now, wound),))
        return Result(effects=(wounding(now, wound),))

    def aftermath(self, plan: actions.Plan | None, then: Sheet, margin: int, values: Mapping[str, Any]) -> list[Effect]:
        if not values["burns_on"]:
            return []
        harm, _ = _harm_of(plan, then)
        if harm.kind != "burn" or not margin:
            raise Refused(f"No fire hit {then.name} in this roll, so none can burn on.", "burns_on")
        return kindling(then, harm.intensity(margin, harm.screen(then)))

    def replaces(self, values: Mapping[str, Any], effect: Effect) -> bool:
        """A wound leaves other harm, such as a fall into a pit, as it is."""
        if effect.role != "harm":
            return False
        if values["burns_on"] and any(condition.kind == BURNING for condition in effect.start):
            return True
        if values["damage"] is None and values["result"] == "none":
            return True
        if values["damage"] is None and values["result"].startswith(("keep", "heal")):
            return False
        return any(condition.kind in _INJURIES for condition in effect.start)

    def reroll_price(self, actor: Sheet) -> Effect:
        require_luck(actor)
        return using_luck(actor)

    def side_effects(self, effects: Sequence[Effect], rolled: Result) -> set[int]:
        """Feedback, emergency dice given back, Lucky, and a readied defence that was used up."""
        found, harms = set(), Counter[str]()
        for position, effect in enumerate(effects):
            if any(map(is_treated, effect.start)):
                continue
            kinds = {condition.kind for condition in effect.start}
            if effect.role == "result" and (kinds & {WOUND, DICE_SPENT, *LUCK_KINDS} or not (kinds or effect.text)):
                found.add(position)
            elif effect.role == "harm":
                # A defender rolls before being hit, so their Feedback is their first harm.
                harms[effect.target] += 1
                feedback = sum(is_defender_feedback(line, effect.target) for line in rolled.lines)
                if WOUND in kinds and harms[effect.target] <= feedback:
                    found.add(position)
        return found


OVERRULING = SilhouetteOverruling()
