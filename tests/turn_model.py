"""A model of turns that shares nothing with the product: a list, and a tally of all that has happened."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass
class TurnModel:
    """`sources` are all whose conditions run down, in the encounter or not."""

    sources: list
    order: list
    down: set = field(default_factory=set)
    gone: set = field(default_factory=set)  # archived or deleted
    round: int = 1
    turn: str = ""
    slots: Counter = field(default_factory=Counter)  # (round, who) → times that their turn came, taken or lost
    ticks: Counter = field(default_factory=Counter)  # source → rounds that have passed for it

    def join(self, who):
        self.order.append(who)

    def leave(self, who):
        self.order.remove(who)
        if self.turn == who:
            self.turn = ""

    def move_up(self, who):
        place = self.order.index(who)
        self.order[place - 1], self.order[place] = who, self.order[place - 1]

    def roll(self, scores):
        self.order = [who for score in range(99, -1, -1) for who in self.order if scores[who] == score]

    @property
    def anyone_stands(self):
        return bool(set(self.order) - self.down)

    def next(self):
        this_round = [(self.round, who) for who in self.order if not self.slots[self.round, who]]
        next_round = [(self.round + 1, who) for who in self.order]
        for number, who in this_round + next_round:
            if number > self.round:
                self.ticks.update(source for source in self.sources if not self.slots[self.round, source])
                self._check_round_was_whole()
                self.round = number
            self.slots[number, who] += 1
            self.ticks[who] += 1
            if who not in self.down:
                self.turn = who
                return

    def _check_round_was_whole(self):
        """The promise itself, which also keeps the model honest."""
        assert all(self.slots[self.round, who] == 1 for who in self.order)
        assert set(self.slots.values()) == {1}
        assert all(self.ticks[source] == self.round for source in self.sources)
