"""The log's searches and downloads find and give what was asked for, and nothing that the viewer may not know."""

import csv
import io
import json
import re
from datetime import UTC, datetime

import pytest
from bs4 import BeautifulSoup

from campaigns.services import FORGOTTEN, seat_forgotten
from characters.models import Character
from play.log import history
from play.log.cards import render_card
from play.log.entries import index_backlog
from play.log.search import Search, matching
from play.log.search_index import facets_of
from play.models import Entry, Pending
from rules.searching import search_terms
from tests.sheets import every_power, person
from tests.web.attacks import stun


def found(who, **query):
    return [card.id for card in who.get("history", **query).context["page"].cards]


def ids(*entries):
    return [entry.uuid for entry in entries]


def rows(who, **query):
    return list(csv.DictReader(io.StringIO(who.text("log-export", "csv", **query).lstrip("\ufeff"))))


def test_words_are_found_however_they_are_typed(table):
    note = table.gm.do("note", text="José O’Neil pays 1,200 for “Armour” — Łódź")
    for words in ("jose", "JOSÉ", "o'neil", "oneil", '"armour"', "armor", "armou", "1200", "1,200", "lodz jose,"):
        assert found(table.owner, words=words) == ids(note), words
    assert found(table.owner, words="jose 100%") == found(table.owner, words="j_se") == []


def test_fumbles_and_marks_are_found_by_their_words(table, dice):
    dice(1, 1)
    fumble = table.owner.roll(table.hero, "attribute-roll")
    dice(6, 6)
    blind = table.owner.roll(table.hero, "attribute-roll", audience="blind")
    assert found(table.other, words="Fumble") == found(table.other, outcome="fumble") == ids(fumble)
    assert found(table.gm, words="blind") == found(table.owner, words="blind") == ids(blind)
    assert found(table.other, words="blind") == []
    reveal = table.gm.do("reveal", blind)
    assert (found(table.gm, words="blind"), found(table.other, words="revealed")) == ([], ids(reveal, blind))
    undo = table.gm.do("undo", fumble)
    assert found(table.other, words="undone") == ids(undo, fumble)


def test_rolled_by_and_rolled_at_are_apart(table, dice):
    stun(table, dice)
    by_hero = table.last
    at_hero = table.gm.roll(table.foe, "weapon-attack", table.hero, multiplier=1)
    assert found(table.other, rolled_by=table.hero.pk) == found(table.other, rolled_at=table.foe.pk) == ids(by_hero)
    assert found(table.other, rolled_at=table.hero.pk) == ids(at_hero)
    assert found(table.other, character=table.hero.pk) == ids(at_hero, by_hero)


def test_a_called_roll_is_shown_once(table):
    call = table.gm.do("call", action="skill-roll", audience="public", who=[table.hero.pk, table.friend.pk])
    pending = next(p for p in Pending.objects.all() if p.request["actor"] == table.hero.ref)
    answer = table.owner.do("answer", pending, ref=table.hero.pk)
    for query in ({}, {"character": table.hero.pk}, {"rolled_by": table.hero.pk}, {"words": "roll"}):
        assert table.gm.text("history", **query).count(f'id="e-{answer.uuid}"') == 1
    assert found(table.gm, rolled_by=table.hero.pk) == ids(answer)
    assert found(table.gm, rolled_at=table.hero.pk) == found(table.gm, rolled_by=table.friend.pk) == []
    assert found(table.gm, character=table.friend.pk) == ids(call)


@pytest.mark.parametrize("game", ["table", "morphs"])
@pytest.mark.slow
def test_initiative_is_found_for_each_who_rolled_it(request, game):
    table = request.getfixturevalue(game)
    table.gm.do("encounter", move="start", who=[table.hero.pk, table.foe.pk])
    initiative = table.gm.do("encounter", move="roll")
    assert found(table.other, rolled_by=table.hero.pk) == found(table.gm, rolled_by=table.foe.pk) == ids(initiative)
    assert found(table.gm, rolled_by=table.friend.pk) == []


def test_archived_enemies_are_offered_but_not_to_players_who_never_met_them(table):
    roll = table.gm.roll(table.foe, "attribute-roll")
    surprise = table.add(person("Surprise"), visibility="stage")
    table.gm.roll(surprise, "attribute-roll", audience="private")
    Character.objects.filter(pk__in=[table.foe.pk, surprise.pk]).update(archived=True)
    gms, players = table.gm.text("history"), table.owner.text("history")
    assert "Guard (out of play)" in gms
    assert "Surprise (out of play)" in gms
    assert "Guard (out of play)" in players
    assert "Surprise" not in players
    assert found(table.owner, rolled_by=table.foe.pk) == ids(roll)


