"""Every Silhouette effect, with a value worked out by hand from the rule text.

The adept has level 3 in everything, WIL +2, CRE +1, PER +1 and KNO +1. Strength is 2 + 3 + 3 = 8, and base range 40 m.
On HIGH, Psychokinesis at 20 m totals 5 + 2 + 1 = 8, and the other two skills 5 + 1 + 1 = 7.
The victim is an average person: wounds at 13, 25 and 50, and on DODGE an unskilled Defense of 3.
"""

import pytest

from psiweb import offline
from rules.silhouette import psionics
from rules.silhouette.house import Rules
from rules.silhouette.powers import POWERS
from tests.rules.scenes import holds, resolve, scene, with_conditions
from tests.sheets import every_power, person, sheet

STATS = {"WIL": 2, "CRE": 1, "PER": 1, "KNO": 1}
ADEPT, VICTIM = every_power(**STATS), person("Victim")
CAR, HUT = person("Car", kind="vehicle", size=3, armor=4), person("Hut", kind="object", size=2, armor=10)
HIGH, LOW, ONES, DODGE, WILL = [5, 2, 1], [2, 1, 1], [1, 1, 1], [3, 6], [4, 2]
NEAR = {"distance_m": 20}
FLESH, DEEP = "Victim takes a Flesh Wound", "Victim takes a Deep Wound"


def hit(margin, damage, wound):
    return {"outcome": "success", "targets": [{"margin": margin, "damage": damage, "wound": wound}]}


