"""Reading a scene's places, and where characters are among them."""

from collections import defaultdict
from collections.abc import Iterable

from characters.models import Character, StoredCondition
from play import models
from rules.conditions import Condition
from rules.places import POSITION, Layout, Place, Spot


def layout_of_places(places: Iterable[models.Place]) -> Layout:
    return Layout(tuple(Place(each.ref, each.name, each.x_m, each.y_m, each.cover, each.light) for each in places))


def spots_of(layout: Layout, characters: Iterable[Character]) -> dict[str, Spot | None]:
    """By ref. It reads their positions alone, which is far less than their sheets."""
    rows = StoredCondition.objects.live().filter(kind=POSITION, character__in=[each.pk for each in characters])
    positions = defaultdict(list)
    for id, key, amount in rows.values_list("character", "key", "amount"):
        positions[str(id)].append(Condition(kind=POSITION, key=key, amount=amount))
    return {ref: layout.spot_of(held) for ref, held in positions.items()}
