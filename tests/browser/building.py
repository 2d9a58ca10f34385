"""Things that people do in the builder."""

from playwright.sync_api import expect

from tests.browser.steps import settled


def section(page, title):
    page.get_by_role("navigation", name="Sections").get_by_role("link", name=title).click()


def enter(box, number):
    """Types a stepper's number, which is quicker than tapping up to it."""
    box.fill(str(number))
    box.blur()


def add_skill(page, skill_id, level=1, complexity=1):
    page.locator(f"#add-skill-{skill_id}").get_by_role("button").press("Enter")
    row = page.locator(f"#f-level-{skill_id}-value-row")
    expect(row).to_be_visible()
    enter(page.locator(f"#f-level-{skill_id}-value"), level)
    if complexity > 1:
        row.locator("summary").click()
        enter(row.get_by_label("Complexity"), complexity)
    settled(page)
