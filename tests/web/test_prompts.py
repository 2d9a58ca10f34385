"""Rolls that wait for a player: calls and defences."""

from play.models import Pending
from tests.sheets import every_power


def test_a_call_gathers_its_answers_in_one_entry(table, dice):
    table.gm.do("call", action="skill-roll", skill="notice", threshold=4, who=[table.hero.pk, table.friend.pk])
    assert "The GM calls on Telepath to roll Notice" in table.owner.text("table")
    dice(5, 1, 2, 2)
    mine, theirs = (Pending.objects.get(rollers__character=who) for who in (table.hero, table.friend))
    for _ in range(2):
        table.owner.do("answer", mine, ref=table.hero.pk)
    table.gm.do("answer", theirs, ref=table.friend.pk)
    (card,) = table.other.cards()
    assert [(answer.actor, answer.outcome) for answer in card.answers] == [("Telepath", "success"), ("Dave", "failure")]
    assert not Pending.objects.exists()


def test_a_defender_throws_their_own_dice(table, dice):
    table.set(defenders_roll=True, physical_dice=True)
    assert table.gm.roll(table.foe, "weapon-attack", table.hero, faces="6 6") is None
    pending = Pending.objects.get()
    assert "Telepath must defend against Guard&#x27;s Weapon attack" in table.owner.text("table")
    assert "must defend" not in table.other.text("table")
    assert b"2 dice (d6)" in table.owner.post("answer", pending, ref=table.hero.pk, dice="4").content
    entry = table.owner.do("answer", pending, ref=table.hero.pk, dice="4 5")
    assert (entry.result["verdicts"][0]["margin"], entry.author) == (2, table.gm.member)


def test_nobody_is_asked_to_resist_telepathy_that_they_would_not_notice(table):
    table.set(defenders_roll=True)
    spy = table.add(every_power("Spy"))
    assert table.gm.roll(spy, "mind-reading", table.friend).audience == "private"
    assert (Pending.objects.count(), table.other.cards()) == (0, [])
    table.gm.roll(spy, "mind-reading", table.hero)
    assert "must defend against an attack" in table.owner.text("table")


def test_an_attack_that_can_no_longer_be_made_tells_only_its_maker(table):
    table.set(defenders_roll=True)
    table.gm.roll(table.foe, "weapon-attack", table.hero)
    table.gm.roll(table.foe, "set-wounds", dead="on")
    assert "Guard is dead" in table.owner.do("answer", Pending.objects.get(), ref=table.hero.pk).title
    assert [card.title for card in table.owner.cards()] == ["Set wounds"]
