"""Searching and downloading the log, the forecast's ticks, and the odds page, in a real browser."""

import csv
from datetime import UTC, datetime

from playwright.sync_api import expect

from play.models import Entry
from tests.sheets import every_power, person
from tests.table import Table


def test_a_search_by_day_and_its_download_are_in_the_browsers_zone(visit):
    table = Table("silhouette")
    for text, hour in (("José leaves", 18), ("José returns", 19), ("Rain", 19)):
        note = table.gm.do("note", text=text)
        Entry.objects.filter(pk=note.pk).update(created_at=datetime(2026, 3, 1, hour, tzinfo=UTC))
    page = visit(table.url("history"), table.owner, timezone_id="Asia/Calcutta")  # 5½ hours ahead of UTC
    page.get_by_role("searchbox").fill("jose")
    page.get_by_text("Narrow it").click()
    page.get_by_label("From").fill("2026-03-02")
    page.get_by_role("button", name="Search").click()
    expect(page.locator(".card")).to_have_count(1)
    with page.expect_download() as download:
        page.get_by_role("link", name="a spreadsheet").click()
    (row,) = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert (row["what"], row["time"]) == ("José returns", "2026-03-02 00:30:00")
    assert row["time zone"] in ("Asia/Calcutta", "Asia/Kolkata")
    page.goto(f"{table.url('history')}?last_day=2026-03-01&zone=UTC")
    expect(page.locator(".card")).to_have_count(1)
    expect(page.locator(".card")).to_contain_text("José leaves")


def test_the_forecast_plays_what_is_ticked_when_it_is_pressed(visit):
    table = Table("silhouette")
    table.add(person("Brute"))
    page = visit(table.url("matchups"), table.gm)
    page.get_by_label("Guard").uncheck()
    page.get_by_label("Dave").uncheck()
    page.get_by_role("button", name="Run the forecast").click()
    expect(page.locator("#forecast-sides")).to_have_text("Telepath against Brute")
    page.get_by_label("Brute").uncheck()
    expect(page.locator("#forecast")).to_contain_text("in 2000 fights", timeout=60_000)
    expect(page.locator("#forecast-sides")).to_have_text("Telepath against Brute")
    page.get_by_role("button", name="Run the forecast").click()
    expect(page.locator("#forecast")).to_contain_text("A fight needs a player's character and an enemy.")


def test_a_large_grid_fills_itself(visit):
    table = Table("silhouette")
    for n in range(16):
        table.add(every_power(f"Adept {n}", armor=n), table.owner if n % 2 else None)
    page = visit(table.url("matchups"), table.gm)
    expect(page.locator(".matchups td b")).to_have_count(2 * 10 * 9, timeout=60_000)
    expect(page.get_by_role("progressbar")).to_have_count(0)


def test_the_odds_page_asks_for_what_the_action_needs(visit):
    page = visit("/odds/silhouette/?action=weapon-attack")
    page.get_by_label("Target's armor").fill("15")
    page.get_by_label("Power or roll").select_option("spot-psionic")
    page.get_by_label("Obvious Psionics").fill("2")
    expect(page.locator("#chance")).to_contain_text("97.2%")
    expect(page.get_by_label("Target's armor")).to_have_count(0)
    page.get_by_label("Power or roll").select_option("weapon-attack")
    expect(page.get_by_label("Target's armor")).to_have_value("15")
