"""Back never leads to the browser's offer to send a form again."""

from playwright.sync_api import expect

from tests.table import Table


def test_back_from_an_imported_roster_is_the_import_page(visit):
    table = Table("silhouette")
    page = visit(table.url("table-import"), table.gm)
    page.get_by_label("Or paste cells").fill("name\tAGI\nThug\t1")
    page.get_by_role("button", name="Read it").click()
    page.get_by_role("button", name="Add 1 to the roster").click()
    expect(page.get_by_text("Imported 1 character")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("heading", name="Import")).to_be_visible()
    assert table.campaign.characters.filter(name__startswith="Thug").count() == 1


def test_back_from_saved_house_rules_is_their_page(visit):
    table = Table("silhouette")
    page = visit(table.url("house-rules"), table.gm)
    page.get_by_role("button", name="Preview the changes").click()
    page.get_by_role("button", name="Save these rules").click()
    expect(page.get_by_text("The house rules are saved")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("heading", name="House rules", exact=True)).to_be_visible()


def test_back_to_a_one_time_link_is_the_people_page(visit):
    table = Table("silhouette")
    page = visit(table.url("people"), table.owner)
    page.get_by_role("button", name="Play on my phone").click()
    expect(page.get_by_role("heading", name="Play on your phone")).to_be_visible()
    page.get_by_role("link", name="Psiweb").click()
    expect(page.get_by_role("heading", name="Welcome back")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("heading", name="People")).to_be_visible()
