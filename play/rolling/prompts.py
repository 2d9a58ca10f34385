"""What the table is waiting for from someone: a called roll, a defence, or accepting harm."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID

from django.db import transaction

from campaigns.changes import announce, locked
from campaigns.visibility import Viewer
from characters.access import plays
from characters.roster import VisibleCharacter
from play.log.cards import SOMEONE, Card, Change, card_for
from play.log.entries import cast_snapshot, entry_made_by_key, prefetch_for_cards, record
from play.models import Audience, EffectStatus, Entry, Kind, Pending, StoredEffect
from play.rolling.pending import pending_create
from play.rolling.rolls import RollRequest, check_physical_dice, perform
from rules.errors import Refused, RulesError
from rules.waiting_rolls import called_roll, check_defence_faces

_MOST_WAITING = 20


@transaction.atomic
def call_for_roll(
    *, viewer: Viewer, action_id: str, options: Mapping[str, Any], who: Sequence[UUID], audience: str, key: str
) -> Entry:
    viewer = locked(viewer)
    if entry := entry_made_by_key(viewer, key):
        return entry
    campaign, game = viewer.campaign, viewer.campaign.game
    characters = list(campaign.characters.in_play().filter(pk__in=who, seat__isnull=False))
    if not characters:
        raise Refused("Choose who is to roll.", "who")
    called = called_roll(game, campaign.rules, action_id, options)
    call = record(
        viewer,
        Kind.CALL,
        f"Roll {called.subject}",
        key=key,
        cast=cast_snapshot(characters),
        targets=[c.ref for c in characters],
        choices=[] if audience == Audience.BLIND else called.details,
    )
    for character in characters:
        request = RollRequest.read(
            {"actor": character.pk, "action": action_id, "options": called.options, "audience": audience}
        )
        as_json = request.model_dump(mode="json")
        pending_create(campaign, viewer.seat, called.subject, as_json, {character.ref: None}, call=call)
    return call


@transaction.atomic
def answer(*, viewer: Viewer, pending_id: UUID, ref: str, faces: Sequence[int]) -> None:
    """An answer that comes twice, or too late, does nothing."""
    viewer = locked(viewer)
    campaign = viewer.campaign
    pending = campaign.pending.select_related("author", "call").filter(pk=pending_id).first()
    if pending is None or ref not in pending.waiting:
        return
    if not plays(viewer, ref):
        raise Refused("Only that character's player and the GM can roll this.")
    announce(pending.campaign_id, "prompts")
    request = RollRequest.read(pending.request)
    if pending.call:
        pending.delete()
        perform(viewer, request.but(dice=tuple(faces)), "", call=pending.call)
        return
    defender = pending.rollers.get(character=UUID(ref))
    if faces and defender.defence_dice:
        check_physical_dice(viewer, faces)
        check_defence_faces(faces, *defender.defence_dice)
        defender.faces = list(faces)
    defender.has_answered = True
    defender.save()
    if pending.waiting:
        return
    defences = pending.faces
    pending.delete()
    attacker = Viewer(campaign, pending.author)
    try:
        perform(attacker, request, pending.key, defences=defences)
    except RulesError as error:
        # The reason is about the attacker, so it goes to them and not to whoever answered last.
        record(
            attacker,
            Kind.NOTE,
            f"{pending.title} could no longer be made. {error}",
            key=pending.key,
            audience=Audience.PRIVATE,
        )


def _may_cancel(viewer: Viewer, pending: Pending) -> bool:
    return viewer.is_gm or viewer.is_seat(pending.author_id)


@transaction.atomic
def cancel(*, viewer: Viewer, pending_id: UUID) -> None:
    for pending in locked(viewer).campaign.pending.filter(pk=pending_id):
        if not _may_cancel(viewer, pending):
            raise Refused("Only the attacker and the GM can call this off.")
        announce(pending.campaign_id, "prompts")
        pending.delete()


@dataclass(frozen=True)
class Prompt:
    id: UUID
    ref: str
    text: str
    button: str  # empty where the viewer can only wait
    can_cancel: bool


def prompts_for(viewer: Viewer, cast: Mapping[str, VisibleCharacter]) -> list[Prompt]:
    prompts = []
    for pending in viewer.campaign.pending.prefetch_related("rollers"):
        own, request = _may_cancel(viewer, pending), pending.request
        attacker = cast.get(request["actor"])
        for ref, dice in pending.waiting.items():
            visible = cast.get(ref)
            mine = bool(visible and visible.mine)
            if not (own or mine):
                continue
            name = visible.character.name if visible else SOMEONE
            if pending.call_id:
                text, button = f"The GM calls on {name} to roll {pending.title}.", "Roll"
            else:
                open_attack = attacker and (own or request["audience"] == Audience.PUBLIC)
                what = f"{attacker.character}'s {pending.title}" if attacker and open_attack else "an attack"
                with_dice = f", with {dice[0]}d{dice[1]}" if mine and dice else ""
                text, button = f"{name} must defend against {what}{with_dice}.", "Defend"
            prompts.append(Prompt(pending.pk, ref, text, button if mine else "", own))
    return prompts


def waiting_harm(viewer: Viewer, cast: Mapping[str, VisibleCharacter]) -> list[tuple[Card, Change]]:
    mine = [ref for ref, visible in cast.items() if visible.mine]
    waiting = StoredEffect.objects.filter(
        campaign=viewer.campaign, status=EffectStatus.WAITING, character__in=list(map(UUID, mine))
    )
    entries = prefetch_for_cards(
        Entry.objects.light().filter(pk__in=waiting.values("entry")[:_MOST_WAITING]).order_by("seq")
    )
    cards = filter(None, (card_for(entry, viewer) for entry in entries))
    return [
        (card, replace(change, can_apply=viewer.can_act))  # by who plays it now, not then
        for card in cards
        for change in card.changes
        if change.status == EffectStatus.WAITING and change.ref in mine
    ]
