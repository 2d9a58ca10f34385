"""Like enemies who do the same thing at one press, each with a roll of their own."""

from collections.abc import Sequence

from django.db import transaction

from campaigns.visibility import Viewer
from characters.models import Character
from characters.roster import VisibleCharacter
from play.encounters.like_enemies import like_enemies
from play.models import Entry, Pending
from play.rolling import rolls
from play.rolling.last_distances import at_last_distance
from play.rolling.requests import PageRequest
from play.rolling.roll_cast import RollCast
from rules.errors import Refused

MAX_GROUP = 20


def likes_of(actor: Character, cast: RollCast) -> list[VisibleCharacter]:
    """For one who is in the encounter, only those who are in it too."""
    group = next((refs for refs in like_enemies(cast.characters.values()) if actor.ref in refs), [])
    if actor.ref in cast.fighters:
        group = [ref for ref in group if ref in cast.fighters]
    return cast.load([ref for ref in group if ref != actor.ref][: MAX_GROUP - 1])


@transaction.atomic
def roll_as_group(
    *, viewer: Viewer, request: PageRequest, likes: Sequence[str], recalls_distances: bool = False
) -> Entry | Pending:
    """If one of them cannot, nobody rolls. It gives the last of the rolls."""
    if len(likes) >= MAX_GROUP:
        raise Refused(f"At most {MAX_GROUP} can roll as a group.")
    if request.dice or request.partners or request.vehicle:
        raise Refused("A group rolls with no partners, vehicle or dice of your own. Roll for each in turn.")
    requests = [PageRequest.read(dict(request) | {"actor": ref, "question": ""}) for ref in likes]
    if recalls_distances:
        request, *requests = (at_last_distance(viewer, each) for each in (request, *requests))
    made = rolls.roll(viewer=viewer, request=request)
    for each in {each.actor: each for each in requests if each.actor != request.actor}.values():
        try:
            made = rolls.roll(viewer=viewer, request=each)
        except Refused as refusal:
            who = rolls.involved(viewer, each).get(str(each.actor))
            raise Refused(f"Nobody rolled, as {who.character if who else 'one of them'} cannot. {refusal}") from None
    return made
