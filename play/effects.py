"""Landing the engine's effects on stored characters, and switching them off and on again."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from uuid import UUID

from django.db.models import F
from django.db.models.functions import Now

from campaigns.models import Campaign
from characters.models import Condition
from characters.storage import condition_row, live_conditions, load
from play.models import Effect, EffectStatus
from rules import conditions as engine


def initial_status(campaign: Campaign, role: str, seat: object) -> EffectStatus:
    """Whether an effect lands at once, by the campaign's rule for harm."""
    waits = {Campaign.Harm.ALL_WAIT.value: True, Campaign.Harm.PLAYERS_ACCEPT.value: bool(seat)}.get(campaign.harm)
    return EffectStatus.WAITING if role == "harm" and waits else EffectStatus.APPLIED


def _add(column: str, amounts: Mapping[int, int]) -> None:
    ids = defaultdict(list)
    for id, amount in amounts.items():
        if amount:
            ids[amount].append(id)
    for amount, group in ids.items():
        Condition.objects.filter(pk__in=group).update(**{column: F(column) + amount})


def _shift(effects: Iterable[tuple[Effect, int]], *, starts: bool = True) -> None:
    """Each effect comes with +1 to land it or −1 to take it back."""
    stops: Counter[int] = Counter()
    seconds: Counter[int] = Counter()
    for effect, way in effects:
        stops.update(dict.fromkeys(effect.started, -way * starts))
        stops.update(dict.fromkeys(effect.stopped, way))
        seconds.update(dict.fromkeys(effect.aged, -way * effect.seconds))
    _add("stops", stops)
    _add("seconds", seconds)


def apply_effects(
    campaign: Campaign, effects: Sequence[tuple[engine.Effect, EffectStatus]], *, secret: bool = False
) -> list[Effect]:
    """Writes the conditions. Returns the records, for the log to store with their entry."""
    rows = [
        [
            condition_row(
                effect.target, c, stops=int(status != EffectStatus.APPLIED), secret=secret and effect.role != "harm"
            )
            for c in effect.start
        ]
        for effect, status in effects
    ]
    pairs = [
        pair for (effect, _), group in zip(effects, rows, strict=True) for pair in zip(effect.start, group, strict=True)
    ]
    Condition.objects.bulk_create([row for condition, row in pairs if not condition.upheld])
    if upheld := [row for condition, row in pairs if condition.upheld]:
        anchor = next(row for condition, row in pairs if condition.kind == engine.MAINTAIN and not condition.upheld)
        for row in upheld:
            row.anchor = anchor
        Condition.objects.bulk_create(upheld)
    records = [
        Effect(
            campaign=campaign,
            target=effect.target,
            text=effect.text,
            role=effect.role,
            upheld=any(condition.upheld for condition in effect.start),
            status=status,
            started=[row.pk for row in group],
            stopped=list(effect.end),
            aged=list(effect.age),
            seconds=effect.seconds,
        )
        for (effect, status), group in zip(effects, rows, strict=True)
    ]
    _shift(((record, 1) for record in records if record.status == EffectStatus.APPLIED), starts=False)
    return records


def set_effect_statuses(changes: Sequence[tuple[Effect, str]]) -> None:
    """Gives each effect a new status, and its conditions what follows from that."""
    _shift(
        (effect, (status == EffectStatus.APPLIED) - (effect.status == EffectStatus.APPLIED))
        for effect, status in changes
    )
    late = (
        e
        for e, status in changes
        if status == EffectStatus.APPLIED and e.status in (EffectStatus.WAITING, EffectStatus.HELD)
    )
    Condition.objects.filter(pk__in=[id for effect in late for id in effect.started]).update(landed_at=Now())
    for effect, status in changes:
        effect.status = status
    Effect.objects.bulk_update([effect for effect, _ in changes], ["status"])


def release_powers_of_fallen(campaign: Campaign, landed: Iterable[Effect]) -> list[Effect]:
    """What follows from effects that have just landed: whoever went down lets go of their powers."""
    refs = {
        effect.target
        for effect in landed
        if effect.status == EffectStatus.APPLIED and effect.role != "cost" and effect.started
    }
    held = live_conditions(map(UUID, refs)) if refs else {}
    holding = [id for id, conditions in held.items() if any(c.kind == engine.MAINTAIN for c in conditions)]
    if not holding:
        return []
    sheets = load(campaign.characters.filter(pk__in=holding))
    return apply_effects(
        campaign,
        [(effect, EffectStatus.APPLIED) for sheet in sheets.values() for effect in campaign.game.collapse(sheet)],
    )
