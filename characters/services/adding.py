"""New characters: someone's own, a player's at a table, and the GM's."""

from collections.abc import Sequence

from django.db import transaction

from accounts.models import User
from campaigns.changes import announce, locked
from campaigns.models import Campaign
from campaigns.visibility import Viewer, Visibility
from characters.access import CharacterAccess
from characters.models import Character, Portrait, StoredCondition
from characters.names import copy_names, unique_names
from characters.services.notifications import announce_change
from characters.storage import condition_row, load_one, store_new, without_table_state
from rules.errors import Refused
from rules.games import GAMES
from rules.sheets import Sheet, parts

MAX_ROSTER = 2000


def insert(pairs: Sequence[tuple[Character, Sheet]]) -> list[Character]:
    """Stores unsaved characters with their sheets, and with those conditions that are tied to no table."""
    pairs = [(character, without_table_state(sheet)) for character, sheet in pairs]
    store_new(pairs)
    StoredCondition.objects.bulk_create(
        condition_row(character.pk, condition) for character, sheet in pairs for condition in sheet.conditions
    )
    return [character for character, _ in pairs]


def copy_portrait(source: Character, to: Character) -> None:
    if picture := Portrait.objects.filter(character=source).first():
        Portrait.objects.create(character=to, webp=picture.webp)
        Character.objects.filter(pk=to.pk).update(portrait_stamp=source.portrait_stamp)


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
    """A player's character comes to a table. What is the GM's to set starts afresh. It is `ready` only if legal."""
    viewer = locked(viewer)
    campaign = viewer.campaign
    _check_game(campaign, sheet)
    check_room(campaign, 1)
    game, rules = campaign.game, campaign.rules
    own, fresh = game.fields(sheet), game.fields(game.blank(sheet.name, rules))
    resets = {path: fresh.get(path, "") for path in own if parts(path)[0] in game.gm_fields}
    if any(own[path] != value for path, value in resets.items()):
        sheet = game.edit(sheet, resets)
    seasoned = bool(without_table_state(sheet).conditions or getattr(sheet, "purchases", ()))
    ready = ready and not seasoned and not game.judge(sheet, rules).problems
    character = Character(game_id=sheet.game, campaign=campaign, seat=viewer.seat, seasoned=seasoned, ready=ready)
    insert([(character, sheet)])
    announce_change(character)
    return character


@transaction.atomic
def character_bring(*, viewer: Viewer, source: Character) -> Character:
    """A character plays in one campaign. One from none moves here, and one from another is copied."""
    if source.campaign_id is None:
        source = CharacterAccess(source).locked().character
    brought = character_seat(viewer=viewer, sheet=load_one(source), ready=True)
    copy_portrait(source, brought)
    if source.campaign_id is None:
        source.delete()
    return brought


def _insert_npcs(campaign: Campaign, sheets: Sequence[Sheet], visibility: str, tags: Sequence[str]) -> list[Character]:
    check_room(campaign, len(sheets))
    pairs = []
    for sheet in sheets:
        _check_game(campaign, sheet)
        row = Character(game_id=sheet.game, campaign=campaign, visibility=visibility, tags=list(tags), ready=True)
        pairs.append((row, sheet))
    announce(campaign.pk, "table")
    return insert(pairs)


@transaction.atomic
def npcs_add(
    *,
    viewer: Viewer,
    sheets: Sequence[Sheet],
    count: int = 1,
    visibility: str = Visibility.HIDDEN,
    tags: Sequence[str] = (),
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
    return _insert_npcs(campaign, named, visibility, tags)


@transaction.atomic
def character_duplicate(*, access: CharacterAccess, count: int) -> list[Character]:
    """Numbered, unhurt copies for the GM."""
    access = access.locked()
    original, unhurt = access.character, access.sheet.with_conditions(())
    assert original.campaign is not None
    names = copy_names(original.name, count, names_at_table(original.campaign))
    return _insert_npcs(
        original.campaign, [unhurt.but(name=name) for name in names], original.visibility, original.tags
    )
