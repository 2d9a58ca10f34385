"""Asking the roller whether a perk or flaw that depends on the moment applies to this roll."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from rules.errors import Refused
from rules.options import Flag, Option
from rules.results import Term
from rules.silhouette.sheet import Sheet
from rules.silhouette.trait_modifiers import HeldModifier, Reach, Subject, circumstantial_modifiers

# What an action rolls. It is a function of the options where they choose the skill or the attribute.
SubjectOf = Subject | Callable[[Mapping[str, Any]], Subject]


def _is_in_reach(reach: Reach, subject_of: Callable[[Mapping[str, Any]], Subject], values: Mapping[str, Any]) -> bool:
    return reach.covers(subject_of(values))


def circumstance_options(sheet: Sheet, subject: SubjectOf) -> list[Option]:
    options: list[Option] = []
    for held in circumstantial_modifiers(sheet):
        reach = held.modifier.reach
        if callable(subject) or reach.covers(subject):
            fits = partial(_is_in_reach, reach, subject) if callable(subject) else None
            options.append(Flag(held.option_id, held.label, offered=not held.is_lasting, fits=fits, personal=True))
    return options


def refuse_several_senses(chosen: list[HeldModifier]) -> None:
    if len(senses := [held for held in chosen if held.modifier.is_sense]) > 1:
        first, second, *_ = senses
        message = f"Notice is by one sense at a time. Choose {first.trait.title} or {second.trait.title}."
        raise Refused(message, second.option_id)


def circumstance_terms(sheet: Sheet, options: Mapping[str, Any]) -> list[Term]:
    """Those that last are on the roll already."""
    modifiers = circumstantial_modifiers(sheet)
    chosen = [held for held in modifiers if options.get(held.option_id) and not held.is_lasting]
    refuse_several_senses(chosen)
    return [held.term for held in chosen]
