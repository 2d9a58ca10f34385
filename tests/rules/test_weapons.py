"""Weapons and armor. Expected figures are worked by hand from the catalogue's."""

import pytest

from rules.errors import RulesError
from rules.forecast import forecast
from rules.games import GAMES
from rules.silhouette.house import Rules
from rules.tactics import attacks
from tests.rules.scenes import plan, resolve, with_conditions
from tests.sheets import person, sheet

GAME = GAMES["silhouette"]
POST = person("Post", kind="object", size=0)  # the margin over it is the attacker's total
NEEDLER = {"name": "Needler", "skill": "small-arms", "multiplier": 9, "base_range_m": 12}


def armed(*weapons, skills=None, **more):
    listed = [{"id": weapon} if isinstance(weapon, str) else weapon for weapon in weapons]
    return person("Shooter", {"small-arms": 1, "melee": 1} if skills is None else skills, weapons=listed, **more)


def having_fired(data, weapon, shots):
    return with_conditions(data, {"id": 1, "kind": "shots-fired", "key": weapon, "amount": shots})


def shoot(actor, weapon, target=POST, dice=(4,), **options):
    return resolve(actor, "weapon-attack", target, dice=list(dice), weapon=weapon, **options)


def summaries(data, **rules):
    actor, house = sheet(data), Rules(**rules)
    return {a.name: a.summary(actor, house) for a in GAME.actions(actor, house) if a.group == "Weapons"}


@pytest.mark.parametrize(
    ("metres", "modifier"),
    [(0, 1), (2, 1), (2.1, 0), (6, 0), (6.1, -1), (12, -1), (13, -2), (24, -2), (25, -3), (48, -3), (None, 0)],
)
def test_each_range_band_includes_its_end(metres, modifier):
    assert shoot(armed("medium-pistol"), "medium-pistol", distance_m=metres)["total"] == 4 + modifier


def test_a_band_can_stand_for_a_distance_but_not_contradict_one():
    assert shoot(armed("medium-pistol"), "medium-pistol", range="long")["total"] == 2
    with pytest.raises(RulesError, match="not both"):
        shoot(armed("medium-pistol"), "medium-pistol", range="long", distance_m=3)


def test_a_table_can_move_point_blank():
    shot = shoot(armed("medium-pistol"), "medium-pistol", distance_m=5, rules={"weapon_point_blank_m": 5})
    assert (shot["total"], "(to 5 m, house rule) +1" in " ".join(shot["working"])) == (5, True)


@pytest.mark.parametrize(
    ("weapon", "total", "damage"),
    [("sniper-rifle", 5, 200), ("rapier", 5, 5 * (4 + 11)), ("long-spear", 3, 3 * (4 + 12))],
)
def test_accuracy_counts_and_a_blade_adds_to_armed_damage(weapon, total, damage):
    shot = shoot(armed(weapon), weapon, distance_m=3 if weapon == "sniper-rifle" else 2)
    assert (shot["total"], shot["targets"][0]["damage"]) == (total, damage)


def test_melee_has_no_point_blank():
    assert shoot(armed("knife"), "knife", distance_m=1, burst=0)["total"] == 4


@pytest.mark.parametrize("name", ["Needler", "NEEDLER", "custom:Needler"])
def test_a_custom_weapon_is_found_by_name(name):
    assert shoot(armed("knife", NEEDLER), name, distance_m=24)["targets"][0]["damage"] == 3 * 9


def test_custom_names_that_differ_only_in_symbols_are_separate_attacks():
    actor = sheet(armed(NEEDLER | {"name": "Gun+"}, NEEDLER | {"name": "Gun-"}, NEEDLER | {"name": "🔫"}))
    assert [a.name for a in GAME.actions(actor, Rules()) if a.group == "Weapons"] == ["Gun+", "Gun-", "🔫"]


