"""From a roll to a wound and back."""

import pytest

from characters.roster import visible_cast
from tests.sheets import bot, every_power, morph, person
from tests.web.attacks import SHOT, STUN, shoot, stun, total


def test_harm_to_an_npc_lands_at_once_counts_on_its_rolls_and_is_undone(table, dice):
    before = table.state()
    entry = stun(table, dice)
    assert table.status(table.foe) == "Stunned (1 Deep Wound)"
    dice(4, 4)
    assert total(table.gm.roll(table.foe, "attribute-roll")) == 2
    undo = table.gm.do("undo", entry)
    assert table.state() == before
    assert table.gm.do("undo", entry) == undo


@pytest.mark.parametrize(
    ("rule", "hero", "foe"), [("players-accept", False, True), ("at-once", True, True), ("all-wait", False, False)]
)
def test_the_campaigns_rule_for_harm(table, dice, rule, hero, foe):
    table.set(harm=rule)
    shoot(table, dice)
    stun(table, dice)
    assert (bool(table.labels(table.hero)), bool(table.labels(table.foe))) == (hero, foe)


def test_one_key_is_one_roll(table):
    rolls = [table.owner.roll(table.hero, "attribute-roll", key=key) for key in ("a", "a", "b")]
    assert [entry.seq for entry in rolls] == [1, 1, 2]


def test_a_player_cannot_use_the_gms_options_or_a_draft(table):
    assert "Only the GM" in table.owner.refusal(table.hero, "mental-stun", table.friend, willing="on")
    assert "Only the GM" in table.owner.refusal(table.hero, "set-wounds", flesh=1)
    assert "does not allow physical dice" in table.owner.refusal(table.hero, "attribute-roll", faces="6 6")
    table.gm.do("character-reopen", table.hero)
    assert "still a draft" in table.owner.refusal(table.hero, "attribute-roll")


def test_only_the_target_can_call_itself_willing(table, dice):
    def resisted(action):
        dice(*[6] * 8)
        entry = table.owner.roll(table.hero, action, table.friend)
        return "margin" in entry.result["verdicts"][0], entry.audience

    assert (resisted("locate-mind"), resisted("mental-communication")) == ((True, "private"), (False, "public"))
    table.other.roll(table.friend, "let-in", table.hero)
    assert resisted("locate-mind") == (False, "public")
    table.other.roll(table.friend, "close-mind")
    assert resisted("mental-communication") == (True, "private")


def test_physical_dice(table):
    table.set(physical_dice=True)
    entry = table.owner.roll(table.hero, "attribute-roll", faces="6, 6")
    assert (total(entry), table.other.cards()[0].marks) == (7, ("physical dice",))
    assert "Too few dice" in table.owner.refusal(table.hero, "attribute-roll", faces="6")
    assert "Too many dice" in table.owner.refusal(table.hero, "attribute-roll", faces="6 6 6")
    assert total(table.owner.roll(table.hero, "mental-stun", table.foe, faces="1 1 1 6 6 6")) == 4


def test_a_stun_runs_out_and_its_running_out_can_be_undone(table, dice):
    stun(table, dice, duration="round")
    step = table.gm.do("step", step="pass-time", span="round")
    assert table.status(table.foe) == "Unhurt"
    table.gm.do("undo", step)
    assert table.labels(table.foe) == ["Stun: Deep Wound"]
    table.gm.roll(table.foe, "end-stun")
    assert table.status(table.foe) == "Unhurt"


def test_dying_and_unconscious(table, dice):
    table.gm.roll(table.hero, "set-wounds", flesh=1, deep=2)
    assert table.status(table.hero) == "Dying"
    assert "is dying" in table.owner.refusal(table.hero, "mental-stun", table.foe)
    table.gm.roll(table.hero, "set-wounds", flesh=0, deep=0)
    for faces in (STUN, (5, 1, 1, 2, 2, 2, 5, 3), (5, 1, 1, 2, 2, 2, 6, 3)):  # margins 2, 2 and 3 at × 15
        dice(*faces)
        table.owner.roll(table.hero, "mental-stun", table.foe, effect="strong")
    assert table.status(table.foe) == "Unconscious"


def test_exhaustion_lasts_until_a_rest(table):
    tired = table.add(person("Tired", {"psychokinesis": (1, "pyrokinesis")}, ["psionic-exhaustion"]), table.owner)
    for _ in range(2):
        table.owner.roll(tired, "pyrokinesis.douse")
    assert "Exhaustion −2" in table.owner.refusal(tired, "pyrokinesis.douse")
    table.gm.do("step", step="rest")
    assert table.labels(tired) == []


def test_maintained_powers_keep_to_complexity_and_stance(table):
    adept = table.add(every_power(), table.owner)
    for _ in range(2):
        table.owner.roll(adept, "force-fields.barrier")
    assert "can have 2 of Psychokinesis" in table.owner.refusal(adept, "telekinesis.fly")
    table.owner.roll(adept, "danger-sense.maintain")
    table.owner.roll(adept, "stance", stance="immobile")
    table.owner.roll(adept, "force-fields.barrier")
    table.gm.roll(adept, "wave-through")
    table.owner.roll(adept, "force-fields.barrier")
    assert "can have 3" in table.owner.refusal(adept, "force-fields.barrier")


def badge(person, character, text):
    return next(b for b in visible_cast(person.viewer)[character.ref].badges if text in b.text).tag


