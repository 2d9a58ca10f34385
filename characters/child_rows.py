"""Bringing a character's skills, traits and the like up to date, without rewriting those that stay the same."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from operator import attrgetter
from typing import TypeVar

from django.db import models

from rules.errors import RulesError

M = TypeVar("M", bound=models.Model)


def refuse_repeats(character_name: str, what: str, keys: Sequence[Hashable]) -> None:
    """The database would refuse them too, but could not say whose sheet is at fault."""
    if len(set(keys)) < len(keys):
        raise RulesError(f"{character_name} lists the same {what} twice. Remove one.")


def sync_children(stored: Iterable[M], wanted: Sequence[M], *, identity: Sequence[str]) -> Sequence[M]:
    """Makes the stored rows equal the unsaved `wanted` ones, and returns those with their ids.

    A row that has the same values in the `identity` columns keeps its id, and is written only if it differs.
    """
    identify = attrgetter(*identity)
    unmatched = defaultdict(list)
    for row in stored:
        unmatched[identify(row)].append(row)
    for row in wanted:
        if same := unmatched[identify(row)]:
            old = same.pop(0)
            row.pk = old.pk
            if _values(row) != _values(old):
                row.save()
    if removed := [row for rows in unmatched.values() for row in rows]:
        type(removed[0])._default_manager.filter(pk__in=[row.pk for row in removed]).delete()
    if added := [row for row in wanted if row.pk is None]:
        type(added[0])._default_manager.bulk_create(added)
    return wanted


def _values(row: models.Model) -> list[object]:
    return [getattr(row, field.attname) for field in row._meta.concrete_fields]
