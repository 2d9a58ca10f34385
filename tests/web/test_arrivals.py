"""Characters that start at a table, come to one, leave one or are copied keep all that they have."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.models import Character
from characters.services import character_create, npcs_add
from rules.silhouette.building.advancement import xp_left
from tests.sheets import case, morph, person, sheet


def upload(data):
    return SimpleUploadedFile("character.json", json.dumps(data).encode())


def at_table(table, name):
    return Character.objects.get(campaign=table.id, name=name)


def judgement(table, character):
    return character.game.judge(table.sheet(character), table.campaign.rules)


@pytest.mark.parametrize("way", ["bring", "import"])
def test_a_psi_morph_arrives_whole_and_what_is_the_gms_is_flagged(morphs, way):
    data = morph("Giant", level=50, max_hp=9999, pools={"willpower": 4})
    own = character_create(owner=morphs.owner.user, sheet=sheet(data))
    if way == "bring":
        morphs.owner.do("character-bring", character=own.pk)
    else:
        morphs.owner.do("table-import", file=upload(data))
    giant = at_table(morphs, "Giant")
    for kept in (morphs.sheet(own), morphs.sheet(giant)):
        assert (kept.level, kept.max_hp, kept.pools) == (50, 9999, {"willpower": 4})
    assert "Level 50, not 1; Hit points 9999, not 20; Willpower pool 4, not 0" in morphs.gm.text("manage", giant)
    assert (giant.ready, morphs.owner.post("character-ready", giant).status_code) == (False, 422)
    morphs.gm.do("character-waive", giant, problem="seasoned", reason="A legend")
    morphs.owner.do("character-ready", giant)


def test_the_flag_goes_for_good_once_the_gm_has_set_the_usual_values(morphs):
    morphs.owner.do("table-import", file=upload(morph("Vixen", level=3, max_hp=20, pools={})))
    vixen = at_table(morphs, "Vixen")
    morphs.gm.change(vixen, "level", "1")
    morphs.gm.change(vixen, "level", "2")
    morphs.owner.do("character-ready", vixen)


@pytest.mark.parametrize(("field", "value"), [("level", "50"), ("max_hp", "9999")])
def test_level_and_hit_points_are_the_gms_at_a_table(morphs, field, value):
    morphs.gm.do("character-reopen", morphs.hero)
    assert morphs.owner.change(morphs.hero, field, value).status_code == 422
    assert morphs.gm.change(morphs.hero, field, value).status_code == 200
    own = character_create(owner=morphs.owner.user, sheet=sheet(morph()))
    assert morphs.owner.change(own, field, value).status_code == 200


def test_only_a_gm_can_do_without_a_budget(table):
    own = character_create(owner=table.owner.user, sheet=sheet(person()))
    assert [table.owner.change(own, "budget", budget).status_code for budget in ("none", "major")] == [422, 200]


def test_a_background_counts_without_a_concept(table):
    table.owner.do("character-join", name="Grunt", concept="", background="soldier")
    assert table.sheet(at_table(table, "Grunt")).level("small-arms") == 2


@pytest.mark.parametrize("rules", [{"style": "cinematic"}, {"sp": 57}])
def test_play_as_it_is_leaves_no_point_unspent(table, rules):
    table.set(house_rules=rules)
    table.owner.do("character-join", name="Star", concept="seer", background="scholar", play="")
    star = at_table(table, "Star")
    assert (star.ready, judgement(table, star).figures["sp_left"], judgement(table, star).problems) == (True, 0, ())
    assert "to spare, now spent" in table.owner.text("table")


def test_the_guided_start_names_what_the_table_does_not_allow(table):
    table.set(house_rules={"barred": {"dowsing": True}})
    table.owner.do("character-join", name="Star", concept="seer", background="scholar")
    assert "rules: Sensitivity: Dowsing." in table.owner.text("builder", at_table(table, "Star"))


@pytest.mark.parametrize(("style", "ready"), [("adventurous", True), ("cinematic", False)])
def test_an_import_stays_a_draft_where_the_table_gives_it_more_points(table, style, ready):
    table.set(house_rules={"style": style})
    table.owner.do("table-import", file=upload(case("telepath") | {"name": "Guest"}))
    assert at_table(table, "Guest").ready is ready


def test_a_character_leaves_a_table_with_the_style_that_the_table_has_now(table):
    table.set(house_rules={"style": "cinematic"})
    table.gm.change(table.hero, "AGI", "3")
    table.other.do("/import/", file=upload(json.loads(table.owner.text("character-export", table.hero))))
    table.gm.do("member-remove", table.owner.member)
    for who in (table.other, table.owner):
        own = Character.objects.get(owner=who.user)
        assert (table.sheet(own).style, who.get("sheet", own).context["review"].problems) == ("cinematic", [])


def test_copies_of_a_name_that_ends_in_a_number_keep_it(table):
    table.gm.do("roster", start="guard", name="Unit 731", count=3, visibility="hidden")
    names = Character.objects.filter(name__startswith="Unit").values_list("name", flat=True)
    assert list(names) == ["Unit 731 (1)", "Unit 731 (2)", "Unit 731 (3)"]


def test_a_restored_enemy_whose_name_was_taken_is_numbered_and_the_gm_is_told(table):
    table.gm.do("character-delete", table.foe)
    table.gm.do("roster", start="guard", count=1, visibility="hidden")
    table.gm.do("character-restore", table.foe)
    assert "Another character is now called Guard, so this one is Guard 2." in table.gm.text("sheet", table.foe)


def test_a_copy_keeps_the_gms_notes_and_owes_no_xp(table):
    Character.objects.filter(pk=table.hero.pk).update(gm_notes="A spy")
    table.gm.do("step", step="award-xp", xp=10)
    table.owner.do("experience", table.hero, field="level/notice", label="Notice 3", xp=9, ledger=0)
    table.gm.do("character-duplicate", table.hero, count=1)
    copy = at_table(table, "Telepath 2")
    assert (copy.gm_notes, xp_left(table.sheet(copy))) == ("A spy", 1)


def test_a_size_of_zero_is_kept(table):
    table.gm.do("roster", start="door", count=1, visibility="hidden", size="0")
    assert table.sheet(at_table(table, "Blast door")).size == 0


def test_the_driver_in_a_vehicles_file_is_imported_with_it(table):
    car = table.add(person("Car", kind="vehicle", driver=person("Guard", {"pilot": 3})))
    assert (car.driver.name, car.driver.campaign_id, table.sheet(car).driver.level("pilot")) == ("Guard 2", table.id, 3)


def test_a_file_whose_name_is_taken_says_what_it_is_called_now(table):
    table.gm.do("table-import", file=upload(person("Guard")))
    assert "as the name was taken: Guard is Guard 2." in table.gm.text("roster")


def test_an_illegal_npc_is_flagged_on_the_roster(table):
    assert "Not legal" not in table.gm.text("roster")
    table.add(person("Cheat", {"telepathy": 2}, budget="none"))
    assert "Not legal: Telepathy needs Psionic Power." in table.gm.text("roster")


@pytest.mark.parametrize("count", [2, 200])
def test_adding_and_listing_take_a_few_queries_however_many_there_are(table, django_assert_max_num_queries, count):
    viewer = table.gm.viewer
    with django_assert_max_num_queries(12):
        npcs_add(viewer=viewer, sheets=[sheet(case("telepath"))] * count)
    with django_assert_max_num_queries(15):
        assert len(table.gm.get("roster").context["cast"]) == min(48, count + 3)


def test_a_batch_past_the_limit_is_refused_whole(table):
    """Each has 100 skills and 200 specializations, so 41 of them list 12,300 things."""
    large = person("Large") | {"skills": [{"name": f"S{n}", "specializations": ["A", "B"]} for n in range(100)]}
    assert "more than 12,000" in table.gm.post("table-import", file=upload([large] * 41)).text
    assert "more than 12,000" in table.gm.post("character-duplicate", table.add(large), count=41).text
    assert table.campaign.characters.count() == 4


def test_a_second_copy_is_numbered_but_a_hidden_namesake_changes_nothing(table):
    table.add(person("Ada"), visibility="hidden")
    own = character_create(owner=table.owner.user, sheet=sheet(person("Ada")))
    for _ in range(2):
        table.owner.do("character-bring", character=own.pk)
    assert {each.name for each in table.owner.member.characters.exclude(pk=table.hero.pk)} == {"Ada", "Ada 2"}
