"""A table's own rules and secrets hold on the side roads too: imports, a second tab, and review."""

from bs4 import BeautifulSoup

from tests.web.routes import untouched


def form_with(html, selector):
    return untouched(BeautifulSoup(html, "html.parser").select_one(selector))


def imported(table, cells):
    table.gm.do("table-import", **form_with(table.gm.post("table-import", cells=cells).text, "[name=confirmed]"))
    return table.sheet(table.campaign.characters.latest("created_at"))


def test_an_imported_row_with_no_hit_points_gets_the_tables(morphs):
    morphs.set(house_rules={"hp": 25})
    assert imported(morphs, "Name,Kind\nWasp,soldier").max_hp == 12  # half, rounded down


def test_a_column_of_gm_notes_is_private(morphs):
    sheet = imported(morphs, "Name,Level,GM notes\nWasp,2,A traitor")
    assert (sheet.notes, sheet.private_notes) == ("", "A traitor")


def test_house_rules_saved_from_a_stale_tab_keep_what_another_changed(table):
    stale = form_with(table.gm.text("house-rules"), "[name=style]")
    table.set(house_rules={"cp": 44})
    preview = table.gm.post("house-rules", **stale | {"style": "gritty"}).text
    table.gm.do("house-rules", **form_with(preview, "[name=save]"), save="")
    assert table.campaign.house_rules == {"cp": 44, "style": "gritty"}


def test_a_guest_is_told_that_signing_in_takes_their_seat_along(table):
    assert "seated as Owner in Night shift" in " ".join(table.owner.text("/sign-in/").split())
