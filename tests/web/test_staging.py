"""Staging a scene, who is then at the table, and undoing it."""

from random import Random

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.db.models.signals import post_init
from django.test import Client
from django.test.utils import CaptureQueriesContext

from campaigns.visibility import Viewer
from characters.models import Character, StoredCondition
from exchange.api.tokens import token_create
from play.encounters.turn_order import load_turn_order
from play.log.amendments import undo
from play.models import PreparedScene
from rules.silhouette.paces import PACE
from tests.files import exported, lines_of, packed, records, upload
from tests.sheets import bot, person
from tests.staging import fill_with_scenes, prepared, random_stage_move, stage_of
from tests.table import Table
from tests.web.routes import untouched
from tests.web.test_campaign_files import gm_of, imported
from tests.web.test_feed import OpenPages


def with_two_scenes(table):
    """The guard is in neither."""
    npc = person if table.campaign.game_id == "silhouette" else bot
    table.thug, table.sniper, table.clerk, table.villain = (
        table.add(npc(name), visibility="hidden") for name in ("Thug", "Sniper", "Clerk", "Villain")
    )
    Character.objects.filter(pk=table.hero.pk).update(name="Hero")
    Character.objects.filter(pk=table.friend.pk).update(name="Friend")
    Character.objects.filter(pk=table.foe.pk).update(name="Guard")
    depot = {
        table.hero: {"place": "Gate"},
        table.thug: {"place": "Yard"},
        table.sniper: {"place": "Roof", "starts_hidden": True},
        table.clerk: {"side": "neutral"},
    }
    words = {"gm_notes": "The safe is empty.", "read_aloud": "Rain drums on tin."}
    table.depot = prepared(table, "The depot", depot, ["Gate", "Yard", "Roof"], **words)
    table.lair = prepared(table, "The lair", {table.villain: {}, table.friend: {"left_out": True}})
    return table


@pytest.fixture
def table(table):
    return with_two_scenes(table)


def soup(who, page, **query):
    return BeautifulSoup(who.text(page, **query), "html.parser")


def listed(who):
    return [name.select_one("span, b").text for name in soup(who, "table").select("#cast .combatant-name")]


def names(table, refs):
    return {table.campaign.characters.get(pk=ref).name for ref in refs}


def ticked(table, page):
    return names(table, [box["value"] for box in soup(table.gm, page).select("[name=who][checked]")])


def targets(who, actor, **query):
    form = who.get("roller", actor=actor.pk, arm="mental-stun", **query).context["roller"]
    return [
        [each.visible.character.name for each in part] for part in (form.target_list.likely, form.target_list.others)
    ]


def fighters(table):
    return names(table, load_turn_order(table.campaign).order)


def refusal(response):
    assert response.status_code == 422
    return response.text


@pytest.mark.parametrize("game", ["silhouette", "psi-morphs"])
def test_one_press_stages_a_scene_and_another_starts_its_fight(db, game):
    table = with_two_scenes(Table(game))
    assert listed(table.gm) == listed(table.owner) == ["Hero", "Friend", "Guard"]
    assert "Rain drums" not in table.owner.text("table")
    table.gm.do("stage", scene=table.depot.pk)
    assert stage_of(table.campaign) == (
        "The depot",
        {
            "Hero": (True, "party", "open", ["Gate"]),
            "Friend": (None, "", "open", ["Gate"]),
            "Guard": (None, "", "open", []),
            "Thug": (True, "foe", "stage", ["Yard"]),
            "Sniper": (True, "foe", "hidden", ["Roof"]),
            "Clerk": (True, "neutral", "stage", []),
            "Villain": (None, "", "hidden", []),
        },
    )
    assert listed(table.gm) == ["Hero", "Friend", "Thug", "Sniper", "Clerk"]
    assert listed(table.owner) == ["Hero", "Friend", "Thug", "Clerk"]
    (card,) = table.owner.cards()
    assert card.story.spoken == "Scene: The depot. Rain drums on tin"
    assert ["safe is empty" in who.text("table") for who in (table.gm, table.owner)] == [True, False]
    assert ticked(table, "encounter") == {"Hero", "Friend", "Thug", "Sniper"}
    table.gm.do("stage", fight=table.depot.pk)
    assert fighters(table) == names(table, load_turn_order(table.campaign).initiative) == ticked(table, "encounter")


