"""The order of a Domination, or the feeling of an Empathic Projection: asking for it, and leaving it on a mind."""

from collections.abc import Iterator
from dataclasses import replace

from rules.compulsions import compulsion
from rules.conditions import Effect
from rules.options import Flag, Option, Text
from rules.results import Line
from rules.silhouette.resolving.plan import Plan, Rolled
from rules.silhouette.resolving.power_use import PowerUse

WHO_KNOWS_RULING = (
    "What you type stays on the target until the power ends. You and the GM see it, even on a public roll nobody else "
    "does, and the target's player does only if their character is willing or senses the attempt, or you show it."
)


def compulsion_options(id: str, label: str, example: str) -> list[Option]:
    help = f"Such as “{example}”. It stays on the target if the duration is more than a moment."
    return [
        Text(id, label, length=200, default="", help=help, on_card=False),
        Flag(
            "tell_target",
            "Show it to the target's player",
            help="Otherwise they see it only if their character is willing or senses the attempt.",
            rare=True,
            on_card=False,
        ),
    ]


def compelling(use: PowerUse, plan: Plan, noun: str, typed: str) -> Plan:
    """The plan, leaving its order or feeling on each mind that it takes, for as long as the power is maintained."""
    words = f"{noun}: “{typed}”" if typed else f"{noun}, as said at the table"
    unaware = {contest.target.ref for contest in plan.contests if contest.notices is False and not use["tell_target"]}

    def leave(rolled: Rolled) -> Iterator[Effect]:
        for target in rolled.hits:
            left = compulsion(words, use.actor.ref, known_to_target=target.ref not in unaware)
            yield Effect(target.ref, "", start=(left,))

    if typed:
        line = Line(words, reveals_stats_of=(use.actor.ref,), headline=True, private=True)
        plan = replace(plan, lines=[*plan.lines, line])
    return replace(plan, after_roll=[*plan.after_roll, leave]) if use.maintain_for_duration() else plan
