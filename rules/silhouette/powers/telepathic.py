"""What the powers of Telepathy share: a threshold, then a fresh roll that each unwilling mind opposes."""

from collections.abc import Callable, Mapping

from rules.conditions import Effect
from rules.defences import Threat
from rules.errors import Refused
from rules.options import Choice, Flag, Option
from rules.results import Line
from rules.silhouette import psionics
from rules.silhouette.house import Rules
from rules.silhouette.resolving import acting
from rules.silhouette.resolving.contests import Contest, Save
from rules.silhouette.resolving.defence import against_telepathy
from rules.silhouette.resolving.harm import Harm
from rules.silhouette.resolving.plan import Plan
from rules.silhouette.resolving.power_use import Factor, PowerUse, combine_factors, on_success, row_option
from rules.silhouette.sheet import Sheet
from rules.silhouette.traits import NEUTRAL

WILLING, GUARDED = "willing", "guarded"


def telepathy_options(
    *extra: Option,
    meanings: Mapping[str, str] | None = None,
    other_levels: bool = True,
    has_effect: bool = True,
    willing: bool = False,
) -> Callable[[Sheet, Rules], list[Option]]:
    """`meanings` says what some effect levels mean for the power."""

    def options(sheet: Sheet, rules: Rules) -> list[Option]:
        found: list[Option] = [
            row_option(rules, "range", "Range", "telepathy-range", "sight"),
            row_option(rules, "duration", "Duration", "duration"),
        ]
        if has_effect:
            levels = {}
            for id, name in row_option(rules, "effect", "Effect", "effect").choices.items():
                if meanings and id in meanings:
                    levels[id] = f"{name}: {meanings[id]}"
                elif other_levels:
                    levels[id] = name
            found.append(Choice("effect", "Effect", levels, default="basic"))
        return [*found, *extra, Flag("willing", "The targets are willing", default=willing, gm=True, rare=True)]

    return options


def _is_willing(use: PowerUse, target: Sheet) -> bool:
    let_in = any(consent.aim == use.actor.ref for consent in target.having(WILLING))
    return let_in or (use["willing"] and not target.having(GUARDED))


def effect_factor(use: PowerUse) -> Factor:
    return use.factor("effect", use["effect"], "effect")


def _for_several_minds(use: PowerUse, effect: Factor) -> Factor:
    """Under the house rule, each mind after the first is +1. Mental Communication counts its own people."""
    (name, level), minds = effect, len(use.targets)
    if minds < 2 or use.power.id == "mental-communication":
        return effect
    return f"{name} for {minds} minds", level + minds - 1


def reach_minds(
    use: PowerUse,
    *results: Line | Effect,
    effect: Factor | None = None,
    harm: Harm | None = None,
    save: Callable[[Sheet], Save] | None = None,
) -> Plan:
    acting.require_living_targets(use.scene, because="Telepathy needs a living mind to reach")
    if not use.targets and not use["willing"]:
        raise Refused("Choose a target.", "targets")
    contests = []
    for target in use.targets:
        willing = _is_willing(use, target)
        contests.append(
            Contest(
                target,
                None if willing and not harm else against_telepathy(target, use.rules),
                immune=bool(target.trait(NEUTRAL)),
                immunity="Telepathy",
                harm=harm,
                save=save(target) if save else None,
                covert=not willing,
                notices=None if willing else psionics.can_sense_telepathy(target),
                threat=None if willing and not harm else Threat(kind="mind"),
            )
        )
    factors = [
        use.factor("telepathy-range", use["range"], "range"),
        use.factor("duration", use["duration"], "duration"),
        _for_several_minds(use, effect or effect_factor(use)),
    ]
    return use.plan(
        on_success(*results),
        threshold=use.threshold(*combine_factors(factors)),
        contests=contests,
        second_roll="Telepathy, opposed" if any(contest.against for contest in contests) else "",
    )
