"""Awards of XP: taking them back, and what they cost later rolls."""

import json

import pytest

from rules.silhouette.building.advancement import xp_left

NOTICE = {"field": "level/notice", "label": "Notice 3", "xp": 9, "ledger": 0}


@pytest.mark.parametrize("to_everyone", [True, False])
@pytest.mark.slow
def test_a_spent_award_cannot_be_undone_until_the_purchase_is_refunded(table, to_everyone):
    def award(xp):
        return (
            table.gm.do("step", step="award-xp", xp=xp) if to_everyone else table.gm.roll(table.hero, "award-xp", xp=xp)
        )

    large, small = award(10), award(3)
    table.owner.do("experience", table.hero, **NOTICE)
    before = table.state()
    refusal = table.gm.post("undo", large)
    assert (refusal.status_code, "Telepath has spent that, and would owe 6 XP" in refusal.text) == (422, True)
    assert table.state() == before
    table.gm.do("undo", small)
    table.owner.do("experience", table.hero, refund=0)
    table.gm.do("undo", large)
    assert xp_left(table.sheet(table.hero)) == 0


def test_lowering_a_bought_level_in_a_reopened_sheet_gives_back_xp_and_no_points(table):
    table.gm.do("step", step="award-xp", xp=9)
    table.owner.do("experience", table.hero, **NOTICE)
    table.gm.do("character-reopen", table.hero)
    page = table.owner.change(table.hero, "level/notice", "2")
    assert "Refunded 9 XP for Notice 3." in page.text
    assert (xp_left(table.sheet(table.hero)), page.context["parts"]["points"].sp_spent) == (9, 35)


def test_awards_are_loaded_as_one_sum_and_stay_out_of_scenes_but_not_out_of_the_ledger(table):
    for xp in (1, 2, 3):
        table.gm.do("step", step="award-xp", xp=xp)
    assert [award.amount for award in table.sheet(table.hero).having("xp")] == [6]
    assert '"xp"' not in json.dumps(table.owner.roll(table.hero, "mental-stun", table.friend).scene)
    assert [xp for _, xp in table.owner.get("experience", table.hero).context["awards"]] == [1, 2, 3]
    exported = json.loads(table.owner.text("character-export", table.hero))
    assert [c["amount"] for c in exported["state"]["conditions"] if c["kind"] == "xp"] == [1, 2, 3]
