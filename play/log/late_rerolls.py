"""When it is too late to roll a fumble again: its character has rolled since, or the GM has moved the table on."""

from django.db.models import Q

from play.models import ROLLS, Entry, EntryQuerySet, Kind
from rules.overruling import MAY_REROLL

_TABLE_MOVES = (Kind.STEP, Kind.EVENING)
_REACH, _MOST_FUMBLES = 500, 12  # how far back an open page's cards are looked for


def play_since(fumble: Entry) -> EntryQuerySet:
    rolled = Q(kind__in=ROLLS, actor=fumble.actor, scene__dice__0__isnull=False)
    later = Entry.objects.filter(campaign=fumble.campaign_id, seq__gt=fumble.seq, undone=False)
    return later.filter(rolled | Q(kind__in=_TABLE_MOVES))


def enough_play_since(fumble: Entry) -> list[Entry]:
    """As much of it as settles the matter for every viewer: one entry that all can see, or else the secret ones."""
    later = play_since(fumble).only("for_all", "witnesses")
    return list(later.filter(for_all=True).order_by("seq")[:1]) or list(later)


def fumbles_overtaken_by(entry: Entry) -> list[Entry]:
    """The fumbles whose offer this entry may end, or bring back by undoing what had ended it."""
    move = entry.about if entry.kind == Kind.UNDO and entry.about else entry
    is_roll = move.kind in ROLLS and move.actor
    if not (is_roll or move.kind in _TABLE_MOVES):
        return []
    fumbles = Entry.objects.light().filter(
        campaign=move.campaign_id,
        seq__range=(move.seq - _REACH, move.seq - 1),
        undone=False,
        overruled=False,
        result__fumble=True,
        result__lines__contains=[{"label": MAY_REROLL}],
    )
    if is_roll:
        fumbles = fumbles.filter(actor=move.actor)
    return list(fumbles.order_by("-seq")[:_MOST_FUMBLES])
