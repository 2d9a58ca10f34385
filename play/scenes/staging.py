"""Staging and ending scenes, and changing who is there. Each step is one entry, and can be undone."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from uuid import UUID

from django.db import transaction
from django.db.models import Q

from campaigns.changes import locked
from campaigns.visibility import Viewer, Visibility
from characters.models import Character, Side, StoredCondition
from characters.roster import visible_characters
from play import encounters
from play.log.drafts import EntryDraft
from play.log.titles import SCENE_BEGINS, SCENE_ENDS
from play.models import STAGE_SCENE, CastMember, Entry, Kind, Place, PreparedScene
from play.scenes.rewinding import PRESENCE_COLUMNS, set_staged
from play.scenes.staged import staged_scene
from play.scenes.starting_places import usual_place
from play.turn_order import load_turn_order, store_turn_order
from rules.conditions import ABOARD, Effect, ending
from rules.crews import vehicle_ridden
from rules.errors import Refused
from rules.games import GAMES
from rules.places import POSITION, Position, putting
from rules.results import Line
from rules.sheets import Sheet
from rules.staging import Presence, PresenceChange, StageChange


def _presence_of(character: Character) -> Presence:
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


def _visibility(character: Character, *, hidden: bool) -> str:
    if hidden:
        return Visibility.HIDDEN.value
    if character.visibility != Visibility.HIDDEN:
        return character.visibility
    if character.seat_id and not _was_closed_before_hiding(character):
        return Visibility.OPEN.value
    return Visibility.STAGE.value


def _store(draft: EntryDraft, presences: Mapping[str, Presence]) -> tuple[PresenceChange, ...]:
    """Gives the draft's characters these presences, by ref, and returns what changed."""
    changes, alike = [], defaultdict(list)
    for ref, after in presences.items():
        character = draft.characters[ref]
        if (before := _presence_of(character)) != after:
            changes.append(PresenceChange(character=character.pk, before=before, after=after))
            alike[after].append(ref)
            for column, value in after:
                setattr(character, column, value)
    for presence, refs in alike.items():
        Character.objects.filter(pk__in=refs).update(**presence.model_dump())
    return tuple(changes)


def _placing(sheet: Sheet, place_id: UUID | None) -> list[Effect]:
    """They start there afresh, with no pace and no aim."""
    ended = tuple(condition.id for condition in sheet.having(POSITION, *GAMES[sheet.game].pace_and_aim_kinds))
    if place_id is None and not ended:
        return []
    return [replace(putting(sheet, Position(str(place_id)) if place_id else None), end=ended)]


def _getting_out(sheet: Sheet) -> list[Effect]:
    return ending(sheet.ref, "", sheet.having(ABOARD))


def parts_in(scene: PreparedScene | None) -> dict[str, CastMember]:
    """By ref. A vehicle's driver who is not in the cast starts as the vehicle does."""
    if scene is None:
        return {}
    in_play = scene.cast.filter(character__archived=False, character__deleted_at=None)
    cast = list(in_play.select_related("character__driver"))
    drivers = {
        driver.ref: part
        for part in cast
        if (driver := part.character.driver) and not (part.left_out or driver.seat_id)
        if not (driver.archived or driver.deleted_at)
    }
    return drivers | {part.character.ref: part for part in cast}


def starting_places(
    scene: PreparedScene | None, parts: Mapping[str, CastMember], characters: Iterable[Character]
) -> dict[str, UUID | None]:
    """By ref. A player's character who has no part starts with the party."""
    places = {ref: part.place_id for ref, part in parts.items() if not part.left_out}
    if scene and (party_place := usual_place(scene, Side.PARTY)):
        places |= {each.ref: party_place.pk for each in characters if each.seat_id and each.ref not in parts}
    return places


def _starting_presence(character: Character, part: CastMember | None, last_part: CastMember | None) -> Presence:
    """`last_part` is the one that they had in the scene that ends."""
    now = _presence_of(character)
    if part and not part.left_out:
        visibility = _visibility(character, hidden=part.starts_hidden)
        return now.but(in_scene=True, chosen_side=part.side, visibility=visibility)
    if character.seat_id is None:
        return now.but(in_scene=False) if now.in_scene else now
    if last_part and last_part.starts_hidden:
        now = now.but(visibility=_visibility(character, hidden=False))
    return now.but(in_scene=False if part else None, chosen_side="")


