"""The rules reference, in our own words, and the defaults that a GM can change."""

from dataclasses import replace

from rules.actions import MAX_TARGETS
from rules.options import Choice, Flag, Number, Option
from rules.psimorphs.checks import ATTRIBUTE_CHECK
from rules.psimorphs.house import MAX_HP, MAX_LEVEL, MAX_PICKS, Rules
from rules.psimorphs.rankings import RANKINGS, STRENGTHS
from rules.psimorphs.sciences import DISCIPLINES, STANDARD, Discipline, Science
from rules.reference import HOUSE_RULE, Article, Paragraph, Setting, is_changed, paragraph
from rules.unknown_foes import SPAN_TITLE
from rules.values import counted, slug


def _default(rules: Rules, setting: str, text: str) -> Paragraph:
    return paragraph("default", text, changed=is_changed(rules, setting))


def _limit(most: int | None) -> str:
    return "has no limit" if most is None else f"is at most {most}"


def _check_target(rules: Rules) -> Paragraph:
    text = (
        f"Roll your level + 3, 2, 1 or 0 dice by the attribute's rank. Each scores on {rules.check_scores_on} or more."
    )
    return _default(rules, "check_scores_on", text)


def _basics(rules: Rules) -> dict[str, list[Paragraph]]:
    bonuses_change = "number of dice" if rules.bonuses_change == "dice" else "success points"
    miss = "spends a use" if rules.miss_spends_use else "spends no use"
    support = "the target's defense too" if rules.support_meets_defense else "its listed difficulty alone"
    uses = f"{counted(rules.standard_uses, 'use')} a day" if rules.standard_uses else "no daily limit"
    new_disciplines = counted(rules.disciplines_per_level, "new discipline")
    return {
        "Building a character": [
            ("rule", "A character has a level, hit points and five rankings. Each ranking puts four things in order: "
             "primary, secondary, tertiary and lowest. There is no budget of points."),
            *(("rule", f"{name}: {', '.join(items.values())}.") for name, items in RANKINGS.values()),
            _default(rules, "max_level", f"A psi morph's level {_limit(rules.max_level)}. At a table the GM sets it."),
            _default(rules, "max_sciences", f"The number of sciences beyond the eight {_limit(rules.max_sciences)}."),
            _default(rules, "max_disciplines", f"The number of disciplines {_limit(rules.max_disciplines)}."),
        ],
        "Going up a level": [
            ("rule", "A level adds a die to every science, and raises your defenses by their ranks."),
            ("default", "The GM says when, and may change what follows for any one level."),
            _default(rules, "hp_per_level", f"A level adds {counted(rules.hp_per_level, 'hit point')}."),
            _default(rules, "sciences_per_level", f"You pick {counted(rules.sciences_per_level, 'new science')}."),
            _default(rules, "disciplines_per_level", f"You pick {new_disciplines}."),
        ],
        "Your own words": [
            ("rule", "Describe each science as you like, in keeping with what it does. That changes no number."),
        ],
        "Using a science": [
            ("rule", "Roll d10s: your level, plus 3, 2, 1 or 0 by the rank of the science's source. A die scores on 4, "
             "5, 6 or 7 and up by the rank of its type. A 10 scores and explodes: it is rolled again."),
            ("rule", "Success points that reach the difficulty succeed, and each target takes that much damage. "
             "Hindrances do damage too."),
            ("default", "Conditions change the points, or a difficulty, by 99 at most."),
            _default(rules, "bonuses_change", f"A bonus or penalty changes the {bonuses_change}."),
            _default(rules, "miss_spends_use", f"A miss {miss}."),
            _default(rules, "miss_rounds", f"A miss's share of damage is rounded {rules.miss_rounds}."),
            _default(rules, "support_meets_defense", f"A support or environmental science meets {support}."),
        ],
        "Defenses and difficulty": [
            ("rule", "The target adds all, three quarters, half or none of its level to the difficulty, rounded up, by "
             "the rank of its defense against that source. Of several targets the hardest counts."),
        ],
        SPAN_TITLE: [
            _default(rules, "foe_levels", "Against a closed sheet, a chance is a range that covers any foe of up to "
                     f"{counted(rules.foe_levels, 'level')} above you, with its defenses in any order."),
            ("ruling", "A hit that you see shows that the difficulty for that source is at most its points, and a miss "
             "against that foe alone shows that it is more. A roll that contradicts the rest starts the range afresh."),
        ],
        "The eight standard sciences": [
            ("ruling", "Everyone has an attack and a hindrance from each of the four sources."),
            _default(rules, "standard_action", f"Each is a {rules.standard_action} action."),
            _default(rules, "standard_difficulty", f"Each has difficulty {rules.standard_difficulty}."),
            _default(rules, "standard_targets", f"Each takes up to {counted(rules.standard_targets, 'target')}."),
            _default(rules, "standard_uses", f"Each has {uses}."),
        ],
        "Maintained sciences": [
            ("ruling", "Casting a maintained science again on any of the same targets takes the place of the last "
             "cast. Going down ends them all."),
            _default(rules, "ongoing_falls", f"Ongoing damage falls as the {rules.ongoing_falls}'s turn begins."),
        ],
        "Attribute checks": [_check_target(rules)],
        "A round": [
            ("rule", "In combat you have three actions a turn: normal, quick or free. At most one is normal, and at "
             "least one is free."),
            ("default", "Initiative is a Mobility check."),
        ],
        "Hit points": [
            _default(rules, "hp", f"A psi morph has {rules.hp} hit points (hp), and is down at 0."),
            ("default", "A rest heals them. Lost max hp and daily uses return on a new day."),
        ],
        "Inner strength pools": [
            ("rule", f"Each of {', '.join(STRENGTHS.values())} is a pool of points."),
            ("default", "The GM sets each pool's size, and says what its points buy."),
        ],
        "Insectobots": [
            ("rule", "They are built like psi morphs, with no inner strength. A soldier has a quarter to a half of the "
             "hit points. Semibosses and bosses have disciplines of their own."),
            ("ruling", "A boss may take a semiboss's disciplines too."),
        ],
    }  # fmt: skip


