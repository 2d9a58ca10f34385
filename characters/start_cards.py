"""The cards of the guided start: one for each concept and background."""

from dataclasses import dataclass

from characters.action_looks import OWN_POWER, Look
from rules.presets import Preset

_LOOKS = {
    "telepath": Look("brain", "hue-telepathy"),
    "seer": Look("eye", "hue-sensitivity"),
    "kinetic": Look("move-3d", "hue-psychokinesis"),
    "soldier": Look("crosshair", "hue-weapon"),
    "scholar": Look("book-open", "hue-weapon"),
    "drifter": Look("footprints", "hue-weapon"),
    "blaster": Look("zap", "hue-psi-energy"),
    "mender": Look("dna", "hue-psi-cell"),
    "striker": Look("crosshair", "hue-spec-ops"),
    "scout": Look("binoculars", "hue-psi-atom"),
    "brawler": Look("hand-fist", "hue-psi-atom"),
    "tactician": Look("lightbulb", "hue-psi-atom"),
}


@dataclass(frozen=True)
class StartCard:
    """It serves as the label of a radio button."""

    name: str
    about: str
    look: Look

    def __str__(self) -> str:
        return f"{self.name}. {self.about}"


def preset_card(preset: Preset) -> StartCard:
    return StartCard(preset.name, preset.about, _LOOKS.get(preset.id, OWN_POWER))