WORKED = [
    ("danger-sense.maintain", [], {}, [], {"effects": ["Adept maintains Danger Sense: keep watch"]}),
    ("danger-sense.check", [], {"threshold": 6}, HIGH, {"total": 7, "outcome": "success"}),
    (
        "danger-sense.look-ahead",
        [],
        {"range": "10-m", "duration": "minute"},
        HIGH,
        {"threshold": 5, "effects": ["Adept maintains Danger Sense: look ahead"]},
    ),
    (
        "clairsentience",
        [],
        {"range": "1-km", "duration": "minute", "detail": "moderate"},
        HIGH,
        {"threshold": 7, "outcome": "draw", "effects": []},
    ),
    ("retrocognition", [], {"distance": "day", "duration": "minute", "detail": "moderate"}, HIGH, {"threshold": 7}),
    (
        "retrocognition",
        [],
        {"duration": "minute", "detail": "moderate", "clairsentience": True},
        HIGH,
        {"threshold": 8},
    ),
    ("retrocognition", [], {"detail": "moderate", "clairsentience": True, "range": "planet"}, HIGH, {"threshold": 9}),
    ("precognition", [], {"distance": "hour", "duration": "round"}, HIGH, {"threshold": 6, "outcome": "success"}),
    ("psychometry", [], {"detail": "moderate"}, HIGH, {"threshold": 5}),
    ("aura-reading", [person(traits=["neutral-mind"])], {"range": "2-m"}, HIGH, {"threshold": 5, "outcome": "success"}),
    ("dowsing", [], {"range": "100-m", "duration": "minute", "detail": "excellent"}, HIGH, {"threshold": 7}),
    (
        "mind-reading",
        [VICTIM],
        {"effect": "strong"},
        HIGH + HIGH + WILL,
        {"threshold": 6, "targets": [{"margin": 3, "noticed": False}]},
    ),
    (
        "mind-reading",
        [person(skills={"telepathy": 3}, CRE=1)],
        {},
        HIGH + HIGH + [6, 1, 1],
        {"outcome": "draw", "targets": [{"noticed": True}]},
    ),
    (
        "mind-reading.trick",
        [VICTIM],
        {},
        HIGH + DODGE,
        {"total": 6, "targets": [{"margin": 3}], "effects": ["Adept can read the answer as a Basic effect"]},
    ),
    ("empathy", [VICTIM], {"effect": "powerful"}, HIGH + LOW + WILL, {"threshold": 6, "outcome": "draw"}),
    ("empathic-projection", [VICTIM], {}, HIGH + HIGH + WILL + [4, 1], {"threshold": 5, "outcome": "failure"}),
    (
        "empathic-projection",
        [VICTIM],
        {"already_felt": 1},
        HIGH + HIGH + WILL + [4, 1],
        {"outcome": "success", "effects": ["Victim acts on the feeling"]},
    ),
    ("mental-communication", [VICTIM], {"effect": "poor", "people": 5}, HIGH, {"threshold": 6, "outcome": "success"}),
    ("domination", [VICTIM], {"effect": "complete"}, HIGH, {"threshold": 8, "outcome": "failure"}),
    (
        "mental-illusion",
        [VICTIM],
        {"senses": 2, "intensity": "intense"},
        HIGH + HIGH + WILL,
        {"threshold": 6, "effects": []},
    ),
    (
        "mental-illusion",
        [VICTIM],
        {"shock": 5},
        HIGH + HIGH + WILL + [5, 1],
        {"threshold": 5, "effects": ["Victim is knocked out"]},
    ),
    (
        "locate-mind",
        [VICTIM],
        {"effect": "strong", "range": "touch", "duration": "round", "willing": True},
        HIGH,
        {"effects": ["Adept maintains Locate Mind (can aim by it)"]},
    ),
    ("psionic-surgery", [VICTIM], {"duration": "week", "range": "touch", "effect": "strong"}, HIGH, {"threshold": 8}),
    (
        "mental-stun",
        [VICTIM],
        {"willing": True, "duration": "minute"},
        HIGH + HIGH + WILL,
        hit(3, 36, "deep") | {"effects": ["Victim is stunned for a minute: a Deep Wound"]},
    ),
    ("telekinesis.strike", [VICTIM], NEAR, HIGH + DODGE, hit(5, 40, "deep") | {"strength": 8, "effects": [DEEP]}),
    ("telekinesis.strike", [CAR], NEAR, HIGH, hit(5, 40, "light") | {"effects": ["Car takes Light Damage"]}),
    ("telekinesis.strike", [CAR], NEAR, [4, 1, 1], hit(4, 32, "stopped") | {"effects": []}),
    (
        "telekinesis.strike",
        [CAR | {"driver": person(skills={"pilot:Ground": 1}, AGI=2)}],
        NEAR,
        [*HIGH, 5],
        hit(1, 8, "stopped"),
    ),
    ("telekinesis.move", [], NEAR | {"size": 5, "objects": 3}, HIGH, {"threshold": 7, "speed_m": 8}),
    ("telekinesis.move", [VICTIM, HUT], NEAR, HIGH + DODGE, {"targets": [{"margin": 4}, {"margin": 5}]}),
    ("telekinesis.fly", [], {}, HIGH, {"speed_m": 64}),
    ("telekinesis.throw", [], NEAR, [5, 3], {"throwing_strength": 5, "total": 6, "outcome": "success"}),
    ("telekinesis.throw", [VICTIM], NEAR | {"multiplier": 5}, [6, 5, *DODGE], hit(5, 50, "death")),
    ("telekinesis.catch", [], {"attack_total": 9}, [6, 5], {"total": 8, "outcome": "failure"}),
    (
        "telekinesis.skill",
        [],
        NEAR | {"skill": "sleight-of-hand"},
        [5, 2],
        {"total": 5, "strength": 5, "outcome": "draw"},
    ),
    ("biokinesis.harm", [VICTIM], NEAR, [*HIGH, 6, 1], hit(2, 16, "flesh") | {"effects": [FLESH]}),
    ("biokinesis.first-aid", [VICTIM], NEAR | {"threshold": 8}, HIGH, {"total": 9, "outcome": "success"}),
    (
        "biokinesis.surgery",
        [VICTIM],
        NEAR,
        HIGH,
        {"total": 9, "effects": ["Victim recovers under Constant Medical Aid"]},
    ),
    ("biokinesis.purge", [VICTIM], NEAR | {"potency": 11}, HIGH, {"outcome": "failure", "potency_left": 3}),
    ("biokinesis.purge", [VICTIM], NEAR | {"potency": 7}, HIGH, {"outcome": "success", "potency_left": 0}),
    (
        "biokinesis.bodysculpt",
        [VICTIM],
        NEAR | {"extent": "radical"},
        HIGH,
        {"total": 8, "effects": ["Victim has had a bodysculpting treatment"]},
    ),
    ("electrokinesis.lightning", [VICTIM], NEAR, HIGH + DODGE + WILL, {"intensity": 13, "effects": [DEEP]}),
    ("electrokinesis.dampen", [CAR, CAR], NEAR, HIGH, {"total": 7, "effects": ["Car is shut down"] * 2}),
    ("electrokinesis.dampen", [CAR, CAR, CAR], NEAR, HIGH, {"total": 6, "outcome": "immune", "effects": []}),
    ("electrokinesis.dampen-attack", [], NEAR | {"intensity": 20}, HIGH, {"intensity_left": 4}),
    ("electrokinesis.dampen-haywire", [], {"rating": 12}, [], {"rating_left": 4}),
    ("electrokinesis.generate", [], NEAR, HIGH, {"intensity": 16, "vehicle_size": 8}),
    ("electrokinesis.operate", [], NEAR | {"threshold": 8}, HIGH, {"outcome": "draw"}),
    ("electrokinesis.computers", [], NEAR | {"security_modifier": 1}, HIGH + WILL, {"targets": [{"margin": 3}]}),
    ("pyrokinesis.ignite", [VICTIM], NEAR, HIGH + DODGE + [1, 1], hit(5, 13, "flesh")),
    ("pyrokinesis.ignite", [VICTIM], NEAR, HIGH + DODGE + [6, 6], hit(5, 78, "death")),
    ("pyrokinesis.douse", [], NEAR | {"intensity": 30}, HIGH, {"intensity_left": 14}),
    ("pyrokinesis.direct", [], NEAR | {"threshold": 9}, HIGH, {"outcome": "failure"}),
    ("cryokinesis.freeze", [VICTIM], NEAR | {"insulation": "space-suit"}, HIGH + DODGE + [2, 1], hit(2, 20, "flesh")),
    ("cryokinesis.freeze", [CAR | {"protections": ["space"]}], NEAR, HIGH, {"outcome": "immune"}),
    ("cryokinesis.lower-temperature", [], NEAR | {"volume_m3": 30}, HIGH, {"degrees": 21.33}),
    ("mechakinesis.operate", [], NEAR | {"vehicle": True}, HIGH, {"outcome": "success"}),
    (
        "mechakinesis.disassemble",
        [CAR],
        NEAR,
        LOW,
        hit(2, 16, "overkill") | {"effects": ["Car is destroyed by Overkill"]},
    ),
    (
        "mechakinesis.disassemble",
        [CAR | {"armor": 17}],
        NEAR,
        LOW,
        {"effects": ["Car gains a Lemon Die, to be rolled at once"]},
    ),
    ("mechakinesis.assemble", [], NEAR | {"size": 2}, HIGH, {"size_per_hour": 0.8, "hours": 2.5}),
    ("mechakinesis.repair", [], {"repair_points": 7}, [], {"repair_points": 70}),
    ("teleportation.jump", [], {"mass_kg": 160}, HIGH, {"base_range_m": 4, "safe_range_m": 32}),
    ("teleportation.jump", [], {"distance_m": 64}, HIGH, {"outcome": "success", "travelled_m": 64}),
    ("teleportation.jump", [], {"distance_m": 65, "if_short": "stay"}, HIGH, {"outcome": "failure", "travelled_m": 0}),
    ("teleportation.jump", [], {"distance_m": 99, "blind": True, "if_short": "stay"}, HIGH, {"travelled_m": 64}),
    ("teleportation.jump", [], {"distance_m": 5}, ONES, {"outcome": "failure", "fumble": True, "travelled_m": 0}),
    ("teleportation.jump", [], {"distance_m": 5, "blind": True}, [*ONES, 4], {"travelled_m": 32}),
    ("teleportation.jump", [], {"distance_m": 5, "blind": True}, [*ONES, 1], {"travelled_m": 0}),
    ("teleportation.jump", [], {"boost_dice": 2}, [5, 3, 1], {"total": 8, "safe_range_m": 192}),
    ("teleportation.jump", [], {"boost_dice": 2}, [5, 1, 1], {"fumble": False, "safe_range_m": 64}),
    (
        "teleportation.jump",
        [],
        {"boost_dice": 2, "distance_m": 500},
        [1, 3, 1],
        {"outcome": "failure", "travelled_m": 96},
    ),
    ("teleportation.jump", [], {"boost_dice": 4}, [], {"outcome": "refused"}),
    ("teleportation.jump", [], {"boost_dice": 3}, [5, 2, 4, 1, 1], {"total": 5, "safe_range_m": 8 * 5 * 4}),
    ("teleportation.jump", [], {"boost_dice": 1, "distance_m": 10, "blind": True}, [1, 1, 6, 5], {"travelled_m": 40}),
    ("teleportation.dodge", [], {"attack_total": 2}, ONES, {"total": 4, "outcome": "failure"}),
    ("teleportation.into-object", [], {"modifier": 9}, [1, 1], {"outcome": "failure", "effects": ["Adept is killed"]}),
    (
        "mechakinesis.disassemble",
        [HUT | {"armor": 240}],
        NEAR,
        LOW,
        hit(3, 24, "light") | {"effects": ["Hut takes Light Damage"]},
    ),
    ("hydrokinesis.pressure", [VICTIM], NEAR | {"modifier": -5}, LOW, {"outcome": "draw", "effects": []}),
    ("teleportation.dodge", [], {}, HIGH, {"effects": ["Adept will meet the next attack with 8"]}),
    ("teleportation.into-object", [], {}, [6, 1], {"effects": ["Adept takes a Flesh Wound"]}),
    ("teleportation.into-object", [], {}, [5, 1], {"effects": ["Adept takes a Deep Wound"]}),
    ("teleportation.into-object", [], {}, [1, 1], {"effects": ["Adept is killed"]}),
    ("teleportation.into-object", [], {"solid": True}, [], {"effects": ["Adept is killed"]}),
    ("force-fields.screen", [], NEAR, HIGH, {"absorbs": 64, "area_m2": 8}),
    ("force-fields.barrier", [], NEAR, LOW, {"absorbs": 40, "area_m2": 8}),
    ("hydrokinesis.animate", [VICTIM], NEAR, LOW + DODGE, hit(2, 16, "flesh") | {"tons": 8}),
    ("hydrokinesis.pressure", [], NEAR | {"volume_m3": 20}, HIGH, {"kpa": 32}),
    ("hydrokinesis.pressure", [CAR | {"protections": ["vacuum"]}], NEAR, HIGH, {"outcome": "immune"}),
    (
        "hydrokinesis.pressure",
        [CAR | {"protections": ["vacuum"]}],
        NEAR | {"direction": "raise"},
        HIGH,
        {"outcome": "success"},
    ),
    ("hydrokinesis.condense", [], NEAR | {"threshold": 7}, HIGH, {"outcome": "success"}),
    (
        "geokinesis.pit",
        [VICTIM],
        NEAR | {"tons": 21, "material": "soft-stone"},
        HIGH + LOW + DODGE,
        {"threshold": 8, "effects": ["Victim falls into the pit"]},
    ),
    (
        "geokinesis.wall",
        [],
        NEAR | {"material": "sand", "attack_total": 6},
        HIGH + LOW,
        {"threshold": 1, "outcome": "failure"},
    ),
    ("geokinesis.crush", [VICTIM], NEAR, LOW + HIGH + DODGE, hit(5, 40, "deep") | {"threshold": 2, "total": 5}),
    (
        "geokinesis.crush",
        [VICTIM],
        NEAR | {"tons": 30, "material": "hard-stone"},
        HIGH,
        {"threshold": 9, "outcome": "failure"},
    ),
    ("geokinesis.build", [], NEAR | {"work": "sculpture", "threshold": 5}, HIGH + LOW, {"outcome": "draw"}),
    ("geokinesis.damage-structure", [HUT], NEAR, HIGH + LOW, {"structural_damage": 40}),
    ("geokinesis.damage-structure", [CAR], NEAR, [], {"outcome": "refused"}),
    ("geokinesis.quake", [VICTIM], NEAR, HIGH + HIGH, {"penalty": 2}),
]


