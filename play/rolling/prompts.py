"""Rolls that wait for a player: calling for one, answering it, and calling it off."""

from collections.abc import Mapping, Sequence
from typing import Any
from uuid import UUID

from django.db import transaction

from campaigns.changes import announce, locked
from campaigns.visibility import Viewer
from characters.access import plays
from characters.storage import load_one
from play.log.entries import cast_snapshot, record
from play.models import Audience, Entry, Kind, Pending, PendingRoller
from play.rolling.pending import pending_create
from play.rolling.requests import WaitingRequest
from play.rolling.rolls import RollRequest, check_physical_dice, perform
from rules.defences import Defence, DefenderAnswer, Threat
from rules.errors import Refused, RulesError
from rules.waiting_rolls import called_roll, check_defence_faces, personal_options


@transaction.atomic
def call_for_roll(
    *, viewer: Viewer, action_id: str, options: Mapping[str, Any], who: Sequence[UUID], audience: str
) -> Entry:
    viewer = locked(viewer)
    campaign, game = viewer.campaign, viewer.campaign.game
    characters = list(campaign.characters.in_play().filter(pk__in=who, seat__isnull=False))
    if not characters:
        raise Refused("Choose who is to roll.", "who")
    called = called_roll(game, campaign.rules, action_id, options)
    call = record(
        viewer,
        Kind.CALL,
        f"Roll {called.subject}",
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


def _with_personal_options(viewer: Viewer, request: RollRequest, chosen: Mapping[str, Any]) -> RollRequest:
    """The GM's choices cannot be changed."""
    chosen = {id: value for id, value in chosen.items() if value}
    if not chosen:
        return request
    campaign = viewer.campaign
    roller = load_one(campaign.characters.get(pk=str(request.actor)))
    offered = personal_options(campaign.game, roller, campaign.rules, request.action, request.options)
    if chosen.keys() - {option.id for option in offered}:
        raise Refused("Something that you chose is not on offer for this roll. Look again.")
    return request.but(options=request.options | chosen)


def _store_defence(viewer: Viewer, defender: PendingRoller, defence: Defence, faces: Sequence[int]) -> None:
    campaign, dice = viewer.campaign, defender.defence_dice
    if defence != Defence():
        if not defender.threat:
            raise Refused("This attack leaves no choice of defence.")
        sheet, threat = load_one(defender.character), Threat.read(defender.threat)
        dice = campaign.game.defence_offer(sheet, campaign.rules, threat, defence).dice
        defender.defence = defence.model_dump(exclude_defaults=True)
    if faces and dice:
        check_physical_dice(viewer, faces)
        check_defence_faces(faces, *dice)
        defender.faces = list(faces)
    defender.has_answered = True
    defender.save()


@transaction.atomic
def answer(
    *,
    viewer: Viewer,
    pending_id: UUID,
    ref: str,
    faces: Sequence[int],
    chosen: Mapping[str, Any] | None = None,
    defence: Defence | None = None,
    question: str = "",
) -> None:
    """An answer that comes twice, or too late, does nothing. `chosen` are the options that a call leaves open."""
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
        request = _with_personal_options(viewer, request, chosen or {}).but(dice=tuple(faces), question=question)
        perform(viewer, request, "", call=pending.call)
        return
    _store_defence(viewer, pending.rollers.get(character=UUID(ref)), defence or Defence(), faces)
    if pending.waiting:
        return
    thrown = pending.faces
    answers = {
        each: DefenderAnswer(Defence.read(choice), thrown.get(each, ())) for each, choice in pending.defences.items()
    }
    pending.delete()
    attacker = Viewer(campaign, pending.author)
    try:
        perform(attacker, WaitingRequest.read(pending.request), pending.key, answers=answers)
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
