"""Which characters the table lists. Drawing a roster of thousands would take seconds, and nobody could read it."""

from collections.abc import Collection, Sequence

from campaigns.visibility import Viewer
from characters.access import sight_of
from characters.models import Character
from play.models import Participant

MOST_NPCS_LISTED = 500


def listed_characters(viewer: Viewer, in_play: Sequence[Character], chosen: Collection[str] = ()) -> list[Character]:
    """Of those that the viewer can see: players' characters, the newest NPCs, and any in the encounter or `chosen`."""
    visible = [character for character in in_play if sight_of(viewer, character)]
    older = [character.ref for character in visible if character.seat_id is None][:-MOST_NPCS_LISTED]
    if not older:
        return visible
    fighting = Participant.objects.filter(encounter=viewer.campaign.pk).values_list("character", flat=True)
    left_out = set(older) - {*chosen, *map(str, fighting)}
    return [character for character in visible if character.ref not in left_out]
