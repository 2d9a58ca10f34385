"""The target that the roll form starts from when the action changes."""

import pytest

from tests.random_steps import VAN
from tests.web.test_catalogue import ACTORS, Form

pytestmark = pytest.mark.slow
DOOR = VAN | {"kind": "object", "name": "Door", "weapons": []}
GUN = "mounted-weapon.anti-armor-gun"


def suggested(who, actor, action, earlier_target):
    page = who.text("roller", actor=actor.pk, action=action, targets=earlier_target.pk, shown="another action")
    return [ref for ref in Form(page).data.get("targets", []) if ref]  # “None” is sent as an empty value


def test_a_target_is_not_carried_over_to_an_action_that_refuses_its_kind(table):
    psionic, van = table.add(ACTORS["silhouette"], table.owner), table.add(VAN)
    table.add(DOOR)
    sheet = table.sheet(psionic)
    refused = [
        (action.id, earlier.name)
        for action in psionic.game.actions(sheet, psionic.game.rules_type())
        if action.targets[1] and not action.gm
        for earlier in (van, table.foe)
        if "cannot be the target"
        in table.owner.text("roller", actor=psionic.pk, action=action.id, targets=earlier.pk, shown="another action")
    ]
    assert refused == []


def test_getting_in_starts_from_a_vehicle_though_an_object_can_be_chosen(table):
    door, van = table.add(DOOR), table.add(VAN)
    assert suggested(table.owner, table.hero, "get-in", door) == [van.ref]
    table.owner.roll(table.hero, "get-in", door)
    assert f"Carrying {table.hero}" in table.other.text("sheet", door)


def test_a_mounted_weapon_is_never_aimed_at_its_own_vehicle(table):
    van = table.add(VAN)
    table.owner.roll(table.hero, "get-in", van)
    assert suggested(table.owner, table.hero, GUN, van) == [table.foe.ref]
    assert "its own weapons" in table.owner.refusal(table.hero, GUN, van, aboard=van)
    best = table.owner.text("roller", best="", actor=table.hero.pk, action="weapon-attack", targets=van.pk)
    assert f"action={GUN}" not in best


@pytest.mark.parametrize(
    "action",
    ["force-fields.screen", "force-fields.barrier", "electrokinesis.dampen-attack", "electrokinesis.dampen-haywire"],
)
def test_a_shelter_does_not_go_to_the_foe_of_the_last_attack(table, action):
    psionic = table.add(ACTORS["silhouette"], table.owner)
    assert suggested(table.owner, psionic, action, table.foe) == []
