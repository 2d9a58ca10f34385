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


def random_move(table, random, characters, who_acts=None):
    """Somebody goes somewhere in one of the ways that there are, or tries to. Returns the response."""
    mover, other = random.choice(characters), random.choice(characters)
    who = who_acts(mover) if who_acts else table.gm
    places = [place.name for place in staged_layout(table.campaign).places]
    asked = {
        "to": random.choice(places or ["Nowhere"]),
        "audience": random.choice(["auto", "auto", "private", "blind"]),
    }
    ways = ["move", "move", "put"]
    if table.campaign.game_id == "silhouette":
        ways += ["walk", "pace", "jump", "fly", "lift", "quake"]
        adepts = [each for each in characters if table.sheet(each).has_power("teleportation")]
        adept = random.choice(adepts or characters)
    match random.choice(ways):
        case "move":
            return who.try_roll(mover, "move", **asked)
        case "put":
            return table.gm.try_roll(mover, "move", put="on", **asked)
        case "walk":
            return who.try_roll(mover, "move", pace="walking", **asked)
        case "pace":
            return who.try_roll(mover, "pace", pace=random.choice(["still", "running"]))
        case "jump":
            return table.gm.try_roll(adept, "teleportation.jump", blind="on", mass_kg=500, waive="on", **asked)
        case "fly":
            return table.gm.try_roll(adept, "telekinesis.fly", waive="on", **asked)
        case "lift":
            return table.gm.try_roll(adept, "telekinesis.move", other, modifier=5, waive="on", **asked)
        case _:
            return table.gm.try_roll(adept, "geokinesis.quake", modifier=5, waive="on", **asked)
