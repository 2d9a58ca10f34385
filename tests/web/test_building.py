"""The builder's server side, the roster, and house rules."""

import io
import json

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns.services import campaign_join
from characters.models import Character, Invention
from tests.sheets import person
from tests.table import Table
from tests.web.test_catalogue import Form


@pytest.fixture
def draft(table):
    table.gm.do("character-reopen", table.hero)
    return table.hero


def ready(character):
    return Character.objects.get(pk=character.pk).ready


def test_an_illegal_sheet_saves_but_cannot_be_made_ready_until_that_very_problem_is_waived(table, draft):
    assert "2 character points over budget" in table.owner.change(draft, "AGI", "2").text
    refusal = table.owner.post("character-ready", draft)
    assert (refusal.status_code, ready(draft), table.sheet(draft).rating("AGI")) == (422, False, 2)
    assert table.owner.change(draft, "budget", "major").status_code == 422
    assert table.gm.post("character-waive", draft, problem="cp:-2").status_code == 422
    table.gm.do("character-waive", draft, problem="cp:-2", reason="A veteran")
    table.owner.change(draft, "AGI", "3")
    assert table.owner.post("character-ready", draft).status_code == 422
    table.owner.change(draft, "AGI", "2")
    table.owner.do("character-ready", draft)
    assert ready(draft)
    assert "A veteran" in table.owner.text("sheet", draft)


def test_a_sheet_in_play_changes_only_by_the_gm_or_in_its_words(table):
    assert "cost XP or need the GM" in table.owner.change(table.hero, "WIL", "3").text
    assert table.owner.post("builder", table.hero, add="skill", skill="melee").status_code == 422
    assert table.owner.change(table.hero, "notes", "Tall").status_code == 200
    table.gm.do("character-ready", table.hero, approve=table.gm.get("manage", table.hero).context["version"])
    table.gm.change(table.hero, "level/notice", "3")
    assert table.gm.get("manage", table.hero).context["changed"] == [("Notice", "2", "3")]
    assert "changed since approval" in table.gm.text("roster")


def test_removing_something_refunds_it_and_flags_what_needed_it(table, draft):
    page = table.owner.change(draft, "level/notice", "")
    assert page.context["parts"]["points"].sp_spent == 35 - 4
    assert "Locate Mind needs Notice 1" in page.text
    assert table.owner.change(draft, "level/telepathy", "").context["parts"]["points"].sp_spent == 3
    assert table.owner.change(draft, "specialization/telepathy/empathy", "on").status_code == 422


def test_a_stale_tab_is_told_and_keeps_what_it_typed(table, draft):
    table.owner.change(draft, "notes", "From tab A", was="")
    stale = table.owner.change(draft, "notes", "From tab B", was="")
    assert (stale.status_code, table.sheet(draft).notes) == (422, "From tab A")
    assert "changed elsewhere" in stale.text
    assert "From tab B</textarea>" in stale.text
    assert table.owner.change(draft, "armor", "5", was="0").status_code == 200
    assert table.sheet(draft).notes == "From tab A"


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("armor", "lots", "Enter a whole number"),
        ("armor", "10000", "The most allowed is 9999"),
        ("name", " ", "cannot be empty"),
        ("name", "x" * 61, "at most 60"),
    ],
)
@pytest.mark.slow
def test_bad_input_is_named_beside_its_field_and_stays(table, draft, field, value, cause):
    response = table.owner.change(draft, field, value)
    assert response.status_code == 422
    page = BeautifulSoup(response.text, "html.parser")
    assert page.find(id=f"f-{field}-value")["value"] == value
    assert cause in page.find(id=f"f-{field}-value-error").text


def test_users_text_stays_text(table, draft):
    name = '<img src=x onerror="1">/%2F'
    table.owner.change(draft, "name", name)
    table.owner.do("builder", draft, add="custom-skill", name=name, attribute="PSY")
    table.owner.do("builder", draft, add="trait", name=name + "!", kind="flaw", points=2)
    table.owner.do("note", text=name)
    table.gm.roll(draft, "skill-roll", skill=f"custom:{name}")
    sheet = table.sheet(draft)
    assert (sheet.skills[-1].name, sheet.traits[-1].points) == (name, -2)
    for page in (
        table.gm.text("builder", draft),
        table.gm.text("sheet", draft),
        table.gm.text("table"),
        table.gm.text("roster"),
    ):
        assert ("<img src=x" in page, "&lt;img src=x" in page) == (False, True)


def test_experience_is_awarded_spent_once_and_refunded(table):
    table.gm.do("step", step="award-xp", xp=10)
    purchase = {"field": "level/notice", "label": "Notice 3", "xp": 9, "ledger": 0}
    assert [table.owner.post("experience", table.hero, **purchase).status_code for _ in range(2)] == [302, 422]
    page = table.owner.get("experience", table.hero, new="skill", skill="pilot", name="Air")
    assert (page.context["left"], page.context["quoted"]["offer"].label) == (1, "Pilot (Air) 1")
    assert table.sheet(table.foe).sum_of("xp") == 0
    table.owner.do("experience", table.hero, refund=0)
    assert (table.sheet(table.hero).level("notice"), table.owner.get("experience", table.hero).context["left"]) == (
        2,
        10,
    )


