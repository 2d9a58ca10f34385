"""Every write to a character, each in one transaction."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from django.db import IntegrityError, transaction
from django.dispatch import Signal, receiver

from accounts.guests import guest_signed_in
from accounts.models import User
from campaigns.changes import announce, lock, locked
from campaigns.models import Campaign, Member
from campaigns.services import campaign_closing, seat_emptying
from campaigns.visibility import Viewer, Visibility
from characters.access import CharacterAccess
from characters.models import Character, Portrait, StoredCondition
from characters.review import mechanics, review
from characters.storage import condition_row, load_one, store, without_table_state
from rules.errors import Refused, RulesError
from rules.games import GAMES
from rules.sheets import ON, Fields, parts
from rules.values import NAME_LENGTH

MAX_ROSTER = 2000

# Sent under the campaign's lock, just before `character` is archived or deleted. `viewer` is who does it.
character_leaving_play = Signal()


def announce_change(character: Character) -> None:
    if character.campaign_id:
        announce(character.campaign_id, "character", character.pk)


def _insert(sheet: Any, **place: Any) -> Character:
    character = Character(game_id=sheet.game, **place)
    sheet = without_table_state(sheet)
    try:
        store(character, sheet)
    except IntegrityError:
        raise RulesError(f"{sheet.name} lists the same skill, perk, flaw or science twice. Remove one.") from None
    StoredCondition.objects.bulk_create(condition_row(character.pk, condition) for condition in sheet.conditions)
    announce_change(character)
    return character


def _check_room(viewer: Viewer, sheets: Sequence[Any]) -> None:
    for sheet in sheets:
        if sheet.game != viewer.campaign.game_id:
            raise Refused(
                f"{sheet.name} is for {GAMES[sheet.game].name}, and this table plays {viewer.campaign.game.name}."
            )
    if viewer.campaign.characters.existing().count() + len(sheets) > MAX_ROSTER:
        raise Refused(f"A roster holds at most {MAX_ROSTER:,} characters.")


@transaction.atomic
def character_create(*, owner: User, sheet: Any) -> Character:
    return _insert(sheet, owner=owner)


@transaction.atomic
def character_seat(*, viewer: Viewer, sheet: Any, ready: bool = False) -> Character:
    """A player's character comes to a table. What is the GM's to set starts afresh. It is `ready` only if legal."""
    viewer = locked(viewer)
    _check_room(viewer, [sheet])
    game, rules = viewer.campaign.game, viewer.campaign.rules
    own, fresh = game.fields(sheet), game.fields(game.blank(sheet.name, rules))
    resets = {path: fresh.get(path, "") for path in own if parts(path)[0] in game.gm_fields}
    if any(own[path] != value for path, value in resets.items()):
        sheet = game.edit(sheet, resets)
    seasoned = bool(without_table_state(sheet).conditions or getattr(sheet, "purchases", ()))
    ready = ready and not seasoned and not game.judge(sheet, rules).problems
    return _insert(sheet, campaign=viewer.campaign, seat=viewer.seat, seasoned=seasoned, ready=ready)


def _copy_portrait(source: Character, to: Character) -> None:
    if picture := Portrait.objects.filter(character=source).first():
        Portrait.objects.create(character=to, webp=picture.webp)
        Character.objects.filter(pk=to.pk).update(portrait_stamp=source.portrait_stamp)


@transaction.atomic
def character_bring(*, viewer: Viewer, source: Character) -> Character:
    """A character plays in one campaign. One from none moves here, and one from another is copied."""
    if source.campaign_id is None:
        source = CharacterAccess(source).locked().character
    brought = character_seat(viewer=viewer, sheet=load_one(source), ready=True)
    _copy_portrait(source, brought)
    if source.campaign_id is None:
        source.delete()
    return brought


def _numbered(name: str, count: int, taken: list[str]) -> list[str]:
    """Copies count on from the highest number in use, so that no two share a name."""
    if count == 1 and name not in taken:
        return [name]
    stem = re.sub(r" \d+$", "", name)[: NAME_LENGTH - 5]
    used = [
        int(match[1] or 1) for other in taken if (match := re.fullmatch(rf"{re.escape(stem)}(?: (\d{{1,4}}))?", other))
    ]
    return [f"{stem} {max(used, default=0) + n}" for n in range(1, count + 1)]


@transaction.atomic
def npcs_add(
    *,
    viewer: Viewer,
    sheets: Sequence[Any],
    count: int = 1,
    visibility: str = Visibility.HIDDEN,
    tags: Sequence[str] = (),
) -> list[Character]:
    viewer = locked(viewer)
    _check_room(viewer, list(sheets) * count)
    taken = list(viewer.campaign.characters.existing().values_list("name", flat=True))
    added = []
    for sheet in sheets:
        for name in _numbered(sheet.name, count, taken):
            taken.append(name)
            place = {"campaign": viewer.campaign, "visibility": visibility, "tags": list(tags), "ready": True}
            added.append(_insert(sheet.but(name=name), **place))
    return added


@transaction.atomic
def character_rework(*, access: CharacterAccess, rework: Callable[[CharacterAccess], Any]) -> CharacterAccess:
    """Stores what `rework` makes of the sheet as it stands under the lock, and returns the character as it then is."""
    access = access.locked()
    store(access.character, rework(access))
    announce_change(access.character)
    return CharacterAccess(access.character, access.viewer)


def character_change(*, access: CharacterAccess, changes: Fields, was: str | None) -> CharacterAccess:
    """The first of `changes` is the field that the user set. `was` is what their page showed, or None if it is new."""
    game, (path, value) = access.character.game, next(iter(changes.items()))

    def change(access: CharacterAccess) -> Any:
        if reason := next(filter(None, map(access.why_locked, changes)), ""):
            raise Refused(reason)
        if (path, value.strip()) == ("budget", "none") and not access.is_gm:
            raise Refused("Only a GM can do without a budget.")
        now = game.fields(access.sheet).get(path, "")
        if was is None and now:
            raise Refused("That is already on the sheet.")
        if was is not None and now not in (was.replace("\r\n", "\n"), value):
            there = (
                "something else" if len(now) > NAME_LENGTH else "yes" if now == ON else f"“{now}”" if now else "nothing"
            )
            raise Refused(f"Not saved: this was changed elsewhere, to {there}.")
        new = game.edit(access.sheet, changes)
        if value.strip() not in ("", "0") and path not in game.fields(new):
            raise Refused("What this belongs to is not on the sheet. Add that first.")
        return new

    return character_rework(access=access, rework=change)


@transaction.atomic
def character_update(*, access: CharacterAccess, **values: Any) -> None:
    """Changes what is about a character and not on its sheet."""
    access = access.locked()
    character = access.character
    in_play = not (character.archived or character.deleted_at)
    if access.viewer and in_play and (values.get("archived") or values.get("deleted_at")):
        character_leaving_play.send(Character, character=character, viewer=access.viewer)
    _update(character, values)


def _update(character: Character, values: dict[str, Any]) -> None:
    announce_change(character)  # to those who saw it before, as well as those who do after
    if "seat" in values and values["seat"] != character.seat:
        notes = [values.get("gm_notes", character.gm_notes), character.private_notes]
        values["gm_notes"] = "\n\n".join(filter(None, notes))
        _take_private_notes(character)
    for name, value in values.items():
        setattr(character, name, value)
    character.save(update_fields=list(values))
    announce_change(character)


def _take_private_notes(character: Character) -> None:
    sheet = load_one(character)
    store(character, sheet.but(private_notes=""))


@transaction.atomic
def character_make_ready(*, access: CharacterAccess) -> None:
    """The GM doing so also approves the sheet as it stands."""
    access = access.locked()
    character = access.character
    if problems := review(character, access.sheet, access.rules).problems:
        raise Refused(f"{character} is not ready. {problems[0].text}")
    approval = {"approved": mechanics(character, access.sheet)} if access.is_gm else {}
    _update(character, {"ready": True, **approval})


@transaction.atomic
def problem_waive(*, access: CharacterAccess, problem_id: str, reason: str | None) -> None:
    """With no reason, the waiver is withdrawn."""
    access = access.locked()
    waivers = {id: why for id, why in access.character.waivers.items() if id != problem_id}
    if reason is not None:
        if problem_id not in [problem.id for problem in review(access.character, access.sheet, access.rules).problems]:
            raise Refused("The sheet has changed, and no longer has that problem.")
        waivers[problem_id] = reason
    _update(access.character, {"waivers": waivers})


def _send_home(member: Member) -> None:
    """Gives the seat's player a copy of each of its characters."""
    for character in member.characters.all() if member.user else ():
        _copy_portrait(character, _insert(load_one(character), owner=member.user, deleted_at=character.deleted_at))


@receiver(seat_emptying)
def _part_with_seat(member: Member, heir: Member | None, **kwargs: Any) -> None:
    """A player who leaves takes copies, and the GM keeps the characters that the log knows."""
    if heir is None:
        for character in member.characters.in_play():
            character_leaving_play.send(Character, character=character, viewer=Viewer(lock(member.campaign_id), member))
        _send_home(member)
        for character in member.characters.all():
            _take_private_notes(character)
        member.characters.update(archived=True)
    member.characters.update(seat=heir)


@receiver(campaign_closing)
def _outlive_campaign(campaign: Campaign, **kwargs: Any) -> None:
    for member in campaign.members.filter(is_gm=False):
        _send_home(member)


@receiver(guest_signed_in)
def _hand_over_characters(guest: User, user: User, **kwargs: Any) -> None:
    guest.characters.update(owner=user)
    guest.inventions.update(owner=user)