def _discipline_parts(discipline: Discipline) -> list[Paragraph]:
    if discipline.only_for != "semiboss":
        return [("rule", discipline.summary)]
    effect = discipline.but(only_for="anyone").summary
    return [("rule", f"{effect} For a semiboss."), ("ruling", "A boss may take it too.")]


def _under_house_rules(article: Article, rules: Rules) -> Article:
    """An action's article, whose own words know only our defaults."""
    stated = [part for part in article.parts if part[0] != "default"]
    if article.id == ATTRIBUTE_CHECK.id:
        return replace(article, parts=[*stated, _check_target(rules)])
    standard = ("standard_action", "standard_difficulty", "standard_targets", "standard_uses")
    if article.id in STANDARD and is_changed(rules, *standard):
        return replace(article, parts=[*stated, (HOUSE_RULE, "Its action, difficulty, targets and uses are the GM's.")])
    return article


def articles(rules: Rules, of_actions: list[Article]) -> list[Article]:
    passive = [d for d in DISCIPLINES.values() if not (d.battle or d.stance)]
    return [
        *(Article(slug(title), title, "Basics", parts) for title, parts in _basics(rules).items()),
        *(Article(d.id, d.name, "Disciplines that are always on", _discipline_parts(d)) for d in passive),
        *(_under_house_rules(article, rules) for article in of_actions),
    ]


def custom_article(ability: Science | Discipline) -> Article:
    group = "Custom sciences" if isinstance(ability, Science) else "Custom disciplines"
    texts = filter(None, [ability.description, ability.summary])
    return Article(ability.id, ability.name, group, [("rule", text) for text in texts])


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
        "Each new level": [
            number("hp_per_level", "Hit points gained", 0, MAX_HP),
            number("sciences_per_level", "New sciences to pick", 0, MAX_PICKS),
            number("disciplines_per_level", "New disciplines to pick", 0, MAX_PICKS),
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
        SPAN_TITLE: [number("foe_levels", "Most levels that it may be above the roller", 0, MAX_LEVEL)],
    }
    return [Setting(group, option, "default") for group, options in groups.items() for option in options]
