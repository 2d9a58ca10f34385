"""A staged scene with places, for tests of moving."""

from characters.models import Character
from play.models import Place, PreparedScene
from play.scenes.staged import staged_layout

YARD = {"Door": (0, 0), "Step": (3, 0), "Crates": (0, 10), "Gate": (30, 40), "Tower": (0, 100)}


def lay_out(table, places=YARD):
    """Stages a scene that everyone is in, and nobody has a place in yet."""
    scene = PreparedScene.objects.create(campaign_id=table.id, name="Yard", is_staged=True)
    for order, (name, (x, y)) in enumerate(places.items()):
        Place.objects.create(scene=scene, name=name, x_m=x, y_m=y, order=order)
    Character.objects.filter(campaign=table.id).update(in_scene=True)


def put(table, place, *characters):
    Character.objects.filter(pk__in=[each.pk for each in characters]).update(in_scene=True)
    return [table.gm.roll(each, "move", to=place, put="on") for each in characters]


def where(table, character):
    """A place's name, a point between places, or None."""
    spot = staged_layout(table.campaign).spot_of(table.sheet(character).conditions)
    return spot and (spot.place.name if spot.place else spot.point)


def start_fight(table, *characters):
    table.gm.do("encounter", move="start", who=[each.pk for each in characters])
    next_turn(table)


def next_turn(table):
    return table.gm.do("encounter", move="next")
