"""What the builder has taken off a sheet, kept so that it can be brought back."""

from contextlib import suppress

from characters.access import CharacterAccess
from characters.models import Removal
from rules.errors import RulesError
from rules.games import AnyGame
from rules.sheets import Fields, Sheet

MAX_REMOVALS = 20  # for each character


def removal_label(game: AnyGame, lost: Fields) -> str:
    """The first lost field is the thing itself, and the others belonged to it."""
    path, value = next(iter(lost.items()))
    return game.field_name(path, value)


def remember(removal: Removal) -> Removal:
    removal.save()
    too_old = removal.character.removals.values_list("pk")[MAX_REMOVALS:]
    Removal.objects.filter(pk__in=too_old).delete()
    return removal


def changes_to_restore(game: AnyGame, sheet: Sheet, removal: Removal) -> Fields:
    """If the thing has been added again since, what was chosen for it then stays, and the rest comes back."""
    now, lost = game.fields(sheet), removal.fields
    path = next(iter(lost))
    if path not in now:
        return dict(lost)
    if len(lost) == 1:
        return {}
    unchosen = game.fields(game.edit(game.edit(sheet, {path: ""}), {path: now[path]}))
    return {
        field: value
        for field, value in lost.items()
        if field != path and now.get(field) != value and now.get(field) == unchosen.get(field)
    }


def restorable(access: CharacterAccess) -> list[Removal]:
    """The removals that this person can undo now, newest first."""
    found = []
    for removal in access.character.removals.filter(gear__isnull=True).defer("portrait"):
        if not removal.fields:  # a portrait
            found.append(removal)
            continue
        with suppress(RulesError):
            changes = changes_to_restore(access.character.game, access.sheet, removal)
            if changes and not any(map(access.why_locked, changes)):
                found.append(removal)
    return found
