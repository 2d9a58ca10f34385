"""An overrule acts as the power would have, and is undone exactly.

The adept is that of tests/rules/test_powers.py, with Strength 8. The guard has armor 15, so it is wounded at 28, 40 and
65, or by a stun at 13, 25 and 50.
"""

from collections import Counter

import pytest

from characters.models import Character
from play.models import ROLLS, Entry
from tests import released
from tests.rules.test_powers import ADEPT, CAR, HIGH, HUT, NEAR, ONES, VICTIM
from tests.sheets import bot, every_power, morph, person
from tests.web.attacks import stun
from tests.web.test_campaign_files import imported

LASH = {"id": "custom-lash", "name": "Lash", "source": "psi-energy", "targets": 3, "ongoing": 2}


def conditions(table, character):
    return [(c.kind, c.amount, c.seconds) for c in table.sheet(character).conditions]


def kinds(table):
    return {ref: Counter(c.kind for c in sheet.conditions) for ref, sheet in table.state().items()}


def test_a_stun_with_changed_damage_stays_a_stun(table, dice):
    entry = stun(table, dice, duration="round")
    table.gm.do("overrule", entry, damage=60)
    assert (table.status(table.foe), conditions(table, table.foe)) == ("Unconscious", [("unconscious", 0, 6)])
    table.gm.do("overrule", entry, damage=13)
    assert conditions(table, table.foe) == [("stun", 1, 6)]
    table.gm.do("overrule", entry, result="stun-deep")
    assert conditions(table, table.foe) == [("stun", 2, 6)]
    assert table.sheet(table.foe).conditions[0].source == table.hero.ref
    assert table.gm.cards()[0].title == "Overruled"


@pytest.mark.parametrize(
    ("action", "target", "damage", "expected"),
    [
        ("pyrokinesis.ignite", person(armor=15), 28, [("wound", 1, None)]),
        ("electrokinesis.lightning", person(armor=15), 40, [("wound", 2, None)]),
        ("telekinesis.strike", CAR, 50, [("armor-lost", 1, None)]),
        ("mechakinesis.disassemble", CAR, 8, [("armor-lost", 2, None)]),
        ("mechakinesis.disassemble", CAR, 3, [("lemon-die", 1, None)]),
        ("geokinesis.damage-structure", HUT, 12, [("armor-lost", 1, None), ("crumbling", 12, None)]),
        ("geokinesis.pit", VICTIM, 13, [("in-a-pit", 0, None), ("wound", 1, None)]),
    ],
)
@pytest.mark.slow
def test_changed_damage_is_of_the_powers_own_kind(table, action, target, damage, expected):
    adept, aimed = table.add(ADEPT), table.add(target)
    entry = table.gm.roll(adept, action, aimed, modifier=20)
    before = table.state()
    overrule = table.gm.do("overrule", entry, damage=damage)
    assert conditions(table, aimed) == expected
    table.gm.do("undo", overrule)
    assert table.state() == before


def test_changed_structural_damage_ends_with_the_power(table):
    adept, hut = table.add(ADEPT), table.add(HUT)
    table.gm.do("overrule", table.gm.roll(adept, "geokinesis.damage-structure", hut, modifier=5), damage=12)
    table.gm.roll(adept, "set-wounds", dead="on")
    assert conditions(table, hut) == [("armor-lost", 1, None)]


def test_a_granted_success_is_the_narrowest_and_a_miss_throws_its_damage_dice_now(table, dice):
    """Fire of Intensity 8 + 1, times a die of 4, is 36."""
    dice(*ONES, 6)
    entry = table.gm.roll(table.add(ADEPT), "pyrokinesis.ignite", table.foe, **NEAR)
    dice(4, 2)
    overrule = table.gm.do("overrule", entry, outcome="success")
    assert (overrule.resolved.verdicts[0].damage, table.labels(table.foe)) == (36, ["Flesh Wound"])


def test_a_success_given_back_keeps_the_margin_and_the_dice_that_were_rolled(table, dice):
    dice(*HIGH, 3, 5, 1)
    entry = table.gm.roll(table.add(ADEPT), "pyrokinesis.ignite", table.foe, **NEAR)
    table.gm.do("overrule", entry, outcome="draw")
    assert table.labels(table.foe) == []
    assert table.gm.do("overrule", entry, outcome="success").resolved.verdicts[0].damage == (8 + 5) * 5


