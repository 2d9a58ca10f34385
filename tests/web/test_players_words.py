"""What a player's tiles and cards say."""

from bs4 import BeautifulSoup

from tests.sheets import every_power, person
from tests.web.test_defending import defend


def test_a_further_use_of_a_power_has_a_name_of_its_own(table):
    adept = table.add(every_power("Adept"), table.owner)
    page = BeautifulSoup(table.owner.client.get(adept.get_absolute_url()).content, "html.parser")
    names = [page.select_one(f'[data-arm="{key}"] b').text for key in ("mind-reading", "mind-reading.trick")]
    assert names == ["Mind Reading", "Steer their thoughts"]


def test_a_defender_learns_whether_a_hidden_attacker_hurt_them(table, dice):
    table.set(defenders_roll=True)
    sniper = table.add(person("Sniper"), visibility="hidden")
    outcomes = []
    for faces in ((2, 2, 5, 4), (6, 6, 2, 2)):
        table.gm.roll(sniper, "weapon-attack", table.hero)
        dice(*faces)
        defend(table, table.hero, using="defense")
        (card,) = [card for card in table.owner.cards() if card.id == table.last.uuid]
        outcomes.append(card.story.outcome)
    assert outcomes[0] == "No harm done"
    assert outcomes[1].startswith(table.hero.name)


def test_the_button_that_repeats_a_roll_words_its_choices_as_the_card_does(table):
    adept = table.add(every_power("Adept"), table.owner)
    table.owner.roll(adept, "mental-stun", table.foe)
    detail = BeautifulSoup(table.owner.text("table"), "html.parser").select_one("#recent small")
    assert " ".join(detail.text.split()) == "Adept · A moment · Basic"  # the range is measured again