@pytest.mark.parametrize(("action", "targets", "options", "dice", "expected"), WORKED, ids=[row[0] for row in WORKED])
def test_worked(action, targets, options, dice, expected):
    staged = scene(ADEPT, action, *targets, dice=dice) | {"options": options}
    assert holds(offline.resolve(staged).data, expected) == expected


def test_every_effect_is_worked():
    assert {row[0] for row in WORKED} == set(POWERS)


def kinetic(*powers, skills=None, traits=(), **more):
    return person("K", {"psychokinesis": (3, *powers), **(skills or {})}, traits, WIL=2, **more)


@pytest.mark.parametrize(
    ("action", "skills", "options", "strength"),
    [
        ("electrokinesis.generate", {"natural-sciences:Physical Sciences": 2}, {}, 7),
        ("electrokinesis.generate", {"natural-sciences": 1, "natural-sciences:Biology": 3}, {}, 6),
        ("electrokinesis.generate", {"natural-sciences:Biology": 3, "technical-sciences": 3}, {}, None),
        ("electrokinesis.operate", {"technical-sciences:electronics": 3, "pilot:Air": 1}, {"vehicle": True}, 6),
        ("electrokinesis.operate", {"technical-sciences:electronics": 3}, {"vehicle": True}, None),
        ("electrokinesis.computers", {"technical-sciences:Electronics": 3}, {}, None),
        ("biokinesis.first-aid", {"natural-sciences": 3, "medicine": 2}, {}, 7),
        ("biokinesis.first-aid", {"natural-sciences": 3}, {}, None),
        ("mechakinesis.assemble", {"technical-sciences:Computer": 1, "tinker": 2}, {}, 7),
        ("mechakinesis.assemble", {"technical-sciences:Mechanics": 3}, {"electronics": True}, None),
        ("geokinesis.build", {"natural-sciences": 3}, {"work": "sculpture"}, None),
        ("telekinesis.skill", {"sleight-of-hand": 2}, {"skill": "sleight-of-hand"}, 7),
    ],
)
def test_further_skills_cap_or_bar_an_effect(action, skills, options, strength):
    result = offline.resolve(
        scene(kinetic(action.partition(".")[0], skills=skills), action) | {"options": options}
    ).data
    assert (result.get("strength"), result["outcome"] == "refused") == (strength, strength is None)


