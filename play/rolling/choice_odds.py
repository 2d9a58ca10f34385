"""Beside each choice in the roll form, the chance that it would give."""

from dataclasses import replace

from campaigns.controls import Control
from play.rolling.preview import Preview
from rules.options import Option
from rules.results import percent

_MOST_COMPARED = 10


def with_chances(control: Control, option: Option, preview: Preview | None) -> Control:
    """The harm shows too, where the choice changes what a hit does."""
    if option.rare or not (preview and preview.odds and preview.odds.success is not None):
        return control
    caveat = " if average" if preview.stand_in else ""
    if control.widget == "flag":
        flipped = preview.odds_with(option.id, not control.value)
        tag = f"{percent(flipped.success or 0)}{caveat} {'without' if control.value else 'with'}" if flipped else ""
        return replace(control, tag=tag)
    compared = list(control.choices)[:_MOST_COMPARED]
    odds = {id: found for id in compared if (found := preview.odds_with(option.id, id))}
    if len({(each.success, each.harm) for each in odds.values()}) < 2:
        return control
    notes = {id: percent(each.success or 0) for id, each in odds.items()}
    if len({each.harm / each.success for each in odds.values() if each.success}) > 1:
        notes = {id: f"{note}, harm {percent(odds[id].harm)}" for id, note in notes.items()}
    notes.pop(control.value, None)  # the chip shows this one, and the button has its chance
    choices = {id: f"{name} · {notes[id]}{caveat}" if id in notes else name for id, name in control.choices.items()}
    return replace(control, choices=choices)
