"""A character's tiles: what they say, what they start from, and rolling them in a group or for practice."""

import pytest
from bs4 import BeautifulSoup

from characters.models import Character
from play.models import Entry
from tests.live_page import LivePage, deliver, listening
from tests.sheets import every_power, person
from tests.table import Table
from tests.web.routes import untouched
from tests.web.test_suggested_targets import armed

PISTOL = "weapon.medium-pistol"
GUNNER = person("Gunner", {"small-arms": 2, "notice": 3}, PER=1, weapons=[{"id": "medium-pistol"}])


def words(element):
    return " ".join(element.text.split())


def in_view(form):
    return [tile["data-arm"] for tile in form.select("#tiles > .tile-group > .tiles > .tile")]


def test_tiles_and_headings_give_the_figures(table):
    gunner = table.add(GUNNER, table.owner)
    form = armed(table.owner, gunner, "nothing")
    assert [words(tile) for tile in form.select("#tiles > .tile-group .tile")] == [
        "Medium Pistol ×15 · 9 of 9 shots",
        "Aim +1 a round, up to +3",
        "Notice 3 dice +1",
        "Small Arms 2 dice",
    ]
    adept = table.add(every_power(CRE=2), table.owner)  # CRE +2 and the specialization's +1
    assert "Telepathy · 3 dice +3 · 0 of " in words(armed(table.owner, adept, "nothing"))


def test_the_most_used_tile_comes_into_view_and_starts_from_its_last_use(table):
    adept = table.add(every_power(), table.owner)
    assert "psionic-surgery" not in in_view(armed(table.owner, adept, "nothing"))
    table.owner.roll(adept, "psionic-surgery", table.foe, range="touch", modifier=2, audience="private")
    form = armed(table.owner, adept, "psionic-surgery")
    assert form.select_one("#tiles-telepathy .tile")["data-arm"] == "psionic-surgery"
    assert [untouched(form)[name] for name in ("o-range", "o-modifier", "audience")] == [["touch"], ["0"], ["private"]]
    other = BeautifulSoup(table.owner.text("roller", **untouched(form) | {"arm": "mental-stun"}), "html.parser").form
    assert untouched(other)["audience"] == ["auto"]


def test_what_the_gm_rolled_for_a_character_does_not_show_in_its_players_tiles(table):
    before = armed(table.owner, table.hero, "locate-mind")
    table.gm.roll(table.hero, "locate-mind", table.foe, range="touch", audience="blind")
    after = armed(table.owner, table.hero, "locate-mind")
    assert (in_view(after), untouched(after)) == (in_view(before), untouched(before))


def test_a_roll_is_refused_while_another_tile_is_on_its_way(table):
    form = untouched(armed(table.owner, table.hero, "attribute-roll"))
    assert "had not caught up" in table.owner.post("roll", **form | {"arm": "free-roll"}).text
    assert not Entry.objects.exists()


def test_an_unarmed_page_is_not_touched_by_the_rolls_of_others(table):
    page = LivePage(table, table.other)
    deliver(table, [page])
    with listening() as news:
        table.owner.roll(table.hero, "mental-stun", table.foe, effect="strong", modifier=12)
    deliver(table, [page], news)
    (changed,) = [body["changed"] for name, body in page.received if name == "update"]
    assert table.foe.ref in changed
    assert not {"roll-form", *page.document.find(id="refresher")["data-depends-on"].split()} & set(changed)


@pytest.fixture
def gunners(table):
    return [table.add(GUNNER | {"name": f"Gunner {number}"}) for number in (1, 2, 3)]


def test_only_likes_who_can_do_the_same_are_offered(table, gunners):
    table.add(person("Gunner 4"))
    table.gm.roll(gunners[2], "set-wounds", dead=True)
    assert [box["value"] for box in armed(table.gm, gunners[0], PISTOL).select("#likes input")] == [gunners[1].ref]


def test_if_one_of_a_group_cannot_roll_nobody_does(table, gunners):
    form = untouched(armed(table.gm, gunners[0], PISTOL)) | {"targets": table.foe.pk}
    last = table.gm.roll(gunners[2], "set-wounds", dead=True)
    refused = table.gm.post("roll", **form, likes=[each.pk for each in gunners[1:]])
    assert "Nobody rolled, as Gunner 3 cannot" in refused.text
    assert table.last == last


def test_a_player_cannot_roll_for_others_as_a_group(table):
    form = untouched(armed(table.owner, table.hero, "attribute-roll"))
    assert table.owner.post("roll", **form, likes=table.friend.pk).status_code == 422
    assert not Entry.objects.exists()


def test_only_those_who_may_act_have_tiles_on_a_sheet(table):
    have_tiles = ['id="tiles"' in who.text("sheet", table.hero) for who in (table.owner, table.gm, table.other)]
    assert have_tiles == [True, True, False]


@pytest.mark.slow
@pytest.mark.parametrize("game", ["silhouette", "psi-morphs"])
def test_every_tile_of_a_character_at_no_table_rolls_for_practice_or_says_why_not(db, game):
    table = Table(game)
    loner = table.add(every_power()) if game == "silhouette" else table.hero
    Character.objects.filter(pk=loner.pk).update(campaign=None, seat=None, owner=table.owner.user)
    before, rolled = table.sheet(loner), []
    tiles = [
        tile["data-arm"] for tile in BeautifulSoup(table.owner.text("sheet", loner), "html.parser").select(".tile")
    ]
    for tile in tiles:
        form = BeautifulSoup(table.owner.text("practice", loner, arm=tile), "html.parser").form
        thrown = BeautifulSoup(table.owner.text("practice", loner, throw="", **untouched(form)), "html.parser")
        assert bool(thrown.select("#practice-result .die")) != bool(words(thrown.find(id="fault"))), tile
        rolled += thrown.select("#practice-result .die")[:1]
    assert len(rolled) > 0.9 * len(tiles)
    assert (table.sheet(loner), Entry.objects.count()) == (before, 0)
