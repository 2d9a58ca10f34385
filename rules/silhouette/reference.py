"""The rules reference, in our own words, and the house rules that a GM can set."""

from rules.game import Article, Setting
from rules.options import Choice, Flag, Number
from rules.results import Origin
from rules.silhouette.house import MAX_POINTS, MAX_ROW, STYLES, TABLE_NAMES, TABLES, Rules
from rules.silhouette.skills import SKILLS, SPECIALIZATIONS
from rules.silhouette.traits import TRAITS
from rules.values import slug

_BASICS: dict[str, list[tuple[Origin, str]]] = {
    "Rolling": [
        ("rule", "Roll a d6 for each level and keep the highest, then add the attribute and modifiers. "
         "Adventurous play adds 1 for each six after the first, and Cinematic play does so for fives too."),
        ("rule", "Unskilled, keep the lower of two dice. A result of 1 on the dice is a fumble."),
        ("rule", "The margin is your total less the threshold or the defence. Above 0 succeeds. "
         "At 0 it is a draw, which gets you nothing."),
        ("rule", "Up to five emergency dice can join a skilled roll. Each extra action in a round is −1."),
        ("ruling", "Complexity does not change a psionic roll."),
        ("default", "Initiative is a Combat Sense roll."),
    ],
    "Points": [
        ("rule", "An attribute costs (rating + 1)² character points, and gives them back below −1. A spare one "
         "becomes a skill point or an emergency die."),
        ("rule", "A skill costs its level² in skill points, Complexity above 1 its own square, "
         "and a specialization 5."),
        ("ruling", "Unspent points, and flaws above the advised cap, leave a sheet legal."),
    ],
    "Wounds": [
        ("rule", "Damage is margin × multiplier, and gives the worst wound whose threshold it reaches. "
         "A Flesh Wound is −1 on all rolls and a Deep Wound −2."),
        ("rule", "Physical penalties that reach System Shock leave you dying. Stun penalties that do so knock you out. "
         "Only the worse of the two sums counts on a roll."),
        ("ruling", "Damage to a vehicle counts a tenth, and gets through if it reaches the armor."),
    ],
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
        ("ruling", "Telepathy reaches one mind at a time, Mental Communication aside. A house rule allows more, each "
         "at +1 on the effect factor. That does not raise Mental Stun's multiplier."),
        ("ruling", "A target knows of the attempt only if it has Telepathy or takes damage, even too little to wound."),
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
    "Experience": [
        ("rule", "An attribute point costs 50 XP, three times at most. A level or Complexity costs the new value "
         "squared, and an emergency die 1. A Latent skill can become a Power."),
        ("default", "A specialization costs 5 XP. A perk, or being rid of a flaw, costs its points."),
    ],
}  # fmt: skip


def articles(rules: Rules) -> list[Article]:
    found = [Article(slug(title), title, "Basics", parts) for title, parts in _BASICS.items()]
    for table, rows in TABLES.items():
        parts: list[tuple[Origin, str]] = []
        for id, row in rows.items():
            value = rules.value(table, id)
            parts.append((row.origin, f"{row.name}: {row.value}" + f" (at this table, {value})" * (value != row.value)))
        found.append(Article(f"table-{table}", TABLE_NAMES[table], "Threshold tables", parts))
    for trait in TRAITS.values():
        price = f"{'Costs' if trait.points > 0 else 'Gives'} {abs(trait.points)}" + f" a {trait.per}" * bool(trait.per)
        found.append(Article(trait.id, trait.name, "Perks and flaws", [("rule", f"{trait.about} {price}.")]))
    for id, power in SPECIALIZATIONS.items():
        text = f"{SKILLS[power.skill].name}. {power.about}" + f" Needs {power.prerequisites}." * bool(power.needs)
        parts = [("rule", text)]
        if len(power.needs) > 1:
            ruling = f"It is bought with {power.prerequisites}. Each effect needs, and is capped by, its own science."
            parts = [("rule", f"{SKILLS[power.skill].name}. {power.about}"), ("ruling", ruling)]
        found.append(Article(f"about-{id}", power.name, "Specializations", parts))
    return found


def settings(rules: Rules) -> list[Setting]:
    def points(id: str, label: str, help: str) -> Number:
        return Number(id, label, 0, MAX_POINTS, default=getattr(rules, id), help=help)

    styles, group = {id: style.name for id, style in STYLES.items()}, "Style and budgets"
    return [
        Setting(group, Choice("style", "Style", styles, default=rules.style), "rule"),
        Setting(group, points("cp", "Character points", "Empty: as the style gives."), "rule"),
        Setting(group, points("sp", "Skill points", "Empty: as the style gives."), "rule"),
        Setting(group, points("flaw_cap", "Flaw cap", "Empty: the style's cap, as advice only."), "ruling"),
        Setting(group, points("specialization_xp", "XP for a specialization", ""), "default"),
        Setting(
            group, Flag("draws_succeed", "A draw with a fixed threshold succeeds", default=rules.draws_succeed), "rule"
        ),
        Setting(
            group,
            Flag(
                "several_minds",
                "Telepathy reaches several minds",
                default=rules.several_minds,
                help="Each mind after the first is +1 on the effect factor.",
            ),
            "ruling",
        ),
        *(
            Setting(
                "Barred specializations",
                Flag(
                    f"barred.{id}",
                    power.name,
                    default=rules.barred.get(id),
                    help="Its author warns that it can wreck a plot." * id.endswith("cognition"),
                ),
                "rule",
            )
            for id, power in SPECIALIZATIONS.items()
        ),
        *(
            Setting(
                TABLE_NAMES[table],
                Number(f"tables.{table}.{id}", row.name, 0, MAX_ROW, default=rules.value(table, id)),
                row.origin,
            )
            for table, rows in TABLES.items()
            for id, row in rows.items()
        ),
    ]
