"""Picking, making, wearing, removing and handing over gear, and undoing each."""

import io

import pytest
from bs4 import BeautifulSoup

from campaigns.visibility import Viewer
from characters.models import Character, Invention
from characters.review import mechanics
from characters.services import character_create
from exchange.campaign_files.exporting import export_campaign
from exchange.campaign_files.importing import import_campaign
from exchange.campaign_files.reading import read_campaign
from play.log import amendments
from tests.sheets import person, sheet
from tests.web.routes import untouched

PISTOL = {"kind": "weapons", "item": "medium-pistol"}
VEST = {"kind": "armor_items", "item": "light-flak-vest"}
MEDKIT = {"kind": "gear", "item": "Medkit"}
NEEDLER = {"kind": "weapons", "name": "Needler", "skill": "small-arms", "multiplier": 9, "base_range_m": 12, "shots": 4}
KIT = {
    "weapons": [{"id": "medium-pistol"}, {"id": "knife"}],
    "armor_items": [{"id": "light-flak-vest"}],
    "gear": [{"name": "Medkit", "quantity": 5}, {"name": "Rope"}],
}


@pytest.fixture
def ash(table):
    return table.add(person("Ash", {"small-arms": 2}) | KIT, table.owner)


def carried(table, character):
    held = table.sheet(character)
    return {item.title: item.quantity for item in (*held.weapons, *held.armor_items, *held.gear)}


def shown(response):
    return " ".join(BeautifulSoup(response.text, "html.parser").get_text(" ").split())


def hand(who, giver, what, receiver, quantity=1):
    return who.do("gear", giver, change="hand-over", receiver=receiver.pk, quantity=quantity, **what)


def fire(table, shooter, weapon="medium-pistol"):
    return table.gm.roll(shooter, "weapon-attack", table.foe, weapon=weapon, distance_m=5, modifier=-9)


def shots(table, character):
    page = BeautifulSoup(table.gm.text("gear", character), "html.parser")
    return [tag.text for tag in page.select("#gear-weapons .items .tag")]


def refused_undo(table, entry):
    before = table.state(), table.last
    response = table.gm.post("undo", entry)
    assert (response.status_code, table.state(), table.last) == (422, *before)
    return response.text


def edit(who, character, what, **typed):
    page = BeautifulSoup(who.text("gear", character, change="edit", **what), "html.parser")
    return untouched(page.select_one("[name=was]")) | typed


def test_a_player_picks_gear_for_a_ready_sheet_at_no_cost_and_with_no_new_approval(table):
    hero = table.hero
    Character.objects.filter(pk=hero.pk).update(approved=mechanics(hero, table.sheet(hero)))
    before = hero.game.fields(table.sheet(hero))
    assert "Medium Pistol Small Arms ×15, base range 6 m, 9 shots" in shown(table.owner.get("builder", hero))
    entry = table.owner.do("gear", hero, change="pick", kind="weapons", pick="medium-pistol")
    assert carried(table, hero) == {"Medium Pistol": 1}
    assert hero.game.fields(table.sheet(hero)) == before
    assert "Changed since approval" not in table.gm.text("roster")
    assert [change.text for change in table.other.cards()[0].changes] == ["gains Medium Pistol"]
    table.gm.do("undo", entry)
    assert carried(table, hero) == {}


def test_the_sheet_shows_range_bands_and_shots_left(table, ash):
    fire(table, ash)
    text = shown(table.other.get("sheet", ash))
    assert "Medium Pistol 8 of 9 shots" in text
    assert "Short 0 Medium −1 Long −2 Extreme −3 6 m 12 m 24 m 48 m" in text
    assert "Light Flak Vest worn Armor 15" in text
    assert "Medkit × 5" in text


def test_a_vehicle_carries_weapons_and_its_armor_is_cargo(table):
    truck = table.add(person("Truck") | {"kind": "vehicle"})
    table.gm.do("gear", truck, change="pick", kind="weapons", pick="chaingun")
    table.gm.do("gear", truck, change="pick", kind="armor_items", pick="light-flak-vest")
    assert "Chaingun" in table.gm.text("sheet", truck)
    assert not table.sheet(truck).armor_items[0].worn
    assert "Only a person can wear armor." in table.gm.post("gear", truck, change="put-on", **VEST).text


def test_armor_comes_off_from_the_table(table, ash):
    page = BeautifulSoup(table.owner.text("table"), "html.parser")
    data = untouched(page.select_one("button[value=take-off]")) | {"change": "take-off"}
    assert table.owner.post("gear", ash, **data).status_code == 204
    entry = table.last
    assert not table.sheet(ash).armor_items[0].worn
    assert table.owner.do("gear", ash, **data) == entry  # a second screen's press finds it done
    table.gm.do("undo", entry)
    assert table.sheet(ash).armor_items[0].worn


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"name": " "}, "Give it a name."),
        ({"multiplier": "lots"}, "Damage multiplier: enter a number"),
        ({"base_range_m": ""}, "Needler needs a base range."),
        ({"skill": "melee"}, "is for close combat"),
        ({"quantity": 0}, "Quantity: enter a number from 1"),
    ],
)
def test_a_faulty_custom_weapon_is_refused_and_what_was_typed_stays(table, typed, reason):
    response = table.owner.post("gear", table.hero, change="create", note="From Mars", **NEEDLER | typed)
    assert (response.status_code, carried(table, table.hero)) == (422, {})
    assert reason in shown(response)
    assert 'value="From Mars"' in response.text


