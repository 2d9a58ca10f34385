"""The recap that is drafted from the log."""

import pytest

from play.handouts.giving import handout_give
from play.journal import recap
from play.messages.audiences import Players
from play.models import Entry
from play.questions.replies import reply_send
from play.questions.sharing import share
from tests.journal import average_people, draft, new_evening, shoot
from tests.sheets import person
from tests.staging import prepared
from tests.table import Table

FLESH, DEEP, DEATH = 3, 5, 10


def test_an_evening_is_told_by_scene_with_its_fight_summed_up(table, dice):
    gm, (ada, thug) = table.gm, average_people(table)
    table.set(harm="at-once")
    gm.do("stage", scene=prepared(table, "The depot", {thug: {}}, read_aloud="Rain drums\non the roof.").pk)
    dice(5, 5)
    table.owner.roll(ada, "attribute-roll", attribute="PER", threshold=3)
    gm.do("encounter", move="start", who=[ada.pk, thug.pk])
    gm.do("encounter", move="next")
    shoot(gm, dice, thug, ada, DEEP)
    gm.do("encounter", move="next")
    dice(1, 1, 4, 4)
    table.owner.roll(ada, "weapon-attack", thug, multiplier=DEATH)
    gm.do("encounter", move="next")
    shoot(table.owner, dice, ada, thug, 20)
    gm.do("encounter", move="end")
    gm.do("stage", scene=prepared(table, "The ferry").pk)
    gm.roll(ada, "award-xp", xp=3, reason="Held the depot")
    assert draft(table).split("\n\n") == [
        "The depot\n“Rain drums on the roof.”\nAda rolls Perception, and succeeds.",
        "Ada takes on Thug. Ada takes a Deep Wound from Thug. The best success is a total of 4, as Ada attacks Thug. "
        "Ada fumbles once. In round 2, Thug falls to Ada. It is over after 2 rounds.",
        "The ferry",
        "Ada gains 3 XP: “Held the depot”.",
    ]


def test_wounds_that_add_up_are_a_fall_until_one_is_undone(table, dice):
    ada, thug = average_people(table)
    first = shoot(table.owner, dice, ada, thug, DEEP)
    shoot(table.owner, dice, ada, thug, DEEP)
    assert "falls" not in draft(table)
    shoot(table.owner, dice, ada, thug, DEEP)
    assert "Thug falls to Ada." in draft(table)
    table.gm.do("undo", first)
    assert draft(table) == "Thug takes 2 Deep Wounds from Ada."


def test_harm_is_told_once_it_is_applied_and_as_it_was_overruled(table, dice):
    ada, thug = average_people(table)
    shot = shoot(table.gm, dice, thug, ada, DEATH)
    assert "falls" not in draft(table)
    table.owner.do("accept", shot, ref=ada.pk)
    assert draft(table) == "Ada falls to Thug."
    overrule = table.gm.do("overrule", shot, ref=ada.pk, outcome="failure")
    assert draft(table) == "Thug attacks Ada (Weapon attack), but fails."
    table.gm.do("undo", overrule)
    assert draft(table) == "Ada falls to Thug."


def test_a_morph_who_fell_has_still_fallen_after_healing_and_a_level(db, dice):
    table = Table("psi-morphs")
    table.set(harm="at-once")
    table.gm.roll(table.hero, "set-hp", hp=1)
    dice(9, 9, 9, 9, 9)
    table.gm.roll(table.foe, "standard-psi-energy-attack", table.hero)
    table.gm.roll(table.hero, "set-hp", hp=10)
    level = table.sheet(table.hero).level
    table.gm.do("level-up", who=[table.hero.pk], confirm="")
    assert f"{table.hero.name} falls to {table.foe.name}." in draft(table)
    assert draft(table).endswith(f"{table.hero.name} goes from level {level} to {level + 1}.")


def test_secrets_change_nothing_in_it(table, dice):
    gm, (ada, thug) = table.gm, average_people(table)
    roll = shoot(table.owner, dice, ada, thug, FLESH)
    before = draft(table)
    sniper = table.add(person("Sniper"), visibility="hidden")
    prepared(table, "The vault", {sniper: {}}, read_aloud="It is cold.")
    shoot(gm, dice, sniper, table.add(person("Witness"), visibility="hidden"), DEATH)
    for audience in ("private", "blind"):
        dice(1, 1)
        table.owner.roll(ada, "attribute-roll", attribute="PER", threshold=3, audience=audience)
    gm.roll(ada, "award-xp", xp=2, reason="A secret deal", audience="private")
    gm.do("undo", gm.do("stage", scene=prepared(table, "The wrong scene").pk))
    gm.do("undo", shoot(table.owner, dice, ada, thug, DEATH))
    reply = reply_send(viewer=gm.viewer, roll=roll, text="He hid it in the cold room.")
    assert draft(table) == before == "Thug takes a Flesh Wound from Ada."
    shared = share(viewer=table.owner.viewer, entry=reply)
    assert draft(table) == f"{before} Ada shares what they learnt of Thug: “He hid it in the cold room.”"
    gm.do("undo", shared)
    assert draft(table) == before


