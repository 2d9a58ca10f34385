"""Bringing files of older versions up to date."""

import json
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

import pytest

from psiweb import offline
from rules import games, scenes
from rules.errors import RulesError
from rules.upgrades import CAMPAIGN, CHARACTER, SCENE, FileFormat

SAMPLES = Path(__file__).parents[1] / "samples" / "0.1.0"
GAMES = ["silhouette", "psi-morphs"]
LETTERS = FileFormat(
    "letter", (lambda old: old | {"text": old["text"] + "b"}, lambda old: old | {"text": old["text"] + "c"})
)


def sample(name):
    return json.loads((SAMPLES / f"{name}.json").read_text())


@pytest.mark.parametrize(("version", "text"), [(1, "abc"), (2, "ac"), (3, "a")])
def test_the_steps_after_a_files_version_run_in_order(version, text):
    upgraded = LETTERS.upgraded({"format": "psiweb-letter", "version": version, "text": "a"})
    assert upgraded == {"format": "psiweb-letter", "version": 3, "text": text}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"format": "psiweb-letter", "version": 4}, "is of version 4, and this Psiweb reads up to 3"),
        ({"format": "psiweb-letter", "version": True}, "should be a whole number"),
        ({"format": "psiweb-letter"}, "should be a whole number"),
        ({"format": "psiweb-log", "version": 1}, "it is a “psiweb-log” file"),
        ([], "it lacks “format”"),
        ({"format": "psiweb-letter", "version": 1}, "lacks “text”"),
        ({"format": "psiweb-letter", "version": 2, "text": 5}, "not laid out as version 2 is"),
    ],
)
def test_a_file_that_cannot_be_upgraded_gets_its_own_message(data, cause):
    with pytest.raises(RulesError, match=cause):
        LETTERS.upgraded(data)


def test_a_scene_names_no_version_unless_it_is_of_a_later_one():
    with pytest.raises(RulesError, match="This scene is of version 3"):
        offline.resolve(sample("scene-silhouette") | {"version": 3})


@pytest.mark.parametrize(("version", "drivers_header"), [(1, {}), (1, {"version": 1}), (2, {"version": 1}), (2, {})])
def test_a_driver_is_upgraded_with_its_vehicle(version, drivers_header):
    header = {"format": "psiweb-character", "version": version, "game": "silhouette"}
    van = games.read_sheet(header | {"name": "Van", "kind": "vehicle", "driver": {"name": "Driver"} | drivers_header})
    assert (van.version, van.driver.version, van.driver.name) == (2, 2, "Driver")


def test_sheets_and_scenes_are_read_through_their_formats(monkeypatch):
    class Reached(Exception):
        pass

    def step(old):
        raise Reached

    monkeypatch.setattr(games, "CHARACTER", replace(CHARACTER, steps=(*CHARACTER.steps, step)))
    with pytest.raises(Reached):
        scenes.read_scene(sample("scene-silhouette")).stage()
    monkeypatch.setattr(scenes, "SCENE", replace(SCENE, steps=(*SCENE.steps, step)))
    with pytest.raises(Reached):
        scenes.read_scene(sample("scene-silhouette"))


@pytest.mark.parametrize(
    ("turn", "acted"), [("", []), ("c", ["c"]), ("a", ["a", "c"]), ("b", ["a", "b", "c"]), ("gone", [])]
)
def test_in_a_campaign_of_version_1_everyone_up_to_the_turn_has_acted(turn, acted):
    old, encounter = sample("campaign-psi-morphs"), {"order": ["c", "a", "b"], "round": 2, "turn": turn}
    old["encounter"] = encounter
    old["entries"][0]["undoing"] = {"encounter": {"before": None, "after": encounter}}
    untouched = deepcopy(old)
    records = CAMPAIGN.upgraded(old)["records"]
    running = next(record["turn_order"] for record in records if record["record"] == "encounter")
    change = next(record["encounter_change"] for record in records if record["record"] == "entry")
    assert (running, change) == (encounter | {"acted": acted}, {"before": None, "after": encounter | {"acted": acted}})
    assert old == untouched


@pytest.mark.parametrize("game", GAMES)
def test_a_scene_of_the_release_resolves_as_it_did(game):
    then, now = sample("expected")[game]["resolved_scene"], offline.resolve(sample(f"scene-{game}")).data
    figures = [key for key in then if key not in ("working", "effects")]
    assert [now[key] for key in figures] == [then[key] for key in figures]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("file", ["log-{}-gm", "campaign-{}"])
def test_the_rolls_in_an_export_of_the_release_replay_to_their_outcomes(game, file):
    then = [entry["outcome"] for entry in sample(f"log-{game}-gm")["entries"] if "scene" in entry]
    with (SAMPLES / f"{file.format(game)}.json").open("rb") as export:
        assert [report.data["outcome"] for report in offline.scene_reports(export, offline.resolve)] == then


def test_an_exported_roll_whose_dice_no_longer_fit_is_refused_and_stops_no_other(tmp_path):
    campaign = sample("campaign-silhouette")
    rolls = [entry["scene"] for entry in campaign["entries"] if entry["scene"]]
    rolls[0]["dice"].pop()
    (tmp_path / "campaign.json").write_text(json.dumps(campaign))
    with (tmp_path / "campaign.json").open("rb") as export:
        first, *others = (report.data for report in offline.scene_reports(export, offline.resolve))
    assert (first["outcome"], first["reason"][:12], len(others)) == ("refused", "Too few dice", len(rolls) - 1)
    assert "refused" not in [other["outcome"] for other in others]
