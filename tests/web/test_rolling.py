"""From a roll to a wound and back."""

import pytest

from characters.roster import cast_of
from play import encounters
from play.models import Effect, Entry, Pending
from tests.rules.test_powers import ADEPT, WORKED
from tests.sheets import bot, every_power, morph, person

STUN = (5, 1, 1, 4, 4, 2, 5, 3)  # passes 6 with 8, then 7 against 5
SHOT = (6, 6, 1, 1)  # 6 against 1, both unskilled


def stun(table, dice, target=None, **options):
    dice(*STUN)
    return table.owner.roll(table.hero, "mental-stun", target or table.foe, effect="strong", **options)


def shoot(table, dice, multiplier=3, **options):
    dice(*SHOT)
    return table.gm.roll(table.foe, "weapon-attack", table.hero, multiplier=multiplier, **options)


def total(entry):
    return next(line["value"] for line in entry.result["lines"] if line.get("key") in ("total", "points"))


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


def test_harm_applied_from_two_tabs_and_then_amended_costs_only_the_final_amount(morphs, dice):
    dice(9, 9, 9, 9, 9)
    entry = morphs.gm.roll(morphs.foe, "standard-psi-energy-attack", morphs.hero)
    assert morphs.hp(morphs.hero) == (20, 20)
    morphs.owner.do("accept", entry, ref=morphs.hero.pk)
    morphs.gm.do("accept", entry, ref=morphs.hero.pk)
    assert morphs.hp(morphs.hero) == (15, 20)
    first = morphs.gm.do("overrule", entry, target=morphs.hero.pk, damage=8)
    second = morphs.gm.do("overrule", entry, target=morphs.hero.pk, damage=2)
    assert morphs.hp(morphs.hero) == (18, 20)
    assert b"Undo that first" in morphs.gm.post("undo", first).content
    morphs.gm.do("undo", second)
    assert morphs.hp(morphs.hero) == (12, 20)
    morphs.gm.do("undo", entry)
    assert morphs.hp(morphs.hero) == (20, 20)


def test_undoing_overkill_gives_back_only_what_it_took_and_keeps_what_came_since(morphs, dice):
    morphs.gm.roll(morphs.foe, "set-hp", hp=3)
    dice(*[9] * 6)
    entry = morphs.owner.roll(morphs.hero, "blast-nexus-1", morphs.foe)
    assert (morphs.hp(morphs.foe), morphs.status(morphs.foe)) == ((0, 10), "Down")
    dice(*[9] * 5)
    morphs.owner.roll(morphs.hero, "combat-cells-1", morphs.foe, support="on", modifier=-2)
    assert morphs.hp(morphs.foe) == (5, 10)
    morphs.gm.do("undo", entry)
    assert morphs.hp(morphs.foe) == (8, 10)


def test_one_key_is_one_roll(table):
    rolls = [table.owner.roll(table.hero, "attribute-roll", key=key) for key in ("a", "a", "b")]
    assert [entry.seq for entry in rolls] == [1, 1, 2]


def test_old_entries_do_not_change_with_sheets_or_house_rules(table, dice):
    stun(table, dice)
    before = table.owner.cards()
    table.gm.change(table.foe, "WIL", "3")
    table.gm.change(table.foe, "name", "Captain")
    table.set(house_rules={"style": "gritty", "tables": {"effect": {"strong": 9}}})
    assert table.owner.cards() == before
    assert before[0].changes[0].status == "applied"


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
    assert "no room" in table.owner.refusal(adept, "stance", stance="combat")
    table.owner.roll(adept, "danger-sense.maintain")
    table.owner.roll(adept, "stance", stance="immobile")
    table.owner.roll(adept, "force-fields.barrier")
    table.gm.roll(adept, "wave-through")
    table.owner.roll(adept, "force-fields.barrier")
    assert "can have 3" in table.owner.refusal(adept, "force-fields.barrier")


def badge(person, character, text):
    return next(b for b in cast_of(person.viewer)[character.ref].badges if text in b.text).tag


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
    table.other.roll(table.friend, "telekinesis.catch")  # 7 + 2 + 1

    def margin(skill, *faces):
        dice(*faces)
        return table.gm.roll(table.foe, "weapon-attack", table.friend, skill=skill, multiplier=1).result["verdicts"][0][
            "margin"
        ]

    assert [margin("small-arms", *SHOT), margin("throwing", 6, 6), margin("throwing", *SHOT)] == [5, -4, 5]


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
    car = table.add(person("Car", kind="vehicle", size=3, boosters={"psychokinesis": 4}))
    dice(3, 1, 2, 2)
    entry = table.other.roll(table.friend, "telekinesis.strike", car, aboard=car)
    assert entry.result["verdicts"][0]["damage"] == (7 - 3) * 28
    table.gm.do("manage", car, visibility="open", driver=table.foe.pk)
    dice(3, 1, 6, 6)
    assert table.other.roll(table.friend, "telekinesis.strike", car).result["verdicts"][0]["margin"] == 1


