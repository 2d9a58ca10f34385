"""Changing a sheet in the builder, and bringing back what a change removed."""

from dataclasses import dataclass
from uuid import UUID

from django.db import transaction

from characters.access import CharacterAccess
from characters.library import library_definition
from characters.models import Removal
from characters.removals import changes_to_restore, remember, removal_label
from characters.services.experience import buy_again, refunds_between
from characters.services.portraits import portrait_replace
from characters.services.saving import save_sheet
from rules.errors import Refused, RulesError
from rules.sheets import ON, Fields, Sheet
from rules.values import NAME_LENGTH


@dataclass(frozen=True)
class Saved:
    access: CharacterAccess  # the character as it now is
    news: str = ""  # what else happened, which the user should be told
    removal: Removal | None = None


def _in_words(value: str) -> str:
    if not value:
        return "nothing"
    if value == ON:
        return "yes"
    return "something else" if len(value) > NAME_LENGTH else f"“{value}”"


def _edited(access: CharacterAccess, changes: Fields) -> Sheet:
    """The sheet with the changes, if this person may make them. The first of them is the one that was asked for."""
    game = access.character.game
    for path, value in changes.items():
        if reason := access.why_locked(path):
            raise Refused(reason)
        if game.gm_values.get(path) == value.strip() and not access.is_gm:
            raise Refused("Only a GM can choose that.")
    edited: Sheet = game.edit(access.sheet, changes)
    path, value = next(iter(changes.items()))
    on_the_sheet = path in game.fields(edited)
    if value.strip() not in ("", "0") and not on_the_sheet:
        raise Refused("What this belongs to is not on the sheet. Add that first.")
    if not value.strip() and on_the_sheet:
        raise RulesError("This cannot be empty.")
    return edited


@transaction.atomic
def sheet_change(*, access: CharacterAccess, changes: Fields, was: str | None) -> Saved:
    """The first of `changes` is the field that the user set. `was` is what their page showed, or None if it is new."""
    access = access.locked()
    game = access.character.game
    path, value = next(iter(changes.items()))
    before = game.fields(access.sheet)
    stored = before.get(path, "")
    if was is None and stored:
        raise Refused("That is already on the sheet.")
    if was is not None and stored not in (was.replace("\r\n", "\n"), value):
        raise Refused(f"Not saved: this was changed elsewhere, to {_in_words(stored)}.")
    edited = _edited(access, changes)
    after = game.fields(edited)
    refunded, news = refunds_between(access.sheet, edited)
    removal = None
    if lost := {field: before[field] for field in before if field not in after}:
        label = removal_label(game, lost)
        removal = remember(Removal(character=access.character, label=label, lost=list(lost.items()), refunded=refunded))
    return Saved(save_sheet(access, edited), news, removal)


@transaction.atomic
def removal_undo(*, access: CharacterAccess, removal_id: UUID) -> Saved:
    access = access.locked()
    removal = access.character.removals.filter(pk=removal_id, gear__isnull=True).first()
    if removal is None:
        return Saved(access, "That has been brought back already.")
    removal.delete()
    news = f"Brought back {removal.label}."
    if removal.portrait:
        portrait_replace(access=access, webp=bytes(removal.portrait))
        return Saved(access.locked(), news)
    changes = changes_to_restore(access.character.game, access.sheet, removal)
    if not changes:
        return Saved(access, "That is on the sheet again already.")
    changes = {path: library_definition(access, path) or value for path, value in changes.items()}
    restored = buy_again(_edited(access, changes), removal.refunded)
    return Saved(save_sheet(access, restored), f"{news} {refunds_between(access.sheet, restored)[1]}".strip())
