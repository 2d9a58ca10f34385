"""General rules against special states, kinds of target and kinds of harm.

The figures are those of test_powers.py: on HIGH, the adept's Psychokinesis at 20 m totals 8 with Strength 8, and the
other two skills total 7.
"""

from fractions import Fraction

import pytest

from psiweb import offline
from rules.dice import GivenDice
from rules.games import GAMES
from rules.silhouette.powers import POWERS
from rules.silhouette.skills import PSIONIC_SKILLS
from tests.rules.scenes import plan, resolve, scene, with_conditions
from tests.rules.test_powers import ADEPT, CAR, DODGE, HIGH, HUT, NEAR, STATS, VICTIM, WILL, WORKED
from tests.sheets import bot, every_power, morph, person, sheet

WATCHING = {"kind": "maintain", "key": "danger-sense.maintain"}
LATENT = ADEPT | {"traits": [{"id": "latent-psionic-power", "skills": list(PSIONIC_SKILLS)}]}
NOT_PSIONIC = ("mind-reading.trick", "teleportation.into-object")
USES = {row[0]: row for row in WORKED if row[4].get("outcome") != "refused" and row[0] not in NOT_PSIONIC}
ONE_MIND = [id for id, action in POWERS.items() if action.group == "Telepathy" and "." not in id]
ONE_MIND.remove("mental-communication")


def margin(actor, action, target, dice, **options):
    return resolve(actor, action, target, dice=dice, **options)["targets"][0]["margin"]


@pytest.mark.parametrize("action", USES)
def test_every_barred_or_latent_power_is_a_breach_that_the_gm_can_wave_through(action):
    _, targets, options, _, _ = USES[action]
    barred = {"barred": {action.partition(".")[0]: True}}
    for actor, rules, cause in ((ADEPT, barred, "is barred"), (LATENT, {}, "still Latent")):

        def attempt(actor=actor, rules=rules, **more):
            return offline.resolve(scene(actor, action, *targets, rules=rules) | {"options": options | more}).data

        assert cause in attempt()["reason"]
        assert cause in attempt(spontaneous=True)["reason"]
        assert attempt(waive=True)["outcome"] != "refused"
        assert "Adept is waved through by the GM" in attempt(with_conditions(actor, {"kind": "waiver"}))["effects"]


def test_a_barred_power_cannot_come_in_by_the_side():
    rules = {"barred": {"clairsentience": True, "danger-sense": True}}
    refusals = [
        resolve(ADEPT, "precognition", clairsentience=True, rules=rules),
        resolve(ADEPT, "weapon-attack", VICTIM, clairsentience=True, rules=rules),
        resolve(with_conditions(ADEPT, WATCHING), "danger-sense.check", rules=rules),
    ]
    assert all("is barred" in refusal["reason"] for refusal in refusals)


def test_latent_telepathy_neither_resists_nor_notices():
    """Willpower's two dice show 4 + 2."""
    result = resolve(ADEPT, "empathy", LATENT, dice=HIGH + HIGH + WILL)["targets"][0]
    assert (result["margin"], result["noticed"]) == (7 - 6, False)


@pytest.mark.parametrize("action", ONE_MIND)
def test_telepathy_reaches_exactly_one_mind(action):
    assert "at most 1 target" in resolve(ADEPT, action, VICTIM, VICTIM)["reason"]
    assert resolve(ADEPT, action)["reason"] == "Choose a target."
    assert resolve(ADEPT, action, VICTIM, VICTIM, rules={"several_minds": True})["outcome"] != "refused"


def test_an_unwilling_link_needs_a_mind_to_resist_it():
    assert resolve(ADEPT, "mental-communication", willing=False)["reason"] == "Choose a target."


