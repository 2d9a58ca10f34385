"""Choosing a defence: what is offered, its odds, its costs, and what stays secret."""

from fractions import Fraction
from itertools import product

import pytest
from bs4 import BeautifulSoup

from exchange.api.tokens import token_create
from play.models import Pending
from play.rolling.preview import preview
from play.rolling.rolls import RollRequest, involved
from rules.results import percent
from rules.scenes import read_scene
from tests.sheets import case, every_power, person

TELEPORT, WALL = "teleportation.dodge", "geokinesis.wall"


@pytest.fixture
def table(table):
    table.set(defenders_roll=True)
    return table


@pytest.fixture
def adept(table):
    return table.add(every_power("Adept") | {"emergency_dice": 2}, table.owner)


def prompts(someone):
    return BeautifulSoup(someone.text("table"), "html.parser").select_one("#prompts")


def buttons(someone, boost="0"):
    found = prompts(someone).select(f"[data-boost='{boost}'] button")
    return {button["value"]: " ".join(button.text.split()) for button in found}


def defend(table, character, **choice):
    return table.owner.do("answer", Pending.objects.get(), ref=character.pk, **choice)


def value(faces):
    return max(faces) + max(0, faces.count(6) - 1)


def test_each_number_of_emergency_dice_has_its_exact_odds(table):
    runner = table.add(person("Runner", {"defense": 1}) | {"emergency_dice": 1}, table.owner)
    table.gm.roll(table.foe, "weapon-attack", runner)  # unskilled: the lower of two dice
    for boost in (0, 1):
        throws = list(product(range(1, 7), repeat=3 + boost))
        safe = Fraction(sum(min(faces[:2]) <= value(faces[2:]) for faces in throws), len(throws))
        assert f"{percent(safe)} safe" in buttons(table.owner, boost)["defense"]
    assert not buttons(table.owner, 2)


def test_only_what_fits_the_attack_is_offered(table, adept):
    table.gm.roll(table.foe, "weapon-attack", adept)
    assert set(buttons(table.owner)) == {"defense", TELEPORT, WALL}
    Pending.objects.all().delete()
    table.owner.roll(adept, "danger-sense.maintain")
    table.gm.roll(table.foe, "weapon-attack", adept, skill="throwing")
    assert set(buttons(table.owner)) == {"defense", "danger-sense", TELEPORT, WALL, "telekinesis.catch"}
    Pending.objects.all().delete()
    table.gm.roll(table.add(case("telepath")), "mental-stun", adept)
    assert set(buttons(table.owner)) == {"WIL", "telepathy"}


def test_the_best_comes_first(table, adept):
    table.gm.roll(table.foe, "weapon-attack", adept, modifier=4)
    chances = [float(each.text.split("%")[0]) for each in prompts(table.owner).select("[data-boost='0'] strong")]
    assert chances == sorted(chances, reverse=True)
    assert len(set(chances)) == 3


@pytest.mark.parametrize("visibility", ["stage", "hidden"])
def test_a_prompt_is_the_same_whatever_a_closed_attacker_can_do(table, adept, visibility):
    seen = []
    for level in (1, 5):
        sniper = table.add(person("Sniper", {"small-arms": level}), visibility=visibility)
        table.gm.roll(sniper, "weapon-attack", adept, multiplier=level * 10)
        seen.append([buttons(table.owner, boost) for boost in range(3)])
        assert ("Sniper" in str(prompts(table.owner))) == (visibility == "stage")
        Pending.objects.all().delete()
    assert seen[0] == seen[1]
    assert "average" in seen[0][0]["defense"]
    assert "%" not in str(seen)


def test_a_choice_is_paid_for_replayed_and_undone(table, adept):
    table.gm.do("encounter", move="start", who=[adept.pk, table.foe.pk])
    before = table.state()
    table.gm.roll(table.foe, "weapon-attack", adept)
    entry = defend(table, adept, using=TELEPORT, boost="2")
    sheet = table.sheet(adept)
    assert (len(sheet.having("acted")), sheet.sum_of("dice-spent")) == (1, 2)
    (thrown,) = (line for line in entry.resolved.lines if line.label == "Adept: Teleport")
    assert len(thrown.dice) == sheet.level("psychokinesis") + 2
    file = read_scene(entry.scene)
    assert list(map(str, file.resolve(file.stage()).lines)) == list(map(str, entry.resolved.lines))
    table.gm.do("undo", entry)
    assert table.state() == before


