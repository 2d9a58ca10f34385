"""Getting back to a seat, in real browsers. `localhost` and `127.0.0.1` are two addresses of one server."""

import re

from playwright.sync_api import expect

from tests import chromium
from tests.browser.steps import live, sign_up
from tests.server import Server


def ask_at_new_address(page, server, table, name):
    page.goto(f"http://localhost:{server.port}/join/{table.campaign.invite_token}/")
    page.get_by_role("button", name=re.compile(f"That's me.*{name}")).click()
    return page.get_by_role("heading", name="your number is").text_content().split()[-1]


def test_a_guest_at_a_new_address_is_let_in_from_the_people_page(visit, server, table):
    gm, player = visit(table.url("people"), table.gm), visit(table.url("table"), table.owner, phone=True)
    player.goto(f"http://localhost:{server.port}{table.url('table')}")
    expect(player.get_by_role("heading", name="You are not signed in")).to_be_visible()
    code = ask_at_new_address(player, server, table, "Owner")
    gm.locator(".prompt", has_text=code).get_by_role("button", name="Let them in").click()
    expect(player.locator("#cast")).to_contain_text("Telepath")
    expect(gm.get_by_role("button", name="Let them in")).to_have_count(0)
    gm.get_by_role("button", name=re.compile("Make a GM.*Owner")).click()
    expect(gm.get_by_role("button", name=re.compile("Make a player.*Owner"))).to_be_visible()


def test_a_gm_at_the_table_turns_one_away_and_lets_another_in(visit, server, table):
    gm, old_browser = (
        live(visit(table.url("table"), table.gm, phone=True)),
        live(visit(table.url("table"), table.owner)),
    )
    impostor, player = visit("/"), visit("/")
    false_code = ask_at_new_address(impostor, server, table, "Other")
    gm.locator(".prompt", has_text=f"as Other. Their screen shows {false_code}").get_by_text("Turn them away").click()
    expect(impostor.get_by_role("heading", name="You were not let in")).to_be_visible()
    code = ask_at_new_address(player, server, table, "Owner")
    expect(gm.locator("#prompts")).to_contain_text(code)
    expect(old_browser.locator("#prompts")).not_to_contain_text(code)
    gm.get_by_role("button", name="Let them in").click()
    expect(player.locator("#cast")).to_contain_text("Telepath")
    expect(old_browser.get_by_role("heading", name="Your seat has moved")).to_be_visible()
    expect(gm.get_by_role("button", name="Let them in")).to_have_count(0)


def test_a_phone_plays_on_after_a_first_password_and_signs_in_again_after_a_new_one(visit, table):
    laptop = visit(table.url("people"), table.owner)
    laptop.get_by_role("button", name="Play on my phone").click()
    phone = visit(laptop.get_by_label("One-time link").input_value(), phone=True)
    phone.get_by_role("button", name="Take the seat").click()
    live(phone)
    laptop.goto("/sign-up/")
    sign_up(laptop, "owner")
    expect(laptop.get_by_role("link", name="owner")).to_be_visible()
    phone.reload()
    live(phone)
    laptop.goto("/account/")
    laptop.get_by_label("Old password").fill("three blind mice")
    laptop.get_by_label("New password", exact=True).fill("four and twenty")
    laptop.get_by_label("New password confirmation").fill("four and twenty")
    laptop.get_by_role("button", name="Change it").click()
    phone.get_by_role("link", name="Sign in").click()  # its open table has closed by itself
    phone.get_by_label("Username").fill("owner")
    phone.get_by_label("Password").fill("four and twenty")
    phone.get_by_role("button", name="Sign in").click()
    expect(phone.locator("#cast")).to_contain_text("Telepath")


def test_a_second_install_on_another_port_unseats_nobody(browser, server, table, folder):
    page = chromium.open_page(browser, server.url, table.owner)
    with Server(folder) as other, page.context:
        page.goto(other.url)
        page.get_by_role("button", name="Try the demo table").first.click()
        demo = live(page).url
        page.goto(table.url("people"))
        expect(page.get_by_role("button", name="Play on my phone")).to_be_visible()
        assert page.goto(demo).status == 200
