"""XP and creation points stay apart, whatever is edited after a purchase."""

from contextlib import suppress
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.errors import Refused, RulesError
from rules.games import GAMES
from rules.silhouette.building import advancement, costs, for_sale
from rules.silhouette.house import Rules
from rules.silhouette.skills import SPECIALIZATIONS
from tests.sheets import every_power, person, sheet

GAME, RULES = GAMES["silhouette"], Rules()
TRAITS = [
    {"id": "psionic-power", "skills": ["telepathy"]},
    {"id": "latent-psionic-power", "skills": ["sensitivity"]},
    "psionic-feedback",
]
AWARD = {"kind": "xp", "amount": 200}
START = sheet(person(skills={"notice": 2}, traits=TRAITS, emergency_dice=1, state={"conditions": [AWARD]}))


def buy(start, field):
    offer, _ = advancement.quote(start, RULES, field, 4)
    return advancement.buy(start, RULES, field, offer.label, offer.xp, 4)


def balances(of):
    points = costs.points(of, RULES)
    return advancement.xp_left(of), points.cp_left, points.sp_left


def test_the_sheet_that_these_tests_start_from():
    """Ten attributes of 0 and a die leave 19 of 30 CP. Notice 4, Power 3, Latent 1 and Feedback −5 cost 3 of 69 SP."""
    assert balances(START) == (200, 19, 66)


@pytest.mark.parametrize(
    ("bought", "changes", "expected"),
    [
        ("level/notice", {"level/notice": "2"}, (200, 19, 66)),
        ("level/notice", {"level/notice": "1"}, (200, 19, 69)),
        ("level/notice", {"level/notice": ""}, (200, 19, 70)),
        ("level/notice", {"level/notice": "4"}, (191, 19, 59)),
        ("complexity/notice", {"level/notice": ""}, (200, 19, 70)),
        ("specialization/notice/Traps", {"specialization/notice/Traps": ""}, (200, 19, 66)),
        ("AGI", {"AGI": "0"}, (200, 19, 66)),
        ("emergency_dice", {"emergency_dice": "1"}, (200, 19, 66)),
        ("trait/psionic-feedback", {"trait/psionic-feedback": "on"}, (200, 19, 66)),
        ("custom-trait/Rich", {"custom-trait/Rich": "1"}, (200, 19, 65)),
        # A third skill would cost 2, and the second no longer 3: all three are then paid for at creation.
        ("trait/psionic-power/sensitivity", {"trait/psionic-power/psychokinesis": "on"}, (200, 19, 62)),
    ],
)
def test_an_edit_that_takes_away_what_xp_bought_gives_the_xp_back(bought, changes, expected):
    assert balances(GAME.edit(buy(START, bought), changes)) == expected


def test_only_the_steps_that_were_lowered_are_refunded():
    twice = buy(buy(START, "level/notice"), "level/notice")
    assert balances(GAME.edit(twice, {"level/notice": "3"})) == (191, 19, 66)


def test_a_used_emergency_die_cannot_be_given_back():
    used = sheet(person(emergency_dice=2, state={"conditions": [{"kind": "dice-spent", "amount": 2}]}))
    with pytest.raises(Refused, match="has used 2 emergency dice"):
        GAME.edit(used, {"emergency_dice": "1"})


def test_xp_that_an_earlier_release_stranded_is_flagged_and_can_be_refunded():
    stranded = START.but(purchases=buy(START, "level/notice").purchases)
    assert [problem.id for problem in GAME.judge(stranded, RULES).problems] == ["lapsed:0"]
    assert balances(advancement.refund(stranded, RULES, 0)) == (200, 19, 66)


VALUES = {
    "level/notice": ["", "1", "2", "3", "4"],
    "complexity/notice": ["1", "2", "3"],
    "specialization/notice/Traps": ["", "on"],
    "AGI": ["-1", "0", "1", "2"],
    "emergency_dice": ["0", "1", "2"],
    "custom-trait/Rich": ["", "4", "-2"],
    "trait/psionic-feedback": ["", "on"],
    **{f"trait/psionic-power/{skill}": ["", "on"] for skill in ("sensitivity", "telepathy", "psychokinesis")},
    "trait/latent-psionic-power/sensitivity": ["", "on"],
}
STEPS = st.one_of(
    st.tuples(st.just("buy"), st.sampled_from(list(VALUES))),
    st.tuples(st.just("refund"), st.integers(0, 5)),
    st.tuples(st.just("edit"), st.sampled_from([{f: value} for f, values in VALUES.items() for value in values])),
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(STEPS, min_size=4, max_size=14))
@pytest.mark.slow
def test_after_any_steps_editing_back_to_the_start_gives_the_starting_balances(steps):
    now = START
    for verb, what in steps:
        with suppress(RulesError):
            if verb == "buy":
                now = buy(now, what)
            elif verb == "refund":
                now = advancement.refund(now, RULES, what)
            else:
                now = GAME.edit(now, what)
    # XP may have bought back something of the start that an edit took away, so everything goes first.
    for value_of in (
        {"AGI": "-3", "emergency_dice": "0", "trait/psionic-feedback": "on", "custom-trait/Rich": "-1"},
        GAME.fields(START),
    ):
        now = GAME.edit(now, {field: value_of.get(field, "") for field in VALUES})
    assert balances(now) == (200, 19, 66)


@pytest.mark.parametrize("rules", [{"style": "cinematic"}, {"cp": 33, "sp": 57}, {"barred": {"dowsing": True}}])
def test_a_ready_character_can_spend_every_point_that_a_table_gives(rules):
    rules = Rules.read(rules)
    for concept, backgrounds in product(GAME.presets.concepts, [(), GAME.presets.backgrounds[:1]]):
        judgement = GAME.judge(GAME.spend_the_rest(GAME.make("A", rules, concept, *backgrounds), rules), rules)
        assert (judgement.problems, judgement.figures["sp_left"]) == ((), 0)


@pytest.mark.parametrize("start", [START, buy(buy(buy(START, "AGI"), "AGI"), "AGI"), sheet(every_power(level=2))])
def test_the_offers_are_the_quotes_on_the_whole_sheet(start):
    offered = dict(for_sale.offers(start, RULES))
    powers = [f"specialization/{power.skill}/{id}" for id, power in SPECIALIZATIONS.items()]
    quoted = {}
    for field in {*offered, *GAME.fields(start), *powers}:
        with suppress(RulesError):
            quoted[field] = advancement.quote(start, RULES, field)[0]
    assert offered == quoted
