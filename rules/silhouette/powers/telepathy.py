"""Telepathy: a threshold of range, duration and effect, then a fresh roll that each unwilling mind opposes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from rules.actions import ANY, MAYBE_ONE, ONE, SOME, Action
from rules.conditions import DAY, MINUTE, Condition, Effect, ending
from rules.errors import Refused
from rules.options import Choice, Flag, Number, Option
from rules.results import Line, Term
from rules.silhouette.house import TABLES, Rules
from rules.silhouette.powers.sensitivity import held_for
from rules.silhouette.resolving import acting
from rules.silhouette.resolving.acting import SilhouetteScene
from rules.silhouette.resolving.defence import against_telepathy
from rules.silhouette.resolving.harm import Harm, stunning
from rules.silhouette.resolving.plan import Contest, Plan, Save
from rules.silhouette.resolving.power_use import POWERS, Factor, PowerUse, combine, on_success, power, row_option
from rules.silhouette.resolving.rolls import Threshold, attribute_roll, fixed, listed_roll
from rules.silhouette.sheet import DEAD, Sheet
from rules.silhouette.traits import NEUTRAL

WILLING, GUARDED, TRICKED = "willing", "guarded", "tricked"
_INTENSITY = {"minor": 1, "strong": 2, "intense": 3}


def _options(
    *extra: Option,
    named: Mapping[str, str] | None = None,
    only: bool = False,
    effect: bool = True,
    willing: bool = False,
) -> Callable[[Sheet, Rules], list[Option]]:
    """`named` says what some effect levels mean for the power; with `only`, it has no others."""

    def options(sheet: Sheet, rules: Rules) -> list[Option]:
        levels, meaning = row_option(rules, "effect", "Effect", "effect").choices, named or {}
        choices = {id: f"{name}: {meaning[id]}" if id in meaning else name for id, name in levels.items()}
        choices = {id: name for id, name in choices.items() if id in meaning or not only}
        return [
            row_option(rules, "range", "Range", "telepathy-range", "sight"),
            row_option(rules, "duration", "Duration", "duration"),
            *([Choice("effect", "Effect", choices, default="basic")] * effect),
            *extra,
            Flag("willing", "The targets are willing", default=willing, gm=True, rare=True),
        ]

    return options


def _is_willing(use: PowerUse, target: Sheet) -> bool:
    let_in = any(consent.aim == use.actor.ref for consent in target.having(WILLING))
    return let_in or (use["willing"] and not target.having(GUARDED))


def _effect(use: PowerUse) -> Factor:
    return use.factor("effect", use["effect"], "effect")


def _reach(
    use: PowerUse,
    *results: Line | Effect,
    effect: Factor | None = None,
    harm: Harm | None = None,
    save: Callable[[Sheet], Save] | None = None,
) -> Plan:
    acting.only(use.scene, "person", because="Telepathy needs a mind")
    contests = []
    for target in use.targets:
        if target.having(DEAD):
            raise Refused(f"{target.name} is dead, and has no mind to reach.", "targets")
        willing = _is_willing(use, target)
        contests.append(
            Contest(
                target,
                None if willing and not harm else against_telepathy(target, use.rules),
                immune=bool(target.trait(NEUTRAL)),
                harm=harm,
                save=save(target) if save else None,
                covert=not willing,
                notices=None if willing else bool(target.skill("telepathy")),
            )
        )
    factors = [
        use.factor("telepathy-range", use["range"], "range"),
        use.factor("duration", use["duration"], "duration"),
        effect or _effect(use),
    ]
    return use.plan(
        on_success(*results),
        gate=use.threshold(*combine(factors)),
        contests=contests,
        second="Telepathy, opposed" if any(contest.against for contest in contests) else "",
    )


@power(
    "mind-reading",
    "",
    "Overhear what someone is thinking, or dig for what they remember. For a memory, the duration is how long a "
    "stretch of it you read.",
    _options(
        named={
            "basic": "present thoughts",
            "strong": "recent or weighty memories",
            "near-complete": "faint or old memories",
            "absolute": "a search for nothing in particular",
        }
    ),
    MAYBE_ONE,
    twice=True,
    ruling="Only listening to present thoughts keeps the power active for the duration.",
)
def mind_reading(use: PowerUse) -> Plan:
    tricks = [trick for trick in use.actor.having(TRICKED) if trick.aim in (target.ref for target in use.targets)]
    effect, basic = _effect(use), use.factor("effect", "basic", "effect")
    if tricks and effect[1] > basic[1]:
        effect = ("effect (basic, after the trick)", basic[1])
    held = held_for(use) if effect[1] <= basic[1] else []
    plan = _reach(use, use.remark("The GM tells you what you hear."), *held, effect=effect)
    return replace(plan, costs=[*plan.costs, *ending(use.actor.ref, "", tricks, "cost")])


def _trick(scene: SilhouetteScene) -> Plan:
    acting.only(scene, "person", because="only a person can be tricked")
    actor, (target,) = scene.actor, scene.targets
    roll, spent = acting.adjusted(scene, listed_roll(actor, scene.rules, "social-sciences", acting=True))
    against = replace(listed_roll(target, scene.rules, "social-sciences"), label=f"{target.name}: Social Sciences")
    trick = Condition(kind=TRICKED, label="Has steered someone's thoughts", aim=target.ref, seconds=10 * MINUTE)
    return Plan(
        actor,
        roll,
        contests=[Contest(target, against, covert=True, notices=False)],
        costs=scene.enforce_limits(acting.unfit(actor)) + acting.takes_an_action(actor) + spent,
        sequels=[on_success(Effect(actor.ref, "can read the answer as a Basic effect", start=(trick,)))],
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
    default="The thought stays for ten minutes.",
)


@power(
    "empathy",
    "",
    "Feel what someone feels, and at greater depth roughly why, though never names or particulars.",
    _options(named={"basic": "the strongest feeling", "powerful": "every feeling", "near-complete": "their causes"}),
    ANY,
    twice=True,
    ruling="The causes of feelings are the next level above Powerful.",
)
def empathy(use: PowerUse) -> Plan:
    return _reach(use, use.remark("The GM tells you what they feel."), *held_for(use))


@power(
    "empathic-projection",
    "",
    "Press a feeling on someone. They act on it unless a Willpower test matches the effect level.",
    _options(Number("already_felt", "They feel it already", 0, 3, default=0, help="The GM's penalty to their test.")),
    SOME,
    twice=True,
)
def empathic_projection(use: PowerUse) -> Plan:
    def save(target: Sheet) -> Save:
        roll = attribute_roll(target, use.rules, "WIL").plus(Term("already felt", -use.number("already_felt")))
        return Save(
            replace(roll, label=f"{target.name}: WIL test against the feeling"),
            Threshold(_effect(use)[1], "To shake it off", match_passes=True, reveals_stats_of=(use.actor.ref,)),
            "success",
            Effect(target.ref, "acts on the feeling"),  # no condition: their own sheet must not tell them
            decides=True,
        )

    return _reach(use, *held_for(use), save=save)


@power(
    "mental-communication",
    "",
    "Link minds to share ideas, words or pictures. Each person after the second raises the effect by 1.",
    _options(
        Number("people", "People, you included", 2, 100, default=2),
        named={"poor": "ideas", "basic": "speech", "strong": "pictures and sensations"},
        willing=True,
    ),
    ANY,
    twice=True,
    ruling="Targets are taken to be willing, unless they have closed their minds.",
)
def mental_communication(use: PowerUse) -> Plan:
    (name, level), people = _effect(use), max(use.number("people"), 1 + len(use.targets))
    effect = (name + (f" for {people} people" if people > 2 else ""), level + people - 2)
    return _reach(use, use.remark("The link is open."), *held_for(use), effect=effect)


@power(
    "domination",
    "",
    "Make someone obey one order. It breaks if the deed turns out to go deeper against them than you allowed for.",
    _options(
        named={
            "basic": "what they would do anyway",
            "powerful": "what they would not",
            "complete": "what they never would",
        },
        only=True,
    ),
    SOME,
    twice=True,
)
def domination(use: PowerUse) -> Plan:
    level = TABLES["effect"][use["effect"]].name
    return _reach(use, use.remark(f"The order holds, as far as a {level} effect can."), *held_for(use, level))


@power(
    "mental-illusion",
    "",
    "Make someone see, hear or feel what is not there. It does no damage, but a false injury can make them faint.",
    _options(
        Number("senses", "Senses", 1, 10, default=1),
        Choice("intensity", "Intensity", {id: f"{id.title()} (+{value})" for id, value in _INTENSITY.items()}),
        Number("shock", "System Shock threshold", 0, 99, help="For a false injury. The GM sets it."),
        effect=False,
    ),
    SOME,
    twice=True,
    default="A System Shock roll is a Health test against the GM's threshold, and failing it knocks the target out.",
)
def mental_illusion(use: PowerUse) -> Plan:
    def save(target: Sheet) -> Save:
        roll = replace(attribute_roll(target, use.rules, "HEA"), label=f"{target.name}: System Shock roll")
        shock = fixed(use.rules, use.number("shock"), "System Shock threshold", (use.actor.ref,))
        return Save(roll, shock, "unconscious", stunning(target, "unconscious"))

    senses, intensity = use.number("senses"), use["intensity"]
    effect = (f"effect (senses {senses}, {intensity})", senses + _INTENSITY[intensity])
    shocks = None if use["shock"] is None else save
    return _reach(use, use.remark("The illusion takes hold."), *held_for(use), effect=effect, save=shocks)


@power(
    "locate-mind",
    "",
    "Sweep an area for one mind and learn where it is. From Strong up, you can aim other powers at it.",
    _options(named={"strong": "enough to aim by"}),
    MAYBE_ONE,
    twice=True,
)
def locate_mind(use: PowerUse) -> Plan:
    levels = list(TABLES["effect"])
    if levels.index(use["effect"]) < levels.index("strong"):
        return _reach(use, use.remark("You know roughly where they are."), *held_for(use))
    remark = use.remark("You can aim other powers at them, within those powers' range.")
    return _reach(use, remark, *held_for(use, "can aim by it"))


def _surgery_options(sheet: Sheet, rules: Rules) -> Sequence[Option]:
    reach, duration, *rest = _options()(sheet, rules)
    assert isinstance(duration, Choice)
    long = {id: name for id, name in duration.choices.items() if TABLES["duration"][id].span >= DAY}
    return [reach, Choice("duration", "Duration", long, help="A day for a trifle, weeks for a whole self."), *rest]


@power(
    "psionic-surgery",
    "",
    "Remake someone's memories or character for good. Even a small change is a day's work.",
    _surgery_options,
    ONE,
    twice=True,
    ruling="The duration is the time that the work takes.",
)
def psionic_surgery(use: PowerUse) -> Plan:
    if not all(map(use.actor.has_power, use.power.needs_powers)):
        raise Refused(f"Psionic Surgery needs {use.power.prerequisites}.")
    taken = TABLES["duration"][use["duration"]].name.lower()
    return _reach(use, use.remark(f"The change takes hold after {taken} of work."), *held_for(use))


@power(
    "mental-stun",
    "",
    "Flood a mind. Damage is the opposed margin × 3 × the effect level, and ignores armor. Its wounds last for the "
    "duration, do not add to physical ones, and at worst knock out.",
    _options(),
    SOME,
    twice=True,
    tactics=lambda sheet: [{"effect": level, "duration": "minute"} for level in TABLES["effect"]],
    ruling="Even a willing target rolls, as the margin is needed. Positive Psyche does not lower the multiplier.",
)
def mental_stun(use: PowerUse) -> Plan:
    level = _effect(use)[1]
    use.lines.append(
        Line("Damage multiplier", 3 * level, note=f"Effect level {level} × 3", reveals_stats_of=(use.actor.ref,))
    )
    return _reach(use, harm=Harm("stun", 3 * level, TABLES["duration"][use["duration"]]))
