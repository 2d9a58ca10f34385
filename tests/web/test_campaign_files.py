"""A whole campaign to a file and back."""

import gzip
import json
import re
from dataclasses import replace
from io import BytesIO
from random import Random

import pytest
from django.utils import timezone
from jsonschema import Draft202012Validator, validate

from campaigns.models import Campaign
from campaigns.visibility import Viewer
from characters.models import Invention, StoredCondition
from characters.storage import load_one
from exchange.campaign_files import exporting, importing
from exchange.campaign_files.importing import import_campaign
from exchange.campaign_files.reading import MB, WEB_LIMITS, read_campaign
from play.log import amendments, history
from play.models import Entry
from play.models.entries import SEARCH_COLUMNS
from rules.errors import RulesError
from rules.upgrades import CAMPAIGN
from tests.files import SAMPLES, SCHEMAS, exported, lines_of, packed, records, upload
from tests.random_steps import RandomSteps, crowded_table
from tests.released import EXPECTED, GAMES, OldCampaign, facts_of_log, rolled_back, sample, state
from tests.scenery import mid_evening
from tests.table import Table
from tests.web.test_leaks import planted

VERSION_1 = sorted([*SAMPLES.glob("campaign-1-*.json"), *SAMPLES.glob("0.1.0/campaign-*.json")])


def imported(table, content):
    response = upload(table.outsider, content)
    assert response.status_code == 302, response.context["errors"]
    return Campaign.objects.filter(members__user=table.outsider.user).latest("created_at")


def gm_of(campaign):
    return campaign.members.get(is_gm=True)


def cards(campaign, seat_name):
    viewer = Viewer(campaign, campaign.members.get(name=seat_name))
    return [
        (card.text, card.marks, [answer.text for answer in card.answers])
        for _, card in history.walk(viewer, campaign.entries.all())
    ]


def search_index(campaign):
    """Who finds each entry and by what, with names in place of ids."""
    rows = campaign.entries.order_by("seq").values("for_all", "witnesses", *SEARCH_COLUMNS)
    text = json.dumps(list(rows), default=str)
    for row in (*campaign.members.all(), *campaign.characters.all()):
        text = text.replace(str(row.pk), row.name)
    return [
        {
            "words": (row["words"], row["player_words"]),
            "facets": {
                reader: set(facets) for reader, facets in (row["player_facets"] | {"gm": row["facets"]}).items()
            },
            "readers": (row["for_all"], set(row["witnesses"])),
        }
        for row in json.loads(text)
    ]


def in_any_order(lines):
    """Who has acted is a set, which an encounter gives in the order of its ids."""
    text = json.dumps(lines)
    return json.loads(text, object_hook=lambda data: data | {"acted": set(data["acted"])} if "acted" in data else data)


@pytest.fixture
def tiny_batches(monkeypatch):
    """Whatever a record refers to is then in another batch."""
    monkeypatch.setattr(importing, "_BATCH_BYTES", 0)
    monkeypatch.setattr(exporting, "_ENTRIES_AT_ONCE", 1)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("make", [lambda game, dice: mid_evening(Table(game), dice), planted], ids=["open", "secret"])
def test_a_campaign_moves_whole_and_its_log_can_still_be_undone(db, dice, game, make):
    table = make(game, dice)
    before, file = table.state(), table.gm.get("campaign-export")
    assert file["Content-Disposition"].endswith('"night-shift.campaign.jsonl.gz"')
    schema = Draft202012Validator(SCHEMAS["campaign-2.json"])
    for line in lines_of(file.content):
        schema.validate(line)
    moved = imported(table, file.content)
    assert in_any_order(lines_of(exported(gm_of(moved)))) == in_any_order(lines_of(file.content))
    for seat in table.campaign.members.all():
        assert cards(moved, seat.name) == cards(table.campaign, seat.name)
    assert search_index(moved) == search_index(table.campaign)
    for entry in moved.entries.exclude(kind__in=["undo", "accept", "reveal"]).order_by("-seq"):
        amendments.undo(viewer=Viewer(moved, gm_of(moved)), entry=entry)
    assert [load_one(character).conditions for character in moved.characters.all()] == [()] * len(before)
    assert table.state() == before


