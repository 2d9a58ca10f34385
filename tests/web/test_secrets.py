"""Preparing the secrets of minds and things, and keeping them from everyone but the GMs."""

import io
import re
import zipfile

import pytest
from django.test import Client
from django.urls import reverse

from characters.models import Character, Secret
from characters.secrets import secrets_by_ref
from characters.services import secrets_prepare
from exchange.api.tokens import token_create
from exchange.campaign_files.importing import import_campaign
from exchange.campaign_files.reading import WEB_LIMITS, read_campaign
from play.preparing.places import place_add
from play.preparing.scenes import scene_create
from tests.sheets import every_power
from tests.table import Table

pytestmark = pytest.mark.django_db


def held(character):
    return secrets_by_ref([character.pk])[character.ref]


def write(table, text, was="", layer="thoughts", **more):
    return table.gm.post("secrets", table.foe, field=layer, value=text, was=was, **more)


def test_a_secret_is_saved_changed_and_removed(table):
    assert write(table, " Two\r\nlines <b> ").status_code == 200
    assert held(table.foe) == {"thoughts": "Two\nlines <b>"}
    assert "Two\nlines &lt;b&gt;" in table.gm.text("secrets", table.foe)
    write(table, "New", was="Two\r\nlines <b>")
    assert held(table.foe) == {"thoughts": "New"}
    write(table, "", was="New")
    assert not Secret.objects.exists()


def test_the_page_says_what_reaches_each_layer(table):
    page = table.gm.text("secrets", table.hero)
    assert "Reached by Mind Reading, at Near-complete effect or more." in page
    assert "Reached by Empathy, at Powerful effect or more." in page
    assert "impressions" not in page


def test_a_change_made_elsewhere_is_not_overwritten_unasked(table):
    write(table, "Theirs")
    refused = write(table, "Mine")
    page = refused.content.decode()
    assert (refused.status_code, held(table.foe)) == (422, {"thoughts": "Theirs"})
    assert ">Mine</textarea>" in page
    assert "Saved now: Theirs" in page
    write(table, "Mine", overwrite="Theirs")
    assert held(table.foe) == {"thoughts": "Mine"}


def test_bad_input_is_refused_with_its_cause_and_typing_is_kept(table):
    page = write(table, "x" * 1301).content.decode()
    assert "at most 1,300 characters" in page
    assert "x" * 1301 in page
    assert "cannot hold that kind" in write(table, "Rage", layer="strong-impressions").content.decode()
    assert not Secret.objects.exists()


def test_the_editor_is_linked_for_gms_alone(table):
    scene = scene_create(viewer=table.gm.viewer, name="Depot")
    link = table.url("secrets", table.hero)
    for page in (("sheet", table.hero), ("roster",), ("table",), ("prepare-scene", scene)):
        assert link in table.gm.text(*page)
    assert link not in table.owner.text("sheet", table.hero) + table.owner.text("table")


def test_psi_morphs_has_nothing_to_prepare():
    table = Table("psi-morphs")
    assert "Secrets" not in table.gm.text("roster")
    assert table.gm.get("secrets", table.foe).status_code == table.gm.get("object-new").status_code == 404


def test_copies_and_the_campaign_file_keep_secrets(table):
    write(table, "The code")
    table.gm.do("character-duplicate", table.foe, count=2)
    assert Secret.objects.filter(text="The code").count() == 3
    file = io.BytesIO(table.gm.get("campaign-export").getvalue())
    imported = import_campaign(read_campaign(file, WEB_LIMITS), table.outsider.user)
    assert held(imported.characters.get(name=table.foe.name)) == {"thoughts": "The code"}


