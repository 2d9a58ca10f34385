"""Moving between places on foot and by vehicle. With no FIT or Athletics a sprint is 20 m, and a walk 6.7 m."""

from itertools import permutations

import pytest

from characters.models import Character
from characters.storage import load_one
from play.models import Place
from play.scenes.staged import staged_layout
from rules.silhouette import psionics
from rules.silhouette.paces import pace_of
from tests.files import exported
from tests.ground import lay_out, next_turn, put, start_fight, where
from tests.random_steps import VAN
from tests.sheets import person
from tests.table import Table
from tests.web.test_campaign_files import imported


@pytest.fixture
def runner(table):
    """A sprint is 20 + 5 × (1 + 1) = 30 m, a run 20 m, a jog 15 m and a walk 10 m."""
    lay_out(table)
    sheet = person("Runner", {"athletics": 1, "small-arms": 1}, attributes={"FIT": 1}, weapons=[{"id": "light-rifle"}])
    runner = table.add(sheet, table.owner)
    put(table, "Door", runner)
    return runner


def last_sentence(person):
    return max(person.cards(), key=lambda card: card.when).story.sentence


def test_outside_an_encounter_one_simply_arrives(table, runner):
    table.owner.roll(runner, "move", to="tower")
    assert (where(table, runner), pace_of(table.sheet(runner))) == ("Tower", None)
    assert last_sentence(table.other) == "Runner goes 100 m to Tower"


def test_the_way_gone_in_a_round_sets_the_pace_and_the_stance(table, runner):
    start_fight(table, runner)
    table.owner.roll(runner, "move", to="Crates")
    sheet = table.sheet(runner)
    assert (where(table, runner), pace_of(sheet), psionics.stance(sheet)) == ("Crates", "walking", "walking")
    table.owner.roll(runner, "move", to="Door")
    sheet = table.sheet(runner)
    assert (where(table, runner), pace_of(sheet), psionics.stance(sheet)) == ("Door", "running", "combat")
    table.owner.roll(runner, "move", to="Tower")
    assert (where(table, runner), pace_of(table.sheet(runner))) == ((0, 10), "sprinting")
    assert "has gone 30 m this round" in table.owner.refusal(runner, "move", to="Tower")


def test_a_long_way_takes_rounds_and_a_sprint_allows_no_attack(table, runner):
    start_fight(table, runner)
    table.owner.roll(runner, "move", to="Gate")
    assert (where(table, runner), last_sentence(table.other)) == ((18, 24), "Runner sprints 30 m toward Gate")
    assert "allows no attack" in table.owner.refusal(runner, "weapon.light-rifle", table.foe)
    turn = next_turn(table)
    assert (pace_of(table.sheet(runner)), turn.effects.exclude(text="").count()) == (None, 0)
    table.owner.roll(runner, "move", to="Gate")
    assert (where(table, runner), pace_of(table.sheet(runner))) == ("Gate", "running")
    table.owner.roll(runner, "weapon.light-rifle", table.foe)


@pytest.mark.parametrize("attack", ["weapon.light-rifle", "mental-stun"])
def test_an_attack_allows_no_sprint_in_that_round(table, runner, attack):
    attacker = table.hero if attack == "mental-stun" else runner
    put(table, "Crates", attacker, table.foe)
    start_fight(table, attacker)
    shot = table.owner.roll(attacker, attack, table.foe)
    assert "allows no sprint" in table.owner.refusal(attacker, "move", to="Tower", pace="sprinting")
    assert "allows no sprint" in table.owner.refusal(attacker, "pace", pace="sprinting")
    table.owner.roll(attacker, "move", to="Tower")
    assert pace_of(table.sheet(attacker)) == "running"
    table.gm.do("undo", shot)
    table.owner.roll(attacker, "move", to="Tower")
    assert pace_of(table.sheet(attacker)) == "sprinting"


def test_matchups_give_a_sprinter_their_best_attack(table, runner):
    put(table, "Crates", table.foe)
    before = table.gm.text("matchups").count("No attack")
    table.owner.roll(runner, "pace", pace="sprinting")
    assert table.gm.text("matchups").count("No attack") == before


def test_a_slower_pace_can_be_chosen(table, runner):
    start_fight(table, runner)
    table.owner.roll(runner, "move", to="Gate", pace="jogging")
    assert (where(table, runner), pace_of(table.sheet(runner))) == ((9, 12), "jogging")
    assert "too far for that" in table.owner.refusal(runner, "pace", pace="still")


