"""The worked cases, through the command line. Scenes named "Text:" carry a figure from the psionics text."""

import json

import pytest

from tests.rules.scenes import holds
from tests.server import psiweb
from tests.sheets import CASES, case, person


def output(*arguments, code=0):
    done = psiweb(*arguments, "--json")
    assert done.returncode == code, done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        ("taran", [30, 50, 30, [15, 30, 60], 6]),
        ("average-person", [10, 0, 25, [13, 25, 50], 5]),
        ("dave", [18, 26, 30, [15, 30, 60], 6]),
        ("telepath", [24, 35, 25, [13, 25, 50], 5]),
    ],
)
@pytest.mark.slow
def test_sheets(name, figures):
    (report,) = output("check", CASES / f"{name}.json")
    assert [report[key] for key in ("cp_spent", "sp_spent", "stamina", "wound_thresholds", "system_shock")] == figures
    assert (report["legal"], report["problems"]) == (True, [])


@pytest.mark.parametrize("name", ["scenes-table", "scenes-powers", "scenes-mended", "scenes-gear"])
@pytest.mark.slow
def test_scenes(name):
    expected = [scene["expect"] for scene in case(name)]
    assert holds(output("resolve", CASES / f"{name}.json"), expected) == expected


def test_odds():
    odds = [report["success"] for report in output("odds", CASES / "scenes-table.json")]
    assert (odds[0], odds[5], odds[14]) == ("5/9", "51541/62208", "842354471/3125000000")


def test_a_list_with_an_illegal_sheet_exits_1(tmp_path):
    (tmp_path / "two.json").write_text(json.dumps([case("fox"), person(AGI=3, WIL=3)]))
    assert [report["legal"] for report in output("check", tmp_path / "two.json", code=1)] == [True, False]


def test_plain_output_explains():
    assert (
        "Psychokinetic Strength: 7 = WIL +2, Psychokinesis +2, base +3"
        in psiweb("resolve", CASES / "scenes-table.json").stdout
    )


FIRST = case("scenes-table")[0]


@pytest.mark.parametrize(
    ("command", "content", "cause"),
    [
        ("check", "{", "cannot be read at line 1, column 2"),
        ("check", "[" * 100_000, "nested more than 20 deep"),
        ("check", '{"name": "A", "name": "B"}', "given twice"),
        ("check", person(version=3), "Upgrade Psiweb"),
        ("check", person(format="psiweb-log"), "not a Psiweb character"),
        ("check", person(skills={"notise": 1}), "the nearest is “notice”"),
        ("check", person(armour=3), "armour: Psiweb knows nothing by this name"),
        ("check", person("A\0"), "a broken character"),
        ("resolve", FIRST | {"dice": [5]}, "Too few dice"),
        ("resolve", FIRST | {"dice": [5, 2, 1]}, "Too many dice"),
        ("resolve", FIRST | {"dice": [5, 7]}, "A d6 cannot show 7"),
        ("resolve", FIRST | {"options": {"range": "far"}}, "Range: There is no choice “far”"),
        ("resolve", FIRST | {"targets": [case("fox")]}, "another game"),
        ("odds", case("dave"), "not a scene"),
    ],
    ids=lambda value: str(value)[:20],
)
@pytest.mark.slow
def test_an_unreadable_file_exits_2_with_its_cause(tmp_path, command, content, cause):
    (tmp_path / "file.json").write_text(content if isinstance(content, str) else json.dumps(content))
    done = psiweb(command, tmp_path / "file.json")
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
