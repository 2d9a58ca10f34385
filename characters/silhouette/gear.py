"""Reading a Silhouette character's gear: its lines as pages show them, what can be picked, and who can be handed it."""

from dataclasses import dataclass

from django.http import Http404

from characters.access import CharacterAccess, sight_of
from characters.library import inventions_for
from characters.models import Character, Invention, ItemKind
from characters.roster import at_table
from characters.seen import fingerprint
from rules import sheets
from rules.errors import Refused
from rules.silhouette import psionics
from rules.silhouette.gear import carrying, shooting
from rules.silhouette.gear.equipment import ArmorItem, Item, Weapon
from rules.silhouette.house import Rules
from rules.silhouette.reference.weapons import armor_figures, weapon_figures
from rules.silhouette.sheet import Sheet
from rules.silhouette.skills import SKILLS
from rules.values import signed


def silhouette_sheet(sheet: sheets.Sheet) -> Sheet:
    if not isinstance(sheet, Sheet):
        raise Http404
    return sheet


def item_version(item: Item) -> str:
    """What an edit says that it saw. Putting armor on meanwhile does not get in its way."""
    return fingerprint(item.model_dump(mode="json", exclude={"worn"}))


def figures_of(item: Item) -> str:
    if isinstance(item, Weapon):
        return weapon_figures(item.stats)
    return f"armor {armor_figures(item.stats)}" if isinstance(item, ArmorItem) else ""


@dataclass(frozen=True)
class GearLine:
    item: Item
    sheet: Sheet
    rules: Rules

    @property
    def kind(self) -> str:
        return carrying.kind_of(self.item)

    @property
    def id(self) -> str:
        """Fit for HTML and for an address, whatever the item is called."""
        return f"item-{fingerprint([self.kind, self.item.key])}"

    @property
    def figures(self) -> str:
        if isinstance(self.item, Weapon):
            return f"{SKILLS[self.item.stats.skill].name}: {figures_of(self.item)}"
        return figures_of(self.item).capitalize()

    @property
    def shots(self) -> str:
        return shooting.shots_in_words(self.sheet, self.item, self.rules) if isinstance(self.item, Weapon) else ""

    @property
    def bands(self) -> dict[str, int]:
        """Where each range band ends, in metres, by its name and modifier."""
        if not isinstance(self.item, Weapon) or self.item.stats.is_close:
            return {}
        ends = shooting.band_ends(self.item)
        return {f"{band.title()} {signed(psionics.RANGE_MODIFIERS[band])}": end for band, end in ends.items()}

    @property
    def is_wearable(self) -> bool:
        return isinstance(self.item, ArmorItem) and self.sheet.kind == "person"

    @property
    def is_shareable(self) -> bool:
        return self.kind != ItemKind.GEAR and bool(self.item.name)


def gear_lines(sheet: Sheet, rules: Rules) -> dict[str, list[GearLine]]:
    return {kind: [GearLine(item, sheet, rules) for item in carrying.held(sheet, kind)] for kind in ItemKind.values}


def shared_items(access: CharacterAccess) -> list[Invention]:
    return list(inventions_for(access.viewer, None)) if access.viewer else []


def picked_item(access: CharacterAccess, kind: str, pick: str) -> Item:
    """`pick` is an id from the catalogue, or that of something which the GM has shared."""
    for invention in shared_items(access):
        if str(invention.pk) == pick:
            return invention.item
    if not pick:
        raise Refused("Choose one from the list first.")
    if kind == ItemKind.GEAR or pick not in carrying.CATALOGUES[kind]:
        raise Refused("That is no longer on the list.")
    return carrying.ITEM_TYPES[kind].read({"id": pick})


def possible_receivers(access: CharacterAccess) -> list[Character]:
    """Those at the table that the viewer can see, or outside a campaign, the owner's other characters."""
    giver, viewer = access.character, access.viewer
    if viewer:
        others = [each for each in at_table(viewer.campaign) if sight_of(viewer, each)]
    else:
        others = list(Character.objects.in_play().filter(owner=giver.owner_id, game_id=giver.game_id))
    return [each for each in others if each.pk != giver.pk]
