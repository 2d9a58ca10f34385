"""A GM hands out a picture or a text, and only its readers can have it."""

import random
from io import BytesIO
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import Image

from campaigns.models import Member
from campaigns.visibility import Viewer
from characters.access import CharacterAccess
from characters.services import character_update
from exchange.api.tokens import token_create
from exchange.campaign_files.importing import import_campaign
from exchange.campaign_files.reading import read_campaign
from play.handouts import giving, pictures
from play.handouts.reading import handouts_of
from play.models import HandoutPicture
from tests.pictures import map_file

WORDS = {"title": "Zanzibar", "text": "Quokka <b>bold</b>", "description": "Xylophone"}


def hand_out(table, *players, **values):
    readers = {"to": "players", "players": [player.member.pk for player in players]} if players else {"to": "everyone"}
    return table.gm.do("handout", **WORDS | readers | {"picture": map_file()} | values)


def fetch(person, entry, size="large", **query):
    return person.get("handout-picture", entry, size, **query)


def everything_read_by(person):
    pages = [person.text(page) for page in ("table", "history", "older", "own-dossier")]
    pages += [person.text("log-export", kind) for kind in ("csv", "markdown", "json")]
    bot = Client(headers={"Authorization": f"Bearer {token_create(member=person.member, name='Bot')}"})
    archive = ZipFile(BytesIO(person.get("/account/export/").getvalue()))
    return [*pages, bot.get("/api/v1/log").text, "".join(archive.read(name).decode() for name in archive.namelist())]


def test_a_private_handout_is_on_every_surface_of_its_reader_and_on_none_of_anothers(table):
    hand_out(table, table.owner)
    for word in ("Zanzibar", "Quokka", "Xylophone"):
        assert all(word in text for text in everything_read_by(table.owner))
        assert not any(word in text for text in everything_read_by(table.other))
        assert table.owner.get("history", words=word).context["page"].cards
        assert not table.other.get("history", words=word).context["page"].cards
    assert "<b>bold" not in table.owner.text("table") + table.owner.text("own-dossier")


def test_the_picture_is_served_only_to_readers(table):
    table.set(spectator_token="spectating")
    private, public = hand_out(table, table.owner), hand_out(table)
    for size in ("large", "small"):
        people = (table.gm, table.owner, table.other, table.outsider)
        assert [fetch(person, private, size).status_code for person in people] == [200, 200, 404, 404]
        assert [fetch(person, public, size).status_code for person in people] == [200, 200, 200, 404]
    assert fetch(table.gm, private, **{"as": table.other.member.pk}).status_code == 404
    assert fetch(table.outsider, private, watch="spectating").status_code == 404
    (preview,) = BeautifulSoup(Client().get("/watch/spectating/").text, "html.parser").select(".handout-preview img")
    assert (preview["alt"], preview["loading"]) == ("Xylophone", "lazy")
    assert Client().get(preview["src"]).status_code == 200


def test_an_undo_takes_back_the_words_and_the_picture_even_from_a_browser_that_kept_it(table):
    entry = hand_out(table)
    first = fetch(table.owner, entry)
    assert {"private", "no-cache"} <= set(first["Cache-Control"].split(", "))
    url, kept = table.url("handout-picture", entry, "large"), {"If-None-Match": first["ETag"]}
    assert table.owner.client.get(url, headers=kept).status_code == 304
    table.gm.do("undo", entry)
    assert table.owner.client.get(url, headers=kept).status_code == 404
    assert not HandoutPicture.objects.exists()
    assert not any("Zanzibar" in text or "Quokka" in text for text in everything_read_by(table.owner))
    assert not table.owner.get("history", words="Quokka").context["page"].cards


