"""Writing an entry that no roll caused."""

from collections.abc import Iterable, Sequence

from campaigns.visibility import Viewer
from characters.models import Character
from characters.storage import live_conditions, load
from play.effects import NewEffect, apply_effects, initial_status, release_leftovers, release_powers_of_fallen
from play.log.entries import cast_snapshot, record
from play.models import Audience, Entry, Kind, StoredEffect
from rules.conditions import Effect
from rules.field_changes import FieldChange
from rules.results import Line, Result
from rules.sheets import Sheet
from rules.silhouette.gear.carrying import ItemChange
from rules.staging import StageChange
from rules.turn_order import TurnOrder


class EntryDraft:
    """Applies effects to some characters, in as many stages as needed, and then logs them all as one entry.

    The viewer's campaign must be locked. `sheets` are unredacted, and always show what has been applied so far.
    """

    def __init__(self, viewer: Viewer, characters: Iterable[Character]) -> None:
        self.viewer, self.campaign = viewer, viewer.campaign
        self.characters = {character.ref: character for character in characters}
        self._applied: list[NewEffect] = release_leftovers(self.campaign)
        self.sheets: dict[str, Sheet] = load(self.characters.values())

    def apply(self, effects: Iterable[Effect]) -> None:
        """Harm waits to be accepted if the campaign says so."""
        statuses = [
            (effect, initial_status(self.campaign, effect.role, self.characters[effect.target].seat_id))
            for effect in effects
        ]
        if not statuses:
            return
        applied = apply_effects(self.campaign, statuses)
        self._applied += applied + release_powers_of_fallen(self.campaign, [effect.row for effect in applied])
        self._reload({effect.target for effect, _ in statuses})

    def _reload(self, targets: set[str]) -> None:
        """What a power upholds can end with no effect on the character who is under it, so those are read too."""
        upheld = {ref for ref, sheet in self.sheets.items() if any(held.upheld for held in sheet.conditions)}
        changed = [self.characters[ref] for ref in targets | upheld]
        conditions = live_conditions(character.pk for character in changed)
        for character in changed:
            self.sheets[character.ref] = self.sheets[character.ref].with_conditions(tuple(conditions[character.pk]))

    def record(
        self,
        kind: Kind,
        title: str,
        *,
        changed_effects: Sequence[StoredEffect] = (),
        action: str = "",
        actor: str = "",
        targets: Sequence[str] = (),
        audience: str = Audience.PUBLIC,
        choices: Sequence[str] = (),
        lines: Sequence[Line] = (),
        field_changes: Sequence[FieldChange] = (),
        turn_orders: tuple[TurnOrder | None, TurnOrder | None] = (None, None),
        item_changes: Sequence[ItemChange] = (),
        stage_change: StageChange | None = None,
    ) -> Entry:
        """`turn_orders` are the one before and the one after. The entry's cast is the characters that it concerns."""
        concerned = {actor, *targets, *(effect.row.target for effect in self._applied)}
        concerned.update(ref for line in lines for ref in line.reveals_stats_of)
        before, after = (order.model_dump(mode="json") if order else None for order in turn_orders)
        return record(
            self.viewer,
            kind,
            title,
            self._applied,
            changed_effects=changed_effects,
            action=action,
            actor=actor,
            targets=targets,
            audience=audience,
            cast=cast_snapshot(character for ref, character in self.characters.items() if ref in concerned),
            choices=choices,
            result=Result(lines=tuple(lines)),
            field_changes=field_changes,
            encounter_change={"before": before, "after": after} if before or after else None,
            item_changes=[change.model_dump(mode="json") for change in item_changes],
            stage_change=stage_change.model_dump(mode="json") if stage_change else None,
        )