def test_a_granted_power_replaces_the_one_that_is_maintained_now(table, dice):
    adept = table.add(ADEPT)
    missed = table.gm.roll(adept, "dowsing", duration="hour", modifier=-20)
    table.gm.roll(adept, "dowsing", duration="minute", modifier=20)
    overrule = table.gm.do("overrule", missed, outcome="success")
    assert conditions(table, adept) == [("maintain", 0, 3600)]
    table.gm.do("undo", overrule)
    assert conditions(table, adept) == [("maintain", 0, 60)]


def test_what_the_dice_did_besides_the_outcome_stands(table, dice):
    """Both fumble the opposed roll, and both have Feedback."""
    table.set(harm="at-once")
    flawed = every_power(traits=["psionic-feedback", "psionic-exhaustion"], CRE=1)
    actor, target = table.add(flawed), table.add(flawed | {"name": "Other"})
    dice(*HIGH, *ONES, *ONES)
    entry = table.gm.roll(actor, "mental-stun", target, modifier=3)
    assert table.labels(target) == ["Flesh Wound", "Stun: Deep Wound"]  # 6 against 2, times 12
    table.gm.do("overrule", entry, outcome="failure")
    assert table.labels(actor) == ["Telepathy exhausted by a level", "Flesh Wound"]
    assert table.labels(target) == ["Flesh Wound"]


def test_an_overruled_test_changes_the_wound_that_follows_from_it(table, dice):
    adept = table.add(ADEPT)
    dice(1, 1)
    entry = table.gm.roll(adept, "teleportation.into-object")
    seen = [table.labels(adept)]
    for outcome in ("success", "failure"):
        table.gm.do("overrule", entry, outcome=outcome)
        seen.append(table.labels(adept))
    assert seen == [["Instant Death"], ["Flesh Wound"], ["Deep Wound"]]


def test_an_overrule_is_as_secret_as_its_roll(table):
    adept = table.add(ADEPT, table.owner)
    private = table.owner.roll(adept, "dowsing", duration="minute", modifier=-20, audience="private")
    blind = table.owner.roll(adept, "force-fields.screen", modifier=-20, audience="blind")
    for entry in (private, blind):
        table.gm.do("overrule", entry, outcome="success")
    assert (table.labels(adept), table.other.cards()) == (["Dowsing"], [])
    assert ["Maintaining Dowsing" in who.text("table") for who in (table.owner, table.other)] == [True, False]
    table.gm.do("reveal", blind)
    assert table.labels(adept) == ["Dowsing", "Force Fields: screen (8 over 8 m²)", "Screened: multipliers −8"]


def test_someone_who_has_left_play_maintains_nothing(table):
    adept = table.add(ADEPT)
    entry = table.gm.roll(adept, "force-fields.screen", table.foe, modifier=-20)
    Character.objects.filter(pk=adept.pk).update(archived=True)
    table.gm.do("overrule", entry, outcome="success")
    assert (conditions(table, adept), conditions(table, table.foe)) == ([], [])


def as_released(entry, change):
    """Makes the stored scene one that 0.1.0 rolled and today's rules refuse."""
    change(entry.scene)
    Entry.objects.filter(pk=entry.pk).update(scene=entry.scene)


def test_a_stun_on_several_minds_by_a_latent_telepath_can_still_be_overruled(table):
    table.set(house_rules={"several_minds": True})
    second = table.add(VICTIM)
    entry = table.owner.roll(table.hero, "mental-stun", table.foe, second, effect="strong", modifier=-20)
    latent = [{"id": "latent-psionic-power", "skills": ["telepathy"]}]
    as_released(
        entry,
        lambda scene: (scene.update(rules={"barred": {"mental-stun": True}}), scene["actor"].update(traits=latent)),
    )
    table.gm.do("overrule", entry, target=second.pk, outcome="success")
    table.gm.do("overrule", entry, target=table.foe.pk, damage=60)
    assert (table.labels(second), table.labels(table.foe)) == (["Stun: Flesh Wound"], ["Unconscious"])