@pytest.mark.parametrize(
    ("metres", "total"), [(10, 9), (10.5, 8), (40, 8), (41, 7), (80, 7), (160, 6), (320, 5), (321, None)]
)
def test_range_bands_include_their_ends(metres, total):
    assert resolve(ADEPT, "pyrokinesis.direct", dice=HIGH, distance_m=metres).get("total") == total


def test_the_texts_range_bands_in_hexes():
    ends = list(psionics.band_ends(7).values())
    assert ends == [35, 70, 140, 280]
    assert [psionics.in_hexes(metres, 10) for metres in ends] == [4, 7, 14, 28]
    assert [psionics.in_hexes(metres, 50) for metres in ends] == [1, 1, 3, 6]


def test_exhaustion_and_uncontrolled_lower_the_level_until_it_cannot_be_used():
    flaws = ["psionic-exhaustion", {"id": "uncontrolled-psionics", "skills": ["psychokinesis"]}]

    def fly(steps, **options):
        return resolve(
            kinetic("telekinesis", traits=flaws, state={"exhaustion": {"psychokinesis": steps}}),
            "telekinesis.fly",
            **options,
        )

    assert [fly(steps).get("strength") for steps in (0, 1, 2)] == [6, 5, None]
    assert fly(2, spontaneous=True)["strength"] == 6


