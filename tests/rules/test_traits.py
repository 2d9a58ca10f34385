"""The base game's perks and flaws: their prices, what they allow, and buying them with XP."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.errors import RulesError
from rules.games import GAMES, write_sheet
from rules.silhouette import body
from rules.silhouette.building import advancement, costs, for_sale
from rules.silhouette.building.trait_choices import free_key
from rules.silhouette.house import Rules
from rules.silhouette.traits import BASE_TRAITS
from rules.values import slug
from tests.rules.scenes import with_conditions
from tests.sheets import case, person, sheet

GAME, RULES = GAMES["silhouette"], Rules()
# From the rulebook. A star marks one that may be taken again, and "..." a price with no upper limit.
PERKS = """Thick-Skinned 5; Accelerated Healing 4; Acute Hearing 1; Acute Sight 1; Acute Smell 2; Acute Taste 2;
Animal Kinship 1,5; Influence* 2..6; Photographic Memory 2,4,6; Double Jointed 3; Perfect Pitch 5;
Radiation Resistance 2; Strong Immune System 3; Lucky 10; Ally* 3..7; Ambidextrous 1; Animal Companion* 1..8;
Authority 3; Common Sense 4; Contact* 1..5; Fake Identity* 3; Famous 1..7; Favor* 1..5; Immunity* 1; Intuition 4;
Light Sleeper 5; Longevity 3; Machine-Touch 5; Property* 1..9; Quick Learner 2; Rank 0..12; Sense of Direction 2,5;
Sense of Time 2; Subordinate* 1...; Wealthy 1..."""
FLAWS = """Thin-Skinned 4; Young 4; Old 2; Slow Healing 4; Poor Hearing 1; Poor Sight 1; Poor Smell or Taste 1;
Blind 2..8; Deaf 2..8; Animal Antipathy 2; Lame 2,6; One-Armed 2,5; Motion Sickness 1...; Phobia* 1..4;
Radiation Vulnerability 2; Weak Immune System 3; Quirk* 1; Addiction* 1...; Amnesiac 4; Bad Luck 5; Beliefs 1..3;
Bloodlust 4; Code of Honor 1..4; Criminal Background 1..2; Curse 2..6; Debt* 1..5; Dedicated 1..3; Dependent* 1..4;
Destitute 2; Flashbacks 2; Goal 3; Heavy Sleeper 2; Infamous 1..4; Insomniac 1; Liar 1,5; Mechanical Ineptitude 5;
Nemesis* 1...; Obligation* 1..3; Paranoid 3; Secret* 2..3; Sickly 1..7; Slow Learner 2; Social Stigma 1..3;
Split Personality 7; Wanted* 1..5"""
SIZES = range(31)


def _rows(text, sign):
    for row in text.split(";"):
        name, _, price = row.strip().rpartition(" ")
        if price.endswith("..."):
            sizes = SIZES[1:]
        elif ".." in price:
            low, high = map(int, price.split(".."))
            sizes = range(low, high + 1)
        else:
            sizes = map(int, price.split(","))
        yield slug(name), ([sign * size for size in sizes], name.endswith("*"))


BOOK = dict([*_rows(PERKS, 1), *_rows(FLAWS, -1)])


def having(*traits, xp=0, **more):
    return sheet(with_conditions(person(traits=traits, budget="none", **more), {"kind": "xp", "amount": xp}))


def problems(character):
    return [problem.text for problem in GAME.judge(character, RULES).problems]


def is_allowed(*traits):
    try:
        return not problems(having(*traits))
    except RulesError:
        return False


def change_for(id, points):
    kind = BASE_TRAITS[id]
    return {f"trait/{id}": str(points) if kind.prices else str(-points) if kind.per else "on"}


def buy(character, field, points=0, note=""):
    offer, _ = advancement.quote(character, RULES, field, points, note)
    return advancement.buy(character, RULES, field, offer.label, offer.xp, points, note), offer


def test_the_catalogue_is_the_books():
    assert {id: kind.repeatable for id, kind in BASE_TRAITS.items()} == {id: again for id, (_, again) in BOOK.items()}


@pytest.mark.parametrize("id", BOOK)
def test_only_the_books_prices_are_allowed(id):
    prices, again = BOOK[id]
    tried = [sign * size for size in SIZES[1:] for sign in (1, -1)]
    assert {points for points in tried if is_allowed({"id": id, "points": points})} == set(prices) - {0}
    assert is_allowed(*[{"id": id, "points": prices[0]}] * 2) == again


@pytest.mark.parametrize("id", BOOK)
def test_adding_and_removing_restores_the_total_and_xp_is_charged_as_quoted(id):
    before = having("ambidextrous" if id != "ambidextrous" else "goal", xp=50)
    for points in BOOK[id][0]:
        added = GAME.edit(before, change_for(id, points) | {f"note/trait/{id}": "a/b"})
        assert costs.sp_value(added) - costs.sp_value(before) == points
        assert (added.trait(id).note, sheet(write_sheet(added))) == ("a/b", added)
        assert GAME.edit(added, {f"trait/{id}": ""}) == before

        start, end = (added, before) if points < 0 else (before, added)
        bought, offer = buy(start, f"trait/{id}", *(() if points < 0 else (points, "a/b")))
        assert (offer.xp, advancement.xp_left(bought), bought.traits) == (abs(points), 50 - abs(points), end.traits)
        assert (costs.points(bought, RULES), problems(bought)) == (costs.points(start, RULES), [])
        refunded = advancement.refund(bought, RULES, 0)
        assert (advancement.xp_left(refunded), refunded.traits) == (50, start.traits)


def test_taran_is_built_from_the_catalogue():
    traits = [{"id": "curse", "points": -4}, {"id": "quirk"}, {"id": "acute-sight"}]
    taran, released = sheet(case("taran") | {"version": 2, "traits": traits}), sheet(case("taran"))
    assert problems(taran) == []
    assert costs.sp_value(taran) == 4 * 8 + 4 * 4 + 6 * 1 - 4 - 1 + 1
    assert GAME.judge(taran, RULES).figures == GAME.judge(released, RULES).figures


def test_a_custom_trait_stays_custom_whatever_its_name():
    custom = GAME.edit(having({"name": "Thick-Skinned", "points": 2}, "thin-skinned"), {"AGI": "1"})
    assert (custom.traits[0].id, costs.sp_value(custom), body.stamina(custom), problems(custom)) == ("", -2, 20, [])


@pytest.mark.parametrize(
    ("trait", "cost"),
    [
        ({"id": "lame"}, -2),
        ({"id": "rank"}, 0),
        ({"id": "motion-sickness", "rating": 3}, -3),
        ({"id": "wealthy", "rating": 2}, 6),
        ({"id": "wealthy", "rating": 2, "points": 2}, 2),
    ],
)
def test_a_file_may_leave_out_a_usual_price_or_give_a_rating(trait, cost):
    assert (costs.sp_value(having(trait)), problems(having(trait))) == (cost, [])


def test_a_range_asks_for_its_points_and_for_what_it_stands_for():
    judged = GAME.judge(sheet(person(traits=["wanted"])), RULES)
    assert [problem.text for problem in judged.problems] == ["Wanted gives 1 to 5. Choose its points, or remove it."]
    assert "Say what Wanted stands for." in judged.notes
    assert not is_allowed(*[{"id": "wanted", "points": -1, "note": "the police"}] * 2)


def test_skin_moves_stamina_and_the_thresholds():
    assert body.wound_thresholds(having("thick-skinned")) == (15, 30, 60)
    assert body.wound_thresholds(having("thin-skinned")) == (10, 20, 40)
    assert body.stamina(having("thin-skinned", BLD=-4)) == 1
    assert "Thick-Skinned +5" in body.secondary_traits(having("thick-skinned"))[2].working


def test_healing_time():
    factors = [body.healing_time_factor(having(*ids)) for ids in ([], ["accelerated-healing"], ["slow-healing"])]
    assert factors == [1, Fraction(3, 4), Fraction(3, 2)]


def test_opposites_exclude_each_other_with_xp_too():
    assert problems(having("thin-skinned", "thick-skinned")) == [
        "Thick-Skinned and Thin-Skinned are opposites. Be rid of one."
    ]
    with pytest.raises(RulesError, match="opposites"):
        buy(having("bad-luck", xp=20), "trait/lucky")


def test_young_and_old_set_limits_that_xp_keeps():
    assert problems(having("young", skills={"notice": 3}, AGI=2)) == problems(having("old", BLD=2, KNO=1)) == []
    assert len(problems(having("young", skills={"notice": 4}, BLD=1, KNO=1))) == 3
    assert len(problems(having("old", skills={"notice": 4}, AGI=1, FIT=1))) == 2
    young = having("young", skills={"notice": 3}, xp=99)
    assert not {"level/notice", "BLD", "KNO"} & dict(for_sale.offers(young, RULES)).keys()
    grown, _ = buy(buy(young, "trait/young")[0], "level/notice")
    with pytest.raises(RulesError, match="Young allows no level above 3"):
        advancement.refund(grown, RULES, 0)


def test_only_two_quirks_give_points_and_only_those_cost_xp_to_lose():
    quirky = having(*["quirk"] * 3, xp=5)
    assert (costs.trait_costs(quirky), costs.flaw_points(quirky)) == ([-1, -1, 0], 2)
    prices = []
    for key in ("quirk", "quirk:2", "quirk:3"):
        quirky, offer = buy(quirky, f"trait/{key}")
        prices.append(offer.xp)
    assert (prices, problems(quirky), costs.points(quirky, RULES).sp_spent) == ([0, 1, 1], [], -2)
    assert free_key(quirky, BASE_TRAITS["quirk"]) == "quirk:4"


def test_xp_raises_a_perk_for_the_difference_and_rewording_its_note_refunds_nothing():
    famous, _ = buy(having(xp=9), "trait/famous", 2, "a singer")
    famous, offer = buy(famous, "trait/famous", 5)
    assert (offer.label, offer.xp) == ("Famous (a singer) to 5 points", 3)
    famous = GAME.edit(famous, {"note/trait/famous": "a star"})
    assert advancement.xp_left(famous) == 4
    assert advancement.xp_left(GAME.edit(famous, {"trait/famous": ""})) == 9


@given(st.lists(st.tuples(st.sampled_from(["buy", "refund"]), st.integers(0, 20)), max_size=12))
def test_no_order_of_buying_and_refunding_makes_or_loses_points(steps):
    start = character = having(*["quirk"] * 3, {"id": "debt", "points": -2}, {"id": "debt", "points": -5}, xp=99)
    fields = ["trait/quirk", "trait/quirk:2", "trait/quirk:3", "trait/debt", "trait/debt:2", "trait/rank", "trait/ally"]
    for verb, number in steps:
        try:
            if verb == "buy":
                character, _ = buy(character, fields[number % len(fields)], number % 8)
            else:
                character = advancement.refund(character, RULES, number % 4)
        except RulesError:
            continue
        assert 99 - advancement.xp_left(character) == costs.sp_value(character) - costs.sp_value(start)
        assert problems(character) == []
