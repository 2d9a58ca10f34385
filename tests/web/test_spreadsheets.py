import io
import json

import pytest
from openpyxl import Workbook

from characters.models import Character
from exchange.spreadsheets.reading import read_roster
from rules.errors import RulesError
from rules.games import write_sheet
from tests.server import psiweb
from tests.table import Table
from tests.web.test_files import upload

CLEAN = 'name,AGI,WIL,armor,Small Arms,Pilot (Air)\nZoë “Ace”,2,-1,10,3,1\n"Brandt, Jr",0,1,,1,\n'


def workbook(*rows):
    book, packed = Workbook(), io.BytesIO()
    book.active.append(["Read me first"])
    tab = book.create_sheet()
    for row in rows:
        tab.append(row)
    book.save(packed)
    return packed.getvalue()


SEMICOLONS = CLEAN.replace(",", ";").replace('"Brandt; Jr"', "Brandt, Jr")
VARIANTS = {
    "clean": CLEAN.encode(),
    "case": CLEAN.replace("name,AGI,WIL,armor,Small Arms", " NAME , agility,Willpower,Armour,small_arms").encode(),
    "semicolons": SEMICOLONS.encode(),
    "title": ("Enemies, by name\n\n" + SEMICOLONS).encode(),
    "empty rows": CLEAN.replace("\n", "\r\n,,,,,\r\n\r\n").encode(),
    "signs": CLEAN.replace(",2,-1,10", ",+2,−1,10.0").encode(),
    "exponent": CLEAN.replace(",10,", ",1E+01,").encode(),
    "fenced": f"```\n{CLEAN}```\n".encode(),
    "padded": CLEAN.replace(",", " , ").replace("Brandt , ", "Brandt,").encode(),
    "remarks": CLEAN.replace("(Air)", "(Air),Remarks").replace(",3,1", ",3,1,Owes money").encode(),
    "mark": CLEAN.encode("utf-8-sig"),
    "windows": CLEAN.encode("cp1252"),
    "unicode text": SEMICOLONS.replace(";", "\t").encode("utf-16"),
    "xlsx": workbook(
        ["Enemies"],
        [],
        ["name", "AGI", "WIL", "armor", "Small Arms", "Pilot (Air)"],
        ["Zoë “Ace”", 2.0, -1, 10, 3, 1],
        ["Brandt, Jr", 0, 1, None, 1],
    ),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_roster_as_people_save_it(variant):
    roster = read_roster(VARIANTS[variant])
    sheets = [
        {key: value for key, value in write_sheet(sheet).items() if key not in ("format", "version", "traits")}
        for sheet in roster.sheets
    ]
    skills = [{"id": "small-arms", "level": 3}, {"id": "pilot", "field": "Air", "level": 1}]
    assert (roster.errors, sheets) == (
        [],
        [
            {
                "game": "silhouette",
                "name": "Zoë “Ace”",
                "attributes": {"AGI": 2, "WIL": -1},
                "armor": 10,
                "skills": skills,
            },
            {
                "game": "silhouette",
                "name": "Brandt, Jr",
                "attributes": {"WIL": 1},
                "skills": [{"id": "small-arms", "level": 1}],
            },
        ],
    )


def test_an_unknown_column_is_never_dropped_in_silence():
    roster = read_roster(b"name,Player,Cooking\nA,Someone,2\n")
    assert ("“Player”" in roster.notes[0], "“Cooking”" in roster.errors[0]) == (True, True)


def test_errors_name_their_row_and_column():
    errors = read_roster(b"name,AGI,Agility,Noticee,powers\n\nA,1.5\n,1\nC,99,,,Empathy,7\nTotal,3\n").errors
    assert errors == [
        "Row 1, column C: “Agility” repeats an earlier column.",
        "Row 1, column D: There is no column “Noticee” (the nearest is “notice”). Rename or remove it.",
        "Row 3, column B (AGI): “1.5” is not a whole number.",
        "Row 4, column A (name): Give the character a name.",
        "Row 5, column F: “7” has no heading above it.",
        "Row 5, column B (AGI): The most allowed is 10.",
        "Row 5, column E (powers): It needs a level in its skill.",
        "Row 6, column A (name): This looks like a row of totals. Remove it, or give the character another name.",
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"a,b\n1,2", "No header row"),
        (b"name\n" + b"A\n" * 501, "from 1 to 500"),
        (b"name\n" + b"A\n" * 10**6, "more than 5,000 rows"),
        (b"x" * (3 << 20), "at most 2 MB"),
        (b"PK\x03\x04junk", "not an xlsx"),
    ],
    ids=lambda value: str(value)[:15],
)
def test_limits(content, cause):
    with pytest.raises(RulesError, match=cause):
        read_roster(content)


@pytest.mark.parametrize(
    ("game", "numbers"),
    [
        ("silhouette", "Defense 2, AGI +1 · WIL 0 · wounds at 28/40/65"),
        ("psi-morphs", "Level 2 · Psi Atom +2, Psi Cell +1, Psi Energy +2"),
    ],
)
def test_the_template_is_previewed_and_then_imported(db, game, numbers):
    table = Table(game)
    template = table.gm.get("roster-template").content
    preview = upload(table.gm, template, "table-import", "roster.csv")
    assert (numbers in preview.text, Character.objects.count()) == (True, 3)
    assert [row.problems for row in preview.context["rows"]] == [(), ()]
    assert table.gm.post("table-import", cells=template.decode()).context["confirmed"] == preview.context["confirmed"]
    table.gm.do("table-import", confirmed=preview.context["confirmed"])
    assert Character.objects.filter(visibility="hidden").count() == 2


@pytest.mark.slow
def test_the_command_line_checks_a_roster(tmp_path):
    (tmp_path / "roster.csv").write_bytes(VARIANTS["windows"])
    reports = json.loads(psiweb("check", tmp_path / "roster.csv", "--json").stdout)
    assert [(report["cp_spent"], report["sp_spent"]) for report in reports] == [(17, 10), (13, 1)]


def test_the_command_line_prints_any_name_in_any_locale(tmp_path):
    (tmp_path / "roster.csv").write_bytes(VARIANTS["clean"])
    done = psiweb("check", tmp_path / "roster.csv", PYTHONIOENCODING="ascii")
    assert (done.stderr, "Zo? ?Ace?" in done.stdout) == ("", True)


def test_thousands_and_full_width_letters():
    (truck,) = read_roster("name,kind,armor\nTruck,\uff56ehicle,1\xa0200\n".encode()).sheets
    assert (truck.kind, truck.armor) == ("vehicle", 1200)
    assert "thousands or a decimal" in read_roster(b"name,armor\nTruck,1.200\n").errors[0]
