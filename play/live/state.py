"""What a table's pages show, read from the database once for all its viewers, and only when one of them needs it."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from uuid import UUID

from campaigns.models import Campaign, Member
from characters.crews import Crews, fellow_travellers
from characters.models import Character, StoredCondition
from characters.roster import in_play
from characters.storage import load
from play.encounters.turn_order import earlier_turn_orders, load_turn_order
from play.listed_characters import table_cast, table_characters
from play.live.changes import Changes
from play.log.entries import prefetch_for_cards
from play.messages.mind_links import MindLink, open_links
from play.models import EffectStatus, Entry, Pending, PreparedScene, StoredEffect
from play.plans.whereabouts import spots_of
from play.scenes.staged import staged_layout, staged_scene
from rules.conditions import MAINTAIN, PICK
from rules.places import Layout, Spot
from rules.sheets import Sheet
from rules.turn_order import TurnOrder

_MOST_WAITING = 200


class TableState:
    """It holds secrets. `TableView` shows it to one viewer."""

    def __init__(self, campaign: Campaign, members: Iterable[Member], changes: Changes) -> None:
        self.campaign, self.changes = campaign, changes
        self.members = [member for member in members if not member.has_left]
        self._by_id: dict[UUID, Character | None] = {}
        self._sheets: dict[str, Sheet] = {}

    @cached_property
    def cast(self) -> list[Character]:
        """Those that the table lists."""
        cast = table_cast(self.campaign)
        self._by_id.update({character.pk: character for character in cast})
        return cast

    @cached_property
    def changed_cast(self) -> list[Character]:
        """Those of the cast that have changed. The rest are not read."""
        changed = self.characters(self.changed_ids).values()
        in_doubt = {each.pk for each in changed if not (each.seat_id or each.in_scene)}
        if in_doubt:
            in_doubt -= set(table_characters(self.campaign).filter(pk__in=in_doubt).values_list("pk", flat=True))
        return [each for each in changed if each.pk not in in_doubt]

    @cached_property
    def scene(self) -> PreparedScene | None:
        return staged_scene(self.campaign)

    def characters(self, ids: Iterable[UUID | str]) -> dict[str, Character]:
        """Those of them that are in play, by ref."""
        wanted = {UUID(str(id)) for id in ids}
        if missing := wanted - self._by_id.keys():
            self._by_id.update(dict.fromkeys(missing))
            self._by_id.update({character.pk: character for character in in_play(self.campaign, missing)})
        return {character.ref: character for id in wanted if (character := self._by_id[id])}

    @cached_property
    def changed_ids(self) -> set[UUID]:
        """Those that changed, those under a power that they maintain, and their vehicles and crews."""
        ids = self.changes.characters
        if not ids:
            return set()
        upheld = StoredCondition.objects.filter(anchor__character__in=ids).order_by().values_list("character")
        driven = Character.objects.filter(driver__in=ids).order_by().values_list("pk")
        drivers = Character.objects.filter(pk__in=ids, driver__isnull=False).order_by().values_list("driver")
        travellers = fellow_travellers(self.campaign, ids) if self.crews.has_vehicles else set()
        return ids | {id for (id,) in upheld.union(driven, drivers)} | travellers

    @cached_property
    def crews(self) -> Crews:
        return Crews(self.campaign)

    def sheets(self, characters: Iterable[Character]) -> Mapping[str, Sheet]:
        """By ref. It may hold others as well."""
        self._sheets |= load(character for character in characters if character.ref not in self._sheets)
        return self._sheets

    @cached_property
    def layout(self) -> Layout:
        return staged_layout(self.campaign)

    @cached_property
    def spots(self) -> dict[str, Spot | None]:
        return spots_of(self.layout, self.cast)

    @cached_property
    def turn_order(self) -> TurnOrder | None:
        return load_turn_order(self.campaign)

    @cached_property
    def earlier_turn_orders(self) -> list[TurnOrder]:
        return earlier_turn_orders(self.campaign)

    @cached_property
    def earlier_turn_takers(self) -> list[Character]:
        """Some may have left play since."""
        return list(
            self.campaign.characters.filter(pk__in={each.turn for each in self.earlier_turn_orders if each.turn})
        )

    @cached_property
    def power_holders(self) -> list[tuple[Character, Sheet]]:
        return self._holders_of(MAINTAIN)

    @cached_property
    def mind_links(self) -> list[MindLink]:
        return open_links(self.campaign, self.power_holders)

    @cached_property
    def pick_holders(self) -> list[tuple[Character, Sheet]]:
        return self._holders_of(PICK) if self.campaign.game.has_levels else []

    def _holders_of(self, kind: str) -> list[tuple[Character, Sheet]]:
        conditions = StoredCondition.objects.live().filter(kind=kind, character__campaign=self.campaign)
        holders = self.characters(conditions.values_list("character", flat=True))
        sheets = self.sheets(holders.values())
        return [(holders[ref], sheets[ref]) for ref in sorted(holders)]

    @cached_property
    def pending(self) -> list[Pending]:
        return list(self.campaign.pending.all())

    @cached_property
    def entries_with_waiting_harm(self) -> list[Entry]:
        waiting = StoredEffect.objects.filter(campaign=self.campaign, status=EffectStatus.WAITING)
        if not (ids := list(waiting.order_by("-id").values_list("entry", flat=True)[:_MOST_WAITING])):
            return []
        return prefetch_for_cards(Entry.objects.light().filter(pk__in=ids).order_by("seq"))