def test_gunnery_uses_the_best_field_unless_another_is_chosen():
    gunner = armed(NEEDLER | {"skill": "gunnery"}, skills={"gunnery:Air": 1, "gunnery:Ground": 2}, PER=2)
    assert shoot(gunner, "Needler", dice=[1, 4])["total"] == 6
    assert shoot(gunner, "Needler", dice=[3], skill="gunnery:Air")["total"] == 5


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"weapon": "katana"}, "has no weapon “katana”. Weapons carried: Medium Pistol, Light SMG"),
        ({"weapon": "medium-pistol", "burst": 1}, "fires no bursts"),
        ({"weapon": "Light SMG", "burst": 3}, "a burst of at most 2"),
        ({"weapon": "medium-pistol", "distance_m": 48.5}, "reaches 48 m"),
    ],
)
def test_refusals_name_their_cause(options, cause):
    assert cause in resolve(armed("medium-pistol", "light-smg"), "weapon-attack", POST, **options)["reason"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"weapon": "knife", "multiplier": 3}, "its own multiplier"), ({"distance_m": 3}, "needs a weapon")],
)
def test_options_that_contradict_each_other_are_errors(options, cause):
    with pytest.raises(RulesError, match=cause):
        resolve(armed("knife"), "weapon-attack", POST, **options)


def test_without_a_weapon_the_attack_is_as_released():
    shot = resolve(armed("heavy-pistol"), "weapon-attack", POST, dice=[4], burst=0)
    assert (shot["total"], shot["targets"][0]["damage"]) == (4, 40)


@pytest.mark.parametrize(
    ("item", "cause"),
    [
        ({"id": "knife", "multiplier": 4}, "takes no multiplier"),
        ({"name": "Zap"}, "needs the skill"),
        (NEEDLER | {"base_range_m": 0}, "needs a base range"),
        ({"id": "knive"}, "the nearest is “knife”"),
        (NEEDLER | {"name": "KATANA"}, "listed twice"),
    ],
)
def test_a_senseless_weapon_is_refused(item, cause):
    with pytest.raises(RulesError, match=cause):
        sheet(armed("katana", item))


@pytest.mark.parametrize(("burst", "rules", "shots"), [(0, {}, 1), (2, {}, 20), (2, {"burst_shots": 3}, 6)])
def test_an_attack_costs_shots(burst, rules, shots):
    (cost,) = plan(armed("light-smg"), "weapon.light-smg", POST, burst=burst, rules=rules).costs
    assert (cost.role, cost.start[0].amount) == ("cost", shots)


def test_an_empty_weapon_refuses_unless_the_gm_or_a_house_rule_allows_it():
    empty = having_fired(armed("medium-pistol"), "medium-pistol", 9)
    assert "is empty" in shoot(empty, "medium-pistol")["reason"]
    assert shoot(empty, "medium-pistol", waive=True)["outcome"] == "success"
    assert shoot(empty, "medium-pistol", rules={"count_shots": False})["outcome"] == "success"


def test_a_burst_needs_all_its_shots():
    low = having_fired(armed("light-smg"), "light-smg", 21)
    assert "takes 20 shots, and Light SMG has 19 left" in shoot(low, "light-smg", burst=2)["reason"]
    assert shoot(low, "light-smg", burst=1)["targets"][0]["damage"] == 4 * 13


def test_summaries_and_who_is_offered_a_reload():
    actor = having_fired(armed("medium-pistol", "knife", "long-bow"), "medium-pistol", 3)
    uncounted = {"Medium Pistol": "×15", "Knife": "×7", "Long Bow": "×12"}
    assert summaries(actor, count_shots=False) == uncounted
    assert summaries(actor) == uncounted | {
        "Medium Pistol": "×15 · 6 of 9 shots",
        "Reload": "Medium Pistol: 6 of 9 shots",
    }
    assert summaries(armed("long-bow"), bows_reload=True)["Long Bow"] == "×12 · 1 of 1 shot"


def test_a_reload_is_refused_where_it_would_do_nothing():
    actor = armed("medium-pistol", "knife")
    assert "fully loaded" in resolve(actor, "reload")["reason"]
    assert "needs no reloading" in resolve(actor, "reload", weapon="Knife")["reason"]


def wearing(*ids, **more):
    return person("Knight", {"defense": 1}, armor_items=[{"id": id} for id in ids], **more)