def _change_scene(viewer: Viewer, old: PreparedScene | None, new: PreparedScene | None, title: str) -> Entry:
    campaign, turn_order = viewer.campaign, load_turn_order(viewer.campaign)
    parts, last_parts = parts_in(new), parts_in(old)
    placed = StoredCondition.objects.live().filter(character__campaign=campaign, kind=POSITION)
    named = [*parts, *placed.values_list("character", flat=True)]
    concerned = campaign.characters.filter(Q(pk__in=named) | Q(in_scene=True) | Q(seat__isnull=False))
    if turn_order:
        draft = encounters.draft_for(viewer, turn_order, [character.ref for character in concerned])
        encounters.wind_up(draft)
        store_turn_order(campaign, None)
    else:
        draft = EntryDraft(viewer, concerned)
    presences = {
        ref: _starting_presence(character, parts.get(ref), last_parts.get(ref))
        for ref, character in draft.characters.items()
    }
    change = StageChange(ended=old and old.pk, staged=new and new.pk, presences=_store(draft, presences))
    set_staged(campaign, change.staged)
    places = starting_places(new, parts, draft.characters.values())
    draft.apply(effect for ref, sheet in draft.sheets.items() for effect in _placing(sheet, places.get(ref)))
    parted = [
        sheet for ref, sheet in draft.sheets.items() if places.get(ref) not in (None, places.get(vehicle_ridden(sheet)))
    ]
    draft.apply(effect for sheet in parted for effect in _getting_out(sheet))
    return draft.record(
        Kind.STEP,
        title,
        action=STAGE_SCENE if new else "",
        choices=["The encounter ends"] if turn_order else [],
        lines=[Line(new.read_aloud, headline=True)] if new and new.read_aloud else [],
        turn_orders=(turn_order, None),
        stage_change=change,
    )


@transaction.atomic
def scene_stage(*, viewer: Viewer, scene: PreparedScene) -> Entry:
    """It ends a running encounter. A scene that was played starts afresh, but wounds and the like stay."""
    viewer = locked(viewer)
    if not (fresh := viewer.campaign.scenes.filter(pk=scene.pk).first()):
        raise Refused("That scene has been deleted.")
    return _change_scene(viewer, staged_scene(viewer.campaign), fresh, SCENE_BEGINS + fresh.name)


def _staged_as_seen(viewer: Viewer, was: str) -> PreparedScene:
    """`was` is the id of the scene that the GM's page showed. Without one, any will do."""
    if not (scene := staged_scene(viewer.campaign)):
        raise Refused("No scene is staged.")
    if was and was != str(scene.pk):
        raise Refused(f"Nothing was done, as “{scene}” was staged just before you pressed.")
    return scene


@transaction.atomic
def scene_end(*, viewer: Viewer, was: str = "") -> Entry:
    """Its NPCs go off, and the party is together again."""
    viewer = locked(viewer)
    scene = _staged_as_seen(viewer, was)
    return _change_scene(viewer, scene, None, SCENE_ENDS + scene.name)


@transaction.atomic
def fight_start(*, viewer: Viewer, was: str = "") -> None:
    """An encounter of everyone in the scene who has a side and can fight, with initiative rolled."""
    viewer = locked(viewer)
    _staged_as_seen(viewer, was)
    present = visible_characters(viewer, viewer.campaign.characters.in_scene())
    if not (fighters := [ref for ref, visible in present.items() if visible.fights]):
        raise Refused("Nobody in this scene can fight.")
    encounters.encounter_start(viewer=viewer, who=fighters, rolled=True)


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
    presence = _presence_of(character).but(in_scene=True, visibility=_visibility(character, hidden=hidden))
    if part and not part.left_out:
        presence = presence.but(chosen_side=part.side)
    change = StageChange(presences=_store(draft, {ref: presence}))
    starting_place_id = part.place_id if part else None
    draft.apply(_placing(draft.sheets[ref], place.pk if place else starting_place_id))
    if before and ref not in before.order and visible_characters(viewer, [character])[ref].fights:
        after = encounters.put_in(draft, before, ref)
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
    change = StageChange(presences=_store(draft, {ref: _presence_of(character).but(in_scene=False)}))
    draft.apply([*_placing(draft.sheets[ref], None), *_getting_out(draft.sheets[ref])])
    if before:
        after = encounters.take_out(draft, before, ref)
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
    presence = _presence_of(character).but(chosen_side=side.value)
    change = StageChange(presences=_store(draft, {character.ref: presence}))
    draft.record(Kind.TURN, _SIDE_TITLES[side], actor=character.ref, stage_change=change)
