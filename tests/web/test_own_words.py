"""A player's own names and descriptions for their sciences."""

import csv
import io
import json

import pytest
from bs4 import BeautifulSoup
from django.test import Client
from django.urls import reverse

from campaigns.visibility import Viewer
from characters.roster import visible_cast
from exchange.api.tokens import token_create
from exchange.discord.wording import message
from play.log.entries import card_of
from rules.games import GAMES, read_sheet
from tests.sheets import bot, morph

NAME, WORDS = "<i>Sun</i>spit", "Gold *fire* @everyone\n# leaps"
LASH = {"id": "custom-lash", "name": "Static Lash", "source": "psi-energy", "description": "A crackling whip."}


@pytest.fixture
def named(morphs):
    assert morphs.owner.change(morphs.hero, "science_name/blast-nexus-1", NAME).status_code == 200
    assert morphs.owner.change(morphs.hero, "description/blast-nexus-1", WORDS).status_code == 200
    morphs.entry = morphs.owner.roll(morphs.hero, "blast-nexus-1", morphs.foe)
    return morphs


def shown(person, selector, *page, **query):
    found = BeautifulSoup(person.text(*page, **query), "html.parser").select(selector)
    return [" ".join(each.text.split()) for each in found]


def api(person, name, *args):
    headers = {"Authorization": f"Bearer {token_create(member=person.member, name='Bot')}"}
    return Client(headers=headers).get(reverse(f"api:{name}", args=args)).json()


def test_the_card_leads_with_them_and_keeps_those_that_it_was_rolled_with(named):
    named.owner.change(named.hero, "science_name/blast-nexus-1", "Moonspit")
    named.owner.change(named.hero, "description/blast-nexus-1", "")
    assert shown(named.other, ".card .title p", "table") == ["Fox uses <i>Sun</i>spit on Beetle", "Blast Nexus I"]
    assert shown(named.other, ".card .own-description", "table") == ["Gold *fire* @everyone # leaps"]
    assert shown(named.owner, "#tile-blast-nexus-1 b", "table") == ["Moonspit"]
    assert any(row.startswith("Moonspit (Blast Nexus I)") for row in shown(named.other, "li", "sheet", named.hero))


def test_they_need_no_new_approval(morphs):
    version = morphs.gm.get("manage", morphs.hero).context["version"]
    morphs.gm.do("character-ready", morphs.hero, approve=version)
    morphs.owner.do("builder", morphs.hero, field="science_name/standard-psi-atom-attack", value="Pebble", was="")
    assert visible_cast(morphs.gm.viewer)[morphs.hero.ref].standing == ""


@pytest.mark.parametrize(
    ("field", "value", "reason"),
    [("science_name/no-such", "X", "no such science"), ("science_name/blast-nexus-1", "x" * 61, "60 characters")],
)
def test_a_name_that_cannot_be_kept_is_refused(morphs, field, value, reason):
    response = morphs.owner.change(morphs.hero, field, value)
    assert (response.status_code, reason in str(response.context["builder"].error)) == (422, True)


def test_either_name_and_the_description_find_the_roll(named):
    for words, count in (("spit", 1), ("blast nexus", 1), ("leaps", 1), ("moon", 0)):
        assert len(shown(named.other, ".card", "history", words=words)) == count


def test_downloads_the_api_and_discord_give_them_as_text(named):
    other = named.other
    (row,) = csv.DictReader(io.StringIO(other.text("log-export", "csv")))
    assert (row["what"], row["description"]) == (f"{NAME} (Blast Nexus I)", WORDS)
    quoted = r"“Gold \*fire\* \@everyone \# leaps”"
    assert f"  - {quoted}\n" in other.text("log-export", "markdown")
    for entry in (json.loads(other.text("log-export", "json"))["entries"][0], api(other, "log")["entries"][0]):
        assert (entry["action"], entry["own_name"], entry["own_description"]) == ("blast-nexus-1", NAME, WORDS)
    action = api(named.owner, "character", named.hero.pk)["actions"][0]
    assert (action["name"], action["own_name"], action["own_description"]) == ("Blast Nexus I", NAME, WORDS)
    heading, description, *_ = message(card_of(named.entry, Viewer(named.campaign))).splitlines()
    assert heading.startswith(r"**Fox uses \<i\>Sun\</i\>spit on Beetle (Blast Nexus I)**")
    assert description == quoted


def test_they_travel_in_a_characters_file(named):
    sheet = read_sheet(json.loads(named.owner.text("character-export", named.hero)))
    assert (sheet.science_names, sheet.descriptions) == ({"blast-nexus-1": NAME}, {"blast-nexus-1": WORDS})


def test_a_closed_sheet_gives_away_only_the_words_of_rolls_that_are_seen(morphs):
    seen, private, unused = (f"standard-{source}-attack" for source in ("psi-atom", "psi-cell", "spec-ops"))
    words = {seen: "Loud", private: "SecretHush", unused: "SecretSpare"}
    sheet = bot(
        "Brute", science_names=words, descriptions=words, custom_sciences=[LASH | {"description": "SecretLore"}]
    )
    brute = morphs.add(sheet, visibility="stage")
    morphs.gm.roll(brute, seen, morphs.hero)
    morphs.gm.roll(brute, private, morphs.hero, audience="private", modifier=9)
    morphs.gm.roll(brute, "custom-lash", morphs.hero)
    pages = [("table",), ("history",), ("sheet", brute), ("table-reference",), ("log-export", "json")]
    text = "".join(morphs.owner.text(*page) for page in pages) + str(api(morphs.owner, "character", brute.pk))
    assert ("Loud" in text, "Secret" in text) == (True, False)
    assert shown(morphs.owner, ".card", "history", words="SecretHush") == []


def test_on_an_open_sheet_a_custom_sciences_description_stands_in(morphs):
    inventor = morphs.add(morph("Mole", custom_sciences=[LASH]), morphs.owner)
    assert morphs.owner.roll(inventor, "custom-lash", morphs.foe).own_description == "A crackling whip."


def test_every_preset_has_words_for_each_science_that_it_picks():
    game = GAMES["psi-morphs"]
    for preset in (*game.presets.concepts, *game.presets.enemies):
        sheet = game.make("Anyone", game.rules_type(), preset, npc=True)
        assert {*sheet.sciences} < sheet.science_names.keys() == sheet.descriptions.keys()
