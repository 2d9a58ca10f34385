"""The powers of Telepathy."""

from collections.abc import Sequence
from dataclasses import replace

from rules.actions import ANY, ONE, SOME, Action
from rules.conditions import DAY, MINUTE, Condition, Effect, ending
from rules.errors import Refused
from rules.options import Choice, Number, Option
from rules.results import Line, Term
from rules.silhouette import body
from rules.silhouette.house import TABLES, Rules
from rules.silhouette.mind_links import MENTAL_COMMUNICATION
from rules.silhouette.powers.compelling import WHO_KNOWS_RULING, compelling, compulsion_options
from rules.silhouette.powers.telepathic import effect_factor, reach_minds, telepathy_options
from rules.silhouette.resolving import acting
from rules.silhouette.resolving.acting import SilhouetteAction, SilhouetteScene
from rules.silhouette.resolving.catalogue import POWERS, power
from rules.silhouette.resolving.contests import Contest, Save
from rules.silhouette.resolving.harm import Harm, stunning
from rules.silhouette.resolving.plan import Plan
from rules.silhouette.resolving.power_use import PowerUse, on_success
from rules.silhouette.resolving.rolls import Threshold, attribute_roll, fixed_threshold, listed_roll
from rules.silhouette.sheet import Sheet
from rules.silhouette.skills import SPECIALIZATIONS

TRICKED = "tricked"
_INTENSITY = {"minor": 1, "strong": 2, "intense": 3}


@power(
    "mind-reading",
    "",
    "Overhear what someone is thinking, or dig for what they remember. For a memory, the duration is how long a "
    "stretch of it you read.",
    telepathy_options(
        meanings={
            "basic": "present thoughts",
            "strong": "recent or weighty memories",
            "near-complete": "faint or old memories",
            "absolute": "a search for nothing in particular",
        }
    ),
    ONE,
    targetless_with="willing",
    rolls_twice=True,
    ruling="Only listening to present thoughts keeps the power active for the duration.",
    target_kinds=("person",),
)
def mind_reading(use: PowerUse) -> Plan:
    tricks = [trick for trick in use.actor.having(TRICKED) if trick.aim in (target.ref for target in use.targets)]
    effect, basic = effect_factor(use), use.factor("effect", "basic", "effect")
    if tricks and len({trick.aim for trick in tricks}) == len(use.targets) and effect[1] > basic[1]:
        effect = ("effect (basic, after the trick)", basic[1])
    held = use.maintain_for_duration() if effect[1] <= basic[1] else []
    plan = reach_minds(use, use.remark("What you hear comes from the GM, in private."), *held, effect=effect)
    return replace(plan, costs=[*plan.costs, *ending(use.actor.ref, "", tricks, "cost")])


def _trick(scene: SilhouetteScene) -> Plan:
    acting.require_target_kinds(scene, "person", because="only a person can be tricked")
    actor, (target,) = scene.actor, scene.targets
    if body.is_out(target):
        raise Refused(f"{target.name} is in no state to be talked to.", "targets")
    roll, spent = acting.first_roll(scene, listed_roll(actor, scene.rules, "social-sciences", acting=True))
    against = replace(listed_roll(target, scene.rules, "social-sciences"), label=f"{target.name}: Social Sciences")
    trick = Condition(kind=TRICKED, label="Has steered someone's thoughts", aim=target.ref, seconds=10 * MINUTE)
    return Plan(
        actor,
        roll,
        contests=[Contest(target, against, covert=True, notices=False)],
        costs=scene.enforce_limits(acting.breaches_if_down(actor)) + acting.takes_an_action(actor) + spent,
        after_roll=[on_success(Effect(actor.ref, "can read the answer as a Basic effect", start=(trick,)))],
    )


POWERS["mind-reading.trick"] = Action(
    "mind-reading.trick",
    "Mind Reading: steer their thoughts",
    "Telepathy",
    "Talk someone into thinking of what you want to know, with Social Sciences against theirs. "
    "Your next reading of them is then only a Basic effect.",
    _trick,
    lambda sheet, rules: acting.roll_options(sheet),
    ONE,
    lambda sheet: sheet.has_power("mind-reading"),
    target_kinds=("person",),
    default="The thought stays for ten minutes.",
)


