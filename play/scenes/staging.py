"""Staging a scene, starting its fight and ending it. Each is one entry, and can be undone."""

from django.db import transaction
from django.db.models import Q

from campaigns.changes import locked
from campaigns.visibility import Viewer
from characters.models import Character, StoredCondition
from characters.roster import visible_characters
from play.encounters import moves
from play.encounters.turn_order import load_turn_order, store_turn_order
from play.log.drafts import EntryDraft
from play.log.titles import ENCOUNTER_ENDS, SCENE_BEGINS, SCENE_ENDS
from play.models import STAGE_SCENE, CastMember, Entry, Kind, PreparedScene
from play.scenes.presences import getting_out, placing, presence_of, store_presences, visibility_when
from play.scenes.rewinding import set_staged
from play.scenes.staged import staged_scene
from play.scenes.starting_places import parts_in, starting_places
from rules.crews import vehicle_ridden
from rules.errors import Refused
from rules.places import POSITION
from rules.results import Line
from rules.staging import Presence, StageChange


def _starting_presence(character: Character, part: CastMember | None, last_part: CastMember | None) -> Presence:
    """`last_part` is the one that they had in the scene that ends."""
    now = presence_of(character)
    if part and not part.left_out:
        visibility = visibility_when(character, hidden=part.starts_hidden)
        return now.but(in_scene=True, chosen_side=part.side, visibility=visibility)
    if character.seat_id is None:
        return now.but(in_scene=False) if now.in_scene else now
    if last_part and last_part.starts_hidden:
        now = now.but(visibility=visibility_when(character, hidden=False))
    return now.but(in_scene=False if part else None, chosen_side="")


def _change_scene(viewer: Viewer, old: PreparedScene | None, new: PreparedScene | None, title: str) -> Entry:
    campaign, turn_order = viewer.campaign, load_turn_order(viewer.campaign)
    parts, last_parts = parts_in(new), parts_in(old)
    placed = StoredCondition.objects.live().filter(character__campaign=campaign, kind=POSITION)
    named = [*parts, *placed.values_list("character", flat=True)]
    concerned = campaign.characters.filter(Q(pk__in=named) | Q(in_scene=True) | Q(seat__isnull=False))
    if turn_order:
        draft = moves.draft_for(viewer, turn_order, [character.ref for character in concerned])
        moves.wind_up(draft)
        store_turn_order(campaign, None)
    else:
        draft = EntryDraft(viewer, concerned)
    presences = {
        ref: _starting_presence(character, parts.get(ref), last_parts.get(ref))
        for ref, character in draft.characters.items()
    }
    change = StageChange(ended=old and old.pk, staged=new and new.pk, presences=store_presences(draft, presences))
    set_staged(campaign, change.staged)
    places = starting_places(new, parts, draft.characters.values())
    draft.apply(effect for ref, sheet in draft.sheets.items() for effect in placing(sheet, places.get(ref)))
    parted = [
        sheet for ref, sheet in draft.sheets.items() if places.get(ref) not in (None, places.get(vehicle_ridden(sheet)))
    ]
    draft.apply(effect for sheet in parted for effect in getting_out(sheet))
    return draft.record(
        Kind.STEP,
        title,
        action=STAGE_SCENE if new else "",
        choices=[ENCOUNTER_ENDS] if turn_order else [],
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
    moves.encounter_start(viewer=viewer, who=fighters, rolled=True)
