"""Rosters as people lay them out: all of a file is read, or a note names what was left out."""

import csv
import io
import random
import re
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from characters.models import Character
from exchange.spreadsheets.reading import read_pasted, read_roster
from rules.columns import kind_column
from rules.errors import RulesError
from rules.games import GAMES
from tests.sheets import person
from tests.web.test_files import upload
from tests.web.test_spreadsheets import workbook

SAMPLES = Path(__file__).parents[1] / "spreadsheets"
SILHOUETTE = GAMES["silhouette"]
TAB = "xl/worksheets/sheet2.xml"


def read(content):
    roster = read_roster(content.encode() if isinstance(content, str) else content)
    assert roster.errors == []
    return roster


def stats(roster, *names):
    """Each sheet's name, then the attributes or members that are asked for."""
    return [
        (sheet.name, *(sheet.rating(name) if name.isupper() else getattr(sheet, name) for name in names))
        for sheet in roster.sheets
    ]


def rewritten(content, part, pattern, replacement):
    packed = io.BytesIO()
    with ZipFile(io.BytesIO(content)) as source, ZipFile(packed, "w", ZIP_DEFLATED) as copy:
        for name in source.namelist():
            xml, count = source.read(name).decode(), 1
            if name == part:
                xml, count = re.subn(pattern, replacement, xml)
            assert count
            copy.writestr(name, xml)
    return packed.getvalue()


def test_an_unknown_kind_is_answered_with_those_that_there_are():
    with pytest.raises(RulesError, match=r"There is no kind “insectobot”\. Give one kind: .*soldier, semiboss"):
        kind_column(GAMES["psi-morphs"].kinds).read("insectobot")


def test_the_kind_column_makes_vehicles_and_objects():
    roster = read("name,kind,size,armor\nTruck,Vehicle,7,12\nDoor,object,2,30\nAnn,person,,5\nBob,-,,\n")
    assert stats(roster, "kind", "size", "armor") == [
        ("Truck", "vehicle", 7, 12),
        ("Door", "object", 2, 30),
        ("Ann", "person", 1, 5),
        ("Bob", "person", 1, 0),
    ]
    assert "Give one kind" in read_roster(b"name,kind\nA,object;vehicle\nB,person").errors[0]


def test_every_visible_tab_is_read_and_the_others_are_named():
    roster = read((SAMPLES / "tabs.xlsx").read_bytes())
    assert stats(roster, "AGI", "WIL", "armor") == [("Docker", 1, 0, 5), ("Foreman", 0, 0, 10), ("Warden", 0, 2, 0)]
    assert roster.notes == [
        "The tab “Old” is hidden, and is left out.",
        "The tab “Loot” has no column of a character's stats, and is left out.",
        "The tab “Plot” has no header that says “name”, and is left out.",
    ]


def test_merged_cells_formulas_and_a_header_of_two_rows():
    roster = read((SAMPLES / "merged.xlsx").read_bytes())
    assert stats(roster, "AGI", "BLD", "armor", "notes") == [
        ("Ann", 1, 0, 15, "Armed"),
        ("Bob", 2, 2, 15, "Armed"),
        ("Cy", -1, 2, 15, ""),
        ("Di", 0, 1, 30, ""),
    ]
    for named in ("row 1 (“Enemies of act one”)", "row 4 (“The docks”)", "read like the rest: row 8", "Comments"):
        assert named in " ".join(roster.notes)


def test_a_cell_that_the_spreadsheet_spoiled_is_an_error():
    assert read_roster((SAMPLES / "faults.xlsx").read_bytes()).errors == [
        "Row 2, column B (Defense): The spreadsheet has made this a date, 2026-02-01. "
        "Format the cell as text, and type it again.",
        "Row 2, column C (Armor): This formula ends in the error #DIV/0!.",
        "Row 2, column D (Notes): This formula ends in the error #N/A.",
    ]
    (error,) = read_roster(workbook(["name", "armor"], ["Ann", "=5*3"])).errors
    assert error.startswith("Tab “Sheet1”, row 2, column B (armor): This formula has no stored value.")


@pytest.mark.parametrize("file", ["morphs.xlsx", "morphs.csv"])
def test_one_character_a_column(file):
    roster = read((SAMPLES / file).read_bytes())
    assert stats(roster, "kind", "level", "max_hp", "disciplines", "notes") == [
        ("Wasp", "soldier", 2, 8, (), 'Says "bzz",\nand stings'),
        ("Hornet", "semiboss", 4, 20, ("2x-hp",), "Жало"),
    ]
    assert roster.notes == ["Each column is read as one character."]


def test_which_way_a_table_runs():
    assert stats(read("Name,Dave\nAGI,1\nNotes,Tall\n"), "AGI", "notes") == [("Dave", 1, "Tall")]
    assert stats(read("Name,AGI\nTinker,1\nPilot Jo,2\n"), "AGI") == [("Tinker", 1), ("Pilot Jo", 2)]
    assert stats(read("Name\nTinker\nDodge\n")) == [("Tinker",), ("Dodge",)]
    assert read_roster(b"Name,Ann,Bob\nAGI,1,x\n").errors == ["Row 2, column C (AGI): “x” is not a whole number."]


