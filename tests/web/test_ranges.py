"""Distance, cover, light, pace and aim in rolls at a table. A Medium Pistol's bands end at 6, 12, 24 and 48 m."""

import pytest
from bs4 import BeautifulSoup
from django.test import Client

from characters.models import StoredCondition
from play.models import Entry, Place, PreparedScene
from play.rolling.prompts import answer
from psiweb import offline
from rules.defences import Defence
from rules.scenes import result_json
from tests.sheets import every_power, person
from tests.web.routes import untouched
from tests.web.test_api import post
from tests.web.test_catalogue import ACTORS, CHANGED, Form
from tests.web.test_suggested_targets import armed

PISTOL = "weapon.medium-pistol"
DODGE = Defence(using="defense")
GUNNER = every_power("Gunner", skills={"small-arms": 2}, weapons=[{"id": "medium-pistol"}, {"id": "knife"}])


class Yard:
    """The gunner is at the gate, and the guard behind the crates, 20 m off. The tower is 60 m off."""

    def __init__(self, table):
        table.campaign.characters.update(in_scene=True)
        self.table, self.scene = table, PreparedScene.objects.create(campaign_id=table.id, name="Yard", is_staged=True)
        self.gate = Place.objects.create(scene=self.scene, name="Gate")
        self.crates = Place.objects.create(scene=self.scene, name="Crates", x_m=12, y_m=16, cover="light", light="dim")
        self.tower = Place.objects.create(scene=self.scene, name="Tower", x_m=60, cover="heavy")
        self.gunner = self.put(table.add(GUNNER, table.owner), self.gate)
        self.put(table.foe, self.crates)

    def put(self, character, place):
        self.table.campaign.characters.filter(pk=character.pk).update(in_scene=True)
        character.conditions.filter(kind="position").delete()
        StoredCondition.objects.create(character=character, kind="position", key=place.ref)
        return character


@pytest.fixture
def yard(table):
    table.set(defenders_roll=False)
    return Yard(table)


def terms(entry):
    return {term.label: term.value for line in entry.resolved.lines for term in line.terms}


def button(form, character):
    return " ".join(form.select_one(f"#target-{character.pk} .target-name").text.split())


def refreshed(who, form, **changes):
    return BeautifulSoup(who.text("roller", **untouched(form) | changes), "html.parser").form


def test_the_plan_gives_band_cover_light_and_paces_and_the_roll_replays_without_it(table, yard):
    StoredCondition.objects.create(character=yard.gunner, kind="pace", key="walking")
    StoredCondition.objects.create(character=table.foe, kind="pace", key="running")
    entry = table.owner.roll(yard.gunner, PISTOL, table.foe)
    counted = {"long range": -2, "dim light (default)": -2, "walking (default)": -1}
    assert terms(entry).items() >= (counted | {"light cover (default)": 1, "running (default)": 2}).items()
    assert result_json(entry.resolved).items() <= offline.resolve(entry.scene).data.items()


def test_each_button_says_where_its_target_is_and_a_player_has_nothing_to_type(table, yard):
    sniper = yard.put(table.add(person("Sniper"), visibility="stage"), yard.tower)
    form = armed(table.owner, yard.gunner, PISTOL)
    assert button(form, table.foe) == "Guard Crates · 20 m · long range · light cover · dim light"
    assert button(form, sniper) == "Sniper Tower · 60 m Out of range: Medium Pistol reaches 48 m."
    assert not [name for name in untouched(form) if "distance" in name or "cover" in name or "override" in name]
    assert "Out of reach" in button(armed(table.owner, yard.gunner, "weapon.knife"), table.foe)
    assert "Out of range" in table.owner.refusal(yard.gunner, PISTOL, sniper, distance_m=5)


def test_the_gm_changes_one_roll_and_rolling_again_goes_by_the_plan_as_it_is_then(table, yard):
    typed = untouched(armed(table.gm, yard.gunner, PISTOL)) | {"targets": table.foe.pk}
    entry = table.gm.do("roll", **typed | {"override-distance_m": 2, "override-cover": "none", "override-aim": 2})
    assert [entry.scene["options"][id] for id in ("distance_m", "cover", "light", "aim")] == [2, "none", "dim", 2]
    assert "Distance" not in BeautifulSoup(table.gm.text("table"), "html.parser").select_one("#recent").text
    Place.objects.filter(pk=yard.crates.pk).update(x_m=0, cover="heavy")
    again = table.gm.do("roll", again=entry.uuid)
    assert [again.scene["options"][id] for id in ("distance_m", "cover", "aim")] == [16, "heavy", 0]


