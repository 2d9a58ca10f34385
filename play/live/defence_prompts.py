"""Asking a player how their character meets an attack."""

from dataclasses import dataclass
from uuid import UUID

from characters.models import Character
from play.rolling.defence_choices import DefenceChoice
from rules.defences import Defence
from rules.errors import RulesError
from rules.values import counted

_LUCK = {"reroll": "Lucky: reroll a fumble", "flip": "Lucky: turn a penalty"}


def read_defence(using: str, boost: str) -> Defence:
    """From the prompt's button and its radio."""
    if boost in _LUCK:
        return Defence.read({"using": using, "lucky": boost})
    try:
        return Defence.read({"using": using, "emergency_dice": boost or 0})
    except RulesError:
        raise RulesError("That defence is not on offer. Choose again.") from None


@dataclass(frozen=True)
class Boost:
    """Something that can be added to a defence, and the defences that it can be added to."""

    value: str
    label: str
    choices: list[DefenceChoice]


@dataclass(frozen=True)
class DefencePrompt:
    id: UUID
    defender: Character
    attacker: Character | None  # None where the viewer may not know
    text: str
    choices: list[DefenceChoice]
    can_cancel: bool
    template = "play/prompts/defence.html"

    @property
    def boosts(self) -> list[Boost]:
        """The first is to add nothing."""
        labels, grouped = {}, dict[str, list[DefenceChoice]]()
        for choice in self.choices:
            lucky, dice = choice.offer.defence.lucky, choice.offer.defence.emergency_dice
            value = lucky or str(dice)
            labels[value] = _LUCK.get(lucky) or (f"+{counted(dice, 'die', 'dice')}" if dice else "None")
            grouped.setdefault(value, []).append(choice)
        return [Boost(value, labels[value], grouped[value]) for value in sorted(grouped)]

    @property
    def boosts_label(self) -> str:
        has_dice = any(choice.offer.defence.emergency_dice for choice in self.choices)
        return "Emergency dice" if has_dice else "Luck"