def test_a_structure_crumbles_each_round(table, dice):
    adept, hut = table.add(every_power(), table.owner), table.add(person("Hut", kind="object"))
    dice(3, 1, 1, 3, 1, 1)
    table.owner.roll(adept, "geokinesis.damage-structure", hut)  # 5 × 6
    table.gm.do("step", step="pass-time", span="minute")
    assert table.sheet(hut).sum_of("damaged") == 30 * 11


def test_the_gm_applies_what_the_text_leaves_open(table, dice):
    adept = table.add(every_power(), table.owner)
    dice(6, 6, 6, 1)
    table.gm.do("overrule", table.owner.roll(adept, "electrokinesis.lightning", table.foe), result="deep")
    assert table.status(table.foe) == "1 Deep Wound"
    table.gm.do("overrule", table.owner.roll(adept, "biokinesis.first-aid", table.foe), result="heal-deep")
    assert table.status(table.foe) == "Unhurt"
    table.gm.do("overrule", table.last.about, damage=28)
    assert table.status(table.foe) == "1 Flesh Wound"


def test_an_overruled_success_loses_what_it_won(table, dice):
    dice(6, 6, 6)
    entry = table.owner.roll(table.hero, "mental-communication", table.friend, duration="minute")
    ruling = table.gm.do("overrule", entry, outcome="failure")
    assert (table.labels(table.hero), table.other.cards()[0].outcome) == ([], "failure")
    table.gm.do("undo", ruling)
    assert (table.labels(table.hero), table.other.cards()[-1].marks) == (["Mental Communication"], ())


def test_a_blind_roll_holds_its_tell_tale_effects_until_it_is_revealed(table, dice):
    seer = table.add(
        person("Seer", {"sensitivity": (1, "dowsing")}, ["psionic-feedback", "psionic-exhaustion"]), table.owner
    )
    dice(1)
    entry = table.owner.roll(seer, "dowsing", audience="blind")
    (stub,) = table.owner.cards()
    assert (stub.title, stub.outcome, stub.lines, table.other.cards()) == ("Dowsing", None, (), [])
    assert table.labels(seer) == ["Sensitivity exhausted by a level"]
    table.gm.do("reveal", entry)
    assert table.status(seer) == "1 Flesh Wound"
    assert [card.fumble for card in table.other.cards()] == [False, True]


def test_a_call_gathers_its_answers_in_one_entry(table, dice):
    table.gm.do("call", action="skill-roll", skill="notice", threshold=4, who=[table.hero.pk, table.friend.pk])
    assert "The GM calls on Telepath to roll Notice" in table.owner.text("panels")
    dice(5, 1, 2, 2)
    mine, theirs = (Pending.objects.get(waiting__has_key=who.ref) for who in (table.hero, table.friend))
    for _ in range(2):
        table.owner.do("answer", mine, ref=table.hero.pk)
    table.gm.do("answer", theirs, ref=table.friend.pk)
    (card,) = table.other.cards()
    assert [(answer.actor, answer.outcome) for answer in card.answers] == [("Telepath", "success"), ("Dave", "failure")]
    assert not Pending.objects.exists()


def test_a_defender_throws_their_own_dice(table, dice):
    table.set(defenders_roll=True, physical_dice=True)
    for _ in range(2):
        assert table.gm.roll(table.foe, "weapon-attack", table.hero, faces="6 6", key="once") is None
    pending = Pending.objects.get()
    assert "Telepath must defend against Guard&#x27;s Weapon attack, with 2d6" in table.owner.text("panels")
    assert "must defend" not in table.other.text("panels")
    assert b"2 dice (d6)" in table.owner.post("answer", pending, ref=table.hero.pk, dice="4").content
    entry = table.owner.do("answer", pending, ref=table.hero.pk, dice="4 5")
    assert (entry.result["verdicts"][0]["margin"], entry.author) == (2, table.gm.member)
    assert table.gm.roll(table.foe, "weapon-attack", table.hero, key="once") == entry


