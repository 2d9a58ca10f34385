"""A number with a − and a + beside it, and what its next step costs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from rules.values import plain_number


def _whole_number(text: str) -> int | None:
    try:
        return int(plain_number(text) or 0)
    except ValueError:
        return None


@dataclass(frozen=True)
class Stepper:
    """The buttons keep between `low` and `high`. What is typed is for the rules to judge."""

    low: int
    high: int
    # What each value costs in all. If there are any prices, only those values are offered.
    prices: Mapping[int, int] = field(default_factory=dict)
    unit: str = ""
    zero_is_none: bool = False  # 0 takes the field off the sheet

    @classmethod
    def priced(cls, prices: Mapping[int, int], unit: str, *, zero_is_none: bool = False) -> Self:
        return cls(min(prices), max(prices), prices, unit, zero_is_none)

    def at(self, value: str) -> "StepperPosition":
        number = _whole_number(value)
        if number is None:
            return StepperPosition(self, None, "")
        higher = [step for step in self.prices if step > number]
        if not higher or number not in self.prices:
            return StepperPosition(self, number, "")
        return StepperPosition(self, number, f"{self.prices[min(higher)] - self.prices[number]} {self.unit}")


@dataclass(frozen=True)
class StepperPosition:
    stepper: Stepper
    number: int | None  # None if what was typed is no number
    next_price: str

    @property
    def is_lowest(self) -> bool:
        return self.number is not None and self.number <= self.stepper.low

    @property
    def is_highest(self) -> bool:
        return self.number is not None and self.number >= self.stepper.high

    @property
    def attributes(self) -> dict[str, str | int | bool]:
        """Those that its box has beyond any other control's. static/js/stepper.js reads them."""
        stepper = self.stepper
        return {
            "aria-valuemin": stepper.low,
            "aria-valuemax": stepper.high,
            "aria-valuenow": False if self.number is None else str(self.number),
            "data-steps": " ".join(map(str, sorted(stepper.prices))) or False,
            "data-zero-is-none": stepper.zero_is_none,
            "inputmode": "numeric" if stepper.low >= 0 else "text",  # a phone's number pad has no minus sign
        }
