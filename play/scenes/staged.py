"""Reading the scene that a campaign has staged."""

from campaigns.models import Campaign
from play.models import PreparedScene


def staged_scene(campaign: Campaign) -> PreparedScene | None:
    """With its places fetched."""
    return PreparedScene.objects.filter(campaign=campaign, is_staged=True).prefetch_related("places").first()
