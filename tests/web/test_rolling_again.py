"""The buttons that repeat a recent roll."""

from tests.web.test_odds_that_learn import ENERGY


def test_a_roll_at_a_foe_who_has_left_the_scene_is_neither_offered_nor_repeated(morphs):
    roll = morphs.owner.roll(morphs.hero, ENERGY, morphs.foe)
    assert "Again:" in morphs.owner.text("table")
    sent_off = morphs.gm.do("presence", off=morphs.foe.pk)
    assert "Again:" not in morphs.owner.text("table")
    assert "no longer in the same scene" in morphs.owner.post("roll", again=roll.uuid).text
    assert morphs.last == sent_off
    morphs.gm.do("undo", sent_off)
    assert morphs.owner.do("roll", again=roll.uuid).action == ENERGY