def test_targets_and_the_api_follow_the_scene_and_its_sides(table):
    table.gm.do("stage", scene=table.depot.pk)
    assert targets(table.owner, table.hero) == [["Thug"], ["Friend", "Clerk", "Hero"]]
    table.gm.do("presence", who=table.clerk.pk, side="foe")
    table.gm.do("presence", who=table.thug.pk, side="party")
    assert targets(table.owner, table.hero) == [["Clerk"], ["Friend", "Thug", "Hero"]]
    assert "side-party" in soup(table.owner, "table").find(id=f"row-{table.thug.pk}")["class"]
    headers = {"Authorization": f"Bearer {token_create(member=table.owner.member, name='Bot')}"}
    roster = Client().get("/api/v1/roster", headers=headers).json()
    assert [each["name"] for each in roster["characters"]] == ["Hero", "Friend", "Thug", "Clerk"]


def test_the_next_scene_ends_the_fight_and_the_positions_and_is_undone_whole(table):
    table.gm.do("stage", scene=table.depot.pk)
    table.gm.do("stage", fight="")
    before = stage_of(table.campaign), table.state(), load_turn_order(table.campaign)
    entry = table.gm.do("stage", scene=table.lair.pk)
    assert listed(table.gm) == ["Hero", "Villain", "Friend"]
    assert load_turn_order(table.campaign) is None
    assert {sheet.conditions for sheet in table.state().values()} == {()}
    table.gm.do("undo", entry)
    assert (stage_of(table.campaign), table.state(), load_turn_order(table.campaign)) == before


def test_one_who_is_left_out_can_act_but_is_not_ticked_or_offered(table):
    table.gm.do("stage", scene=table.lair.pk)
    assert ticked(table, "call") == {"Hero"}
    assert ticked(table, "encounter") == {"Hero", "Villain"}
    assert targets(table.owner, table.hero) == [["Villain"], ["Hero"]]
    assert table.other.get("table").context["roller"].actor.character == table.friend
    assert table.other.roll(table.friend, "attribute-roll").actor == table.friend.ref
    assert table.gm.get("table", actor=table.foe.pk).context["roller"].actor.character == table.foe
    assert table.gm.roll(table.foe, "attribute-roll").actor == table.foe.ref
    table.gm.do("stage", scene=table.depot.pk)
    assert ticked(table, "call") == {"Hero", "Friend"}


def test_an_open_roll_form_lets_go_of_an_npc_who_goes_off_but_keeps_one_that_a_link_named(table):
    def acting(form):
        return table.gm.get("roller", **untouched(form), whole="").context["roller"].actor.character

    opened_before = soup(table.gm, "table", actor=table.foe.pk).select_one("[name=named]")
    table.gm.do("stage", scene=table.depot.pk)
    linked = soup(table.gm, "table", actor=table.foe.pk).select_one("[name=named]")
    assert (acting(opened_before), acting(linked)) == (table.thug, table.foe)


def test_a_pace_ends_with_its_scene(table):
    table.gm.do("stage", scene=table.depot.pk)
    StoredCondition.objects.create(character=table.hero, kind=PACE, key="run")
    table.gm.do("stage", scene=table.lair.pk)
    assert table.sheet(table.hero).conditions == ()


def test_ending_a_scene_sends_its_people_off_and_leaves_the_rest_as_before_any(table):
    table.gm.do("stage", scene=table.depot.pk)
    assert "was staged just before" in refusal(table.gm.post("stage", end=table.lair.pk))
    table.gm.do("stage", end=table.depot.pk)
    assert listed(table.gm) == ["Hero", "Friend", "Guard"]
    assert "No scene is staged" in refusal(table.gm.post("stage", fight=""))


def test_a_scene_that_is_staged_again_starts_afresh_but_keeps_wounds(table):
    table.gm.do("stage", scene=table.depot.pk)
    first = stage_of(table.campaign)
    table.gm.roll(table.thug, "set-wounds", deep=1)
    table.gm.do("presence", off=table.thug.pk)
    table.gm.do("character-visibility", table.sniper, visibility="open")
    table.gm.do("stage", scene=table.depot.pk)
    assert stage_of(table.campaign) == first
    assert table.status(table.thug) != "Unhurt"


