"""Prepared scenes, to a campaign file and from one."""

from collections.abc import Collection, Iterator, Sequence
from uuid import UUID

from campaigns.models import Campaign
from exchange.campaign_files.columns import CAST_COLUMNS, PLACE_COLUMNS, SCENE_COLUMNS, columns_of
from exchange.campaign_files.ids import NewIds
from exchange.campaign_files.reading import damaged
from exchange.campaign_files.records import PreparedSceneRecord
from play.models import CastMember, Place, PreparedScene
from rules.upgrades import PlainData


def scene_records(campaign: Campaign, ids: NewIds) -> Iterator[PlainData]:
    for scene in PreparedScene.with_deleted.filter(campaign=campaign).prefetch_related("places", "cast"):
        yield {
            "record": "prepared-scene",
            "id": ids.of(scene.pk),
            **columns_of(scene, SCENE_COLUMNS),
            "places": [{"id": ids.of(place.pk), **columns_of(place, PLACE_COLUMNS)} for place in scene.places.all()],
            "cast": [
                {
                    "character": ids.of(member.character_id),
                    "place": ids.of_optional(member.place_id),
                    **columns_of(member, CAST_COLUMNS),
                }
                for member in scene.cast.all()
            ],
        }


def add_scenes(
    campaign: Campaign, records: Sequence[PreparedSceneRecord], ids: NewIds, character_ids: Collection[UUID]
) -> None:
    scenes, cast = [], []
    places: list[Place] = []
    earlier = PreparedScene.with_deleted.filter(campaign=campaign).count()
    for order, record in enumerate(records, start=earlier + 1):
        scene = PreparedScene(id=ids.of(record.id), campaign=campaign, order=order, **columns_of(record, SCENE_COLUMNS))
        scenes.append(scene)
        own_places = {
            place.id: Place(id=ids.of(place.id), scene=scene, order=number, **columns_of(place, PLACE_COLUMNS))
            for number, place in enumerate(record.places, start=1)
        }
        places += own_places.values()
        for member in record.cast:
            if ids.of(member.character) not in character_ids:
                raise damaged(f"the scene “{record.name}” has a character who is not in it.")
            if member.place and member.place not in own_places:
                raise damaged(f"the scene “{record.name}” starts someone at a place that it does not have.")
            place = own_places[member.place] if member.place else None
            columns = columns_of(member, CAST_COLUMNS)
            cast.append(CastMember(scene=scene, character_id=ids.of(member.character), place=place, **columns))
    PreparedScene.objects.bulk_create(scenes)
    Place.objects.bulk_create(places)
    CastMember.objects.bulk_create(cast)