@pytest.mark.parametrize("file", VERSION_1, ids=lambda file: f"{file.parent.name}/{file.stem}")
@pytest.mark.slow
def test_a_campaign_of_version_1_opens_whole_and_its_players_are_reseated(table, client, file):
    validate(json.loads(file.read_text()), SCHEMAS["campaign-1.json"])
    old = json.loads(re.sub(r'"([\d-]{10}) ([\d:.]+)\+00:00"', r'"\1T\2Z"', file.read_text()))  # times are now ISO's
    moved = imported(table, file.read_bytes())
    header, *lines = lines_of(exported(gm_of(moved)))
    assert header == {key: old[key] for key in header} | {"version": 2}
    for character in old["characters"]:
        character["sheet"]["version"] = 2
    for kind, key in (("member", "members"), ("character", "characters"), ("invention", "inventions")):
        for new, row in zip(records(lines, kind), old[key], strict=True):
            assert new.items() >= row.items()
    for new, row in zip(records(lines, "entry"), old["entries"], strict=True):
        if row["request"]:
            row["request"]["carried"] = []
        assert {key: new[key] for key in row if key != "undoing"} == {key: row[key] for key in row if key != "undoing"}
    for new, row in zip(records(lines, "condition"), old["conditions"], strict=True):
        assert new.items() >= (row["condition"] | {"suppression_count": row["stops"]}).items()
        assert (new["character"], new["seconds"], new["anchor"]) == (row["character"], row["seconds"], row["anchor"])
    added = {"record": "pending", "dropped_by": None, "threats": {}, "defences": {}}
    pending = [added | row | {"request": row["request"] | {"carried": []}} for row in old["pending"]]
    assert records(lines, "pending") == pending
    seat = moved.members.get(name="Owner")
    client.post(table.outsider.post(f"/c/{moved.pk}/people/{seat.pk}/link/").context["url"])
    assert client.get(moved.get_absolute_url()).context["viewer"].member == seat


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("version", [1, 2])
def test_a_campaign_of_the_release_plays_on_as_the_release_said_it_would(table, game, version, request):
    campaign = imported(table, sample(f"campaign-{game}"))
    if version == 2:
        request.getfixturevalue("tiny_batches")
        campaign = imported(table, exported(gm_of(campaign)))
    assert state(campaign) == EXPECTED[game]["state"]
    for name, role in (("Owner", "owner"), ("Other", "other"), ("Gamemaster", "gm")):
        if role != "gm":
            campaign.members.filter(name=name).update(user=getattr(table, role).user)
        reader = table.outsider if role == "gm" else getattr(table, role)
        log = json.loads(reader.text(f"/c/{campaign.pk}/export/log/json/"))
        assert facts_of_log(log) == facts_of_log(sample(f"log-{game}-{role}"))
    old = OldCampaign(campaign)
    for check in (
        old.check_each_entry_undoes_alone,
        old.check_held_and_waiting_harm_lands,
        old.check_the_encounter_goes_on,
        old.check_the_call_and_the_attack_can_be_answered,
        old.check_the_whole_log_undoes,
    ):
        with rolled_back():
            check()


@pytest.fixture
def lines():
    """Version 2 of a campaign that has one of everything."""
    header = CAMPAIGN.upgraded(sample("campaign-silhouette"))
    return [header, *header.pop("records")]


def test_what_the_release_let_go_on_by_mistake_ends_as_it_does_in_an_upgraded_database(table):
    old = sample("campaign-silhouette")
    ids = {character["sheet"]["name"]: character["id"] for character in old["characters"]}
    for character in old["characters"]:
        if character["sheet"]["name"] in ("Adept", "Dave"):  # one screens Telepath, and an attack waits for the other
            character["archived"] = True
    for name in ("Guard", "Spy"):  # only the first is in the encounter
        lost_round = {"character": ids[name], "condition": {"kind": "outpaced"}}
        old["conditions"].append(lost_round | {"seconds": None, "stops": 0, "anchor": None})
    campaign = imported(table, old)
    kinds = {name: [each["kind"] for each in state(campaign)[name]["conditions"]] for name in ids}
    assert ("screen" in kinds["Telepath"], "maintain" in kinds["Telepath"]) == (False, True)
    assert ("outpaced" in kinds["Guard"], "outpaced" in kinds["Spy"]) == (True, False)
    assert [pending.title for pending in campaign.pending.all()] == ["Notice"]


