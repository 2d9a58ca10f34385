"""The reference's articles on distance, cover, light, pace and aiming, and the house rules that change them."""

from rules.options import Number
from rules.places import WITHIN_PLACE_M
from rules.reference import Article, Paragraph, Setting, is_changed, paragraph
from rules.silhouette.actions.aiming import ARTICLE as AIMING_ARTICLE
from rules.silhouette.house import MAX_MOMENT, MAX_REACH_M, MAX_SIGHT_M, Moment, Rules
from rules.values import signed

GROUP = "Distance, cover, light and pace"
_MODIFIERS = {
    "cover_light": "Light cover adds to Defense",
    "cover_heavy": "Heavy cover adds to Defense",
    "light_poor": "Poor light takes from an attack",
    "light_dim": "Dim light takes from an attack",
    "light_faint": "Faint light takes from an attack",
    "light_none": "No light takes from an attack",
    "attacker_walking": "Walking takes from a weapon attack",
    "attacker_jogging": "Jogging takes from a weapon attack",
    "attacker_running": "Running takes from a weapon attack",
    "target_jogging": "Jogging adds to Defense",
    "target_running": "Running adds to Defense",
    "aim_per_round": "A round of aiming adds",
    "aim_most": "Aiming adds at most",
}


def moment_settings(moment: Moment) -> list[Setting]:
    def number(id: str, label: str, low: int, high: int) -> Setting:
        return Setting(GROUP, Number(f"moment.{id}", label, low, high, default=getattr(moment, id)), "default")

    return [
        *(number(id, label, 0, MAX_MOMENT) for id, label in _MODIFIERS.items()),
        number("reach_m", "Reach of Melee and touch, in metres", WITHIN_PLACE_M, MAX_REACH_M),
        number("sight_m", "A telepath sees a target within, in metres", WITHIN_PLACE_M, MAX_SIGHT_M),
    ]


def moment_articles(rules: Rules) -> list[Article]:
    moment = rules.moment

    def stating(text: str, *figures: str, sign: int = 0) -> Paragraph:
        values = [getattr(moment, figure) for figure in figures]
        shown = (signed(sign * value) if sign else f"{value:,}" for value in values)
        return paragraph("default", text.format(*shown), changed=is_changed(moment, *figures))

    distance: list[Paragraph] = [
        ("ruling", "Where both have a place, the plan gives the distance. It sets the band of a weapon or of "
         "Psychokinesis, and Sensitivity's range row. The GM can change it for one roll."),
        stating("Melee, first aid and touch reach {} m.", "reach_m"),
        stating("Beyond touch, Telepathy's range is guessed to be sight, up to {} m. Farther off or in no light it is "
                "a known location, or an aided sense for a telepath who keeps up Clairsentience.", "sight_m"),
        ("ruling", "One roll at several targets goes by the farthest, the worst light, the best cover and the "
         "fastest pace among them."),
    ]  # fmt: skip
    cover_and_light: list[Paragraph] = [
        stating("Light cover is {} on Defense, and heavy cover {}.", "cover_light", "cover_heavy", sign=1),
        stating("An attack on a target in poor light is at {}, in dim light {}, in faint light {} and in none {}.",
                "light_poor", "light_dim", "light_faint", "light_none", sign=-1),
        ("ruling", "Both count against weapons, fists and Psychokinesis that can be dodged, and neither against "
         "Telepathy. Cover helps whatever stands in for Defense, but not a Health test."),
        ("ruling", "Between places there is no cover, and the light is that of the nearest place."),
    ]  # fmt: skip
    pace: list[Paragraph] = [
        stating("A weapon attack is at {} while walking, {} while jogging and {} while running.",
                "attacker_walking", "attacker_jogging", "attacker_running", sign=-1),
        stating("A target's Defense is at {} while jogging and {} while running or sprinting.",
                "target_jogging", "target_running", sign=1),
        ("default", "A sprint allows no attack."),
    ]  # fmt: skip
    aiming: list[Paragraph] = [
        stating("Each round of aiming is {} on the next shot, up to {}. Moving or attacking loses it.",
                "aim_per_round", "aim_most", sign=1),
        ("ruling", "It takes an action, once a round, and helps any ranged weapon against any target."),
    ]  # fmt: skip
    return [
        Article("distance", "Distance", GROUP, distance),
        Article("cover-and-light", "Cover and light", GROUP, cover_and_light),
        Article("attacking-on-the-move", "Attacking on the move", GROUP, pace),
        Article(AIMING_ARTICLE, "Aiming", GROUP, aiming),
    ]
