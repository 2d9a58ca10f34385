"""Odds against a closed sheet follow from the viewer's own cards, and from nothing else."""

import re
from fractions import Fraction

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls.converters import UUIDConverter

from characters.models import StoredCondition
from play.rolling import evidence
from play.rolling.evidence import Evidence
from tests import icepool_odds
from tests.sheets import bot, every_power, morph, person
from tests.table import Table

ENERGY, OPS = "standard-psi-energy-attack", "standard-spec-ops-attack"
QUEEN = bot("Queen", level=4, max_hp=500, defenses=["psi-energy", "psi-cell", "psi-atom", "spec-ops"])


@pytest.fixture
def queen(morphs):
    """Psi Energy needs 6 points against her, and Spec Ops 2."""
    return morphs.add(QUEEN, visibility="stage")


def scoring(points, dice=6):
    return [9] * points + [1] * (dice - points)


def api_odds(who, actor, action, *targets):
    token = who.post("connections", name="Dice bot").context["secret"]
    body = {"actor": actor.ref, "action": action, "targets": [target.ref for target in targets]}
    client = Client(headers={"Authorization": f"Bearer {token}"})
    return client.post("/api/v1/odds", body, content_type="application/json").json()


def worked_out(who, foe):
    return Evidence(who.viewer).worked_out([foe.ref]).get(foe.ref, [])


def words(element):
    return " ".join(element.text.split())


def test_the_api_gives_a_range_that_a_miss_narrows(morphs, queen, dice):
    def chances(*difficulties):
        return [str(icepool_odds.reaches(6, 4, difficulty)) for difficulty in difficulties]

    before = api_odds(morphs.owner, morphs.hero, ENERGY, queen)
    assert (before["success"], before["range"], before["worked_out"]) == (None, chances(9, 2), {})
    assert "up to level 7" in before["against"]
    dice(*scoring(4))
    morphs.owner.roll(morphs.hero, ENERGY, queen)
    after = api_odds(morphs.owner, morphs.hero, ENERGY, queen)
    assert (after["success"], after["range"]) == (None, chances(9, 5))
    assert after["worked_out"] == {queen.ref: ["Psi Energy: difficulty 5 or more"]}
    assert sum(map(Fraction, after["outcomes"][0].values())) == 1
    known = api_odds(morphs.gm, morphs.hero, ENERGY, queen)
    assert ([known["success"]] * 2, known["range"], known["against"]) == (chances(6, 6), chances(6, 6), "")


def test_the_panel_gives_ranges_and_what_was_worked_out_but_no_damage(morphs, queen, dice):
    dice(*scoring(4))
    morphs.owner.roll(morphs.hero, ENERGY, queen)
    page = morphs.owner.text("roller", actor=morphs.hero.pk, action=ENERGY, targets=queen.pk)
    form = BeautifulSoup(page, "html.parser")
    assert re.fullmatch(r"Roll on Queen · \d–\d\d%", words(form.find(id="roll")))
    assert words(form.find(id="worked-out")) == "Worked out about Queen Psi Energy: difficulty 5 or more"
    assert "Difficulty: 5 to 9" in words(form.find(id="odds"))
    assert not re.search("damage|Harm", words(form.find(id="odds")))


def test_every_choice_of_a_power_is_labelled_with_a_range_and_no_harm(table):
    closed = table.add(person("Closed"), visibility="stage")
    page = table.owner.text("roller", actor=table.hero.pk, action="mental-stun", targets=closed.pk)
    form = BeautifulSoup(page, "html.parser")
    labels = [words(option) for option in form.select("#options option") if "%" in option.text]
    assert labels
    assert all(re.search(r" · (0–\d+|0)%$", label) for label in labels)
    assert "Wound" not in form.find(id="odds").text
    assert "Passing the threshold" in form.find(id="odds").text


