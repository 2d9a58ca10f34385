"""Messages, handouts, questions, secrets, dossiers, the journal and odds, all at once through every kind of file."""

import csv
import io

import pytest
from bs4 import BeautifulSoup
from django.test import Client
from jsonschema import Draft202012Validator
from openpyxl import load_workbook

from campaigns.models import Campaign
from campaigns.visibility import Viewer
from exchange.formats import schemas
from play.rolling.evidence import Evidence
from tests.files import exported, lines_of, packed, records, unpacked, upload
from tests.secretive import holdings, keep_secrets, meant_for, planted_in
from tests.web.test_campaign_files import STRANGER, gm_of, imported
from tests.web.test_odds_that_learn import ENERGY, QUEEN, scoring

pytestmark = pytest.mark.slow


def reseated(table, campaign):
    """Each player follows the link that the importer makes for their seat."""
    for player in (table.owner, table.other, table.third):
        seat = campaign.members.get(name=player.name)
        player.client.post(table.outsider.post(f"/c/{campaign.pk}/people/{seat.pk}/link/").context["url"])
    return campaign


def test_after_a_move_everyone_has_exactly_what_they_had(table, dice):
    keep_secrets(table, dice)
    file = exported(table.gm.member)
    schema = Draft202012Validator(schemas()["campaign-2.json"])
    for line in lines_of(file):
        schema.validate(line)
    moved = imported(table, file)
    assert lines_of(exported(gm_of(moved))) == lines_of(file)
    reseated(table, moved)
    planted = planted_in(unpacked(file).decode())
    assert holdings(table.outsider, moved) == holdings(table.gm, table.campaign)
    for player in (table.owner, table.other, table.third):
        after = holdings(player, moved)
        assert after == holdings(player, table.campaign)
        assert planted_in(str(after.values())) == meant_for(player.name, planted)


def test_what_one_player_worked_out_about_a_foe_is_theirs_alone_after_a_move(morphs, dice):
    queen = morphs.add(QUEEN, visibility="stage")
    dice(*scoring(4))
    morphs.owner.roll(morphs.hero, ENERGY, queen, audience="private")
    moved = imported(morphs, exported(morphs.gm.member))
    ref = moved.characters.get(name="Queen").ref
    found = {seat.name: Evidence(Viewer(moved, seat)).worked_out([ref]) for seat in moved.members.filter(is_gm=False)}
    assert found == {"Owner": {ref: ["Psi Energy: difficulty 5 or more"]}, "Other": {}}


def test_an_account_takes_away_all_that_is_meant_for_it_and_no_more(table, dice):
    keep_secrets(table, dice)
    planted = planted_in(unpacked(exported(table.gm.member)).decode())
    assert len(planted) == 32
    for person in (table.gm, table.owner, table.other, table.third):
        taken = unpacked(person.client.get("/account/export/").getvalue()).decode("latin-1")
        assert planted_in(taken) == meant_for(person.name, planted)
        assert "data:image/webp" in taken or person is table.gm
    for person in (table.owner, table.other, table.third):
        sheets = [person.get("character-export", each).text for each in table.campaign.characters.all()]
        assert planted_in(str([*sheets, person.get("secrets-export").content])) == set()
    for url in (table.url("log-export", "json"), table.url("journal-export", "opening"), table.url("campaign-export")):
        watched = Client().get(url, {"watch": "spectating"}).getvalue().decode()
        assert planted_in(watched) <= meant_for("a spectator", planted)


def test_text_stays_text_in_spreadsheets_and_pages(table, dice):
    keep_secrets(table, dice, tail='<script>x</script>\n=1+1,"<img src=x>"')
    table.owner.do("note", text="=1+1", to="everyone")
    table.gm.do("reply", table.campaign.entries.filter(wants_reply=True).last(), text="@SUM(1)")
    table.foe.secrets.filter(layer="thoughts").update(text="=1+1")
    cells = [cell for row in csv.reader(io.StringIO(table.gm.text("log-export", "csv"))) for cell in row]
    assert {"'=1+1", "'@SUM(1)", 'ForAllMessage <script>x</script>\n=1+1,"<img src=x>"'} <= set(cells)
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]
    tab = load_workbook(io.BytesIO(table.gm.get("secrets-export").content)).active
    assert [cell.data_type for row in tab for cell in row if cell.value == "=1+1"] == ["s"]
    dossier = BeautifulSoup(table.owner.text("dossier-export", table.hero), "html.parser")
    assert (dossier.script, dossier.find("img", src="x"), "<script>x</script>" in dossier.text) == (None, None, True)


