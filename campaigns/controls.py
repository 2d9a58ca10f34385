"""One description of a form control, for the engine's options and the builder's fields alike."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any
from zlib import crc32

from rules.errors import RulesError
from rules.options import Choice, Flag, Number, Option


@dataclass(frozen=True)
class Control:
    widget: str  # choice, number, flag, text or prose
    name: str
    label: str
    value: str = ""
    choices: Mapping[str, str] = field(default_factory=dict)
    help: str = ""
    tag: str = ""  # a price or an origin, beside the label
    error: str = ""
    mode: str = ""  # which keyboard a phone shows
    rare: bool = False
    disabled: bool = False
    scope: str = ""  # keeps ids apart where a page has the same name twice
    placeholder: str = ""
    is_for_one_press: bool = False  # it is emptied once its form has been sent

    @property
    def id(self) -> str:
        """Fit for HTML, whatever a user called the thing. A checksum keeps apart names that differ only in symbols."""
        full = f"{self.scope}-{self.name}"
        plain = re.sub(r"[^A-Za-z0-9]+", "-", full).strip("-")
        if re.fullmatch(r"[\w/.-]*", full, re.ASCII):
            return f"f-{plain}"
        return f"f-{plain}-{crc32(full.encode()):x}"

    @property
    def is_typed(self) -> bool:
        return self.widget in ("text", "prose", "number")

    @property
    def attributes(self) -> dict[str, str | bool]:
        """Those of its input, select or textarea."""
        notes = [f"{self.id}-{kind}" for kind, text in (("help", self.help), ("error", self.error)) if text]
        return {
            "id": self.id,
            "name": self.name,
            "disabled": self.disabled,
            "aria-describedby": " ".join(notes) or False,
            "aria-invalid": "true" if self.error else False,
            "placeholder": self.placeholder if self.placeholder and self.is_typed else False,
            "data-once": self.is_for_one_press,
        }


def shown_value(value: Any) -> str:
    """As a form would send it."""
    if value is True:
        return "on"
    if value is None or value is False:
        return ""
    return str(value)


def _keyboard(option: Option) -> str:
    if not isinstance(option, Number) or option.low < 0:  # a phone's number pad has no minus sign
        return ""
    return "numeric" if option.whole else "decimal"


def answers(options: Iterable[Option], data: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """What a submitted form says of each option. A box that is not ticked is not sent, and means no."""
    found = {}
    for option in options:
        if prefix + option.id in data or isinstance(option, Flag):
            found[option.id] = data.get(prefix + option.id, False)
    return found


def controls(
    options: Iterable[Option],
    typed: Mapping[str, Any] | None = None,
    error: RulesError | None = None,
    *,
    prefix: str = "",
    scope: str = "",
) -> list[Control]:
    """The options as controls, holding what was typed, with the error beside the one at fault."""
    return [
        Control(
            option.widget,
            prefix + option.id,
            option.label,
            shown_value((typed or {}).get(option.id, option.default)),
            option.choices if isinstance(option, Choice) else {},
            option.help,
            error=str(error) if error and error.field == option.id else "",
            mode=_keyboard(option),
            rare=option.rare,
            scope=scope,
        )
        for option in options
    ]


def error_without_field(error: RulesError | None, shown: Iterable[Control]) -> RulesError | None:
    """The error, unless it stands beside one of the controls already."""
    return None if any(control.error for control in shown) else error
