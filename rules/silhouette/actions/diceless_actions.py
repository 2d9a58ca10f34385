"""What happens without dice: stances, consent, and the GM's word on wounds."""

from rules.actions import ONE, WAIVE, Action, Step
from rules.conditions import ROUND, WAIVER, Condition, Effect, ending
from rules.errors import Refused
from rules.options import Choice, Flag, Number, Option
from rules.silhouette import body, psionics
from rules.silhouette.actions.boarding import BOARDING
from rules.silhouette.actions.lasting_circumstances import SET_CIRCUMSTANCES
from rules.silhouette.actions.set_damage import SET_DAMAGE
from rules.silhouette.actions.set_fire import SET_FIRE
from rules.silhouette.actions.table_steps import AWARD_OPTIONS, awarding_xp
from rules.silhouette.active_powers import WAVED_THROUGH, excess_powers
from rules.silhouette.house import Rules
from rules.silhouette.paces import PACE
from rules.silhouette.powers.telepathic import GUARDED, WILLING
from rules.silhouette.resolving import acting
from rules.silhouette.resolving.acting import SilhouetteAction, SilhouetteScene
from rules.silhouette.resolving.harm import wounding
from rules.silhouette.resolving.power_use import AGREED
from rules.silhouette.resolving.rolls import EXTRA_ACTIONS
from rules.silhouette.sheet import DEAD, DEEP_WOUND, FLESH_WOUND, STUN, UNCONSCIOUS, Sheet
from rules.silhouette.skills import PSIONIC_SKILLS, SPECIALIZATIONS
from rules.silhouette.traits import SYNERGY
from rules.silhouette.wounds import wounds_like
from rules.values import counted

_OWN, _GM = "Without a roll", "GM"


def _replacing(sheet: Sheet, text: str, condition: Condition) -> Effect:
    return Effect(sheet.ref, text, start=(condition,), end=tuple(old.id for old in sheet.having(condition.kind)))


def _stance(scene: SilhouetteScene) -> Step:
    """A stance with no room for every power is allowed: its player is then asked which to let go."""
    actor, name = scene.actor, psionics.STANCES[scene["stance"]]
    stance = Condition(kind=psionics.STANCE, key=scene["stance"], label=name)
    breaches = []
    if stance.key == "immobile" and psionics.maintains(actor, psionics.FLIGHT):
        breaches.append(f"{actor.name} is flying, and must land to keep immobile.")
    excess = excess_powers(actor.with_conditions((*actor.conditions, stance)))
    if excess and (scene[WAIVE.id] or actor.having(WAIVER)):
        breaches += [f"{actor.name} {each.reason}." for each in excess]
        stance = stance.but(amount=WAVED_THROUGH)
    change = _replacing(actor, f"is now {name.lower()}", stance)
    chosen_pace = [held for held in actor.having(PACE) if held.seconds is None]
    return Step([*scene.enforce_limits(breaches), change, *ending(actor.ref, "", chosen_pace)])


def _declare(scene: SilhouetteScene) -> Step:
    actor, extra = scene.actor, counted(scene["count"], "extra action")
    declared = Condition(kind=EXTRA_ACTIONS, label=extra, amount=scene["count"], seconds=ROUND, source=actor.ref)
    return Step([_replacing(actor, f"takes {extra} this round", declared)])


def _let_in(scene: SilhouetteScene) -> Step:
    consent = Condition(kind=WILLING, label="Lets a telepath in", aim=scene.targets[0].ref)
    return Step([Effect(scene.actor.ref, "will not resist their Telepathy", start=(consent,))])


def _close_mind(scene: SilhouetteScene) -> Step:
    actor, guarded = scene.actor, Condition(kind=GUARDED, label="Resists all Telepathy")
    ended = tuple(old.id for old in actor.having(WILLING, GUARDED))
    return Step([Effect(actor.ref, "will resist all Telepathy", start=(guarded,), end=ended)])


def _agree_options(sheet: Sheet, rules: Rules) -> list[Option]:
    held = {id: power.name for id, power in SPECIALIZATIONS.items() if sheet.has_power(id)}
    return [Choice("power", "Power", held)]


def _agree(scene: SilhouetteScene) -> Step:
    actor, (leader,), name = scene.actor, scene.targets, SPECIALIZATIONS[scene["power"]].name
    if leader.ref == actor.ref:
        raise Refused("Choose someone else to lead.", "targets")
    agreed = Condition(kind=AGREED, key=scene["power"], aim=leader.ref, label=f"Will join in {name}")
    return Step([_replacing(actor, f"will join in their next {name}", agreed)])