def test_a_reading_of_nobody_can_still_be_overruled(table):
    adept = table.add(ADEPT)
    entry = table.gm.roll(adept, "mind-reading", duration="minute", willing="on", modifier=-20)
    as_released(entry, lambda scene: scene["options"].update(willing=False))
    table.gm.do("overrule", entry, outcome="success")
    assert table.labels(adept) == ["Mind Reading"]


def test_a_roll_that_cannot_be_planned_today_still_takes_harm_by_hand(table):
    """Without Throwing, Strength 5 reaches 200 m, where 0.1.0's Strength 8 reached 320 m."""
    entry = table.gm.roll(table.add(ADEPT), "telekinesis.throw", table.foe, modifier=-20)
    as_released(entry, lambda scene: scene["options"].update(distance_m=300))
    table.gm.do("overrule", entry, outcome="success")
    assert "only harm given by hand lands" in table.gm.cards()[0].headlines[0].label
    table.gm.do("overrule", entry, damage=28)
    assert table.labels(table.foe) == ["Flesh Wound"]


def test_changed_damage_keeps_nanosolvent_and_changed_healing_replaces_the_rolls(morphs, dice):
    morphs.set(harm="at-once")
    boss = morphs.add(bot("Boss", kind="semiboss", disciplines=["nanosolvent"]))
    entry = morphs.gm.roll(boss, "standard-spec-ops-attack", morphs.hero, modifier=5)
    morphs.gm.do("overrule", entry, damage=12)
    assert morphs.hp(morphs.hero) == (8, 18)
    dice(*[9] * 5)
    healed = morphs.owner.roll(morphs.hero, "combat-cells-1", morphs.hero, support="on")
    morphs.gm.do("overrule", healed, healing=3)
    assert morphs.hp(morphs.hero) == (11, 18)
    morphs.gm.do("overrule", entry, damage=0)
    assert morphs.hp(morphs.hero) == (20, 20)


def test_a_miss_does_what_the_science_does_on_a_miss(morphs, dice):
    spy = morphs.add(morph("Spy", sciences=["penetrating-attack-2"]))
    dice(9, 9, 9)
    entry = morphs.gm.roll(spy, "penetrating-attack-2", morphs.foe, modifier=3)
    assert morphs.hp(morphs.foe) == (10 - 8, 10)
    morphs.gm.do("overrule", entry, outcome="failure")
    assert morphs.hp(morphs.foe) == (10 - 3, 10)


def test_an_overruled_battle_changes_its_loser(morphs, dice):
    rival = morphs.add(morph("Rival", disciplines=["battle-of-wits"]))
    dice(*[1] * 6, *[9] * 5)
    entry = morphs.gm.roll(rival, "battle-of-wits", morphs.foe)
    seen = []
    for outcome in ("success", "draw", "failure"):
        morphs.gm.do("overrule", entry, outcome=outcome)
        seen.append([morphs.sheet(who).sum_of("exposed") for who in (rival, morphs.foe)])
    assert seen == [[0, 1], [0, 0], [5, 0]]


@pytest.fixture
def lash(morphs):
    morphs.caster, morphs.second = morphs.add(morph("Caster", custom_sciences=[LASH])), morphs.add(bot("Second"))
    morphs.held = lambda: [
        len(morphs.sheet(morphs.caster).having("maintain")),
        *(morphs.sheet(who).sum_of("ongoing") for who in (morphs.foe, morphs.second)),
    ]
    return morphs


@pytest.mark.slow
def test_several_targets_share_one_maintained_power(lash):
    entry = lash.gm.roll(lash.caster, "custom-lash", lash.foe, lash.second, modifier=-20)
    states, overrules = [lash.state()], []
    for who, outcome, held in (
        (lash.foe, "success", [1, 2, 0]),
        (lash.second, "success", [1, 2, 2]),
        (lash.foe, "failure", [1, 0, 2]),
        (lash.second, "failure", [0, 0, 0]),
        (lash.caster, "success", [1, 2, 2]),
    ):
        overrules.append(lash.gm.do("overrule", entry, target=who.pk, outcome=outcome))
        assert lash.held() == held
        states.append(lash.state())
    assert lash.hp(lash.foe) == lash.hp(lash.second) == (10 - 3, 10)
    assert all(b"Undo that first" in lash.gm.post("undo", overrule).content for overrule in overrules[:-1])
    for overrule, before in zip(reversed(overrules), reversed(states[:-1]), strict=True):
        lash.gm.do("undo", overrule)
        assert lash.state() == before


