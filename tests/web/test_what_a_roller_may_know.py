"""No odds, refusal, wait or cost depends on what the roller may not know."""

import pytest

from characters.models import Character
from play.models import Pending
from tests.sheets import bot, every_power, morph, person
from tests.web.test_leaks import comparable

ACE = person("Ace", {"pilot": 5, "sensitivity": (1, "danger-sense")}, AGI=3)


def form_against(table, actor, action, target, **options):
    query = {"actor": actor.pk, "action": action, "targets": target.pk} | options
    return comparable(table.owner.text("roller", **query) + table.owner.text("roller", best="", **query))


def drive(vehicle, driver):
    Character.objects.filter(pk=vehicle.pk).update(driver=driver)


@pytest.mark.parametrize("visibility", ["open", "stage"])
def test_a_hidden_driver_changes_no_odds(table, visibility):
    adept = table.add(every_power(), table.owner)
    car = table.add(person("Car", kind="vehicle", size=3), visibility=visibility)
    empty = form_against(table, adept, "telekinesis.strike", car)
    drive(car, table.add(ACE, visibility="hidden"))
    assert form_against(table, adept, "telekinesis.strike", car) == empty


def test_the_hidden_owner_of_a_turret_changes_no_odds(morphs):
    turret = morphs.add(bot("Turret", kind="turret", max_hp=2))
    alone = form_against(morphs, morphs.hero, "blast-nexus-1", turret)
    drive(turret, morphs.add(morph("Owner", disciplines=["augment-turrets"]), visibility="hidden"))
    assert form_against(morphs, morphs.hero, "blast-nexus-1", turret) == alone


def test_an_open_drivers_secrets_change_no_odds(table):
    adept, car, ace = table.add(every_power(), table.owner), table.add(person("Car", kind="vehicle")), table.add(ACE)
    drive(car, ace)
    before = form_against(table, adept, "telekinesis.strike", car)
    table.gm.roll(ace, "extra-actions", count=3, audience="private")
    assert form_against(table, adept, "telekinesis.strike", car) == before


def test_damage_does_not_give_away_a_hidden_drivers_roll(table):
    car = table.add(person("Car", kind="vehicle"))
    drive(car, table.add(ACE, visibility="hidden"))
    table.owner.roll(table.hero, "weapon-attack", car, modifier=20)
    assert [line.label for line in table.owner.cards()[0].lines] == ["Small Arms"]


def test_a_blind_roll_does_not_show_in_the_emergency_dice_left(table):
    def left(who):
        sheet = table.sheet(who)
        return sheet.emergency_dice - sheet.sum_of("dice-spent")

    seen = []
    for modifier in (20, -20):
        adept = table.add(every_power(emergency_dice=5), table.owner)
        options = {"emergency_dice": 1, "emergency_dice_second": 2, "modifier": modifier}
        entry = table.owner.roll(adept, "empathy", table.foe, audience="blind", **options)
        blind = left(adept)
        table.gm.do("reveal", entry)
        seen.append((blind, left(adept)))
    assert seen == [(2, 2), (2, 4)]


def test_a_blind_miss_does_not_show_in_the_uses_left(morphs):
    morphs.set(house_rules={"miss_spends_use": False})
    entry = morphs.owner.roll(morphs.hero, "blast-nexus-1", morphs.foe, modifier=-20, audience="blind")
    assert morphs.sheet(morphs.hero).sum_of("used") == 1
    morphs.gm.do("reveal", entry)
    assert morphs.sheet(morphs.hero).sum_of("used") == 0


@pytest.mark.parametrize("visibility", ["open", "stage"])
@pytest.mark.parametrize(("secret", "action"), [("close-mind", "mental-communication"), ("let-in", "empathy")])
@pytest.mark.slow
def test_a_refusal_does_not_tell_whether_a_mind_resists(table, visibility, secret, action):
    table.set(physical_dice=True)
    adept, guard = table.add(every_power(), table.owner), table.add(person("Guard"), visibility=visibility)

    def replies():
        tries = [{"faces": "6 " * count} for count in range(1, 11)] + [{"emergency_dice_second": 1}]
        responses = (table.owner.try_roll(adept, action, guard, **options) for options in tries)
        return [str(r.context["roller"].fault) if r.status_code == 422 else "rolled" for r in responses]

    before = replies()
    table.gm.roll(guard, secret, *([adept] if secret == "let-in" else []), audience="private")
    assert (replies(), before.count("rolled")) == (before, 1)


def test_physical_dice_do_not_tell_of_a_lost_battle(morphs):
    morphs.set(physical_dice=True, house_rules={"bonuses_change": "dice"})
    shaken = morphs.add(bot(state={"conditions": [{"kind": "exposed", "amount": 2}]}), visibility="stage")
    assert "only 6 are thrown" in morphs.owner.refusal(morphs.hero, "blast-nexus-1", shaken, faces="5 " * 8)
    entry = morphs.owner.roll(morphs.hero, "blast-nexus-1", shaken, faces="5 " * 6)
    assert (entry.scene["dice"][:6], entry.resolved.figures()["pool"]) == ([5] * 6, 8)


def test_a_wait_does_not_tell_of_a_closed_mind(table):
    table.set(defenders_roll=True)
    rival = table.add(every_power("Rival"), table.other)
    table.other.roll(rival, "close-mind", audience="private")
    entry = table.owner.roll(table.hero, "mental-communication", rival)
    assert (entry.action, Pending.objects.count()) == ("mental-communication", 0)


def test_a_refusal_does_not_tell_a_partners_secrets(table):
    leader = table.add(every_power("Leader", traits=["psionic-synergy"]), table.owner)
    partner = table.add(every_power("Partner", 1, traits=["psionic-synergy", "psionic-exhaustion"]), table.other)
    for _ in range(2):
        table.other.roll(partner, "psychometry", audience="private")
    table.other.roll(partner, "synergy", leader, power="dowsing")
    assert table.owner.refusal(leader, "dowsing", partners=[partner]).startswith("Someone who agreed to join in cannot")


@pytest.mark.parametrize(("audience", "outcome"), [("private", "success"), ("blind", None)])
def test_a_player_sees_a_roll_that_the_gm_answered_for_them_as_if_they_had(table, audience, outcome):
    table.gm.do("call", action="attribute-roll", attribute="CRE", threshold=0, audience=audience, who=table.hero.pk)
    entry = table.gm.do("answer", Pending.objects.get(), ref=table.hero.pk)
    assert [answer.outcome for answer in table.owner.cards()[0].answers] == [outcome]
    assert table.other.cards()[0].answers == ()
    assert [who.get("entry", entry).status_code for who in (table.owner, table.other)] == [200, 404]
