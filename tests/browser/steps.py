"""Things that people do on the pages."""

from playwright.sync_api import expect


def settled(page):
    """Waits until the page has run its scripts and has no request under way."""
    page.wait_for_timeout(60)
    page.wait_for_load_state("domcontentloaded")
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


def unfold(element):
    """Opens whatever it is folded away in."""
    element.evaluate("(it) => { while ((it = it.parentElement.closest('details'))) it.open = true; }")
    return element


def put_away(page):
    """On a phone, the armed panel lies over the tiles."""
    if page.locator("#scrim").is_visible():
        page.locator("#disarm").click()
        settled(page)


def arm(page, key):
    """Taps a tile. Its key is its action's id, or such as `skill-roll:notice` or `attribute-check:mobility`."""
    put_away(page)
    unfold(page.locator(f'#tiles [data-arm="{key}"]')).click()
    settled(page)


def act_as(page, character):
    put_away(page)
    choose(page, "Who acts", character.ref)


def aim(page, name):
    unfold(page.locator("#targets label", has_text=name).first).locator("input").check()
    settled(page)


def roll(page):
    """Rolls, and returns the new card."""
    return _card_from(page, page.locator("#roll"))


def _card_from(page, button):
    count = page.locator("#log > .card").count()
    button.click()
    expect(page.locator("#log > .card")).to_have_count(count + 1)
    settled(page)
    return page.locator("#" + page.locator("#log > .card").first.get_attribute("id"))


def roll_again(page):
    return _card_from(page, page.locator("#recent button").first)


def roll_until(page, text, most=25):
    """The server's dice are real. Each use has better than even odds, so 25 misses is a fault and not luck."""
    for _ in range(most):
        card = roll(page) if page.locator("#roll").is_visible() else roll_again(page)
        if text in card.text_content():
            return card
    raise AssertionError(f"No roll said “{text}”.")


def sign_up(page, name):
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password", exact=True).fill("three blind mice")
    page.get_by_label("Password confirmation").fill("three blind mice")
    page.get_by_role("button", name="Make my account").click()
