"""A form that sets something about a character never overwrites what it did not see."""

from bs4 import BeautifulSoup

from characters.models import Character, Invention
from tests.sheets import person


def form(page, selector):
    """What a browser would send for the form that holds this element."""
    data = {}
    for control in BeautifulSoup(page, "html.parser").select_one(selector).find_parent("form").select("[name]"):
        if control.name == "select":
            data[control["name"]] = (control.select_one("[selected]") or control.option)["value"]
        elif control.name == "textarea":
            data[control["name"]] = control.text.removeprefix("\n").replace("\n", "\r\n")
        elif control.get("type") == "checkbox":
            data |= {control["name"]: "on"} if control.has_attr("checked") else {}
        elif control.name == "input":
            data[control["name"]] = control.get("value", "")
    return data


def stored(character):
    return Character.objects.get(pk=character.pk)


def test_a_stale_manage_page_changes_only_what_its_user_changed(table):
    seen = form(table.gm.text("manage", table.foe), "[name=tags]")
    table.gm.do("character-visibility", table.foe, visibility="hidden")
    table.gm.do("manage", table.foe, **seen | {"tags": "boss"})
    assert (stored(table.foe).visibility, stored(table.foe).tags) == ("hidden", ["boss"])


def test_the_manage_form_keeps_both_texts_until_its_user_chooses(table):
    seen = form(table.gm.text("manage", table.foe), "[name=tags]")
    table.gm.do("manage", table.foe, **seen | {"gm_notes": "Theirs\r\nin two lines"})
    stale = table.gm.post("manage", table.foe, **seen | {"gm_notes": "Mine", "tags": "boss"})
    assert (stale.status_code, stored(table.foe).gm_notes, stored(table.foe).tags) == (422, "Theirs\nin two lines", [])
    assert "changed elsewhere, to “Theirs" in stale.text
    table.gm.do("manage", table.foe, **form(stale.text, "[name=tags]"))
    assert (stored(table.foe).gm_notes, stored(table.foe).tags) == ("Mine", ["boss"])


def test_two_hand_overs_of_one_character(table):
    seen = form(table.gm.text("manage", table.foe), "[name=tags]")
    table.gm.do("manage", table.foe, **seen | {"seat": table.owner.member.pk})
    stale = table.gm.post("manage", table.foe, **seen | {"seat": table.other.member.pk})
    assert ("changed elsewhere, to “Owner”" in stale.text, stored(table.foe).seat) == (True, table.owner.member)
    table.gm.do("manage", table.foe, **form(stale.text, "[name=tags]"))
    assert stored(table.foe).seat == table.other.member


def test_each_field_of_a_fresh_manage_form_saves(table):
    for change in ({"archived": "on"}, {"tags": "a, b"}, {"tags": "c"}, {"visibility": "stage"}, {"archived": ""}):
        table.gm.do("manage", table.foe, **form(table.gm.text("manage", table.foe), "[name=tags]") | change)
    assert (stored(table.foe).archived, stored(table.foe).tags, stored(table.foe).visibility) == (False, ["c"], "stage")


def test_saving_tags_keeps_a_deleted_driver_and_overlong_notes(table):
    car = table.add(person("Car", kind="vehicle"))
    Character.objects.filter(pk=car.pk).update(driver=table.foe, gm_notes="x" * 10_500)
    table.gm.do("character-delete", table.foe)
    table.gm.do("manage", car, **form(table.gm.text("manage", car), "[name=tags]") | {"tags": "fast"})
    assert (stored(car).driver, stored(car).tags, len(stored(car).gm_notes)) == (table.foe, ["fast"], 10_500)


def test_the_visibility_select_says_what_it_showed(table):
    seen = form(table.gm.text("roster"), f"#visibility-{table.foe.pk} select")
    table.gm.do("character-visibility", table.foe, **seen | {"visibility": "hidden"})
    assert table.gm.post("character-visibility", table.foe, **seen | {"visibility": "stage"}).status_code == 422
    assert stored(table.foe).visibility == "hidden"


def test_the_gm_approves_only_the_sheet_that_they_looked_at(table):
    def approval():
        return BeautifulSoup(table.gm.text("manage", table.hero), "html.parser").select_one("[name=approve]")["value"]

    table.gm.do("character-reopen", table.hero)
    seen = approval()
    table.owner.change(table.hero, "armor", "900")
    assert b"has changed since" in table.gm.post("character-ready", table.hero, approve=seen).content
    table.gm.do("character-ready", table.hero)
    assert stored(table.hero).approved is None
    seen = approval()
    table.owner.change(table.hero, "notes", "Tall")
    table.gm.do("character-ready", table.hero, approve=seen)
    assert stored(table.hero).approved["armor"] == "900"


def test_a_waiver_is_neither_replaced_nor_withdrawn_unseen(table):
    table.gm.change(table.hero, "AGI", "2")
    table.gm.do("character-waive", table.hero, problem="cp:-2", reason="First")
    assert b"waived elsewhere" in table.gm.post("character-waive", table.hero, problem="cp:-2", reason="Mine").content
    withdrawal = form(table.gm.text("manage", table.hero), "[name=withdraw]")
    table.gm.do("character-waive", table.hero, **withdrawal)
    table.gm.do("character-waive", table.hero, problem="cp:-2", reason="Second")
    assert table.gm.post("character-waive", table.hero, **withdrawal).status_code == 422
    assert stored(table.hero).waivers == {"cp:-2": "Second"}


def test_a_library_entry_that_changed_is_replaced_only_on_a_second_save(morphs):
    morphs.owner.do("library", name="Lash", source="psi-cell", difficulty=2)
    edit = f"{morphs.url('library')}?edit={Invention.objects.get().pk}"
    seen = form(morphs.owner.client.get(edit).text, "[name=was]")
    morphs.gm.do(edit, **seen | {"difficulty": 5})
    stale = morphs.owner.post(edit, **seen | {"name": "Whip"})
    assert (stale.status_code, "difficulty 5" in stale.text, Invention.objects.get().ability.name) == (
        422,
        True,
        "Lash",
    )
    morphs.owner.do(edit, **form(stale.text, "[name=was]"))
    assert Invention.objects.get().ability.name == "Whip"