def test_only_a_handout_to_everyone_is_told(table):
    handout_give(viewer=table.gm.viewer, title="A threat", text="Pay.", to=Players((table.owner.member.pk,)))
    handout_give(viewer=table.gm.viewer, title="The manifest", text="Ten crates.")
    assert draft(table) == "The GM hands out “The manifest”."


def test_a_hidden_attacker_is_someone_unseen(table, dice):
    ada, _ = average_people(table)
    table.set(harm="at-once")
    shoot(table.gm, dice, table.add(person("Sniper"), visibility="hidden"), ada, DEATH)
    assert draft(table) == "Ada falls to someone unseen."


def test_a_scene_and_a_fight_go_on_into_the_next_evening(table, dice):
    gm, (ada, thug) = table.gm, average_people(table)
    gm.do("stage", scene=prepared(table, "The depot", {thug: {}}).pk)
    gm.do("encounter", move="start", who=[ada.pk, thug.pk])
    new_evening(table, "Second night")
    assert draft(table) == ""
    gm.do("encounter", move="next")
    assert draft(table) == (
        "The depot, continued\nThe fight goes on from last time. The evening ends in round 1, with the fight still on."
    )


@pytest.mark.slow
def test_a_long_evening_gives_a_short_draft(table, monkeypatch):
    for number in range(40):
        table.gm.do("stage", scene=prepared(table, f"Scene {number} " + "x" * 50, read_aloud="Long. " * 500).pk)
    assert len(draft(table)) <= 5000
    assert "Scene 39" in draft(table)
    monkeypatch.setattr(recap, "LONGEST_DRAFT", 1000)
    assert (len(draft(table)) <= 1000, draft(table).endswith("There is more in the log.")) == (True, True)
    monkeypatch.setattr(recap, "MOST_ENTRIES", Entry.objects.count() - 38)
    assert draft(table).startswith("This tells only the evening’s last")
    assert ("Scene 37" in draft(table), "Scene 38" in draft(table)) == (False, True)


def test_play_outside_a_fight_is_told_in_its_order(table, dice):
    ada, thug = average_people(table)
    table.set(harm="at-once")
    shoot(table.owner, dice, ada, thug, 20)
    dice(5, 5)
    table.owner.roll(ada, "attribute-roll", attribute="PER", threshold=3)
    assert draft(table) == "Thug falls to Ada. Ada rolls Perception, and succeeds."


def test_those_who_gain_the_same_level_share_a_sentence(db):
    table = Table("psi-morphs")
    table.gm.do("level-up", who=[table.hero.pk, table.friend.pk], confirm="")
    assert draft(table).count("from level") == 1
    assert (table.hero.name in draft(table), table.friend.name in draft(table)) == (True, True)


@pytest.mark.parametrize("played", ["nothing", "in secret", "in the open"])
def test_a_scene_is_continued_only_if_it_was_seen_played_the_evening_before(table, dice, played):
    ada, thug = average_people(table)
    table.gm.do("stage", scene=prepared(table, "The depot", {thug: {}}, read_aloud="Rain drums.").pk)
    if played != "nothing":
        table.gm.roll(thug, "attribute-roll", audience="private" if played == "in secret" else "public")
    new_evening(table, "First night")
    assert draft(table) == ""
    shoot(table.owner, dice, ada, thug, FLESH)
    heading = "The depot, continued" if played == "in the open" else "The depot\n“Rain drums.”"
    assert draft(table) == f"{heading}\nThug takes a Flesh Wound from Ada."


def test_someone_who_is_attacked_and_never_acts_is_in_the_fight(table, dice):
    ada, thug = table.add(person("Ada"), table.owner), table.add(person("Thug"), visibility="open")
    table.gm.do("encounter", move="start", who=[ada.pk, thug.pk])
    shoot(table.gm, dice, thug, ada, FLESH)
    assert "Ada takes on Thug." in draft(table)


def test_someone_who_is_only_deleted_during_a_fight_is_not_in_it(table, dice):
    ada, thug = average_people(table)
    clerk = table.add(person("Clerk"), visibility="open")
    table.gm.do("encounter", move="start", who=[ada.pk, thug.pk, clerk.pk])
    table.gm.do("character-delete", clerk)
    shoot(table.gm, dice, thug, ada, FLESH)
    assert "Ada takes on Thug." in draft(table)


def test_a_rest_ends_the_fight(table, dice):
    ada, thug = average_people(table)
    table.gm.do("encounter", move="start", who=[ada.pk, thug.pk])
    table.gm.do("encounter", move="next")
    table.gm.do("step", step="rest")
    assert "It is over after 1 round." in draft(table)


def test_like_wounds_are_counted(table, dice):
    ada, thug = average_people(table)
    shoot(table.owner, dice, ada, thug, FLESH)
    second = shoot(table.owner, dice, ada, thug, FLESH)
    assert draft(table) == "Thug takes 2 Flesh Wounds from Ada."
    table.gm.do("undo", second)
    assert draft(table) == "Thug takes a Flesh Wound from Ada."


def test_a_draw_is_not_told_as_a_failure(table, dice):
    ada, _ = average_people(table)
    dice(4, 4)
    table.owner.roll(ada, "attribute-roll", attribute="PER", threshold=4)
    assert draft(table) == "Ada rolls Perception, but only draws."
