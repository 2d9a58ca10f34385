"""The choices that an action offers. One parser and one form renderer serve them all."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from decimal import Decimal, InvalidOperation
from typing import Any, ClassVar

from rules.errors import RulesError
from rules.values import has_control_characters, plain_number, slug, unknown


@dataclass(frozen=True)
class Option:
    widget: ClassVar[str]
    id: str
    label: str
    _: KW_ONLY
    default: Any = None
    help: str = ""
    rare: bool = False  # folded away until asked for
    gm: bool = False  # for the GM to set, never a player
    offered: bool = True  # False where it means nothing to this character
    needs_target: bool = False  # it is asked only once a target is chosen
    # Whether it means anything beside the values of the other options, where that can vary.
    fits: Callable[[Mapping[str, Any]], bool] | None = None
    personal: bool = False  # the roller chooses it, even for a roll that the GM calls for
    instead_of: str = ""  # another option, which this one says in another way
    on_card: bool = True  # False where not all who see the roll may know what was chosen

    def parse(self, raw: Any) -> Any:
        raise NotImplementedError

    def describe(self, value: Any) -> str:
        return f"{self.label}: {value}"

    def fault(self, message: str) -> RulesError:
        return RulesError(f"{self.label}: {message}.", self.id)


@dataclass(frozen=True)
class Choice(Option):
    widget = "choice"
    choices: Mapping[str, str]

    def __post_init__(self) -> None:
        if self.default is None:
            object.__setattr__(self, "default", next(iter(self.choices)))

    def parse(self, raw: Any) -> str:
        given = str(raw)
        if given in self.choices:
            return given
        spelling = slug(given)
        for id in self.choices:
            if slug(id) == spelling:
                return id
        raise self.fault(unknown("choice", given, self.choices))

    def describe(self, value: Any) -> str:
        return f"{self.label}: {self.choices[value]}"


@dataclass(frozen=True)
class Number(Option):
    widget = "number"
    low: int
    high: int
    whole: bool = True

    def parse(self, raw: Any) -> float:
        try:
            number = Decimal(plain_number(str(raw))[:40])
        except InvalidOperation:
            raise self.fault("enter a number, such as " + ("3" if self.whole else "12.5")) from None
        if not number.is_finite() or not self.low <= number <= self.high:
            raise self.fault(f"enter a number from {self.low:,} to {self.high:,}")
        if number == int(number):
            return int(number)
        if self.whole:
            raise self.fault("enter a whole number")
        return round(float(number), 6)


@dataclass(frozen=True)
class Flag(Option):
    widget = "flag"

    def __post_init__(self) -> None:
        object.__setattr__(self, "default", bool(self.default))

    def parse(self, raw: Any) -> bool:
        word = str(raw).lower()
        if word not in ("true", "false", "on", "off"):
            raise self.fault("give true or false")
        return word in ("true", "on")

    def describe(self, value: Any) -> str:
        return self.label


@dataclass(frozen=True)
class Text(Option):
    widget = "text"
    length: int = 100

    def parse(self, raw: Any) -> str:
        text = " ".join(str(raw).split())
        if len(text) > self.length:
            raise self.fault(f"at most {self.length} characters")
        if has_control_characters(text):
            raise self.fault("text cannot hold control characters")
        return text


def parse_options(options: Iterable[Option], raw: Mapping[str, Any]) -> dict[str, Any]:
    """A value for every option. What is left out or empty takes its default."""
    known = {option.id: option for option in options}
    for id in raw:
        if id not in known:
            raise RulesError(unknown("option", id, known) + ".", id)
    return {id: option.default if raw.get(id) in (None, "") else option.parse(raw[id]) for id, option in known.items()}


def fitting_options(options: Iterable[Option], raw: Mapping[str, Any]) -> list[Option]:
    """Those that mean something beside what is chosen so far. A choice that cannot be read counts as its default."""
    listed = list(options)
    if not any(option.fits for option in listed):
        return listed
    values: dict[str, Any] = {}
    for option in listed:
        try:
            values |= parse_options([option], {option.id: raw.get(option.id)})
        except RulesError:
            values[option.id] = option.default
    return [option for option in listed if not option.fits or option.fits(values)]


def describe_options(options: Iterable[Option], values: Mapping[str, Any]) -> list[str]:
    """The choices made, in words, less those that say nothing."""
    return [
        option.describe(values[option.id])
        for option in options
        if option.offered and option.on_card
        if values[option.id] and not (option.rare and values[option.id] == option.default)
    ]
