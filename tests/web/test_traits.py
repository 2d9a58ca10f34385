"""Perks and flaws at a table: stored, asked about on the right rolls, and Lucky once an evening."""

import json

import pytest

from play.models import Pending
from tests.sheets import person
from tests.web.test_catalogue import Form

PHOBIA = {"id": "phobia", "points": -2, "note": "<b>spiders"}


@pytest.fixture
def felix(table):
    traits = ["lucky", "acute-sight", "psionic-feedback", PHOBIA]
    skills = {"notice": 1, "hand-to-hand": 1, "psychokinesis": (1, "pyrokinesis")}
    return table.add(person("Felix", skills, traits), table.owner)


def has_luck(table, character):
    return 'name="o-lucky"' in table.owner.text("roller", actor=character.pk, action="skill-roll")


def test_repeated_traits_are_rows_that_the_file_the_sheet_and_the_review_show(table):
    table.gm.do("character-reopen", table.hero)
    for key in ("quirk", "quirk:2", "quirk:3", "wanted"):
        table.owner.do("builder", table.hero, add=f"listed-trait/{key}")
    table.owner.change(table.hero, "trait/wanted", "-3")
    table.owner.change(table.hero, "note/trait/wanted", "{the <i>police")
    table.owner.change(table.hero, "trait/quirk:2", "")
    assert list(table.hero.traits.filter(trait_id="quirk").values_list("number", flat=True)) == [1, 3]
    exported = json.loads(table.owner.text("character-export", table.hero))
    assert exported["traits"][-1] == {"id": "wanted", "points": -3, "note": "{the <i>police"}
    assert "Wanted ({the &lt;i&gt;police)" in table.gm.text("sheet", table.hero)
    refusal = table.owner.post("builder", table.hero, add="listed-trait/nonsense")
    assert (refusal.status_code, "no such perk or flaw" in refusal.text) == (422, True)


def test_the_form_follows_the_skill_that_is_chosen(table, felix):
    form = Form(table.owner.text("roller", actor=felix.pk, action="skill-roll")).data
    notice = table.owner.text("roller", **form | {"o-skill": "notice"})
    stealth = table.owner.text("roller", **form | {"o-skill": "stealth", "o-acute_sight": "on"})
    assert ("o-acute_sight" in notice, "o-acute_sight" in stealth, "o-phobia" in stealth) == (True, False, True)
    assert ("no bearing" in stealth, "<b>spiders" in stealth) == (False, False)


def test_a_called_roll_offers_the_rollers_own_options_and_no_others(table, felix, dice):
    table.gm.do("call", action="skill-roll", who=felix.pk, skill="notice", threshold=4)
    assert "Acute Sight: by sight (+1)" in table.owner.text("table")
    assert "Acute Sight" not in table.other.text("table")
    pending = Pending.objects.get()
    assert table.owner.post("answer", pending, ref=felix.pk, **{"o-threshold": 1}).status_code == 422
    dice(4)
    answer = table.owner.do("answer", pending, ref=felix.pk, **{"o-acute_sight": "on", "o-lucky": ""})
    assert (answer.resolved.figures()["total"], answer.resolved.outcome) == (5, "success")


def test_a_circumstance_lasts_until_a_new_day(table, felix, dice):
    table.owner.roll(felix, "circumstances", phobia="on")
    dice(4)
    assert table.owner.roll(felix, "skill-roll", skill="notice").resolved.figures()["total"] == 3
    table.gm.do("step", step="new-day")
    assert table.labels(felix) == []


def test_lucky_lasts_until_a_new_evening_and_each_step_is_undone(table, felix, dice):
    dice(4, 1, 6)
    table.owner.roll(felix, "skill-roll", skill="notice", lucky="reroll")
    assert has_luck(table, felix)
    used = table.owner.roll(felix, "skill-roll", skill="notice", lucky="reroll")
    table.gm.do("overrule", used, outcome="failure")
    table.gm.do("step", step="new-day")
    assert "new evening" in table.owner.refusal(felix, "skill-roll", lucky="flip", modifier=-1)
    evening = table.gm.do("note", text="Second night", evening="")
    assert has_luck(table, felix)
    table.gm.do("undo", evening)
    assert not has_luck(table, felix)
    table.gm.do("undo", used)
    assert has_luck(table, felix)


@pytest.mark.parametrize("faces", [(4,), (1, 4)])
def test_a_blind_roll_does_not_say_whether_lucky_was_needed(table, felix, dice, faces):
    dice(*faces)
    roll = table.owner.roll(felix, "skill-roll", skill="notice", lucky="reroll", audience="blind")
    assert (has_luck(table, felix), table.labels(felix)) == (False, [])
    table.gm.do("reveal", roll)
    assert has_luck(table, felix) == (len(faces) == 1)


def test_a_fumble_is_rolled_again_from_its_card_against_the_same_defence(table, felix, dice):
    """Fire of 6 + 2 against the guard's 3 is a margin of 5, and the fumble's Feedback is taken back."""
    table.set(harm="at-once")
    dice(1, 3)
    fumble = table.owner.roll(felix, "pyrokinesis.ignite", table.foe)
    fumbled = table.state()
    assert table.labels(felix) == ["Flesh Wound"]
    assert [who.cards()[0].can_reroll for who in (table.gm, table.owner, table.other)] == [True, True, False]
    assert table.other.post("reroll", fumble).status_code == 422
    dice(6, 6, 6)
    again = table.owner.do("reroll", fumble)
    assert (again.resolved.verdicts[0].margin, table.labels(felix)) == (6 + 2 - 3, ["Lucky, used this evening"])
    assert table.status(table.foe) != "Unhurt"
    assert table.owner.post("reroll", fumble).status_code == 422
    table.gm.do("undo", again)
    assert table.state() == fumbled
    table.owner.roll(felix, "skill-roll")
    assert "too late" in table.owner.post("reroll", fumble).text


@pytest.mark.parametrize("face", [1, 4])
def test_asking_to_reroll_a_blind_roll_says_nothing_of_its_dice(table, felix, dice, face):
    dice(face)
    roll = table.owner.roll(felix, "skill-roll", skill="notice", audience="blind")
    assert "until it is revealed" in table.owner.post("reroll", roll).text


@pytest.mark.parametrize("modifier", [0, 9], ids=["after a failure", "after a success"])
def test_first_aid_that_is_rolled_again_treats_as_if_it_had_never_fumbled(table, dice, modifier):
    medic = table.add(person("Medic", {"medicine": 1}, ["lucky", "one-armed"]), table.owner)
    first, second = (table.add(person("Patient", state={"flesh_wounds": 1})) for _ in range(2))
    dice(6, 1, 6)
    table.owner.roll(medic, "first-aid", first, one_armed="on")
    table.owner.do("reroll", table.owner.roll(medic, "first-aid", second, modifier=modifier))
    assert table.labels(second) == table.labels(first) != ["Flesh Wound"]


def test_an_overrule_after_a_reroll_leaves_lucky_used(table, felix, dice):
    dice(1, 6)
    fumble = table.owner.roll(felix, "skill-roll", skill="notice", threshold=3)
    table.owner.do("reroll", fumble)
    table.gm.do("overrule", fumble, outcome="failure")
    assert not has_luck(table, felix)
    table.gm.do("undo", fumble)
    assert has_luck(table, felix)
