"""The house rules that a GM can set."""

from rules.options import Choice, Flag, Number
from rules.reference import Setting
from rules.silhouette.house import MAX_POINTS, MAX_ROW, STYLES, TABLE_NAMES, TABLES, Rules
from rules.silhouette.reference.care import care_settings
from rules.silhouette.reference.cover_and_pace import moment_settings
from rules.silhouette.reference.moving import moving_settings
from rules.silhouette.reference.unknown_foes import span_settings
from rules.silhouette.reference.weapons import weapon_settings
from rules.silhouette.skills import SPECIALIZATIONS


def _harm_settings(rules: Rules) -> list[Setting]:
    figures = {
        "shock_flesh": "Electricity: a Flesh Wound if short by",
        "shock_deep": "Electricity: a Deep Wound if short by",
        "shock_death": "Electricity: Instant Death if short by",
        "object_scale": "Damage to an object is divided by",
        "fire_fades": "Intensity that a fire loses each round",
    }
    durations = {id: row.name for id, row in TABLES["duration"].items()}
    options = [
        *(Number(id, label, 1, MAX_ROW, default=getattr(rules, id)) for id, label in figures.items()),
        Choice("shock_stun", "A stun by electricity lasts", durations, default=rules.shock_stun),
    ]
    return [Setting("Electricity, fire and objects", option, "default") for option in options]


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
        *weapon_settings(rules),
        *moment_settings(rules.moment),
        *_harm_settings(rules),
        *care_settings(rules.care),
        *moving_settings(rules.movement),
        *span_settings(rules.foes),
        *(
            Setting(
                "Barred specializations",
                Flag(
                    f"barred.{id}",
                    power.name,
                    default=rules.barred.get(id),
                    help="Its author warns that it can wreck a plot." if id.endswith("cognition") else "",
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
