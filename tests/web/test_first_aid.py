"""First aid and opposed rolls at a table: what is shown, what is kept secret, and what undo does."""

import pytest

from tests.sheets import person
from tests.web.test_leaks import comparable


def wound(table, character, **wounds):
    return table.gm.roll(character, "set-wounds", **wounds)


def treat(table, patient, modifier=20, **more):
    return table.owner.roll(table.hero, "first-aid", patient, modifier=modifier, **more)


def pass_weeks(table, count):
    return table.gm.do("step", step="pass-time", span="week", count=count)


def test_wounds_show_as_treated_or_not_and_heal_as_weeks_pass(table):
    wound(table, table.friend, deep=1)
    assert "Deep Wound (untreated)" in table.other.text("table")
    treat(table, table.friend, audience="private")
    assert "Deep Wound (treated), 28 days" in table.owner.text("table")
    first = pass_weeks(table, 3)
    pass_weeks(table, 2)
    assert "Flesh Wound (treated), 7 days" in table.other.text("table")
    pass_weeks(table, 1)
    assert table.status(table.friend) == "Unhurt"
    table.gm.do("undo", first)
    assert "Deep Wound (treated), 7 days" in table.other.text("table")


def test_undoing_first_aid_leaves_the_wound_untreated(table):
    wound(table, table.friend, flesh=1)
    aid = treat(table, table.friend)
    pass_weeks(table, 2)
    table.gm.do("undo", aid)
    assert table.labels(table.friend) == ["Flesh Wound"]


def test_a_wound_that_is_undone_takes_only_its_own_treatment_with_it(table):
    first = wound(table, table.friend, deep=1)
    wound(table, table.friend, flesh=1)
    aid = treat(table, table.friend)
    table.gm.do("undo", first)
    assert (table.status(table.friend), table.labels(table.friend)) == ("1 Flesh Wound", ["Treated wound"])
    table.gm.do("undo", aid)
    assert table.labels(table.friend) == ["Flesh Wound"]


def test_a_treated_wound_that_is_overruled_away_comes_back_treated(table):
    blow = table.gm.roll(table.hero, "close-attack", table.foe, modifier=-20)
    table.gm.do("overrule", blow, result="deep")
    treat(table, table.foe)
    overrule = table.gm.do("overrule", blow, result="none")
    assert table.labels(table.foe) == []
    table.gm.do("undo", overrule)
    assert table.labels(table.foe) == ["Treated wound"]


def test_an_overrule_treats_or_untreats_the_wounds_of_the_time(table):
    wound(table, table.friend, flesh=2)
    aid = treat(table, table.friend, -20)
    wound(table, table.friend, flesh=1, deep=1)
    table.gm.do("overrule", aid, outcome="success")
    assert sorted(table.labels(table.friend)) == ["Deep Wound", "Treated wound"]
    table.gm.do("overrule", aid, outcome="failure")
    assert sorted(table.labels(table.friend)) == ["Deep Wound", "Flesh Wound"]


def test_blind_first_aid_does_not_double_a_wound_that_was_treated_meanwhile(table):
    wound(table, table.friend, flesh=1)
    blind = treat(table, table.friend, audience="blind")
    treat(table, table.friend)
    table.gm.do("reveal", blind)
    assert table.labels(table.friend) == ["Treated wound"]


def form_against(table, data, action, **options):
    target = table.add(data, visibility="stage")
    html = table.owner.text("roller", action=action, targets=target.pk, **options)
    target.delete()
    return comparable(html)


def hurt(flesh=0, deep=0, conditions=(), **more):
    return person("Brute", state={"flesh_wounds": flesh, "deep_wounds": deep, "conditions": list(conditions)}, **more)


FRAIL, HARDY, OUT = {"FIT": -3, "WIL": -3}, {"FIT": 3, "WIL": 3}, [{"kind": "unconscious"}]


@pytest.mark.parametrize(
    ("one", "another"),
    [
        (hurt(conditions=OUT), hurt(deep=2, conditions=OUT)),
        (hurt(flesh=3, **FRAIL), hurt(deep=4)),  # both are dying
        (hurt(deep=1, **FRAIL), hurt(deep=1, **HARDY)),
    ],
)
def test_the_threshold_leaks_no_more_than_can_be_seen(table, one, another):
    assert form_against(table, one, "first-aid") == form_against(table, another, "first-aid")


def test_a_closed_patient_who_is_seen_to_stand_is_not_taken_for_dying(table):
    assert "no Deep Wound (default)" in form_against(table, hurt(flesh=6, **HARDY), "first-aid")


def test_an_opposed_roll_leaks_nothing_of_a_closed_sheet(table):
    keen = person("Brute", {"notice": 5, "pilot:Gyro": 2}, PER=3)
    forms = [form_against(table, data, "skill-roll", **{"o-skill": "stealth"}) for data in (keen, person("Brute"))]
    assert (forms[0] == forms[1], "Against Notice" in forms[0]) == (True, True)
    table.owner.roll(table.hero, "skill-roll", table.add(keen, visibility="stage"), skill="stealth")
    assert [line.label for line in table.owner.cards()[0].lines if line.value is not None] == ["Stealth"]


def test_a_player_rolls_against_what_they_know_of(table):
    table.set(defenders_roll=True)
    table.owner.roll(table.hero, "skill-roll", table.friend, skill="stealth")
    assert (table.campaign.pending.count(), table.other.cards()) == (0, [])
    table.owner.roll(table.hero, "skill-roll", table.friend, skill="negotiation")
    entry = table.other.do("answer", table.campaign.pending.get(), ref=table.friend.pk)
    assert entry.resolved.verdicts[0].margin is not None


def test_an_attack_does_not_hand_its_target_to_a_skill_roll(table):
    asked = {"actor": table.hero.pk, "action": "skill-roll", "targets": table.foe.pk}
    assert "resists with" in table.owner.text("roller", **asked)
    assert "resists with" not in table.owner.text("roller", **asked, shown=f"{table.hero.pk} close-attack")
    assert "resists with" not in table.gm.text("call")


def test_the_reference_follows_the_house_rules_for_care(table):
    table.set(house_rules={"care": {"flesh_days": 3}})
    assert "heals in 3 days" in table.owner.text("table-reference")
    assert 'name="care.flesh_days"' in table.gm.text("house-rules")