def test_a_science_cast_again_on_overlapping_targets_replaces_the_last(lash):
    lash.gm.roll(lash.caster, "custom-lash", lash.foe, lash.second, modifier=3)
    lash.gm.roll(lash.caster, "custom-lash", lash.second, modifier=3)
    assert lash.held() == [1, 0, 2]
    lash.gm.roll(lash.caster, "custom-lash", lash.foe, modifier=3)
    assert lash.held() == [2, 2, 2]


def test_a_quake_on_overlapping_targets_replaces_the_last(table):
    adept = table.add(ADEPT)
    table.gm.roll(adept, "geokinesis.quake", table.foe, adept, modifier=5)
    table.gm.roll(adept, "geokinesis.quake", table.foe, modifier=5)
    assert (conditions(table, adept), conditions(table, table.foe)) == ([("maintain", 0, None)], [("quake", 2, None)])


def check_both_ways(table, dice, actor, action, targets, face):
    """Overrules a failure to a success and a success to a failure, and compares each with the one that was rolled."""
    start, rolled, overruled = table.state(), {}, {}
    for outcome, other, modifier in (("success", "failure", 20), ("failure", "success", -20)):
        dice(*[face] * 20)
        entry = table.gm.roll(actor, action, *targets, modifier=modifier)
        rolled[outcome], before = kinds(table), table.state()
        overrule = table.gm.do("overrule", entry, target=actor.pk, outcome=other)
        overruled[other] = kinds(table)
        table.gm.do("undo", overrule)
        assert table.state() == before
        table.gm.do("overrule", entry, target=actor.pk, outcome=other)
        table.gm.do("undo", entry)
        assert table.state() == start
    assert overruled == rolled
    assert rolled["success"] != rolled["failure"]


@pytest.mark.slow
@pytest.mark.parametrize("action", ["force-fields.screen", "geokinesis.quake", "geokinesis.pit", "telekinesis.move"])
def test_a_power_on_several_is_overruled_both_ways_and_undone(table, dice, action):
    table.set(harm="at-once")
    adept = table.add(ADEPT)
    check_both_ways(table, dice, adept, action, [table.foe, table.friend], 3)


@pytest.mark.slow
def test_a_science_on_several_is_overruled_both_ways_and_undone(lash, dice):
    check_both_ways(lash, dice, lash.caster, "custom-lash", [lash.foe, lash.second], 5)


def test_undoing_a_roll_gives_back_powers_dropped_when_its_overrule_was_undone(table, dice):
    table.set(harm="at-once")
    table.other.roll(table.friend, "telekinesis.fly", modifier=5)
    before = table.state()
    entry = table.gm.roll(table.foe, "weapon-attack", table.friend, multiplier=99, modifier=20)
    table.gm.do("undo", table.gm.do("overrule", entry, outcome="failure"))
    assert table.labels(table.friend) == ["Instant Death"]
    table.gm.do("undo", entry)
    assert table.state() == before


@pytest.mark.slow
@pytest.mark.parametrize("game", released.GAMES)
def test_every_roll_of_a_released_campaign_is_overruled_both_ways_and_undone(table, game):
    old = released.OldCampaign(imported(table, (released.SAMPLES / f"campaign-{game}.json").read_bytes()))
    start, landed = released.state(old.campaign), 0
    for entry in old.campaign.entries.filter(kind__in=ROLLS, undone=False):
        ref = next(ref for ref in (entry.actor, *entry.targets) if old.campaign.characters.filter(pk=ref).exists())
        overrules = []
        for outcome in ("failure", "success"):
            reply = old.press("overrule", entry.uuid, target=ref, outcome=outcome)
            assert reply.status_code == 204, reply.context["controls"]
            overrules.append(old.campaign.entries.latest("seq"))
        assert not any("Today's rules" in line.label for line in overrules[1].resolved.lines)
        landed += overrules[1].effects.exists()
        for overrule in reversed(overrules):
            assert old.press("undo", overrule.uuid).status_code == 204
    assert (released.state(old.campaign), landed > 5) == (start, True)
