"""A player who plays from their sheet is told of their turn, as they are at the table."""

import re

from playwright.sync_api import expect

from tests.browser.steps import live
from tests.browser.test_desk import HIDE_TAB
from tests.table import Table


def test_a_sheet_in_the_background_shows_my_turn(visit):
    table = Table("silhouette")
    table.gm.do("encounter", move="start", who=[table.hero.pk])
    page = live(visit(table.hero.get_absolute_url(), table.owner))
    page.evaluate(f"window.buzzes = 0; navigator.vibrate = () => buzzes++; {HIDE_TAB}")
    table.gm.do("encounter", move="next")
    expect(page).to_have_title(re.compile("^▶ Your turn"))
    assert page.evaluate("buzzes") == 0
    page.get_by_label("Vibrate").check()
    table.gm.do("encounter", move="next")
    page.wait_for_function("() => buzzes === 2")  # one as it was turned on
