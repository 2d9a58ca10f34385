"""Accepting, overruling, revealing and undoing."""

import pytest

from characters.models import Character
from play.models import StoredEffect
from tests.rules.test_powers import ADEPT, WORKED
from tests.sheets import every_power, person
from tests.web.attacks import SHOT, shoot


def test_harm_applied_from_two_tabs_and_then_amended_costs_only_the_final_amount(morphs, dice):
    dice(9, 9, 9, 9, 9)
    entry = morphs.gm.roll(morphs.foe, "standard-psi-energy-attack", morphs.hero)
    assert morphs.hp(morphs.hero) == (20, 20)
    morphs.owner.do("accept", entry, ref=morphs.hero.pk)
    morphs.gm.do("accept", entry, ref=morphs.hero.pk)
    assert morphs.hp(morphs.hero) == (15, 20)
    first = morphs.gm.do("overrule", entry, target=morphs.hero.pk, damage=8)
    second = morphs.gm.do("overrule", entry, target=morphs.hero.pk, damage=2)
    assert morphs.hp(morphs.hero) == (18, 20)
    assert b"Undo that first" in morphs.gm.post("undo", first).content
    morphs.gm.do("undo", second)
    assert morphs.hp(morphs.hero) == (12, 20)
    morphs.gm.do("undo", entry)
    assert morphs.hp(morphs.hero) == (20, 20)


def test_undoing_overkill_gives_back_only_what_it_took_and_keeps_what_came_since(morphs, dice):
    morphs.gm.roll(morphs.foe, "set-hp", hp=3)
    dice(*[9] * 6)
    entry = morphs.owner.roll(morphs.hero, "blast-nexus-1", morphs.foe)
    assert (morphs.hp(morphs.foe), morphs.status(morphs.foe)) == ((0, 10), "Down")
    dice(*[9] * 5)
    morphs.owner.roll(morphs.hero, "combat-cells-1", morphs.foe, support="on", modifier=-2)
    assert morphs.hp(morphs.foe) == (5, 10)
    morphs.gm.do("undo", entry)
    assert morphs.hp(morphs.foe) == (8, 10)


def test_the_gm_applies_what_the_text_leaves_open(table, dice):
    adept = table.add(every_power(), table.owner)
    dice(6, 6, 6, 1, 6, 6)
    table.gm.do("overrule", table.owner.roll(adept, "electrokinesis.lightning", table.foe), result="deep")
    assert table.status(table.foe) == "1 Deep Wound"
    table.gm.do("overrule", table.owner.roll(adept, "biokinesis.first-aid", table.foe), result="heal-deep")
    assert table.status(table.foe) == "Unhurt"
    table.gm.do("overrule", table.last.about, damage=28)
    assert table.status(table.foe) == "1 Flesh Wound"


def test_an_overruled_success_loses_what_it_won(table, dice):
    dice(6, 6, 6)
    entry = table.owner.roll(table.hero, "mental-communication", table.friend, duration="minute")
    overrule = table.gm.do("overrule", entry, outcome="failure")
    assert (table.labels(table.hero), table.other.cards()[0].outcome) == ([], "failure")
    table.gm.do("undo", overrule)
    assert (table.labels(table.hero), table.other.cards()[-1].marks) == (["Mental Communication"], ())


def test_a_blind_roll_holds_its_tell_tale_effects_until_it_is_revealed(table, dice):
    seer = table.add(
        person("Seer", {"sensitivity": (1, "dowsing")}, ["psionic-feedback", "psionic-exhaustion"]), table.owner
    )
    dice(1)
    entry = table.owner.roll(seer, "dowsing", audience="blind")
    (stub,) = table.owner.cards()
    assert (stub.title, stub.outcome, stub.lines, table.other.cards()) == ("Dowsing", None, (), [])
    assert table.labels(seer) == ["Sensitivity exhausted by a level"]
    table.gm.do("reveal", entry)
    assert table.status(seer) == "1 Flesh Wound"
    assert [card.fumble for card in table.other.cards()] == [False, True]


@pytest.mark.slow
def test_undo_restores_the_exact_state_after_every_worked_effect(table, dice):
    table.set(harm="at-once")
    adept = table.add(
        ADEPT | {"traits": [*ADEPT["traits"], {"id": "psionic-exhaustion"}, {"id": "psionic-feedback"}]}, table.owner
    )
    kinds = set()
    for action, targets, options, faces, expected in WORKED:
        if expected.get("outcome") != "refused" and not any("driver" in target for target in targets):
            aimed = [table.add(target) for target in targets]
            before = table.state()
            dice(*faces)
            entry = table.gm.roll(adept, action, *aimed, **options)
            kinds |= {condition.kind for sheet in table.state().values() for condition in sheet.conditions}
            table.gm.do("undo", entry)
            assert table.state() == before, action
            Character.objects.filter(pk__in=[target.pk for target in aimed]).delete()
    assert {"wound", "stun", "dead", "unconscious", "maintain", "screen", "quake", "crumbling", "readied"} <= kinds
    assert not StoredEffect.objects.exclude(status="reversed").exists()


def test_harm_counts_from_when_it_is_applied(morphs, dice):
    morphs.gm.roll(morphs.hero, "set-hp", hp=2)
    dice(*[9] * 5)
    entry = morphs.gm.roll(morphs.foe, "standard-psi-energy-attack", morphs.hero)
    morphs.gm.roll(morphs.hero, "set-hp", hp=7)
    morphs.gm.do("manage", morphs.hero, visibility="open", seat=morphs.other.member.pk)
    assert "Apply" in morphs.other.text("table")
    morphs.other.do("accept", entry, ref=morphs.hero.pk)
    assert morphs.hp(morphs.hero) == (2, 20)


def test_softening_a_killing_blow_gives_back_the_powers_that_it_dropped(table, dice):
    table.set(harm="at-once")
    table.other.roll(table.friend, "telekinesis.fly")
    dice(*SHOT)
    entry = table.gm.roll(table.foe, "weapon-attack", table.friend, multiplier=50)
    table.gm.do("overrule", entry, outcome="success")
    assert table.labels(table.friend) == ["Instant Death"]
    table.gm.do("overrule", entry, result="flesh")
    assert [label[:16] for label in table.labels(table.friend)] == ["Telekinesis: fly", "Flesh Wound"]


def test_overrules_on_different_characters_leave_each_other_alone(morphs, dice):
    morphs.gm.roll(morphs.hero, "set-hp", hp=10)
    entry = morphs.owner.roll(morphs.hero, "blast-nexus-1", morphs.foe)
    first = morphs.gm.do("overrule", entry, target=morphs.hero.pk, healing=5)
    second = morphs.gm.do("overrule", entry, outcome="failure")
    assert morphs.hp(morphs.hero) == (15, 20)
    for overrule in (first, second):
        morphs.gm.do("undo", overrule)
    assert morphs.hp(morphs.hero) == (10, 20)


def test_an_overrule_on_a_blind_roll_waits_with_it(table, dice):
    table.set(harm="at-once")
    entry = shoot(table, dice, audience="blind")
    table.gm.do("overrule", entry, result="deep")
    assert (table.labels(table.hero), table.owner.cards()) == ([], [])
    table.gm.do("reveal", entry)
    assert table.labels(table.hero) == ["Deep Wound"]
