"""The plan at the table."""

import math
from itertools import combinations
from random import Random

import pytest
from bs4 import BeautifulSoup

from play.plans.geometry import WIDTH, arrange_for_table
from play.preparing import cast, places, scenes
from play.scenes.staging import scene_stage
from tests.live_page import LivePage, deliver, listening
from tests.sheets import person
from tests.table import Table


@pytest.fixture
def table(db):
    """The party is at the gate, and the guard 50 m off at the crates. A sniper hides on the roof."""
    table = Table("silhouette")
    table.set(spectator_token="spectating")
    viewer = table.gm.viewer
    table.scene = scene = scenes.scene_create(viewer=viewer, name="The depot")
    table.gate = places.place_add(viewer=viewer, scene=scene, name="Gate", point=(0, 0), cover="light")
    table.crates = places.place_add(viewer=viewer, scene=scene, name="Crates", point=(30, 40), light="dim")
    table.roof = places.place_add(viewer=viewer, scene=scene, name="Roof", point=(0, 60))
    sniper = table.add(person("Sniper"), visibility="hidden")
    cast.cast_add(viewer=viewer, scene=scene, characters=[table.foe], place=table.crates)
    cast.cast_add(viewer=viewer, scene=scene, characters=[sniper], place=table.roof, starts_hidden=True)
    scene_stage(viewer=viewer, scene=scene)
    return table


def said(who, selector):
    return [" ".join(each.text.split()) for each in BeautifulSoup(who.text("table"), "html.parser").select(selector)]


def test_the_list_says_who_is_where_less_whoever_is_hidden(table):
    assert said(table.owner, "#plan-list li") == [
        f"Gate: (light cover) {table.hero}; {table.friend}.",
        "Crates: 50 m (dim light) Guard.",
        "Roof: 60 m nobody.",
    ]
    assert said(table.gm, "#plan-list li")[2] == "Roof: 60 m (hidden) Sniper."
    assert said(table.owner, "#strip .where") == ["Gate · light cover"]
    assert said(table.owner, f"#row-{table.foe.ref} .where") == ["Crates"]


def test_edits_to_the_staged_places_show_live(table):
    pages, viewer = [LivePage(table, who) for who in (table.gm, table.owner, None)], table.gm.viewer
    deliver(table, pages)
    for edit in (
        lambda: places.place_update(viewer=viewer, place=table.gate, name="Arch", cover="heavy"),
        lambda: places.place_move(viewer=viewer, place=table.crates, point=(3, 4), was=(30, 40)),
        lambda: places.place_delete(viewer=viewer, place=table.crates),
    ):
        before = [page.views()[0] for page in pages]
        with listening() as news:
            edit()
        deliver(table, pages, news)
        for page, old in zip(pages, before, strict=True):
            live, reloaded = page.views()
            assert old != live == reloaded


def test_a_deleted_place_hands_its_people_to_the_nearest_even_through_an_undo(table):
    viewer = table.gm.viewer
    next_scene = scene_stage(viewer=viewer, scene=scenes.scene_create(viewer=viewer, name="Later"))
    places.place_delete(viewer=viewer, place=table.crates)
    table.gm.do("undo", next_scene)
    assert said(table.owner, "#plan-list li")[1] == "Roof: 60 m Guard."
    assert table.scene.cast.get(character=table.foe).place == table.roof


@pytest.mark.parametrize("seed", range(12))
def test_dots_are_to_scale_and_no_card_covers_another(seed):
    random = Random(seed)
    spans = random.choices([0, 2, 30, 500], k=random.choice([1, 2, 5, 9, 20]))
    points = tuple((random.uniform(0, span), random.uniform(0, span)) for span in spans)
    plan = arrange_for_table(points, tuple((random.randint(76, 164), random.choice([26, 51, 90])) for _ in points))
    for (point, dot), (other_point, other_dot) in combinations(zip(points, plan.dots, strict=True), 2):
        assert math.dist(dot, other_dot) == pytest.approx(
            math.dist(point, other_point) * plan.frame.units_per_m, abs=0.2
        )
    for one, other in combinations(plan.cards, 2):
        across = min(one.left + one.width, other.left + other.width) - max(one.left, other.left)
        assert across <= 0 or min(one.bottom, other.bottom) <= max(one.top, other.top)
    assert all(
        0 <= card.left <= WIDTH - card.width and 0 <= card.top <= plan.height - card.height for card in plan.cards
    )


def test_someone_between_places_is_drawn_near_where_they_are():
    warehouse = ((0, 0), (16, 0), (14, 12), (38, 11), (34, 1))
    sizes = ((90, 26), (110, 65), (110, 40), (141, 40), (142, 65))
    plan = arrange_for_table((*warehouse, (10.9, 9.3)), (*sizes, (142, 51)))
    (x, y), card = plan.dots[-1], plan.cards[-1]
    assert math.dist((x, y), card.middle) < WIDTH / 4


def test_the_first_places_of_a_staged_scene_put_everyone_on_the_plan(table):
    for place in table.scene.places.all():
        places.place_delete(viewer=table.gm.viewer, place=place)
    assert said(table.owner, "#plan-list li") == []
    table.gm.do("prepare-scene", table.scene, change="lay-out", layout="room")
    assert said(table.owner, "#plan-list li")[3] == "Desk: 9 m (light cover) Guard."
    assert "Sniper" not in table.owner.text("table")
