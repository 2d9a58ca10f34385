"""Entries with no dice: the GM's steps for the whole table, ending a condition, notes and evenings."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db import transaction

from campaigns.changes import locked
from campaigns.visibility import Viewer
from characters.models import Character
from characters.roster import condition_tag, visible_cast, visible_characters
from play.effects import apply_effects, initial_status
from play.log.entries import cast_snapshot, entry_made_by_key, record
from play.models import Audience, Entry, Kind
from rules.conditions import Effect, ending
from rules.errors import Refused, RulesError
from rules.options import Text, describe_options, parse_options
from rules.results import Line, Result

NOTE_LENGTH = 300


def record_step(
    viewer: Viewer,
    kind: Kind,
    title: str,
    effects: Sequence[Effect],
    characters: Iterable[Character],
    *,
    key: str = "",
    actor: str = "",
    audience: str = Audience.PUBLIC,
    choices: Sequence[str] = (),
    lines: Sequence[Line] = (),
    encounter_change: Mapping[str, Any] | None = None,
) -> Entry:
    """Applies effects that no one roll caused. The entry's cast is those of `characters` that it concerns."""
    named = {actor, *(ref for line in lines for ref in line.reveals_stats_of), *(effect.target for effect in effects)}
    cast = cast_snapshot(character for character in characters if character.ref in named)
    campaign = viewer.campaign
    statuses = [(effect, initial_status(campaign, effect.role, cast[effect.target]["seat"])) for effect in effects]
    return record(
        viewer,
        kind,
        title,
        apply_effects(campaign, statuses),
        key=key,
        actor=actor,
        audience=audience,
        cast=cast,
        choices=choices,
        result=Result(lines=tuple(lines)),
        encounter_change=encounter_change,
    )


@transaction.atomic
def table_step(*, viewer: Viewer, step_id: str, typed: Mapping[str, Any], key: str) -> Entry:
    viewer = locked(viewer)
    if repeat := entry_made_by_key(viewer, key):
        return repeat
    step = next((step for step in viewer.campaign.game.table_steps if step.id == step_id), None)
    if step is None:
        raise RulesError("There is no such step.")
    values = parse_options(step.options, {option.id: typed.get(option.id) for option in step.options})
    cast = [visible for visible in visible_cast(viewer).values() if visible.character.seat_id or not step.players_only]
    effects = [effect for visible in cast for effect in step.effects(visible.unredacted_sheet, values)]
    characters, choices = (visible.character for visible in cast), describe_options(step.options, values)
    return record_step(viewer, Kind.STEP, step.name, effects, characters, key=key, choices=choices)


@transaction.atomic
def condition_end(*, viewer: Viewer, character: Character, tag: str) -> None:
    """A condition that has ended already is left alone."""
    viewer = locked(viewer)
    visible = visible_characters(viewer, [character])[character.ref]
    for condition in visible.unredacted_sheet.conditions:
        if condition_tag(condition) == tag and condition.label:
            if not (viewer.is_gm or condition.kind in viewer.campaign.game.releasable):
                raise Refused("Only the GM can end that.")
            effects = ending(character.ref, f"is done with {condition.label}", [condition])
            audience = Audience.PRIVATE if condition.secret else Audience.PUBLIC
            record_step(
                viewer, Kind.ROLL, "End a condition", effects, [character], actor=character.ref, audience=audience
            )


@transaction.atomic
def note_add(*, viewer: Viewer, text: str, evening: bool, key: str) -> Entry:
    viewer = locked(viewer)
    if not (text := Text("text", "Evening" if evening else "Note", NOTE_LENGTH).parse(text)):
        raise RulesError("Type something first.", "text")
    return entry_made_by_key(viewer, key) or record(viewer, Kind.EVENING if evening else Kind.NOTE, text, key=key)
