"""What the largest rosters cost a request, and how soon those past a limit are refused.

`python -m benchmarks.spreadsheets` prints every case.
"""

import io
import random
from time import perf_counter
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook

from benchmarks.stage import stage
from exchange.spreadsheets.cells import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, MAX_TEXT
from exchange.spreadsheets.reading import MAX_BYTES
from exchange.spreadsheets.roster_reader import MAX_CHARACTERS, MAX_VALUES
from exchange.spreadsheets.xlsx import MAX_TAGS
from rules.silhouette.skills import ATTRIBUTES, SKILLS, SPECIALIZATIONS

_WIDEST = MAX_CELLS // (MAX_CHARACTERS + 1)
_TAB = "xl/worksheets/sheet1.xml"


def _csv(rows):
    return "\n".join(",".join(map(str, row)) for row in rows).encode()


def _xlsx(rows):
    book, packed = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(packed)
    return packed.getvalue()


def _xlsx_with(part, before, extra):
    """A workbook of one character, with more XML put into one of its parts."""
    packed = io.BytesIO()
    with ZipFile(io.BytesIO(_xlsx([["name", "AGI"], ["A", 1]]))) as source, ZipFile(packed, "w", ZIP_DEFLATED) as copy:
        for name in source.namelist():
            xml = source.read(name).decode()
            copy.writestr(name, xml.replace(before, extra + before, 1) if name == part else xml)
    return packed.getvalue()


def _roster(headings, cells, count=MAX_CHARACTERS):
    return [["name", *headings], *([f"Guard {n}", *cells] for n in range(count))]


def _notes(letters):
    chance = random.Random(1)
    words = ["".join(chance.choices("абвгдежзиклмнопрст", k=7)) for _ in range(500)]
    length = letters // MAX_CHARACTERS // 8 - 4
    return [["name", "notes"], *([f"G{n}", " ".join(chance.choices(words, k=length))] for n in range(MAX_CHARACTERS))]


def cases():
    """Each one's name, game and file, and whether it is within the limits."""
    skills = [skill.name for skill in SKILLS.values()][: _WIDEST - 1]
    held = MAX_VALUES // MAX_CHARACTERS - 1
    levels = [2] * held + [0] * (len(skills) - held)
    pilots = [f"Pilot (Craft {n})" for n in range(100)]
    powers = [power.name for power in SPECIALIZATIONS.values() if power.skill == "telepathy"]
    morph = {
        "kind": "boss",
        "level": 9,
        "sources": "Spec Ops;Psi Cell",
        "science types": "Support;Attack",
        "defenses": "Psi Cell",
        "sciences": "Biosabotage I;Blast Nexus I;Boomerang Surge;Combat Cells I",
        "disciplines": "2x HP",
    }
    yield "attributes", "silhouette", _csv(_roster(ATTRIBUTES, [1] * 10)), True
    yield "skills", "silhouette", _csv(_roster(skills, levels)), True
    yield "skills in xlsx", "silhouette", _xlsx(_roster(skills, levels)), True
    yield "100 skills each", "silhouette", _csv(_roster(pilots, [2] * 100, MAX_VALUES // 101)), True
    yield "powers", "silhouette", _csv(_roster(["Telepathy", "powers"], [3, ";".join(powers)])), True
    yield "psi morphs", "psi-morphs", _csv(_roster(morph, morph.values())), True
    yield "notes", "silhouette", _csv(_notes(MAX_BYTES // 2)), True
    yield "notes in xlsx", "silhouette", _xlsx(_notes(MAX_TEXT)), True
    yield "empty cells", "silhouette", b"name\n" + (b"," * MAX_COLUMNS * 2 + b"\n") * (MAX_ROWS - 2) + b"A", True
    yield "styles", "silhouette", _xlsx_with("xl/styles.xml", "</cellXfs>", "<xf/>" * (MAX_TAGS // 6)), True
    yield "empty rows in xlsx", "silhouette", _xlsx_with(_TAB, "</sheetData>", "<row/>" * (MAX_TAGS - 2000)), True
    yield "an error in each cell", "silhouette", _csv(_roster(pilots, [99] * 100, 100)), False
    yield "unknown columns", "silhouette", _csv(_roster([f"Notise {n}" for n in range(199)], ["x"] * 199, 50)), True
    yield "quote marks", "silhouette", b"name\n" + b'"a,' * 199_000, False
    yield "too many rows", "silhouette", b"name" + b"\n" * (MAX_BYTES - 5) + b"A", False
    yield "too many tags", "silhouette", _xlsx_with(_TAB, "</sheetData>", "<row/>" * 1_000_000), False


def timings():
    """The best of three, for the preview and for the press that adds. It needs the database of `stage`."""
    from tests.table import Table  # it needs Django to be set up

    for name, game, content, allowed in cases():
        previews, adds = [], []
        for _ in range(3):
            gm = Table(game).gm
            start = perf_counter()
            preview = gm.post("table-import", key=name, file=SimpleUploadedFile("roster", content))
            previews.append(perf_counter() - start)
            assert preview.status_code == (200 if allowed else 422), (name, preview.status_code)
            if allowed:
                confirmed = preview.text.partition('name="confirmed" value="')[2].partition('"')[0]
                start = perf_counter()
                added = gm.post("table-import", key=name, confirmed=confirmed)
                adds.append(perf_counter() - start)
                assert added.status_code == 302, name
        yield f"{name}, {'preview' if allowed else 'refusal'}", min(previews)
        if adds:
            yield f"{name}, adding", min(adds)


def slowest():
    """The name of the slowest case, and its seconds."""
    return max(timings(), key=lambda timing: timing[1])


if __name__ == "__main__":
    with stage():
        for name, seconds in timings():
            print(f"{name:35} {seconds:.2f} s", flush=True)