def test_a_picture_is_drawn_anew_upright_and_without_its_metadata(table):
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "Taken at the GM's home"  # turned a quarter, and a description
    entry = hand_out(table, picture=map_file((3000, 1500), exif=exif))
    large = fetch(table.owner, entry).content
    image = Image.open(BytesIO(large))
    assert (image.format, image.size, dict(image.getexif())) == ("WEBP", (1200, 2400), {})
    assert b"home" not in large
    assert Image.open(BytesIO(fetch(table.owner, entry, "small").content)).size == (100, 200)


def test_a_picture_that_is_too_heavy_is_made_smaller(monkeypatch):
    monkeypatch.setattr(pictures, "MAX_BYTES", 30_000)
    file = BytesIO()
    Image.frombytes("RGB", (400, 400), random.Random(1).randbytes(480_000)).save(file, "PNG")
    drawn = pictures.draw(file)
    assert len(drawn.webp) <= 30_000
    assert Image.open(BytesIO(drawn.webp)).size == (drawn.width, drawn.height) < (400, 400)


@pytest.mark.parametrize(
    ("values", "why"),
    [
        ({"title": " "}, "Give the handout a title"),
        ({"title": "x" * 61}, "at most 60 characters"),
        ({"text": "x" * 4001}, "at most 4,000 characters"),
        ({"text": ""}, "Choose a picture or type a text"),
        ({"text": "a\x07b"}, "control characters"),
        ({"to": "players"}, "Choose who"),
        ({"to": ""}, "Choose who"),
        ({"to": "players", "players": "nobody"}, "Choose who"),
        ({"picture": SimpleUploadedFile("map.svg", b"<svg></svg>")}, "not a JPEG, PNG, WebP or GIF"),
    ],
)
def test_a_bad_handout_is_refused_with_the_reason(table, values, why):
    response = table.gm.post("handout", **WORDS | {"to": "everyone"} | values)
    assert (response.status_code, table.last) == (422, None)
    assert why in response.text


def test_a_full_campaign_has_room_again_after_an_undo(table, monkeypatch):
    first = hand_out(table)
    monkeypatch.setattr(giving, "MAX_BYTES_IN_ALL", len(first.picture.webp) + 1)
    assert "to make room" in table.gm.post("handout", **WORDS, to="everyone", picture=map_file()).text
    table.gm.do("undo", first)
    hand_out(table)


def test_the_form_starts_with_the_audience_of_the_chat_box(table):
    def ticked(to):
        form = BeautifulSoup(table.gm.text("handout", to=to), "html.parser")
        return [box["value"] for box in form.select("[checked]")]

    assert ticked("everyone") == ["everyone"]
    assert ticked("gm") == ["players"]
    assert ticked(table.owner.member.pk) == ["players", str(table.owner.member.pk)]


def test_a_handout_stays_with_the_character_of_its_reader(table):
    entry = hand_out(table, table.owner)
    heir = table.join("Heir")
    assert fetch(heir, entry).status_code == 404
    character_update(access=CharacterAccess(table.hero, table.gm.viewer), seat=heir.member)
    assert "Quokka" in heir.text("own-dossier")
    assert "Quokka" not in heir.text("table")
    assert fetch(heir, entry).status_code == 200
    assert "Quokka" in table.owner.text("own-dossier")


def test_handouts_travel_in_the_campaign_file(table):
    table.gm.do("handout", title="Orders", text="Hold the gate.", to="everyone")
    entry = hand_out(table, table.owner)
    copy = import_campaign(read_campaign(BytesIO(table.gm.get("campaign-export").getvalue())), table.outsider.user)
    hero, friend = (copy.characters.get(name=character.name) for character in (table.hero, table.friend))
    heir = Viewer(copy, Member(campaign=copy))
    assert [card.handout.title for card in handouts_of(heir, hero)] == ["Zanzibar", "Orders"]
    assert [card.handout.title for card in handouts_of(Viewer(copy, friend.seat), friend)] == ["Orders"]
    assert HandoutPicture.objects.get(entry__campaign=copy).webp == entry.picture.webp
