"""A live page equals the same page reloaded, and a change that is hidden from a viewer sends them nothing."""

import os
from collections import Counter
from random import Random
from uuid import UUID

import pytest

from characters.roster import visible_cast
from play.live import hub
from play.live.deliveries import deliveries
from play.live.watchers import Watcher
from play.rolling import rolls
from rules.dice import RandomDice
from tests.live_page import LivePage, deliver, listening
from tests.random_steps import MostlyTalk, RandomSteps, crowded_table
from tests.server import run_async
from tests.sheets import person
from tests.web.test_leaks import planted


class OpenPages:
    def __init__(self, table):
        self.table = table
        self.all = [LivePage(table, who) for who in (table.gm, table.owner, table.other, None)]
        self.gm, self.owner, self.other, self.spectator = self.all
        deliver(table, self.all)
        self.shown = [self.check(page, "opening") for page in self.all]

    def check(self, page, step):
        live, reloaded = page.views()
        assert live == reloaded, f"{page.person.name if page.person else 'A spectator'}'s page is stale after {step}"
        return live

    def after(self, step):
        """Takes the step, checks every page, and returns those whose view it left as it was."""
        with listening() as news:
            name = step()
        deliver(self.table, self.all, news)
        before, self.shown = self.shown, [self.check(page, name) for page in self.all]
        return [page for page, then, now in zip(self.all, before, self.shown, strict=True) if then == now]


@pytest.fixture
def pages(db):
    return OpenPages(crowded_table("silhouette"))


def open_sheets(table, page):
    """What each character's own page tells this viewer: its sheet if that is open to them, and who plays it."""
    cast = visible_cast(page.person.viewer) if page.person else {}
    return {ref: (visible.sheet, visible.character.seat_id) for ref, visible in cast.items()}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "play"), [("silhouette", RandomSteps), ("psi-morphs", RandomSteps), ("silhouette", MostlyTalk)]
)
@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", 2))))
def test_the_live_page_equals_the_reloaded_one(db, monkeypatch, game, play, seed):
    random = Random(seed)
    monkeypatch.setattr(rolls, "fresh_dice", lambda: RandomDice(random))
    table = crowded_table(game)
    pages, steps, secrets = OpenPages(table), play(table, random), Counter()
    for _ in range(50):
        before = {page: open_sheets(table, page) for page in (pages.owner, pages.other, pages.spectator)}
        for page in pages.after(steps.take):
            if page is not pages.gm and page.received:
                # With nothing new on the page, news is due only if a sheet that they may read has changed.
                ((name, body),), after = page.received, open_sheets(table, page)
                changed = {ref for ref in after if after[ref] != before[page].get(ref)}
                assert (name, bool(changed), set(body["changed"]) - changed - {"roll-form"}) == ("update", True, set())
            if pages.gm.received and not page.received:
                secrets[page] += 1
    assert min(secrets[page] for page in (pages.owner, pages.other, pages.spectator)) >= 1


@pytest.mark.slow
def test_what_only_the_gm_may_know_sends_nobody_else_anything(pages, dice):
    table, gm = pages.table, pages.table.gm
    pages.after(lambda: gm.do("encounter", move="start", who=[table.hero.pk, table.spy.pk, table.friend.pk]))
    pages.after(lambda: gm.do("encounter", move="next"))
    for secret in (
        lambda: gm.do("encounter", move="next"),  # the spy's turn
        lambda: gm.roll(table.spy, "set-wounds", flesh=1),
        lambda: gm.do("undo", table.last),
        lambda: gm.do("encounter", move="leave", who=table.spy.pk),
        lambda: gm.change(table.spy, "name", "Mole"),
        lambda: gm.change(table.brute, "armor", "30"),
        lambda: gm.do("gear", table.brute, change="pick", kind="weapons", pick="katana"),
        lambda: gm.do("gear", table.brute, change="hand-over", kind="weapons", item="katana", receiver=table.spy.pk),
        lambda: gm.change(table.foe, "private_notes", "A traitor"),
        lambda: gm.roll(table.foe, "close-mind", audience="private"),
        lambda: gm.do("roster", start="guard", count=2, visibility="hidden"),
        lambda: gm.do("character-delete", table.spy),
    ):
        pages.after(secret)
        assert [bool(page.received) for page in pages.all] == [True, False, False, False]


@pytest.mark.slow
def test_live_pages_follow_ended_turns_groups_and_who_is_next(pages):
    table, gm = pages.table, pages.table.gm
    thugs = [table.add(person(f"Thug {number}")) for number in (1, 2)]
    order = [table.hero.pk, table.spy.pk, table.friend.pk, *(thug.pk for thug in thugs)]
    pages.after(lambda: table.set(harm="at-once"))
    for step, is_secret in (
        (lambda: gm.do("encounter", move="start", who=order), False),
        (lambda: gm.do("encounter", move="next"), False),
        (lambda: table.owner.do("turn-end", table.hero, round=1), False),
        (lambda: gm.do("encounter", move="next"), True),  # the spy has cut in, and is done
        (lambda: gm.do("encounter", move="back"), True),
        (lambda: gm.roll(thugs[0], "set-wounds", dead="on"), False),
        (lambda: gm.do("undo", table.last), False),
        (lambda: gm.do("encounter", move="group", who=thugs[1].pk), False),
        (lambda: table.other.do("turn-end", table.friend, round=1), False),
        (lambda: gm.do("encounter", move="leave", who=table.spy.pk), True),
    ):
        pages.after(step)
        assert [bool(page.received) for page in pages.all] == [True, *[not is_secret] * 3]
    assert "Thug × 2 are acting" in pages.spectator.document.find(id="turn-bar").text


