"""What the GM's dialogs start on, and what they offer."""

from bs4 import BeautifulSoup

from tests.sheets import person


def choices(html, name):
    return [option["value"] for option in BeautifulSoup(html, "html.parser").select(f"[name={name}] option")]


def test_a_call_starts_on_notice(table):
    page = BeautifulSoup(table.gm.text("call"), "html.parser")
    assert page.select_one("[name=skill] [selected]").text.strip() == "Notice"


def test_an_overrule_offers_wounds_for_a_person_and_damage_for_a_thing(table):
    crate = table.add(person("Crate") | {"kind": "object"})
    roll = table.gm.roll(table.friend, "telekinesis.strike", crate)
    for_crate = choices(table.gm.text("overrule", roll), "result")
    assert for_crate == ["keep", "none", "death", "light", "heavy", "overkill"]
    for_dave = choices(table.gm.text("overrule", roll, target=table.friend.pk), "result")
    assert "deep" in for_dave
    assert not {"light", "heavy", "overkill"} & set(for_dave)
