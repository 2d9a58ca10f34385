"""Everyone has one turn a round, and time passes once a round, whatever is done to the order."""

from collections import Counter

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from rules.errors import Refused, RulesError
from rules.turn_order import TurnOrder
from rules.waiting_rolls import check_defence_faces
from tests.turn_model import TurnModel

NAMES = list("ABCDE")
ANYONE = st.sampled_from(NAMES)


def test_any_changes_to_the_order_leave_one_turn_and_one_tick_a_round():
    rounds_reached = []

    class Fight(RuleBasedStateMachine):
        @initialize(order=st.lists(ANYONE, min_size=1, unique=True))
        def start(self, order):
            self.model, self.real = TurnModel([*NAMES, ""], list(order)), TurnOrder.starting_with(order)
            self.ticks = Counter()

        def can_act(self, who):
            return who not in self.model.down

        def pass_time(self, tick):
            self.ticks.update(filter(tick.is_due, self.model.sources))

        @rule(presses=st.integers(1, 3))
        def next_turn(self, presses):
            if not self.model.anyone_stands:
                with pytest.raises(Refused, match="Nobody in the encounter can act"):
                    self.real.next_turn(self.can_act, self.pass_time)
                return
            for _ in range(presses):
                self.real = self.real.next_turn(self.can_act, self.pass_time)
                self.model.next()
                self.agrees()

        @rule(who=ANYONE)
        def join_or_leave(self, who):
            if who in self.model.order:
                self.real = self.real.without(who)
                self.model.leave(who)
            else:
                self.real = self.real.joined_by(who)
                self.model.join(who)

        @rule(who=ANYONE)
        def move_up(self, who):
            if who not in self.model.order[1:]:
                with pytest.raises(Refused):
                    self.real.one_ahead_of(who, NAMES)
                return
            self.real = self.real.with_moved(who, before=self.real.one_ahead_of(who, NAMES))
            self.model.move_up(who)

        @rule(scores=st.fixed_dictionaries(dict.fromkeys(NAMES, st.integers(0, 4))))
        def roll_the_order(self, scores):
            self.real = self.real.sorted_by(scores)
            self.model.roll(scores)

        @rule(who=ANYONE)
        def fall_or_get_up(self, who):
            self.model.down ^= {who}

        @invariant()
        def agrees(self):
            real, model = self.real, self.model
            assert (list(real.order), real.round, real.turn) == (model.order, model.round, model.turn)
            assert self.ticks == model.ticks

        def teardown(self):
            rounds_reached.append(self.model.round)

    run_state_machine_as_test(Fight, settings=settings(max_examples=40, stateful_step_count=30))
    assert sum(number >= 3 for number in rounds_reached) >= 10


def test_one_who_wakes_as_their_turn_begins_takes_it():
    down = {"B"}
    order = TurnOrder(order=("A", "B", "C"), turn="A", acted=("A",))
    assert order.next_turn(lambda who: who not in down, lambda tick: down.clear()).turn == "B"


def test_the_turns_stop_when_time_fells_the_last_one_standing():
    down = {"B"}
    after = TurnOrder(order=("A", "B")).next_turn(lambda who: who not in down, lambda tick: down.add("A"))
    assert (after.round, after.turn) == (1, "A")


def test_an_encounter_holds_at_most_100():
    crowd = [str(number) for number in range(101)]
    with pytest.raises(Refused, match="from 1 to 100"):
        TurnOrder.starting_with(crowd)
    with pytest.raises(Refused, match="at most 100"):
        TurnOrder.starting_with(crowd[:100]).joined_by(crowd[100])


def test_the_stamp_tells_apart_all_that_a_move_changes():
    order = TurnOrder(order=("A", "B"), turn="A", acted=("A", "C"))
    others = [order.but(order=("B", "A")), order.but(round=2), order.but(turn=""), order.but(acted=("A",))]
    assert len({each.stamp for each in (order, *others)}) == 5
    assert order.but(acted=("C", "A")).stamp == order.stamp


@pytest.mark.parametrize(("faces", "sides"), [([6, 6], 6), ([3, 4], 10), ([10, 4, 2], 10), ([10, 4, 10, 1], 10)])
def test_a_whole_defence_of_two_dice_is_taken(faces, sides):
    assert check_defence_faces(faces, 2, sides) is None


@pytest.mark.parametrize(("faces", "sides"), [([6], 6), ([6, 6, 1], 6), ([7, 1], 6), ([10, 4], 10), ([3, 4, 10], 10)])
def test_any_other_defence_is_refused(faces, sides):
    with pytest.raises(RulesError, match=rf"2 dice \(d{sides}\)"):
        check_defence_faces(faces, 2, sides)