def test_further_minds_raise_the_effect_factor_and_nothing_else():
    """Basic 4 + 2 is 6, and sight at 3 is too far below to add. The multiplier stays 12, and the WIL test 4."""
    minds, rules = [VICTIM] * 3, {"several_minds": True}
    stun = resolve(ADEPT, "mental-stun", *minds, dice=HIGH + HIGH + WILL * 3, rules=rules)
    assert (stun["threshold"], [target["damage"] for target in stun["targets"]]) == (6, [3 * 12] * 3)
    feeling = resolve(ADEPT, "empathic-projection", *minds, dice=HIGH + HIGH + WILL * 6, rules=rules)
    assert feeling["outcome"] == "failure"
    assert resolve(ADEPT, "mental-communication", *minds, rules=rules)["threshold"] == 6


def test_a_stun_too_weak_to_wound_is_still_noticed():
    (target,) = resolve(ADEPT, "mental-stun", VICTIM, dice=[*HIGH, *HIGH, 6, 1])["targets"]
    assert (target["damage"], target["wound"], target["noticed"]) == (12, "none", True)


@pytest.mark.parametrize(
    ("target", "dice", "defence"),
    [
        (VICTIM, DODGE, 3),
        (with_conditions(VICTIM, {"kind": "unconscious"}), [], 0),
        (with_conditions(VICTIM, {"kind": "stun", "amount": 5}), [], 0),
        (with_conditions(VICTIM, {"kind": "readied", "amount": 4}), [], 4),
        (HUT, [], 2),
        (CAR | {"driver": VICTIM}, DODGE, 3),
    ],
)
def test_what_is_no_effort_of_the_targets_counts_in_every_state(target, dice, defence):
    assert margin(ADEPT, "cryokinesis.freeze", target, [*HIGH, *dice, 1, 1], insulation="arctic", **NEAR) == 6 - defence
    assert margin(ADEPT, "telekinesis.move", target, HIGH + dice, objects=3, **NEAR) == 6 - defence


def test_surprise_lowers_a_dodge_and_never_a_health_test():
    """Defense 3 averages 5.04 and Health 4.5, so a surprise of 1 makes Health the better."""
    nimble = person(skills={"defense": 3})
    assert margin(ADEPT, "biokinesis.harm", nimble, [*HIGH, 4, 1, 1], **NEAR) == 4
    assert margin(ADEPT, "biokinesis.harm", nimble, [*HIGH, 4, 1], surprise=1, **NEAR) == 4
    out = with_conditions(nimble, {"kind": "unconscious"}, {"kind": "readied", "amount": 9})
    assert margin(ADEPT, "biokinesis.harm", out, [*HIGH, 4, 1], surprise=3, **NEAR) == 4


def test_a_readied_defence_stands_in_only_where_it_is_better():
    walled = with_conditions(person(skills={"defense": 2}), {"kind": "readied", "amount": 4})
    assert margin(ADEPT, "telekinesis.strike", walled, [*HIGH, 6, 1], **NEAR) == 2
    assert margin(ADEPT, "telekinesis.strike", walled, HIGH, surprise=1, **NEAR) == 4


def test_danger_sense_guards_a_driver_from_surprise():
    seer = person(skills={"sensitivity": (1, "danger-sense")})
    cars = [CAR | {"driver": driver} for driver in (seer, with_conditions(seer, WATCHING))]
    assert [margin(ADEPT, "telekinesis.strike", car, HIGH + DODGE, surprise=2, **NEAR) for car in cars] == [7, 5]


def test_danger_sense_that_went_off_by_itself_stays_at_full_level():
    flaw = {"id": "uncontrolled-psionics", "skills": ["sensitivity"]}
    seer = person("Seer", {"sensitivity": (1, "danger-sense")}, [flaw], PER=2)
    (effect,) = plan(seer, "danger-sense.maintain", spontaneous=True).effects
    watching = with_conditions(seer, *(condition.model_dump() for condition in effect.start))
    assert margin(ADEPT, "telekinesis.strike", watching, [*HIGH, 4], surprise=3, **NEAR) == 8 - (4 + 2 + 1)
    assert resolve(watching, "danger-sense.check", dice=[4])["total"] == 7
    willed = with_conditions(seer, WATCHING)
    assert margin(ADEPT, "telekinesis.strike", willed, HIGH + DODGE, surprise=3, **NEAR) == 8


