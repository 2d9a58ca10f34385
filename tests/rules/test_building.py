"""Silhouette's prices and requirements, at creation and with experience."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.errors import Refused
from rules.games import GAMES
from rules.silhouette.building import advancement, advice, costs, for_sale
from rules.silhouette.house import Rules
from rules.silhouette.skills import ORDINARY_SKILLS, SPECIALIZATIONS
from rules.silhouette.traits import PSIONIC_TRAITS
from tests.rules.scenes import with_conditions
from tests.sheets import case, person, sheet
from tests.strategies import SILHOUETTE_CHANGES

GAME, RULES = GAMES["silhouette"], Rules()
ALL = ["sensitivity", "telepathy", "psychokinesis"]


def power(*skills):
    return {"id": "psionic-power", "skills": list(skills)}


def latent(*skills):
    return {"id": "latent-psionic-power", "skills": list(skills)}


def judged(data, **rules):
    return GAME.judge(sheet(data), Rules(**rules))


def test_the_catalogue_is_whole():
    assert (len(ORDINARY_SKILLS), len(SPECIALIZATIONS)) == (44, 26)
    assert sorted(trait.points > 0 for trait in PSIONIC_TRAITS.values()) == [False] * 4 + [True] * 6


def test_attribute_prices():
    assert [costs.attribute_cost(rating) for rating in range(-3, 4)] == [-4, -1, 0, 1, 4, 9, 16]


@pytest.mark.parametrize(
    ("trait", "price"),
    [
        *((power(*ALL[:n]), price) for n, price in ((1, 3), (2, 6), (3, 8))),
        (latent(*ALL), 3),
        ({"id": "uncontrolled-psionics", "skills": ALL[:2]}, -6),
        ({"id": "obvious-psionics", "rating": 3}, -3),
        *zip(["positive-psyche", "negative-psyche", "neutral-mind", "psionic-synergy"], [5, 5, 10, 2], strict=True),
        ("psionic-feedback", -5),
        ("psionic-exhaustion", -4),
    ],
)
def test_trait_prices(trait, price):
    assert judged(person(traits=[trait])).figures["sp_spent"] == price


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (person(AGI=3, WIL=2), "3 character points over budget"),
        (person(skills={"notice": 8, "melee": 3}), "3 skill points over budget"),
        (person(skills={"notice": 8, "melee": 2}, emergency_dice=3), "1 skill point over budget"),
        (person(AGI=-4), "between −3 and +3"),
        (person(skills={"medicine": 4}), "needs a specialization to pass 3"),
        (person(skills={"telepathy": 1}), "needs Psionic Power"),
        (person(skills={"telepathy": (1, "locate-mind")}, traits=[power("telepathy")]), "needs Notice 1"),
        (person(skills={"telepathy": (1, "dowsing")}, traits=[power("telepathy")]), "belongs under Sensitivity"),
        (
            person(skills={"psychokinesis": (1, "electrokinesis")}, traits=[power(ALL[2])]),
            "Natural Sciences 1 or Technical Sciences 1",
        ),
        (
            person(
                skills={"telepathy": (1, "psionic-surgery", "domination"), "social-sciences": 1},
                traits=[power("telepathy")],
            ),
            "Social Sciences 2, Mind Reading, Mental Illusion, Empathic Projection",
        ),
        (person(traits=[latent("telepathy"), "positive-psyche"]), "PSY +1 or more"),
        (person(traits=[latent("telepathy"), "negative-psyche"]), "PSY −1 or less"),
        (person(traits=["positive-psyche"], PSY=1), "Psionic Power or Latent"),
        *(
            (person(traits=[latent("telepathy"), id]), "needs Psionic Power.")
            for id in ("psionic-feedback", "psionic-exhaustion", "psionic-synergy")
        ),
        (person(traits=[latent("telepathy"), "neutral-mind"]), "no psionic perk or skill"),
        (person(traits=[latent("telepathy"), power("telepathy")]), "both Power and Latent"),
        (
            person(traits=[power(ALL[0]), {"id": "uncontrolled-psionics", "skills": [ALL[1]]}]),
            "must be Power or Latent",
        ),
        (person(skills={"pilot:Air": 1, "pilot:air": 1}), "twice"),
    ],
)
def test_each_problem_is_found_alone(data, problem):
    (found,) = judged(data).problems
    assert problem in found.text


def test_unspent_points_and_many_flaws_are_only_notes():
    flawed = person(traits=[{"name": "Cursed", "points": -13}], BLD=-5)
    assert (judged(flawed).problems, len(judged(flawed).notes)) == ((), 2)
    assert "this table allows 12" in judged(flawed, flaw_cap=12).problems[0].text
    assert "10 character points over" in judged(case("taran"), style="gritty").problems[0].text


def test_secondary_traits_round_as_the_book_says():
    figures = judged(person(BLD=-1, FIT=-2, PSY=1, WIL=-1)).figures
    assert [figures[key] for key in ("strength", "health", "stamina", "wound_thresholds", "system_shock")] == [
        -1,
        -1,
        15,
        [8, 15, 30],
        4,
    ]
    assert judged(person(BLD=-5, FIT=-3, PSY=-3, WIL=-3)).figures["stamina"] == 1


@given(st.sampled_from(["dave", "taran", "telepath"]), SILHOUETTE_CHANGES)
def test_a_change_taken_back_restores_the_sheet(name, change):
    start = sheet(case(name))
    before = GAME.fields(start)
    restored = GAME.edit(GAME.edit(start, change), {path: before.get(path, "") for path in change})
    assert (GAME.fields(restored), GAME.judge(restored, RULES)) == (before, GAME.judge(start, RULES))


RICH = sheet(
    with_conditions(
        person(
            skills={"telepathy": (2, "empathy"), "notice": 1},
            traits=[
                power(*ALL[1:]),
                latent(ALL[0]),
                "psionic-feedback",
                {"id": "obvious-psionics", "rating": 4},
                {"name": "Debt", "points": -10},
            ],
        ),
        {"kind": "xp", "amount": 500},
    )
)


def buy(start, field):
    offer, _ = advancement.quote(start, RULES, field)
    return advancement.buy(start, RULES, field, offer.label, offer.xp)


def test_prices_in_experience():
    prices = {offer.label: offer.xp for _, offer in for_sale.offers(RICH, RULES)}
    expected = {
        "Telepathy 3": 9,
        "Telepathy Complexity 2": 4,
        "Telepathy: Locate Mind": 5,
        "Psionic Power: Sensitivity": 2,
        "Psychokinesis 1": 1,
        "Psionic Synergy": 2,
        "Buy off Psionic Feedback": 5,
        "Buy off Obvious Psionics": 4,
        "Buy off Debt": 10,
        "An emergency die": 1,
        "Agility to +1": 50,
    }
    assert {label: prices.get(label) for label in expected} == expected
    assert not {"Neutral Mind", "Positive Psyche", "Telepathy: Mental Illusion"} & set(prices)


def test_every_offer_charges_its_quote_and_its_refund_reverses_both_sides():
    for field, offer in for_sale.offers(RICH, RULES):
        bought = buy(RICH, field)
        assert advancement.xp_left(bought) == 500 - offer.xp
        assert costs.points(bought, RULES) == costs.points(RICH, RULES)
        refunded = advancement.refund(bought, RULES, 0)
        assert (advancement.xp_left(refunded), GAME.fields(refunded)) == (500, GAME.fields(RICH))


def test_limits_on_experience():
    thrice = buy(buy(buy(RICH, "AGI"), "AGI"), "AGI")
    with pytest.raises(Refused, match="3 times"):
        buy(thrice, "AGI")
    with pytest.raises(Refused, match="Refund those first"):
        advancement.refund(thrice, RULES, 0)
    with pytest.raises(Refused, match="offer has changed"):
        advancement.buy(RICH, RULES, "level/notice", "Notice 2", 1)
    with pytest.raises(Refused, match="has 0"):
        buy(RICH.with_conditions(()), "level/notice")


def test_what_a_level_buys():
    """A threshold of 6 with +3 needs a die of 4: 1 − (1/2)³ and 1 − (1/2)⁴."""
    telepath = sheet(case("telepath"))
    assert (
        advice.next_level(telepath, RULES, telepath.skills[0])
        == "3 → 4, 7 SP: a Basic effect in sight for a minute goes from 87.5% to 93.8%."
    )


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("silhouette", {}),
        ("silhouette", {"style": "gritty"}),
        ("silhouette", {"barred": {"dowsing": True}}),
        ("psi-morphs", {"max_sciences": 1}),
    ],
)
def test_ready_characters_are_legal_under_any_rules_and_have_a_power(game, rules):
    game = GAMES[game]
    rules = game.rules_type.read(rules)
    for presets in product(game.presets.concepts, game.presets.backgrounds):
        made = game.make("A", rules, *presets)
        assert game.judge(made, rules).problems == ()
        assert any(map(game.is_power, game.actions(made, rules)))


@pytest.mark.parametrize("game", GAMES.values())
def test_by_default_every_wish_of_a_ready_character_is_granted(game):
    made = game.presets
    for presets, npc in [
        *((pair, False) for pair in product(made.concepts, made.backgrounds)),
        *(((e,), True) for e in made.enemies),
    ]:
        wishes = {path: value for ready in presets for change in ready.changes for path, value in change.items()}
        assert wishes.items() <= game.fields(game.make("A", game.rules_type(), *presets, npc=npc)).items()


def test_experience_mends_a_problem_a_step_at_a_time_and_leaves_out_what_no_sheet_can_hold():
    flaws = [{"name": "Debt", "points": -8}, {"name": "Limp", "points": -2}]
    offers = for_sale.offers(sheet(person(traits=flaws, AGI=10, budget="major")), Rules(flaw_cap=5))
    labels = [offer.label for _, offer in offers]
    assert ("Buy off Limp" in labels, "Agility to +11" in labels) == (True, False)


def test_what_the_last_points_could_buy():
    skills = {"telepathy": (3, "mental-stun"), "medicine": 3, "defense": 1, "notice": 4}
    built = sheet(person(skills=skills, traits=[power("telepathy")]))
    # 3 + 9 + 5 + 9 + 1 + 16 = 43 spent, so 7 are left. Medicine 4 costs 7 too, but needs a specialization.
    assert [label for *_, label in advice.leftovers(built, Rules(cp=10, sp=50, barred={"mind-reading": True}))] == [
        "Telepathy 4, 7 SP",
        "Telepathy: Empathy, 5 SP",
        "Telepathy: Empathic Projection, 5 SP",
        "Telepathy: Mental Communication, 5 SP",
    ]
    flagged = Rules(cp=10, sp=50, barred={"mental-stun": True})  # a problem that it has already is no obstacle
    assert advice.leftovers(built, flagged)[0] == ("level/telepathy", "4", "Telepathy 4, 7 SP")
    # Notice 5 would cost 9.
    assert advice.leftovers(built, Rules(cp=10, sp=46)) == [
        ("level/defense", "2", "Defense 2, 3 SP"),
        ("level/athletics", "1", "Athletics 1, 1 SP"),
    ]