def test_the_size_that_a_tab_claims_is_not_believed():
    content = workbook(["name", "AGI"], ["Ann", 1], ["Bob", 2])
    assert stats(read(rewritten(content, TAB, 'ref="A1:B3"', 'ref="A1:A2"')), "AGI") == [("Ann", 1), ("Bob", 2)]
    backwards = rewritten(content, TAB, '(<row r="2".*?</row>)(<row r="3".*?</row>)', r"\2\1")
    assert stats(read(backwards), "AGI") == [("Ann", 1), ("Bob", 2)]


def test_empty_formatted_cells_cost_nothing():
    empty = "".join(f'<row r="{n}">' + f'<c r="Z{n}" s="0"/>' * 26 + "</row>" for n in range(3, 4000))
    content = rewritten(workbook(["name", "AGI"], ["Ann", 1]), TAB, "</sheetData>", empty + "</sheetData>")
    assert stats(read(content), "AGI") == [("Ann", 1)]


@pytest.mark.parametrize(
    ("extra", "cause"),
    [
        ('<row r="9000"><c r="A9000"><v>1</v></c></row></sheetData>', "more than 5,000 rows"),
        ('<row r="3"><c r="ZZ3"><v>1</v></c></row></sheetData>', "more than 200 columns"),
        ('</sheetData><mergeCells><mergeCell ref="B2:XFD1048576"/></mergeCells>', "more than 200 columns"),
        ("<row/>" * 100_000 + "</sheetData>", "too many cells"),
        (" " * (11 << 20) + "</sheetData>", "unpacks to more than 10 MB"),
        ('<row r="3"><c r="A3" t="s"><v>999</v></c></row></sheetData>', "damaged"),
    ],
    ids=lambda value: value[:25],
)
def test_a_workbook_past_a_limit_is_refused_whole(extra, cause):
    with pytest.raises(RulesError, match=cause):
        read_roster(rewritten(workbook(["name", "AGI"], ["Ann", 1]), TAB, "</sheetData>", extra))


def test_a_damaged_workbook_never_crashes():
    content, chance, refused = (SAMPLES / "merged.xlsx").read_bytes(), random.Random(1), 0
    for _ in range(60):
        at = chance.randrange(4, len(content))
        try:
            read_roster(content[:at] + chance.randbytes(8) + content[at + 8 :])
        except RulesError:
            refused += 1
    assert refused > 20


def test_rows_after_a_long_gap_are_not_dropped():
    with pytest.raises(RulesError, match="more than 5,000 rows"):
        read_roster(b"name,AGI\nAnn,1\n" + b",\n" * 6000 + b"Bob,2\n")
    assert stats(read(b"name,AGI\nAnn,1\n" + b",\n" * 6000)) == [("Ann",)]


@pytest.mark.parametrize("separator", ["\t", ",", ";"])
@pytest.mark.parametrize(
    "notes", [('"Never again', "Tall", "Short"), ('"Big" Ann', "Tall", '"'), ('"Hm', "Tall", '6"')]
)
def test_a_stray_quote_mark_is_text(separator, notes):
    rows = [("name", "AGI", "notes"), *zip(("Ann", "Bob", "Cy"), "123", notes, strict=True)]
    roster = read_pasted("\r\n".join(separator.join(row) for row in rows), SILHOUETTE)
    assert stats(roster, "AGI", "notes") == [("Ann", 1, notes[0]), ("Bob", 2, notes[1]), ("Cy", 3, notes[2])]
    assert "kept as text" in roster.notes[0]


