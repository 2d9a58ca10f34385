"""Reading the scene that a campaign has staged."""

from campaigns.models import Campaign
from play.models import Place, PreparedScene
from play.plans.whereabouts import layout_of_places
from rules import places


def staged_scene(campaign: Campaign) -> PreparedScene | None:
    """With its places fetched."""
    return PreparedScene.objects.filter(campaign=campaign, is_staged=True).prefetch_related("places").first()


def staged_layout(campaign: Campaign) -> places.Layout:
    return layout_of_places(Place.objects.filter(scene__campaign=campaign, scene__is_staged=True))
