"""The GM damages or repairs a vehicle or an object by hand."""

from rules.actions import Action, Step
from rules.conditions import Condition, Effect, ending
from rules.errors import Refused
from rules.options import Flag, Number, Option
from rules.silhouette.body import ARMOR_LOST, DAMAGE_NAMES, DAMAGED
from rules.silhouette.house import Rules
from rules.silhouette.resolving.acting import SilhouetteAction, SilhouetteScene, is_person
from rules.silhouette.resolving.harm import wounding
from rules.silhouette.resolving.thing_damage import ARMOR_COSTS, armor_loss, damaging, hits_taken
from rules.silhouette.sheet import DEAD, Sheet

_MOST_HITS, _MOST_UNGRADED = 9999, 999_999


def _options(thing: Sheet, rules: Rules) -> list[Option]:
    ungraded = min(_MOST_UNGRADED, thing.sum_of(DAMAGED))
    return [
        *(
            Number(
                grade,
                DAMAGE_NAMES[grade],
                0,
                _MOST_HITS,
                default=hits_taken(thing, grade),
                help=f"Hits, at {cost} armor each.",
            )
            for grade, cost in ARMOR_COSTS.items()
        ),
        Number(
            "damage",
            "Damage with no grade",
            0,
            _MOST_UNGRADED,
            default=ungraded,
            help="It costs no armor.",
            offered=ungraded > 0,
        ),
        Flag("dead", "Destroyed outright", default=bool(thing.having(DEAD))),
    ]


def _set_hits(thing: Sheet, grade: str, hits: int) -> list[Effect]:
    taken = hits_taken(thing, grade)
    if hits >= taken:
        return [damaging(thing, grade, hits - taken)] if hits > taken else []
    mended, to_mend = [], (taken - hits) * ARMOR_COSTS[grade]
    for loss in reversed(thing.having(ARMOR_LOST)):
        if loss.key == grade and to_mend > 0:
            mended.append(loss.id)
            to_mend -= loss.amount
    # One condition can stand for several hits, of which some stay.
    left = (armor_loss(grade, -to_mend // ARMOR_COSTS[grade]),) if to_mend else ()
    return [Effect(thing.ref, f"has {DAMAGE_NAMES[grade]} repaired", start=left, end=tuple(mended))]


def _set_damage(scene: SilhouetteScene) -> Step:
    thing = scene.actor
    effects = [effect for grade in ARMOR_COSTS for effect in _set_hits(thing, grade, scene[grade])]
    if scene["damage"] != min(_MOST_UNGRADED, thing.sum_of(DAMAGED)):
        effects += ending(thing.ref, "" if scene["damage"] else "is repaired", thing.having(DAMAGED))
        if scene["damage"]:
            effects.append(Effect(thing.ref, "is damaged", "harm", (Condition(kind=DAMAGED, amount=scene["damage"]),)))
    if not scene["dead"]:
        effects += ending(thing.ref, "is rebuilt", thing.having(DEAD))
    elif not thing.having(DEAD):
        effects.append(wounding(thing, "death"))
    if not effects:
        raise Refused("That is the damage that it has now.")
    return Step(effects)


SET_DAMAGE: SilhouetteAction = Action(
    "set-damage",
    "Set damage",
    "GM",
    "Damage, repair or destroy an object or a vehicle by hand. Repairs give its armor back.",
    _set_damage,
    _options,
    offered=lambda sheet: not is_person(sheet),
    gm=True,
    rolls=False,
)
