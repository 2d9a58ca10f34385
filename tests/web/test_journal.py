"""The journal's pages, and what is written on them."""

import io
import re
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from campaigns.services import seat_forgotten
from exchange.campaign_files.exporting import export_campaign
from exchange.campaign_files.importing import import_campaign
from exchange.campaign_files.reading import read_campaign
from play.models import JournalNote
from play.questions.replies import reply_send
from play.questions.sharing import share
from tests.journal import average_people, box, new_evening, page, shoot, words, write
from tests.sheets import person
from tests.staging import prepared


def listed(who):
    return [words(link) for link in BeautifulSoup(who.text("journal"), "html.parser").select(".evenings h2")]


def all_of(who, evening, **query):
    """The list, the page and the download, less the token that is new each time."""
    texts = [
        who.text("journal", **query),
        *(who.text(f"journal-{name}", evening, **query) for name in ("evening", "export")),
    ]
    return re.sub(r'data-csrf="\w+"', "", "".join(texts))


def test_play_before_the_first_heading_has_a_page_and_a_log(table):
    assert listed(table.owner) == ["The beginning"]
    table.gm.roll(table.hero, "award-xp", xp=2, reason="A good bluff", audience="private")
    first = new_evening(table, "First night")
    assert (listed(table.owner), listed(table.other)) == (["First night", "The beginning"], ["First night"])
    assert ("gains 2 XP" in words(page(table.owner)), "XP" in words(page(table.owner, first))) == (True, False)
    found = table.gm.get("history", evening="opening").context["page"].cards
    assert [card.title for card in found] == ["Award XP"]


def test_an_evening_needs_a_name(table):
    response = table.gm.post("journal", name="x" * 301)
    assert (response.status_code, "at most 300" in response.text, "x" * 301 in response.text) == (422, True, True)
    assert table.last is None


def test_a_page_says_who_was_there_the_scenes_and_the_xp(table, dice):
    gm, (ada, thug) = table.gm, average_people(table)
    gm.do("stage", scene=prepared(table, "The depot", {thug: {}}).pk)
    evening = new_evening(table, "Second night")
    shoot(table.owner, dice, ada, thug, 1, audience="private")
    shoot(table.owner, dice, ada, thug, 1)
    gm.do("stage", scene=prepared(table, "The ferry").pk)
    gm.do("undo", gm.do("step", step="award-xp", xp=9, reason="A slip"))
    gm.do("step", step="award-xp", xp=3, reason="Saved the ferry")
    soup = page(table.other, evening)
    assert words(soup.select_one("#attendance")) == "Who was there Gamemaster GM Owner as Ada With Thug"
    assert [words(each) for each in soup.select("#scenes-played li")] == ["The depot", "The ferry"]
    (reward,) = soup.select("#rewards li")
    assert words(reward).endswith("gain 3 XP eachSaved the ferry")


def test_what_another_player_may_not_know_changes_no_byte_of_their_journal(table, dice):
    gm, (ada, thug) = table.gm, average_people(table)
    evening = new_evening(table, "First night")
    before = all_of(table.other, evening), all_of(gm, evening, **{"as": table.other.member.pk})
    roll = shoot(table.owner, dice, ada, thug, 1, audience="private")
    reply = reply_send(viewer=gm.viewer, roll=roll, text="SecretReply")
    shoot(gm, dice, table.add(person("SecretSniper"), visibility="hidden"), thug, 1)
    gm.roll(ada, "award-xp", xp=2, reason="SecretDeal", audience="private")
    for key in (evening, "opening"):
        write(gm, "recap", key, "SecretDraft", change="save")
        write(gm, "note", key, "SecretPlan")
        write(table.owner, "note", key, "SecretNote")
    assert (all_of(table.other, evening), all_of(gm, evening, **{"as": table.other.member.pk})) == before
    assert set(re.findall(r"Secret[A-Z][a-z]+", all_of(table.owner, evening))) == {"SecretReply", "SecretNote"}
    assert len(set(re.findall(r"Secret[A-Z][a-z]+", all_of(gm, evening)))) == 6
    share(viewer=table.owner.viewer, entry=reply)
    assert words(page(table.other, evening).select_one(".learnt")) == "Shared with the party Thug SecretReply"
    assert words(page(table.owner, evening)).count("SecretReply") == 1
    assert "SecretReply" not in all_of(table.owner, new_evening(table, "Second night"))


def test_players_read_only_what_was_last_published(table):
    new_evening(table, "Later")
    before = all_of(table.owner, "opening")
    write(table.gm, "recap", "opening", "It rained.", change="publish")
    published = all_of(table.owner, "opening")
    assert published.count("It rained.") == 3
    write(table.gm, "recap", "opening", "It snowed.", change="save")
    assert all_of(table.owner, "opening") == published
    write(table.gm, "recap", "opening", "It snowed.", change="unpublish")
    assert all_of(table.owner, "opening") == before
    assert box(page(table.gm), "recap")["text"] == "It snowed."


