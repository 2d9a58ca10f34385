"""Playing a fight many times on the real engine, with one simple tactic."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count
from random import Random
from time import monotonic
from typing import Any

from rules.conditions import MAINTAIN, ROUND, Effect, after
from rules.dice import RandomDice
from rules.errors import Refused
from rules.games import GAMES, AnyGame
from rules.sheets import HouseRules, Sheet
from rules.tactics import attacks, fighting_state
from rules.tally import LASTING_HARM, Tally

MAX_ROUNDS = 20
TACTIC = (
    "Each round, in a random order, everyone still standing makes one attack on a random standing foe: the one that "
    "was best against that foe at the start, or the next best once it is spent. "
    f"After {MAX_ROUNDS} rounds it is undecided."
)


def left_out(game: AnyGame, sheets: Iterable[Sheet], rules: HouseRules) -> list[str]:
    """The powers that the tactic never uses."""
    names = (
        action.name
        for sheet in sheets
        for action in game.actions(sheet, rules)
        if game.is_power(action) and not action.tactics(sheet)
    )
    return sorted(set(names))


@dataclass(frozen=True)
class _Fighter:
    """A sheet that can be the key of a cache."""

    state: str
    sheet: Sheet = field(compare=False)
    rules: HouseRules = field(compare=False)


def _fully_loaded(game: AnyGame, sheet: Sheet, rules: HouseRules) -> Sheet:
    """So that a weapon which starts the fight empty is ranked too."""
    reloads = filter(None, (action.reload(sheet, rules) for action in game.actions(sheet, rules)))
    ended = {id for reload in reloads for effect in reload.effects for id in effect.end}
    return sheet.with_conditions(tuple(condition for condition in sheet.conditions if condition.id not in ended))


@lru_cache(maxsize=2000)
def _attacks_in_order(actor: _Fighter, target: _Fighter) -> list[tuple[str, Mapping[str, Any]]]:
    """Each attack's action and options, best first. Ranking costs more than fighting, and each batch needs the same."""
    game = GAMES[actor.sheet.game]
    ranked = attacks(game, _fully_loaded(game, actor.sheet, actor.rules), target.sheet, actor.rules)
    return [(attack.action.id, attack.options) for attack in ranked]


class _Arena:
    def __init__(self, party: Sequence[Sheet], foes: Sequence[Sheet], rules: HouseRules, random: Random) -> None:
        self.game, self.rules, self.random, self.dice = GAMES[party[0].game], rules, random, RandomDice(random)
        self.party = {sheet.ref for sheet in party}
        self.start = {sheet.ref: self.game.out_of_encounter(sheet) for sheet in (*party, *foes)}
        self.fighters = {
            ref: _Fighter(fighting_state(sheet) + rules.model_dump_json(), sheet, rules)
            for ref, sheet in self.start.items()
        }
        self.catalogues = {ref: self.game.catalogue(sheet, rules) for ref, sheet in self.start.items()}
        self.ids = count(10**12, 10)
        self.armed_vehicles = {  # by driver
            driver: ref
            for ref, sheet in self.start.items()
            if (driver := self.game.turn_shared_with(sheet))
            if any(action.tactics(sheet) for action in self.game.actions(sheet, rules))
        }

    def _apply(self, sheets: dict[str, Sheet], effects: Iterable[Effect]) -> None:
        for effect in effects:
            if effect.target not in sheets:
                continue  # a driver who is not in the fight
            conditions = after(sheets[effect.target].conditions, effect, next(self.ids))
            lasting = tuple(
                c for c in conditions if c.kind != MAINTAIN and (c.kind in self.game.shields or not c.upheld)
            )
            sheets[effect.target] = sheets[effect.target].with_conditions(lasting)

    def _still_standing(self, sheets: dict[str, Sheet], standing: list[str], harmed: Iterable[str]) -> list[str]:
        """Whoever goes down drops the shields that they held up, and the wheel of what they drove."""
        fallen = {ref for ref in harmed if ref in standing and self.game.status(sheets[ref]).down}
        if fallen:
            for ref, sheet in sheets.items():
                kept = tuple(c for c in sheet.conditions if not (c.upheld and c.source in fallen))
                driver = None if self.game.turn_shared_with(sheet) in fallen else sheet.driver
                sheets[ref] = sheet.with_conditions(kept).but(driver=driver)
        return [ref for ref in standing if ref not in fallen]

    def _suffer(self, sheets: dict[str, Sheet], ref: str) -> bool:
        """Rolls what lasting harm does as their turn begins, and says whether it did anything."""
        effects = self.game.ongoing_harm(sheets[ref], sheets[ref].conditions, ROUND, self.rules, self.dice).effects
        self._apply(sheets, effects)
        return bool(effects)

    def _attack(self, sheets: dict[str, Sheet], actor: str, target: str) -> None:
        for action_id, options in _attacks_in_order(self.fighters[actor], self.fighters[target]):
            action = self.catalogues[actor][action_id]
            reload = action.reload(sheets[actor], self.rules)
            if reload and reload.is_needed:
                self._apply(sheets, reload.effects)
                if reload.takes_an_action:
                    return
            with suppress(Refused):
                scene = action.stage(sheets[actor], [sheets[target]], options, self.rules)
                self._apply(sheets, action.plan(scene).resolve(self.dice).effects)
                return

    def fight(self) -> Tally:
        sheets, status, rounds = dict(self.start), self.game.status, 0
        standing = [ref for ref in sheets if not status(sheets[ref]).down]
        falls: Counter[tuple[str, str]] = Counter()
        while rounds < MAX_ROUNDS and len({ref in self.party for ref in standing}) == 2:
            rounds += 1
            for actor in self.random.sample(standing, len(standing)):
                if actor in standing and self._suffer(sheets, actor):
                    standing = self._still_standing(sheets, standing, [actor])
                    falls.update([(actor, LASTING_HARM)] if actor not in standing else [])
                foes = [ref for ref in standing if (ref in self.party) != (actor in self.party)]
                if actor in standing and foes and self.armed_vehicles.get(actor) not in standing:
                    self._attack(sheets, actor, target := self.random.choice(foes))
                    standing = self._still_standing(sheets, standing, [actor, target])
                    falls.update((ref, actor) for ref in (actor, target) if ref not in standing)
            for ref in standing:
                self._apply(sheets, self.game.elapse(sheets[ref], sheets[ref].conditions, ROUND))
        sides = {ref in self.party for ref in standing}
        survivors = self.party.intersection(standing)
        hurt = sum(status(sheets[ref]) != status(self.start[ref]) for ref in survivors)
        return Tally(1, sides == {True}, True not in sides, rounds, hurt, len(self.party) - len(survivors), falls)


def forecast(
    party: Sequence[Sheet],
    foes: Sequence[Sheet],
    rules: HouseRules,
    fights: int,
    seconds: float,
    seed: int | None = None,
) -> Tally:
    """Plays up to `fights` fights, and stops sooner once `seconds` have passed."""
    arena, tally, deadline = _Arena(party, foes, rules, Random(seed)), Tally(), monotonic() + seconds
    while tally.fights < fights and (not tally.fights or monotonic() < deadline):
        tally += arena.fight()
    return tally
