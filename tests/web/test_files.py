"""Characters, campaigns and logs to files and back."""

import csv
import io
import json
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from hypothesis import given
from jsonschema import validate

from campaigns.models import Campaign
from campaigns.visibility import Viewer
from characters.models import Character
from characters.storage import load_one
from exchange.campaign_export import export_campaign
from exchange.campaign_import import import_campaign
from exchange.formats import schemas
from play.log import amendments, history
from psiweb import offline
from rules.games import write_sheet
from tests import strategies
from tests.scenery import mid_evening
from tests.server import psiweb
from tests.sheets import case, morph, person
from tests.table import Table
from tests.web.test_leaks import planted

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests" / "samples"
SCHEMAS = schemas()


def upload(person, content, url="/import/", name="file.json"):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    return person.client.post(person.table.url(url), {"file": SimpleUploadedFile(name, content)})


def imported(person, data):
    return Character.objects.get(pk=upload(person, data)["Location"].split("/")[2])


def test_the_published_schemas_are_current():
    """After a change to a format: python -m exchange.formats docs/schemas"""
    assert {file.name: json.loads(file.read_text()) for file in (ROOT / "docs" / "schemas").iterdir()} == SCHEMAS


@given(strategies.sheets())
def test_generated_characters_come_back_equal(table, sheet):
    with transaction.atomic():
        data = write_sheet(sheet)
        validate(data, SCHEMAS["character-1.json"])
        character = imported(table.owner, data)
        assert load_one(character).but(ref="") == sheet
        assert table.owner.get("character-export", character).json() == data
        transaction.set_rollback(True)


@pytest.mark.parametrize("name", ["taran", "dave", "telepath", "average-person", "fox"])
def test_the_worked_sheets_come_back_equal(table, name):
    assert table.owner.get("character-export", imported(table.owner, case(name))).json() == case(name)


@pytest.mark.parametrize("file", sorted(SAMPLES.glob("character-*.json")), ids=lambda file: file.stem)
def test_a_kept_character_with_state_ledger_and_custom_content_comes_back_equal(table, file):
    data = json.loads(file.read_text())
    character = imported(table.owner, data)
    assert table.owner.get("character-export", character).json() == data


@pytest.mark.parametrize(
    ("name", "file"),
    [('A/B: "C"', 'filename="ab-c.json"'), ("???", 'filename="psiweb.json"'), ("Žofie", "utf-8''%C5%BEofie.json")],
)
def test_any_name_downloads_under_a_safe_one(table, name, file):
    response = table.owner.get("character-export", imported(table.owner, person(name)))
    assert (response["Content-Disposition"].endswith(file), response.json()["name"]) == (True, name)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (person(version=2), "Upgrade Psiweb"),
        ({"format": "psiweb-campaign", "version": 9}, "Upgrade Psiweb"),
        ({"format": "psiweb-log", "version": 1}, "it is a “psiweb-log” file"),
        (json.dumps(person()).encode()[:-9], "not valid JSON"),
        ([person(), person(skills={"pilot": 1}) | {"skills": [{"id": "pilot", "level": 1}] * 2}], "twice"),
        ([person(), morph(level=10**6)], "item 2: level"),
        ([person()] * 51, "The limit is 50"),
        (b"[" * 10**6, "nested more than 20 deep"),
    ],
    ids=lambda value: str(value)[:25],
)
def test_a_bad_file_gets_its_own_message_and_changes_nothing(table, content, cause):
    before = Character.objects.count()
    response = upload(table.gm, content)
    assert (response.status_code, cause in response.text, Character.objects.count()) == (422, True, before)


def test_conditions_that_this_version_does_not_know_are_kept_and_do_no_harm(table):
    odd = [{"kind": "stance", "key": "hovering"}, {"kind": "maintain", "key": "unheard-of"}, {"kind": "new"}]
    character = imported(table.owner, case("dave") | {"state": {"conditions": odd}})
    assert "0 of 2 powers active" in table.owner.text("sheet", character)
    assert table.owner.get("character-export", character).json()["state"] == {"conditions": odd}


def words(viewer):
    return [
        (card.words, card.marks, [answer.words for answer in card.answers])
        for _, card in history.walk(viewer, viewer.campaign.entries.all())
    ]


def assert_moves_whole(table):
    text = table.gm.text("campaign-export")
    validate(json.loads(text), SCHEMAS["campaign-1.json"])
    moved = import_campaign(json.loads(text), table.outsider.user)
    gm = moved.members.get(user=table.outsider.user)
    assert json.loads(export_campaign(gm)) == json.loads(text)
    for seat in table.campaign.members.all():
        assert words(Viewer(moved, moved.members.get(name=seat.name))) == words(Viewer(table.campaign, seat))
    return Viewer(moved, gm)


