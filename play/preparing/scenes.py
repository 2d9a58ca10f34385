"""Making, copying, ordering and deleting scenes. Only `play.scenes` tells players of one."""

from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import F, Max
from django.utils import timezone

from campaigns.changes import announce, locked
from campaigns.models import Campaign
from campaigns.visibility import Viewer
from characters.names import copy_names
from play.models import CastMember, Place, PreparedScene
from rules.errors import Refused

MAX_SCENES = 200


def locked_scene(viewer: Viewer, scene: PreparedScene) -> PreparedScene:
    """Takes the campaign's lock, and returns the scene as it now stands."""
    if current := PreparedScene.objects.filter(campaign=locked(viewer).campaign, pk=scene.pk).first():
        return current
    raise Refused(f"{scene} has been deleted. It can be restored from the list of scenes.")


def announce_if_staged(scene: PreparedScene) -> None:
    if scene.is_staged:
        announce(scene.campaign_id, "table")


def _check_room(campaign: Campaign) -> None:
    if campaign.scenes.count() >= MAX_SCENES:
        raise Refused(f"A campaign holds at most {MAX_SCENES} scenes. Delete one first.")


@transaction.atomic
def scene_create(*, viewer: Viewer, name: str, gm_notes: str = "", read_aloud: str = "") -> PreparedScene:
    campaign = locked(viewer).campaign
    _check_room(campaign)
    last = PreparedScene.with_deleted.filter(campaign=campaign).aggregate(last=Max("order", default=0))["last"]
    return campaign.scenes.create(name=name, gm_notes=gm_notes, read_aloud=read_aloud, order=last + 1)


@transaction.atomic
def scene_update(*, viewer: Viewer, scene: PreparedScene, **columns: str) -> None:
    scene = locked_scene(viewer, scene)
    PreparedScene.objects.filter(pk=scene.pk).update(**columns)
    announce_if_staged(scene)


@transaction.atomic
def scene_copy(*, viewer: Viewer, scene: PreparedScene) -> PreparedScene:
    """The copy follows its original in the list. It has places of its own, and the same characters."""
    scene = locked_scene(viewer, scene)
    campaign = scene.campaign
    _check_room(campaign)
    (name,) = copy_names(scene.name, 1, campaign.scenes.values_list("name", flat=True))
    PreparedScene.with_deleted.filter(campaign=campaign, order__gt=scene.order).update(order=F("order") + 1)
    copy = campaign.scenes.create(
        name=name, gm_notes=scene.gm_notes, read_aloud=scene.read_aloud, order=scene.order + 1
    )
    places, cast = list(scene.places.all()), list(scene.cast.all())
    new_ids: dict[UUID | None, UUID] = {place.pk: uuid4() for place in places}
    for place in places:
        place.pk, place.scene = new_ids[place.pk], copy
    for member in cast:
        member.pk, member.scene, member.place_id = None, copy, new_ids.get(member.place_id)
    Place.objects.bulk_create(places)
    CastMember.objects.bulk_create(cast)
    return copy


@transaction.atomic
def scene_reorder(*, viewer: Viewer, scene: PreparedScene, steps: int) -> None:
    """Moves it down the list, or with negative steps, up. It stops at either end."""
    scene = locked_scene(viewer, scene)
    scenes = list(scene.campaign.scenes.only("order", "campaign"))
    index = scenes.index(scene)
    scenes.insert(max(0, index + steps), scenes.pop(index))
    for order, each in enumerate(scenes, start=1):
        each.order = order
    PreparedScene.objects.bulk_update(scenes, ["order"])


@transaction.atomic
def scene_delete(*, viewer: Viewer, scene: PreparedScene) -> None:
    """Its characters stay on the roster."""
    scene = locked_scene(viewer, scene)
    if scene.is_staged:
        raise Refused(f"{scene} is staged. Stage another scene, or end this one, before you delete it.")
    PreparedScene.objects.filter(pk=scene.pk).update(deleted_at=timezone.now())
    announce(scene.campaign_id, "table")  # those who waited hidden in its cast are listed again


@transaction.atomic
def scene_restore(*, viewer: Viewer, scene: PreparedScene) -> None:
    campaign = locked(viewer).campaign
    if deleted := PreparedScene.with_deleted.filter(campaign=campaign, pk=scene.pk, deleted_at__isnull=False):
        _check_room(campaign)
        deleted.update(deleted_at=None)
        announce(campaign.pk, "table")
