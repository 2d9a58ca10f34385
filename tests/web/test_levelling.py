"""Level ups and their picks. Fox is level 3, with 20 hp."""

import io

import pytest
from bs4 import BeautifulSoup

from campaigns.visibility import Viewer
from characters.models import Invention
from characters.roster import visible_cast
from exchange.campaign_files.exporting import export_campaign
from exchange.campaign_files.importing import import_campaign
from exchange.campaign_files.reading import read_campaign
from play.log import amendments
from tests.sheets import bot
from tests.web.routes import untouched


def page(person, *address, **query):
    return BeautifulSoup(person.text(*address, **query), "html.parser")


def texts(document, selector):
    return [" ".join(each.text.split()) for each in document.select(selector)]


def pick_form(table):
    return untouched(page(table.owner, "level-picks", table.hero).select_one("#pick"))


def pick(table, ability, **words):
    return table.owner.do("level-picks", table.hero, **pick_form(table) | {"ability": ability} | words)


def prompts(person):
    return texts(page(person, "table"), "#prompts .prompt-text")


def refused(table, person, *address, **data):
    before = table.state(), table.last
    response = person.post(*address, **data)
    assert (response.status_code, table.state(), table.last) == (422, *before)
    return BeautifulSoup(response.text, "html.parser").text


def approve(table):
    table.gm.do("character-ready", table.hero, approve=table.gm.get("manage", table.hero).context["version"])


def standing(table):
    return visible_cast(table.gm.viewer)[table.hero.ref].standing


def test_the_gm_sees_each_figure_before_and_after(morphs):
    """Level 2 to 3: all of it is 2 → 3, three quarters 2 → 3, half 1 → 2, and none stays 0."""
    preview = page(morphs.gm, "level-up", who=morphs.foe.pk, hp=4)
    assert texts(preview, "#level-up-preview :is(h2, dd)")[:4] == [
        "Beetle: level 2 → 3",
        "10 → 14",
        "Psi Atom 3 → 4 Psi Cell 4 → 5 Psi Energy 5 → 6 Spec Ops 2 → 3",
        "Psi Atom +2 → +3 Psi Cell +2 → +3 Psi Energy +1 → +2",
    ]
    assert (morphs.sheet(morphs.foe).level, morphs.last) == (2, None)


def test_the_party_goes_up_in_one_entry_and_each_player_is_told_of_their_own_picks(morphs):
    before = morphs.state()
    entry = morphs.gm.do("level-up", **untouched(page(morphs.gm, "level-up").select_one("#level-up")))
    assert [morphs.sheet(each).level for each in (morphs.hero, morphs.friend, morphs.foe)] == [4, 4, 2]
    (card,) = morphs.other.cards()
    assert [change.text for change in card.changes] == [
        "goes from level 3 to 4, with 1 science and 1 discipline to pick"
    ] * 2
    assert prompts(morphs.owner) == ["Fox has levelled up, with 1 science and 1 discipline to pick."]
    assert "Psi Energy 6 → 7" in morphs.owner.text("level-picks", morphs.hero)
    morphs.gm.do("undo", entry)
    assert (morphs.state(), prompts(morphs.owner)) == (before, [])


def test_the_library_leads_back_to_a_pick_that_waits(morphs):
    morphs.gm.do("level-up", who=morphs.hero.pk)
    assert "Pick for Fox" in morphs.owner.text("library")
    assert "Pick for" not in morphs.other.text("library")


def test_a_player_picks_on_a_ready_sheet_with_no_new_approval_and_picks_outlast_a_day(morphs):
    approve(morphs)
    level = morphs.gm.do("level-up", who=morphs.hero.pk)
    morphs.gm.do("step", step="new-day")
    pick(morphs, "quick-strike-1", science_name="Zip")
    pick(morphs, "lightning-reflexes")
    assert (standing(morphs), prompts(morphs.owner)) == ("", [])
    assert morphs.sheet(morphs.hero).disciplines == ("lightning-reflexes",)
    assert morphs.owner.roll(morphs.hero, "quick-strike-1", morphs.foe).own_name == "Zip"
    morphs.gm.do("undo", level)
    assert standing(morphs) == ""


def test_a_players_own_invention_can_be_picked_and_goes_to_the_gm_for_review(morphs):
    approve(morphs)
    morphs.owner.do("library", name="Static Lash", source="psi-energy")
    morphs.gm.do("library", name="Doom", source="psi-energy", secret="on")
    lash, doom = (each.definition["id"] for each in Invention.objects.all())
    level = morphs.gm.do("level-up", who=morphs.hero.pk)
    assert "Doom" not in refused(morphs, morphs.owner, "level-picks", morphs.hero, **pick_form(morphs), ability=doom)
    pick(morphs, lash)
    assert standing(morphs) == "Changed since approval"
    morphs.gm.do("undo", level)
    assert (standing(morphs), morphs.sheet(morphs.hero).custom_sciences) == ("", ())


