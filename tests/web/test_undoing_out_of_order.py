"""An undo keeps all that came since, and so must not bring back what that would have ended."""

from characters.roster import visible_cast
from tests.sheets import every_power, person
from tests.web.test_what_lasts import archive, delete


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