@pytest.mark.parametrize("easier", [{"distance_m": 5}, {"cover": "none"}, {"light": "good"}, {"aim": 3}])
def test_a_player_cannot_make_a_roll_easier(table, yard, easier):
    typed = untouched(armed(table.owner, yard.gunner, PISTOL)) | {"targets": table.foe.pk}
    forged = {f"override-{id}": value for id, value in easier.items()}
    assert "Only the GM" in str(table.owner.post("roll", **typed | forged).context["roller"].fault)
    options = table.owner.roll(yard.gunner, PISTOL, table.foe, **easier).scene["options"]
    assert [options[id] for id in ("distance_m", "cover", "light", "aim")] == [20, "light", "dim", 0]


def test_a_program_gets_the_plan_unless_it_gives_a_distance(table, yard):
    bot = Client(headers={"Authorization": f"Bearer {table.owner.post('connections', name='Bot').context['secret']}"})

    def shot(**options):
        options |= {"weapon": "medium-pistol"}
        return {"actor": yard.gunner.ref, "action": "weapon-attack", "targets": [table.foe.ref], "options": options}

    def chance(**options):
        return post(bot, "odds", shot(**options)).json()["success"]

    assert chance() == chance(distance_m=20) != chance(distance_m=10) == chance(range="medium")
    for easier in ({"distance_m": 10}, {"range": "point-blank"}):
        assert "Only the GM" in post(bot, "rolls", shot(**easier)).text
    assert post(bot, "rolls", shot(distance_m=30)).status_code == 200
    assert terms(table.last)["extreme range"] == -3


def test_range_rows_follow_the_distance_and_a_telepath_cannot_touch_from_afar(table, yard):
    assert table.owner.roll(yard.gunner, "aura-reading", table.foe, range="touch").scene["options"]["range"] == "100-m"
    typed = untouched(armed(table.owner, yard.gunner, "mental-stun")) | {"targets": table.foe.pk}
    assert table.owner.post("roll", **typed | {"override-range": "touch"}).status_code == 422
    assert table.owner.do("roll", **typed).scene["options"]["range"] == "sight"
    vague = table.owner.do("roll", **typed | {"override-range": "vague-location"})
    assert vague.scene["options"]["range"] == "vague-location"


def test_one_roll_at_several_goes_by_the_hardest(table, yard):
    sniper = yard.put(table.add(person("Sniper")), yard.tower)
    options = table.owner.roll(yard.gunner, "telekinesis.move", table.foe, sniper).scene["options"]
    assert [options[id] for id in ("distance_m", "cover", "light")] == [60, "heavy", "dim"]


def test_each_of_a_group_rolls_from_where_they_are(table, yard):
    near, far = (yard.put(table.add(GUNNER | {"name": "Thug"}), place) for place in (yard.gate, yard.crates))
    table.gm.do("roll", actor=near.pk, action=PISTOL, targets=yard.gunner.pk, likes=far.pk)
    shots = Entry.objects.filter(action=PISTOL).order_by("seq")
    assert [shot.scene["options"]["distance_m"] for shot in shots] == [2, 20]


def test_a_waiting_attack_keeps_the_moment_when_it_was_made(table, yard):
    table.set(defenders_roll=True)
    yard.put(table.friend, yard.crates)
    table.owner.try_roll(yard.gunner, PISTOL, table.friend)
    yard.put(table.friend, yard.tower)
    pending = table.campaign.pending.get()
    answer(viewer=table.other.viewer, pending_id=pending.pk, ref=table.friend.ref, faces=(), defence=DODGE)
    assert terms(table.last).items() >= {"long range": -2, "light cover (default)": 1}.items()


def test_odds_against_a_closed_sheet_count_what_is_plain_to_see(table, yard):
    """With a span of nothing but the unskilled, the only foe that it can be is this guard."""
    table.set(house_rules={"foes": {"dice": 0, "bonus": 0, "penalty": 0}})
    closed, plain = (yard.put(table.add(person(), visibility=each), yard.crates) for each in ("stage", "open"))
    for guard in (closed, plain):
        StoredCondition.objects.create(character=guard, kind="pace", key="jogging")
    guess, known = (
        table.owner.get("roller", actor=yard.gunner.pk, action=PISTOL, targets=guard.pk).context["roller"].preview
        for guard in (closed, plain)
    )
    assert guess.odds.range == known.odds.bounds
    assert "light cover (default)" in " ".join(map(str, guess.lines))


def test_aim_builds_to_three_is_spent_by_a_shot_and_comes_back_with_undo(table):
    gunner = table.add(GUNNER, table.owner)
    for _ in range(3):
        table.owner.roll(gunner, "aim")
    assert "+3 at most" in table.owner.refusal(gunner, "aim")
    shot = table.owner.roll(gunner, PISTOL, table.foe)
    assert (terms(shot)["aiming (default)"], table.labels(gunner)) == (3, [])
    table.gm.do("undo", shot)
    assert table.labels(gunner) == ["Aiming"] * 3