def test_a_chosen_pace_lasts_until_the_fight_ends(table, runner):
    start_fight(table, runner)
    table.owner.roll(runner, "pace", pace="still")
    next_turn(table)
    assert (pace_of(table.sheet(runner)), psionics.stance(table.sheet(runner))) == ("still", "immobile")
    table.gm.do("encounter", move="end")
    assert pace_of(table.sheet(runner)) is None


def test_the_lame_only_walk(table, runner):
    lame = table.add(person("Limper", traits=[{"id": "lame", "points": -2}]))
    put(table, "Door", lame)
    start_fight(table, lame)
    assert "Pace" in table.gm.refusal(lame, "move", to="Tower", pace="running")
    table.gm.roll(lame, "move", to="Tower")
    assert (where(table, lame), pace_of(table.sheet(lame))) == ((0, 6.7), "walking")


def test_house_rules_set_the_sprint(table, runner):
    table.set(house_rules={"movement": {"sprint_m": 50}})
    start_fight(table, runner)
    table.owner.roll(runner, "move", to="Tower")
    assert where(table, runner) == (0, 60)


def test_moving_ends_aiming(table, runner):
    start_fight(table, runner)
    table.owner.roll(runner, "aim")
    assert table.sheet(runner).having("aiming")
    table.owner.roll(runner, "move", to="Step")
    assert not table.sheet(runner).having("aiming")


def test_only_the_gm_puts_someone_somewhere_at_no_cost(table, runner):
    start_fight(table, runner)
    assert "Only the GM" in table.owner.refusal(runner, "move", to="Tower", put="on")
    table.gm.roll(runner, "set-wounds", deep=9)
    assert "wave this through" in table.owner.refusal(runner, "move", to="Tower")
    armed = {"actor": runner.pk, "arm": f"place:{Place.objects.get(name='Tower').ref}"}
    assert "Tick the box under More" in table.gm.text("roller", **armed)
    assert "Tick the box" not in table.owner.text("roller", **armed)
    put(table, "Tower", runner)
    assert (where(table, runner), pace_of(table.sheet(runner))) == ("Tower", None)


def test_refusals_name_their_cause(table, runner):
    assert table.owner.refusal(runner, "move") == "Choose a place."
    assert table.owner.refusal(runner, "move", to="Door") == "Runner is at Door already."
    assert "no place “Moon”" in table.owner.refusal(runner, "move", to="Moon")
    assert "Only a vehicle's driver" in table.owner.refusal(runner, "drive", to="Gate")


def test_with_no_places_there_is_nowhere_to_go(table):
    assert table.owner.refusal(table.hero, "move", to="Door") == "No scene with places is staged."
    assert "tile-move" not in table.owner.text("table")


def test_players_read_a_closed_sheets_move_and_nothing_of_a_hidden_one(table, runner):
    guard, spy = table.add(person("Sentry"), visibility="stage"), table.add(person("Spy"), visibility="hidden")
    put(table, "Door", guard, spy)
    table.gm.roll(guard, "move", to="Crates")
    seen = table.other.cards()
    assert last_sentence(table.other) == "Sentry goes 10 m to Crates"
    table.gm.do("undo", table.gm.roll(spy, "move", to="Gate"))
    assert table.other.cards() == seen


def test_a_private_move_still_shows_where_one_is(table, runner):
    table.owner.roll(runner, "move", to="Gate", audience="private")
    assert [held.secret for held in table.sheet(runner).having("position")] == [False]


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_undoing_in_any_order_leaves_one_at_the_last_move_that_stands(table, runner, order):
    places = ["Crates", "Gate", "Tower"]
    moves, standing = [table.owner.roll(runner, "move", to=place) for place in places], {0, 1, 2}
    for number in order:
        table.gm.do("undo", moves[number])
        standing.remove(number)
        assert where(table, runner) == (places[max(standing)] if standing else "Door")


