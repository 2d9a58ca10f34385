"""What cover, light, pace and aiming do to an attack. Every figure is a default."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.actions import Scene
from rules.options import Choice, Number
from rules.results import Term, nonzero
from rules.silhouette.house import MAX_MOMENT, Moment, Rules
from rules.silhouette.paces import PACES, RUNNING, SPRINTING, pace_of
from rules.silhouette.sheet import Sheet

# Each runs from the easiest for the attacker to the hardest.
COVER = Choice("cover", "Cover", {"none": "None", "light": "Light", "heavy": "Heavy"}, rare=True)
LIGHT = Choice(
    "light", "Light", {"good": "Good", "poor": "Poor", "dim": "Dim", "faint": "Faint", "none": "None"}, rare=True
)
TARGET_PACE = Choice("target_pace", "Target's pace", PACES, rare=True)
PACE = Choice("attacker_pace", "Attacker's pace", PACES, rare=True)
AIM = Number("aim", "Rounds of aiming", 0, MAX_MOMENT, default=0, rare=True)
OF_THE_TARGET = (COVER, LIGHT, TARGET_PACE)

_USUAL = Moment()


@dataclass(frozen=True)
class Evasion:
    """What makes a target harder to hit."""

    cover: tuple[Term, ...] = ()
    pace: tuple[Term, ...] = ()  # no help to one who cannot dodge

    @property
    def terms(self) -> tuple[Term, ...]:
        return self.cover + self.pace


def _term(rules: Rules, label: str, figure: str, sign: int) -> tuple[Term, ...]:
    """Nothing, for a row that has no figure, such as good light."""
    value = getattr(rules.moment, figure, 0)
    origin = "default" if value == getattr(_USUAL, figure, 0) else "house rule"
    return nonzero(Term(f"{label} ({origin})", sign * value))


def _at_most_running(pace: str) -> str:
    return RUNNING if pace == SPRINTING else pace


def evasion(scene: Scene[Sheet, Rules]) -> Evasion:
    cover, pace = scene[COVER.id], scene[TARGET_PACE.id]
    return Evasion(
        _term(scene.rules, f"{cover} cover", f"cover_{cover}", 1),
        _term(scene.rules, pace, f"target_{_at_most_running(pace)}", 1),
    )


def light_in_words(light: str) -> str:
    return "no light" if light == "none" else f"{light} light"


def light_terms(scene: Scene[Sheet, Rules]) -> tuple[Term, ...]:
    light = scene.options.get(LIGHT.id, LIGHT.default)
    return _term(scene.rules, light_in_words(light), f"light_{light}", -1)


def pace_terms(scene: Scene[Sheet, Rules]) -> tuple[Term, ...]:
    pace = scene[PACE.id]
    return _term(scene.rules, pace, f"attacker_{_at_most_running(pace)}", -1)


def aim_bonus(rules: Rules, rounds: int) -> int:
    return min(rounds * rules.moment.aim_per_round, rules.moment.aim_most)


def aim_terms(scene: Scene[Sheet, Rules]) -> tuple[Term, ...]:
    rounds = scene.options.get(AIM.id, 0)
    bonus = aim_bonus(scene.rules, rounds)
    origin = "default" if bonus == aim_bonus(Rules(), rounds) else "house rule"
    return nonzero(Term(f"aiming ({origin})", bonus))


def breaches_if_sprinting(scene: Scene[Sheet, Rules]) -> Iterator[str]:
    """A power takes no modifier for its user's pace, and so has no option for it."""
    if scene.options.get(PACE.id, pace_of(scene.actor)) == SPRINTING:
        yield f"{scene.actor.name} is sprinting, which allows no attack."