def test_a_driven_vehicle_is_lifted_only_past_both_its_size_and_its_driver():
    def truck(size):
        return person("Truck", kind="vehicle", size=size, driver=person(skills={"pilot": 1}))

    results = [resolve(ADEPT, "telekinesis.move", truck(s), dice=[*HIGH, 5], **NEAR)["targets"][0] for s in (2, 8, 20)]
    assert [(r["outcome"], r["margin"]) for r in results] == [("success", 3), ("draw", 0), ("failure", -12)]
    # Size 8 needs a six among three dice, and the driver's one die cannot reach 9.
    assert plan(ADEPT, "telekinesis.move", truck(8), **NEAR).odds().success == Fraction(91, 216)


@pytest.mark.parametrize(
    ("action", "target"),
    [
        *((id, t) for id, action in POWERS.items() if action.tactics(sheet(ADEPT)) for t in (VICTIM, CAR, HUT)),
        *((id, t) for id in ("weapon-attack", "close-attack", "telekinesis.throw") for t in (VICTIM, CAR, HUT)),
        ("geokinesis.damage-structure", HUT),
    ],
    ids=lambda value: value if isinstance(value, str) else value["name"],
)
def test_a_strong_screen_stops_every_harm_but_telepathy(action, target):
    screened = with_conditions(target, {"kind": "screen", "amount": 500})
    result = resolve(ADEPT, action, screened, modifier=20)
    if result["outcome"] == "refused":
        assert "cannot be the target" in result["reason"]
    else:
        harmed = bool(result["targets"][0].get("damage") or result.get("intensity"))
        assert (result["outcome"], harmed) == ("success", action == "mental-stun")
        assert not any("Lemon" in effect for effect in result["effects"])


def test_a_structure_crumbles_by_what_gets_through_the_screen_in_each_round():
    """A roll of 8 × Strength 8 is 64, and a screen of 5 leaves 8 × 3."""
    screen = {"kind": "screen", "amount": 5}
    shaken = plan(ADEPT, "geokinesis.damage-structure", with_conditions(HUT, screen), **NEAR)
    result = shaken.resolve(GivenDice(HIGH + HIGH))
    crumbling = next(c for effect in result.effects for c in effect.start if c.kind == "crumbling").model_dump()

    def next_round(*conditions):
        hut = sheet(with_conditions(HUT, crumbling, *conditions))
        game = GAMES["silhouette"]
        harm = game.ongoing_harm(hut, hut.conditions, 6, game.rules_type(), GivenDice([]))
        return [effect.text for effect in harm.effects]

    assert (result.verdicts[0].damage, next_round(screen), next_round()) == (
        24,
        ["takes Heavy Damage"],
        ["is destroyed by Overkill"],
    )


def test_the_dead_have_no_body_to_mend_and_no_aura():
    dead = with_conditions(VICTIM, {"kind": "dead"})
    for action in ("biokinesis.harm", "biokinesis.first-aid", "aura-reading"):
        assert "Victim is dead" in resolve(ADEPT, action, dead)["reason"]
    assert "no state to be talked to" in resolve(ADEPT, "mind-reading.trick", dead)["reason"]


def test_a_partner_spends_an_action_and_makes_an_effort_even_if_the_leader_does_not():
    fighting = with_conditions(every_power(traits=["psionic-synergy"]), {"kind": "encounter"})
    costs = plan(fighting, "telekinesis.fly", partners=[fighting]).costs
    assert [(cost.target, cost.start[0].kind) for cost in costs] == [("actor", "acted"), ("partner 1", "acted")]
    out = with_conditions(fighting, {"kind": "unconscious"})
    assert "unconscious" in resolve(fighting, "telekinesis.fly", partners=[out], spontaneous=True)["reason"]