def test_people_come_into_a_fight_and_go_off_from_it(table):
    table.gm.do("stage", scene=table.depot.pk)
    table.gm.do("stage", fight="")
    before = stage_of(table.campaign), load_turn_order(table.campaign)
    assert names(table, [box["value"] for box in soup(table.gm, "presence").select("[name=who]")]) == {
        "Guard",
        "Villain",
    }
    assert len(soup(table.gm, "presence", find="vil").select("[name=who]")) == 1
    came = table.gm.do("presence", who=table.villain.pk, place=table.depot.places.last().pk)
    went = table.gm.do("presence", off=table.thug.pk)
    assert [card.story.sentence for card in table.owner.cards()[:2]] == ["Thug goes off", "Villain comes in"]
    assert fighters(table) == {"Hero", "Friend", "Sniper", "Villain"}
    people = stage_of(table.campaign)[1]
    assert (people["Villain"], people["Thug"]) == ((True, "", "stage", ["Roof"]), (False, "foe", "stage", []))
    for entry in (went, came):
        table.gm.do("undo", entry)
    assert (stage_of(table.campaign), load_turn_order(table.campaign)) == before


def test_undoing_out_of_order_is_exact_or_says_why_not(table):
    gm = table.gm
    staged = gm.do("stage", scene=table.depot.pk)
    came, turned = gm.do("presence", who=table.foe.pk), gm.do("presence", who=table.clerk.pk, side="party")
    assert "Clerk: Sides with the party" in refusal(gm.post("undo", staged))
    gm.do("stage", fight="")
    assert "An encounter has begun since" in refusal(gm.post("undo", came))
    ended = gm.do("encounter", move="end")
    gm.do("undo", came)
    assert listed(gm) == ["Hero", "Friend", "Thug", "Sniper", "Clerk"]
    moved_on = gm.do("stage", scene=table.lair.pk)
    for entry in (staged, turned, ended):
        assert "Scene: The lair" in refusal(gm.post("undo", entry))
    PreparedScene.objects.filter(pk=table.depot.pk).update(deleted_at=moved_on.created_at)
    gm.do("undo", moved_on)
    assert stage_of(table.campaign)[0] == "The depot"


def test_a_drivers_seat_is_not_left_empty(table):
    van = table.add(person("Van", kind="vehicle"), visibility="hidden")
    Character.objects.filter(pk=van.pk).update(driver=table.villain)
    table.gm.do("stage", scene=prepared(table, "The road", {van: {"place": "Bend", "side": "foe"}}, ["Bend"]).pk)
    assert stage_of(table.campaign)[1]["Villain"] == (True, "foe", "stage", ["Bend"])


def test_an_enemy_added_from_the_table_joins_the_scene_and_one_added_for_later_does_not(table):
    table.gm.do("stage", scene=table.lair.pk)
    assert soup(table.gm, "roster", in_scene="on").select("[name=in_scene][checked]")
    table.gm.do("roster", start="guard", name="Backup", count=1, visibility="stage", in_scene="on")
    table.gm.do("roster", start="guard", name="Later", count=1, visibility="stage")
    assert listed(table.owner) == ["Hero", "Villain", "Backup", "Friend"]


def test_what_cannot_be_staged_or_brought_in_is_refused(table):
    stranger = with_two_scenes(Table("silhouette"))
    table.gm.do("stage", scene=table.depot.pk)
    before = table.last
    assert table.gm.post("stage", scene=stranger.depot.pk).status_code == 404
    assert "no longer in play" in refusal(table.gm.post("presence", who=stranger.thug.pk))
    assert "Choose who" in refusal(table.gm.post("presence", find=""))
    assert "party, foe or neutral" in refusal(table.gm.post("presence", who=table.thug.pk, side="both"))
    elsewhere = stranger.depot.places.first().pk
    assert "not in the staged scene" in refusal(table.gm.post("presence", who=table.foe.pk, place=elsewhere))
    assert table.last == before


