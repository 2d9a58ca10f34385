"""Playing a fight many times on the real engine, with one simple tactic."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import count
from random import Random
from time import monotonic

from rules.conditions import MAINTAIN, ROUND, Condition, Effect, after
from rules.dice import RandomDice
from rules.errors import Refused
from rules.fighters import Fighter, LineOfFire, attacks_in_order
from rules.games import GAMES, AnyGame
from rules.places import POSITION, WITHIN_PLACE_M, Layout, Spot, distance, toward
from rules.sheets import HouseRules, Sheet
from rules.tally import LASTING_HARM, Tally

MAX_ROUNDS = 20
TACTIC = (
    "Each round, in a random order, everyone still standing makes one attack on a random standing foe: the one that "
    "is best against that foe as they both started, or the next best once it is spent. "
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


class _Arena:
    def __init__(
        self, party: Sequence[Sheet], foes: Sequence[Sheet], rules: HouseRules, layout: Layout, random: Random
    ) -> None:
        self.game, self.rules, self.random, self.dice = GAMES[party[0].game], rules, random, RandomDice(random)
        self.party = {sheet.ref for sheet in party}
        self.start = {sheet.ref: self._at_rest(sheet) for sheet in (*party, *foes)}
        self.layout = layout
        self.first_spots = {sheet.ref: spot for sheet in (*party, *foes) if (spot := layout.spot_of(sheet.conditions))}
        self.spots: dict[str, Spot] = {}  # in the fight that is being played
        self.paces: dict[str, Condition] = {}  # of those who moved on their last turn
        self.fighters: dict[tuple[str, str], Fighter] = {}  # by ref and pace
        self.catalogues = {ref: self.game.catalogue(sheet, rules) for ref, sheet in self.start.items()}
        self.ids = count(10**12, 10)
        self.armed_vehicles = {  # by driver
            driver: ref
            for ref, sheet in self.start.items()
            if (driver := self.game.turn_shared_with(sheet))
            if any(action.tactics(sheet) for action in self.game.actions(sheet, rules))
        }

    def _at_rest(self, sheet: Sheet) -> Sheet:
        """Positions and paces are kept apart from the sheets, so that one ranking serves wherever it fits."""
        apart = {POSITION, *self.game.pace_and_aim_kinds}
        conditions = self.game.out_of_encounter(sheet).conditions
        return sheet.with_conditions(tuple(held for held in conditions if held.kind not in apart))

    def _fighter(self, ref: str) -> Fighter:
        sheet, pace = self.start[ref], self.paces.get(ref)
        key = ref, pace.key if pace else ""
        if key not in self.fighters:
            self.fighters[key] = Fighter.of(
                sheet.with_conditions((*sheet.conditions, pace)) if pace else sheet, self.rules
            )
        return self.fighters[key]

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

    def _attack(self, sheets: dict[str, Sheet], actor: str, target: str) -> bool:
        """Says whether it took their action."""
        spot = self.spots.get(target)
        line = LineOfFire.between(self.spots.get(actor), spot, self.layout) if spot else None
        for action_id, options in attacks_in_order(self._fighter(actor), self._fighter(target), line):
            action = self.catalogues[actor][action_id]
            reload = action.reload(sheets[actor], self.rules)
            if reload and reload.is_needed:
                self._apply(sheets, reload.effects)
                if reload.takes_an_action:
                    return True
            with suppress(Refused):
                scene = action.stage(sheets[actor], [sheets[target]], options, self.rules)
                self._apply(sheets, action.plan(scene).resolve(self.dice).effects)
                return True
        return False

    def _close_in(self, sheet: Sheet, goal: Spot) -> bool:
        """Says whether they moved."""
        spot = self.spots[sheet.ref]
        metres = distance(spot, goal)
        if metres <= WITHIN_PLACE_M or not (stride := self.game.stride(sheet, self.rules, metres)):
            return False
        covered, self.paces[sheet.ref] = stride
        self.spots[sheet.ref] = toward(spot, goal, covered)
        return True

    def _take_turn(self, sheets: dict[str, Sheet], actor: str, foes: Sequence[str]) -> str:
        """Returns the foe that they went for."""
        self.paces.pop(actor, None)
        chosen = self.random.choice(foes)
        if self._attack(sheets, actor, chosen):
            return chosen
        placed = [ref for ref in foes if ref in self.spots]
        if not (placed and actor in self.spots):
            return chosen
        nearest = min(placed, key=lambda ref: (distance(self.spots[actor], self.spots[ref]), self.random.random()))
        if not self._attack(sheets, actor, nearest) and self._close_in(sheets[actor], self.spots[nearest]):
            self._attack(sheets, actor, nearest)
        return nearest

    def _both_sides_among(self, refs: Sequence[str]) -> bool:
        return any(ref in self.party for ref in refs) and any(ref not in self.party for ref in refs)

    def fight(self) -> Tally:
        sheets, status, rounds = dict(self.start), self.game.status, 0
        self.spots, self.paces = dict(self.first_spots), {}
        standing = [ref for ref in sheets if not status(sheets[ref]).down]
        falls: Counter[tuple[str, str]] = Counter()
        while rounds < MAX_ROUNDS and self._both_sides_among(standing):
            rounds += 1
            for actor in self.random.sample(standing, len(standing)):
                if actor in standing and self._suffer(sheets, actor):
                    standing = self._still_standing(sheets, standing, [actor])
                    if actor not in standing:
                        falls[actor, LASTING_HARM] += 1
                foes = [ref for ref in standing if (ref in self.party) != (actor in self.party)]
                if actor in standing and foes and self.armed_vehicles.get(actor) not in standing:
                    target = self._take_turn(sheets, actor, foes)
                    standing = self._still_standing(sheets, standing, [actor, target])
                    falls.update((ref, actor) for ref in (actor, target) if ref not in standing)
            for ref in standing:
                self._apply(sheets, self.game.elapse(sheets[ref], sheets[ref].conditions, ROUND))
        survivors = self.party.intersection(standing)
        hurt = sum(status(sheets[ref]) != status(self.start[ref]) for ref in survivors)
        is_won = bool(survivors) and not self._both_sides_among(standing)
        return Tally(
            fights=1,
            wins=int(is_won),
            losses=int(not survivors),
            rounds=rounds,
            hurt=hurt,
            down=len(self.party) - len(survivors),
            falls=falls,
        )


def forecast(
    party: Sequence[Sheet],
    foes: Sequence[Sheet],
    rules: HouseRules,
    fights: int,
    seconds: float,
    seed: int | None = None,
    layout: Layout | None = None,
) -> Tally:
    """Plays up to `fights` fights, and stops sooner once `seconds` have passed."""
    arena = _Arena(party, foes, rules, layout or Layout(), Random(seed))
    tally, deadline = Tally(), monotonic() + seconds
    while tally.fights < fights and (not tally.fights or monotonic() < deadline):
        tally += arena.fight()
    return tally