def test_two_rolls_cost_one_exhaustion_and_each_fumble_its_feedback():
    flawed = every_power(traits=["psionic-exhaustion", "psionic-feedback"], WIL=2)
    effects = resolve(flawed, "geokinesis.crush", VICTIM, dice=ONES + ONES + [6, 6])["effects"]
    assert effects == [
        "Adept loses a level of Psychokinesis until a rest",
        *["Adept takes a Flesh Wound from Feedback"] * 2,
    ]


def test_positive_psyche_eases_only_what_passes_or_fails():
    serene = every_power(traits=["positive-psyche"], PSY=2, **STATS)
    assert holds(
        resolve(serene, "mental-stun", VICTIM, dice=LOW + HIGH + WILL), {"threshold": 3, "targets": [{"damage": 36}]}
    ) == {"threshold": 3, "targets": [{"damage": 36}]}
    assert resolve(serene, "telekinesis.strike", HUT, dice=HIGH, **NEAR)["targets"][0]["margin"] == 6
    assert resolve(serene, "telekinesis.move", HUT, dice=HIGH, **NEAR)["targets"][0]["margin"] == 8
    assert resolve(serene, "geokinesis.quake", material="sand")["threshold"] == 0


def test_synergy_takes_the_best_level_and_attribute():
    leader = person("Leader", {"psychokinesis": (1, "telekinesis")}, ["psionic-synergy"], WIL=3)
    partner = person("Partner", {"psychokinesis": (3, "telekinesis")}, ["psionic-synergy", "psionic-feedback"])
    result = resolve(leader, "telekinesis.fly", dice=ONES, partners=[partner])
    assert (result["strength"], result["total"]) == (3 + 3 + 3, 1 + 3 + 1 + 1)
    assert "Partner takes a Flesh Wound from Feedback" in result["effects"]
    assert "Psionic Synergy" in resolve(leader, "telekinesis.fly", partners=[kinetic("telekinesis")])["reason"]


