"""Light Damage, Heavy Damage and Overkill, which are to a vehicle or an object what wounds are to a person."""

from collections import Counter

from rules.conditions import Condition, Effect
from rules.silhouette import body
from rules.silhouette.sheet import DEAD, Sheet

ARMOR_MULTIPLES = {"overkill": 3, "heavy": 2, "light": 1}  # what the damage must reach, worst first
ARMOR_COSTS = {"light": 1, "heavy": 2}


def hits_taken(thing: Sheet, grade: str) -> int:
    return thing.sum_of(body.ARMOR_LOST, grade) // ARMOR_COSTS[grade]


def armor_loss(grade: str, hits: int = 1) -> Condition:
    lost = ARMOR_COSTS[grade] * hits
    return Condition(kind=body.ARMOR_LOST, key=grade, amount=lost, label=f"{body.DAMAGE_NAMES[grade]}: armor −{lost}")


def damaging(thing: Sheet, grade: str, hits: int = 1) -> Effect:
    """`light`, `heavy` or `overkill`."""
    if grade == "overkill":
        return Effect(thing.ref, "is destroyed by Overkill", "harm", (Condition(kind=DEAD, label="Overkill"),))
    loss = armor_loss(grade, hits)
    text = f"takes {body.DAMAGE_NAMES[grade]}" + (f" {hits} times" if hits > 1 else "")
    if loss.amount >= max(1, body.armor_left(thing)) and not body.is_destroyed(thing):
        text += ", which destroys it"
    return Effect(thing.ref, text, "harm", (loss,))


def worn_down(thing: Sheet, damage: int, times: int) -> list[Effect]:
    """The same damage, in the thing's own scale, again and again, each time against the armor that is left."""
    if not damage or body.is_destroyed(thing):
        return []
    armor, hits = max(1, body.armor_left(thing)), Counter[str]()
    while hits.total() < times and 0 < armor <= damage:
        grade = next(grade for grade, multiple in ARMOR_MULTIPLES.items() if damage >= multiple * armor)
        hits[grade] += 1
        armor -= ARMOR_COSTS.get(grade, armor)
    effects = []
    for grade, count in hits.items():
        effects.append(damaging(thing, grade, count))
        thing = thing.with_conditions((*thing.conditions, *effects[-1].start))
    return effects