def test_a_screen_lasts_while_it_is_maintained(table, dice):
    table.set(harm="at-once")
    adept = table.add(every_power(), table.other)
    dice(1, 1, 1)
    table.other.roll(adept, "force-fields.screen", table.hero)  # Strength 6 × 3
    shoot(table, dice, multiplier=20)  # 5 × 2
    assert table.status(table.hero) == "Unhurt"
    knocked_down = table.gm.roll(adept, "set-wounds", dead="on")
    assert table.labels(table.hero) == []
    table.gm.do("undo", knocked_down)
    assert table.labels(table.hero) == ["Screened: multipliers −18"]
    assert (
        b"Only the GM"
        in table.owner.post("condition-end", table.hero, condition=badge(table.owner, table.hero, "Screened")).content
    )
    table.other.do("condition-end", adept, condition=badge(table.other, adept, "Maintaining"))
    shoot(table, dice, multiplier=20)
    assert table.status(table.hero) == "Dead"


def test_a_readied_catch_meets_one_thrown_attack_only(table, dice):
    dice(6, 6)
    table.other.roll(table.friend, "telekinesis.catch")  # unskilled without Defense: 6 + 2 + 1

    def margin(skill, *faces):
        dice(*faces)
        return table.gm.roll(table.foe, "weapon-attack", table.friend, skill=skill, multiplier=1).result["verdicts"][0][
            "margin"
        ]

    assert [margin("small-arms", *SHOT), margin("throwing", 6, 6), margin("throwing", *SHOT)] == [5, -3, 5]


def test_the_trick_makes_the_next_reading_basic(table, dice):
    adept = table.add(every_power(), table.owner)
    dice(6, 6, 6, 1, 1)
    table.owner.roll(adept, "mind-reading.trick", table.foe)
    readings = [table.owner.roll(adept, "mind-reading", table.foe, effect="absolute") for _ in range(2)]
    assert [entry.result["lines"][0]["value"] for entry in readings] == [5, 9]


def test_each_partner_agrees_to_one_synergy_roll(table, dice):
    leader, partner = (table.add(every_power(traits=["psionic-synergy"]), who) for who in (table.owner, table.other))
    assert "must agree" in table.owner.refusal(leader, "pyrokinesis.douse", partners=[partner])
    table.other.roll(partner, "synergy", leader, power="pyrokinesis")
    assert "Joined by" in table.owner.text("roller", actor=leader.pk, action="pyrokinesis.douse")
    dice(4, 1, 1)
    assert total(table.owner.roll(leader, "pyrokinesis.douse", partners=[partner])) == 4 + 1 + 1 + 1
    assert "must agree" in table.owner.refusal(leader, "pyrokinesis.douse", partners=[partner])


def test_a_stored_vehicle_boosts_and_its_driver_defends(table, dice):
    car = table.add(person("Car", kind="vehicle", size=3, armor=10, boosters={"psychokinesis": 4}))
    dice(3, 1, 2, 2)
    entry = table.other.roll(table.friend, "telekinesis.strike", car, aboard=car)
    assert entry.result["verdicts"][0]["damage"] == (7 - 3) * 28
    table.gm.do("manage", car, visibility="open", driver=table.foe.pk)
    dice(3, 1, 6, 6)
    assert table.other.roll(table.friend, "telekinesis.strike", car).result["verdicts"][0]["margin"] == 1


def test_a_structure_crumbles_each_round(table, dice):
    adept, hut = table.add(every_power(), table.owner), table.add(person("Hut", kind="object", armor=24))
    dice(3, 1, 1, 3, 1, 1)
    table.owner.roll(adept, "geokinesis.damage-structure", hut)  # 5 × 6
    table.gm.do("step", step="pass-time", span="minute")
    # 30 is Light Damage to armor 24 down to 16, and Heavy to 15 and 13.
    assert table.sheet(hut).sum_of("armor-lost") == 9 + 2 * 2


def test_a_lost_battle_and_an_aggressive_style_change_later_rolls(morphs, dice):
    wit = morphs.add(morph("Wit", disciplines=["battle-of-wits", "combat-style-aggressive"]), morphs.owner)
    dice(*[6] * 3, *[1] * 3, 6, 1, 1, 1, 1)
    morphs.owner.roll(wit, "battle-of-wits", morphs.foe)  # 3 against 1
    for _ in range(2):
        morphs.owner.roll(wit, "combat-style-aggressive")
    dice(4, 1, 1)
    assert total(morphs.owner.roll(wit, "standard-spec-ops-attack", morphs.foe)) == 1 + 2 + 2
    dice(9, 9, 9)
    reply = morphs.gm.roll(morphs.foe, "standard-psi-atom-attack", wit)
    assert (total(reply), reply.result["lines"][0]["value"]) == (3 - 2, 2 + 3 - 2)


def test_a_new_day_restores_what_a_rest_does_not(morphs, dice):
    boss = morphs.add(bot("Boss", kind="boss", disciplines=["improved-nanosolvent"]))
    morphs.set(harm="at-once")
    morphs.gm.change(morphs.hero, "pool/survival", "2")
    morphs.owner.roll(morphs.hero, "inner-strength", pool="survival", points=2)
    dice(9, 9)
    morphs.gm.roll(boss, "standard-spec-ops-attack", morphs.hero)
    morphs.gm.do("step", step="rest")
    assert morphs.hp(morphs.hero) == (16, 16)
    assert "0 Survival left" in morphs.owner.refusal(morphs.hero, "inner-strength", pool="survival")
    morphs.gm.do("step", step="new-day")
    assert morphs.sheet(morphs.hero).conditions == ()


def test_looking_through_time_with_clairsentience_is_two_powers_and_can_be_renewed(table):
    adept = table.add(every_power(), table.owner)
    for _ in range(2):
        table.owner.roll(adept, "retrocognition", clairsentience="on", duration="minute", modifier=9)
    assert table.labels(adept) == ["Retrocognition", "Clairsentience, through time"]
