"""A demo table opens on a staged scene."""

import pytest

from accounts.models import User
from campaigns.models import Campaign
from campaigns.visibility import Viewer
from characters.storage import load_one
from play.demo import demo_create
from play.preparing.scenes import scene_copy, scene_create
from play.scenes.staged import staged_layout
from play.scenes.staging import scene_stage
from rules.games import GAMES
from rules.places import distance
from tests.web.test_people import age


def demo(game):
    campaign = demo_create(user=User.objects.create_user(f"visitor-{User.objects.count()}"), game=GAMES[game])
    return Viewer(campaign, campaign.members.get())


@pytest.mark.parametrize("game", GAMES)
def test_everyone_has_a_place_in_the_opening_scene_and_another_is_ready(db, game):
    viewer = demo(game)
    campaign, presets = viewer.campaign, GAMES[game].presets
    opening, second = campaign.scenes.all()
    assert (opening.is_staged, second.is_staged) == (True, False)
    assert all(scene.gm_notes and scene.read_aloud for scene in (opening, second))
    present, layout = campaign.characters.in_scene(), staged_layout(campaign)
    assert {each.name for each in present} == {each.name for each in (*presets.concepts, *presets.enemies)}
    assert all(layout.spot_of(load_one(each).conditions) for each in present)
    assert {each.visibility for each in present} == {"open", "stage"}  # against a closed sheet, a player sees a range
    scene_stage(viewer=viewer, scene=second)
    assert campaign.characters.in_scene().filter(visibility="hidden").count() == 1


def test_the_depots_enemies_are_at_medium_long_and_extreme_range_for_a_medium_pistol(db):
    """Its bands end at 6, 12, 24 and 48 m."""
    campaign = demo("silhouette").campaign
    spots = {
        each.name: staged_layout(campaign).spot_of(load_one(each).conditions) for each in campaign.characters.all()
    }
    guard, commando, inquisitor = (
        distance(spots["Telepath"], spots[name]) for name in ("Guard", "Commando", "Inquisitor")
    )
    assert 6 < guard <= 12 < commando <= 24 < inquisitor <= 48


def test_a_scene_that_the_visitor_made_keeps_the_demo(db):
    _idle, made, copied = (demo("psi-morphs") for _ in range(3))
    scene_create(viewer=made, name="Mine")
    scene_copy(viewer=copied, scene=copied.campaign.scenes.first())
    age(4)
    assert set(Campaign.objects.all()) == {made.campaign, copied.campaign}


def test_the_visitor_starts_as_a_psionic(db, client):
    table = client.post("/demo/silhouette/")["Location"]
    assert "Mental Stun" in client.get(table).text