@pytest.mark.parametrize("ability", ["", "blast-nexus-1", "standard-psi-atom-attack", "battle-of-wits", "nothing"])
def test_a_pick_that_is_not_on_offer_is_refused(morphs, ability):
    morphs.gm.do("level-up", who=morphs.hero.pk)
    assert "Choose one" in refused(
        morphs, morphs.owner, "level-picks", morphs.hero, **pick_form(morphs), ability=ability
    )


def test_a_stale_page_neither_picks_nor_levels_again(morphs):
    levelling = untouched(page(morphs.gm, "level-up").select_one("#level-up")) | {"sciences": 2}
    morphs.gm.do("level-up", **levelling)
    assert "Fox is now level 4" in refused(morphs, morphs.gm, "level-up", **levelling)
    stale = pick_form(morphs)
    pick(morphs, "quick-strike-1")
    assert "has been made" in refused(
        morphs, morphs.owner, "level-picks", morphs.hero, **stale, ability="biosabotage-1"
    )


def test_undo_takes_back_the_picks_of_that_level_and_no_others(morphs):
    start = morphs.state()
    first = morphs.gm.do("level-up", who=morphs.hero.pk, hp=5, disciplines=0)
    chosen = pick(morphs, "quick-strike-1")
    middle = morphs.state()
    second = morphs.gm.do("level-up", who=morphs.hero.pk)
    pick(morphs, "biosabotage-1")
    morphs.owner.do("level-picks", morphs.hero, **pick_form(morphs), **{"pass": ""})
    assert "Undo the later level up first" in refused(morphs, morphs.gm, "undo", first)
    morphs.gm.do("undo", second)
    assert morphs.state() == middle
    morphs.gm.do("undo", chosen)
    assert prompts(morphs.owner) == ["Fox has levelled up, with 1 science to pick."]
    pick(morphs, "biosabotage-2")
    morphs.gm.do("undo", first)
    assert morphs.state() == start


def test_undo_is_refused_while_a_picked_science_is_maintained(morphs):
    level = morphs.gm.do("level-up", who=morphs.hero.pk)
    pick(morphs, "disjoinment-a")
    roll = morphs.owner.roll(morphs.hero, "disjoinment-a", morphs.foe, modifier=20)
    assert "is maintaining Disjoinment A" in refused(morphs, morphs.gm, "undo", level)
    morphs.gm.do("undo", roll)
    morphs.gm.do("undo", level)
    assert morphs.sheet(morphs.hero).level == 3


def test_house_rules_set_what_a_level_gives_and_its_limits_hold(morphs):
    rules = {"hp_per_level": 3, "sciences_per_level": 2, "disciplines_per_level": 0, "max_sciences": 4, "max_level": 4}
    morphs.set(house_rules=rules)
    morphs.gm.do("level-up", who=morphs.hero.pk)
    assert (morphs.hp(morphs.hero), prompts(morphs.owner)) == (
        (23, 23),
        ["Fox has levelled up, with 1 science to pick."],
    )
    assert "this table's highest is 4" in refused(morphs, morphs.gm, "level-up", who=[morphs.friend.pk, morphs.hero.pk])


def test_players_learn_nothing_of_a_closed_enemys_level(morphs):
    spy, brute = morphs.add(bot("Spy"), visibility="hidden"), morphs.add(bot("Brute"), visibility="stage")
    morphs.gm.do("level-up", who=[spy.pk, brute.pk])
    assert morphs.owner.cards() == []
    morphs.gm.do("level-up", who=[spy.pk, brute.pk, morphs.hero.pk])
    (card,) = morphs.owner.cards()
    assert ["Fox" in card.text, "Spy" in card.text, "Brute" in card.text] == [True, False, False]


def test_an_imported_campaign_can_undo_a_level_with_its_picks(morphs):
    morphs.gm.do("level-up", who=morphs.hero.pk)
    pick(morphs, "quick-strike-1")
    file = io.BytesIO()
    export_campaign(morphs.gm.member, file)
    copy = import_campaign(read_campaign(file), morphs.outsider.user)
    amendments.undo(viewer=Viewer(copy, copy.members.get(is_gm=True)), entry=copy.entries.get(seq=1))
    fox = morphs.sheet(copy.characters.get(name="Fox"))
    assert (fox.level, "quick-strike-1" in fox.sciences, fox.conditions) == (3, False, ())


def test_silhouette_has_no_levels(table):
    assert [table.gm.get("level-up").status_code, table.owner.get("level-picks", table.hero).status_code] == [404, 404]