def _surfaces(table):
    """All that the owner of the hero, or a spectator, can fetch, less the tokens and the time of each reply."""
    owner, token = table.owner, token_create(member=table.owner.member, name="Bot")
    api = Client(headers={"Authorization": f"Bearer {token}"})
    found = {name: owner.text(name) for name in ("table", "history")}
    found["search"] = owner.text("history", q="planted")
    found["armed"] = owner.text("roller", actor=table.hero.pk, action="mind-reading", targets=table.foe.pk)
    found["watch"] = Client().get(reverse("watch", args=["spectating"])).content.decode()
    found["as player"] = table.gm.text("table", **{"as": owner.member.pk})
    found |= {name: owner.text(name, table.hero) for name in ("sheet", "builder", "character-export")}
    found["open sheet"] = owner.text("sheet", table.foe)
    found["gm's character file"] = table.gm.text("character-export", table.foe)
    found["log"] = owner.text("log-export", "csv")
    found |= {name: api.get(reverse(name)).content.decode() for name in ("api:roster", "api:log")}
    found["api:character"] = api.get(reverse("api:character", args=[table.hero.pk])).content.decode()
    with zipfile.ZipFile(io.BytesIO(owner.get(reverse("account-export")).getvalue())) as account:
        found["account"] = "".join(account.read(name).decode() for name in account.namelist())
    return {name: re.sub(r"\b[A-Za-z0-9]{64}\b|T[\d:.]+\+00:00", "", text) for name, text in found.items()}


@pytest.mark.slow
def test_a_player_gets_the_same_whether_or_not_minds_are_prepared(table, dice):
    table.set(spectator_token="spectating")
    table.hero = table.add(every_power(), table.owner)
    dice(*[6] * 12)
    table.owner.roll(table.hero, "mind-reading", table.foe, audience="public")
    before = _surfaces(table)
    everyone = [table.hero, table.foe]
    planted = [(each, {layer.id: f"planted {layer.id}" for layer in each.layers}) for each in everyone]
    secrets_prepare(viewer=table.gm.viewer, prepared=planted)
    after = _surfaces(table)
    assert "planted thoughts" in table.gm.text("secrets", table.hero)
    for name, text in after.items():
        assert "planted thoughts" not in text, name
        assert text == before[name] or name == "account", name


def test_a_player_who_leaves_takes_no_secret(table):
    secrets_prepare(viewer=table.gm.viewer, prepared=[(table.hero, {"buried-memories": "A twin"})])
    table.gm.do("member-remove", table.owner.member)
    assert not Character.objects.get(owner=table.owner.user).secrets.exists()
    assert held(table.hero) == {"buried-memories": "A twin"}


def test_an_object_joins_the_staged_scene_and_can_be_aimed_at(table, dice):
    scene = scene_create(viewer=table.gm.viewer, name="Depot")
    place = place_add(viewer=table.gm.viewer, scene=scene)
    table.gm.do("stage", scene=scene.pk)
    table.gm.do("object-new", name="Knife", place=place.pk, **{"strong-impressions": "Rage"})
    knife, seer = table.campaign.characters.get(name="Knife"), table.add(every_power(), table.owner)
    assert (knife.kind, held(knife)) == ("object", {"strong-impressions": "Rage"})
    targets = table.owner.get("roller", actor=seer.pk, action="psychometry").context["roller"].target_list
    assert [target.visible.character for target in targets.likely] == [knife]
    dice(6, 6, 6, 6, 6)
    assert table.owner.roll(seer, "psychometry", knife).targets == [knife.ref]
    assert "things and places" in table.owner.refusal(seer, "psychometry", table.friend)


def test_an_object_for_a_later_scene_is_hidden_until_it_is_staged(table):
    scene = scene_create(viewer=table.gm.viewer, name="Depot")
    table.gm.do(f"{table.url('object-new')}?scene={scene.pk}", name="Locket")
    assert "Locket" not in table.owner.text("table")
    table.gm.do("stage", scene=scene.pk)
    assert "Locket" in table.owner.text("table")


def test_an_object_with_too_long_an_impression_is_not_added(table):
    refused = table.gm.post("object-new", name="Knife", **{"faint-impressions": "x" * 1301})
    assert "at most 1,300 characters" in refused.content.decode()
    assert not table.campaign.characters.filter(name="Knife").exists()
