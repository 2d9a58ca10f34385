"""The GM's Prepare pages."""

import pytest
from bs4 import BeautifulSoup

from play.models import PreparedScene
from play.preparing import places, scenes
from tests.table import Table


@pytest.fixture
def table(db):
    return Table("silhouette")


@pytest.fixture
def depot(table):
    table.gm.do("prepare", name="The depot")
    return table.campaign.scenes.get()


def save(table, scene, field, value, was="", **more):
    return table.gm.post("prepare-scene", scene, field=field, value=value, was=was, **more)


def change(table, scene, change, **data):
    return table.gm.post("prepare-scene", scene, change=change, **data)


def names(table):
    page = BeautifulSoup(table.gm.text("prepare"), "html.parser")
    return [link.text for link in page.select("#scenes h2 a")]


def starts(scene):
    return {member.character.name: member.place and member.place.name for member in scene.cast.all()}


def test_scenes_are_copied_ordered_deleted_and_restored(table, depot):
    table.gm.do("prepare", name="The docks")
    table.gm.do("prepare-manage", depot, change="copy")
    assert names(table) == ["The depot", "The depot 2", "The docks"]
    for _ in range(3):
        table.gm.do("prepare-manage", depot, change="down")
    assert names(table) == ["The depot 2", "The docks", "The depot"]
    table.gm.do("prepare-manage", depot, change="up")
    table.gm.do("prepare-manage", depot, change="delete")
    assert names(table) == ["The depot 2", "The docks"]
    assert "has been deleted" in save(table, depot, "scene//gm_notes", "Late").text
    table.gm.do("prepare-manage", depot, change="restore")
    assert names(table) == ["The depot 2", "The depot", "The docks"]


def test_the_staged_scene_is_not_deleted(table, depot):
    PreparedScene.objects.update(is_staged=True)
    assert "is staged" in table.gm.post("prepare-manage", depot, change="delete").text
    assert names(table) == ["The depot"]


def test_a_copy_has_places_of_its_own(table, depot):
    change(table, depot, "add-character", who=table.foe.pk)
    change(table, depot, "lay-out", layout="room")
    copy = scenes.scene_copy(viewer=table.gm.viewer, scene=depot)
    assert starts(copy) == starts(depot) == {"Guard": "Desk", table.hero.name: "Doorway", table.friend.name: "Doorway"}
    assert {member.place.scene for member in copy.cast.all()} == {copy}


def test_two_gms_do_not_overwrite_each_other(table, depot):
    save(table, depot, "scene//gm_notes", "First\r\nGM")
    assert save(table, depot, "scene//read_aloud", "Rain.").status_code == 200
    refused = save(table, depot, "scene//gm_notes", "Second GM")
    assert refused.status_code == 422
    assert ">Second GM</textarea>" in refused.text
    assert "Saved now: First\nGM" in refused.text
    save(table, depot, "scene//gm_notes", "Second GM", overwrite="First\r\nGM")
    depot.refresh_from_db()
    assert (depot.gm_notes, depot.read_aloud) == ("Second GM", "Rain.")


@pytest.mark.parametrize(
    ("column", "was", "typed", "says"),
    [
        ("x_m", "0", "nan", "Enter a number from"),
        ("x_m", "0", "1e9", "Enter a number from"),
        ("y_m", "0", "", "Enter a number from"),
        ("name", "Doorway", "desk", "has a place called desk already"),
        ("name", "Doorway", "x" * 61, "at most 60"),
        ("cover", "light", "total", "valid choice"),
        ("x_m", "5", "3", "changed elsewhere, to “0”"),
    ],
)
def test_a_bad_value_is_explained_beside_its_field(table, depot, column, was, typed, says):
    change(table, depot, "lay-out", layout="room")
    before = list(depot.places.values())
    reply = save(table, depot, f"place/{before[0]['id']}/{column}", typed, was)
    assert says in BeautifulSoup(reply.text, "html.parser").select_one(".slot .error").text
    assert list(depot.places.values()) == before


def test_metres_are_typed_as_people_write_them(table, depot):
    place = places.place_add(viewer=table.gm.viewer, scene=depot)
    save(table, depot, f"place/{place.pk}/x_m", "−12,54 m", "0")
    assert depot.places.get().x_m == -12.5


def test_enemies_and_copies_made_for_a_scene_are_hidden_from_players(table, depot):
    start = table.campaign.game.presets.enemies[0].id
    change(table, depot, "add-enemies", start=start, name="Lurker", count=2)
    change(table, depot, "add-copy", who=table.foe.pk)
    assert set(starts(depot)) == {"Lurker 1", "Lurker 2", "Guard 2"}
    page = table.owner.text("table")
    assert "Guard" in page
    assert [word for word in ("Lurker", "Guard 2", "The depot") if word in page] == []


def test_a_player_s_character_is_set_without_being_added(table, depot):
    save(table, depot, f"cast/{table.hero.pk}/left_out", "on")
    assert depot.cast.get(character=table.hero).left_out


def test_limits_are_stated(table, depot, monkeypatch):
    for _ in range(20):
        places.place_add(viewer=table.gm.viewer, scene=depot)
    assert "at most 20 places" in change(table, depot, "add-place").text
    monkeypatch.setattr("play.preparing.cast.MAX_CAST", 1)
    assert "at most 1 characters" in change(table, depot, "add-enemies", start="blank-vehicle", count=2).text
    assert table.campaign.characters.count() == 3
    monkeypatch.setattr(scenes, "MAX_SCENES", 1)
    assert "at most 1 scenes" in table.gm.post("prepare", name="More").text


def test_psi_morphs_places_have_no_cover_or_light(db):
    table = Table("psi-morphs")
    scene = scenes.scene_create(viewer=table.gm.viewer, name="Lab")
    page = change(table, scene, "lay-out", layout="rooftops").text
    assert "Skylight" in page
    assert "cover" not in page.lower()
    assert set(scene.places.values_list("cover", "light")) == {("none", "good")}
