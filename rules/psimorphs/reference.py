"""The rules reference, in our own words, and the defaults that a GM can change."""

from rules.actions import MAX_TARGETS
from rules.game import Article, Setting
from rules.options import Choice, Flag, Number, Option
from rules.psimorphs.house import MAX_HP, MAX_LEVEL, Rules
from rules.psimorphs.sciences import DISCIPLINES, Discipline
from rules.results import Origin
from rules.values import slug

_BASICS: dict[str, list[tuple[Origin, str]]] = {
    "Using a science": [
        ("rule", "Roll d10s: your level, plus 3, 2, 1 or 0 by the rank of the science's source. A die scores on 4, 5, "
         "6 or 7 and up by the rank of its type. A 10 scores and is rolled again."),
        ("rule", "The target adds all, three quarters, half or none of its level to the difficulty, rounded up, by "
         "the rank of its defense against that source. Of several targets the hardest counts."),
        ("rule", "Points that reach the difficulty succeed, and each target takes that much damage."),
        ("ruling", "Casting a maintained science again on any of the same targets takes the place of the last cast."),
        ("default", "Conditions change the points, or a difficulty, by 99 at most."),
        ("ruling", "Everyone has an attack and a hindrance from each of the four sources."),
        ("default", "A bonus or penalty changes the points. A miss spends a use, and its share of damage is rounded "
         "down. A support or environmental science meets its listed difficulty alone."),
    ],
    "A round": [
        ("rule", "You have three actions. At most one is normal, and at least one is free."),
        ("default", "Ongoing damage falls as the maintainer's turn begins. Initiative is a Mobility check."),
    ],
    "Hit points": [
        ("default", "A psi morph has 20, and is down at 0. A rest brings them back. Lost max hp and daily uses "
         "return on a new day. The GM sets levels and inner strength pools."),
    ],
    "Insectobots": [
        ("rule", "They are built like psi morphs, with no inner strength. A soldier has a quarter to a half of the hit "
         "points. Semibosses and bosses have disciplines of their own."),
        ("ruling", "A boss may take a semiboss's disciplines too."),
    ],
}  # fmt: skip


def _discipline_parts(discipline: Discipline) -> list[tuple[Origin, str]]:
    if discipline.only_for != "semiboss":
        return [("rule", discipline.summary)]
    effect = discipline.but(only_for="anyone").summary
    return [("rule", f"{effect} For a semiboss."), ("ruling", "A boss may take it too.")]


def articles() -> list[Article]:
    passive = [d for d in DISCIPLINES.values() if not (d.battle or d.stance)]
    return [
        *(Article(slug(title), title, "Basics", parts) for title, parts in _BASICS.items()),
        *(Article(d.id, d.name, "Disciplines that are always on", _discipline_parts(d)) for d in passive),
    ]


def settings(rules: Rules) -> list[Setting]:
    def number(id: str, label: str, low: int, high: int, help: str = "") -> Number:
        return Number(id, label, low, high, default=getattr(rules, id), help=help)

    def choice(id: str, label: str, **choices: str) -> Choice:
        return Choice(id, label, choices, default=getattr(rules, id))

    unlimited = "Empty: no limit."
    groups: dict[str, list[Option]] = {
        "Characters": [
            number("hp", "A psi morph's hit points", 1, MAX_HP),
            number("max_level", "Highest level", 1, MAX_LEVEL, unlimited),
            number("max_sciences", "Most sciences beyond the eight", 0, 99, unlimited),
            number("max_disciplines", "Most disciplines", 0, 99, unlimited),
        ],
        "Standard sciences": [
            number("standard_difficulty", "Difficulty", 0, 99),
            choice("standard_action", "Action", normal="Normal", quick="Quick", free="Free"),
            number("standard_targets", "Targets", 1, MAX_TARGETS),
            number("standard_uses", "Uses a day", 1, 99, unlimited),
        ],
        "Rolls": [
            choice("bonuses_change", "A bonus or penalty changes", points="Success points", dice="The number of dice"),
            choice("miss_rounds", "A miss's share of damage is rounded", down="Down", up="Up"),
            choice(
                "ongoing_falls", "Ongoing damage falls on the turn of", maintainer="Its maintainer", target="Its target"
            ),
            number("check_scores_on", "An attribute check scores on", 2, 10),
            Flag("miss_spends_use", "A miss spends a use", default=rules.miss_spends_use),
            Flag(
                "support_meets_defense",
                "Support and environmental sciences meet defenses",
                default=rules.support_meets_defense,
            ),
        ],
    }
    return [Setting(group, option, "default") for group, options in groups.items() for option in options]