def test_only_the_best_worn_armor_counts_on_top_of_the_sheets_own():
    knight = wearing("leather", "light-flak-vest", armor=2)
    knight["armor_items"].append({"id": "composite", "worn": False})
    assert "wounds at 30/42/67" in GAME.key_numbers(sheet(knight))
    assert GAME.judge(sheet(knight), Rules()).figures["wound_thresholds_with_armor"] == [30, 42, 67]
    hits = [resolve(armed(), "weapon-attack", knight, dice=[3, 2], multiplier=n)["targets"][0] for n in (29, 30)]
    assert [hit["wound"] for hit in hits] == ["none", "flesh"]


@pytest.mark.parametrize(("rules", "penalty"), [({}, 2), ({"armor_penalties": False}, 0)])
def test_heavy_armor_lowers_weapon_attacks_and_defense_and_nothing_else(rules, penalty):
    skills = {"defense": 1, "melee": 1, "hand-to-hand": 1, "athletics": 1}
    knight = armed("knife", skills=skills, armor_items=[{"id": "plate"}, {"id": "medium-flak-vest"}])
    rolls = [
        resolve(knight, "weapon.knife", POST, dice=[5], rules=rules),
        resolve(knight, "skill-roll", dice=[5], skill="defense", rules=rules),
        resolve(knight, "close-attack", POST, dice=[5], skill="hand-to-hand", rules=rules),
        resolve(knight, "skill-roll", dice=[5], skill="athletics", rules=rules),
    ]
    assert [roll["total"] for roll in rolls] == [5 - penalty, 5 - penalty, 5, 5]
    assert shoot(armed("knife"), "knife", knight, dice=[6, 5], rules=rules)["targets"][0]["margin"] == 1 + penalty


def test_tactics_use_only_what_is_carried():
    def ranked(actor):
        found = attacks(GAME, sheet(actor), sheet(wearing("light-flak-vest")), Rules())
        return [(attack.action.name, attack.options.get("burst")) for attack in found]

    assert ranked(armed(skills={"small-arms": 5, "melee": 5})) == [("Close attack", None)]
    assert ranked(armed("light-smg"))[:3] == [("Light SMG", 2), ("Light SMG", 1), ("Light SMG", None)]


@pytest.mark.parametrize(
    ("rules", "fired", "rounds"),
    [({}, 0, 5), ({}, 1, 6), ({"reload_takes_action": False}, 0, 3), ({"count_shots": False}, 1, 3)],
)
def test_the_forecast_counts_shots_and_spends_a_round_on_each_reload(rules, fired, rounds):
    """Every shot kills one of three foes, whose fists can do nothing. The cannon holds one shot."""
    cannon = NEEDLER | {"multiplier": 999, "shots": 1, "accuracy": 5}
    gunner = armed(cannon, AGI=10, armor=9999, ref="gunner")
    gunner = having_fired(gunner, "custom:Needler", fired) if fired else gunner
    foes = [sheet(person(ref=f"foe {n}")) for n in range(3)]
    tally = forecast([sheet(gunner)], foes, Rules(**rules), 5, 600, seed=1)
    assert (tally.wins, tally.rounds) == (5, 5 * rounds)


def test_every_preset_that_can_shoot_has_a_gun_and_the_guard_has_a_vest():
    presets = GAME.presets
    made = {p.id: GAME.make(p.name, Rules(), p, npc=True) for p in (*presets.backgrounds, *presets.enemies)}
    for each in made.values():
        assert not each.level("small-arms") or any(weapon.stats.skill == "small-arms" for weapon in each.weapons)
    guard = made["guard"]
    assert [item.title for item in (*guard.weapons, *guard.armor_items)] == ["Medium Pistol", "Light Flak Vest"]


def test_a_taser_stuns_through_any_armor():
    """A margin of 2 × 3 wounds nobody. A Health test of 3 is 2 short of the Intensity."""
    shot = shoot(armed("taser"), "taser", wearing("composite"), dice=[4, 3, 3, 2])
    (effect,) = shot["effects"]
    assert (shot["targets"][0]["damage"], effect.startswith("Knight is stunned"), "Flesh" in effect) == (6, True, True)
