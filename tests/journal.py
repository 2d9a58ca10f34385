"""Reading and writing the journal as a browser would."""

from bs4 import BeautifulSoup

from play.journal.evenings import evenings_of
from play.journal.recap import draft_recap
from tests.sheets import person


def new_evening(table, name):
    return table.gm.do("journal", name=name)


def page(who, evening="opening", **query):
    return BeautifulSoup(who.text("journal-evening", evening, **query), "html.parser")


def words(element):
    return " ".join(element.get_text().split())


def box(soup, route):
    """What the first form for a recap or a note would send."""
    form = soup.select_one(f"form[hx-post$='/{route}/']")
    values = {field["name"]: field["value"] for field in form.select("input")}
    return values | {"text": form.textarea.text.removeprefix("\n")}


def write(who, route, evening, text, **more):
    """Types into a page that has just been opened."""
    was = box(page(who, evening), route)["was"]
    response = who.post(f"journal-{route}", evening, text=text, was=was, **more)
    assert response.status_code == 200, response.text
    return BeautifulSoup(response.text, "html.parser")


def draft(table):
    """Of the latest evening."""
    return draft_recap(table.campaign, evenings_of(table.campaign)[-1])


def average_people(table):
    """Unskilled and unarmored, with wounds at 13, 25 and 50 and a System Shock of 5."""
    return table.add(person("Ada"), table.owner), table.add(person("Thug"), visibility="stage")


def shoot(who, dice, attacker, target, multiplier, **options):
    """6 against 1, so the damage is five times the multiplier."""
    dice(6, 6, 1, 1)
    return who.roll(attacker, "weapon-attack", target, multiplier=multiplier, **options)
