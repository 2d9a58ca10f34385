import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests import chromium
from tests.conftest import missing

expect.set_options(timeout=15_000)


@pytest.fixture(scope="package")
def browser():
    # Playwright keeps an event loop on this thread, which Django would take for async code.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
    with sync_playwright() as playwright:
        if not (browser := chromium.launch(playwright)):
            missing("Chromium")
        yield browser
        browser.close()
    del os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"]


@pytest.fixture
def visit(browser, server):
    """Opens an address in a browser of its own. No page may raise an error or break its security policy."""
    pages, errors = [], []

    def visit(path, person=None, **options):
        page = chromium.open_page(browser, server.url, person, **options)
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda said: "Content Security Policy" in said.text and errors.append(said.text))
        page.on("dialog", lambda dialog: dialog.accept())
        pages.append(page)
        page.goto(path)
        return page

    yield visit
    for page in pages:
        page.context.close()
    assert errors == []
