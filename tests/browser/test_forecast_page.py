"""From a prepared scene to its forecast, on a phone."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.steps import live
from tests.browser.test_every_page import WCAG


def test_a_demos_second_scene_is_forecast_from_its_own_page(visit):
    page = visit("/", phone=True)
    page.get_by_role("button", name="Try the demo table for Silhouette").click()
    page.goto(f"{live(page).url}prepare/")
    page.get_by_role("link", name="The cold room").click()
    page.get_by_role("link", name="Forecast").click()
    page.get_by_role("button", name="Run the forecast").click()
    expect(page.locator("#danger li")).to_have_count(5, timeout=60_000)
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_role("button", name="Run the forecast")).to_be_visible()
    expect(page.locator("#forecast-sides")).to_have_text("Telepath, Seer, Kinetic against Inquisitor, Null agent")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert [fault["id"] for fault in Axe().run(page, options=WCAG).response["violations"]] == []
