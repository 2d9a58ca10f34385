"""Any order of building, rolling, overruling and undoing."""

from random import Random

import pytest
from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule, run_state_machine_as_test

from play.rolling import rolls
from rules.dice import RandomDice
from tests.ground import random_move, where
from tests.levelling import try_pick
from tests.random_gear import items_of, random_gear_change
from tests.random_steps import VAN
from tests.staging import random_stage_move, stage_of
from tests.strategies import CHANGES
from tests.table import Table
from tests.web.test_catalogue import ACTORS

PICK = st.integers(0, 999)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["silhouette", "psi-morphs"])
def test_a_table_stays_sound(db, monkeypatch, game):
    undone = []

    class Evening(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.savepoint, self.table = transaction.savepoint(), Table(game)
            self.cast = [
                self.table.add(ACTORS[game] | {"state": {}}, self.table.owner),
                self.table.hero,
                self.table.foe,
            ]
            self.van = self.table.add(VAN) if game == "silhouette" else None
            self.first_gear, self.first_stage = self.gear(), self.stage()
            dice = RandomDice(Random(1))
            monkeypatch.setattr(rolls, "fresh_dice", lambda: dice)

        def gear(self):
            return [items_of(self.table.sheet(each)) for each in self.cast] if game == "silhouette" else []

        def stage(self):
            scene, people = stage_of(self.table.campaign)
            return scene, list(people.values())

        def undoable(self):
            return list(
                self.table.campaign.entries.filter(undone=False)
                .exclude(kind__in=["undo", "accept", "reveal"])
                .order_by("-seq")
            )

        def sound(self, response):
            assert response.status_code in (200, 204, 422)

        @rule(who=PICK, change=CHANGES[game])
        def build(self, who, change):
            self.sound(self.table.gm.change(self.cast[who % 3], *next(iter(change.items()))))

        @rule(
            who=st.sampled_from([0, 0, 1, 2]),
            what=PICK,
            whom=PICK,
            audience=st.sampled_from(["auto", "private", "blind"]),
        )
        def roll(self, who, what, whom, audience):
            campaign, actor = self.table.campaign, self.cast[who]
            actions = campaign.game.actions(self.table.sheet(actor), campaign.rules)
            action, before = actions[what % len(actions)], self.table.state()
            response = self.table.gm.try_roll(
                actor, action.id, *[self.cast[whom % 3]][: action.targets[1]], audience=audience
            )
            assert response.status_code == 204 or (response.status_code, self.table.state()) == (422, before)

        @precondition(lambda self: game == "silhouette")
        @rule(weapon=st.sampled_from(["light-smg", "taser"]), burst=st.integers(0, 2), reloads=st.booleans())
        def fire(self, weapon, burst, reloads):
            gm, gunner = self.table.gm, self.cast[0]
            self.sound(gm.try_roll(gunner, "weapon-attack", self.table.foe, weapon=weapon, burst=burst))
            if reloads:
                self.sound(gm.try_roll(gunner, "reload", weapon=weapon))

        @precondition(lambda self: game == "silhouette")
        @rule(who=PICK, whom=PICK, seed=PICK)
        def change_gear(self, who, whom, seed):
            holder = self.cast[who % 3]
            typed, _ = random_gear_change(Random(seed), self.table.sheet(holder), self.cast[whom % 3])
            self.sound(self.table.gm.post("gear", holder, **typed))

        @precondition(lambda self: game == "silhouette")
        @rule(who=PICK, action=st.sampled_from(["get-in", "get-out"]), multiplier=st.integers(100, 400))
        def ride_under_fire(self, who, action, multiplier):
            gm, rider, van = self.table.gm, self.cast[who % 3], self.van
            self.sound(gm.try_roll(rider, action, *([van] if action == "get-in" else [])))
            self.sound(gm.try_roll(rider, "mounted-weapon.anti-armor-gun", self.table.foe, aboard=van))
            self.sound(gm.try_roll(self.table.foe, "weapon-attack", van, multiplier=multiplier, modifier=2))
            self.sound(gm.try_roll(van, "set-damage", light=who % 3))

        @precondition(lambda self: game == "silhouette")
        @rule(whom=PICK, power=st.sampled_from(["pyrokinesis.douse", "electrokinesis.dampen-attack"]))
        def burn_and_shock(self, whom, power):
            gm, adept, target = self.table.gm, self.cast[0], [*self.cast, self.van][whom % 4]
            self.sound(gm.try_roll(adept, "pyrokinesis.ignite", target, burns_on="on", modifier=5))
            gm.do("step", step="pass-time")
            self.sound(gm.try_roll(adept, power, target))
            self.sound(gm.try_roll(adept, "electrokinesis.lightning", target))

        @rule(whom=st.sets(st.integers(0, 2)), modifier=st.integers(-3, 3), duration=st.sampled_from(["", 1, 3]))
        def give_condition(self, whom, modifier, duration):
            targets = [self.cast[n] for n in sorted(whom)]
            self.table.gm.roll(
                self.table.foe, "give-condition", *targets, name="Prone", modifier=modifier, duration=duration
            )

        @precondition(lambda self: game == "silhouette")
        @rule(whom=PICK, deep=st.integers(1, 3), weeks=st.integers(0, 5), audience=st.sampled_from(["auto", "blind"]))
        def wound_treat_and_wait(self, whom, deep, weeks, audience):
            gm, patient = self.table.gm, self.cast[whom % 3]
            self.sound(gm.try_roll(patient, "set-wounds", deep=deep))
            self.sound(gm.try_roll(self.cast[0], "first-aid", patient, modifier=9, waive="on", audience=audience))
            if weeks:
                gm.do("step", step="pass-time", span="week", count=weeks)

        @precondition(lambda self: game == "silhouette")
        @rule(whom=st.integers(1, 2))
        def dominate(self, whom):
            order = {"order": "Kneel", "duration": "hour", "modifier": 9, "waive": "on"}
            self.sound(self.table.gm.try_roll(self.cast[0], "domination", self.cast[whom], **order))

        @rule(seed=PICK)
        def change_the_stage(self, seed):
            self.sound(random_stage_move(self.table, Random(seed), self.cast))

        @rule(seed=PICK)
        def move_about(self, seed):
            """Whoever had a place still has one."""
            random, table = Random(seed), self.table
            if not table.campaign.scenes.exists():
                random_stage_move(table, random, self.cast)
            placed = [each for each in self.cast if where(table, each)]
            for _ in range(3):
                self.sound(random_move(table, random, self.cast))
            assert all(where(table, each) for each in placed)

        @rule(step=st.sampled_from(["pass-time", "rest", "new-day"]))
        def time_passes(self, step):
            self.table.gm.do("step", step=step)

        @precondition(lambda self: game == "psi-morphs")
        @rule(who=PICK, hp=st.sampled_from([0, 5]), choice=PICK)
        def level_up_and_pick(self, who, hp, choice):
            character = self.cast[who % 3]
            self.sound(self.table.gm.post("level-up", who=character.pk, hp=hp))
            try_pick(self.table.gm, character, choice)

        def take_back_edits(self, entry):
            """A level cannot be undone until the builder's later changes to it are."""
            for change in entry.field_changes:
                if change["before"]:
                    character = self.table.campaign.characters.get(pk=change["character"])
                    self.table.gm.change(character, change["field"], change["after"])

        @precondition(lambda self: self.undoable())
        @rule(
            which=PICK,
            how=st.sampled_from(["undo", "reveal", "accept", "overrule"]),
            whom=PICK,
            damage=st.integers(0, 40),
        )
        def amend(self, which, how, whom, damage):
            entries = self.undoable()
            if (entry := entries[which % len(entries)]).actor or how == "undo":
                self.sound(self.table.gm.post(how, entry, ref=self.cast[whom % 3].pk, damage=damage))

        def teardown(self):
            """Undoing all that still stands leaves nothing behind."""
            try:
                for entry in self.undoable():
                    self.take_back_edits(entry)
                    undone.append(self.table.gm.do("undo", entry))
                assert {sheet.conditions for sheet in self.table.state().values()} == {()}
                assert (self.gear(), self.stage()) == (self.first_gear, self.first_stage)
            finally:
                transaction.savepoint_rollback(self.savepoint)

    run_state_machine_as_test(Evening, settings=settings(max_examples=8, stateful_step_count=20))
    assert len(undone) > 20