@pytest.mark.parametrize("game", ["silhouette", "psi-morphs"])
@pytest.mark.parametrize("make", [lambda game, dice: mid_evening(Table(game), dice), planted], ids=["open", "secret"])
def test_a_campaign_moves_whole_and_its_log_can_still_be_undone(db, dice, game, make):
    table = make(game, dice)
    before = table.state()
    viewer = assert_moves_whole(table)
    for entry in viewer.campaign.entries.exclude(kind__in=["undo", "accept", "reveal"]).order_by("-seq"):
        amendments.undo(viewer=viewer, entry=entry)
    assert [load_one(character).conditions for character in viewer.campaign.characters.all()] == [()] * len(before)
    assert table.state() == before


@pytest.mark.parametrize("file", sorted(SAMPLES.glob("campaign-*.json")), ids=lambda file: file.stem)
def test_a_kept_campaign_opens_whole_and_its_players_are_reseated(table, client, file):
    data = json.loads(file.read_text())
    people = upload(table.outsider, data)["Location"]
    moved = Campaign.objects.get(members__user=table.outsider.user)
    assert json.loads(export_campaign(moved.members.get(is_gm=True))) == data
    client.post(table.outsider.post(f"{people}{moved.members.get(name='Owner').pk}/link/").context["url"])
    assert len(client.get(moved.get_absolute_url()).context["own"]) == 2


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data["entries"][-1].update(about=999),
        lambda data: data["entries"][-1].update(cast={}),
        lambda data: data["conditions"].clear(),
        lambda data: data["members"].pop(),
        lambda data: data["characters"].append(data["characters"][0]),
        lambda data: data["characters"][0].update(portrait="AAAA"),
    ],
)
def test_a_damaged_campaign_changes_nothing(table, damage):
    data = json.loads((SAMPLES / "campaign-1-silhouette.json").read_text())
    damage(data)
    assert ("is damaged" in upload(table.outsider, data).text, Campaign.objects.count()) == (True, 1)


def test_a_campaign_with_a_roll_that_could_not_be_made_again_is_refused(table):
    data = json.loads((SAMPLES / "campaign-1-silhouette.json").read_text())
    data["entries"][-1]["request"] = {}
    assert ("action: Field required" in upload(table.outsider, data).text, Campaign.objects.count()) == (True, 1)


def test_the_gms_log_replays_with_the_house_rules_of_its_day(table, dice, tmp_path):
    totals = []
    for style in ("gritty", "cinematic"):
        table.set(house_rules={"style": style})
        dice(6, 6)
        totals.append(table.owner.roll(table.hero, "attribute-roll").result["lines"][0]["value"])
    for url, *kind in (("log-export", "json"), ("campaign-export",)):
        (tmp_path / "export.json").write_text(table.gm.text(url, *kind))
        assert (
            [r["total"] for r in json.loads(psiweb("resolve", tmp_path / "export.json", "--json").stdout)]
            == totals
            == [6, 7]
        )
    players = json.loads(table.owner.text("log-export", "json"))
    validate(players, SCHEMAS["log-1.json"])
    assert [("scene" in entry) for entry in players["entries"]] == [False, False]


def test_a_kept_log_replays_to_what_it_says():
    data = json.loads((SAMPLES / "log-1.json").read_text())
    validate(data, SCHEMAS["log-1.json"])
    rolls = [entry for entry in data["entries"] if "scene" in entry]
    validate(rolls[0]["scene"], SCHEMAS["scene-1.json"])
    assert [offline.resolve(scene).data["outcome"] for scene in offline.scenes_in([data])] == [
        roll["outcome"] for roll in rolls
    ]


def test_text_stays_text_in_a_spreadsheet_and_in_markdown(table):
    table.owner.do("note", text='=HYPERLINK("x") <b>[a](b) *c*')
    rows = list(csv.DictReader(io.StringIO(table.gm.text("log-export", "csv").lstrip("\ufeff"))))
    assert rows[0]["what"] == '\'=HYPERLINK("x") <b>[a](b) *c*'
    assert r"\<b\>\[a\](b) \*c\*" in table.gm.text("log-export", "markdown")


def test_downloading_ones_data(table):
    def names(person):
        return ZipFile(io.BytesIO(person.get("/account/export/").content)).namelist()

    assert names(table.owner) == ["account.json", "characters/1-telepath.json", "logs/1-night-shift.json"]
    assert names(table.gm) == ["account.json", "campaigns/1-night-shift.campaign.json"]
