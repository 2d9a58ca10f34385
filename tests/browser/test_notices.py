"""What a page says beside its work: an error's toast, the glimpse of a card, and the question before a deletion."""

from playwright.sync_api import expect

from tests.browser.steps import live, settled
from tests.sheets import person


def test_an_error_goes_once_a_later_press_succeeds(visit, table):
    table.gm.roll(table.friend, "attribute-roll")
    page = live(visit(table.url("table"), table.gm))
    page.route("**/undo/", lambda route: route.fulfill(status=409, content_type="text/plain", body="Not now."), times=1)
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#toast")).to_have_text("Not now.")
    page.wait_for_timeout(600)  # or it would be a double click
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#log .undone")).to_have_count(1)
    expect(page.locator("#toast")).to_be_hidden(timeout=1000)


def test_a_called_roll_reaches_a_phone_as_its_prompt_alone(visit, table):
    page = live(visit(table.url("table"), table.owner, phone=True))
    table.gm.do("call", action="skill-roll", who=table.hero.pk)
    expect(page.locator("#prompts")).to_contain_text("to roll Notice")
    assert page.locator("#peek").is_hidden()


def test_an_overrules_results_follow_whom_it_is_for(visit, table):
    crate = table.add(person("Crate") | {"kind": "object"})
    table.gm.roll(table.friend, "telekinesis.strike", crate)
    page = live(visit(table.url("table"), table.gm))
    page.get_by_role("button", name="Overrule").click()
    dialog = page.locator("#dialog")
    dialog.get_by_label("Outcome").select_option("draw")
    dialog.get_by_label("For", exact=True).select_option(table.friend.ref)
    settled(page)
    expect(dialog.get_by_label("Outcome")).to_have_value("draw")
    dialog.get_by_label("Result").select_option("deep")
    dialog.get_by_role("button", name="Make it so").click()
    expect(page.locator(f"#row-{table.friend.ref}")).to_contain_text("Deep Wound")
