"""Reading the scene that a campaign has staged."""

from campaigns.models import Campaign
from play.models import Place, PreparedScene
from rules import places


def staged_scene(campaign: Campaign) -> PreparedScene | None:
    """With its places fetched."""
    return PreparedScene.objects.filter(campaign=campaign, is_staged=True).prefetch_related("places").first()


def staged_layout(campaign: Campaign) -> places.Layout:
    rows = Place.objects.filter(scene__campaign=campaign, scene__is_staged=True)
    return places.Layout(tuple(places.Place(row.ref, row.name, row.x_m, row.y_m, row.cover, row.light) for row in rows))
