"""Characters and logs to files and back."""

import csv
import io
import json
from zipfile import ZipFile

import pytest
from django.db import transaction
from hypothesis import given
from jsonschema import validate

from characters.models import Character
from characters.storage import load_one
from exchange.formats import schemas
from psiweb import offline
from rules.games import write_sheet
from tests import strategies
from tests.files import SAMPLES, SCHEMAS, upload
from tests.server import psiweb
from tests.sheets import case, morph, person


def imported(person, data):
    return Character.objects.get(pk=upload(person, data)["Location"].split("/")[2])


def test_the_published_schemas_are_current():
    """A released schema never changes. For one that is not yet: python -m exchange.formats docs/schemas"""
    assert {name: SCHEMAS[name] for name in schemas()} == schemas()


@given(strategies.sheets())
@pytest.mark.slow
def test_generated_characters_come_back_equal(table, sheet):
    with transaction.atomic():
        data = write_sheet(sheet)
        validate(data, SCHEMAS["character-2.json"])
        character = imported(table.owner, data)
        assert load_one(character).but(ref="") == sheet
        assert table.owner.get("character-export", character).json() == data
        transaction.set_rollback(True)


@pytest.mark.parametrize("name", ["taran", "dave", "telepath", "average-person", "fox"])
def test_the_worked_sheets_come_back_equal(table, name):
    assert table.owner.get("character-export", imported(table.owner, case(name))).json() == case(name) | {"version": 2}


@pytest.mark.parametrize("file", sorted(SAMPLES.glob("character-*.json")), ids=lambda file: file.stem)
def test_a_kept_character_with_state_ledger_and_custom_content_comes_back_equal(table, file):
    data = json.loads(file.read_text())
    character = imported(table.owner, data)
    assert table.owner.get("character-export", character).json() == data | {"version": 2}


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
        (person(version=3), "Upgrade Psiweb"),
        ({"format": "psiweb-campaign", "version": 9}, "Upgrade Psiweb"),
        ({"format": "psiweb-log", "version": 1}, "it is a “psiweb-log” file"),
        (json.dumps(person()).encode()[:-9], "cannot be read at line 1"),
        ([person(), person(skills={"pilot": 1}) | {"skills": [{"id": "pilot", "level": 1}] * 2}], "twice"),
        ([person(), morph(level=10**6)], "item 2: level"),
        ([person()] * 51, "The limit is 50"),
        (b"[" * 10**6, "nested more than 20 deep"),
    ],
    ids=lambda value: str(value)[:25],
)
@pytest.mark.slow
def test_a_bad_file_gets_its_own_message_and_changes_nothing(table, content, cause):
    before = Character.objects.count()
    response = upload(table.gm, content)
    assert (response.status_code, cause in response.text, Character.objects.count()) == (422, True, before)


def test_conditions_that_this_version_does_not_know_are_kept_and_do_no_harm(table):
    odd = [{"kind": "stance", "key": "hovering"}, {"kind": "maintain", "key": "unheard-of"}, {"kind": "new"}]
    character = imported(table.owner, case("dave") | {"state": {"conditions": odd}})
    assert "0 of 2 powers active" in table.owner.text("sheet", character)
    assert table.owner.get("character-export", character).json()["state"] == {"conditions": odd}


@pytest.mark.slow
def test_the_gms_log_replays_with_the_house_rules_of_its_day(table, dice, tmp_path):
    totals = []
    for style in ("gritty", "cinematic"):
        table.set(house_rules={"style": style})
        dice(6, 6)
        totals.append(table.owner.roll(table.hero, "attribute-roll").result["lines"][0]["value"])
    for url, *kind in (("log-export", "json"), ("campaign-export",)):
        (tmp_path / "export.json").write_bytes(table.gm.get(url, *kind).getvalue())
        assert (
            [r["total"] for r in json.loads(psiweb("resolve", tmp_path / "export.json", "--json").stdout)]
            == totals
            == [6, 7]
        )
    players = json.loads(table.owner.text("log-export", "json"))
    validate(players, SCHEMAS["log-2.json"])
    assert [("scene" in entry) for entry in players["entries"]] == [False, False]


def test_a_kept_log_replays_to_what_it_says():
    data = json.loads((SAMPLES / "log-1.json").read_text())
    validate(data, SCHEMAS["log-1.json"])
    rolls = [entry for entry in data["entries"] if "scene" in entry]
    validate(rolls[0]["scene"], SCHEMAS["scene-1.json"])
    with (SAMPLES / "log-1.json").open("rb") as file:
        outcomes = [report.data["outcome"] for report in offline.scene_reports(file, offline.resolve)]
    assert outcomes == [roll["outcome"] for roll in rolls]


def test_text_stays_text_in_a_spreadsheet_and_in_markdown(table):
    table.owner.do("note", text='=HYPERLINK("x") <b>[a](b) *c*')
    rows = list(csv.DictReader(io.StringIO(table.gm.text("log-export", "csv").lstrip("\ufeff"))))
    assert rows[0]["what"] == '\'=HYPERLINK("x") <b>[a](b) *c*'
    assert r"\<b\>\[a\](b) \*c\*" in table.gm.text("log-export", "markdown")


def test_downloading_ones_data(table):
    def names(person):
        return ZipFile(io.BytesIO(person.get("/account/export/").content)).namelist()

    assert names(table.owner) == [
        "account.json",
        "characters/1-telepath.json",
        "logs/1-night-shift.json",
        "journals/1-night-shift.md",
    ]
    assert names(table.gm) == ["account.json", "campaigns/1-night-shift.campaign.jsonl.gz"]
