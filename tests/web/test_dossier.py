"""What a character has learnt collects by subject, and follows the character."""

from io import BytesIO
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.services.seats import seat_hand_over
from campaigns.visibility import Viewer
from characters.access import CharacterAccess
from characters.models import Character
from characters.services import character_update
from exchange.campaign_files.importing import import_campaign
from exchange.campaign_files.reading import read_campaign
from play.dossier.pieces import pieces_learnt
from play.dossier.subjects import Dossier
from play.models import DossierNote
from tests.sheets import every_power, person
from tests.table import Person
from tests.web.learning import learn, with_mind_reader


@pytest.fixture
def table(table):
    return with_mind_reader(table)


def page(someone, character, **query):
    return BeautifulSoup(someone.text("dossier", character, **query), "html.parser")


def learnt(someone, character):
    subjects = page(someone, character).select(".subject:has(.learnt)")
    return {each.b.text: [piece.text for piece in each.select(".learnt")] for each in subjects}


def write(someone, character, text, *, about=None, was="", **more):
    return someone.post("dossier-note", character, subject=about.ref if about else "", text=text, was=was, **more)


def change(table, character, **values):
    character_update(access=CharacterAccess(character, table.gm.viewer), **values)


def test_answers_collect_by_subject_with_their_questions_and_rolls(table):
    first = learn(table, "The cold room.", question="Where is <i>she</i>?")
    learn(table, "A storm is coming.", subject="")
    learn(table, "He is <b>afraid</b>.")
    assert learnt(table.owner, table.hero) == {
        "Guard": ["He is <b>afraid</b>.", "The cold room."],
        "In general": ["A storm is coming."],
    }
    piece = page(table.owner, table.hero).find(id=f"piece-{first.uuid}")
    assert piece.select_one(".asked").text == "“Where is <i>she</i>?”"
    assert "Mind Reading" in piece.a.text
    assert table.owner.get(piece.a["href"]).status_code == 200


def test_a_blind_roll_reads_the_same_however_it_went(table, dice):
    for faces in ([6] * 20, [1] * 20):
        dice(*faces)
        learn(table, "Nothing to hide.", audience="blind")
    heir = table.join("Heir")
    sources = {each.text for someone in (table.owner, table.gm) for each in page(someone, table.hero).select(".source")}
    change(table, table.hero, seat=heir.member)
    sources |= {each.text for each in page(heir, table.hero).select(".source")}
    (source,) = {text.strip() for text in sources}
    assert source.endswith("Rolled blind")


@pytest.mark.parametrize("is_cleared_away", [False, True])
def test_a_subject_that_is_gone_keeps_the_name_that_was_known(table, is_cleared_away):
    learn(table, "The cold room.")
    write(table.owner, table.hero, "Shifty.", about=table.foe)
    change(table, table.foe, visibility="hidden")
    hidden = str(page(table.owner, table.hero).find(id="dossier"))
    change(table, table.foe, name="The Duke")
    if is_cleared_away:
        Character.objects.filter(pk=table.foe.pk).delete()
    assert str(page(table.owner, table.hero).find(id="dossier")) == hidden
    assert learnt(table.owner, table.hero) == {"Guard": ["The cold room."]}
    assert "Duke" not in write(table.owner, table.hero, "Gone.", about=table.foe, was="Shifty.").text
    assert DossierNote.objects.values_list("subject_name", "text").get() == ("Guard", "Gone.")


def test_a_note_cannot_find_out_a_hidden_character(table):
    lurker = table.add(person("Lurker"), visibility="hidden")
    assert "Lurker" not in table.owner.text("dossier", table.hero)
    of_nobody = write(table.owner, table.hero, "Hm.", about=Character())
    assert (of_nobody.status_code, of_nobody.text) == (422, write(table.owner, table.hero, "Hm.", about=lurker).text)


def test_a_shared_piece_is_in_the_others_dossiers_until_it_is_undone(table):
    reply = learn(table, "The cold room.", question="Where?")
    assert learnt(table.other, table.friend) == {}
    shared = table.owner.do(page(table.owner, table.hero).select_one(".piece button")["hx-post"])
    assert learnt(table.other, table.friend) == learnt(table.owner, table.hero) == {"Guard": ["The cold room."]}
    theirs = page(table.other, table.friend).select_one(".piece")
    assert "Shared by Owner" in theirs.text
    assert not theirs.select(".source, button")  # the roll was private
    table.gm.do("undo", shared)
    assert learnt(table.other, table.friend) == {}
    table.owner.do("share", reply)
    table.gm.do("undo", reply)
    assert learnt(table.other, table.friend) == learnt(table.owner, table.hero) == {}


def test_a_player_with_two_characters_has_both_and_a_gm_has_everyones(table):
    second = table.add(every_power() | {"name": "Second"}, table.owner)
    learn(table, "For the first.")
    learn(table, "For the second.", actor=second)
    for someone in (table.owner, table.gm):
        assert learnt(someone, table.hero) == {"Guard": ["For the first."]}
        assert learnt(someone, second) == {"Guard": ["For the second."]}
    assert len(page(table.owner, second).select(".whose a")) == 2
    assert len(page(table.gm, second).select(".whose a")) == 3
    assert "For the second." in table.owner.text("own-dossier", of=second.pk)


