"""What the catalogue says of one perk or flaw."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class TraitType:
    id: str
    name: str
    points: int  # negative for a flaw; where the player picks, the first of `prices`
    about: str
    per: Literal["", "skill", "rating"] = ""
    needs: Literal["", "latent", "power"] = ""
    innate: bool = True
    prices: Mapping[int, str] = field(default_factory=dict)  # those to pick from, each with what it means, if anything
    has_usual_price: bool = True  # False for a range, where no price goes without saying
    repeatable: bool = False
    price_in_words: str = ""
    all_three: int | None = None  # the price of every psionic skill together

    @property
    def is_flaw(self) -> bool:
        return self.points < 0

    @property
    def asks_for_note(self) -> bool:
        return self.repeatable or not self.has_usual_price

    @property
    def price_list(self) -> str:
        """Such as "Costs 5", "Gives 1 a rating" or "Gives 2, or 6 (permanent)"."""
        sizes = [abs(points) for points in self.prices]
        if self.price_in_words:
            price = self.price_in_words
        elif not self.prices:
            price = f"{abs(self.points)} a {self.per}" if self.per else str(abs(self.points))
        elif self.has_usual_price:
            price = ", or ".join(f"{abs(n)} ({means})" if means else str(abs(n)) for n, means in self.prices.items())
        else:
            price = f"{sizes[0]} to {sizes[-1]}"
        return f"{'Gives' if self.is_flaw else 'Costs'} {price}"

    def cost(self, count: int) -> int:
        """The price of so many skills or so high a Rating."""
        return self.all_three if self.all_three and count == 3 else self.points * count
