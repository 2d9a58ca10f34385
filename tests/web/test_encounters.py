"""Turns, rounds and their order."""

from play.turn_order import load_turn_order
from tests.sheets import bot, morph
from tests.web.attacks import total


def start(table, *who):
    table.gm.do("encounter", move="start", who=[character.pk for character in who])
    return table.gm.do("encounter", move="next")


def test_extra_actions_are_counted_until_the_characters_next_turn(table, dice):
    def shot():
        dice(4, 4, 6)
        return total(table.owner.roll(table.hero, "weapon-attack", table.foe))

    start(table, table.hero, table.foe)
    assert [shot(), shot(), shot()] == [4, 3, 2]
    table.gm.do("encounter", move="next")
    assert table.gm.do("encounter", move="next").title == "Round 2, their turn"
    table.owner.roll(table.hero, "extra-actions", count=1)
    assert [shot(), shot(), shot()] == [3, 3, 2]


def test_ongoing_damage_falls_on_the_maintainers_turn_and_a_turn_can_be_undone(morphs, dice):
    morphs.gm.change(morphs.foe, "max_hp", "30")
    first = start(morphs, morphs.hero, morphs.foe)
    dice(*[9] * 6)
    morphs.owner.roll(morphs.hero, "boomerang-surge", morphs.foe)
    assert "second normal action" in morphs.owner.refusal(morphs.hero, "blast-nexus-1", morphs.foe)
    morphs.gm.do("encounter", move="next")
    assert morphs.hp(morphs.foe) == (22, 30)
    turn = morphs.gm.do("encounter", move="next")
    assert morphs.hp(morphs.foe) == (21, 30)
    assert b"moved on" in morphs.gm.post("undo", first).content
    morphs.gm.do("undo", turn)
    assert (morphs.hp(morphs.foe), load_turn_order(morphs.campaign).turn) == ((22, 30), morphs.foe.ref)


def test_the_order_is_rolled_or_set(table, dice):
    start(table, table.hero, table.friend, table.foe)
    dice(2, 2, 6, 6, 4, 4)
    table.gm.do("encounter", move="roll")
    table.gm.do("encounter", move="earlier", who=table.hero.pk)
    assert load_turn_order(table.campaign).order == (table.friend.ref, table.hero.ref, table.foe.ref)
    table.gm.do("encounter", move="leave", who=table.hero.pk)
    assert table.gm.do("encounter", move="next").actor == table.foe.ref
    table.gm.do("encounter", move="end")
    assert all(sheet.conditions == () for sheet in table.state().values())


def test_lightning_quickness_costs_round_one(morphs):
    quick = morphs.add(bot("Quick", kind="semiboss", disciplines=["lightning-quickness"]))
    alert = morphs.add(morph("Alert", disciplines=["lightning-reflexes"]), morphs.other)
    start(morphs, morphs.hero, alert, quick)
    assert "loses the first round" in morphs.owner.refusal(morphs.hero, "blast-nexus-1", quick)
    assert morphs.labels(alert) == []
    for _ in range(3):
        morphs.gm.do("encounter", move="next")
    assert morphs.labels(morphs.hero) == []