def test_a_vehicle_takes_everyone_aboard(table, runner):
    van, stowaway = table.add(VAN), table.add(person("Stowaway"), visibility="hidden")
    Character.objects.filter(pk__in=[van.pk, stowaway.pk]).update(in_scene=True)
    Character.objects.filter(pk=van.pk).update(driver=runner)
    Character.objects.filter(pk=stowaway.pk).update(in_scene=True)
    put(table, "Door", van)
    table.other.roll(table.friend, "get-in", van)
    table.gm.roll(stowaway, "get-in", van)
    aboard = [van, runner, table.friend, stowaway]
    assert {where(table, each) for each in aboard} == {"Door"}
    start_fight(table, runner)
    drive = table.owner.roll(runner, "drive", aboard=van, to="Tower", speed_m=60)
    assert {where(table, each) for each in aboard} == {(0, 60)}
    assert last_sentence(table.other) == "Runner drives 60 m toward Tower"
    assert "Stowaway" not in table.owner.text("table")
    table.gm.do("undo", drive)
    table.other.roll(table.friend, "move", to="Crates")
    put(table, "Gate", van)
    assert [where(table, each) for each in aboard] == ["Gate", "Gate", "Crates", "Gate"]


def test_a_morph_just_moves(db):
    table = Table("psi-morphs")
    lay_out(table)
    put(table, "Door", table.hero)
    start_fight(table, table.hero)
    table.owner.roll(table.hero, "move", to="Tower")
    assert where(table, table.hero) == "Tower"
    assert {held.kind for held in table.sheet(table.hero).conditions} == {"encounter", "position"}


def test_someone_who_was_sent_off_cannot_go_to_a_place(table, runner):
    table.gm.do("presence", off=runner.pk)
    assert "not in this scene" in table.owner.refusal(runner, "move", to="Gate")


def test_a_tap_on_a_place_arms_a_drive_for_a_driver_at_the_wheel(table, runner):
    def armed():
        return table.owner.get("roller", actor=runner.pk, arm=f"place:{gate.ref}").context["roller"]

    van, gate = table.add(VAN), Place.objects.get(name="Gate")
    Character.objects.filter(pk=van.pk).update(driver=runner)
    put(table, "Door", van)
    assert (armed().action.id, armed().preview.lines[0].label) == ("drive", "50 m to Gate")
    table.owner.roll(runner, "move", to="Crates")
    assert (armed().action.id, where(table, van)) == ("move", "Door")


def test_a_driver_who_has_walked_off_is_told_to_go_back(table, runner):
    van = table.add(VAN)
    Character.objects.filter(pk=van.pk).update(driver=runner, in_scene=True)
    put(table, "Gate", van)
    table.owner.roll(runner, "move", to="Door")
    gun, told = "mounted-weapon.anti-armor-gun", "Runner is not at Van"
    assert told in table.owner.refusal(runner, gun, table.foe, aboard=van)
    assert told in table.owner.refusal(runner, "drive", aboard=van, to="Tower")
    assert told in table.gm.refusal(van, "weapon.anti-armor-gun", table.foe)
    assert 'id="tile-drive"' in table.owner.text("roller", actor=runner.pk)
    table.owner.roll(runner, "move", to="Gate")
    table.owner.roll(runner, gun, table.foe, aboard=van)


def test_a_driver_who_is_elsewhere_is_not_said_to_be_driving(table, runner):
    van = table.add(VAN)
    Character.objects.filter(pk=van.pk).update(driver=runner, in_scene=True)
    put(table, "Gate", van)
    page = table.gm.text("table")
    assert "Driving Van" not in page
    assert "Driver of Van" in page


def test_a_vehicle_defends_by_its_size_while_its_driver_is_elsewhere(table, runner):
    van = table.add(VAN)
    Character.objects.filter(pk=van.pk).update(driver=runner, in_scene=True)
    put(table, "Door", van, table.foe)

    def defence():
        shot = table.gm.roll(table.foe, "weapon-attack", van, multiplier=1)
        return str(shot.resolved.lines)

    assert "Pilot" in defence()
    table.owner.roll(runner, "move", to="Gate")
    assert "Size" in (standing := defence())
    assert "Pilot" not in standing


def test_a_point_between_places_travels_in_the_campaign_file(table, runner):
    start_fight(table, runner)
    table.owner.roll(runner, "move", to="Gate")
    copy = imported(table, exported(table.gm.member))
    spot = staged_layout(copy).spot_of(load_one(copy.characters.get(name="Runner")).conditions)
    assert (spot.point, spot.bound_for.name) == ((18, 24), "Gate")