def test_an_overrule_leaves_the_defence_paid_for(table, adept, dice):
    table.gm.roll(table.foe, "weapon-attack", adept, multiplier=30)
    dice(2, 2, *[5] * 9)
    entry = defend(table, adept, using=TELEPORT, boost="1")
    table.gm.do("overrule", entry, target=adept.pk, outcome="success")
    assert table.sheet(adept).having("wound")
    assert table.sheet(adept).sum_of("dice-spent") == 1


@pytest.mark.parametrize(
    ("choice", "reason"),
    [
        ({"using": "telekinesis.catch"}, "cannot defend with that"),
        ({"using": TELEPORT, "boost": "3"}, "does not have 3 emergency dice"),
        ({"using": "defense", "boost": "reroll"}, "is not Lucky"),
        ({"using": "defense", "boost": "-1"}, "not on offer"),
    ],
)
def test_a_defence_that_is_not_on_offer_is_refused(table, adept, choice, reason):
    table.gm.roll(table.foe, "weapon-attack", adept)
    assert reason in table.owner.post("answer", Pending.objects.get(), ref=adept.pk, **choice).content.decode()
    assert Pending.objects.get().waiting


def test_the_gm_can_choose_for_a_player(table, adept):
    table.gm.roll(table.foe, "weapon-attack", adept)
    assert buttons(table.gm) == buttons(table.owner)
    entry = table.gm.do("answer", Pending.objects.get(), ref=adept.pk, using=WALL)
    assert entry.scene["defences"] == {adept.ref: {"using": WALL}}


def test_a_defender_sees_their_own_throw_against_a_hidden_attacker(table, dice):
    sniper = table.add(person("Sniper"), visibility="hidden")
    table.gm.roll(sniper, "weapon-attack", table.hero)
    dice(2, 2, 5, 4)
    defend(table, table.hero, using="defense")
    (card,) = table.owner.cards()
    assert [[die.face for die in line.dice] for line in card.lines] == [[5, 4]]
    assert "Sniper" not in table.owner.text("table")
    assert table.other.cards() == []


def test_a_called_roll_has_odds_unless_it_is_blind(table):
    plain = table.add(person("Plain", {"notice": 1}), table.owner)
    table.gm.do("call", action="skill-roll", skill="notice", threshold=4, who=[plain.pk], audience="blind")
    assert "%" not in prompts(table.owner).text
    table.gm.do("call", action="skill-roll", skill="notice", threshold=4, who=[plain.pk])
    assert "33.3%" in prompts(table.owner).text


def test_a_program_can_defend(table, adept, client):
    headers = {"Authorization": f"Bearer {token_create(member=table.owner.member, name='Bot')}"}
    table.gm.roll(table.foe, "weapon-attack", adept)
    (waiting,) = client.get("/api/v1/defences", headers=headers).json()
    best = waiting["choices"][0]
    assert 0 < Fraction(best["chance"]) <= 1
    body = {"attack": waiting["attack"], "character": waiting["character"], "defence": best["defence"]}
    assert client.post("/api/v1/defend", body, content_type="application/json", headers=headers).status_code == 204
    assert table.last.scene["defences"][adept.ref]["using"] == best["defence"]["using"]


def test_the_attackers_odds_say_that_the_defender_may_choose(table):
    request = RollRequest(actor=table.foe.pk, action="weapon-attack", targets=(table.hero.pk,))
    for defenders_roll in (True, False):
        table.set(defenders_roll=defenders_roll)
        lines = preview(table.gm.viewer, request, involved(table.gm.viewer, request)).lines
        assert any("may choose another" in line.label for line in lines) == defenders_roll


def test_a_choice_that_lapses_while_others_answer_gives_way_to_the_free_defence(table, adept):
    table.gm.roll(table.add(every_power("Rival")), "telekinesis.move", adept, table.friend)
    defend(table, adept, using=TELEPORT, boost="2")
    table.owner.roll(adept, "attribute-roll", emergency_dice=1)
    entry = table.other.do("answer", Pending.objects.get(), ref=table.friend.pk, using="defense")
    assert entry.scene["defences"] == {table.friend.ref: {"using": "defense"}}
