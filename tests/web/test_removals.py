"""Nothing leaves a sheet or a library unannounced, and what is removed can be brought back."""

import io

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from characters.models import Character, Invention, Portrait
from rules.silhouette.building.advancement import xp_left
from tests.sheets import person

RALLY = {"name": "Rally", "source": "psi-cell", "type": "support", "points_change": 2}


@pytest.fixture
def draft(table):
    table.gm.do("character-reopen", table.hero)
    return table.hero


@pytest.fixture
def morph_draft(morphs):
    morphs.gm.do("character-reopen", morphs.hero)
    return morphs.hero


def news(response):
    return " ".join(BeautifulSoup(response.text, "html.parser").find(id="news").text.split())


def offered(who, character):
    """What a freshly loaded builder offers to bring back: label → what its button sends."""
    rows = BeautifulSoup(who.text("builder", character), "html.parser").select("#removals li")
    return {row.span.text: row.input["value"] for row in rows}


def bring_back(who, character, label):
    return who.post("builder", character, undo=offered(who, character)[label])


@pytest.mark.slow
def test_a_removed_skill_comes_back_with_its_complexity_and_specializations(table, draft):
    table.owner.change(draft, "complexity/notice", "2")
    table.owner.do("builder", draft, add="specialization/notice", name="Traps")
    before = table.sheet(draft).skill("notice")
    assert news(table.owner.change(draft, "level/notice", "")) == "Removed Notice. Undo"
    table.owner.change(draft, "armor", "5")
    assert news(bring_back(table.owner, draft, "Notice")) == "Brought back Notice."
    assert (table.sheet(draft).skill("notice"), table.sheet(draft).armor) == (before, 5)
    assert (before.complexity, before.specializations, offered(table.owner, draft)) == (2, ("Traps",), {})


def test_bringing_back_keeps_what_was_chosen_since(table, draft):
    powers = table.sheet(draft).skill("telepathy").specializations
    table.owner.change(draft, "level/telepathy", "")
    table.owner.change(draft, "level/telepathy", "1")
    bring_back(table.owner, draft, "Telepathy")
    telepathy = table.sheet(draft).skill("telepathy")
    assert (telepathy.level, telepathy.specializations, bool(powers)) == (1, powers, True)


def test_emptying_a_custom_perks_points_does_not_remove_it(table, draft):
    table.owner.do("builder", draft, add="trait", name="Rich", kind="perk", points=3)
    emptied = table.owner.change(draft, "custom-trait/Rich", "")
    assert (emptied.status_code, "press Remove" in emptied.text, table.sheet(draft).traits[-1].points) == (422, True, 3)
    table.owner.do("builder", draft, field="custom-trait/Rich", was="3", remove="1")
    assert not table.sheet(draft).traits[-1].name
    bring_back(table.owner, draft, "Rich")
    assert (table.sheet(draft).traits[-1].name, table.sheet(draft).traits[-1].points) == ("Rich", 3)


def test_emptying_a_number_does_not_save_its_default(table, draft):
    table.owner.change(draft, "armor", "12")
    assert ("cannot be empty" in table.owner.change(draft, "armor", "").text, table.sheet(draft).armor) == (True, 12)


def test_undo_cannot_change_a_sheet_that_is_in_play_or_another_characters(table, draft):
    table.owner.change(draft, "level/melee", "1")
    table.owner.change(draft, "level/melee", "")
    removal = offered(table.owner, draft)["Melee"]
    table.gm.post("builder", table.foe, undo=removal)
    table.owner.do("character-ready", draft)
    assert table.owner.post("builder", draft, undo=removal).status_code == 422
    assert (table.sheet(draft).level("melee"), table.sheet(table.foe).level("melee")) == (0, 0)
    assert (offered(table.owner, draft), offered(table.gm, draft)) == ({}, {"Melee": removal})


@pytest.mark.slow
def test_emptied_private_notes_come_back_but_never_for_the_next_player(table):
    for _ in range(2):
        table.owner.change(table.hero, "private_notes", "In debt")
        table.owner.change(table.hero, "private_notes", "")
    bring_back(table.owner, table.hero, "Private notes")
    assert table.sheet(table.hero).private_notes == "In debt"
    table.gm.do("manage", table.hero, visibility="open", seat=table.other.member.pk)
    assert offered(table.other, table.hero) == {}


