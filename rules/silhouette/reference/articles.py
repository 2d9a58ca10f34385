"""The rules reference, in our own words, as they stand at one table."""

from dataclasses import replace

from rules.reference import HOUSE_RULE, Article, Paragraph, is_changed, paragraph
from rules.silhouette.house import BUDGETS, STYLES, TABLE_NAMES, TABLES, Rules
from rules.silhouette.reference.care import CARE_TITLE, care_paragraphs
from rules.silhouette.reference.cover_and_pace import moment_articles
from rules.silhouette.reference.harm import harm_articles
from rules.silhouette.reference.moving import MOVING_TITLE, moving_paragraphs
from rules.silhouette.reference.traits import trait_articles
from rules.silhouette.reference.unknown_foes import span_paragraphs
from rules.silhouette.reference.weapons import weapon_articles
from rules.silhouette.skills import ATTRIBUTES, SKILLS, SPECIALIZATIONS, Specialization
from rules.unknown_foes import SPAN_TITLE
from rules.values import slug

_HIGH_DICE = {
    "gritty": "further sixes add nothing",
    "adventurous": "each six after the first adds 1",
    "cinematic": "each six after the first adds 1, and so does each five after the first",
}
_BARRED: Paragraph = (HOUSE_RULE, "It is barred at this table.")

_DEFENCES: list[Paragraph] = [
    ("rule", "Danger Sense can stand in for Defense. So can a teleport or a wall of earth, or a telekinetic catch of "
     "something thrown. Each of those three is a use of its power."),
    ("ruling", "Unless its player is asked, a character meets an attack with the best defence that costs nothing."),
    ("ruling", "A power that does not go off leaves a defence of 0. That is a fumbled teleport, or a wall whose first "
     "roll misses its threshold."),
    ("ruling", "A wall thrown up on the spot is 10 tons of packed dirt. For another material, ready it beforehand."),
    ("ruling", "Surprise lowers a power's roll as it does Defense, unless you maintain Danger Sense."),
]  # fmt: skip

_THE_BODY: dict[str, list[Paragraph]] = {
    "Strength, Health and Stamina": [
        ("rule", "These secondary traits are worked out from the attributes."),
        ("rule", "Strength (STR) is (BLD + FIT) / 2, rounded toward zero."),
        ("rule", "Health (HEA) is (FIT + PSY + WIL) / 3, rounded to the nearest."),
        ("rule", "Stamina (STA) is 25 + 5 × (BLD + HEA), and at least 1."),
        ("rule", "Unarmed damage is 3 + STR + BLD + your Hand-to-Hand level, and at least 1. Armed damage is the same "
         "with Melee."),
    ],
    "Wound thresholds and armor": [
        ("rule", "A Flesh Wound takes damage of half your Stamina, rounded up. A Deep Wound takes your Stamina, and "
         "Instant Death twice it. At Stamina 25 that is 13, 25 and 50."),
        ("rule", "Armor adds to each threshold, against everything but Mental Stun and electricity."),
    ],
    "Wounds": [
        ("rule", "Damage is margin × multiplier, and gives the worst wound whose threshold it reaches. "
         "A Flesh Wound is −1 on all rolls and a Deep Wound −2, defence included."),
    ],
    "System Shock, dying and stun": [
        ("rule", "System Shock is 5 + Health, and at least 1."),
        ("rule", "Physical penalties that reach System Shock leave you dying. Stun penalties that do so knock you "
         "unconscious. Only the worse of the two sums counts on a roll."),
        ("ruling", "A stun lasts for its duration. Its Instant Death leaves you unconscious for as long."),
    ],
}  # fmt: skip