def test_nobody_is_asked_to_resist_telepathy_that_they_would_not_notice(table):
    table.set(defenders_roll=True)
    spy = table.add(every_power("Spy"))
    assert table.gm.roll(spy, "mind-reading", table.friend).audience == "private"
    assert (Pending.objects.count(), table.other.cards()) == (0, [])
    table.gm.roll(spy, "mind-reading", table.hero)
    assert "must defend against an attack" in table.owner.text("panels")


def test_an_attack_that_can_no_longer_be_made_tells_only_its_maker(table):
    table.set(defenders_roll=True)
    table.gm.roll(table.foe, "weapon-attack", table.hero)
    table.gm.roll(table.foe, "set-wounds", dead="on")
    assert "Guard is dead" in table.owner.do("answer", Pending.objects.get(), ref=table.hero.pk).title
    assert [card.title for card in table.owner.cards()] == ["Set wounds"]


def start(table, *who):
    table.gm.do("encounter", move="start", who=[character.pk for character in who])
    return table.gm.do("encounter", move="next")


def test_extra_actions_are_counted_until_the_characters_next_turn(table, dice):
    def shot():
        dice(4, 4, 6)
        return total(table.owner.roll(table.hero, "weapon-attack", table.foe))

    start(table, table.hero, table.foe)
    assert [shot(), shot(), shot()] == [4, 3, 2]
    table.gm.do("encounter", move="next")
    assert table.gm.do("encounter", move="next").title == "Round 2, their turn"
    table.owner.roll(table.hero, "extra-actions", count=1)
    assert [shot(), shot(), shot()] == [3, 3, 2]


def test_ongoing_damage_falls_on_the_maintainers_turn_and_a_turn_can_be_undone(morphs, dice):
    morphs.gm.change(morphs.foe, "max_hp", "30")
    first = start(morphs, morphs.hero, morphs.foe)
    dice(*[9] * 6)
    morphs.owner.roll(morphs.hero, "boomerang-surge", morphs.foe)
    assert "second normal action" in morphs.owner.refusal(morphs.hero, "blast-nexus-1", morphs.foe)
    morphs.gm.do("encounter", move="next")
    assert morphs.hp(morphs.foe) == (22, 30)
    turn = morphs.gm.do("encounter", move="next")
    assert morphs.hp(morphs.foe) == (21, 30)
    assert b"moved on" in morphs.gm.post("undo", first).content
    morphs.gm.do("undo", turn)
    assert (morphs.hp(morphs.foe), encounters.current(morphs.campaign).turn) == ((22, 30), morphs.foe.ref)


def test_the_order_is_rolled_or_set(table, dice):
    start(table, table.hero, table.friend, table.foe)
    dice(2, 2, 6, 6, 4, 4)
    table.gm.do("encounter", move="roll")
    table.gm.do("encounter", move="earlier", who=table.hero.pk)
    assert encounters.current(table.campaign).order == [table.friend.ref, table.hero.ref, table.foe.ref]
    table.gm.do("encounter", move="leave", who=table.hero.pk)
    assert table.gm.do("encounter", move="next").actor == table.foe.ref
    table.gm.do("encounter", move="end")
    assert all(sheet.conditions == () for sheet in table.state().values())


def test_lightning_quickness_costs_round_one(morphs):
    quick = morphs.add(bot("Quick", kind="semiboss", disciplines=["lightning-quickness"]))
    alert = morphs.add(morph("Alert", disciplines=["lightning-reflexes"]), morphs.other)
    start(morphs, morphs.hero, alert, quick)
    assert "loses the first round" in morphs.owner.refusal(morphs.hero, "blast-nexus-1", quick)
    assert morphs.labels(alert) == []
    for _ in range(3):
        morphs.gm.do("encounter", move="next")
    assert morphs.labels(morphs.hero) == []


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


def test_undo_restores_the_exact_state_after_every_worked_effect(table, dice):
    table.set(harm="at-once")
    adept = table.add(
        ADEPT | {"traits": [*ADEPT["traits"], {"id": "psionic-exhaustion"}, {"id": "psionic-feedback"}]}, table.owner
    )
    kinds = set()
    for action, targets, options, faces, expected in WORKED:
        if expected.get("outcome") != "refused" and not any("driver" in target for target in targets):
            aimed = [table.add(target) for target in targets]
            before = table.state()
            dice(*faces)
            entry = table.gm.roll(adept, action, *aimed, **options)
            kinds |= {condition.kind for sheet in table.state().values() for condition in sheet.conditions}
            table.gm.do("undo", entry)
            assert table.state() == before, action
    assert {"wound", "stun", "dead", "unconscious", "maintain", "screen", "quake", "crumbling", "readied"} <= kinds
    assert not Effect.objects.exclude(status="reversed").exists()


