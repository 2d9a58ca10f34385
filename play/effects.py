"""Applying the engine's effects to stored characters, reversing them, and applying them again."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db.models import F
from django.db.models.functions import Now

from campaigns.models import Campaign, HarmTiming
from characters.models import StoredCondition
from characters.services import refuse_debts
from characters.storage import condition_row, load
from play.encounters.turn_order import load_turn_order
from play.gear.undoing import refuse_if_weapon_has_gone
from play.models import FOLLOW_UPS, ConditionChange, ConditionVerb, EffectStatus, Entry, StatusChange, StoredEffect
from rules.conditions import CURRENT_TURN, ENCOUNTER, MAINTAIN, Effect
from rules.games import GAMES

_TREATABLE = {kind for game in GAMES.values() for kind in game.treatable}


@dataclass(frozen=True)
class NewEffect:
    """An effect whose conditions are written, and whose own rows wait for their entry."""

    row: StoredEffect
    changes: list[ConditionChange]


def initial_status(campaign: Campaign, role: str, seat: object) -> EffectStatus:
    """Whether an effect applies at once, by the campaign's rule for harm. `seat` is that of the character's player."""
    if role != "harm" or campaign.harm == HarmTiming.AT_ONCE:
        return EffectStatus.APPLIED
    if seat or campaign.harm == HarmTiming.ALL_WAIT:
        return EffectStatus.WAITING
    return EffectStatus.APPLIED


def _add_to_column(column: str, amounts: Mapping[int, int]) -> None:
    ids_by_amount = defaultdict(list)
    for id, amount in amounts.items():
        if amount:
            ids_by_amount[amount].append(id)
    for amount, ids in ids_by_amount.items():
        StoredCondition.objects.filter(pk__in=ids).update(**{column: F(column) + amount})


def _update_conditions(changes: Iterable[tuple[ConditionChange, int]]) -> None:
    """Each change comes with +1 to apply it or −1 to reverse it."""
    suppressions: Counter[int] = Counter()
    seconds: Counter[int] = Counter()
    for change, direction in changes:
        if change.verb == ConditionVerb.STARTED:
            suppressions[change.condition_id] -= direction
        elif change.verb == ConditionVerb.STOPPED:
            suppressions[change.condition_id] += direction
        else:
            seconds[change.condition_id] -= direction * change.effect.seconds
    _add_to_column("suppression_count", suppressions)
    _add_to_column("seconds", seconds)


def _start_conditions(
    campaign: Campaign, effects: Sequence[tuple[Effect, EffectStatus]], anchor_id: int | None, *, secret: bool
) -> list[list[StoredCondition]]:
    """The rows that each effect starts."""
    started, independent, upheld = [], [], []
    for effect, status in effects:
        rows = []
        for condition in effect.start:
            shows = effect.role == "harm" or (effect.end and condition.kind in campaign.game.treatable)
            shows = shows or condition.kind in campaign.game.evident
            row = condition_row(effect.target, condition, secret=secret and not shows)
            row.suppression_count = 0 if status == EffectStatus.APPLIED else 1
            if condition.source == CURRENT_TURN:
                turn_order = load_turn_order(campaign)
                row.source = turn_order.turn if turn_order else ""
            rows.append(row)
            if condition.upheld:
                upheld.append(row)
            else:
                independent.append(row)
        started.append(rows)
    StoredCondition.objects.bulk_create(independent)
    for row in upheld:
        row.anchor_id = anchor_id or next(power.pk for power in independent if power.kind == MAINTAIN)
    StoredCondition.objects.bulk_create(upheld)
    return started


def apply_effects(
    campaign: Campaign,
    effects: Sequence[tuple[Effect, EffectStatus]],
    *,
    secret: bool = False,
    anchor_id: int | None = None,
) -> list[NewEffect]:
    """Writes the conditions. Returns the effects, for the log to store with their entry.

    Upheld conditions hang on the power that these effects maintain, unless `anchor_id` names an earlier one.
    """
    new, to_apply = [], []
    started_rows = _start_conditions(campaign, effects, anchor_id, secret=secret)
    for (effect, status), started in zip(effects, started_rows, strict=True):
        row = StoredEffect(
            campaign=campaign,
            character_id=effect.target,
            target=effect.target,
            text=effect.text,
            role=effect.role,
            upheld=any(condition.upheld for condition in effect.start),
            starts_or_stops=bool(effect.start or effect.end),
            seconds=effect.seconds,
            status=status,
        )
        starts = [ConditionChange(effect=row, condition=each, verb=ConditionVerb.STARTED) for each in started]
        others = [ConditionChange(effect=row, condition_id=id, verb=ConditionVerb.STOPPED) for id in effect.end]
        others += [ConditionChange(effect=row, condition_id=id, verb=ConditionVerb.AGED) for id in effect.age]
        if status == EffectStatus.APPLIED:
            to_apply += others
        new.append(NewEffect(row, starts + others))
    _update_conditions((change, 1) for change in to_apply)
    return new


def store_effects(entry: Entry, effects: Sequence[NewEffect]) -> None:
    for effect in effects:
        effect.row.entry = entry
    StoredEffect.objects.bulk_create(effect.row for effect in effects)
    ConditionChange.objects.bulk_create(change for effect in effects for change in effect.changes)


def effects_with_follow_ups(entry: Entry) -> list[StoredEffect]:
    """Its own effects, those of its follow-ups, and those of theirs, such as the undoing of an overrule."""
    follow_ups = list(entry.follow_ups.filter(kind__in=FOLLOW_UPS).values_list("pk", flat=True))
    theirs = Entry.objects.filter(about__in=follow_ups).values_list("pk", flat=True)
    return list(StoredEffect.objects.filter(entry__in=[entry.pk, *follow_ups, *theirs]))


def set_effect_statuses(new_statuses: Sequence[tuple[StoredEffect, str]]) -> list[StoredEffect]:
    """Gives each effect a new status, and its conditions what follows from that.

    Returns the treatments that this left with no wound to treat, which are reversed as well.
    """
    directions, applied_late = {}, []
    for effect, status in new_statuses:
        if status == EffectStatus.APPLIED and effect.status != EffectStatus.APPLIED:
            directions[effect.pk] = 1
            if effect.status != EffectStatus.REVERSED:
                applied_late.append(effect)
        elif status != EffectStatus.APPLIED and effect.status == EffectStatus.APPLIED:
            directions[effect.pk] = -1
        effect.status = status
    refuse_if_weapon_has_gone(directions.keys() - {effect.pk for effect in applied_late})
    changes = ConditionChange.objects.filter(effect__in=directions).select_related("effect", "condition")
    _update_conditions((change, directions[change.effect_id]) for change in changes)
    refuse_debts(change.condition_id for change in changes if directions[change.effect_id] < 0)
    StoredCondition.objects.filter(changes__effect__in=applied_late, changes__verb=ConditionVerb.STARTED).update(
        landed_at=Now()
    )
    StoredEffect.objects.bulk_update([effect for effect, _ in new_statuses], ["status"], batch_size=500)
    # Cards show these statuses, so what their entries can be found by must be worked out again.
    Entry.objects.filter(pk__in={effect.entry_id for effect, _ in new_statuses}).update(facets=None)
    wounds = [change.condition_id for change in changes if change.condition.kind in _TREATABLE]
    if not (needless := _needless_treatments(wounds)):
        return []
    # Of two treatments for one wound, the one that was there first stays.
    needless = [effect for effect in needless if effect.pk in directions] or needless
    return needless + set_effect_statuses([(effect, EffectStatus.REVERSED) for effect in needless])


def _needless_treatments(wound_ids: Sequence[int]) -> list[StoredEffect]:
    """The effects that put a treated wound in the place of one of these, which would be gone even without them."""
    stops = ConditionChange.objects.filter(
        condition__in=wound_ids, verb=ConditionVerb.STOPPED, condition__suppression_count__gt=1
    )
    treatments = StoredEffect.objects.filter(
        condition_changes__verb=ConditionVerb.STARTED, condition_changes__condition__kind__in=_TREATABLE
    )
    return list(treatments.filter(pk__in=stops.values("effect"), status=EffectStatus.APPLIED)) if wound_ids else []


def store_status_changes(entry: Entry, statuses_before: Iterable[tuple[StoredEffect, str]]) -> None:
    """Undoing the entry gives each of these effects its status back."""
    changes = [StatusChange(entry=entry, effect=effect, status_before=before) for effect, before in statuses_before]
    StatusChange.objects.bulk_create(changes, batch_size=500)


def release_powers_of_fallen(campaign: Campaign, effects: Iterable[StoredEffect]) -> list[NewEffect]:
    """What follows from effects that have just been applied or reversed: whoever is down lets go of their powers."""
    affected = {
        UUID(effect.target)
        for effect in effects
        if effect.status in (EffectStatus.APPLIED, EffectStatus.REVERSED)
        and effect.role != "cost"
        and effect.starts_or_stops
    }
    maintaining = StoredCondition.objects.live().filter(character__in=affected, kind=MAINTAIN)
    if not (holders := set(maintaining.values_list("character", flat=True))):
        return []
    sheets = load(campaign.characters.filter(pk__in=holders)).values()
    falls = [effect for sheet in sheets for effect in campaign.game.collapse(sheet)]
    return apply_effects(campaign, [(effect, EffectStatus.APPLIED) for effect in falls])


def release_leftovers(campaign: Campaign) -> list[NewEffect]:
    """Ends powers whose holder has left play, and an encounter's conditions on those who are in none.

    Both end at the time, but undoing, revealing or overruling an older entry can bring them back afterwards.
    """
    encounter_kinds = campaign.game.encounter_kinds
    live = StoredCondition.objects.live().filter(character__campaign=campaign)
    rows = live.filter(kind__in=[MAINTAIN, ENCOUNTER, *encounter_kinds]).values_list(
        "character", "id", "kind", "character__archived", "character__deleted_at"
    )
    fighting = {holder for holder, _, kind, _, _ in rows if kind == ENCOUNTER}
    effects = [
        Effect(str(holder), "", "fall", end=(id,))
        for holder, id, kind, archived, deleted_at in rows
        if (kind == MAINTAIN and (archived or deleted_at)) or (kind in encounter_kinds and holder not in fighting)
    ]
    return apply_effects(campaign, [(effect, EffectStatus.APPLIED) for effect in effects])
