"""Paces and a quake's area, in the rules reference and in the house rules."""

from rules.options import Number
from rules.reference import Paragraph, Setting, is_changed, paragraph
from rules.silhouette.house import MAX_ROW, MAX_SPRINT_M, SIXTHS, Movement

MOVING_TITLE = "Paces and areas"


def moving_paragraphs(movement: Movement) -> list[Paragraph]:
    return [
        paragraph(
            "default",
            f"A sprint covers {movement.sprint_m} + {movement.sprint_step_m} × (FIT + Athletics level) metres a "
            f"round, and allows no attack. Running covers {movement.running}/6 of that, jogging {movement.jogging}/6 "
            f"and walking {movement.walking}/6.",
            changed=is_changed(movement, "sprint_m", "sprint_step_m", "running", "jogging", "walking"),
        ),
        (
            "ruling",
            "Keeping still is the immobile stance, walking is a walk, and anything faster counts as combat. The pace "
            "of a move lasts until your next turn, and its stance until you change it.",
        ),
        paragraph(
            "default",
            f"For a quake's area, a cubic metre of earth weighs {movement.earth_tons_m3} tons. The area is a circle.",
            changed=is_changed(movement, "earth_tons_m3"),
        ),
    ]


def moving_settings(movement: Movement) -> list[Setting]:
    def setting(name: str, label: str, low: int, high: int) -> Setting:
        option = Number(f"movement.{name}", label, low, high, default=getattr(movement, name))
        return Setting(MOVING_TITLE, option, "default")

    return [
        setting("sprint_m", "A sprint, in metres a round", 1, MAX_SPRINT_M),
        setting("sprint_step_m", "Metres more for each point of FIT and Athletics", 0, MAX_ROW),
        setting("running", "Running, in sixths of a sprint", 1, SIXTHS),
        setting("jogging", "Jogging, in sixths of a sprint", 1, SIXTHS),
        setting("walking", "Walking, in sixths of a sprint", 1, SIXTHS),
        setting("earth_tons_m3", "Tons in a cubic metre of earth, for a quake", 1, MAX_ROW),
    ]