@power(
    "empathy",
    "",
    "Feel what someone feels, and at greater depth roughly why, though never names or particulars.",
    telepathy_options(
        meanings={"basic": "the strongest feeling", "powerful": "every feeling", "near-complete": "their causes"}
    ),
    ONE,
    targetless_with="willing",
    rolls_twice=True,
    ruling="The causes of feelings are the next level above Powerful.",
    target_kinds=("person",),
)
def empathy(use: PowerUse) -> Plan:
    return reach_minds(use, use.remark("What they feel comes from the GM, in private."), *use.maintain_for_duration())


@power(
    "empathic-projection",
    "",
    "Press a feeling on someone. They act on it unless a Willpower test matches the effect level.",
    telepathy_options(
        *compulsion_options("feeling", "The feeling", "dread of the cellar"),
        Number("already_felt", "They feel it already", 0, 3, default=0, help="The GM's penalty to their test."),
    ),
    ONE,
    rolls_twice=True,
    ruling=WHO_KNOWS_RULING,
    target_kinds=("person",),
)
def empathic_projection(use: PowerUse) -> Plan:
    def save(target: Sheet) -> Save:
        roll = attribute_roll(target, use.rules, "WIL").plus(Term("already felt", -use.number("already_felt")))
        return Save(
            replace(roll, label=f"{target.name}: WIL test against the feeling"),
            Threshold(effect_factor(use)[1], "To shake it off", match_passes=True, reveals_stats_of=(use.actor.ref,)),
            "success",
            Effect(target.ref, "acts on the feeling"),  # no condition: their own sheet must not tell them
            cancels_hit=True,
        )

    plan = reach_minds(use, *use.maintain_for_duration(), save=save)
    return compelling(use, plan, "Feeling", use["feeling"])


@power(
    MENTAL_COMMUNICATION,
    "",
    "Link minds to share ideas, words or pictures. Each person after the second raises the effect by 1. "
    "If it lasts longer than a moment, those in it can talk in the chat.",
    telepathy_options(
        Number("people", "People, if more than you and your targets", 2, 100, default=2),
        meanings={"poor": "ideas", "basic": "speech", "strong": "pictures and sensations"},
        willing=True,
    ),
    ANY,
    rolls_twice=True,
    ruling="Targets are taken to be willing, unless they have closed their minds.",
    target_kinds=("person",),
)
def mental_communication(use: PowerUse) -> Plan:
    (name, level), people = effect_factor(use), max(use.number("people"), 1 + len(use.targets))
    effect = (name + (f" for {people} people" if people > 2 else ""), level + people - 2)
    remark = "The link is open."
    if use["duration"] == "moment":
        remark = "The link lasts a moment. A longer one opens a channel in the chat."
    return reach_minds(use, use.remark(remark), *use.maintain_for_duration(), effect=effect)


@power(
    "domination",
    "",
    "Make someone obey one order. It breaks if the deed turns out to go deeper against them than you allowed for.",
    telepathy_options(
        *compulsion_options("order", "The order", "drop the gun"),
        meanings={
            "basic": "what they would do anyway",
            "powerful": "what they would not",
            "complete": "what they never would",
        },
        other_levels=False,
    ),
    ONE,
    rolls_twice=True,
    ruling=WHO_KNOWS_RULING,
    target_kinds=("person",),
)
def domination(use: PowerUse) -> Plan:
    level = TABLES["effect"][use["effect"]].name
    plan = reach_minds(
        use, use.remark(f"The order holds, as far as a {level} effect can."), *use.maintain_for_duration(level)
    )
    return compelling(use, plan, "Order", use["order"])


