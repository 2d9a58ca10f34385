"""The scenes that a demo table comes with. The first of each game has the whole cast, so that anything can be tried."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from campaigns.visibility import Viewer
from characters.models import Character, Side
from play.models import CastMember, Cover, Light, Place, PreparedScene


@dataclass(frozen=True)
class DemoPlace:
    """Those who start there are named by the ids of their presets."""

    name: str
    x_m: float
    y_m: float
    seen: tuple[str, ...] = ()
    hidden: tuple[str, ...] = ()
    side: Side | None = None  # if not their usual one
    cover: Cover = Cover.NONE
    light: Light = Light.GOOD


@dataclass(frozen=True)
class DemoScene:
    name: str
    read_aloud: str
    gm_notes: str
    places: Sequence[DemoPlace]


_PSIONICS = ("telepath", "seer", "kinetic")
_MORPHS = ("blaster", "mender", "striker")

# In the depot, a medium pistol at the Crates has each other place in a different range band.
_SCENES = {
    "silhouette": [
        DemoScene(
            "The depot",
            "Rain drums on the crates. A guard stamps his feet at the gate, and one window glows in the office.",
            "The prisoner is in the cold room, behind the blast door. The guard knows the code, and is thinking about "
            "it. The Inquisitor runs if two of the others fall.",
            [
                DemoPlace("Crates", 0, 0, _PSIONICS, cover=Cover.LIGHT),
                DemoPlace("The gate", 7, 9, ("guard", "car")),
                DemoPlace("Catwalk", 20, 0, ("commando", "null")),
                DemoPlace("Office", 31, 9, ("inquisitor", "door"), cover=Cover.HEAVY, light=Light.DIM),
            ],
        ),
        DemoScene(
            "The cold room",
            "Your breath hangs in the air. Past the racks, someone is tied to a chair under the only lamp.",
            "It is a trap. The Null agent waits among the racks, where no Telepathy will find them, while the "
            "Inquisitor keeps the party talking.",
            [
                DemoPlace("Doorway", 0, 0, _PSIONICS, light=Light.POOR),
                DemoPlace("Racks", 8, 5, hidden=("null",), cover=Cover.HEAVY, light=Light.FAINT),
                DemoPlace("The chair", 15, 0, ("inquisitor",)),
            ],
        ),
    ],
    "psi-morphs": [
        DemoScene(
            "The sky bridge",
            "The bridge hums under your feet. Something with too many legs is unfolding from the far tower.",
            "The drone and the trooper are here to buy time. The stalker goes for whoever heals. The queen only "
            "watches, and slips away to the hive if the stalker falls. Their two sheets are closed, so a player's "
            "odds against them are a range. Open the invite link in a private window to see it.",
            [
                DemoPlace("Near tower", 0, 0, _MORPHS),
                DemoPlace("Mid-span", 7, 9, ("drone", "trooper")),
                DemoPlace("Cables", 20, 0, ("stalker",)),
                DemoPlace("Far tower", 31, 9, ("queen",), side=Side.NEUTRAL),
            ],
        ),
        DemoScene(
            "The hive",
            "The walls are warm, and they tick. Ahead, the queen turns from her eggs to look at you.",
            "The queen is too much for the party in a straight fight, as the forecast shows, but she will bargain for "
            "her eggs. The drone in the rafters drops on the first who comes near them.",
            [
                DemoPlace("Tunnel", 0, 0, _MORPHS),
                DemoPlace("Rafters", 10, 6, hidden=("drone",)),
                DemoPlace("Egg chamber", 20, 0, ("queen",)),
            ],
        ),
    ],
}


def _create(viewer: Viewer, demo: DemoScene, order: int, characters: Mapping[str, Character]) -> PreparedScene:
    scene = viewer.campaign.scenes.create(
        name=demo.name, read_aloud=demo.read_aloud, gm_notes=demo.gm_notes, order=order, came_with_demo=True
    )
    for number, each in enumerate(demo.places, start=1):
        place = Place.objects.create(
            scene=scene, name=each.name, x_m=each.x_m, y_m=each.y_m, cover=each.cover, light=each.light, order=number
        )
        CastMember.objects.bulk_create(
            CastMember(
                scene=scene,
                character=characters[id],
                side=each.side or characters[id].usual_side,
                starts_hidden=id in each.hidden,
                place=place,
            )
            for id in (*each.seen, *each.hidden)
        )
    return scene


def demo_scenes_create(*, viewer: Viewer, characters: Mapping[str, Character]) -> list[PreparedScene]:
    """`characters` are by the ids of their presets."""
    demos = _SCENES[viewer.campaign.game_id]
    return [_create(viewer, demo, order, characters) for order, demo in enumerate(demos, start=1)]