def test_boosters():
    rig = CAR | {"boosters": {"sensitivity": 10, "telepathy": 9, "psychokinesis": 5}}
    far = resolve(ADEPT, "dowsing", dice=HIGH, vehicle=rig, range="100-km")
    assert (far["threshold"], far["total"]) == (6, 9)
    assert resolve(ADEPT, "empathy", dice=HIGH, vehicle=rig, willing=True)["total"] == 8
    cold = resolve(ADEPT, "cryokinesis.lower-temperature", dice=HIGH, vehicle=rig, distance_m=200, volume_m3=100)
    assert (cold["strength"], cold["total"], cold["degrees"]) == (40, 8, 40 * 8 / 2)
    assert resolve(ADEPT, "geokinesis.quake", vehicle=rig, tons=51)["threshold"] == 4


def test_a_screen_cuts_the_multiplier_of_all_but_telepathy():
    screened = with_conditions(VICTIM, {"kind": "screen", "amount": 5}, {"kind": "screen", "amount": 2})
    assert resolve(ADEPT, "telekinesis.strike", screened, dice=HIGH + DODGE, **NEAR)["targets"][0]["damage"] == 5 * 3
    assert (
        resolve(ADEPT, "pyrokinesis.ignite", screened, dice=HIGH + DODGE + [2, 1], **NEAR)["targets"][0]["damage"]
        == 8 * 2
    )
    assert resolve(ADEPT, "mental-stun", screened, dice=HIGH + HIGH + WILL)["targets"][0]["damage"] == 36


def test_danger_sense_stands_in_for_defense_and_cancels_surprise():
    seer = person("Seer", {"sensitivity": (1, "danger-sense")}, PER=2)
    watching = with_conditions(seer, {"kind": "maintain", "key": "danger-sense.maintain"})
    shot = {"skill": "small-arms", "surprise": 2}
    assert resolve(VICTIM, "weapon-attack", seer, dice=[6, 6, 3, 4], **shot)["targets"][0]["margin"] == 6 - (3 - 2)
    assert resolve(VICTIM, "weapon-attack", watching, dice=[6, 6, 3], **shot)["targets"][0]["margin"] == 6 - (3 + 2 + 1)


def test_weapons():
    shooter = person(
        "S", {"small-arms": (2, "Pistols"), "sensitivity": (1, "clairsentience"), "melee": 2}, AGI=1, BLD=1, FIT=2
    )
    shot = resolve(
        shooter,
        "weapon-attack",
        VICTIM,
        dice=[6, 6, *DODGE],
        multiplier=15,
        range="long",
        specialized=True,
        clairsentience=True,
    )
    assert (shot["total"], shot["targets"][0]["damage"]) == (7 + 1 + 1 - 2 - 1, 45)
    stab = resolve(shooter, "close-attack", VICTIM, dice=[4, 1, *DODGE], skill="melee", weapon=3)
    assert stab["targets"][0]["damage"] == 2 * (3 + 1 + 1 + 2 + 3)


@pytest.mark.parametrize(
    ("face", "rating", "outcome"), [(3, 2, "success"), (2, 2, "failure"), (6, 0, "immune"), (1, 5, "success")]
)
def test_notice_against_obvious_psionics(face, rating, outcome):
    suspect = person(traits=[{"id": "obvious-psionics", "rating": rating}] if rating else [])
    assert resolve(person(skills={"notice": 1}), "spot-psionic", suspect, dice=[face])["outcome"] == outcome