@pytest.mark.slow
def test_the_way_a_file_is_wrapped_makes_no_difference(table, lines):
    plain, old = gzip.decompress(packed(lines)), json.dumps(sample("campaign-silhouette"))
    as_windows_saves_it = b"\xef\xbb\xbf" + plain.replace(b"\n", b"\r\n") + b"\r\n"
    contents = (plain, as_windows_saves_it, gzip.compress(old.encode()), f"[{old}]".encode(), old.encode("utf-16"))
    for content in contents:
        with rolled_back():
            assert state(imported(table, content)) == EXPECTED["silhouette"]["state"]


@pytest.mark.slow
def test_a_condition_that_landed_before_the_power_that_upholds_it_keeps_that_power(table, lines, tiny_batches):
    campaign = imported(table, packed(lines))
    upheld = StoredCondition.objects.live().filter(character__campaign=campaign, anchor__isnull=False)
    StoredCondition.objects.filter(pk__in=upheld.values("anchor")).update(landed_at="2300-01-01T00:00Z")
    moved = imported(table, exported(gm_of(campaign)))
    assert state(moved) == state(campaign)
    anchors = StoredCondition.objects.live().filter(character__campaign=moved).values_list("anchor__character__name")
    assert [name for (name,) in anchors if name] == ["Adept", "Adept"]


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_whatever_random_play_leaves_moves_whole(db, game, tiny_batches):
    table = crowded_table(game)
    play = RandomSteps(table, Random(7))
    for _ in range(150):
        play.take()
    file = exported(table.gm.member)
    moved = import_campaign(read_campaign(BytesIO(file)), table.outsider.user)
    assert in_any_order(lines_of(exported(gm_of(moved)))) == in_any_order(lines_of(file))
    for seat in ("Gamemaster", "Owner", "Other"):
        assert cards(moved, seat) == cards(table.campaign, seat)


def test_rolls_that_a_new_day_dropped_come_back_when_it_is_undone_after_a_move(table):
    table.gm.do("call", action="skill-roll", skill="notice", threshold=4, who=[table.hero.pk])
    new_day = table.gm.do("step", step="new-day")
    moved = imported(table, exported(table.gm.member))
    assert not moved.pending.exists()
    amendments.undo(viewer=Viewer(moved, gm_of(moved)), entry=moved.entries.get(seq=new_day.seq))
    assert list(moved.pending.get().waiting) == [moved.characters.get(name="Telepath").ref]


def test_what_can_still_be_restored_or_forgotten_moves_too(morphs):
    morphs.gm.do("library", name="Static Lash", source="psi-energy", type="attack")
    morphs.campaign.inventions.update(deleted_at=(when := timezone.now()))
    morphs.campaign.characters.filter(name="Fox").update(deleted_at=when, notes_left_by=morphs.owner.member)
    moved = imported(morphs, exported(morphs.gm.member))
    fox, lash = moved.characters.get(name="Fox"), Invention.with_deleted.get(campaign=moved)
    assert (fox.deleted_at, fox.notes_left_by, lash.deleted_at) == (when, moved.members.get(name="Owner"), when)


def test_text_that_looks_like_an_id_or_a_line_break_stays_as_it_is(table):
    notes = f"See {table.foe.pk}\nand\u2028{table.id}"
    table.campaign.characters.update(gm_notes=notes)
    assert {each.gm_notes for each in imported(table, exported(table.gm.member)).characters.all()} == {notes}


def change(kind, place=-1, /, **values):
    return lambda lines: records(lines, kind)[place].update(values)


def chain_of_undos(lines):
    first = lines.index(records(lines, "pending")[0])
    undo, length = next(line for line in lines if line.get("kind") == "undo"), len(records(lines, "entry"))
    lines[first:first] = [undo | {"about": length - 1 + n} for n in range(7)]


