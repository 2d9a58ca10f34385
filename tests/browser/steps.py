"""Things that people do on the pages."""

from playwright.sync_api import expect


def settled(page):
    """Waits until the page has no request under way."""
    page.wait_for_timeout(60)
    expect(page.locator(".htmx-request, [aria-busy]")).to_have_count(0)


def live(page):
    expect(page.locator("#feed")).to_have_attribute("data-state", "live")
    settled(page)
    return page


def tab(page, name):
    button = page.locator(f".tabs [data-tab={name}]")
    if button.is_visible():
        button.click()


def choose(page, label, value):
    page.locator("#roller").get_by_label(label, exact=True).select_option(value)
    settled(page)


def aim(page, name):
    page.locator("#targets label", has_text=name).first.locator("input").check()
    settled(page)


def roll(page):
    """Rolls, and returns the new card."""
    count = page.locator("#log > .card").count()
    page.locator("#roll").click()
    expect(page.locator("#log > .card")).to_have_count(count + 1)
    settled(page)
    return page.locator("#" + page.locator("#log > .card").first.get_attribute("id"))


def roll_until(page, text, most=25):
    """The server's dice are real. Each use has better than even odds, so 25 misses is a fault and not luck."""
    for _ in range(most):
        card = roll(page)
        if text in card.text_content():
            return card
    raise AssertionError(f"No roll said “{text}”.")


def sign_up(page, name):
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password", exact=True).fill("three blind mice")
    page.get_by_label("Password confirmation").fill("three blind mice")
    page.get_by_role("button", name="Make my account").click()
