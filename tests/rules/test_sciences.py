"""Psi Morphs, by hand. Fox is level 3 and attacks on 4+. The dummy's defenses all add 0."""

import pytest

from rules.games import GAMES
from rules.psimorphs.rankings import defense
from rules.psimorphs.sciences import KNOWN
from tests.rules.scenes import resolve, with_conditions
from tests.sheets import bot, morph, sheet

DUMMY = bot("Dummy", level=0)
GAME = GAMES["psi-morphs"]
# From the game's own table: dice for Fox, difficulty, damage from 8 points, most targets, uses a day.
PRINTED = {
    "atom-avalanche-1": (4, 2, 3, 10, 7),
    "atom-avalanche-2": (4, 4, 5, 10, 7),
    "buffeting-atoms-1": (4, 2, 8, 3, 7),
    "buffeting-atoms-2": (4, 4, 10, 3, 7),
    "instant-projectiles-1": (4, 2, 10, 2, 7),
    "instant-projectiles-2": (4, 4, 13, 2, 7),
    "disjoining-atoms-a": (6, 5, 8, 1, 5),
    "disjoining-atoms-b": (6, 5, 8, 1, 5),
    "biosabotage-1": (5, 3, 11, 1, 5),
    "biosabotage-2": (5, 5, 13, 1, 5),
    "combat-cells-1": (5, 3, 10, 1, 5),
    "combat-cells-2": (5, 5, 12, 1, 5),
    "blast-nexus-1": (6, 2, 9, 3, 5),
    "blast-nexus-2": (6, 4, 11, 3, 5),
    "boomerang-surge": (6, 5, 10, 1, 3),
    "disjoinment-a": (6, 5, 8, 1, 2),
    "disjoinment-b": (6, 5, 8, 1, 2),
    "penetrating-attack-1": (3, 2, 8, 1, 5),
    "penetrating-attack-2": (3, 4, 10, 1, 5),
    "penetrating-attack-quick": (3, 2, 8, 1, 5),
    "quick-strike-1": (3, 4, 8, 1, 4),
    "quick-strike-2": (3, 7, 10, 1, 4),
}
FOX = morph(sciences=list(PRINTED), disciplines=["battle-of-wits", "combat-style-aggressive"])


@pytest.mark.parametrize("id", KNOWN)
def test_known_science(id):
    pool, difficulty, damage, targets, uses = PRINTED[id]
    eight_points = [4] * (pool - 1) + [10] * (8 - pool) + [9]
    result = resolve(FOX, id, *[DUMMY] * targets, dice=eight_points)
    assert (result["pool"], result["difficulty"], result["points"]) == (pool, difficulty, 8)
    assert [target["damage"] for target in result["targets"]] == [damage] * targets
    assert f"leaving {uses - 1} today" in result["effects"][0]
    assert resolve(FOX, id, *[DUMMY] * (targets + 1))["outcome"] == "refused"
    assert (
        "no uses left"
        in resolve(with_conditions(FOX, {"kind": "used", "key": id, "amount": uses}), id, DUMMY)["reason"]
    )


def test_defenses_round_up():
    assert [[defense(level, rank) for rank in range(4)] for level in (1, 3, 5, 8)] == [
        [1, 1, 1, 0],
        [3, 3, 2, 0],
        [5, 4, 3, 0],
        [8, 6, 4, 0],
    ]


@pytest.mark.parametrize(("rules", "damage"), [({}, 1), ({"miss_rounds": "up"}, 2)])
def test_a_quick_penetrating_miss_does_a_quarter(rules, damage):
    tough = bot(level=9, defenses=["spec-ops", "psi-atom", "psi-cell", "psi-energy"])
    result = resolve(FOX, "penetrating-attack-quick", tough, dice=[10, 10, 4, 4, 4], rules=rules)
    assert (result["points"], result["outcome"], result["targets"][0]["damage"]) == (5, "failure", damage)


def test_combat_cells_heal_as_a_support_against_their_listed_difficulty():
    result = resolve(FOX, "combat-cells-1", morph("Otter"), dice=[5, 6, 7, 8, 1], support=True)
    assert (result["difficulty"], result["points"], result["effects"][-1]) == (3, 3, "Otter is healed by up to 5 hp")


def test_a_science_that_is_not_held_is_refused():
    assert resolve(morph(), "biosabotage-1", DUMMY)["reason"] == "Fox does not have Biosabotage I."


def test_drains_add_up_for_the_right_type():
    target = with_conditions(
        DUMMY,
        {"kind": "disjoined", "key": "attack", "amount": 3},
        {"kind": "disjoined", "key": "hindrance", "amount": 2},
    )
    boss = morph(kind="boss", disciplines=["nanosolvent", "improved-nanosolvent"])
    assert resolve(boss, "standard-spec-ops-attack", target, dice=[9] * 3)["effects"] == [
        "Dummy takes 3 damage and loses 7 max hp for the day"
    ]
    assert resolve(boss, "standard-spec-ops-attack", target, dice=[1] * 3)["effects"] == []


def test_attribute_check():
    result = resolve(FOX, "attribute-check", dice=[5, 6, 10, 1, 6], attribute="mobility", difficulty=3)
    assert (result["pool"], result["points"], result["outcome"]) == (4, 3, "success")


@pytest.mark.parametrize(
    ("taken", "science", "allowed"),
    [
        (["normal"], "quick-strike-1", True),
        (["normal"], "blast-nexus-1", False),
        (["normal", "quick"], "quick-strike-1", False),
        (["normal", "quick"], "battle-of-wits", True),
        (["free", "free", "quick"], "battle-of-wits", False),
    ],
)
def test_a_round_has_three_actions(taken, science, allowed):
    tired = with_conditions(FOX, *({"kind": "acted", "key": speed} for speed in taken))
    assert (resolve(tired, science, DUMMY)["outcome"] != "refused") == allowed
    assert resolve(tired, science, DUMMY, waive=True)["outcome"] != "refused"


def test_hit_points():
    def hp(*changes, **more):
        return sheet(
            with_conditions(morph(**more), *({"kind": kind, "amount": amount} for kind, amount in changes))
        ).hit_points

    assert hp(("damage", 50), ("damage", -5)) == (5, 20)
    assert hp(("damage", -9), ("damage", 4)) == (16, 20)
    assert hp(("damage", 1), ("drain", 3)) == (17, 17)
    assert hp(kind="boss", max_hp=15, disciplines=["2-5x-hp"]) == (37, 37)
    assert hp(kind="turret", max_hp=10, driver=morph(disciplines=["augment-turrets"])) == (15, 15)


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"sources": ["psi-atom"] * 4}, "rank each of"),
        ({"disciplines": ["nanosolvent"]}, "is for a semiboss"),
        ({"kind": "boss", "disciplines": ["2x-hp", "3x-hp"]}, "Only one discipline"),
        ({"kind": "soldier", "pools": {"survival": 1}}, "no inner strength"),
        ({"level": 0}, "Raise the level"),
    ],
)
def test_problems(changes, problem):
    (found,) = GAME.judge(sheet(morph(**changes)), GAME.rules_type()).problems
    assert problem in found.text
