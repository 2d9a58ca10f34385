"""An exported roll that today's rules refuse, or whose dice no longer fit, does not stop the others."""

import json

import pytest

from tests.released import sample
from tests.rules.scenes import scene
from tests.rules.test_powers import ADEPT, DODGE, HIGH, VICTIM, WILL
from tests.server import psiweb

# As 0.1.0 rolled them: a throw took the three dice of Psychokinesis, and a stun any number of minds.
THROW = scene(ADEPT, "telekinesis.throw", VICTIM, dice=HIGH + DODGE)
STUN = scene(ADEPT, "mental-stun", VICTIM, VICTIM, dice=HIGH + HIGH + WILL + WILL)


@pytest.mark.parametrize("name", ["log-silhouette-gm", "campaign-silhouette"])
@pytest.mark.slow
def test_a_roll_whose_rule_has_changed_is_refused_with_the_reason(tmp_path, name):
    export = sample(name)
    rolls = [entry for entry in export["entries"] if entry.get("scene")]
    rolls[0]["scene"], rolls[1]["scene"] = THROW, STUN
    (tmp_path / "export.json").write_text(json.dumps(export))
    resolved, odds = (json.loads(psiweb(how, tmp_path / "export.json", "--json").stdout) for how in ("resolve", "odds"))
    assert [report.get("reason") for report in resolved] == [
        "Too many dice: 5 given, and only 4 are thrown.",
        "Mental Stun takes at most 1 target.",
        *[None] * (len(rolls) - 2),
    ]
    assert [report.get("outcome") == "refused" for report in odds] == [False, True, *[False] * (len(rolls) - 2)]


def test_the_same_dice_in_a_scene_file_are_an_error(tmp_path):
    (tmp_path / "scene.json").write_text(json.dumps(THROW))
    done = psiweb("resolve", tmp_path / "scene.json")
    assert (done.returncode, "Too many dice" in done.stderr) == (2, True)