def test_removing_what_xp_bought_refunds_it_and_undo_buys_it_again(table, draft):
    table.gm.do("step", step="award-xp", xp=9)
    table.owner.do("experience", draft, field="level/notice", label="Notice 3", xp=9, ledger=0)
    removed = table.owner.change(draft, "level/notice", "")
    assert (news(removed), xp_left(table.sheet(draft))) == ("Removed Notice. Refunded 9 XP for Notice 3. Undo", 9)
    table.owner.do("experience", draft, field="emergency_dice", label="An emergency die", xp=1, ledger=1)
    assert "bought for 9 XP, and Telepath now has 8" in news(bring_back(table.owner, draft, "Notice"))
    table.owner.do("experience", draft, refund=1)
    page = bring_back(table.owner, draft, "Notice")
    assert (table.sheet(draft).level("notice"), xp_left(table.sheet(draft))) == (3, 0)
    assert page.context["parts"]["points"].sp_spent == 35


def test_a_science_keeps_its_description_when_unticked(morphs, morph_draft):
    morphs.owner.change(morph_draft, "description/blast-nexus-1", "Eye beams")
    assert news(morphs.owner.change(morph_draft, "sciences/blast-nexus-1", "")) == "Removed Blast Nexus I. Undo"
    assert "Eye beams" not in morphs.owner.text("sheet", morph_draft)
    morphs.owner.change(morph_draft, "sciences/blast-nexus-1", "on")
    assert "Eye beams" in morphs.owner.text("sheet", morph_draft)


def test_a_custom_science_that_no_library_has_comes_back(morphs, morph_draft):
    morphs.owner.do("library", **RALLY)
    invention = Invention.objects.get()
    field = f"custom_sciences/{invention.definition['id']}"
    morphs.owner.change(morph_draft, field, "on")
    morphs.owner.do(f"{morphs.url('library')}?edit={invention.pk}", delete="")
    morphs.owner.change(morph_draft, field, "")
    bring_back(morphs.owner, morph_draft, "Rally")
    assert morphs.sheet(morph_draft).custom_sciences[0].points_change == 2


def test_a_deleted_library_entry_is_restored_by_its_author_or_the_gm(morphs):
    morphs.owner.do("library", **RALLY)
    edit = f"{morphs.url('library')}?edit={Invention.objects.get().pk}"
    morphs.owner.do(edit, delete="")
    assert "Rally is deleted, and can be restored for 30 days" in morphs.owner.text("library")
    assert "Rally" not in morphs.gm.text("builder", morphs.foe)
    assert morphs.other.post(edit, restore="").status_code == 422
    morphs.owner.do(edit, restore="")
    assert "Rally" in morphs.gm.text("builder", morphs.foe)


def test_a_removed_portrait_comes_back(table):
    picture = io.BytesIO()
    Image.new("RGB", (90, 60), "red").save(picture, "JPEG")
    table.owner.do("portrait", table.hero, portrait=SimpleUploadedFile("me.jpg", picture.getvalue()))
    served = table.owner.get("portrait", table.hero).content
    table.owner.do("portrait", table.hero, remove="1")
    assert not Portrait.objects.exists()
    assert '<img class="avatar' in bring_back(table.owner, table.hero, "The last portrait").text
    assert table.owner.get("portrait", table.hero).content == served


def test_the_gm_keeps_the_private_notes_of_a_player_who_is_removed(table):
    table.owner.change(table.hero, "private_notes", "In debt")
    table.gm.do("member-remove", table.owner.member)
    assert "In debt" in table.gm.text("manage", table.hero)


def test_a_player_who_deletes_their_data_leaves_no_private_notes(table):
    Character.objects.filter(pk=table.hero.pk).update(gm_notes="A spy")
    table.owner.change(table.hero, "private_notes", "In debt")
    table.owner.do("/account/delete/", confirm="DELETE")
    kept = Character.objects.get(pk=table.hero.pk)
    assert (kept.gm_notes, kept.private_notes) == ("A spy", "")


def test_a_co_gm_keeps_their_character_when_the_campaign_is_deleted(table):
    table.gm.do("member-role", table.owner.member, role="gm")
    table.gm.do("campaign-delete")
    assert Character.objects.get(owner=table.owner.user).name == "Telepath"


def test_every_element_of_the_builder_has_an_id_of_its_own(table):
    names = ["a.b", "a_b", "a-b", "a--b", "a b"]
    traits = [{"name": name, "points": 1} for name in names]
    character = table.add(
        person("Odd", {"notice": (1, *names), "melee": 5}, traits, AGI=1, emergency_dice=2), table.owner
    )
    page = BeautifulSoup(table.gm.text("builder", character), "html.parser")
    ids = [element["id"] for element in page.select("[id]")]
    assert (len(ids), bool(page.select("#suggestions form"))) == (len(set(ids)), True)
    assert all(form.get("id") for form in page.select("#builder form"))
