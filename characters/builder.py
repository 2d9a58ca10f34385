"""The builder's controls: each is one field, in a form of its own that saves as it changes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Generic

from django.forms.utils import flatatt

from campaigns.controls import Control, answers, controls, error_without_field
from characters.access import CharacterAccess
from characters.seen import fingerprint
from characters.steppers import Stepper, StepperPosition
from rules.actions import R, S
from rules.errors import RulesError
from rules.options import Option
from rules.sheets import ON, Fields


def _id_scope(path: str) -> str:
    """Names that differ only in punctuation, such as “a.b” and “a_b”, must not give two controls one id."""
    names = path.split("/")[1:]
    if all(re.fullmatch(r"[A-Za-z0-9]+(-[A-Za-z0-9]+)*", name) for name in names):
        return path
    return f"{path}-{fingerprint(path)}"


def control_id(path: str) -> str:
    return Control("text", "value", "", scope=_id_scope(path)).id


@dataclass(frozen=True)
class FieldForm:
    path: str
    control: Control
    was: str  # what the page last knew to be saved
    stored: str
    stepper: Stepper | None = None

    @property
    def saves_while_typing(self) -> bool:
        """A number with a price waits until it is whole: the 1 of a 10 could refund what XP has bought."""
        return self.control.is_typed and not (self.stepper and self.stepper.prices)

    @cached_property
    def position(self) -> StepperPosition | None:
        return self.stepper.at(self.control.value) if self.stepper else None

    @property
    def stepper_attributes(self) -> str:
        return flatatt({**self.control.attributes, **self.position.attributes}) if self.position else ""


@dataclass(frozen=True)
class AddForm:
    """A form of several controls that adds something to the sheet."""

    name: str
    button: str
    controls: tuple[Control, ...]
    error: str


@dataclass(frozen=True)
class Builder(Generic[S, R]):
    access: CharacterAccess
    sheet: S
    rules: R
    typed: Mapping[str, Any] = field(default_factory=dict)  # the request that failed, if one did
    error: RulesError | None = None

    @cached_property
    def fields(self) -> Fields:
        return self.access.character.game.fields(self.sheet)

    @cached_property
    def is_open(self) -> bool:
        return not self.access.why_locked("")

    def error_at(self, path: str) -> str:
        return str(self.error) if self.error and self.typed.get("field") == path else ""

    def field_form(self, widget: str, path: str, label: str, *, disabled: bool = False, **looks: Any) -> FieldForm:
        stored, error = self.fields.get(path, ""), self.error_at(path)
        value = self.typed.get("value", "") if error else stored
        disabled = (disabled and not stored) or bool(self.access.why_locked(path))
        if widget == "choice" and value not in looks["choices"]:
            looks["choices"] = {**looks["choices"], value: value}
        value = ON if widget == "flag" and value else value  # a custom ability's field holds its whole definition
        control = Control(widget, "value", label, value, scope=_id_scope(path), error=error, disabled=disabled, **looks)
        return FieldForm(path, control, self.typed.get("was", "").replace("\r\n", "\n") if error else stored, stored)

    def stepper_form(self, path: str, label: str, stepper: Stepper, **looks: Any) -> FieldForm:
        return replace(self.field_form("number", path, label, **looks), stepper=stepper)

    def add_form(self, name: str, button: str, options: Sequence[Option]) -> AddForm | None:
        if not self.is_open:
            return None
        error = self.error if self.typed.get("add") == name else None
        built = controls(
            options, answers(options, self.typed) if error else None, error, scope=_id_scope(f"add-{name}")
        )
        return AddForm(name, button, tuple(built), str(error_without_field(error, built) or ""))

    def common(self) -> dict[str, FieldForm]:
        private = "Only the GM and this character's player can read these."
        return {
            "name": self.field_form("text", "name", "Name"),
            "notes": self.field_form(
                "prose", "notes", "Notes", help="Looks, past, native language. Whoever sees the sheet can read these."
            ),
            "private_notes": self.field_form("prose", "private_notes", "Private notes", help=private),
        }