_PSIONICS: dict[str, list[Paragraph]] = {
    "Level applied": [
        ("rule", "A power needs its specialization, whose +1 is on every roll."),
        ("ruling", "Take Exhaustion and Uncontrolled off the skill, then cap it by the prerequisite skill. At 0 you "
         "are unskilled, and below 0 you cannot try. Sensitivity has no cap."),
        ("ruling", "A Latent or barred power can be used only if the GM waves it through."),
        ("ruling", "Where an effect names a field, you need that field or the skill with no field given."),
        ("ruling", "A power with a duration above a moment stays active for that long, or until you let it go. "
         "Using it again on any of the same targets replaces it. Going down ends them all."),
    ],
    "Thresholds": [
        ("rule", "Take the highest factor, and add 1 for each other factor within 2 of it."),
        ("ruling", "Sensitivity and Telepathy share one table of durations."),
        ("ruling", "Positive Psyche lowers only a threshold that is simply passed or failed, and not below 0."),
    ],
    "Resisting Telepathy": [
        ("rule", "After the threshold comes a fresh roll, which Willpower or Telepathy resists."),
        ("ruling", "A target knows of the attempt only if it has Telepathy or takes damage, even too little to wound."),
        ("ruling", "An attempt that misses its own threshold reaches no mind, so nobody notices it."),
        ("ruling", "The target uses whichever has the better average. Only its player or the GM can call it willing."),
        ("ruling", "Against a Neutral Mind the dice are thrown as usual, so that it looks like being resisted."),
    ],
    "Psychokinetic Strength and range": [
        ("rule", "Strength is WIL + level + 3. Base range is 5 × Strength metres. Within 10 m is +1; the bands after "
         "that end at 1, 2, 4 and 8 × base range, at 0, −1, −2 and −3."),
        ("rule", "A person opposes with Defense, a vehicle with its driver's Pilot, and a still thing with its Size."),
        ("ruling", "Someone dead or unconscious defends with 0. A vehicle that is shut down, or whose driver is out, "
         "is a still thing. Insulation and the like count all the same."),
        ("ruling", "The level applied counts toward Strength, which is at least 1."),
    ],
    "ESPer boosters": [
        ("rule", "A vehicle buys a booster for each skill, at 3 × its Rating. It multiplies Sensitivity range and "
         "Psychokinetic Strength, and adds a fifth of its Rating to Sensitivity and Telepathy rolls."),
        ("ruling", "The fifth is rounded down. The Rating also multiplies fixed volumes and tons. A booster "
         "never raises a threshold: of the range rows that now reach far enough, the cheapest counts."),
    ],
    "Maintaining powers": [
        ("rule", "Each psionic skill can hold as many active powers as its Complexity. Walking or out of combat that "
         "is 1 more, and immobile 2 more."),
    ],
    "Older names": [
        ("ruling", "The psionics text is from an earlier edition. Its Dodge is Defense, its Piloting and Driving are "
         "Pilot, and its Light Wound is a Flesh Wound. Physical Sciences is Natural Sciences, and Psychology is Social "
         "Sciences. Computer, Electronics and Mechanics are Technical Sciences. Human Perception is Notice with PSY, "
         "and Mind Scan is Mind Reading."),
    ],
}  # fmt: skip


def _rolling(rules: Rules) -> dict[str, list[Paragraph]]:
    high_dice = f"In {STYLES[rules.style].name} play {_HIGH_DICE[rules.style]}."
    draw: Paragraph = ("rule", "A margin of 0 is a draw, or tie, which gets you nothing.")
    if rules.draws_succeed:
        draw = (HOUSE_RULE, "A margin of 0 succeeds against a fixed threshold. Against a roll it is a draw, or tie.")
    return {
        "Rolling": [
            ("rule", "Roll a d6 for each level and keep the highest, then add the attribute and modifiers. A total is "
             "never below 0."),
            paragraph("rule", high_dice, changed=is_changed(rules, "style")),
            ("rule", "Unskilled, keep the lower of two dice. A result of 1 on the dice is a fumble."),
            ("rule", "An attribute or Health test is two dice, read as for level 2."),
            ("rule", "The margin is your total less the threshold or the defence. Above 0 succeeds."),
            draw,
            ("rule", "Up to five emergency dice can join a skilled roll, and are then used up."),
            ("ruling", "Complexity does not change a psionic roll."),
        ],
        "Combat": [
            ("rule", "A round is 6 seconds. Each extra action in it is −1."),
            ("default", "Initiative, which sets the order of turns, is a Combat Sense roll."),
            ("rule", "A person's defence against an attack is Defense + AGI."),
            ("rule", "Range is +1 at point blank, 0 at short, −1 at medium, −2 at long and −3 at extreme. A skirmish "
             "hex is 10 metres, and a tactical hex 50."),
        ],
        "Choosing a defence": _DEFENCES,
    }  # fmt: skip


def _budgets(rules: Rules) -> list[Paragraph]:
    style = STYLES[rules.style]
    parts = [paragraph("rule", f"These are for the {style.name} style.", changed=is_changed(rules, "style"))]
    for id, name in BUDGETS.items():
        cp, sp = rules.budget(id)
        text = f"{name}: {cp} character points (CP) and {sp} skill points (SP)."
        parts.append(paragraph("rule", text, changed=(cp, sp) != Rules(style=rules.style).budget(id)))
    if rules.flaw_cap is None:
        parts.append(("ruling", f"The advised cap on flaws is {style.flaw_cap} points. More leaves a sheet legal."))
    else:
        parts.append((HOUSE_RULE, f"The cap on flaws is {rules.flaw_cap} points. More makes a sheet illegal."))
    return parts