@pytest.mark.slow
def test_the_outcome_follows_overrules_that_stand(table):
    roll = table.owner.roll(table.hero, "attribute-roll", threshold=20)

    def outcomes():
        return [each for each in ("success", "draw", "failure") if found(table.other, outcome=each) == ids(roll)]

    assert outcomes() == ["failure"]
    first = table.gm.do("overrule", roll, outcome="success")
    assert outcomes() == ["success"]
    assert "At first" in table.other.text("history", outcome="success")
    assert [row["outcome"] for row in rows(table.other, outcome="success")] == ["failure", "success"]
    second = table.gm.do("overrule", roll, outcome="draw")
    assert outcomes() == ["draw"]
    table.gm.do("undo", second)
    assert outcomes() == ["success"]
    table.gm.do("undo", first)
    assert outcomes() == ["failure"]


def test_an_overrule_for_one_of_several_targets_leaves_the_others_outcome(morphs):
    roll = morphs.owner.roll(morphs.hero, "blast-nexus-1", morphs.foe, morphs.friend, modifier=20)
    morphs.gm.do("overrule", roll, target=morphs.foe.pk, outcome="failure")
    assert (found(morphs.owner, outcome="success"), found(morphs.owner, outcome="failure")) == (ids(roll), [])
    morphs.gm.do("overrule", roll, target=morphs.friend.pk, outcome="failure")
    assert (found(morphs.owner, outcome="success"), found(morphs.owner, outcome="failure")) == ([], ids(roll))


def test_a_blind_rolls_outcome_and_overrule_match_nothing_until_revealed(table):
    roll = table.owner.roll(table.hero, "attribute-roll", threshold=20, audience="blind")
    table.gm.do("overrule", roll, outcome="success")
    for query in ({"outcome": "success"}, {"outcome": "failure"}, {"words": "overruled"}, {"words": "failure"}):
        assert found(table.owner, **query) == []
    assert found(table.owner, action="attribute-roll", rolled_by=table.hero.pk) == ids(roll)
    table.gm.do("reveal", roll)
    assert (found(table.owner, outcome="success"), found(table.owner, outcome="failure")) == (ids(roll), [])


def three_notes(table):
    """Around midnight in Tokyo, which is nine hours ahead of UTC."""
    times = {"before": (14, 59, 59), "after": (15, 0, 0), "later": (23, 0, 0)}
    notes = [table.gm.do("note", text=text) for text in times]
    for note in notes:
        Entry.objects.filter(pk=note.pk).update(created_at=datetime(2026, 3, 1, *times[note.title], tzinfo=UTC))
    return notes


def test_days_are_those_of_the_readers_zone(table):
    before, after, later = three_notes(table)
    assert found(table.owner, first_day="2026-03-01", last_day="2026-03-01") == ids(later, after, before)
    assert found(table.owner, last_day="2026-03-01", zone="Asia/Tokyo") == ids(before)
    assert found(table.owner, first_day="2026-03-02", zone="Asia/Tokyo") == ids(later, after)
    assert found(table.owner, first_day="0001-01-01", last_day="9999-12-31", zone="Pacific/Apia") != []


@pytest.mark.parametrize(
    ("query", "error"),
    [
        ({"first_day": "2026-02-30"}, "Enter a valid date"),
        ({"first_day": "2026-03-02", "last_day": "2026-03-01"}, "The last day comes before the first"),
        ({"words": "a" * 301}, "at most 300 characters"),
        ({"evening": "gone"}, "no longer in the log"),
    ],
)
def test_a_faulty_search_says_why_and_downloads_nothing(table, query, error):
    for response in (table.owner.get("history", **query), table.owner.get("log-export", "csv", **query)):
        assert response.status_code == 422
        assert error in response.text


def test_downloads_hold_what_was_found_in_the_readers_zone_and_name_it(table):
    three_notes(table)
    query = {"words": "after", "zone": "Asia/Tokyo"}
    link = BeautifulSoup(table.owner.text("history", **query), "html.parser").find("a", string="a spreadsheet")["href"]
    assert link == table.url("log-export", "csv") + "?words=after&zone=Asia%2FTokyo"
    (row,) = rows(table.owner, **query)
    assert (row["what"], row["time"], row["time zone"]) == ("after", "2026-03-02 00:00:00", "Asia/Tokyo")
    markdown = table.owner.text("log-export", "markdown", **query)
    assert "Times are in `Asia/Tokyo`" in markdown
    assert re.findall("^- .*", markdown, re.MULTILINE) == ["- 2026-03-02 00:00 **after** (Gamemaster)"]
    (entry,) = json.loads(table.owner.text("log-export", "json", **query))["entries"]
    assert entry["time"] == "2026-03-02T00:00:00+09:00"


@pytest.mark.parametrize("zone", ["", "Mars/Olympus", "Europe"])
def test_without_a_known_zone_downloads_say_that_they_are_in_utc(table, zone):
    three_notes(table)
    row = rows(table.owner, zone=zone)[0]
    assert (row["time"], row["time zone"]) == ("2026-03-01 14:59:59", "UTC")


