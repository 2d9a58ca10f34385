"""Bringing characters in, sending them off and changing their sides. Each is one entry, and can be undone."""

from collections.abc import Iterable, Sequence
from uuid import UUID

from django.db import transaction

from campaigns.changes import locked
from campaigns.visibility import Viewer, Visibility
from characters.models import Character, Side
from characters.roster import visible_characters
from play.encounters import moves
from play.encounters.turn_order import load_turn_order, store_turn_order
from play.log.drafts import EntryDraft
from play.models import CastMember, Kind, Place
from play.scenes.presences import getting_out, placing, presence_of, store_presences, visibility_when
from play.scenes.staged import staged_scene
from play.scenes.starting_places import parts_in, usual_place
from rules.errors import Refused
from rules.staging import StageChange


def _in_play(viewer: Viewer, ids: Iterable[UUID]) -> list[Character]:
    wanted = set(ids)
    if not wanted:
        raise Refused("Choose who it is to be.", "who")
    characters = list(viewer.campaign.characters.in_play().filter(pk__in=wanted))
    if len(characters) < len(wanted):
        raise Refused("Nothing was done, as that character is no longer in play.", "who")
    return characters


def _bring_in(viewer: Viewer, ref: str, part: CastMember | None, place: Place | None, *, hidden: bool) -> None:
    before = after = load_turn_order(viewer.campaign)
    draft = EntryDraft(viewer, viewer.campaign.characters.filter(pk__in=[ref, *(before.order if before else ())]))
    character = draft.characters[ref]
    if part and part.starts_hidden and character.visibility == Visibility.HIDDEN:
        hidden = True
    presence = presence_of(character).but(in_scene=True, visibility=visibility_when(character, hidden=hidden))
    if part and not part.left_out:
        presence = presence.but(chosen_side=part.side)
    change = StageChange(presences=store_presences(draft, {ref: presence}))
    starting_place_id = part.place_id if part else None
    draft.apply(placing(draft.sheets[ref], place.pk if place else starting_place_id))
    if before and ref not in before.order and visible_characters(viewer, [character])[ref].fights:
        after = moves.put_in(draft, before, ref)
        store_turn_order(viewer.campaign, after)
    turn_orders = (None, None) if after is before else (before, after)
    draft.record(Kind.TURN, "Comes in", actor=ref, turn_orders=turn_orders, stage_change=change)


@transaction.atomic
def characters_bring_in(
    *, viewer: Viewer, ids: Sequence[UUID], place_id: UUID | None = None, hidden: bool = False
) -> None:
    """Each has an entry of their own, which is as hidden as they are, and joins a running encounter if they fight.

    One who is in the staged scene's cast comes in as it says, though `place_id` may name another place.
    Anyone else comes in where their side starts.
    """
    viewer = locked(viewer)
    scene = staged_scene(viewer.campaign)
    place = scene.places.filter(pk=place_id).first() if scene and place_id else None
    if place_id and not place:
        raise Refused("That place is not in the staged scene.", "place")
    parts = parts_in(scene)
    present = set(viewer.campaign.characters.in_scene().filter(pk__in=ids))
    for character in _in_play(viewer, ids):
        if character in present:
            continue
        part, arrival = parts.get(character.ref), place
        if scene and not (place or part):
            arrival = usual_place(scene, character.side)
        _bring_in(viewer, character.ref, part, arrival, hidden=hidden)


@transaction.atomic
def character_send_off(*, viewer: Viewer, id: UUID) -> None:
    """They leave the plan, the encounter and any vehicle. One who is off already is left as they are."""
    viewer = locked(viewer)
    (character,), before = _in_play(viewer, [id]), load_turn_order(viewer.campaign)
    if character.in_scene is False:
        return
    ref, after = character.ref, None
    if before and ref not in before.order:
        before = None
    draft = EntryDraft(viewer, viewer.campaign.characters.filter(pk__in=[ref, *(before.order if before else ())]))
    change = StageChange(presences=store_presences(draft, {ref: presence_of(character).but(in_scene=False)}))
    draft.apply([*placing(draft.sheets[ref], None), *getting_out(draft.sheets[ref])])
    if before:
        after = moves.take_out(draft, before, ref)
        store_turn_order(viewer.campaign, after)
    draft.record(Kind.TURN, "Goes off", actor=ref, turn_orders=(before, after), stage_change=change)


_SIDE_TITLES = {Side.PARTY: "Sides with the party", Side.FOE: "Turns against the party", Side.NEUTRAL: "Takes no side"}


@transaction.atomic
def character_change_side(*, viewer: Viewer, id: UUID, side: Side) -> None:
    viewer = locked(viewer)
    (character,) = _in_play(viewer, [id])
    if character.side == side:
        return
    draft = EntryDraft(viewer, [character])
    presence = presence_of(character).but(chosen_side=side.value)
    change = StageChange(presences=store_presences(draft, {character.ref: presence}))
    draft.record(Kind.TURN, _SIDE_TITLES[side], actor=character.ref, stage_change=change)
