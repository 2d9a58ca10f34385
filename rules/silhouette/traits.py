"""The catalogue of psionic perks and flaws."""

from dataclasses import dataclass
from typing import Literal

POWER, LATENT, UNCONTROLLED = "psionic-power", "latent-psionic-power", "uncontrolled-psionics"
POSITIVE, NEGATIVE, NEUTRAL, SYNERGY = "positive-psyche", "negative-psyche", "neutral-mind", "psionic-synergy"
FEEDBACK, EXHAUSTION, OBVIOUS = "psionic-feedback", "psionic-exhaustion", "obvious-psionics"


@dataclass(frozen=True)
class TraitType:
    id: str
    name: str
    points: int  # negative for a flaw
    about: str
    per: Literal["", "skill", "rating"] = ""
    needs: Literal["", "latent", "power"] = ""
    innate: bool = True

    def cost(self, count: int) -> int:
        """The price of so many skills or so high a Rating."""
        return 8 if self.id == POWER and count == 3 else self.points * count


TRAITS = {
    trait.id: trait
    for trait in (
        TraitType(POWER, "Psionic Power", 3, "Opens a psionic skill to you. All three together cost 8.", "skill"),
        TraitType(LATENT, "Latent Psionic Power", 1, "A sleeping talent that XP can wake later.", "skill"),
        TraitType(POSITIVE, "Positive Psyche", 5, "Your PSY comes off pass-or-fail psionic thresholds.", "", "latent"),
        TraitType(NEGATIVE, "Negative Psyche", 5, "A PSY below 0 adds to Psychokinetic Strength.", "", "latent"),
        TraitType(NEUTRAL, "Neutral Mind", 10, "No Telepathy touches you, and you can have no psionics."),
        TraitType(SYNERGY, "Psionic Synergy", 2, "Use a power jointly with others who have this.", "", "power", False),
        TraitType(UNCONTROLLED, "Uncontrolled Psionics", -3, "Two levels lower when you will it.", "skill", "latent"),
        TraitType(FEEDBACK, "Psionic Feedback", -5, "Each psionic fumble gives you a Flesh Wound.", "", "power"),
        TraitType(EXHAUSTION, "Psionic Exhaustion", -4, "Each use costs a level until you rest.", "", "power"),
        TraitType(
            OBVIOUS, "Obvious Psionics", -1, "Onlookers add its Rating to spot what you are.", "rating", "latent"
        ),
    )
}
