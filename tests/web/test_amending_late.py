"""Undoing, overruling and accepting once the table has moved on."""

import pytest

from campaigns.visibility import Viewer
from play.log.amendments import undo
from rules.silhouette.gear.shooting import shots_left
from tests.ground import put, where
from tests.sheets import person
from tests.web.attacks import stun
from tests.web.test_campaign_files import gm_of, imported
from tests.web.test_powers_that_move import JUMP, QUAKE

SHAKEN = "Quake: Agility skills −2"


class Gun:
    """A Light SMG holds 40 shots, and each point of a burst takes 10."""

    def __init__(self, table):
        self.table = table
        self.gunner = table.add(person("Gunner", weapons=[{"id": "light-smg"}]))
        self.wall = table.add(person("Wall", kind="object", size=0, armor=9999))

    def fire(self, burst):
        return self.table.gm.roll(self.gunner, "weapon.light-smg", self.wall, burst=burst)

    def reload(self):
        return self.table.gm.roll(self.gunner, "reload")

    @property
    def left(self):
        sheet = self.table.sheet(self.gunner)
        return shots_left(sheet, sheet.weapons[0], self.table.campaign.rules)


@pytest.fixture
def gun(table):
    return Gun(table)


def test_a_reload_stays_while_later_shots_needed_it(table, gun):
    gun.fire(2)
    reload = gun.reload()
    gun.fire(2)
    too_many = gun.fire(1)
    assert "has fired shots since" in table.gm.post("undo", reload).text
    assert gun.left == 10
    table.gm.do("undo", too_many)
    table.gm.do("undo", reload)
    assert gun.left == 0


def test_a_reload_stays_until_a_later_one_is_undone(table, gun):
    gun.fire(1)
    first = gun.reload()
    gun.fire(1)
    second = gun.reload()
    assert "has been reloaded again" in table.gm.post("undo", first).text
    assert gun.left == 40
    table.gm.do("undo", second)
    table.gm.do("undo", first)
    assert gun.left == 20


def test_an_overruled_jump_leaves_whoever_has_moved_since(table, adept, dice):
    put(table, "Door", table.friend)
    dice(5, 1)
    jump = table.owner.do("roll", actor=adept.pk, action=JUMP, carried=table.friend.pk, **{"o-to": "Tower"})
    table.owner.roll(adept, "move", to="Crates")
    overrule = table.gm.do("overrule", jump, outcome="success")
    assert (where(table, adept), where(table, table.friend)) == ("Crates", "Tower")
    assert "has moved since" in table.gm.text("entry", overrule)


def test_a_move_that_was_undone_does_not_hold_an_overrule_back(table, adept, dice):
    dice(5, 1)
    jump = table.owner.roll(adept, JUMP, to="Tower")
    table.gm.do("undo", table.owner.roll(adept, "move", to="Crates"))
    table.gm.do("overrule", jump, outcome="success")
    assert where(table, adept) == "Tower"


def test_an_overrule_works_from_the_dice_that_lucky_threw(table, dice):
    """The second throw is 6 against 1, and 5 × 5 is a Deep Wound. A margin of 1 would do nothing."""
    lucky, victim = table.add(person("Felix", {"small-arms": 1}, ["lucky"]), table.owner), table.add(person("Victim"))
    dice(1, 1, 1)
    shot = table.owner.roll(lucky, "weapon-attack", victim, multiplier=5)
    dice(6)
    table.owner.do("reroll", shot)
    table.gm.do("overrule", shot, outcome="failure")
    assert table.status(victim) == "Unhurt"
    table.gm.do("overrule", shot, outcome="success")
    assert table.status(victim) == "1 Deep Wound"


def test_feedback_from_a_second_fumble_outlasts_an_overrule(table, dice):
    skill = {"id": "psychokinesis", "level": 1, "specializations": ["telekinesis"]}
    psionic = table.add(person("Felix", {}, ["lucky", "psionic-feedback"]) | {"skills": [skill]}, table.owner)
    dice(1)
    flight = table.owner.roll(psionic, "telekinesis.fly")
    dice(1)
    table.owner.do("reroll", flight)
    table.gm.do("overrule", flight, outcome="failure")
    assert table.status(psionic) == "1 Flesh Wound"


def stun_seconds(table):
    return [held.seconds for held in table.sheet(table.foe).having("stun", "unconscious")]


def test_a_changed_stun_has_only_the_time_that_was_left(table, dice):
    dice(6, 6, 6, 4, 4, 2, 5, 3)
    roll = table.owner.roll(table.hero, "mental-stun", table.foe, effect="strong", duration="minute")
    passing = table.gm.do("step", step="pass-time", span="round", count=3)
    table.gm.do("overrule", roll, result="stun-flesh")
    assert stun_seconds(table) == [60 - 18]
    table.gm.do("overrule", roll, result="stun-unconscious")
    assert stun_seconds(table) == [60 - 18]
    table.gm.do("undo", passing)
    assert stun_seconds(table) == [60]


def test_the_time_that_a_changed_stun_has_lost_travels_in_the_campaign_file(table, dice):
    dice(6, 6, 6, 4, 4, 2, 5, 3)
    roll = table.owner.roll(table.hero, "mental-stun", table.foe, effect="strong", duration="minute")
    passing = table.gm.do("step", step="pass-time", span="round", count=3)
    table.gm.do("overrule", roll, result="stun-flesh")
    copy = imported(table, table.gm.get("campaign-export").getvalue())
    stuns = copy.characters.get(name=table.foe.name).conditions.live()
    assert [held.seconds for held in stuns.all()] == [60 - 18]
    undo(viewer=Viewer(copy, gm_of(copy)), entry=copy.entries.get(seq=passing.seq))
    assert [held.seconds for held in stuns.all()] == [60]


def test_a_stun_that_is_over_does_not_come_back(table, dice):
    roll = stun(table, dice)
    table.gm.do("step", step="pass-time", span="minute")
    table.gm.do("overrule", roll, result="stun-unconscious")
    assert table.status(table.foe) == "Unhurt"


@pytest.mark.parametrize(("place", "labels"), [("Gate", []), ("Step", [SHAKEN])])
def test_a_quake_that_is_accepted_late_counts_where_they_are_now(table, adept, dice, place, labels):
    table.set(harm="all-wait")
    put(table, "Door", table.friend)
    dice(5, 1, 5, 1)
    quake = table.owner.roll(adept, QUAKE, table.friend)
    move = table.other.roll(table.friend, "move", to=place)
    table.other.do("accept", quake, ref=table.friend.ref)
    assert table.labels(table.friend) == labels
    table.gm.do("undo", move)
    assert table.labels(table.friend) == [SHAKEN]


@pytest.mark.parametrize("late", ["reveal", "overrule"])
def test_a_quake_that_lands_late_spares_whoever_has_left(table, adept, dice, late):
    spy = table.add(person("Spy"), visibility="hidden")
    put(table, "Crates", table.foe, spy)
    dice(5, 1, 5, 1)
    quake = table.owner.roll(adept, QUAKE, to="Crates", audience="blind" if late == "reveal" else "auto")
    if late == "overrule":
        table.gm.do("overrule", quake, outcome="failure")
    put(table, "Gate", spy)
    table.gm.do(late, quake, outcome="success")
    assert (table.labels(table.foe), table.labels(spy)) == ([SHAKEN], [])
    assert "Spy" not in table.owner.text("table")
