"""Weapons at a table: their shots, what others learn of them, and the API."""

import pytest

from characters.models import Character
from exchange.api.tokens import token_create
from rules.silhouette.gear.shooting import shots_left
from tests.sheets import person

WEAPONS = [{"id": "medium-pistol"}, {"id": "light-smg"}, {"id": "knife"}]


@pytest.fixture
def gunner(table):
    return table.add(person("Gunner", {"small-arms": 1}, weapons=WEAPONS), table.owner)


@pytest.fixture
def wall(table):
    return table.add(person("Wall", kind="object", size=0, armor=9999))


def shots(table, character):
    sheet = table.sheet(character)
    return [shots_left(sheet, weapon, table.campaign.rules) for weapon in sheet.weapons[:2]]


def test_shots_run_out_and_a_reload_fills_the_emptiest_weapon(table, gunner, wall):
    table.owner.roll(gunner, "weapon.medium-pistol", wall)
    for _ in range(2):
        table.owner.roll(gunner, "weapon.light-smg", wall, burst=2)
    assert shots(table, gunner) == [8, 0]
    assert "Light SMG is empty" in table.owner.refusal(gunner, "weapon.light-smg", wall)
    table.owner.roll(gunner, "reload")
    assert shots(table, gunner) == [8, 40]


def test_shots_and_reloads_are_undone_in_any_order(table, gunner, wall):
    first = table.owner.roll(gunner, "weapon.light-smg", wall, burst=1)
    reload = table.owner.roll(gunner, "reload", weapon="Light SMG")
    second = table.owner.roll(gunner, "weapon.light-smg", wall, burst=2)
    left = []
    for entry in (reload, first, second):
        table.gm.do("undo", entry)
        left.append(shots(table, gunner)[1])
    assert left == [10, 20, 40]


def test_an_overrule_hits_with_the_weapon_and_spends_no_further_shot(table, gunner):
    """The last shot misses. The narrowest hit is 1 × 15, a Flesh Wound to someone with no armor."""
    table.set(harm="at-once")
    victim = table.add(person("Victim"))
    for _ in range(9):
        entry = table.owner.roll(gunner, "weapon-attack", victim, weapon="Medium Pistol", modifier=-20)
    table.gm.do("overrule", entry, outcome="success")
    assert (entry.title, table.status(victim), shots(table, gunner)[0]) == ("Medium Pistol", "1 Flesh Wound", 0)


def test_a_reload_is_an_action_in_an_encounter(table, gunner, wall):
    table.owner.roll(gunner, "weapon.medium-pistol", wall)
    table.gm.do("encounter", move="start", who=[gunner.pk, table.foe.pk])
    table.owner.roll(gunner, "reload")
    assert "extra actions −1" in str(table.owner.roll(gunner, "weapon.medium-pistol", wall).resolved.lines[1])


def test_a_player_with_nothing_to_reload_is_told_so(table):
    assert "does not have Reload" in table.owner.refusal(table.hero, "reload")


def test_the_form_asks_only_what_the_weapon_needs(table, gunner):
    def asked(weapon):
        form = table.owner.get("roller", actor=gunner.pk, action=f"weapon.{weapon}").context["roller"]
        return form.tile.summary, [option.id for option in form.fields.options if not option.rare]

    assert asked("medium-pistol") == ("×15 · 9 of 9 shots", ["distance_m"])
    assert asked("light-smg") == ("×12 · 40 of 40 shots", ["distance_m", "burst"])
    assert asked("knife") == ("×6", [])


def test_a_closed_sheets_weapon_figures_and_armor_stay_off_a_players_card(table, gunner):
    ray = {"name": "Ray", "skill": "small-arms", "multiplier": 777, "base_range_m": 9, "accuracy": 3}
    spy = table.add(person("Spy", weapons=[ray], armor_items=[{"id": "composite"}]), visibility="stage")
    table.gm.roll(spy, "weapon-attack", table.friend, weapon="Ray", modifier=20)
    table.owner.roll(gunner, "weapon.medium-pistol", spy, modifier=20)
    secrets = ("× 777", "accuracy +3", "Composite")

    def shown(who):
        lines = " ".join(str(line) for card in who.cards() for line in card.lines)
        return [secret for secret in secrets if secret in lines]

    assert (shown(table.gm), shown(table.owner)) == (list(secrets), [])


def test_a_quick_npc_can_be_given_a_weapon_and_its_own_armor(table):
    table.gm.do("roster", start="guard", name="Ox", count=1, visibility="hidden", weapon="shotgun", armor="3")
    made = table.sheet(Character.objects.get(name="Ox"))
    assert ([weapon.title for weapon in made.weapons], made.armor_items, made.armor) == (["Shotgun"], (), 3)


def test_the_api_lists_fires_and_reloads_weapons(table, gunner, wall, client):
    headers = {"Authorization": f"Bearer {token_create(member=table.owner.member, name='Bot')}"}

    def post(url, key, **body):
        request = {"actor": gunner.ref} | body
        return client.post(f"/api/v1/{url}", request, "application/json", headers=headers | {"Idempotency-Key": key})

    def summary():
        actions = client.get(f"/api/v1/characters/{gunner.pk}", headers=headers).json()["actions"]
        return next(action["summary"] for action in actions if action["id"] == "weapon.medium-pistol")

    shot = {"action": "weapon-attack", "targets": [wall.ref], "options": {"weapon": "medium-pistol", "distance_m": 48}}
    assert post("odds", "a", **shot).json()["success"] == "1/2"  # one die at −3 must beat 0
    assert (post("rolls", "a", **shot).status_code, summary()) == (200, "×15 · 8 of 9 shots")
    assert (post("rolls", "b", action="reload").status_code, summary()) == (200, "×15 · 9 of 9 shots")
