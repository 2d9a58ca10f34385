"""What each game supplies to the sheet and the builder."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from characters.builder import Builder
from characters.builder_sections import Section
from characters.psimorphs import pages as psi_morphs
from characters.psimorphs.sections import SECTIONS as PSI_MORPHS_SECTIONS
from characters.silhouette.additions import changes_for_addition
from characters.silhouette.builder_page import builder_context
from characters.silhouette.sections import builder_sections
from characters.silhouette.sheet_page import sheet_context
from rules.actions import R, S
from rules.errors import RulesError
from rules.sheets import Fields


@dataclass(frozen=True)
class Pages(Generic[S, R]):
    sheet: Callable[[S, R], dict[str, Any]]  # the template context of the sheet
    builder: Callable[[Builder[S, R]], dict[str, Any]]  # the template context of the builder
    sections: Callable[[S], Sequence[Section]]  # those of the builder
    addition: Callable[[str, Mapping[str, Any]], Fields]  # the changes that one of the builder's "add" forms asks for
    removed_by_button: frozenset[str] = frozenset()  # kinds of field that emptying the box must not remove


def _no_addition(form_name: str, typed: Mapping[str, Any]) -> Fields:
    raise RulesError("The builder has no such form.")


PAGES: dict[str, Pages[Any, Any]] = {
    "silhouette": Pages(
        sheet=sheet_context,
        builder=builder_context,
        sections=builder_sections,
        addition=changes_for_addition,
        removed_by_button=frozenset({"custom-trait"}),
    ),
    "psi-morphs": Pages(
        sheet=psi_morphs.sheet_context,
        builder=psi_morphs.builder_context,
        sections=lambda sheet: PSI_MORPHS_SECTIONS,
        addition=_no_addition,
    ),
}
