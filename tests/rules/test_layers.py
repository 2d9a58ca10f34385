"""Which layers a roll reaches. The levels are those of the rule text's Mind Reading and Empathy."""

import pytest

from rules.games import GAMES
from rules.layers import layers_reached
from rules.past_rolls import standing_outcomes
from rules.results import Result, Verdict
from rules.silhouette.powers import POWERS

GAME = GAMES["silhouette"]
MEMORIES = ["thoughts", "recent-memories", "buried-memories"]
FEELINGS = ["strongest-feeling", "other-feelings", "causes-of-feelings"]


def reached(action, options, outcomes):
    found = layers_reached(GAME.layers, action, options, outcomes)
    return {target: [layer.id for layer in layers] for target, layers in found.items()}


@pytest.mark.parametrize(
    ("effect", "memories", "feelings"),
    [
        ("poor", 0, 0),
        ("basic", 1, 1),
        ("strong", 2, 1),
        ("powerful", 2, 2),
        ("near-complete", 3, 3),
        ("complete", 3, 3),
        ("absolute", 3, 3),
    ],
)
def test_telepathy_reaches_by_effect(effect, memories, feelings):
    assert reached("mind-reading", {"effect": effect}, {"a": "success"}) == {"a": MEMORIES[:memories]}
    assert reached("empathy", {"effect": effect}, {"a": "success"}) == {"a": FEELINGS[:feelings]}


@pytest.mark.parametrize(("detail", "count"), [("fuzzy", 1), ("moderate", 2), ("excellent", 3)])
def test_sensitivity_reaches_by_detail(detail, count):
    auras = ["aura", "closer-aura", "finest-aura"]
    impressions = ["strong-impressions", "weaker-impressions", "faint-impressions"]
    assert reached("aura-reading", {"detail": detail}, {"a": "success"}) == {"a": auras[:count]}
    assert reached("psychometry", {"detail": detail}, {"a": "success"}) == {"a": impressions[:count]}


@pytest.mark.parametrize("outcome", ["draw", "failure", "immune"])
def test_only_a_success_reaches_anything(outcome):
    assert reached("mind-reading", {"effect": "absolute"}, {"a": outcome}) == {"a": []}


@pytest.mark.parametrize("action", ["domination", "mental-stun", "mind-reading.trick", "clairsentience"])
def test_other_powers_reach_nothing(action):
    assert reached(action, {"effect": "absolute", "detail": "excellent"}, {"a": "success"}) == {"a": []}


def test_each_target_stands_as_last_overruled():
    rolled = Result("success", verdicts=(Verdict("a", "success"), Verdict("b", "failure")))
    assert standing_outcomes(["a", "b"], rolled, []) == {"a": "success", "b": "failure"}
    assert standing_outcomes(["a", "b"], rolled, [("b", "success")]) == {"a": "success", "b": "success"}
    overrules = [("roller", "failure"), ("b", "draw")]
    assert standing_outcomes(["a", "b"], rolled, overrules) == {"a": "failure", "b": "draw"}
    assert standing_outcomes(["a"], Result("failure"), []) == {"a": "failure"}


def test_ten_specializations_learn_something():
    assert GAME.learning_actions <= POWERS.keys()
    assert len({id.partition(".")[0] for id in GAME.learning_actions}) == 10
    assert {layer.depth.action for layer in GAME.layers} <= GAME.learning_actions
    assert not GAMES["psi-morphs"].learning_actions