def test_a_renamed_weapon_keeps_its_place_and_its_shots(table, ash):
    table.owner.do("gear", ash, change="create", **NEEDLER)
    table.owner.do("gear", ash, change="pick", kind="weapons", pick="club")
    fire(table, ash, "Needler")
    before = table.state()
    typed = edit(table.owner, ash, {"kind": "weapons", "item": "custom:Needler"}, name="Stinger", multiplier=11)
    entry = table.owner.do("gear", ash, **typed)
    assert [weapon.title for weapon in table.sheet(ash).weapons] == ["Medium Pistol", "Knife", "Stinger", "Club"]
    assert shots(table, ash) == ["9 of 9 shots", "3 of 4 shots"]
    table.gm.do("undo", entry)
    assert table.state() == before


def test_an_edit_never_overwrites_what_it_did_not_see(table, ash):
    stale = edit(table.owner, ash, MEDKIT, note="Expired")
    hand(table.gm, ash, MEDKIT, table.friend, 2)
    response = table.owner.post("gear", ash, **stale)
    assert "changed elsewhere" in response.text
    assert 'value="Expired"' in response.text
    assert carried(table, ash)["Medkit"] == 3


def test_a_weapon_is_handed_over_with_its_shots(table, ash):
    shot = fire(table, ash)
    before = table.state()
    entry = hand(table.owner, ash, PISTOL, table.friend)
    assert (shots(table, ash), shots(table, table.friend)) == ([], ["8 of 9 shots"])
    assert "Ash's Medium Pistol has been handed over" in refused_undo(table, shot)
    second_shot = fire(table, table.friend)
    assert "has been fired or reloaded since" in refused_undo(table, entry)
    table.gm.do("undo", second_shot)
    table.gm.do("undo", entry)
    assert table.state() == before
    table.gm.do("undo", shot)
    assert shots(table, ash) == ["9 of 9 shots"]


def test_a_fired_weapon_stays_apart_from_one_of_its_name(table, ash):
    guard = table.add(person("Sentry") | KIT)
    fire(table, guard)
    hand(table.gm, guard, PISTOL, ash)
    assert [weapon.title for weapon in table.sheet(ash).weapons] == ["Medium Pistol", "Knife", "Medium Pistol (2)"]
    assert shots(table, ash) == ["9 of 9 shots", "8 of 9 shots"]
    assert table.sheet(ash).weapons[2].stats.multiplier == 15


def test_a_hand_over_cannot_be_undone_once_the_item_has_gone_further(table, ash):
    before = table.state()
    first, second = hand(table.owner, ash, VEST, table.friend), hand(table.other, table.friend, VEST, table.hero)
    assert not table.sheet(table.hero).armor_items[0].worn
    assert "has parted with Light Flak Vest since" in refused_undo(table, first)
    table.gm.do("undo", second)
    table.gm.do("undo", first)
    assert table.state() == before


def test_parts_of_a_quantity_are_undone_in_any_order(table, ash):
    before = table.state()
    first, second = hand(table.owner, ash, MEDKIT, table.friend, 2), hand(table.owner, ash, MEDKIT, table.friend, 3)
    assert ("Medkit" in carried(table, ash), carried(table, table.friend)) == (False, {"Medkit": 5})
    table.gm.do("undo", first)
    assert (carried(table, ash)["Medkit"], carried(table, table.friend)) == (2, {"Medkit": 3})
    table.gm.do("undo", second)
    assert table.state() == before


def test_nobody_hands_over_more_than_they_have_or_to_someone_unseen(table, ash):
    spy, before = table.add(person("Spy"), visibility="hidden"), table.state()
    for receiver, quantity, reason in ((table.friend, 6, "only 5"), (spy, 1, "who is here"), (ash, 1, "who is here")):
        response = table.owner.post("gear", ash, change="hand-over", receiver=receiver.pk, quantity=quantity, **MEDKIT)
        assert (response.status_code, reason in response.text, "Spy" in response.text) == (422, True, False)
    assert table.state() == before


def test_a_player_can_take_back_their_own_removal_but_no_hand_over(table, ash):
    before = table.state()
    removal = table.owner.do("gear", ash, change="remove", quantity=1, **PISTOL)
    table.owner.do("gear", ash, change="undo", undo=removal.uuid)
    assert table.state() == before
    table.owner.do("gear", ash, change="undo", undo=hand(table.owner, ash, PISTOL, table.friend).uuid)
    assert carried(table, table.friend) == {"Medium Pistol": 1}


