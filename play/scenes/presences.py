"""Changing whether a character is in the scene, on whose side, how visibly and where."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from uuid import UUID

from django.db.models import Q

from campaigns.visibility import Visibility
from characters.models import Character
from play.log.drafts import EntryDraft
from play.models import Entry
from play.scenes.rewinding import PRESENCE_COLUMNS
from rules.conditions import ABOARD, Effect, ending
from rules.games import GAMES
from rules.places import POSITION, Position, putting
from rules.sheets import Sheet
from rules.staging import Presence, PresenceChange


def presence_of(character: Character) -> Presence:
    return Presence.read({column: getattr(character, column) for column in PRESENCE_COLUMNS})


def _was_closed_before_hiding(character: Character) -> bool:
    """Whether its sheet was closed to other players when a scene last hid it."""

    def hidden_from(visibility: Visibility) -> dict[str, object]:
        change = {"before": {"visibility": visibility.value}, "after": {"visibility": Visibility.HIDDEN.value}}
        return {"presences": [{"character": character.ref, **change}]}

    closed, opened = (Q(stage_change__contains=hidden_from(each)) for each in (Visibility.STAGE, Visibility.OPEN))
    entries = Entry.objects.filter(campaign=character.campaign_id, undone=False, stage_change__isnull=False)
    latest = entries.filter(closed | opened).order_by("-seq").values("pk")[:1]
    return entries.filter(closed, pk__in=latest).exists()


def visibility_when(character: Character, *, hidden: bool) -> str:
    if hidden:
        return Visibility.HIDDEN.value
    if character.visibility != Visibility.HIDDEN:
        return character.visibility
    if character.seat_id and not _was_closed_before_hiding(character):
        return Visibility.OPEN.value
    return Visibility.STAGE.value


def store_presences(draft: EntryDraft, presences: Mapping[str, Presence]) -> tuple[PresenceChange, ...]:
    """Gives the draft's characters these presences, by ref, and returns what changed."""
    changes, alike = [], defaultdict(list)
    for ref, after in presences.items():
        character = draft.characters[ref]
        if (before := presence_of(character)) != after:
            changes.append(PresenceChange(character=character.pk, before=before, after=after))
            alike[after].append(ref)
            for column, value in after:
                setattr(character, column, value)
    for presence, refs in alike.items():
        Character.objects.filter(pk__in=refs).update(**presence.model_dump())
    return tuple(changes)


def placing(sheet: Sheet, place_id: UUID | None) -> list[Effect]:
    """They start there afresh, with no pace and no aim."""
    ended = tuple(condition.id for condition in sheet.having(POSITION, *GAMES[sheet.game].pace_and_aim_kinds))
    if place_id is None and not ended:
        return []
    return [replace(putting(sheet, Position(str(place_id)) if place_id else None), end=ended)]


def getting_out(sheet: Sheet) -> list[Effect]:
    return ending(sheet.ref, "", sheet.having(ABOARD))