def _style(id: str) -> Paragraph:
    style = STYLES[id]
    budgets = ", ".join(f"{cp} CP and {sp} SP" for cp, sp in zip(style.cp, style.sp, strict=True))
    return "rule", f"{style.name}: {_HIGH_DICE[id]}. Ordinary, player and major characters have {budgets}."


def _skills_of(attribute: str) -> list[Paragraph]:
    names = ", ".join(skill.name for skill in SKILLS.values() if skill.attribute == attribute)
    return [("rule", f"{ATTRIBUTES[attribute]} ({attribute}): {names}.")] if names else []


def _building(rules: Rules) -> dict[str, list[Paragraph]]:
    attributes = ", ".join(f"{name} ({id})" for id, name in ATTRIBUTES.items())
    specialization = f"A specialization costs {rules.specialization_xp} XP."
    return {
        "Budgets": _budgets(rules),
        "Styles of play": [_style(id) for id in STYLES],
        "Attributes": [("rule", f"{attributes}."), ("rule", "Each runs from −3 to +3, and Build from −5 to +5.")],
        "Points": [
            ("rule", "An attribute costs (rating + 1)² character points, and gives them back below −1. A spare one "
             "becomes a skill point or an emergency die."),
            ("rule", "A skill costs its level² in skill points, Complexity above 1 its own square, "
             "and a specialization 5. Perks cost skill points, and flaws give them."),
            ("ruling", "Unspent points leave a sheet legal."),
        ],
        "Skills": [
            ("rule", "Levels run to 10 and Complexity to 5. A specialization adds 1, and only one counts on a roll. "
             "Medicine and the three Sciences need one to pass 3. Each skill has a usual attribute:"),
            *(part for attribute in ATTRIBUTES for part in _skills_of(attribute)),
        ],
        "Experience": [
            ("rule", "An attribute point costs 50 XP, three times at most. A level or Complexity costs the new value "
             "squared, and an emergency die 1. A Latent skill can become a Power."),
            paragraph("default", specialization, changed=is_changed(rules, "specialization_xp")),
            ("default", "A perk, or being rid of a flaw, costs its points."),
        ],
    }  # fmt: skip


def _psionics(rules: Rules) -> dict[str, list[Paragraph]]:
    minds: Paragraph = ("ruling", "Telepathy reaches one mind at a time, Mental Communication aside.")
    if rules.several_minds:
        minds = (HOUSE_RULE, "Telepathy reaches several minds, each after the first at +1 on the effect factor. That "
                 "does not raise Mental Stun's multiplier.")  # fmt: skip
    return _PSIONICS | {"Resisting Telepathy": [*_PSIONICS["Resisting Telepathy"], minds]}


def _table(rules: Rules, table: str) -> Article:
    parts = []
    for id, row in TABLES[table].items():
        value = rules.value(table, id)
        text = f"{row.name}: {value}" if value == row.value else f"{row.name}: {value}, in place of {row.value}"
        parts.append(paragraph(row.origin, text, changed=value != row.value))
    return Article(f"table-{table}", TABLE_NAMES[table], "Threshold tables", parts)


def _specialization(rules: Rules, id: str, power: Specialization) -> Article:
    about = f"{SKILLS[power.skill].name}. {power.about}"
    parts: list[Paragraph]
    if len(power.needs) > 1:
        ruling = f"It is bought with {power.prerequisites}. Each effect needs, and is capped by, its own science."
        parts = [("rule", about), ("ruling", ruling)]
    else:
        parts = [("rule", f"{about} Needs {power.prerequisites}." if power.needs else about)]
    if rules.barred.get(id):
        parts.append(_BARRED)
    return Article(f"about-{id}", power.name, "Specializations", parts)


def _marked_if_barred(rules: Rules, of_action: Article) -> Article:
    """A power's id begins with that of its specialization."""
    if rules.barred.get(of_action.id.partition(".")[0]):
        return replace(of_action, parts=[*of_action.parts, _BARRED])
    return of_action


def articles(rules: Rules, of_actions: list[Article]) -> list[Article]:
    basics = {
        "Basics": _rolling(rules)
        | _THE_BODY
        | {CARE_TITLE: care_paragraphs(rules.care), MOVING_TITLE: moving_paragraphs(rules.movement)}
        | {SPAN_TITLE: span_paragraphs(rules.foes)},
        "Building a character": _building(rules),
        "Psionics": _psionics(rules),
    }
    return [
        *(Article(slug(title), title, group, parts) for group in basics for title, parts in basics[group].items()),
        *harm_articles(rules),
        *(_table(rules, table) for table in TABLES),
        *trait_articles(),
        *(_specialization(rules, id, power) for id, power in SPECIALIZATIONS.items()),
        *weapon_articles(rules),
        *moment_articles(rules),
        *(_marked_if_barred(rules, article) for article in of_actions),
    ]
