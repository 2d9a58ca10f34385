"""The reason that an award of XP carries."""

import json

from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.visibility import Viewer
from characters.roster import visible_cast
from exchange.discord.wording import message
from play.log.entries import card_of
from tests.sheets import person


def ledger(who, character):
    page = BeautifulSoup(who.text("experience", character), "html.parser")
    return [" ".join(row.stripped_strings) for row in page.find("h2", string="Ledger").find_next("ul").select("li")]


def test_a_reason_is_on_the_card_in_the_ledger_and_in_the_characters_file(table):
    party = table.gm.do("step", step="award-xp", xp=3, reason="Saved <b>the</b> ferry")
    table.gm.roll(table.hero, "award-xp", xp=2, reason="A good bluff")
    table.gm.do("step", step="award-xp", xp=1)
    expected = ["Saved <b>the</b> ferry +3", "A good bluff +2", "Awarded by the GM +1"]
    assert ledger(table.owner, table.hero) == expected
    assert "Reason: Saved &lt;b&gt;the&lt;/b&gt; ferry" in table.other.text("history", words="ferry")
    assert "Reason: A good bluff" in table.other.text("log-export", "markdown")
    assert r"Reason: Saved \<b\>the\</b\> ferry" in message(card_of(party, Viewer(table.campaign)))
    assert visible_cast(table.owner.viewer)[table.hero.ref].badges == []

    exported = json.loads(table.owner.text("character-export", table.hero)) | {"name": "Twin"}
    table.gm.do("table-import", file=SimpleUploadedFile("twin.json", json.dumps(exported).encode()))
    assert ledger(table.gm, table.campaign.characters.get(name="Twin")) == expected
    table.gm.do("undo", party)
    assert ledger(table.owner, table.hero) == expected[1:]


def test_the_reason_for_a_private_award_or_a_closed_enemys_stays_private(table):
    brute = table.add(person("Brute"), visibility="stage")
    table.gm.roll(brute, "award-xp", xp=2, reason="SecretPlot")
    table.gm.roll(table.hero, "award-xp", xp=2, reason="SecretDeal", audience="private")
    assert "Secret" not in table.other.text("table") + table.other.text("sheet", table.hero)
    assert "Secret" not in str([visible.sheet for visible in visible_cast(table.other.viewer).values()])
    assert ledger(table.owner, table.hero) == ["SecretDeal +2"]


def test_too_long_a_reason_awards_nothing(table):
    response = table.gm.post("step", step="award-xp", xp=3, reason="x" * 201)
    assert (response.status_code, "at most 200 characters" in response.text, table.last) == (422, True, None)