def test_no_line_of_a_message_becomes_a_heading_or_a_list_in_markdown(table):
    table.owner.do("note", text="Plan\nFirst\n===\n1) Run\n# Hide\n- [map](x)", to="everyone")
    quoted = [line.strip() for line in table.gm.text("log-export", "markdown").splitlines() if ">" in line]
    assert quoted == ["> First", r"> \===", r"> 1\) Run", r"> \# Hide", r"> \- \[map\](x)"]


def entry(lines, title):
    return next(line for line in records(lines, "entry") if (line["title"] or line["question"]).startswith(title))


def edit(title, /, **values):
    return lambda lines: entry(lines, title).update(values)


def edit_first(kind, /, **values):
    return lambda lines: records(lines, kind)[0].update(values)


def edit_roll(**values):
    return lambda lines: next(line for line in records(lines, "entry") if line["wants_reply"]).update(values)


def twice(kind):
    return lambda lines: lines.insert(lines.index(first := records(lines, kind)[0]), first)


def edit_secrets(**secrets):
    return lambda lines: next(line for line in records(lines, "character") if line["secrets"]).update(secrets=secrets)


DAMAGE = [
    (edit("ForOwnerToGm", readers=[STRANGER]), "a reader is not a member"),
    (edit("ForOwnerToGm", reader_names=[]), "readers and their names do not match"),
    (edit("ForOwnerToGm", audience="public"), "only a private message has readers"),
    (edit("ForOwnerToGm", title="x" * 4001), "at most 4,000 characters"),
    (edit("ForOwnerToGm", wants_reply=True), "only a roll can wait for an answer"),
    (edit("ForOwnerToGm", question="Why?"), "only a roll or a share has a question"),
    (edit("ForAllMessage", cast={}), "its cast lacks"),
    (edit("ForBothLink", targets=[]), "a mind link has nobody in it"),
    (edit("ForOwnerAnswer", about=None), "an answer must be about a roll"),
    (edit("ForOwnerAnswer", about=2), "an answer must be about a roll"),
    (edit("ForOwnerAnswer", title="x" * 4001), "at most 4,000 characters"),
    (edit("ForOwnerAnswer", title=""), "an answer has no text"),
    (edit("ForOwnerAnswer", targets=[STRANGER]), "its cast lacks"),
    (edit("ForOwnerAnswer", handout={"title": "Map"}), "only a message can be a handout"),
    (edit("ForAllQuestionAlone", about=None), "a share must be about an answer or a question"),
    (edit("ForAllQuestionAlone", about=0), "a share must be about an answer or a question"),
    (edit_roll(question="x" * 1001), "at most 1,000 characters"),
    (edit_roll(scene={"options": [1]}), "its scene"),
    (edit("ForAllMapText", handout=None), "belongs to no handout"),
    (edit_first("handout-picture", webp="AAAA"), "is not a WebP"),
    (edit_first("handout-picture", entry=0), "belongs to no handout"),
    (lambda lines: lines.remove(records(lines, "handout-picture")[0]), "lacks the picture of the handout “ForAllMap”"),
    (twice("handout-picture"), "two pictures for one handout"),
    (edit_first("dossier-note", character=STRANGER), "a character or a member who is not in it"),
    (edit_first("dossier-note", text="x" * 10_001), "in dossier-note 1, text"),
    (twice("dossier-note"), "two notes on one subject"),
    (edit_first("recap", heading=0), "an evening that is not in its log"),
    (twice("recap"), "two recaps for one evening"),
    (edit_first("journal-note", author=STRANGER), "a member who is not in it"),
    (twice("journal-note"), "two notes by one member"),
    (edit_secrets(dreams="Falling"), "cannot hold a secret called “dreams”"),
    (edit_secrets(aura="x" * 1301), "for Dave, “Aura” holds at most 1,300 characters"),
]


def test_a_damaged_record_is_refused_with_its_cause(table, dice, monkeypatch):
    monkeypatch.setattr("accounts.limits.Limit.spend", lambda *args: None)
    file, missed = exported(keep_secrets(table, dice).gm.member), []
    for damage, cause in DAMAGE:
        damage(lines := lines_of(file))
        response = upload(table.outsider, packed(lines))
        said = str(response.context["errors"][0]) if response.status_code == 422 else "imported"
        if cause not in said:
            missed.append(f"{cause}: {said}")
    assert not missed, "\n".join(missed)
    assert Campaign.objects.count() == 1
