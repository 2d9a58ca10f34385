"""Finding a browser and opening pages in it."""

import shutil
from pathlib import Path

DESKTOP, PHONE = {"width": 1360, "height": 860}, {"width": 360, "height": 740}
_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


def launch(playwright):
    """A Chromium or Chrome on PATH, else Playwright's own, else None."""
    program = next(filter(None, map(shutil.which, _NAMES)), playwright.chromium.executable_path)
    return playwright.chromium.launch(executable_path=program) if Path(program).exists() else None


def open_page(browser, url, person=None, *, phone=False, **options):
    """Each page has a browser profile of its own."""
    context = browser.new_context(base_url=url, viewport=PHONE if phone else DESKTOP, has_touch=phone, **options)
    context.set_default_timeout(15_000)
    if person:
        context.add_cookies([{"name": name, "value": value, "url": url} for name, value in person.cookies.items()])
    return context.new_page()