@power(
    "mental-illusion",
    "",
    "Make someone see, hear or feel what is not there. It does no damage, but a false injury can make them faint.",
    telepathy_options(
        Number("senses", "Senses", 1, 10, default=1),
        Choice("intensity", "Intensity", {id: f"{id.title()} (+{value})" for id, value in _INTENSITY.items()}),
        Number("shock", "System Shock threshold", 0, 99, help="For a false injury. The GM sets it."),
        has_effect=False,
    ),
    ONE,
    rolls_twice=True,
    default="A System Shock roll is a Health test against the GM's threshold, and failing it knocks the target out.",
    target_kinds=("person",),
)
def mental_illusion(use: PowerUse) -> Plan:
    def save(target: Sheet) -> Save:
        roll = replace(attribute_roll(target, use.rules, "HEA"), label=f"{target.name}: System Shock roll")
        shock = fixed_threshold(use.rules, use.number("shock"), "System Shock threshold", (use.actor.ref,))
        return Save(roll, shock, "unconscious", stunning(target, "unconscious"))

    senses, intensity = use.number("senses"), use["intensity"]
    effect = (f"effect (senses {senses}, {intensity})", senses + _INTENSITY[intensity])
    shocks = None if use["shock"] is None else save
    return reach_minds(
        use, use.remark("The illusion takes hold."), *use.maintain_for_duration(), effect=effect, save=shocks
    )


@power(
    "locate-mind",
    "",
    "Sweep an area for one mind and learn where it is. From Strong up, you can aim other powers at it.",
    telepathy_options(meanings={"strong": "enough to aim by"}),
    ONE,
    targetless_with="willing",
    rolls_twice=True,
    target_kinds=("person",),
)
def locate_mind(use: PowerUse) -> Plan:
    levels = list(TABLES["effect"])
    if levels.index(use["effect"]) < levels.index("strong"):
        return reach_minds(use, use.remark("You know roughly where they are."), *use.maintain_for_duration())
    remark = use.remark("You can aim other powers at them, within those powers' range.")
    return reach_minds(use, remark, *use.maintain_for_duration("can aim by it"))


def _surgery_options(sheet: Sheet, rules: Rules) -> Sequence[Option]:
    reach, duration, *rest = telepathy_options()(sheet, rules)
    assert isinstance(duration, Choice)
    long = {id: name for id, name in duration.choices.items() if TABLES["duration"][id].span >= DAY}
    return [reach, Choice("duration", "Duration", long, help="A day for a trifle, weeks for a whole self."), *rest]


@power(
    "psionic-surgery",
    "",
    "Remake someone's memories or character for good. Even a small change is a day's work.",
    _surgery_options,
    ONE,
    rolls_twice=True,
    ruling="The duration is the time that the work takes.",
    target_kinds=("person",),
)
def psionic_surgery(use: PowerUse) -> Plan:
    if not all(map(use.actor.has_power, use.power.needs_powers)):
        raise Refused(f"Psionic Surgery needs {use.power.prerequisites}.")
    taken = TABLES["duration"][use["duration"]].name.lower()
    return reach_minds(use, use.remark(f"The change takes hold after {taken} of work."), *use.maintain_for_duration())


@power(
    "mental-stun",
    "",
    "Flood a mind. Damage is the opposed margin × 3 × the effect level, and ignores armor. Its wounds last for the "
    "duration, do not add to physical ones, and at worst knock out.",
    telepathy_options(),
    ONE,
    rolls_twice=True,
    tactics=lambda sheet: [{"effect": level, "duration": "minute"} for level in TABLES["effect"]],
    ruling="Even a willing target rolls, as the margin is needed. Positive Psyche does not lower the multiplier.",
    target_kinds=("person",),
)
def mental_stun(use: PowerUse) -> Plan:
    level = effect_factor(use)[1]
    use.lines.append(
        Line("Damage multiplier", 3 * level, note=f"Effect level {level} × 3", reveals_stats_of=(use.actor.ref,))
    )
    return reach_minds(use, harm=Harm("stun", 3 * level, TABLES["duration"][use["duration"]]))


def reaching_several_minds() -> dict[str, SilhouetteAction]:
    """The powers that reach one mind, as they are under the house rule that allows more."""
    return {
        id: replace(action, targets=SOME)
        for id, action in POWERS.items()
        if id in SPECIALIZATIONS and SPECIALIZATIONS[id].skill == "telepathy" and action.targets == ONE
    }
