"""What a card says was done, and what came of it."""

import pytest
from bs4 import BeautifulSoup

from exchange.discord.wording import message
from play.live.log_events import EntryEvents
from play.log.cards import render_card
from play.log.entries import prefetch_for_cards
from play.log.search import Search, matching
from play.log.telling import verbs
from rules.games import GAMES
from tests.sheets import every_power, person, sheet


def card_of(who, entry):
    return next(card for card in who.cards() if card.id == entry.uuid)


def shown(who, entry, selector):
    page = BeautifulSoup(render_card(card_of(who, entry)), "html.parser")
    return [" ".join(each.get_text(" ").split()) for each in page.select(selector)]


def shoot(table, dice, faces, multiplier, visibility="open", armor=15):
    """One die against one, with no attribute. A Stamina of 25 is wounded at 13 and 25, and armor adds to both."""
    shooter = table.add(person("Gunner", {"small-arms": 1}), table.other)
    mark = table.add(person("Mark", {"defense": 1}, armor=armor), visibility=visibility)
    dice(*faces)
    return table.other.roll(shooter, "weapon-attack", mark, multiplier=multiplier)


@pytest.mark.parametrize(
    ("faces", "multiplier", "outcome"),
    [
        ((5, 2), 14, "Mark takes a Deep Wound"),  # 42 against 25 + 15
        ((5, 2), 5, "Hit, but the armor held"),  # 15 would have wounded without it
        ((5, 2), 4, "Hit, but it did no harm"),  # 12 would not
        ((2, 5), 14, "Missed"),
        ((3, 3), 14, "Missed, on a draw"),
        ((1, 3), 14, "Missed (fumble)"),
    ],
)
def test_an_attack_leads_with_what_it_did(table, dice, faces, multiplier, outcome):
    entry = shoot(table, dice, faces, multiplier)
    story = card_of(table.owner, entry).story
    assert (str(story.deed), story.outcome) == ("Gunner attacks Mark", outcome)
    assert shown(table.owner, entry, ".throw") == [
        f"Small Arms {faces[0]} = {faces[0]} against {faces[1]} = {faces[1]}"
    ]


def test_a_closed_sheet_does_not_say_why_a_hit_did_nothing(table, dice):
    entries = [shoot(table, dice, (5, 2), 5, "stage"), shoot(table, dice, (5, 2), 4, "stage", armor=0)]
    assert {card_of(table.other, entry).story.outcome for entry in entries} == {"Hit, but it did no harm"}
    assert [len(list(matching(who.viewer, Search(words="armor held")))) for who in (table.gm, table.other)] == [1, 0]


def test_damage_dice_do_not_pass_for_a_hidden_defence(table, dice):
    adept, mark = table.add(every_power(), table.owner), table.add(person("Mark"), visibility="stage")
    dice(5, 5, 5, *[2] * 8)
    throws = card_of(table.owner, table.owner.roll(adept, "cryokinesis.freeze", mark)).story.throws
    assert [throw.against for throw in throws] == [None] * len(throws)
    assert throws[0].is_own


def test_the_same_words_serve_everywhere(table, dice):
    card = card_of(table.owner, shoot(table, dice, (5, 2), 5))
    for text in (card.story.spoken, message(card), table.owner.text("log-export", "markdown")):
        assert "Gunner attacks Mark" in text
        assert "Hit, but the armor held" in text


@pytest.mark.parametrize(("face", "outcome"), [(6, "Success by 2"), (4, "A draw"), (2, "Failed by 2")])
def test_a_check_leads_with_its_margin(table, dice, face, outcome):
    scout = table.add(person("Scout {x}", {"notice": 1}), table.owner)
    dice(face)
    story = card_of(table.owner, table.owner.roll(scout, "skill-roll", skill="notice", threshold=4)).story
    assert (story.sentence, story.outcome) == ("Scout {x} rolls Notice", outcome)


def test_a_roll_shows_what_it_finally_came_to(table, dice):
    entry = shoot(table, dice, (5, 2), 14)
    overrule = table.gm.do("overrule", entry, target=entry.targets[0], outcome="failure")
    assert shown(table.owner, entry, ".result, .card > .help") == ["Missed", "At first: Mark takes a Deep Wound"]
    table.gm.do("undo", overrule)
    assert card_of(table.owner, entry).story.outcome == "Mark takes a Deep Wound"


def test_players_see_the_public_free_roll_of_an_npc(table, dice):
    guard = table.add(person("Sentry"), visibility="stage")
    dice(3, 4)
    story = card_of(table.owner, table.gm.roll(guard, "free-roll", formula="2d6+1")).story
    assert (story.sentence, story.outcome) == ("Sentry rolls 2d6+1", "Rolled 8")


def test_a_blind_roll_says_that_its_result_is_kept_back(table, dice):
    dice(3, 4)
    entry = table.owner.roll(table.hero, "free-roll", audience="blind")
    assert shown(table.owner, entry, ".secrecy, .result") == ["Blind: only the GM", "Only the GM sees the result"]


def fumble(table, dice):
    lucky = table.add(person("Chancer", {"notice": 1}, traits=["lucky"]), table.owner)
    dice(1)
    return table.owner.roll(lucky, "skill-roll", skill="notice", threshold=4)


def test_a_reroll_is_no_overrule(table, dice):
    entry = fumble(table, dice)
    dice(5)
    table.owner.do("reroll", entry)
    card = card_of(table.owner, entry)
    assert (card.tags, card.story.outcome) == (("rolled again",), "Success by 1")
    assert card.story.at_first == "At first: Failed by 3 (fumble)"


def test_lucky_is_offered_only_while_it_can_be_used(table, dice):
    entry = fumble(table, dice)

    def offers(later):
        """On the page reloaded, and in what an open page is sent."""
        (update,) = [
            each["html"]
            for each in EntryEvents().for_viewer(prefetch_for_cards([later])[0], table.owner.viewer)["updates"]
            if f'id="e-{entry.uuid}"' in each["html"]
        ]
        return card_of(table.owner, entry).can_reroll, "Lucky: roll again" in update

    step = table.gm.do("step", step="award-xp", xp=1)
    assert offers(step) == (False, False)
    assert offers(table.gm.do("undo", step)) == (True, True)


def test_every_silhouette_action_has_a_verb():
    game, adept = GAMES["silhouette"], sheet(every_power())
    for action in game.catalogue(adept, game.rules_for(adept)).values():
        fewest, most = action.targets
        for is_aimed in {fewest > 0, most > 0}:
            if action.id != "give-condition":
                assert "{title}" not in verbs.verb_for(action.id, is_aimed=is_aimed), (action.id, is_aimed)


def test_the_sums_give_choices_as_the_card_does(table):
    shooter = table.add(person("Shooter", {"small-arms": 2}) | {"weapons": [{"id": "light-smg"}]}, table.owner)
    roll = table.gm.roll(shooter, "weapon.light-smg", table.foe, distance_m=5)
    sums = BeautifulSoup(table.gm.text("entry", roll), "html.parser").select_one(".throws details .help").text
    assert (roll.choices, sums) == (["Distance in metres: 5"], "5 m")