def test_another_player_has_nothing_of_it(table):
    learn(table, "Quokka", question="Zanzibar?")
    write(table.owner, table.hero, "Xylophone")
    as_other = {"as": table.other.member.pk}
    for route in ("dossier", "dossier-export"):
        assert table.other.get(route, table.hero).status_code == 403
        assert table.gm.get(route, table.hero, **as_other).status_code == 403
    archive = ZipFile(BytesIO(table.other.get("/account/export/").getvalue()))
    texts = [archive.read(name).decode() for name in archive.namelist()]
    texts += [table.other.text("own-dossier", of=table.hero.pk), table.gm.text("own-dossier", **as_other)]
    texts += [table.other.text("dossier-export", table.friend), table.other.text("sheet", table.hero)]
    assert not any(word in text for word in ("Quokka", "Zanzibar", "Xylophone") for text in texts)
    assert pieces_learnt(table.other.viewer, table.hero) == []


def test_a_note_replaces_only_what_its_page_saw(table):
    assert write(table.owner, table.hero, "From the phone\r\nand more").status_code == 200
    stale = write(table.owner, table.hero, "From the desk")
    form = BeautifulSoup(stale.text, "html.parser")
    assert (stale.status_code, form.textarea.text) == (422, "From the desk")
    assert DossierNote.objects.get().text == form.button["value"] == "From the phone\nand more"
    write(table.owner, table.hero, "From the desk", overwrite="From the phone\r\nand more")
    assert DossierNote.objects.get().text == "From the desk"
    too_long = write(table.owner, table.hero, "x" * 10_001, was="From the desk")
    assert "at most 10,000 characters" in too_long.text
    assert "x" * 10_001 in too_long.text
    write(table.owner, table.hero, " ", was="From the desk")
    assert not DossierNote.objects.exists()


def test_a_gm_reads_notes_and_the_page_says_so(table):
    write(table.owner, table.hero, "<script>Shifty</script>", about=table.foe)
    assert "GMs can read them" in table.owner.text("dossier", table.hero)
    assert page(table.gm, table.hero).select_one(".own-note .prose").text == "<script>Shifty</script>"
    assert write(table.gm, table.hero, "Mine now").status_code == 403


def test_it_follows_the_seat_to_another_browser(table):
    learn(table, "The cold room.")
    newcomer = Person(table, "Newcomer")
    seat_hand_over(member=table.owner.member, user=newcomer.user)
    assert learnt(newcomer, table.hero) == {"Guard": ["The cold room."]}


def test_it_follows_the_character_to_another_player_who_can_share_it(table):
    learn(table, "The cold room.", question="Where?")
    write(table.owner, table.hero, "Shifty.", about=table.foe)
    source = page(table.owner, table.hero).select_one(".source").text.strip()
    change(table, table.hero, seat=table.other.member)
    assert table.owner.get("dossier", table.hero).status_code == 403
    assert "The cold room." not in table.other.text("table")
    inherited = page(table.other, table.hero)
    assert all(words in inherited.text for words in ("The cold room.", "Where?", "Shifty.", source))
    assert not inherited.select(".source a")
    table.other.do(inherited.select_one(".piece button")["hx-post"])
    assert learnt(table.other, table.friend) == {"Guard": ["The cold room."]}


def test_it_travels_in_the_campaign_file(table):
    table.owner.do("share", learn(table, "The cold room.", question="Where?"))
    write(table.owner, table.hero, "Shifty.", about=table.foe)
    copy = import_campaign(read_campaign(BytesIO(table.gm.get("campaign-export").getvalue())), table.outsider.user)
    for original, note in ((table.hero, "Shifty."), (table.friend, "")):
        character = copy.characters.get(name=original.name)
        (guard,) = Dossier(Viewer(copy, character.seat), character).known
        assert (guard.character, guard.note) == (copy.characters.get(name="Guard"), note)
        assert [(piece.card.question, piece.card.reply) for piece in guard.pieces] == [("Where?", "The cold room.")]


def test_a_player_downloads_it_alone_or_with_their_account(table):
    learn(table, "The <script>cold</script> room.", question="Where?")
    write(table.owner, table.hero, "Shifty.", about=table.foe)
    archive = ZipFile(BytesIO(table.owner.get("/account/export/").getvalue()))
    (name,) = [name for name in archive.namelist() if name.startswith("dossiers/")]
    for file in (table.owner.text("dossier-export", table.hero), archive.read(name).decode()):
        text = BeautifulSoup(file, "html.parser").text
        assert all(words in text for words in ("Guard", "Where?", "The <script>cold</script> room.", "Shifty."))


def test_notes_go_when_their_writer_deletes_their_account(table):
    write(table.owner, table.hero, "Mine.")
    write(table.other, table.friend, "Theirs.")
    table.owner.do("/account/delete/", confirm="delete")
    assert [note.text for note in DossierNote.objects.all()] == ["Theirs."]


def test_the_reader_takes_a_stretch_of_the_log(table):
    first, second, _ = (learn(table, text) for text in ("One", "Two", "Three"))
    pieces = pieces_learnt(table.owner.viewer, table.hero, after=first.seq, until=second.seq)
    assert [piece.card.reply for piece in pieces] == ["Two"]


def test_more_pieces_take_no_more_queries(table, dice):
    def queries_after(count):
        for _ in range(count):
            dice(*[4] * 20)
            table.owner.do("share", learn(table, "Something."))
        with CaptureQueriesContext(connection) as queries:
            table.owner.text("dossier", table.hero)
        return len(queries)

    assert queries_after(1) == queries_after(7)
