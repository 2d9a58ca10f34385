"""Which characters the table lists. Drawing a roster of thousands would take seconds, and nobody could read it."""

from collections.abc import Collection, Sequence

from django.db.models import QuerySet

from campaigns.models import Campaign
from campaigns.visibility import Viewer
from characters.access import sight_of
from characters.models import Character
from characters.roster import players_first
from play.models import Participant

MOST_NPCS_LISTED = 500


def table_characters(campaign: Campaign) -> QuerySet[Character]:
    """Those in the scene or the encounter, and players' characters wherever they are."""
    fighting = Participant.objects.filter(encounter=campaign.pk, position__isnull=False).values("character")
    return campaign.characters.at_table() | campaign.characters.in_play().filter(pk__in=fighting)


def table_cast(campaign: Campaign) -> list[Character]:
    return players_first(table_characters(campaign))


def listed_characters(viewer: Viewer, cast: Sequence[Character], chosen: Collection[str] = ()) -> list[Character]:
    """Of those that the viewer can see: players' characters, the newest NPCs, and any in the encounter or `chosen`."""
    visible = [character for character in cast if sight_of(viewer, character)]
    older = [character.ref for character in visible if character.seat_id is None][:-MOST_NPCS_LISTED]
    if not older:
        return visible
    fighting = Participant.objects.filter(encounter=viewer.campaign.pk).values_list("character", flat=True)
    left_out = set(older) - {*chosen, *map(str, fighting)}
    return [character for character in visible if character.ref not in left_out]