def test_modifiers_of_a_plain_roll():
    stunned = [{"kind": "stun", "amount": 2}, {"kind": "quake", "amount": 1}]
    hurt = person(skills={"stealth": 1}, AGI=1, emergency_dice=2, state={"flesh_wounds": 1, "conditions": stunned})
    assert resolve(hurt, "skill-roll", dice=[2, 6, 6], emergency_dice=2, extra_actions=1)["total"] == 7 + 1 - 2 - 1 - 1
    assert resolve(hurt, "skill-roll", dice=[1], modifier=-5)["total"] == 0
    assert "2 emergency dice left" in resolve(hurt, "skill-roll", emergency_dice=3)["reason"]
    assert "only a skilled roll" in resolve(hurt, "skill-roll", skill="notice", emergency_dice=1)["reason"]


def test_house_rules():
    assert (
        resolve(ADEPT, "psychometry", dice=HIGH, detail="excellent", rules={"draws_succeed": True})["outcome"]
        == "success"
    )
    assert resolve(ADEPT, "empathy", VICTIM, dice=HIGH + LOW + WILL, rules={"draws_succeed": True})["outcome"] == "draw"
    assert resolve(ADEPT, "psychometry", rules={"tables": {"detail": {"fuzzy": 6}}})["threshold"] == 6


def test_a_high_rating_of_obvious_psionics_can_still_be_missed():
    blatant = person(traits=[{"id": "obvious-psionics", "rating": 5}])
    assert resolve(person(PER=-2), "spot-psionic", blatant, dice=[1, 3])["outcome"] == "failure"


def test_who_is_out_does_not_dodge_drive_or_boost():
    ace = person(skills={"defense": 4, "pilot": 4}, AGI=3)
    out, dead = (with_conditions(ace, {"kind": kind}) for kind in ("unconscious", "dead"))
    still = [out, CAR | {"driver": dead}, with_conditions(CAR | {"driver": ace}, {"kind": "shut-down"})]
    assert [resolve(ADEPT, "telekinesis.strike", t, dice=HIGH, **NEAR)["targets"][0]["margin"] for t in still] == [
        8,
        5,
        5,
    ]
    assert "needs a living mind" in resolve(ADEPT, "domination", dead)["reason"]
    wreck = with_conditions(CAR | {"boosters": {"psychokinesis": 10}}, {"kind": "dead"})
    assert resolve(ADEPT, "telekinesis.fly", vehicle=wreck)["strength"] == 8


def test_a_poor_readied_defence_does_not_take_the_place_of_health():
    readied = with_conditions(VICTIM, {"kind": "readied", "amount": 2})
    assert resolve(ADEPT, "biokinesis.harm", readied, dice=[*HIGH, 6, 1], **NEAR)["targets"][0]["margin"] == 2


def test_extra_actions_are_counted_once_however_they_are_told():
    busy = with_conditions(person(skills={"notice": 2}), {"kind": "acted"})
    assert [resolve(busy, "skill-roll", dice=[4, 4], extra_actions=n)["total"] for n in range(3)] == [4, 3, 2]
    shots = [resolve(busy, "weapon-attack", VICTIM, dice=[4, 4, 6, 6], extra_actions=n) for n in range(3)]
    assert [shot["total"] for shot in shots] == [3, 3, 2]


def test_each_in_a_synergy_is_capped_by_their_own_skill_and_pays_their_own_costs():
    deft = person("Deft", {"psychokinesis": (1, "telekinesis"), "sleight-of-hand": 3}, ["psionic-synergy"])
    strong = kinetic("telekinesis", traits=["psionic-synergy"])
    assert resolve(deft, "telekinesis.skill", partners=[strong], skill="sleight-of-hand")["strength"] == 2 + 1 + 3
    seer = every_power("Seer", traits=["psionic-synergy", "psionic-exhaustion"])
    watching = with_conditions(seer | {"name": "Watcher"}, {"kind": "maintain", "key": "danger-sense.maintain"})
    assert (
        "Seer loses a level of Sensitivity until a rest"
        in resolve(watching, "danger-sense.check", partners=[seer])["effects"]
    )


@pytest.mark.parametrize(
    ("power", "skills", "summary"),
    [
        ("biokinesis.surgery", {}, ""),
        ("biokinesis.surgery", {"medicine": 2}, "Capped at level 2"),
        ("biokinesis.surgery", {"medicine": 0}, "Needs Medicine"),
        ("telekinesis.throw", {}, "Unskilled without Throwing"),
        ("mind-reading", {"medicine": 1}, ""),
    ],
)
def test_a_power_says_what_holds_it_below_its_skill(power, skills, summary):
    assert POWERS[power].summary(sheet(every_power(skills=skills)), Rules()) == summary