@pytest.mark.slow
def test_when_the_one_whose_turn_it_is_leaves_play_it_is_nobodys_turn(pages):
    table, gm = pages.table, pages.table.gm
    for step in (
        lambda: gm.do("encounter", move="start", who=[table.hero.pk, table.foe.pk, table.friend.pk]),
        lambda: gm.do("encounter", move="next"),
        lambda: gm.do("encounter", move="next"),
    ):
        pages.after(step)
    assert pages.other.document.select_one("#encounter [aria-current]")["id"] == f"cast-{table.foe.pk}"
    pages.after(lambda: gm.do("character-delete", table.foe))
    assert pages.other.document.select("#encounter [aria-current]") == []


@pytest.mark.slow
def test_onlookers_see_the_wound_of_a_private_strike(pages, dice):
    table = pages.table
    dice(6, 6, 6, 1)
    pages.after(lambda: table.gm.roll(table.brute, "weapon-attack", table.foe, multiplier=5, audience="private"))
    assert table.status(table.foe) != "Unhurt"
    assert table.status(table.foe) in pages.other.document.find(id=f"row-{table.foe.pk}").text
    assert [name for name, _ in pages.other.received] == ["update"]


@pytest.mark.slow
def test_revealing_an_overruled_blind_roll_and_undoing_it(pages, dice):
    table, gm = pages.table, pages.table.gm
    dice(6, 6, 6, 1)
    pages.after(lambda: gm.roll(table.brute, "weapon-attack", table.foe, multiplier=5, audience="blind"))
    roll = table.last
    for step in (
        lambda: gm.do("note", text="Meanwhile"),
        lambda: gm.do("overrule", roll, damage=45),
        lambda: gm.do("reveal", roll),
        lambda: gm.do("undo", roll),
    ):
        pages.after(step)
    log = pages.spectator.document.find(id="log")
    assert (len(log.select(":scope > .card")), "applied" in log.text) == (5, False)


@pytest.mark.slow
def test_undoing_the_day_that_dropped_a_blind_roll_since_revealed(pages, dice):
    table, gm = pages.table, pages.table.gm
    dice(6, 6, 6, 1)
    pages.after(lambda: gm.roll(table.brute, "weapon-attack", table.foe, multiplier=5, audience="blind"))
    roll = table.last
    pages.after(lambda: gm.do("step", step="new-day"))
    day, note = table.last, roll.follow_ups.get()
    assert gm.post("undo", note).status_code == 422
    pages.after(lambda: gm.do("reveal", roll))
    pages.after(lambda: gm.do("undo", day))
    assert pages.spectator.document.select(f"#e-{roll.uuid} .change.harm.applied")


@pytest.mark.slow
def test_a_roll_asks_only_those_who_aim_at_its_target_for_their_odds(pages, dice):
    table = pages.table
    bystander = table.add(person("Bystander"))
    pages.after(lambda: table.set(harm="at-once"))
    pages.after(lambda: table.gm.roll(bystander, "set-wounds", flesh=1))
    for page in (pages.gm, pages.owner, pages.other):
        changed = dict(page.received)["update"]["changed"]
        assert changed == [bystander.ref]
        assert bystander.ref not in page.document.find(id="refresher")["data-depends-on"]


@pytest.mark.slow
def test_a_connection_that_has_missed_nothing_is_sent_nothing(pages):
    table, old = pages.table, pages.owner.watcher

    def reconnect():
        watcher = Watcher(table.id, old.seq, old.user_id, old.seat_id, claimed_digest=digest)
        return deliveries(table.id, [watcher], set())[0][0].data

    digest = dict(pages.owner.received)["update"]["digest"]
    table.gm.change(table.spy, "name", "Mole")
    assert reconnect() == b""
    table.gm.change(table.brute, "name", "Ogre")
    assert b"Ogre" in reconnect()


@pytest.mark.parametrize("game", ["silhouette", "psi-morphs"])
@pytest.mark.slow
def test_pages_served_together_get_what_each_would_alone(db, dice, game):
    table = planted(game, dice)
    gm, seats = table.gm, (table.gm, table.owner, table.other, table.join("East"))
    watchers = [
        *(Watcher(table.id, 0, who.user.pk, who.member.pk, who.member.is_gm) for who in seats),
        *(Watcher(table.id, 0, gm.user.pk, gm.member.pk, True, viewing_as=who.member.pk) for who in seats[1:]),
        Watcher(table.id, 0, token="spectating", page="watch"),
    ]

    def sent(watchers):
        return [delivery.data for delivery in deliveries(table.id, watchers, set())[0]]

    alone = [sent([watcher])[0] for watcher in watchers]
    assert (sent(watchers), sent(watchers[::-1]), len(set(alone))) == (alone, alone[::-1], 8)


def test_a_fault_in_a_delivery_ends_the_streams_and_does_not_leave_them_looking_live(monkeypatch):
    async def deliver_once():
        feed.tell(watcher.campaign_id)
        await feed.delivering[watcher.campaign_id]

    monkeypatch.setattr(hub, "deliveries", lambda *args: 1 / 0)
    feed, watcher = hub.Hub(), Watcher(UUID(int=1), 0)
    feed.watchers[watcher.campaign_id].add(watcher)
    run_async(deliver_once())
    assert watcher.over


@pytest.mark.slow
def test_each_page_has_its_turn_once_a_beat(monkeypatch):
    async def one_beat():
        shares = feed._shares_of_watchers()
        return [[watcher.campaign_id.int for watcher in await anext(shares)] for _ in range(2)]

    monkeypatch.setattr(hub, "BEAT", 2)
    feed = hub.Hub()
    feed.watchers.update({UUID(int=n): {Watcher(UUID(int=n), 0)} for n in range(5)})
    assert run_async(one_beat()) == [[0, 2, 4], [1, 3]]