def test_no_attack_is_called_best_until_the_rolls_show_it(morphs, queen, dice):
    def best():
        page = morphs.owner.text("roller", best="", actor=morphs.hero.pk, targets=queen.pk)
        return BeautifulSoup(page, "html.parser")

    assert "Nothing that you have seen shows which is best" in best().text
    assert "harm " not in best().ol.text
    dice(*scoring(5), *scoring(2, dice=3))
    morphs.owner.roll(morphs.hero, ENERGY, queen)
    morphs.owner.roll(morphs.hero, OPS, queen)
    assert best().select_one("li b").text == "Standard Spec Ops Attack"


def test_ranges_that_all_start_at_nothing_are_ordered_as_a_guess(morphs, queen, dice):
    dice(*scoring(4))
    morphs.owner.roll(morphs.hero, ENERGY, queen)
    page = BeautifulSoup(morphs.owner.text("roller", best="", actor=morphs.hero.pk, targets=queen.pk), "html.parser")
    highs = [int(high) for high in re.findall(r"\b0–(\d+)%", page.ol.text)]
    assert len(set(highs)) > 2
    assert highs == sorted(highs, reverse=True)
    assert "This order is a guess" in page.text


@pytest.mark.parametrize(("audience", "roller_learns"), [("private", True), ("blind", False)])
def test_a_secret_roll_counts_for_others_once_it_is_revealed(morphs, queen, dice, audience, roller_learns):
    learnt = ["Psi Energy: difficulty 5 or more"]
    dice(*scoring(4))
    roll = morphs.other.roll(morphs.friend, ENERGY, queen, audience=audience)
    assert worked_out(morphs.other, queen) == (learnt if roller_learns else [])
    assert worked_out(morphs.owner, queen) == []
    morphs.gm.do("reveal", roll)
    assert worked_out(morphs.other, queen) == worked_out(morphs.owner, queen) == learnt


def test_a_roll_whose_points_are_not_on_the_card_tells_nothing(morphs, queen, dice):
    stranger = morphs.add(morph("Stranger"), morphs.other, visibility="stage")
    dice(*scoring(4))
    morphs.other.roll(stranger, ENERGY, queen)
    assert (worked_out(morphs.other, queen), worked_out(morphs.owner, queen)) == (
        ["Psi Energy: difficulty 5 or more"],
        [],
    )


def test_a_roll_counts_only_while_it_is_neither_undone_nor_overruled(morphs, queen, dice):
    dice(*scoring(4))
    roll = morphs.owner.roll(morphs.hero, ENERGY, queen)
    assert worked_out(morphs.owner, queen)
    overrule = morphs.gm.do("overrule", roll, target=queen.ref, outcome="success")
    assert worked_out(morphs.owner, queen) == []
    morphs.gm.do("undo", overrule)
    assert worked_out(morphs.owner, queen)
    morphs.gm.do("undo", roll)
    assert worked_out(morphs.owner, queen) == []


def test_only_the_latest_rolls_count_and_neither_secrets_nor_other_foes_push_one_out(morphs, queen, dice, monkeypatch):
    monkeypatch.setattr(evidence, "MOST_ROLLS", 2)
    drone = morphs.add(bot("Drone", max_hp=500), visibility="stage")
    dice(*scoring(4))
    morphs.owner.roll(morphs.hero, ENERGY, queen)
    for _ in range(4):
        morphs.other.roll(morphs.friend, OPS, queen, audience="private")
        morphs.owner.roll(morphs.hero, OPS, queen, audience="blind")
        morphs.owner.roll(morphs.hero, OPS, drone)
    both = Evidence(morphs.owner.viewer).against([queen.ref, drone.ref])
    assert (len(both[queen.ref]), len(both[drone.ref])) == (1, 2)
    dice(*scoring(0, dice=6))
    for _ in range(2):
        morphs.owner.roll(morphs.hero, OPS, queen)
    assert worked_out(morphs.owner, queen) == []


def sent_to_owner(table, actor, action, foe):
    query = {"actor": actor.pk, "action": action, "targets": foe.pk}
    pages = table.owner.text("roller", **query) + table.owner.text("roller", best="", **query)
    return [re.sub(UUIDConverter.regex, "", text) for text in (pages, str(api_odds(table.owner, actor, action, foe)))]