@pytest.mark.slow
def test_live_pages_follow_and_the_hidden_come_and_go_unseen(table):
    table.set(spectator_token="spectating")
    pages, gm = OpenPages(table), table.gm
    for step, is_secret in (
        (lambda: gm.do("stage", scene=table.depot.pk), False),
        (lambda: gm.do("presence", who=table.villain.pk, hidden="on"), True),
        (lambda: gm.do("presence", who=table.villain.pk, side="party"), True),
        (lambda: gm.do("stage", fight=""), False),
        (lambda: gm.do("presence", off=table.sniper.pk), True),
        (lambda: gm.do("undo", table.last), True),
        (lambda: gm.roll(table.foe, "set-wounds", flesh=1), False),
        (lambda: gm.do("presence", who=table.foe.pk), False),
        (lambda: gm.do("presence", off=table.hero.pk), False),
        (lambda: gm.do("stage", scene=table.lair.pk), False),
        (lambda: gm.do("undo", table.last), False),
        (lambda: gm.do("stage", end=""), False),
    ):
        pages.after(step)
        assert [bool(page.received) for page in pages.all] == [True, *[not is_secret] * 3]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_every_undo_of_the_latest_step_is_exact_and_any_order_ends_where_it_began(table, seed):
    random, characters = Random(seed), list(table.campaign.characters.all())
    first = stage_of(table.campaign), table.state()
    for _ in range(25):
        before, last = (stage_of(table.campaign), table.state(), load_turn_order(table.campaign)), table.last
        assert random_stage_move(table, random, characters).status_code in (204, 422)
        if table.last != last and random.random() < 0.3:
            table.gm.do("undo", table.last)
            assert (stage_of(table.campaign), table.state(), load_turn_order(table.campaign)) == before
    while standing := list(table.campaign.entries.filter(undone=False).exclude(kind="undo").order_by("seq")):
        if table.gm.post("undo", random.choice(standing)).status_code == 422:
            table.gm.do("undo", standing[-1])
    assert (stage_of(table.campaign), table.state()) == first


def test_scenes_travel_in_the_campaign_file_and_can_still_be_undone(table):
    stages = []
    for page, data in (("stage", {"scene": table.lair.pk}), ("stage", {"scene": table.depot.pk})):
        stages.append(stage_of(table.campaign))
        table.gm.do(page, **data)
    file = exported(table.gm.member)
    assert not any(str(row.pk) in str(lines_of(file)) for row in (table.depot, *table.depot.places.all()))
    moved = imported(table, file)
    assert lines_of(exported(gm_of(moved))) == lines_of(file)
    assert stage_of(moved) == stage_of(table.campaign)
    for entry in moved.entries.order_by("-seq"):
        undo(viewer=Viewer(moved, gm_of(moved)), entry=entry)
        assert stage_of(moved) == stages.pop()
    assert stage_of(table.campaign)[0] == "The depot"


def test_a_file_whose_cast_starts_at_another_scenes_place_is_refused(table):
    lines = lines_of(exported(table.gm.member))
    depot, lair = records(lines, "prepared-scene")
    lair["cast"][0]["place"] = depot["places"][0]["id"]
    assert "starts someone at a place that it does not have" in upload(table.outsider, packed(lines)).text


@pytest.mark.slow
def test_a_large_campaign_takes_no_more_queries_and_reads_no_more_characters(db, dice):
    def cost(table):
        def count(**kwargs):
            read.append(1)

        read = []
        dice(*[3] * 40)
        post_init.connect(count, Character)
        with CaptureQueriesContext(connection) as queries:
            table.gm.do("stage", scene=table.depot.pk)
            table.gm.do("stage", fight="")
            table.owner.text("roller", arm="mental-stun")
            table.owner.roll(table.hero, "mental-stun", table.thug)
            table.gm.text("table")
        post_init.disconnect(count, Character)
        return len(queries), len(read)

    small, large = with_two_scenes(Table("silhouette")), with_two_scenes(Table("silhouette"))
    fill_with_scenes(large, person("Extra"), scenes=20, npcs=200)
    assert cost(large) == cost(small)