def test_drafting_again_keeps_the_gms_text_until_they_save_another(table, dice):
    shoot(table.owner, dice, *average_people(table), 3)
    drafted = "Thug takes a Flesh Wound from Ada."
    assert box(page(table.gm), "recap")["text"] == drafted
    offered = box(write(table.gm, "recap", "opening", "My own words.", change="redraft"), "recap")
    assert (offered["text"], offered["fresh_draft"]) == ("My own words.", drafted)
    for change, text in (("replace", drafted), ("append", f"My own words.\n\n{drafted}")):
        reply = table.gm.post("journal-recap", "opening", change=change, **offered)
        assert box(BeautifulSoup(reply.text, "html.parser"), "recap")["text"] == text
        assert box(page(table.gm), "recap")["text"] == "My own words."


@pytest.mark.parametrize("route", ["recap", "note"])
def test_a_second_tab_overwrites_nothing_until_it_has_seen_it(table, route):
    stale = box(page(table.gm), route) | {"text": "From the second tab"}
    write(table.gm, route, "opening", "From the first tab")
    refused = table.gm.post(f"journal-{route}", "opening", **stale)
    again = box(BeautifulSoup(refused.text, "html.parser"), route)
    assert (refused.status_code, again["text"], "From the first tab" in refused.text) == (422, stale["text"], True)
    assert box(page(table.gm), route)["text"] == "From the first tab"
    table.gm.do(f"journal-{route}", "opening", **again)
    assert box(page(table.gm), route)["text"] == "From the second tab"


@pytest.mark.parametrize(
    ("text", "why"), [("x" * 10_001, "10,000 characters"), ("a\x07b", "control characters")], ids=["long", "bell"]
)
def test_refused_text_stays_in_its_box_and_still_overwrites_nothing(table, text, why):
    stale = box(page(table.owner), "note")
    write(table.owner, "note", "opening", "Line\r\n" * 2000)
    refused = table.owner.post("journal-note", "opening", **stale | {"text": text})
    assert (refused.status_code, why in refused.text) == (422, True)
    assert box(BeautifulSoup(refused.text, "html.parser"), "note") == stale | {"text": text}


def test_an_undone_heading_loses_nobodys_writing(table):
    first, slip = new_evening(table, "First night"), new_evening(table, "A slip")
    write(table.owner, "note", first, "NoteOne")
    write(table.owner, "note", slip, "NoteTwo")
    write(table.gm, "recap", slip, "RecapTwo", change="publish")
    open_tab = box(page(table.other, slip), "note")
    table.gm.do("undo", slip)
    table.other.do("journal-note", slip, **open_tab | {"text": "NoteLate"})
    assert table.owner.get("journal-evening", slip)["Location"] == table.url("journal-evening", first)
    assert listed(table.owner) == ["First night"]
    assert [each.text.strip() for each in page(table.owner, first).select("textarea")] == ["NoteOne", "NoteTwo"]
    assert ("RecapTwo" in words(page(table.other, first)), "NoteLate" in words(page(table.gm, first))) == (True, True)


def test_text_stays_text(table):
    text = "<b>x</b> [a](b)\n===\n    # code\n1) one\n- two"
    evening = new_evening(table, "<i>Night</i>")
    write(table.gm, "recap", evening, text, change="publish")
    write(table.owner, "note", evening, "</textarea><b>x</b>")
    for who in (table.owner, table.gm):
        assert not re.search("<b>x|<i>Night", who.text("journal") + who.text("journal-evening", evening))
    escaped = [r"\<b\>x\</b\> \[a\](b)", r"\===", r"\# code", r"1\) one", r"\- two"]
    assert "  \n".join(escaped) in table.owner.text("journal-export", evening)


def test_writing_travels_in_the_campaign_file_and_its_authors_download(table):
    evening = new_evening(table, "First night")
    write(table.gm, "recap", evening, "Told", change="publish")
    write(table.gm, "recap", evening, "Untold", change="save")
    write(table.owner, "note", "opening", "OwnersNote")
    write(table.other, "note", evening, "OthersNote")
    file = io.BytesIO()
    export_campaign(table.gm.member, file)
    copy = import_campaign(read_campaign(file), table.outsider.user)
    assert list(copy.recaps.values_list("heading__title", "draft", "published")) == [("First night", "Untold", "Told")]
    notes = copy.journal_notes.values_list("heading__title", "author__name", "text")
    assert list(notes) == [(None, "Owner", "OwnersNote"), ("First night", "Other", "OthersNote")]
    archive = ZipFile(io.BytesIO(table.owner.get(reverse("account-export")).getvalue()))
    everything = b"".join(map(archive.read, archive.namelist())).decode()
    assert re.findall("Told|Untold|OwnersNote|OthersNote", everything) == ["OwnersNote", "Told"]
    copy.delete()


def test_notes_go_with_a_deleted_account(table):
    write(table.owner, "note", "opening", "Mine")
    write(table.other, "note", "opening", "Theirs")
    seat_forgotten.send(None, member=table.owner.member)
    assert [note.text for note in JournalNote.objects.all()] == ["Theirs"]
