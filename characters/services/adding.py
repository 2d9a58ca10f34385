"""New characters: someone's own, a player's at a table, and the GM's."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction

from accounts.models import User
from campaigns.changes import announce, locked
from campaigns.models import Campaign
from campaigns.visibility import Viewer, Visibility
from characters.access import CharacterAccess
from characters.batch_size import check_batch_size
from characters.models import Character, Portrait, StoredCondition
from characters.names import copy_names, unique_names
from characters.review import brought_from_elsewhere
from characters.secrets import secrets_by_ref
from characters.services.notifications import announce_change, characters_joined_scene
from characters.services.secrets import store_secrets
from characters.storage import condition_row, load_to_take_away, store_new, without_table_state
from rules.errors import Refused
from rules.games import GAMES, write_sheet
from rules.sheets import Sheet

MAX_ROSTER = 2000


def insert(pairs: Sequence[tuple[Character, Sheet]]) -> list[Character]:
    """Stores unsaved characters with their sheets, and with those conditions that are tied to no table.

    A driver that a file gives its vehicle becomes a character beside it.
    """
    everyone = []
    for character, sheet in pairs:
        everyone.append((character, without_table_state(sheet)))
        if sheet.driver:
            shared = ("game_id", "owner", "campaign", "seat", "visibility", "in_scene")
            place = {name: getattr(character, name) for name in shared}
            character.driver = Character(**place, ready=character.ready, seasoned=character.seasoned)
            everyone.append((character.driver, without_table_state(sheet.driver)))
    store_new(everyone)
    StoredCondition.objects.bulk_create(
        condition_row(character.pk, condition) for character, sheet in everyone for condition in sheet.conditions
    )
    return [character for character, _ in pairs]


def copy_portrait(source: Character, copies: Sequence[Character]) -> None:
    if picture := Portrait.objects.filter(character=source).first():
        Portrait.objects.bulk_create(Portrait(character=copy, webp=picture.webp) for copy in copies)
        Character.objects.filter(pk__in=[copy.pk for copy in copies]).update(portrait_stamp=source.portrait_stamp)


def names_at_table(campaign: Campaign) -> list[str]:
    """The names that a new character there cannot have."""
    return list(campaign.characters.existing().values_list("name", flat=True))


def check_room(campaign: Campaign, count: int) -> None:
    if campaign.characters.existing().count() + count > MAX_ROSTER:
        raise Refused(f"A roster holds at most {MAX_ROSTER:,} characters.")


def _check_game(campaign: Campaign, sheet: Sheet) -> None:
    if sheet.game != campaign.game_id:
        raise Refused(f"{sheet.name} is for {GAMES[sheet.game].name}, and this table plays {campaign.game.name}.")


@transaction.atomic
def characters_create(*, owner: User, sheets: Sequence[Sheet]) -> list[Character]:
    return insert([(Character(game_id=sheet.game, owner=owner), sheet) for sheet in sheets])


def character_create(*, owner: User, sheet: Sheet) -> Character:
    return characters_create(owner=owner, sheets=[sheet])[0]


@transaction.atomic
def character_seat(*, viewer: Viewer, sheet: Sheet, ready: bool = False) -> Character:
    """A player's character comes to a table whole. What is the GM's to give is flagged for the GM.

    It is `ready` only if it has no problem, and the table gives it no points that it never had the chance to spend.
    It gets a number if its player has one of that name already. Other names do not count, as some are secret.
    """
    viewer = locked(viewer)
    campaign = viewer.campaign
    _check_game(campaign, sheet)
    check_room(campaign, 2 if sheet.driver else 1)
    game, rules = campaign.game, campaign.rules
    gains_points = game.points_left(sheet, rules) > max(0, game.points_left(sheet, game.rules_for(sheet)))
    seasoned = not viewer.is_gm and bool(brought_from_elsewhere(game, sheet, rules))
    ready = ready and not (seasoned or gains_points or sheet.driver or game.judge(sheet, rules).problems)
    character = Character(game_id=sheet.game, campaign=campaign, seat=viewer.seat, seasoned=seasoned, ready=ready)
    (name,) = unique_names([sheet.name], viewer.seat.characters.in_play().values_list("name", flat=True))
    insert([(character, game.under_rules(sheet.but(name=name), rules))])
    characters_joined_scene.send(Character, campaign=campaign, characters=[character])
    announce_change(character)
    return character


@transaction.atomic
def character_bring(*, viewer: Viewer, source: Character) -> Character:
    """The table gets a copy, and the original stays as it is. A draft with points to spend stays a draft."""
    sheet = load_to_take_away(source)
    finished = source.ready or source.game.points_left(sheet, viewer.campaign.rules) <= 0
    brought = character_seat(viewer=viewer, sheet=sheet, ready=finished)
    copy_portrait(source, [brought])
    return brought


def _insert_npcs(campaign: Campaign, sheets: Sequence[Sheet], **columns: Any) -> list[Character]:
    check_room(campaign, len(sheets) + sum(1 for sheet in sheets if sheet.driver))
    for sheet in sheets:
        _check_game(campaign, sheet)
    announce(campaign.pk, "table")
    return insert([(Character(game_id=s.game, campaign=campaign, ready=True, **columns), s) for s in sheets])


def _with_drivers_named(sheets: Sequence[Sheet], taken: Sequence[str]) -> list[Sheet]:
    drivers = [sheet.driver.name for sheet in sheets if sheet.driver]
    names = iter(unique_names(drivers, [*taken, *(sheet.name for sheet in sheets)]))
    return [sheet.but(driver=sheet.driver.but(name=next(names))) if sheet.driver else sheet for sheet in sheets]


@transaction.atomic
def npcs_add(
    *,
    viewer: Viewer,
    sheets: Sequence[Sheet],
    count: int = 1,
    visibility: str = Visibility.HIDDEN,
    tags: Sequence[str] = (),
    in_scene: bool | None = None,
) -> list[Character]:
    """Adds each sheet under the name that `unique_names` gives it, or as `count` numbered copies."""
    campaign = locked(viewer).campaign
    taken = names_at_table(campaign)
    if count == 1:
        names = unique_names([sheet.name for sheet in sheets], taken)
        named = [sheet.but(name=name) for sheet, name in zip(sheets, names, strict=True)]
    else:
        named = []
        for sheet in sheets:
            names = copy_names(sheet.name, count, taken)
            named += [sheet.but(name=name) for name in names]
            taken += names
    columns = {"visibility": visibility, "tags": list(tags), "in_scene": in_scene}
    npcs = _insert_npcs(campaign, _with_drivers_named(named, taken), **columns)
    if in_scene:
        characters_joined_scene.send(Character, campaign=campaign, characters=npcs)
    return npcs


@transaction.atomic
def character_duplicate(*, access: CharacterAccess, count: int) -> list[Character]:
    """Numbered copies for the GM. They are unhurt and have no driver, and keep all else."""
    original = access.locked().character
    assert original.campaign is not None
    sheet = load_to_take_away(original)
    unhurt = sheet.with_conditions(tuple(sheet.having(*original.game.tallies)))
    check_batch_size([write_sheet(unhurt)] * count)
    names = copy_names(original.name, count, names_at_table(original.campaign))
    columns = {name: getattr(original, name) for name in ("visibility", "tags", "gm_notes", "waivers", "chosen_side")}
    copies = _insert_npcs(original.campaign, [unhurt.but(name=name) for name in names], **columns)
    copy_portrait(original, copies)
    secrets = secrets_by_ref([original.pk])[original.ref]
    store_secrets((copy, secrets) for copy in copies)
    return copies