@given(
    notes=st.lists(st.text('ab ,;"\n|é', max_size=12).map(str.strip), min_size=1, max_size=4),
    separator=st.sampled_from(",;\t|"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_what_a_csv_writer_wrote_is_read_back(notes, separator, quoting):
    text, rows = io.StringIO(), [(f"G{n}", note, n) for n, note in enumerate(notes)]
    csv.writer(text, delimiter=separator, quoting=quoting).writerows([("name", "notes", "armor"), *rows])
    assert stats(read(text.getvalue()), "notes", "armor") == rows


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_minus_sign_is_enough_to_tell_the_encoding(encoding):
    roster = read("name,AGI\nAnn,−1\n".encode(encoding))
    assert (stats(roster, "AGI"), roster.notes) == ([("Ann", -1)], [])


def test_a_guessed_encoding_is_named_and_a_binary_file_refused():
    assert "read as windows-1252" in read("name\nZoë\n".encode("cp1252")).notes[0]
    with pytest.raises(RulesError, match="Save it as xlsx"):
        read_roster(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500))


def test_section_titles_and_a_second_header():
    roster = read("name,AGI\nTHE DOCKS,\nAnn,1\nCivilian,-\n\nThe tower\nWIL,Name,AGI\n2,Bob,3\n")
    assert stats(roster, "AGI", "WIL") == [("Ann", 1, 0), ("Civilian", 0, 0), ("Bob", 3, 2)]
    assert "row 2 (“THE DOCKS”), row 6 (“The tower”)" in roster.notes[0]
    assert stats(read("name,notes\nTHE DOCKS,\nAnn,Tall\nBob,\n")) == [("Ann",), ("Bob",)]
    assert stats(read("name,AGI\n???,1\nEnemy,2\n")) == [("???",), ("Enemy",)]


@pytest.mark.parametrize("none", ["-", "–", "—", "--", "n/a", "None"])
def test_ordinary_ways_to_write_things(none):
    header = "#,Character Name,Agility (AGI),Stamina,Defense,Small Arms,Notice,powers,Notes"
    roster = read(f"{header}\n1,Ann,{none},25,2/1,3 / 2,{none},{none},{none}\n")
    assert stats(roster, "AGI", "notes") == [("Ann", 0, none)]
    assert [(skill.id, skill.level, skill.complexity) for skill in roster.sheets[0].skills] == [
        ("defense", 2, 1),
        ("small-arms", 3, 2),
    ]
    assert [re.search("“(.*)”", note)[1] for note in roster.notes] == ["#", "Stamina"]


def test_cells_that_disagree_are_errors():
    assert read_roster(b"name,Notice,Notice Cpx\nA,2/2,3\nB,0/2,\nC,1 2,\n").errors == [
        "Row 2, column C (Notice Cpx): An earlier column gives this another value.",
        "Row 3, column B (Notice): A skill needs a level to have Complexity.",
        "Row 4, column B (Notice): “1 2” is not a whole number.",
    ]


def add(table, preview):
    """As a browser sends the form: URL-encoded, which is its longer form."""
    body = f"confirmed={preview.context['confirmed']}"
    return table.gm.client.post(table.url("table-import"), body, content_type="application/x-www-form-urlencoded")


def test_the_preview_shows_all_that_was_read(table, morphs):
    cells = "name\tBLD\tPilot (Air)\tTelepathy\tpowers\tnotes\tprivate notes\nAnn\t3\t2/4\t1\tMind Reading\t<Tall>\tSpy"
    text = table.gm.post("table-import", cells=cells).text.partition("<textarea")[0]
    for shown in ("Build 3", "Pilot (Air) 2", "Pilot (Air) Complexity 4", "Telepathy: Mind Reading", "&lt;Tall", "Spy"):
        assert shown in text
    (row,) = morphs.gm.post("table-import", cells="name,kind,hp,sources\nWasp,boss,8,Spec Ops").context["rows"]
    assert (
        row.values == "Kind Insectobot boss · Hit points 8 · Power sources Spec Ops › Psi Atom › Psi Cell › Psi Energy"
    )


def test_the_previewed_names_are_those_stored(table):
    preview = table.gm.post("table-import", cells="name,armor\nUnit 7,1\nUnit 7,2\nUnit 8,3\nGuard,4")
    names = ["Unit 7", "Unit 7 (2)", "Unit 8", "Guard 2"]
    assert [row.name for row in preview.context["rows"]] == names
    assert add(table, preview).status_code == 302
    assert [table.sheet(Character.objects.get(name=name)).armor for name in names] == [1, 2, 3, 4]


def test_a_name_taken_since_the_preview_is_shown_again_first(table):
    preview = table.gm.post("table-import", cells="name,armor\nAnn,1")
    table.add(person("Ann"))
    again = add(table, preview)
    assert ([row.name for row in again.context["rows"]], Character.objects.count()) == (["Ann 2"], 4)
    add(table, again)
    assert table.sheet(Character.objects.get(name="Ann 2")).armor == 1


def test_a_preview_is_good_only_for_its_own_table(table, morphs):
    preview = table.gm.post("table-import", cells="name,AGI\nAnn,1")
    assert "another table" in add(morphs, preview).text
    assert "out of date" in table.gm.post("table-import", confirmed="[]").text


@pytest.mark.slow
def test_the_largest_file_of_cyrillic_notes_is_added(table):
    chance = random.Random(1)
    notes = ["".join(chance.choices([chr(code) for code in range(0x410, 0x450)], k=2080)) for _ in range(500)]
    content = "\n".join(["name,notes", *(f"G{n},{note}" for n, note in enumerate(notes))]).encode()
    assert add(table, upload(table.gm, content, "table-import", "roster.csv")).status_code == 302
    assert (Character.objects.count(), Character.objects.get(name="G499").notes) == (503, notes[-1])


def test_what_could_not_be_added_is_not_previewed(table, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 5000
    content = b"name,notes\nAnn," + random.Random(1).randbytes(2000).hex().encode()
    assert "too much text" in upload(table.gm, content, "table-import", "roster.csv").text
