"""A player on a phone asks with a roll, and the GM answers at a desk."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from characters.models import Character
from tests.browser.steps import aim, arm, choose, live, roll, roll_again, settled
from tests.browser.test_every_page import WCAG
from tests.browser.test_taps import IS_IN_REACH
from tests.sheets import every_power
from tests.table import Table


def faults(page):
    return [(fault["id"], fault["nodes"][0]["html"]) for fault in Axe().run(page, options=WCAG).response["violations"]]


def test_a_question_is_asked_answered_and_shared(visit):
    table = Table("silhouette")
    table.gm.do("character-delete", table.hero)
    adept, warder = table.add(every_power(), table.owner), table.add(every_power("Warder", 1), visibility="stage")
    Character.objects.filter(pk=warder.pk).update(gm_notes="Carried the prisoner to the cold room, and hates it.")
    gm, phone = live(visit(table.url("table"), table.gm)), live(visit(table.url("table"), table.owner, phone=True))

    arm(phone, "mind-reading")
    phone.get_by_label("What do you want to know?").fill("Where is the prisoner?")
    aim(phone, "Warder")
    choose(phone, "Effect", "strong")
    expect(phone.locator("#question")).to_have_value("Where is the prisoner?")
    roll(phone)
    asked = table.last
    waiting = gm.locator(f"#asked-{asked.uuid}")
    expect(waiting).to_contain_text("Where is the prisoner?")
    expect(waiting).to_contain_text("Carried the prisoner")

    answer = waiting.get_by_label("Your answer to Adept")
    answer.fill("The cold room.\nI hate")
    table.other.do("roll", actor=table.friend.pk, action="attribute-roll", question="Is the door locked?")
    expect(gm.locator("#questions .asked")).to_have_count(2)
    gm.keyboard.type(" that they made me.")
    assert faults(gm) == []

    arm(phone, "mind-reading")
    expect(phone.locator("#question")).to_have_value("")
    waiting.get_by_role("button", name="Send", exact=True).click()
    expect(waiting).to_have_count(0)
    notice = phone.locator("#peek .reply")
    expect(notice).to_have_text("The cold room. I hate that they made me.")
    assert notice.evaluate(IS_IN_REACH)
    notice.click()
    card = phone.locator("#log .is-reply")
    card.get_by_role("button", name="Share").click()
    expect(card.get_by_role("button", name="Share")).to_have_count(0)
    assert faults(phone) == []
    assert "The cold room." in table.other.text("table")

    gm.get_by_role("button", name="Dismiss", exact=True).click()
    expect(gm.locator("#questions .asked")).to_have_count(0)
    gm.locator(f"#e-{asked.uuid}").get_by_role("button", name="Answer").click()
    gm.locator("#dialog").get_by_label("Your answer to Adept").fill("x" * 4001)
    gm.locator("#dialog").get_by_role("button", name="Send", exact=True).click()
    expect(gm.locator("#toast")).to_contain_text("at most 4,000")
    gm.locator("#dialog textarea").press("Backspace")
    gm.locator("#dialog").get_by_role("button", name="Send", exact=True).click()
    expect(phone.locator("#log .is-reply")).to_have_count(2)
    assert table.last.actor == adept.ref


def test_a_question_is_for_one_roll_and_a_prompt_takes_one_too(visit):
    table = Table("silhouette")
    page = live(visit(table.url("table"), table.owner))
    arm(page, "mental-stun")
    page.locator("#armed .asking summary").click()
    page.locator("#question").fill("Does he drop it?")
    arm(page, "free-roll")
    expect(page.locator("#question")).to_have_value("")
    page.locator("#armed .asking summary").click()
    expect(page.locator("#question")).to_be_focused()
    page.keyboard.type("Any luck?")
    expect(roll(page)).to_contain_text("Any luck?")
    expect(roll_again(page)).not_to_contain_text("Any luck?")
    if page.locator("#roll").is_visible():
        expect(roll(page)).not_to_contain_text("Any luck?")

    table.gm.do("call", action="attribute-roll", who=[table.hero.pk])
    page.locator("#prompts summary").click()
    page.get_by_label("Your question").fill("Who is there?")
    page.locator("#prompts").get_by_role("button", name="Roll").click()
    settled(page)
    expect(page.locator("#log .is-answer")).to_contain_text("Who is there?")
