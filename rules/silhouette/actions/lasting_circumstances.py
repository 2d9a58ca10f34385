"""Saying once that a perk or flaw applies, so that it counts on defences and initiative too."""

from rules.actions import Action, Step
from rules.conditions import Condition, Effect, ending
from rules.errors import Refused
from rules.options import Flag, Option
from rules.silhouette.house import Rules
from rules.silhouette.resolving.acting import SilhouetteAction, SilhouetteScene
from rules.silhouette.resolving.circumstances import refuse_several_senses
from rules.silhouette.sheet import Sheet
from rules.silhouette.trait_modifiers import CIRCUMSTANCE, circumstantial_modifiers


def _options(sheet: Sheet, rules: Rules) -> list[Option]:
    return [Flag(held.option_id, held.label, default=held.is_lasting) for held in circumstantial_modifiers(sheet)]


def _set(scene: SilhouetteScene) -> Step:
    actor, effects = scene.actor, []
    modifiers = circumstantial_modifiers(actor)
    refuse_several_senses([held for held in modifiers if scene[held.option_id]])
    for held in modifiers:
        key, name = held.trait.key, held.trait.title_with_note
        if not scene[held.option_id]:
            lasting = [condition for condition in actor.having(CIRCUMSTANCE) if condition.key == key]
            effects += ending(actor.ref, f"no longer counts {name}", lasting)
        elif not held.is_lasting:
            condition = Condition(kind=CIRCUMSTANCE, key=key, label=held.label)
            effects.append(Effect(actor.ref, f"counts {name} from now on", start=(condition,)))
    if not effects:
        raise Refused("That is what applies already. Tick what applies now, and untick what no longer does.")
    return Step(effects)


SET_CIRCUMSTANCES: SilhouetteAction = Action(
    "circumstances",
    "Keep a perk or flaw applied",
    "Without a roll",
    "While you face your Phobia, say, tick it here. It then counts unasked on every roll that it could touch, defences "
    "and initiative too, until you end it or a new day starts.",
    _set,
    _options,
    offered=lambda sheet: bool(circumstantial_modifiers(sheet)),
    rolls=False,
)