def test_a_character_is_copied_to_each_campaign_that_it_is_brought_to(table):
    table.owner.client.post(
        "/characters/new/silhouette/", {"name": "Wanderer", "concept": "seer", "background": "scholar"}
    )
    own = Character.objects.get(name="Wanderer")
    table.owner.do("character-bring", character=own.pk)
    brought = Character.objects.exclude(pk=own.pk).get(name="Wanderer")
    assert (brought.campaign_id, brought.ready, table.sheet(brought).budget) == (table.id, True, "player")
    second = Table("silhouette")
    campaign_join(campaign=second.campaign, user=table.owner.user, name="Visitor")
    table.owner.client.post(second.url("character-bring"), {"character": brought.pk})
    assert {c.campaign_id for c in Character.objects.filter(name="Wanderer")} == {None, table.id, second.id}


def test_experience_from_elsewhere_needs_the_gm(table):
    forged = person("Forged", {"notice": 10}, purchases=[{"label": "A gift", "xp": 0, "sp": 100}])
    table.owner.do("table-import", file=SimpleUploadedFile("f.json", json.dumps(forged).encode()))
    assert b"from elsewhere" in table.owner.post("character-ready", Character.objects.get(name="Forged")).content


def test_copies_are_numbered_and_each_has_its_own_wounds(table):
    table.gm.do("roster", start="guard", count=2, visibility="hidden", tags="docks, Night", armor="3")
    second = Character.objects.get(name="Guard 2")
    table.gm.roll(second, "set-wounds", deep=1)
    table.gm.do("character-duplicate", second, count=2)
    guards = Character.objects.filter(name__startswith="Guard ")
    assert [(g.name, table.status(g), table.sheet(g).armor) for g in guards] == [
        ("Guard 2", "1 Deep Wound", 3),
        *((f"Guard {n}", "Unhurt", 3) for n in (3, 4, 5)),
    ]

    def listed(**query):
        return [visible.character.name for visible in table.gm.get("roster", **query).context["cast"]]

    table.gm.do("manage", second, visibility="hidden", archived="on", tags="docks, Night")
    assert (listed(tag="docks", q="guard 3"), listed(shelf="archive")) == (["Guard 3"], ["Guard 2"])


def test_house_rules_are_previewed_before_they_are_saved(table):
    typed = Form(table.gm.text("house-rules")).data | {
        "style": "gritty",
        "barred.telekinesis": "on",
        "tables.duration.hour": 4,
    }
    preview = table.gm.post("house-rules", **typed, save="").context
    changes = dict(preview["consequences"])
    assert changes["Telepath"][0] == "Not legal: 4 character points over budget. Lower an attribute."
    assert "barred here" in changes["Dave"][0]
    assert table.campaign.house_rules == {}
    table.gm.do("house-rules", **typed, save="", previewed=preview["previewed"])
    assert table.campaign.house_rules == {
        "style": "gritty",
        "barred": {"telekinesis": True},
        "tables": {"duration": {"hour": 4}},
    }
    assert "An hour (4)" in table.owner.text("roller", action="mental-stun")


def test_every_psi_morphs_default_is_a_house_rule(morphs):
    game = morphs.campaign.game
    assert {setting.option.id for setting in game.settings(game.rules_type())} == set(game.rules_type.model_fields)


def test_a_custom_science_is_shared_picked_rolled_and_changed(morphs, dice):
    parts = {"name": "Rally", "source": "psi-cell", "type": "support", "difficulty": 1, "points_change": 2}
    assert "Only an attack" in morphs.other.post("library", **parts, damage_bonus=1).text
    morphs.other.do("library", **parts)
    invention = Invention.objects.get()
    id, edit = invention.definition["id"], f"{morphs.url('library')}?edit={invention.pk}"
    morphs.gm.do("character-reopen", morphs.hero)
    assert "Rally" in morphs.owner.text("builder", morphs.hero)
    morphs.owner.change(morphs.hero, f"custom_sciences/{id}", '{"forged": 1}')
    morphs.owner.do("character-ready", morphs.hero)
    assert "only the GM can change it" in morphs.other.post(edit, **parts | {"points_change": 9}).text
    morphs.gm.do(edit, **parts | {"points_change": 3})
    dice(9, 1, 1, 1, 1, 1, 1, 1)
    morphs.owner.roll(morphs.hero, id, morphs.friend)
    morphs.other.roll(morphs.friend, "standard-spec-ops-attack", morphs.foe)
    assert morphs.hp(morphs.foe) == (7, 10)


def test_a_custom_discipline(morphs):
    morphs.gm.do(morphs.url("library") + "?discipline", name="Thick Shell", hp_percent=120)
    morphs.gm.change(morphs.foe, f"custom_disciplines/{Invention.objects.get().definition['id']}", "on")
    assert morphs.hp(morphs.foe) == (12, 12)


def test_a_portrait_is_drawn_anew(table):
    picture = io.BytesIO()
    Image.new("RGB", (900, 600), "red").save(picture, "JPEG", comment=b"my address")
    table.owner.do("portrait", table.hero, portrait=SimpleUploadedFile("me.jpg", picture.getvalue()))
    served = table.other.get("portrait", table.hero).content
    assert (Image.open(io.BytesIO(served)).size, b"my address" in served) == ((320, 320), False)
    assert (
        b"not a JPEG"
        in table.owner.post("portrait", table.hero, portrait=SimpleUploadedFile("me.svg", b"<svg/>")).content
    )
