"""Secrets in a roster's spreadsheet, for new characters and for those who are there already."""

import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook, load_workbook

from characters.models import Secret
from characters.services import secrets_prepare
from exchange.spreadsheets.reading import read_pasted, read_roster
from rules.games import GAMES
from tests.sheets import person

pytestmark = pytest.mark.django_db
GAME = GAMES["silhouette"]


def stored():
    return set(Secret.objects.values_list("character__name", "layer", "text"))


def confirm(table, preview):
    return table.gm.post("table-import", confirmed=preview.context["confirmed"])


@pytest.mark.parametrize(
    ("heading", "layer"),
    [
        ("CURRENT THOUGHTS", "thoughts"),
        ("current_thought", "thoughts"),
        ("CurrentThoughts", "thoughts"),
        ("Recent memories (Strong)", "recent-memories"),
        ("Memories (buried)", "buried-memories"),
        ("Buried memory:", "buried-memories"),
        ("Feelings", "strongest-feeling"),
        ("Aura", "aura"),
        ("Impressions", "strong-impressions"),
    ],
)
def test_headings_as_people_write_them(heading, layer):
    (character,) = read_pasted(f"Name;{heading}\nGuard;It is 4417", GAME).characters
    assert character.secrets == {layer: "It is 4417"}


def test_a_column_that_only_looks_like_a_layer_is_still_left_out():
    roster = read_pasted("Name,AGI,Area\nGuard,1,Docks", GAME)
    assert (roster.errors, roster.characters[0].secrets) == ([], {})


def test_errors_name_the_cell():
    roster = read_pasted(f"name,kind,impressions,aura\nGuard,person,Rage,\nClerk,,,{'x' * 1301}", GAME)
    assert "Row 2, column C" in roster.errors[0]
    assert "object or vehicle" in roster.errors[0]
    assert "Row 3, column D" in roster.errors[1]
    assert "1,300" in roster.errors[1]


def test_a_tab_of_secrets_joins_a_tab_of_stats():
    workbook, file = Workbook(), io.BytesIO()
    for row in (["name", "AGI"], ["Clerk", 1]):
        workbook.active.append(row)
    minds = workbook.create_sheet("Minds")
    for row in (["name", "thoughts", "page"], ["clerk", "Lunch", "see the map"]):
        minds.append(row)
    workbook.save(file)
    (clerk,) = read_roster(file.getvalue(), GAME).characters
    assert (clerk.fields["AGI"], clerk.secrets) == ("1", {"thoughts": "Lunch"})


def test_new_characters_and_objects_come_with_their_secrets(table):
    preview = table.gm.post("table-import", cells="name,AGI,thoughts,impressions\nGuard,1,<i>Cold,-\nKnife,,,Rage")
    assert "&lt;i&gt;Cold" in preview.content.decode()
    assert not stored()
    confirm(table, preview)
    assert stored() == {("Guard 2", "thoughts", "<i>Cold"), ("Knife", "strong-impressions", "Rage")}
    assert table.campaign.characters.get(name="Knife").kind == "object"


def test_names_and_secrets_alone_prepare_those_on_the_roster(table):
    secrets_prepare(viewer=table.gm.viewer, prepared=[(table.foe, {"thoughts": "Old", "aura": "Grey"})])
    preview = table.gm.post("table-import", cells=f"name,thoughts,aura\nguard,New,\n{table.hero},,Bright")
    assert "In place of: Old" in preview.content.decode()
    confirm(table, preview)
    assert stored() == {("Guard", "thoughts", "New"), ("Guard", "aura", "Grey"), (table.hero.name, "aura", "Bright")}
    assert table.campaign.characters.count() == 3


def test_a_secret_changed_since_the_preview_is_shown_again(table):
    preview = table.gm.post("table-import", cells="name,thoughts\nGuard,Mine")
    secrets_prepare(viewer=table.gm.viewer, prepared=[(table.foe, {"thoughts": "Theirs"})])
    assert "In place of: Theirs" in confirm(table, preview).content.decode()
    assert stored() == {("Guard", "thoughts", "Theirs")}


def test_what_cannot_be_told_apart_is_refused(table):
    assert "listed twice" in table.gm.post("table-import", cells="name,aura\nGuard,A\nGuard,B").content.decode()
    table.campaign.characters.filter(pk=table.friend.pk).update(name="Guard")
    assert "More than one" in table.gm.post("table-import", cells="name,aura\nGuard,A").content.decode()


def test_the_download_keeps_text_as_text_and_comes_back_the_same(table):
    texts = ["=1+1", "007", "1/2", "'quoted'", 'Two\nlines, "both"', "#N/A", "@home", "TRUE", "Ünï 心"]
    car = table.add(person("=Car", kind="vehicle"))
    prepared = [(table.foe, dict(zip((layer.id for layer in table.foe.layers), texts, strict=True)))]
    secrets_prepare(viewer=table.gm.viewer, prepared=[*prepared, (car, {"faint-impressions": "+1"})])
    before, content = stored(), table.gm.get("secrets-export").getvalue()
    cells = [cell for row in load_workbook(io.BytesIO(content)).active for cell in row if cell.value]
    assert {cell.data_type for cell in cells} == {"s"}
    Secret.objects.all().delete()
    confirm(table, table.gm.post("table-import", file=SimpleUploadedFile("secrets.xlsx", content)))
    assert stored() == before
    assert table.campaign.characters.count() == 4
    again = table.gm.post("table-import", file=SimpleUploadedFile("secrets.xlsx", content))
    assert "has all of this already" in again.content.decode()
