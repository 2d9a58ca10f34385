"""Watching a large campaign come in."""

from playwright.sync_api import expect

from tests.files import packed
from tests.system.test_large_campaigns import campaign_of
from tests.table import Table


def send(page, content):
    page.set_input_files("#file", {"name": "a.campaign.jsonl.gz", "mimeType": "application/gzip", "buffer": content})
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_role("progressbar")).to_be_visible()


def test_the_page_shows_progress_and_then_the_error_or_the_campaign(visit):
    page, file = visit("/import/", Table("silhouette").outsider), packed(campaign_of(1000))
    send(page, file[:-300])
    expect(page.get_by_role("alert").filter(has_text="it is cut short")).to_be_visible(timeout=120_000)
    send(page, file)
    expect(page.get_by_text("Night shift is imported")).to_be_visible(timeout=120_000)
    assert page.url.endswith("/people/")