def test_psi_morphs_tables_that_differ_only_in_secrets_give_the_same_odds(db, dice):
    def play(has_secrets):
        table = Table("psi-morphs")
        foe = table.add(QUEEN | ({"level": 7, "max_hp": 900} if has_secrets else {}), visibility="stage")
        before = sent_to_owner(table, table.hero, ENERGY, foe)
        if has_secrets:
            StoredCondition.objects.create(character=foe, kind="defense", amount=3, secret=True)
            dice(*scoring(5) * 3)
            table.other.roll(table.friend, ENERGY, foe, audience="private")
            table.gm.roll(table.friend, ENERGY, foe, audience="blind")
            table.gm.roll(table.add(morph("Spy"), visibility="hidden"), ENERGY, foe)
        dice(*scoring(4))
        table.other.roll(table.friend, ENERGY, foe)
        after = sent_to_owner(table, table.hero, ENERGY, foe)
        assert after[1] != before[1]
        return after

    assert play(False) == play(True)


def test_silhouette_tables_that_differ_only_in_secrets_give_the_same_odds(db, dice):
    """One foe wins by its dice and a secret condition, and the other is immune, with other dice."""

    def play(has_secrets):
        table = Table("silhouette")
        adept = table.add(every_power(), table.other)
        data = person("Foe", {"telepathy": 3}, CRE=2) if has_secrets else person("Foe", traits=["neutral-mind"])
        foe = table.add(data, visibility="stage")
        before = sent_to_owner(table, table.hero, "mental-stun", foe)
        if has_secrets:
            StoredCondition.objects.create(character=foe, kind="custom", key="defence:Warded", amount=3, secret=True)
            dice(6, 6, 6, 6, 6, 6, 1, 1, 1)
            table.other.roll(adept, "mind-reading", foe, audience="private")
        for _ in range(4):
            dice(6, 6, 6, 6, 6, 1, *((6, 6, 5) if has_secrets else (1, 1)))
            table.other.roll(adept, "mental-stun", foe, audience="public")
        after = sent_to_owner(table, table.hero, "mental-stun", foe)
        assert after[1] != before[1]
        return after

    assert play(False) == play(True)


def test_a_roll_is_judged_by_the_wounds_that_showed_when_it_was_made(table, dice):
    boxer = table.add(person("Boxer", {"hand-to-hand": 2}), table.owner)
    early, late = (table.add(person("Thug"), visibility="stage") for _ in range(2))
    table.gm.roll(early, "set-wounds", deep=1)
    for thug in (early, late):
        dice(2, 2, 1, 1)
        table.owner.roll(boxer, "close-attack", thug)
    table.gm.roll(late, "set-wounds", deep=1)
    lows = [Fraction(api_odds(table.owner, boxer, "close-attack", thug)["range"][0]) for thug in (early, late)]
    assert lows[0] < lows[1]


def test_the_log_is_read_once_for_all_the_targets_and_never_for_a_gm(morphs, queen):
    def readings(who):
        with CaptureQueriesContext(connection) as queries:
            who.text("roller", actor=morphs.hero.pk, action=ENERGY, targets=queen.pk)
        return sum('"targets" &&' in query["sql"] for query in queries)

    for _ in range(3):
        morphs.owner.roll(morphs.hero, ENERGY, morphs.add(bot(), visibility="stage"))
    assert (readings(morphs.owner), readings(morphs.gm)) == (1, 0)


def test_the_dossier_keeps_what_its_player_worked_out_when_the_foe_is_gone(morphs, queen, dice):
    def dossier(who, character):
        return [
            words(each)
            for each in BeautifulSoup(who.text("dossier", character), "html.parser").select(".worked-out li")
        ]

    dice(*scoring(4))
    morphs.owner.roll(morphs.hero, ENERGY, queen, audience="private")
    learnt = ["Psi Energy: difficulty 5 or more"]
    assert dossier(morphs.owner, morphs.hero) == dossier(morphs.gm, morphs.hero) == learnt
    assert dossier(morphs.other, morphs.friend) == dossier(morphs.gm, morphs.friend) == []
    assert learnt[0] in morphs.owner.text("dossier-export", morphs.hero)
    queen.delete()
    assert dossier(morphs.owner, morphs.hero) == learnt
