"""Which blows brought someone down.

A card tells of a wound, and not that it was one too many, though anyone at the table sees who is down. So each victim's
harm is played through again, as it stands after every undo and overrule.
"""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from math import inf
from uuid import UUID

from django.db.models import Case, F, When

from campaigns.models import Campaign
from characters.models import StoredCondition
from characters.storage import load
from play.models import ConditionChange, ConditionVerb, EffectStatus, Entry, Kind
from rules.conditions import Condition
from rules.errors import RulesError
from rules.games import read_sheet
from rules.scenes import read_scene
from rules.sheets import Sheet

Hit = tuple[int, str]  # an entry's position in the log, and the ref of someone whom it harmed


@dataclass
class _Span:
    """The positions in the log between which a condition applied."""

    condition: Condition
    start: float = 0
    end: float = inf


def _harm_spans(character_ids: Collection[UUID]) -> defaultdict[str, list[_Span]]:
    """Healing and treatment are conditions of the same kinds as the harm that they mend."""
    theirs = StoredCondition.objects.filter(character__in=character_ids)
    harm = theirs.filter(changes__verb=ConditionVerb.STARTED, changes__effect__role="harm")
    conditions = theirs.filter(kind__in=set(harm.values_list("kind", flat=True)))
    rows = conditions.in_bulk()
    spans = {
        pk: _Span(Condition(kind=row.kind, key=row.key, amount=row.amount, label=row.label)) for pk, row in rows.items()
    }
    position = Case(
        When(effect__entry__kind=Kind.OVERRULE, then=F("effect__entry__about__seq")), default=F("effect__entry__seq")
    )
    changes = ConditionChange.objects.filter(condition__in=list(rows)).annotate(seq=position)
    for pk, verb, status, seq in changes.order_by("-seq").values_list("condition", "verb", "effect__status", "seq"):
        span, is_applied, seconds_left = spans[pk], status == EffectStatus.APPLIED, rows[pk].seconds
        if verb == ConditionVerb.STARTED:
            span.start = seq if is_applied else inf
        elif is_applied and verb == ConditionVerb.STOPPED:
            span.end = seq
        elif is_applied and span.end == inf and seconds_left is not None and seconds_left <= 0:
            span.end = seq  # the last time that it aged, it ran out
    by_ref = defaultdict[str, list[_Span]](list)
    for pk, span in spans.items():
        by_ref[str(rows[pk].character_id)].append(span)
    return by_ref


def _sheet_when_hit(campaign: Campaign, seq: int, ref: str) -> Sheet | None:
    """A level gained since would hide a fall, so a roll's own copy of the sheet is better than today's."""
    scene = Entry.objects.filter(campaign=campaign, seq=seq).values_list("scene", flat=True).get()
    try:
        cast = read_scene(scene).targets if scene else []
        return next((read_sheet(sheet) for sheet in cast if sheet.get("ref") == ref), None)
    except RulesError:
        return None


def felling_hits(campaign: Campaign, hits: Collection[Hit]) -> set[Hit]:
    first_hits = {ref: seq for seq, ref in sorted(hits, reverse=True)}
    todays = load(campaign.characters.filter(pk__in=first_hits))
    sheets = {ref: _sheet_when_hit(campaign, first_hits[ref], ref) or sheet for ref, sheet in todays.items()}
    spans = _harm_spans([UUID(ref) for ref in sheets])

    def is_down(ref: str, seq: int) -> bool:
        conditions = tuple(span.condition for span in spans[ref] if span.start <= seq < span.end)
        return campaign.game.status(sheets[ref].with_conditions(conditions)).down

    return {(seq, ref) for seq, ref in hits if ref in sheets and not is_down(ref, seq - 1) and is_down(ref, seq)}