@pytest.mark.slow
def test_older_pages_keep_the_search(table):
    notes = [table.gm.do("note", text="odd" if n % 2 else "even") for n in range(64)]
    first = found(table.owner, words="odd")
    rest = [card.id for card in table.owner.get("older", words="odd", before=first[-1]).context["page"].cards]
    assert (len(first), first + rest) == (30, ids(*notes[::-2]))


def test_entries_of_the_first_release_are_found_before_and_after_they_are_indexed(table):
    note = table.gm.do("note", text="José’s")
    before = table.owner.cards()
    Entry.objects.update(words="josé’s gamemaster", facets=None, player_words={}, player_facets={})
    assert (found(table.owner, words="jose's"), found(table.owner, words="maria")) == (ids(note), [])
    index_backlog()
    assert not Entry.objects.filter(facets__isnull=True).exists()
    assert (found(table.owner, words="jose's"), table.owner.cards()) == (ids(note), before)


def test_a_forgotten_name_is_neither_stored_nor_found(table):
    note = table.other.do("note", text="Hello")
    seat_forgotten.send(None, member=table.other.member)
    for _ in range(2):
        assert (found(table.gm, words="other"), found(table.gm, words=FORGOTTEN)) == ([], ids(note))
        assert "other" not in str(list(Entry.objects.values_list("words", "player_words")))
        index_backlog()


def test_what_a_new_day_drops_is_found_by_its_new_status(table):
    roll = table.gm.roll(table.foe, "weapon-attack", table.hero, modifier=20, audience="blind")
    assert roll.uuid in found(table.gm, words="held")
    table.gm.do("step", step="new-day")
    assert roll.uuid in found(table.gm, words="reversed")
    assert roll.uuid not in found(table.gm, words="held")


@pytest.fixture
def eventful(table, dice):
    """A log with secrets of each kind, and each way for a card to change after it is written."""
    gm, owner, other = table.gm, table.owner, table.other
    spy = table.add(every_power("Spy"), visibility="hidden")
    brute = table.add(person("Brute", traits=["neutral-mind"], armor=77), visibility="stage")
    gm.do("encounter", move="start", who=[spy.pk, brute.pk, table.hero.pk])
    gm.do("encounter", move="roll")
    owner.roll(table.hero, "mental-stun", brute, modifier=9)
    dice(6, 1, 1, 6, 1, 1, 1, 2)
    private = owner.roll(table.hero, "mental-stun", table.friend)
    other.do("accept", private, ref=table.friend.pk)
    ambush = gm.roll(spy, "weapon-attack", table.friend, multiplier=1, modifier=20)
    gm.do("undo", gm.do("overrule", ambush, target=table.friend.pk, outcome="failure"))
    gm.do("reveal", ambush)
    gm.roll(spy, "weapon-attack", table.hero, multiplier=1, modifier=20)
    gm.do("overrule", owner.roll(table.hero, "attribute-roll", threshold=20, audience="blind"), outcome="success")
    gm.do("undo", other.roll(table.friend, "free-roll", formula="3d6+1200", faces=""))
    gm.do("call", action="skill-roll", audience="private", who=table.hero.pk)
    owner.do("answer", Pending.objects.get(), ref=table.hero.pk)
    gm.do("encounter", move="end")
    gm.do("step", step="new-day")
    index_backlog()
    return table


def own_cards(viewer):
    return [card for _, card in history.walk(viewer, Entry.objects.all())]


@pytest.mark.slow
def test_every_word_that_a_card_shows_finds_it(eventful):
    for viewer in (eventful.gm.viewer, eventful.owner.viewer, eventful.other.viewer):
        for card in own_cards(viewer):
            page = BeautifulSoup(render_card(card), "html.parser").article
            for furniture in page.select("button, time, summary, article, .unseen"):
                furniture.extract()
            search = Search(words=page.get_text(" "))
            assert card.id in [each.id for _, each in matching(viewer, search)], search.words


@pytest.mark.slow
def test_the_database_alone_finds_just_what_the_viewers_cards_say(eventful):
    """So a search never builds a card in vain, and takes no longer for a word that is secret."""
    gms = own_cards(eventful.gm.viewer)
    terms = {term for card in gms for term in search_terms(card.text) if term.isalpha()} | {"someone", "resisted"}
    searches = [Search(words=term) for term in sorted(terms)]
    for character in Character.objects.all():
        searches += [Search(rolled_by=character.ref), Search(rolled_at=character.ref), Search(involves=character.ref)]
    for viewer in (eventful.gm.viewer, eventful.owner.viewer, eventful.other.viewer):
        cards = [(card.id, card.words, set(facets_of(card))) for card in own_cards(viewer)]
        for search in searches:
            stored = set(search.candidates(viewer).shown_to(viewer).values_list("uuid", flat=True))
            shown = {id for id, words, facets in cards if search.words in words and set(search.facets) <= facets}
            assert stored == shown, search
