"""An undo keeps all that came since, and so must not bring back what that would have ended."""

import pytest

from characters.roster import visible_cast
from tests.sheets import every_power, person
from tests.web.test_what_lasts import archive, delete, statuses


def test_the_dead_do_not_get_back_a_power_whose_ending_is_undone(table):
    adept = table.add(every_power(), table.owner)
    table.owner.roll(adept, "force-fields.screen", table.friend, modifier=9)
    badge = next(badge for badge in visible_cast(table.gm.viewer)[adept.ref].badges if badge.maintained)
    ending = table.owner.do("condition-end", adept, condition=badge.tag)
    table.gm.roll(adept, "set-wounds", dead="on")
    table.gm.do("undo", ending)
    assert (table.sheet(adept).having("maintain"), table.labels(table.friend)) == ([], [])


def test_undoing_a_deletion_gives_no_two_enemies_one_name(table):
    delete(table, table.foe)
    left = table.last
    table.add(person("Guard"))
    table.gm.do("undo", left)
    assert sorted(character.name for character in table.campaign.characters.in_play().filter(seat=None)) == [
        "Guard",
        "Guard 2",
    ]


def test_undoing_an_archiving_leaves_a_later_deletion(table):
    archive(table, table.foe)
    left = table.last
    delete(table, table.foe)
    table.gm.do("undo", left)
    table.foe.refresh_from_db()
    assert (table.foe.archived, bool(table.foe.deleted_at)) == (False, True)


@pytest.mark.parametrize("order", [("rest", "overrule"), ("overrule", "rest")])
def test_harm_that_a_rest_applied_and_the_gm_overruled_waits_again_when_both_are_undone(table, dice, order):
    dice(6, 6, 1, 1)
    hit = table.gm.roll(table.foe, "weapon-attack", table.hero, multiplier=5, modifier=3)
    before = table.state()
    assert statuses(hit) == {"waiting"}
    entries = {
        "rest": table.gm.do("step", step="rest"),
        "overrule": table.gm.do("overrule", hit, target=table.hero.pk, outcome="failure"),
    }
    table.gm.do("undo", entries[order[0]])
    assert statuses(hit) == ({"reversed"} if order[0] == "rest" else {"applied"})
    table.gm.do("undo", entries[order[1]])
    assert (statuses(hit), table.state()) == ({"waiting"}, before)
