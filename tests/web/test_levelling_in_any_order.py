"""Level ups, picks, rests and undos in any order, beside a model that only counts the entries that stand."""

from random import Random

import pytest

from tests.levelling import try_pick


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_a_sheet_is_its_start_and_the_levels_and_picks_that_stand(morphs, seed):
    random, gm, fox = Random(seed), morphs.gm, morphs.hero
    start, abilities = morphs.state(), set(morphs.sheet(fox).sciences)
    hp_gained, picked, undone = {}, {}, 0  # by entry

    def standing(by_entry):
        return [by_entry[entry] for entry in morphs.campaign.entries.filter(undone=False) if entry in by_entry]

    for _ in range(40):
        step, last, before = random.choice(["level", "pick", "pick", "undo", "day"]), morphs.last, morphs.state()
        if step == "level":
            hp = random.choice([0, 4])
            hp_gained[gm.do("level-up", who=[fox.pk, morphs.foe.pk][: random.randint(1, 2)], hp=hp)] = hp
        elif step == "pick":
            ability = try_pick(morphs.owner, fox, random.randrange(99))
            if morphs.last != last:
                picked[morphs.last] = ability
        elif step == "day":
            gm.do("step", step="new-day")
        elif entries := list(morphs.campaign.entries.filter(undone=False, action__gt="").order_by("seq")):
            response = gm.post("undo", random.choice(entries[-4:]))
            undone += response.status_code == 204
            assert response.status_code == 204 or ("later level up" in response.text and morphs.state() == before)
        sheet, levels, picks = morphs.sheet(fox), standing(hp_gained), standing(picked)
        assert (sheet.level, sheet.max_hp) == (3 + len(levels), 20 + sum(levels))
        assert {*sheet.sciences, *sheet.disciplines} == abilities | set(picks) - {None}
        assert len(sheet.having("pick")) == 2 * len(levels) - len(picks)
    for entry in reversed(hp_gained):
        gm.do("undo", entry)
    assert (morphs.state(), undone > 0) == (start, True)
