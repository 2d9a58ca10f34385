"""Making a level's pick as someone at the page would."""

from bs4 import BeautifulSoup


def try_pick(person, character, number):
    """Takes the offer that `number` comes to, or now and then gives the pick up. Returns the id of what it took."""
    page = BeautifulSoup(person.get("level-picks", character).text, "html.parser")
    if not (tag := page.select_one("#pick [name=pick]")):
        return None
    offers = [*(each["value"] for each in page.select("[name=ability]")), None]
    ability = offers[number % len(offers)]
    person.do("level-picks", character, pick=tag["value"], **({"ability": ability} if ability else {"pass": ""}))
    return ability
