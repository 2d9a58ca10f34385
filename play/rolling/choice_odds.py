"""Beside each choice in the roll form, the chance that it would give."""

from dataclasses import replace

from campaigns.controls import Control
from play.rolling.preview import Preview
from rules.options import Option
from rules.results import Odds, percent, percent_range

_MOST_COMPARED = 10


def _chance(odds: Odds) -> str:
    return percent_range(odds.range) if odds.range else percent(odds.success or 0)


def with_chances(control: Control, option: Option, preview: Preview | None) -> Control:
    """The harm shows too, where it is known and the choice changes what a hit does."""
    if option.rare or not (preview and preview.odds and preview.odds.bounds):
        return control
    if control.widget == "flag":
        flipped = preview.odds_with(option.id, not control.value)
        tag = f"{_chance(flipped)} {'without' if control.value else 'with'}" if flipped else ""
        return replace(control, tag=tag)
    compared = list(control.choices)[:_MOST_COMPARED]
    odds = {id: found for id in compared if (found := preview.odds_with(option.id, id))}
    if len({(each.bounds, each.harm) for each in odds.values()}) < 2:
        return control
    notes = {id: _chance(each) for id, each in odds.items()}
    if len({each.harm / each.success for each in odds.values() if each.success}) > 1:
        notes = {id: f"{note}, harm {percent(odds[id].harm)}" for id, note in notes.items()}
    notes.pop(control.value, None)  # the chip shows this one, and the button has its chance
    choices = {id: f"{name} · {notes[id]}" if id in notes else name for id, name in control.choices.items()}
    return replace(control, choices=choices)
