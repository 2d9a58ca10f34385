"""The public odds page counts all that it asks for, and asks for all that counts."""

from fractions import Fraction

import pytest

from rules.common import FREE_ROLL
from rules.errors import RulesError
from rules.games import GAMES
from rules.odds_calculator import TARGET
from rules.options import Choice, Flag, Text
from rules.silhouette.skills import ATTRIBUTES


def page(client, action, **query):
    return client.get("/odds/silhouette/", {"action": action, "shown": action} | query)


def success(client, action, **query):
    return page(client, action, **query).context["preview"].odds.success


@pytest.mark.parametrize("attribute", [*ATTRIBUTES, "HEA"])
@pytest.mark.slow
def test_your_attribute_counts_for_every_test(client, attribute):
    """+3 beats 5 unless both dice are below 3, which is 4 ways of 36."""
    query = {"rating": 3, "o-attribute": attribute, "o-threshold": 5}
    assert success(client, "attribute-roll", **query) == Fraction(32, 36)
    assert "88.9%" in page(client, "attribute-roll", **query).text


def test_a_psionic_can_be_spotted(client):
    """Two dice, +1 and the Rating must reach 5: at Rating 1 a die of 3, at Rating 2 a die of 2."""
    assert success(client, "spot-psionic") == Fraction(32, 36)
    assert success(client, "spot-psionic", obvious=2) == Fraction(35, 36)
    assert success(client, "spot-psionic", obvious=0) == 0


def test_a_power_can_be_aimed_at_an_object_or_at_nobody(client):
    """WIL +1, the specialization's +1 and point blank's +1 beat Size 8 only with a six: 11 ways of 36."""
    assert success(client, "telekinesis.move", target="object", size=8) == Fraction(11, 36)
    assert success(client, "telekinesis.move", target="nobody", **{"o-size": 8}) == Fraction(11, 36)


def test_an_address_that_no_form_made_is_read_too(client):
    query = {"action": "attribute-roll", "rating": 3, "o-threshold": 5, "target": "dragon"}
    assert client.get("/odds/silhouette/", query).context["preview"].odds.success == Fraction(32, 36)


def test_a_number_that_one_action_does_not_ask_for_is_kept_for_the_next(client):
    assert '<input type="hidden" name="armor" value="15">' in page(client, "dowsing", armor=15).text


def values_of(option):
    if isinstance(option, Choice):
        choices = list(option.choices)
        return [choices[0], choices[len(choices) // 2], choices[-1]]
    if isinstance(option, Flag):
        return [not option.default]
    if isinstance(option, Text):
        return ["Kneel"]
    return [min(option.high, max(option.low, number)) for number in (-3, 8, 999)]


def every_roll():
    for game in GAMES.values():
        sample = game.odds_calculator.sample()
        for action in game.actions(sample.actor, sample.rules):
            is_like_another = action.group == "Weapons" and action.name not in ("Light SMG", "Taser", "Rapier")
            if action.rolls and action is not FREE_ROLL and not is_like_another:
                yield pytest.param(game.odds_calculator, action, id=action.id)


@pytest.mark.parametrize(("calculator", "action"), list(every_roll()))
@pytest.mark.slow
def test_no_action_ignores_what_it_asks_or_is_stuck(calculator, action):
    sample = calculator.sample()
    options = action.options_for(sample.actor, sample.rules)

    def result(numbers, typed):
        try:
            plan = action.plan(calculator.scene(action, numbers, typed))
        except RulesError:
            return None
        return plan.odds(), plan.preview()

    for kind in calculator.target_kinds(action):
        aim, asked = {TARGET: kind}, calculator.questions(action, kind)
        odds, working = result(aim, {})
        assert odds.spreads
        assert odds.success != 0
        ids = {option.id for option in asked}
        assert ids >= ({"rating"} if "style" in ids else {"level", "source"})
        for number in calculator.options:
            tried = [result(aim | {number.id: value}, {}) for value in values_of(number)]
            if number in asked and number.id not in (*calculator.always_asked, *calculator.about_opponent):
                assert any(other != (odds, working) for other in tried), number.id
        # Nor does any choice of the action's own bring into play a number that the page left out.
        left_out = {number.id: values_of(number)[-1] for number in calculator.options if number not in asked}
        for typed in ({option.id: value} for option in options for value in values_of(option)):
            assert result(aim | left_out, typed) == result(aim, typed), typed
