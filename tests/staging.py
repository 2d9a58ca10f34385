"""Prepared scenes for tests, and random moves with them."""

from characters.models import Character
from characters.services import npcs_add
from play.models import CastMember, Place, PreparedScene
from rules.places import POSITION
from tests.sheets import sheet


def prepared(table, name, cast=None, places=(), **columns):
    """`cast` gives each character's columns, with its place by name. The places lie 10 m apart, in a line."""
    scene = PreparedScene.objects.create(
        campaign_id=table.id, name=name, order=table.campaign.scenes.count(), **columns
    )
    by_name = {
        name: Place.objects.create(scene=scene, name=name, x_m=10 * number, order=number)
        for number, name in enumerate(places)
    }
    for character, start in (cast or {}).items():
        start = {"side": character.usual_side} | start | {"place": by_name.get(start.get("place"))}
        CastMember.objects.create(scene=scene, character=character, **start)
    return scene


def stage_of(campaign):
    """All that staging changes, with names in place of ids."""
    places = {place.ref: place.name for place in Place.objects.filter(scene__campaign=campaign)}
    people = {
        each.name: (
            each.in_scene,
            each.chosen_side,
            each.visibility,
            [places[held.key.split()[0]] for held in each.conditions.live().filter(kind=POSITION)],
        )
        for each in Character.objects.filter(campaign=campaign)
    }
    return campaign.scenes.filter(is_staged=True).values_list("name", flat=True).first(), people


def fill_with_scenes(table, data, scenes, npcs):
    """Scenes of five places, which share out that many new hidden NPCs."""
    crowd = npcs_add(viewer=table.gm.viewer, sheets=[sheet(data)], count=npcs)
    for number in range(scenes):
        cast = {character: {"place": "C"} for character in crowd[number::scenes]}
        prepared(table, f"Later {number}", cast, "ABCDE", gm_notes="Notes " * 50)


def random_stage_move(table, random, characters):
    """The first such move prepares two scenes. Returns the response."""
    gm, someone = table.gm, random.choice(characters)
    if not (scenes := list(table.campaign.scenes.all())):
        for name in ("Depot", "Lobby"):
            cast = {
                character: {
                    "side": random.choice(["party", "foe", "foe", "neutral"]),
                    "starts_hidden": random.random() < 0.3,
                    "place": random.choice(["Gate", "Roof", None]),
                    "left_out": bool(character.seat_id) and random.random() < 0.3,
                }
                for character in characters
                if random.random() < 0.7
            }
            scenes.append(prepared(table, name, cast, ["Gate", "Roof"], gm_notes="A trap", read_aloud="It is dark."))
        return gm.post("stage", scene=scenes[0].pk)
    match random.choice(["stage", "stage", "end", "fight", "in", "in", "off", "side"]):
        case "stage":
            return gm.post("stage", scene=random.choice(scenes).pk)
        case "in":
            return gm.post("presence", who=someone.pk, **random.choice([{}, {"hidden": "on"}]))
        case "off":
            return gm.post("presence", off=someone.pk)
        case "side":
            return gm.post("presence", who=someone.pk, side=random.choice(["party", "foe", "neutral"]))
        case move:
            return gm.post("stage", **{move: ""})