STRANGER = "99999999-9999-9999-9999-999999999999"


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (change("entry", about=999), "it refers to entry 999"),
        (change("entry", cast={}), "its cast lacks its actor or a target"),
        (change("entry", author=STRANGER), "an entry by a member who is not in it"),
        (change("entry", request={}), "action: This is missing"),
        (change("entry", 2, kind="dance"), "in entry 3, kind: This must be"),
        (change("entry", title="a\0b"), "holds a broken character"),
        (change("entry", replaced_effects=[{"effect": 999, "status_before": "held"}]), "it refers to effect 999"),
        (change("condition", anchor=999), "it refers to condition 999"),
        (change("condition", character=STRANGER), "a condition of a character who is not in it"),
        (change("character", portrait="AAAA"), "a portrait is not a WebP picture"),
        (change("character", driver=STRANGER), "a driver who is not in it"),
        (change("character", seat=STRANGER), "a member who is not in it"),
        (change("character", tags=["x" * 61]), "tags, number 1: This can have at most 60"),
        (change("pending", call=999), "it refers to entry 999"),
        (change("member", record="guest"), "is not one of member, character"),
        (lambda lines: lines[0].update(gm=STRANGER), "a member who is not in it"),
        (lambda lines: lines[0].update(game="psi-morphs", house_rules={}), "Telepath is of another game"),
        (lambda lines: lines[0].update(version=3), "Upgrade Psiweb"),
        (lambda lines: lines[0].pop("harm"), "harm: This is missing"),
        (lambda lines: lines.insert(5, lines[4]), "its parts do not fit together"),
        (lambda lines: lines.insert(-1, lines[1]), "“member” after “pending”"),
        (lambda lines: lines.append(lines[-1]), "“end” after “end”"),
        (lambda lines: lines.insert(3, []), "is not one of member, character"),
        (lambda lines: lines.pop(), "it is cut short"),
        (chain_of_undos, "a chain of more than 5 entries"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.slow
def test_a_damaged_campaign_names_the_cause_and_changes_nothing(table, lines, damage, cause):
    damage(lines)
    response = upload(table.outsider, packed(lines))
    assert cause in str(response.context["errors"][0])
    assert (response.status_code, Campaign.objects.count(), Entry.objects.count()) == (422, 1, 0)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda file: file[:-200], "it is cut short"),
        (lambda file: file[:-8] + bytes(8), "it cannot be unpacked"),
        (lambda file: file[:10] + b"\xff" * 99, "it cannot be unpacked"),
        (
            lambda file: gzip.decompress(file).replace(b'"character"', b"character", 1),
            "cannot be read at line 5",
        ),
        (lambda file: json.dumps(lines_of(file)[0], indent=1).encode(), "header on the first line"),
        (lambda file: gzip.compress(b'{"format": "psiweb-log", "version": 1}'), "it is a “psiweb-log” file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_damaged_bytes_name_the_cause_and_change_nothing(table, lines, damage, cause):
    assert cause in str(upload(table.outsider, damage(packed(lines))).context["errors"][0])
    assert Campaign.objects.count() == 1


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data["entries"][-1].update(about=999), "it refers to entry 999"),
        (lambda data: data["entries"][-1].pop("undoing"), "a part of it lacks “undoing”"),
        (lambda data: data["entries"][-1].update(surprise=1), "surprise: Psiweb knows nothing by this name"),
        (lambda data: data.update(entries=7), "it is not laid out as version 1 is"),
        (lambda data: data["conditions"].clear(), "it refers to condition"),
        (lambda data: data["members"].pop(), "a member who is not in it"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.slow
def test_a_damaged_campaign_of_version_1_names_the_cause_and_changes_nothing(table, damage, cause):
    damage(data := sample("campaign-silhouette"))
    assert (cause in str(upload(table.outsider, data).context["errors"][0]), Campaign.objects.count()) == (True, 1)


class CountedFile(BytesIO):
    """Remembers how far it has been read."""

    furthest = 0

    def read(self, *size):
        content = super().read(*size)
        self.furthest = max(self.furthest, self.tell())
        return content


@pytest.mark.parametrize(
    ("has_header", "filler", "limits", "cause"),
    [
        (True, b" ", {}, "Line 2 is longer than 4 MB"),
        (False, b" ", {}, "version 1 is 25 MB"),
        (True, b"\n", {"lines": 1000}, "more than 1,000 lines"),
        (True, b" " * 1023 + b"\n", {"file": 2 * MB}, "unpacks to more than 2 MB"),
    ],
    ids=["one line", "one document", "many lines", "many bytes"],
)
def test_a_file_that_unpacks_to_gigabytes_is_refused_without_being_read(table, has_header, filler, limits, cause):
    header = packed(lines_of(exported(table.gm.member))[:1]) if has_header else b""
    file = CountedFile(header + gzip.compress(filler * (MB // len(filler))) * 3000)
    with pytest.raises(RulesError, match=f"{cause}.*psiweb import"):
        import_campaign(read_campaign(file, replace(WEB_LIMITS, **limits)), table.outsider.user)
    assert (file.furthest < len(file.getvalue()) / 10, Campaign.objects.count()) == (True, 1)


def test_a_guest_cannot_import_a_campaign(table):
    assert "needs an account" in upload(table.owner, exported(table.gm.member)).text
