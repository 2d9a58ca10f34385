"""What the API says of an attack that waits for a defence, and what it takes as the answer."""

from typing import Self
from uuid import UUID

from pydantic import Field

from play.live.defence_prompts import DefencePrompt
from rules.defences import Defence
from rules.dice import MAX_FACES
from rules.values import Value


class DefenceOnOffer(Value):
    defence: Defence
    name: str
    summary: str
    cost: str
    average: str = Field(description="An exact fraction.")
    chance: str | None = Field(description="That the attack fails. Null if the attacker's sheet is closed to you.")


class WaitingDefence(Value):
    attack: UUID
    character: UUID
    text: str
    choices: list[DefenceOnOffer] = Field(description="The best first.")

    @classmethod
    def of(cls, prompt: DefencePrompt) -> Self:
        choices = [
            DefenceOnOffer(
                defence=choice.offer.defence,
                name=choice.offer.name,
                summary=choice.offer.summary,
                cost=choice.offer.cost,
                average=str(choice.offer.average),
                chance=None if choice.chance is None else str(choice.chance),
            )
            for choice in prompt.choices
        ]
        return cls(attack=prompt.id, character=prompt.defender.pk, text=prompt.text, choices=choices)


class ChosenDefence(Value):
    attack: UUID
    character: UUID
    defence: Defence = Defence()
    dice: tuple[int, ...] = Field(default=(), max_length=MAX_FACES, description="The faces of physical dice.")
