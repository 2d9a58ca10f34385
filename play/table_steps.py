"""The GM's steps for the whole table: passing time, resting, starting a day and awarding XP."""

from collections.abc import Collection, Mapping
from typing import Any
from uuid import UUID

from django.db import transaction

from campaigns.changes import locked
from campaigns.visibility import Viewer
from characters.models import StoredCondition
from characters.roster import in_play
from play.effects import set_effect_statuses, store_status_changes
from play.encounters.moves import wind_up
from play.encounters.turn_order import load_turn_order, store_turn_order
from play.log.amendments import accept
from play.log.drafts import EntryDraft
from play.log.entries import record
from play.log.titles import ENCOUNTER_ENDS
from play.models import Audience, EffectStatus, Entry, Kind, StoredEffect
from play.rolling import rolls
from play.rolling.dropping import describe_dropped, drop_rolls
from rules.errors import Refused, RulesError
from rules.options import describe_options, parse_options
from rules.results import Line

# An effect whose status a step has changed, and the status to go back to if the step is undone.
Settled = tuple[StoredEffect, EffectStatus]


def _apply_waiting_harm(viewer: Viewer) -> list[Settled]:
    """Each is logged as if the GM had pressed Apply, and so is as secret as its roll."""
    campaign = viewer.campaign
    effects = StoredEffect.objects.filter(campaign=campaign)
    waiting = list(effects.filter(status=EffectStatus.WAITING, character__isnull=False).select_related("entry"))
    for entry, ref in dict.fromkeys((effect.entry, effect.target) for effect in waiting):
        accept(viewer=viewer, entry=entry, ref=ref)
    # Whoever this brought down has let go of their powers, and gets them back if the step is undone.
    falls = StoredEffect.objects.filter(entry__in=campaign.entries.filter(seq__gt=campaign.log_length))
    return [(effect, EffectStatus.WAITING) for effect in waiting] + [(fall, EffectStatus.REVERSED) for fall in falls]


def _drop_held_results(viewer: Viewer) -> list[Settled]:
    """Applying what a blind roll holds back would give it away, so it is dropped, and only the GM is told."""
    held = list(StoredEffect.objects.filter(campaign=viewer.campaign, status=EffectStatus.HELD).select_related("entry"))
    set_effect_statuses([(effect, EffectStatus.REVERSED) for effect in held])
    for entry in dict.fromkeys(effect.entry for effect in held):
        text = f"What the blind {entry.title or 'overrule'} held back is dropped with the day."
        record(viewer, Kind.NOTE, text, about=entry, audience=Audience.PRIVATE)
    return [(effect, EffectStatus.HELD) for effect in held]


def _roll_ongoing_harm(draft: EntryDraft, seconds: int) -> list[Line]:
    game, rules, dice = draft.campaign.game, draft.campaign.rules, rolls.fresh_dice()
    results = [game.ongoing_harm(sheet, sheet.conditions, seconds, rules, dice) for sheet in draft.sheets.values()]
    draft.apply(effect for result in results for effect in result.effects)
    return [line for result in results for line in result.lines]


def _chosen(seats: Mapping[str, UUID | None], who: Collection[str] | None) -> set[str]:
    """With no choice made, the party: every character that has a player. `seats` is by character."""
    chosen = {ref for ref, seat in seats.items() if seat} if who is None else seats.keys() & set(who)
    if not chosen:
        raise Refused("Choose at least one character who is in play.", "who")
    return chosen


@transaction.atomic
def table_step(*, viewer: Viewer, step_id: str, typed: Mapping[str, Any], who: Collection[str] | None = None) -> Entry:
    """`who` counts only for a step that lets the GM pick."""
    viewer = locked(viewer)
    step = next((step for step in viewer.campaign.game.table_steps if step.id == step_id), None)
    if step is None:
        raise RulesError("There is no such step.")
    values = parse_options(step.options, {option.id: typed.get(option.id) for option in step.options})
    characters = viewer.campaign.characters.in_play()
    if step.players_only:
        characters = characters.exclude(seat=None)
    seats = {str(pk): seat for pk, seat in characters.values_list("pk", "seat")}
    chosen = _chosen(seats, who) if step.picks_who else set(seats)
    settled, waiting_rolls, encounter = [], [], None
    if step.ends_waiting(values):
        settled += _apply_waiting_harm(viewer)
        viewer = locked(viewer)  # the log has grown
        waiting_rolls = list(viewer.campaign.pending.select_related("author"))
        encounter = load_turn_order(viewer.campaign)
    if step.ends_the_day(values):
        settled += _drop_held_results(viewer)
    # Time and rest change only conditions, so most of a large roster need not be read.
    live = StoredCondition.objects.live().filter(character__campaign=viewer.campaign)
    named = {
        *map(str, live.values_list("character", flat=True)),
        *(ref for roll in waiting_rolls for ref in roll.everyone),
    }
    draft = EntryDraft(viewer, in_play(viewer.campaign, [ref for ref, seat in seats.items() if seat or ref in named]))
    if encounter:
        wind_up(draft)
        store_turn_order(viewer.campaign, None)
    harm_lines = _roll_ongoing_harm(draft, step.seconds(values))
    draft.apply(
        effect for ref, sheet in draft.sheets.items() for effect in step.effects_on(sheet, values, chosen=ref in chosen)
    )
    entry = draft.record(
        Kind.STEP,
        step.name,
        changed_effects=[effect for effect, _ in settled],
        choices=[*describe_options(step.options, values), *([ENCOUNTER_ENDS] if encounter else [])],
        turn_orders=(encounter, None),
        lines=[*harm_lines, *describe_dropped(waiting_rolls, draft.characters)],
    )
    store_status_changes(entry, settled)
    drop_rolls(viewer, waiting_rolls, entry)
    return entry