def _wound_options(sheet: Sheet, rules: Rules) -> list[Option]:
    return [
        Number("flesh", "Flesh Wounds", 0, 20, default=len(wounds_like(sheet, FLESH_WOUND))),
        Number("deep", "Deep Wounds", 0, 20, default=len(wounds_like(sheet, DEEP_WOUND))),
        Flag("dead", "Dead", default=bool(sheet.having(DEAD))),
    ]


def _set_wounds(scene: SilhouetteScene) -> Step:
    actor, effects = scene.actor, []
    for size, like in (("flesh", FLESH_WOUND), ("deep", DEEP_WOUND)):
        held = wounds_like(actor, like)
        effects += [wounding(actor, size)] * (scene[size] - len(held))
        healed = held[scene[size] :]
        effects += ending(actor.ref, f"is healed of {counted(len(healed), like.label)}", healed)
    if scene["dead"] and not actor.having(DEAD):
        effects.append(wounding(actor, "death"))
    if not scene["dead"]:
        effects += ending(actor.ref, "lives", actor.having(DEAD))
    if not effects:
        raise Refused("Those are the wounds that they have now.")
    return Step(effects)


def _end_stun(scene: SilhouetteScene) -> Step:
    if not (stuns := scene.actor.having(STUN, UNCONSCIOUS)):
        if body.is_stable(scene.actor):
            raise Refused(
                f"{scene.actor.name} is not stunned, and comes round once their wounds heal or you lower them."
            )
        raise Refused(f"{scene.actor.name} is not stunned.")
    return Step(ending(scene.actor.ref, "is no longer stunned", stuns))


def _is_psionic(sheet: Sheet) -> bool:
    return any(map(sheet.skill, PSIONIC_SKILLS))


STEPS: list[SilhouetteAction] = [
    Action(
        "stance",
        "Change stance",
        _OWN,
        "In combat you can keep up as many of a skill's powers as its Complexity. At a walk it is one more, "
        "and immobile two. If you then hold too many, you are asked which to let go.",
        _stance,
        lambda sheet, rules: [Choice("stance", "Stance", psionics.STANCES, default=psionics.stance(sheet)), WAIVE],
        offered=_is_psionic,
        rolls=False,
        ruling="Until you say otherwise you are in combat during an encounter, and walking outside one.",
    ),
    Action(
        "extra-actions",
        "Declare extra actions",
        _OWN,
        "Each extra action is −1 on all your rolls this round. In an encounter, "
        "those that you take are counted anyway.",
        _declare,
        lambda sheet, rules: [Number("count", "Extra actions", 1, 9, default=1)],
        offered=acting.is_person,
        rolls=False,
    ),
    SET_CIRCUMSTANCES,
    Action(
        "let-in",
        "Let a telepath in",
        _OWN,
        "You will not resist the target's Telepathy until you end this.",
        _let_in,
        targets=ONE,
        offered=acting.is_person,
        rolls=False,
    ),
    Action(
        "close-mind",
        "Close your mind",
        _OWN,
        "You will resist all Telepathy, even Mental Communication, until you end this.",
        _close_mind,
        offered=acting.is_person,
        rolls=False,
    ),
    Action(
        "synergy",
        "Agree to a Synergy roll",
        _OWN,
        "Join the target's next use of a power that you share. The best level and attribute count, with +1 for each "
        "who joins.",
        _agree,
        _agree_options,
        ONE,
        lambda sheet: bool(sheet.trait(SYNERGY)) and any(map(sheet.has_power, SPECIALIZATIONS)),
        rolls=False,
        ruling="The leader's other modifiers count. Each one's own Exhaustion and Feedback apply.",
    ),
    *BOARDING,
    Action(
        "set-wounds",
        "Set wounds",
        _GM,
        "Add or heal physical wounds by hand.",
        _set_wounds,
        _wound_options,
        offered=acting.is_person,
        gm=True,
        rolls=False,
    ),
    Action(
        "end-stun",
        "End a stun",
        _GM,
        "Clears stun wounds and brings the character round.",
        _end_stun,
        offered=acting.is_person,
        gm=True,
        rolls=False,
    ),
    SET_DAMAGE,
    SET_FIRE,
    Action(
        "award-xp",
        "Award XP",
        _GM,
        "Give this character experience to spend.",
        lambda scene: Step(awarding_xp(scene.actor, scene.options)),
        lambda sheet, rules: AWARD_OPTIONS,
        offered=acting.is_person,
        gm=True,
        rolls=False,
    ),
]
