"""Going on to the next turn, and what the time that passes on the way does to everyone."""

from collections.abc import Collection

from campaigns.visibility import Visibility
from play.encounters.carrying_on import carried_further
from play.log.drafts import EntryDraft
from play.rolling import rolls
from rules.conditions import ROUND, Condition, Effect
from rules.errors import Refused
from rules.results import Line
from rules.turn_order import Tick, TurnOrder


class TurnPasser:
    """It applies effects to the draft, and gathers the `lines` of any ongoing harm."""

    def __init__(self, draft: EntryDraft, turn_order: TurnOrder, in_play: Collection[str]) -> None:
        self.draft, self.game, self.in_play = draft, draft.campaign.game, in_play
        self.dice = rolls.fresh_dice()
        self.drivers = self._drivers(turn_order)
        self.lines: list[Line] = []

    def next_turn(self, turn_order: TurnOrder) -> TurnOrder:
        """A group's turn goes by the name of one whom players can see, if it has any."""
        after = turn_order.next_turn(self._can_act, self._pass_time)
        return after.with_turn_of(sorted(after.turn_takers, key=self._is_hidden))

    def next_turn_among(self, turn_order: TurnOrder, visible: Collection[str]) -> TurnOrder:
        """Goes on as if only the `visible` took part, as stopping for anyone else would give them away.

        The turns of the others begin on the way, and they cut in ahead of the one that it stops at.
        """

        def anyone_visible_can_act() -> bool:
            return any(self._can_act(ref) for ref in turn_order.order if ref in visible)

        if not anyone_visible_can_act():
            raise Refused("Nobody that you can see is able to act, so it is for the GM to go on.")
        after = turn_order
        while True:
            unseen = [] if after.turn in visible else after.turn_takers
            after = self.next_turn(after.with_cutting_in([*after.cutting_in, *unseen]))
            if after.turn in visible or not anyone_visible_can_act():
                return after

    def is_seen_as_group(self, refs: Collection[str]) -> bool:
        """One in view is not, whatever hidden company they keep."""
        in_view = [ref for ref in refs if not self._is_hidden(ref)]
        return len(in_view or refs) > 1

    def _is_hidden(self, ref: str) -> bool:
        return self.draft.characters[ref].visibility == Visibility.HIDDEN

    def _drivers(self, turn_order: TurnOrder) -> dict[str, str]:
        """By vehicle, the driver in the order on whose turn it acts.

        A vehicle in view keeps its own turn if its driver is hidden, as losing it would give the driver away.
        """
        drivers = {}
        for ref in self.in_play:
            driver = self.game.turn_shared_with(self.draft.sheets[ref])
            takes_part = driver in turn_order.order and driver in self.in_play
            if takes_part and (self._is_hidden(ref) or not self._is_hidden(driver)):
                drivers[ref] = driver
        return drivers

    def _can_act(self, ref: str) -> bool:
        return ref in self.in_play and ref not in self.drivers and not self.game.status(self.draft.sheets[ref]).down

    def _clock_of(self, condition: Condition, holder: str) -> str:
        """On whose turn its time passes."""
        if not condition.source:
            return self.drivers.get(holder, "")
        return self.drivers.get(condition.source, condition.source)

    def _pass_time(self, tick: Tick) -> None:
        effects: list[Effect] = []
        for ref in self.in_play:
            sheet = self.draft.sheets[ref]
            if due := [condition for condition in sheet.conditions if tick.is_due(self._clock_of(condition, ref))]:
                harm = self.game.ongoing_harm(sheet, due, ROUND, self.draft.campaign.rules, self.dice)
                self.lines.extend(harm.lines)
                effects += [*harm.effects, *self.game.elapse(sheet, due, ROUND)]
                effects += carried_further(self.draft.campaign, sheet, due)
        self.draft.apply(effects)
