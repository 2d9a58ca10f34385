"""The GM's buttons, pressed in any order, against a model of turns."""

from collections import Counter
from copy import deepcopy
from random import Random

import pytest
from django.db import transaction
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from characters.models import StoredCondition
from play.encounters.turn_order import load_turn_order
from play.rolling import rolls
from rules.dice import RandomDice
from tests.sheets import bot, morph
from tests.table import Table
from tests.turn_model import TurnModel

PICK = st.integers(0, 3)
LONG, TOUGH = 60_000, 9000


@pytest.mark.slow
def test_everyone_acts_once_a_round_and_every_step_can_be_undone(db, monkeypatch):
    pressed, dice = Counter(), RandomDice(Random(1))
    monkeypatch.setattr(rolls, "fresh_dice", lambda: dice)

    class Fight(RuleBasedStateMachine):
        """Each source has a duration on one bystander, and 1 ongoing damage on a bystander of its own."""

        def __init__(self):
            super().__init__()
            self.savepoint, self.table = transaction.savepoint(), Table("psi-morphs")
            table = self.table
            self.fighters = [table.hero, table.friend, table.foe, table.add(morph("Lurker"), visibility="hidden")]
            sources = [*(fighter.ref for fighter in self.fighters), ""]
            self.victims = {source: table.add(bot("Victim", max_hp=TOUGH)) for source in sources}
            for source, victim in self.victims.items():
                StoredCondition.objects.create(character=victim, kind="ongoing", amount=1, source=source, seconds=LONG)
            self.model, self.history = TurnModel(sources, sources[:3]), []
            table.gm.do("encounter", move="start", who=self.model.order)

        def press(self, name, url, *args, **data):
            """It must make exactly one entry. The model is remembered as it was, for an undo."""
            before, length = deepcopy(self.model), self.table.last.seq
            entry = self.table.gm.do(url, *args, **data)
            assert entry.seq == length + 1
            self.history.append((entry, before))
            pressed[name] += 1
            return entry

        def move(self, move, **data):
            return self.press(move, "encounter", move=move, was=load_turn_order(self.table.campaign).stamp, **data)

        @precondition(lambda self: self.model.anyone_stands)
        @rule(presses=st.integers(1, 3))
        def next_turn(self, presses):
            for _ in range(presses):
                entry = self.move("next")
                self.model.next()
                assert (entry.actor, entry.title) == (self.model.turn, f"Round {self.model.round}, their turn")

        @rule(who=PICK)
        def join_or_leave(self, who):
            ref = self.fighters[who].ref
            if ref in self.model.order:
                self.move("leave", who=ref)
                self.model.leave(ref)
            elif ref not in self.model.gone:
                self.move("join", who=ref)
                self.model.join(ref)

        @rule(who=PICK)
        def move_up(self, who):
            if (ref := self.fighters[who].ref) in self.model.order[1:]:
                self.move("earlier", who=ref)
                self.model.move_up(ref)

        @rule()
        def roll_the_order(self):
            lines = self.move("roll").resolved.lines
            self.model.roll({line.reveals_stats_of[0]: line.value for line in lines})

        @rule(who=PICK)
        def fall_or_get_up(self, who):
            fighter = self.fighters[who]
            if fighter.ref not in self.model.gone:
                hp = 5 if fighter.ref in self.model.down else 0
                self.press("set-hp", "roll", actor=fighter.ref, action="set-hp", **{"o-hp": hp})
                self.model.down ^= {fighter.ref}

        @rule(who=PICK, deletes=st.booleans())
        def leave_play(self, who, deletes):
            fighter = self.fighters[who]
            if fighter.ref in self.model.gone or len(self.model.gone) == 2:
                return
            if deletes:
                self.press("delete", "character-delete", fighter)
            else:
                place = {"visibility": fighter.visibility, "seat": fighter.seat_id or ""}
                self.press("archive", "manage", fighter, archived="on", **place)
            self.model.gone.add(fighter.ref)
            if fighter.ref in self.model.order:
                self.model.leave(fighter.ref)

        @precondition(lambda self: self.history)
        @rule()
        def undo(self):
            entry, self.model = self.history.pop()
            self.table.gm.do("undo", entry)
            pressed["undo"] += 1

        @invariant()
        def agrees(self):
            campaign, model = self.table.campaign, self.model
            real, sheets = load_turn_order(campaign), self.table.state()
            assert (list(real.order), real.round, real.turn) == (model.order, model.round, model.turn)
            in_play = {character.ref for character in campaign.characters.in_play()}
            for fighter in self.fighters:
                assert (fighter.ref in in_play) == (fighter.ref not in model.gone)
                assert len(sheets[fighter.pk].having("encounter")) == model.order.count(fighter.ref)
            for source, victim in self.victims.items():
                sheet, rounds = sheets[victim.pk], model.ticks[source]
                assert (sheet.having("ongoing")[0].seconds, sheet.hit_points[0]) == (LONG - 6 * rounds, TOUGH - rounds)

        def teardown(self):
            transaction.savepoint_rollback(self.savepoint)

    # Shrinking a failure through the views would take many minutes. The test of the pure rules does shrink.
    run_state_machine_as_test(Fight, settings=settings(max_examples=5, stateful_step_count=25, phases=[Phase.generate]))
    assert set(pressed) == {"next", "join", "leave", "earlier", "roll", "set-hp", "archive", "delete", "undo"}
