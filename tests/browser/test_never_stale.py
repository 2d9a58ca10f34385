"""The real scripts keep a page equal to itself reloaded, by a stream and behind a proxy that holds streams back."""

from random import Random

import pytest
from playwright.sync_api import expect

from characters.services import npcs_add
from play.listed_characters import MOST_NPCS_LISTED
from play.rolling import rolls
from rules.dice import RandomDice
from tests.browser.steps import arm, live, settled
from tests.live_page import outline, parse
from tests.proxy import Proxy
from tests.random_steps import RandomSteps, crowded_table
from tests.server import until
from tests.sheets import person, sheet
from tests.table import Table


def view(page):
    document = parse(page.content())
    for card in document.select(".fresh"):
        card["class"].remove("fresh")
    parts = document.select("#campaign-name, #own-characters, #turn-bar, #prompts, #cast, #recent, #tiles, #armed")
    return [line for part in (*parts, *document.select("#log > .card")[:30]) for line in outline(part)]


@pytest.mark.parametrize("holds_streams", [False, True], ids=["streamed", "polled"])
def test_pages_that_stayed_open_equal_themselves_reloaded(visit, server, monkeypatch, holds_streams):
    random = Random(7)
    monkeypatch.setattr(rolls, "fresh_dice", lambda: RandomDice(random))
    table = crowded_table("silhouette")
    steps = RandomSteps(table, random)
    with Proxy(server, holds_streams=holds_streams) as proxy:
        pages = [live(visit(proxy.url + table.url("table"), who)) for who in (table.gm, table.owner, table.other)]
        pages.append(visit(f"{proxy.url}/watch/spectating/"))
        for _ in range(2):
            for _ in range(20):
                steps.take()
            last = table.gm.do("note", text="That is all")
            for page in pages:
                expect(page.locator(f"#e-{last.uuid}")).to_be_attached()
                page.wait_for_timeout(300)
                settled(page)
                shown = view(page)
                page.reload()
                expect(page.locator("#feed")).to_have_attribute("data-transport", "poll" if holds_streams else "stream")
                page.wait_for_timeout(300)
                settled(page)
                assert shown == view(page)


def test_behind_a_proxy_that_holds_streams_a_roll_reaches_everyone_with_no_warning(visit, server):
    table = Table("silhouette")
    with Proxy(server, holds_streams=True) as proxy:
        roller, other = (live(visit(proxy.url + table.url("table"), who)) for who in (table.owner, table.other))
        arm(roller, "attribute-roll")
        for count in (1, 2, 3):
            roller.locator("#roll").click()
            for page in (roller, other):
                expect(page.locator("#log > .card")).to_have_count(count)
                expect(page.locator("#feed")).to_be_hidden()
        expect(other.locator("#present .here")).to_have_count(2)
        roller.close()
        until(lambda: table.campaign.members.filter(present_until__isnull=False).count() == 1)


def test_a_table_too_large_to_list_shows_an_older_npc_once_there_is_room(visit, server):
    table = Table("silhouette")
    *_, newest = npcs_add(viewer=table.gm.viewer, sheets=[sheet(person("Extra"))], count=MOST_NPCS_LISTED)
    page = live(visit(table.url("table") + f"?actor={table.foe.pk}", table.gm))
    expect(page.locator("#unlisted")).to_contain_text("1 older NPC is not listed")
    expect(page.locator("#actor")).to_have_value(table.foe.ref)
    table.gm.roll(table.foe, "set-wounds", flesh=1)
    table.gm.do("character-delete", newest)
    expect(page.locator(f"#row-{table.foe.pk}")).to_contain_text("1 Flesh Wound")
    expect(page.locator("#unlisted")).to_have_count(0)


def test_the_name_of_someone_who_deletes_their_data_leaves_open_pages(visit, server):
    table = Table("silhouette")
    table.other.do("note", text="Goodbye")
    page = live(visit(table.url("table"), table.owner))
    table.other.client.post("/account/delete/", {"confirm": "delete"})
    expect(page.locator("#log .is-note")).to_contain_text("A former player Goodbye")


def test_with_no_feed_at_all_the_roller_sees_their_own_result(visit, server):
    table = Table("silhouette")
    page = visit("/", table.owner)
    page.route("**/feed/**", lambda route: route.abort())
    page.goto(table.url("table"))
    arm(page, "attribute-roll")
    page.locator("#roll").click()
    expect(page.locator("#log > .card")).to_have_count(1)
    own, later = table.last, table.gm.do("note", text="Later")
    page.unroute("**/feed/**")
    expect(page.locator(f"#e-{later.uuid}")).to_be_visible()
    assert page.locator("#log > .card").evaluate_all("cards => cards.map(card => card.id)") == [
        f"e-{later.uuid}",
        f"e-{own.uuid}",
    ]