def test_a_booster_helps_against_haywire():
    rig = CAR | {"boosters": {"psychokinesis": 3}}
    assert resolve(ADEPT, "electrokinesis.dampen-haywire", vehicle=rig, rating=30)["rating_left"] == 30 - 8 * 3


@pytest.mark.parametrize("action", ["clairsentience", "psychometry", "retrocognition"])
@pytest.mark.parametrize("detail", ["fuzzy", "moderate", "excellent"])
def test_a_booster_never_raises_a_threshold(action, detail):
    more = {"clairsentience": True, "waive": True} if action == "retrocognition" else {}
    for row in ("2-m", "100-m", "10-km", "1000-km", "planet"):
        options = {"range": row, "duration": "minute", "detail": detail} | more
        rigs = (None, CAR | {"boosters": {"sensitivity": 10}}, CAR | {"boosters": {"sensitivity": 100}})
        thresholds = [plan(ADEPT, action, vehicle=rig, **options).threshold.value for rig in rigs]
        assert thresholds == sorted(thresholds, reverse=True)


def test_each_row_shows_its_boosted_reach():
    working = resolve(ADEPT, "dowsing", vehicle=CAR | {"boosters": {"sensitivity": 5}})["working"]
    assert "100 m reaches 500 m, 1 km reaches 5 km" in working[0]


def test_telekinesis_in_place_of_a_skill_is_capped_by_it():
    handy = every_power(skills={"throwing": 2, "defense": 1}, **STATS)
    assert [resolve(handy, f"telekinesis.{effect}")["strength"] for effect in ("throw", "catch")] == [7, 6]


def test_emergency_dice_cannot_join_a_jump_with_every_die_set_aside():
    rich = ADEPT | {"emergency_dice": 3}
    assert "only a skilled roll" in resolve(rich, "teleportation.jump", boost_dice=3, emergency_dice=1)["reason"]


def test_what_the_text_does_not_say_is_marked_as_a_ruling():
    def origins(game, words):
        articles = GAMES[game].articles(GAMES[game].rules_type())
        return {origin for article in articles for origin, text in article.parts if words in text}

    assert origins("silhouette", "Natural Sciences 1 or Technical Sciences 1") == {"ruling"}
    assert origins("silhouette", "knows of the attempt") == {"ruling"}
    assert (origins("psi-morphs", "semiboss or a boss"), origins("psi-morphs", "boss may take")) == (set(), {"ruling"})


def test_conditions_count_for_99_at_most():
    """Psi Energy against the bot is 2 + 1, and Fox has 6 dice."""
    walled = with_conditions(bot(), {"kind": "defense", "amount": 30_000})
    swollen = with_conditions(morph(), {"kind": "points", "key": "all", "amount": 10**7})
    result = resolve(swollen, "standard-psi-energy-attack", walled, rules={"bonuses_change": "dice"})
    assert (result["difficulty"], result["pool"]) == (3 + 99, 6 + 99)


@pytest.mark.parametrize("amount", [10**7, -(10**7)])
def test_no_amount_on_a_sheet_makes_a_roll_fail_or_grow(amount):
    """Negative Exhaustion once gave ten million dice, and sums past a condition's bound raised pydantic's error."""
    kinds = ["wound", "stun", "quake", "screen", "extra-actions", "readied", "dice-spent"]
    conditions = [{"kind": kind, "amount": amount} for kind in kinds]
    conditions += [{"kind": "exhausted", "key": "psychokinesis", "amount": -(10**7)}]
    strange = with_conditions(ADEPT, *conditions * 2)
    for action in ("force-fields.screen", "pyrokinesis.ignite", "telekinesis.strike"):
        assert plan(strange, action, strange, waive=True).roll.count == 3
        assert resolve(strange, action, strange, waive=True)["total"] <= 8 + 2 + 1 + 1
    brittle = with_conditions(bot(), *[{"kind": "disjoined", "key": "attack", "amount": amount}] * 2)
    assert resolve(morph(), "standard-psi-energy-attack", brittle, dice=[9] * 6)["targets"][0]["damage"] == 6
