"""The feed's short cuts give each screen what the long way would."""

from uuid import UUID

import pytest

from play.live import feed
from play.live.watchers import Watcher, deliveries
from tests.server import run_async
from tests.web.test_leaks import planted


def screens(table, seq):
    gm, seats = table.gm, (table.gm, table.owner, table.other, *table.bystanders)
    return [
        *(Watcher(table.id, seq, who.user.pk, who.member.pk, who.member.is_gm) for who in seats),
        *(Watcher(table.id, seq, gm.user.pk, gm.member.pk, True, eyes_of=who.member.pk) for who in seats[1:]),
        Watcher(table.id, seq, token="spectating"),
    ]


def sent(table, watchers, news=(), seating=None):
    return [delivery.data for delivery in deliveries(table.id, watchers, set(news), seating)[0]]


@pytest.fixture(params=["silhouette", "psi-morphs"])
def busy(request, db, dice):
    table = planted(request.param, dice)
    table.bystanders = [table.join("East"), table.join("West")]
    table.set(harm="players-accept", defenders_roll=False)
    table.gm.do("undo", table.ambush)
    table.owner.roll(table.hero, table.reply, table.friend, modifier=20, audience="private")
    return table


@pytest.mark.parametrize("order", [1, -1])
def test_screens_served_together_get_what_each_would_alone(busy, order):
    watchers = screens(busy, 0)[::order]
    alone = [sent(busy, [watcher])[0] for watcher in watchers]
    assert sent(busy, watchers) == alone
    # The GM; two players and a bystander; the GM looking as each of the two; and anyone who only watches.
    assert len(set(alone)) == 7


def test_each_screen_has_its_turn_once_a_beat(monkeypatch):
    async def one_beat():
        rounds = hub._rounds()
        return [[watcher.campaign_id.int for watcher in await anext(rounds)] for _ in range(2)]

    monkeypatch.setattr(feed, "BEAT", 2)
    hub = feed.Hub()
    hub.watchers.update({UUID(int=n): {Watcher(UUID(int=n), 0)} for n in range(5)})
    assert run_async(one_beat()) == [[0, 2, 4], [1, 3]]
