"""Storing a roll that waits for players."""

from collections.abc import Mapping, Sequence
from typing import Any

from campaigns.models import Campaign, Member
from play.models import Entry, Pending, PendingRoller


def pending_create(
    campaign: Campaign,
    author: Member,
    title: str,
    request: Mapping[str, Any],
    waiting: Mapping[str, Sequence[int] | None],
    faces: Mapping[str, Sequence[int]] | None = None,
    threats: Mapping[str, Mapping[str, Any]] | None = None,
    defences: Mapping[str, Mapping[str, Any]] | None = None,
    call: Entry | None = None,
    key: str = "",
) -> Pending:
    """`request` is a roll request as JSON. The four mappings after it are as the properties of `Pending` give them.

    Characters that are not in the campaign are left out.
    """
    faces, threats, defences = faces or {}, threats or {}, defences or {}
    pending = Pending.objects.create(campaign=campaign, author=author, title=title, request=request, call=call, key=key)
    refs = list({**faces, **defences, **waiting})
    existing = {str(pk) for pk in campaign.characters.filter(pk__in=refs).values_list("pk", flat=True)}
    rollers = []
    for ref in refs:
        if str(ref) not in existing:
            continue
        roller = PendingRoller(
            pending=pending, character_id=ref, has_answered=ref not in waiting, faces=list(faces.get(ref, ()))
        )
        roller.threat, roller.defence = threats.get(ref), defences.get(ref)
        if defence_dice := waiting.get(ref):
            roller.dice_count, roller.dice_sides = defence_dice
        rollers.append(roller)
    PendingRoller.objects.bulk_create(rollers)
    return pending