def test_in_a_fight_one_aims_once_a_round(table):
    gunner = table.add(GUNNER, table.owner)
    table.gm.do("encounter", move="start", who=[gunner.pk, table.foe.pk])
    table.owner.roll(gunner, "aim")
    assert "this round already" in table.owner.refusal(gunner, "aim")
    table.gm.do("encounter", move="end")
    table.owner.roll(gunner, "aim")
    assert table.labels(gunner) == ["Aiming"]


def test_with_no_places_each_pair_keeps_its_last_distance_either_way_round(table):
    table.set(defenders_roll=False)
    gunner, thug = table.add(GUNNER, table.owner), table.add(GUNNER | {"name": "Thug"})
    table.owner.roll(gunner, PISTOL, table.foe, distance_m=11, cover="heavy")
    table.gm.roll(thug, PISTOL, gunner, distance_m=40, modifier=-20)
    form = armed(table.owner, gunner, PISTOL)
    assert ("11 m · medium" in button(form, table.foe), "40 m · extreme" in button(form, thug)) == (True, True)
    assert (untouched(form)["o-cover"], untouched(form)["o-light"]) == (["none"], ["good"])
    aimed = refreshed(table.owner, form, targets=thug.pk)
    assert untouched(aimed)["o-distance_m"] == ["40"]
    assert untouched(refreshed(table.owner, aimed, actor=gunner.pk, **{"o-distance_m": 7}))["o-distance_m"] == ["7"]
    at_once = table.owner.do("roll", **untouched(form) | {"targets": thug.pk})
    assert at_once.scene["options"]["distance_m"] == 40


def test_a_secret_or_undone_roll_leaves_a_player_no_distance(table):
    table.set(defenders_roll=False)
    gunner, thug = table.add(GUNNER, table.owner), table.add(GUNNER | {"name": "Thug"}, visibility="hidden")
    table.gm.roll(thug, PISTOL, gunner, distance_m=41, modifier=-20)
    table.campaign.characters.filter(pk=thug.pk).update(visibility="open")
    table.gm.roll(thug, PISTOL, gunner, distance_m=42, modifier=-20, audience="private")
    table.gm.do("undo", table.gm.roll(thug, PISTOL, gunner, distance_m=43, modifier=-20))
    assert button(armed(table.owner, gunner, PISTOL), thug) == "Thug"
    assert "42 m" in button(armed(table.gm, gunner, PISTOL), thug)


def test_psi_morphs_shows_places_and_counts_nothing(morphs):
    scene = PreparedScene.objects.create(campaign_id=morphs.id, name="Yard", is_staged=True)
    morphs.campaign.characters.update(in_scene=True)
    before = armed(morphs.owner, morphs.hero, "blast-nexus-1").select_one(f"#target-{morphs.foe.pk} .chance")
    for character, x_m in ((morphs.hero, 0), (morphs.foe, 900)):
        place = Place.objects.create(scene=scene, name=f"Post {x_m}", x_m=x_m, cover="heavy", light="none")
        StoredCondition.objects.create(character=character, kind="position", key=place.ref)
    form = armed(morphs.owner, morphs.hero, "blast-nexus-1")
    assert button(form, morphs.foe) == "Beetle Post 900 · 900 m"
    assert form.select_one(f"#target-{morphs.foe.pk} .chance") == before


@pytest.mark.slow
def test_every_aimed_action_rolls_through_its_form_on_a_plan_replays_and_is_undone(table, yard):
    """Everyone is behind the crates, within touch."""
    table.set(harm="at-once")
    actor = yard.put(table.add(ACTORS["silhouette"], table.owner), yard.crates)
    crate = yard.put(table.add(person("Crate", kind="object")), yard.crates)
    table.gm.roll(table.foe, "set-fire", intensity=4)
    for action in table.campaign.game.actions(table.sheet(actor), table.campaign.rules):
        if not (action.targets[1] and action.rolls):
            continue
        target, before = table.foe if "person" in (action.target_kinds or ["person"]) else crate, table.state()
        form = Form(table.owner.text("roller", actor=actor.pk, action=action.id, targets=target.pk))
        assert not form.data.keys() & {"o-distance_m", "o-cover", "o-light", "o-aim"}, action.id
        response = table.owner.post("roll", **form.data | CHANGED.get(action.id, {}))
        assert response.status_code == 204, (action.id, response.context["roller"].fault)
        entry = table.last
        expected = {"distance_m": 2, "cover": "light", "light": "dim"}
        assert all(entry.scene["options"].get(id, value) == value for id, value in expected.items()), action.id
        assert result_json(entry.resolved).items() <= offline.resolve(entry.scene).data.items()
        table.gm.do("undo", entry)
        assert table.state() == before, action.id
