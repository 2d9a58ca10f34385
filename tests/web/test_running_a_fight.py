"""What a GM meets between one turn and the next, and in clearing up afterwards."""

from bs4 import BeautifulSoup

from characters.models import Character
from play.log.entries import card_of
from tests.table import Table


def add(table, start, name, count=1):
    table.gm.do("roster", start=start, name=name, count=count, visibility="stage")
    return list(Character.objects.filter(name__startswith=name))


def roller(table, **query):
    return BeautifulSoup(table.gm.text("roller", **query), "html.parser")


def test_an_enemy_that_has_not_acted_comes_up_with_its_most_harmful_attack(morphs):
    (beetle,) = add(morphs, "trooper", "Scarab")
    form = roller(morphs, actor=beetle.pk)
    # Horn Charge has 5 dice. Rivet Spit, which is listed first, has 4.
    assert (form.select_one("#armed-by").text, form.select_one("#armed-name").text) == ("Scarab", "Horn Charge")


def test_having_acted_is_no_error_until_another_roll_is_tried(morphs):
    attack = "standard-psi-atom-attack"
    morphs.gm.do("encounter", move="start", who=[morphs.hero.pk, morphs.foe.pk])
    morphs.gm.roll(morphs.hero, attack, morphs.foe)
    form = roller(morphs, actor=morphs.hero.pk, action=attack, targets=morphs.foe.pk)
    assert "second normal action" in form.select_one("#fault.help").text
    assert form.select_one("#roll")["class"] == ["is-waiting"]
    refused = BeautifulSoup(morphs.gm.try_roll(morphs.hero, attack, morphs.foe).content, "html.parser")
    assert "second normal action" in refused.select_one("#fault.error").text


def test_the_gms_own_character_comes_up_on_its_turn_and_a_players_does_not(table):
    Character.objects.filter(pk=table.friend.pk).update(seat=table.gm.viewer.seat)
    table.gm.do("encounter", move="start", who=[table.hero.pk, table.friend.pk])
    come_up = []
    for _ in range(2):
        table.gm.do("encounter", move="next")
        come_up.append(BeautifulSoup(table.gm.text("table"), "html.parser").select_one("#npc-turn")["data-turn"])
    assert come_up == ["", f"1 {table.friend.ref}"]


def test_an_undo_out_of_order_names_the_later_turn_as_the_log_does(table):
    table.gm.do("encounter", move="start", who=[table.hero.pk, table.foe.pk])
    start = table.last
    table.gm.do("encounter", move="next")
    assert f"“Round 1 · {table.hero}’s turn”" in table.gm.post("undo", start).content.decode()


def test_each_of_the_gms_steps_is_told_in_a_sentence_and_not_as_its_button(db):
    for table in Table("silhouette"), Table("psi-morphs"):
        for step in table.campaign.game.table_steps:
            table.gm.do("step", step=step.id)
            assert card_of(table.last, table.gm.viewer).story.sentence != step.name == table.last.title


def test_deleting_many_logs_only_those_who_were_in_the_fight(table, django_assert_max_num_queries):
    thugs = add(table, "commando", "Thug", 50)
    table.gm.do("encounter", move="start", who=[table.hero.pk, thugs[7].pk])
    before = table.last.seq
    with django_assert_max_num_queries(120):
        table.gm.do("roster-change", change="delete", who=[thug.pk for thug in thugs])
    assert (table.last.seq, table.last.actor) == (before + 1, thugs[7].ref)
    assert Character.objects.exclude(deleted_at=None).count() == 50


def test_a_power_ends_when_all_its_targets_are_archived_together(table):
    thugs = add(table, "commando", "Thug", 2)
    table.hero.conditions.create(kind="maintain", label="Link", aim=" ".join(thug.ref for thug in thugs))
    assert table.labels(table.hero) == ["Link"]
    table.gm.do("roster-change", change="archive", who=[thug.pk for thug in thugs])
    assert table.labels(table.hero) == []