def test_paging_back_while_rolls_arrive_shows_each_entry_once(table):
    for n in range(70):
        (table.gm if n % 7 else table.other).roll(None, "free-roll", audience="public" if n % 5 else "private")
    expected = [
        str(id) for id in Entry.objects.filter(audience="public").order_by("-seq").values_list("uuid", flat=True)
    ]
    seen, query = [], {}
    while True:
        page = table.owner.get("older", **query).context["page"]
        seen += [str(card.id) for card in page.cards]
        table.gm.roll(None, "free-roll")
        if not page.more:
            break
        query = {"before": seen[-1]}
    assert seen == expected


def test_the_log_is_searched_by_evening_character_power_and_outcome(table, dice):
    first = table.gm.do("note", text="First night", evening="")
    stun(table, dice)
    second = table.gm.do("note", text="Second night", evening="")
    dice(1, 1)
    table.other.roll(table.friend, "attribute-roll", threshold=5)

    def found(**query):
        return [card.title for card in table.owner.get("history", **query).context["page"].cards]

    assert found(evening=first.uuid) == ["Mental Stun", "First night"]
    assert found(evening=second.uuid) == ["Attribute test", "Second night"]
    assert found(character=table.foe.pk) == found(action="mental-stun") == found(outcome="success") == ["Mental Stun"]
    assert found(words="GUARD deep") == ["Mental Stun"]
    assert found(outcome="fumble") == found(outcome="failure") == ["Attribute test"]


def test_harm_counts_from_when_it_is_applied(morphs, dice):
    morphs.gm.roll(morphs.hero, "set-hp", hp=2)
    dice(*[9] * 5)
    entry = morphs.gm.roll(morphs.foe, "standard-psi-energy-attack", morphs.hero)
    morphs.gm.roll(morphs.hero, "set-hp", hp=7)
    morphs.gm.do("manage", morphs.hero, visibility="open", seat=morphs.other.member.pk)
    assert ">Apply<" in morphs.other.text("panels")
    morphs.other.do("accept", entry, ref=morphs.hero.pk)
    assert morphs.hp(morphs.hero) == (2, 20)


def test_softening_a_killing_blow_gives_back_the_powers_that_it_dropped(table, dice):
    table.set(harm="at-once")
    table.other.roll(table.friend, "telekinesis.fly")
    dice(*SHOT)
    entry = table.gm.roll(table.foe, "weapon-attack", table.friend, multiplier=50)
    table.gm.do("overrule", entry, outcome="success")
    assert table.labels(table.friend) == ["Instant Death"]
    table.gm.do("overrule", entry, result="flesh")
    assert [label[:16] for label in table.labels(table.friend)] == ["Telekinesis: fly", "Flesh Wound"]


def test_rulings_on_different_characters_leave_each_other_alone(morphs, dice):
    morphs.gm.roll(morphs.hero, "set-hp", hp=10)
    entry = morphs.owner.roll(morphs.hero, "blast-nexus-1", morphs.foe)
    first = morphs.gm.do("overrule", entry, target=morphs.hero.pk, healing=5)
    second = morphs.gm.do("overrule", entry, outcome="failure")
    assert morphs.hp(morphs.hero) == (15, 20)
    for ruling in (first, second):
        morphs.gm.do("undo", ruling)
    assert morphs.hp(morphs.hero) == (10, 20)


def test_a_ruling_on_a_blind_roll_waits_with_it(table, dice):
    table.set(harm="at-once")
    entry = shoot(table, dice, audience="blind")
    table.gm.do("overrule", entry, result="deep")
    assert (table.labels(table.hero), table.owner.cards()) == ([], [])
    table.gm.do("reveal", entry)
    assert table.labels(table.hero) == ["Deep Wound"]


def test_looking_through_time_with_clairsentience_is_two_powers_and_can_be_renewed(table):
    adept = table.add(every_power(), table.owner)
    for _ in range(2):
        table.owner.roll(adept, "retrocognition", clairsentience="on", duration="minute", modifier=9)
    assert table.labels(adept) == ["Retrocognition", "Clairsentience, through time"]