def test_a_draft_logs_nothing_and_its_removals_can_be_brought_back(table, ash):
    last = fire(table, ash)
    Character.objects.filter(pk=ash.pk).update(ready=False)
    response = table.owner.post("gear", ash, change="remove", quantity=1, **PISTOL)
    assert "Medium Pistol" not in carried(table, ash)
    undo = untouched(BeautifulSoup(response.text, "html.parser").select_one("#gear-news form"))
    for _ in range(2):
        assert table.owner.do("gear", ash, change="undo", **undo) == last
    assert [(weapon.id, weapon.quantity) for weapon in table.sheet(ash).weapons] == [("medium-pistol", 1), ("knife", 1)]
    assert shots(table, ash) == ["8 of 9 shots"]


def test_outside_a_campaign_gear_passes_between_ones_own_characters(table):
    one, two = (character_create(owner=table.outsider.user, sheet=sheet(person(name) | KIT)) for name in "AB")
    hand(table.outsider, one, MEDKIT, two, 2)
    assert (carried(table, one)["Medkit"], carried(table, two)["Medkit"]) == (3, 7)
    response = table.outsider.post("gear", one, change="hand-over", receiver=table.hero.pk, **MEDKIT)
    assert response.status_code == 422


def test_a_gm_shares_a_custom_weapon_without_its_note(table):
    needler = {"kind": "weapons", "item": "custom:Needler"}
    table.owner.do("gear", table.hero, change="create", note="Stolen", quantity=2, **NEEDLER)
    assert "Only a GM" in table.owner.post("gear", table.hero, change="share", **needler).text
    for _ in range(2):
        table.gm.do("gear", table.hero, change="share", **needler)
    shared = Invention.objects.get()
    assert "×9, base range 12 m, 4 shots Add Needler" in shown(table.other.get("gear", table.friend))
    table.other.do("gear", table.friend, change="pick", kind="weapons", pick=shared.pk)
    table.gm.do("gear", table.hero, change="unshare", shared=shared.pk)
    (weapon,) = table.sheet(table.friend).weapons
    assert (weapon.name, weapon.multiplier, weapon.quantity, weapon.note) == ("Needler", 9, 1, "")
    assert table.other.post("gear", table.friend, change="pick", kind="weapons", pick=shared.pk).status_code == 422


def test_the_table_sees_no_more_of_an_enemys_gear_than_reaches_a_player(table, ash):
    brute, spy = (table.add(person(name) | KIT, visibility=to) for name, to in (("Brute", "stage"), ("Spy", "hidden")))
    table.gm.do("gear", brute, change="create", **NEEDLER)
    table.gm.do("gear", brute, change="take-off", **VEST)
    hand(table.gm, spy, MEDKIT, ash, 2)
    hand(table.owner, ash, PISTOL, brute)
    cards = [(card.summary, [change.text for change in card.changes]) for card in table.owner.cards()]
    assert cards == [
        ("Ash: Hand over to Brute", ["hands over Medium Pistol"]),
        ("Someone", ["receives 2 × Medkit"]),
        ("Brute: Take off armor", []),
    ]


def test_an_imported_campaign_has_the_shared_gear_and_can_undo_a_hand_over(table, ash):
    table.gm.do("gear", ash, change="create", **NEEDLER)
    table.gm.do("gear", ash, change="share", kind="weapons", item="custom:Needler")
    fire(table, ash)
    hand(table.owner, ash, PISTOL, table.friend)
    file = io.BytesIO()
    export_campaign(table.gm.member, file)
    copy = import_campaign(read_campaign(file), table.outsider.user)
    assert copy.inventions.get().item.multiplier == 9
    amendments.undo(viewer=Viewer(copy, copy.members.get(is_gm=True)), entry=copy.entries.order_by("seq").last())
    ash_again, friend_again = (copy.characters.get(name=each.name) for each in (ash, table.friend))
    assert (list(carried(table, ash_again))[:2], carried(table, friend_again)) == (["Medium Pistol", "Knife"], {})
    assert table.sheet(ash_again).sum_of("shots-fired", "medium-pistol") == 1


def test_an_attack_that_waits_for_its_defence_is_dropped_if_its_weapon_goes(table, ash):
    table.set(defenders_roll=True)
    table.owner.roll(ash, "weapon-attack", table.friend, weapon="medium-pistol", distance_m=5)
    hand(table.owner, ash, PISTOL, table.hero)
    table.other.post("answer", table.campaign.pending.get(), ref=table.friend.pk)
    assert not table.campaign.pending.exists()
    assert (shots(table, table.hero), table.status(table.friend)) == (["9 of 9 shots"], "Unhurt")


def test_the_table_outlives_the_weapon_that_was_last_fired(table, ash):
    action = next(each.id for each in ash.game.actions(table.sheet(ash), table.campaign.rules) if "Pistol" in each.name)
    table.owner.roll(ash, action, table.foe, modifier=-9)
    table.owner.do("gear", ash, change="remove", **PISTOL)
    assert table.owner.get("table").status_code == 200
    assert table.owner.get("roller", actor=ash.pk, action=action).status_code == 200
    assert table.owner.try_roll(ash, action, table.foe).status_code == 422


def test_psi_morphs_have_no_gear(morphs):
    assert morphs.owner.get("gear", morphs.hero).status_code == 404
