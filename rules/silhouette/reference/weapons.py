"""The reference's articles on weapons and armor, and the house rules that change them."""

from rules.options import Flag, Number
from rules.reference import HOUSE_RULE, Article, Paragraph, Setting, is_changed, paragraph
from rules.silhouette.gear.armory import ARMOR, WEAPONS, ArmorStats, WeaponStats
from rules.silhouette.house import MAX_BURST_SHOTS, MAX_POINT_BLANK_M, Rules
from rules.silhouette.skills import SKILLS
from rules.values import counted, signed, slug

GROUP = "Weapons and armor"


def weapon_settings(rules: Rules) -> list[Setting]:
    def flag(id: str, label: str, help: str = "") -> Flag:
        return Flag(id, label, default=getattr(rules, id), help=help)

    def number(id: str, label: str, low: int, high: int) -> Number:
        return Number(id, label, low, high, default=getattr(rules, id))

    return [
        Setting(GROUP, flag("count_shots", "Count shots", "Without this, no weapon runs out."), "rule"),
        Setting(GROUP, flag("reload_takes_action", "A reload takes an action"), "default"),
        Setting(GROUP, flag("bows_reload", "Bows need a reload after each shot"), "default"),
        Setting(GROUP, flag("armor_penalties", "Heavy armor lowers weapon attacks and Defense"), "default"),
        Setting(GROUP, number("burst_shots", "Shots for each point of a burst", 1, MAX_BURST_SHOTS), "rule"),
        Setting(
            GROUP, number("weapon_point_blank_m", "A weapon's point blank, in metres", 0, MAX_POINT_BLANK_M), "default"
        ),
    ]


def _attacking(rules: Rules) -> list[Paragraph]:
    point_blank = f"Point blank, at +1, ends at {rules.weapon_point_blank_m} m."
    burst = (
        f"A burst adds up to the rate of fire to the multiplier. Each point takes {counted(rules.burst_shots, 'shot')}."
    )
    return [
        ("rule", "Roll the weapon's skill with its usual attribute, plus accuracy and range, against the target's "
         "defence. Damage is margin × the multiplier."),
        ("rule", "Short range, at 0, ends at the base range. Medium (−1) ends at twice that, long (−2) at four times "
         "and extreme (−3) at eight times. Past that there is no shot."),
        paragraph("default", point_blank, changed=is_changed(rules, "weapon_point_blank_m")),
        paragraph("rule", burst, changed=is_changed(rules, "burst_shots")),
        ("ruling", "With no distance given, the shot is at short range. Bursts follow the earlier edition."),
    ]  # fmt: skip


def _shots(rules: Rules) -> list[Paragraph]:
    if not rules.count_shots:
        return [(HOUSE_RULE, "This table counts no shots, so no weapon needs a reload.")]
    action = "A reload takes an action." if rules.reload_takes_action else "A reload takes no action."
    bows = "A bow needs a reload after each shot." if rules.bows_reload else "A bow needs no reload."
    return [
        ("rule", "An attack takes one shot, hit or miss, and a burst takes more. An empty weapon cannot fire."),
        paragraph("default", action, changed=is_changed(rules, "reload_takes_action")),
        paragraph("default", bows, changed=is_changed(rules, "bows_reload")),
        ("ruling", "A reload fills the weapon. Spare ammunition is not counted, and several of one weapon share "
         "one count."),
    ]  # fmt: skip


def _wearing(rules: Rules) -> list[Paragraph]:
    penalty: Paragraph = (HOUSE_RULE, "Armor gives no penalty at this table.")
    if rules.armor_penalties:
        penalty = (
            "default",
            "Heavy armor's penalty comes off its wearer's weapon attacks and Defense. Of several pieces, the worst "
            "penalty counts. Powers and bare hands are spared.",
        )
    return [("ruling", "Of what is worn only the best armor counts, on top of the sheet's own."), penalty]


def weapon_figures(weapon: WeaponStats) -> str:
    if weapon.is_close:
        figures = [f"adds {weapon.multiplier} to armed damage"]
    else:
        figures = [f"×{weapon.multiplier}", f"base range {weapon.base_range_m} m"]
    if weapon.shots:
        figures.append(counted(weapon.shots, "shot"))
    if weapon.accuracy:
        figures.append(f"accuracy {signed(weapon.accuracy)}")
    if weapon.rate_of_fire:
        figures.append(f"rate of fire {weapon.rate_of_fire}")
    if weapon.shock:
        figures.append(f"and a hit is also stunning electricity of Intensity {weapon.shock}")
    return ", ".join(figures)


def armor_figures(armor: ArmorStats) -> str:
    return str(armor.armor) + (f", penalty {signed(-armor.penalty)}" if armor.penalty else "")


def _weapon_row(weapon: WeaponStats) -> Paragraph:
    return "rule", f"{weapon.name}: {weapon_figures(weapon)}"


def _armor_row(armor: ArmorStats) -> Paragraph:
    return "rule", f"{armor.name}: {armor_figures(armor)}"


def weapon_articles(rules: Rules) -> list[Article]:
    articles: dict[str, list[Paragraph]] = {
        "Attacking with a weapon": _attacking(rules),
        "Close weapons": [
            ("rule", "A Melee weapon adds to its wielder's armed damage. Its accuracy counts, and range does not."),
            ("ruling", "A custom weapon for Hand-to-Hand adds to unarmed damage in the same way."),
        ],
        "Shots and reloading": _shots(rules),
        "Wearing armor": _wearing(rules),
        "Armor table": [_armor_row(armor) for armor in ARMOR.values()],
    }
    for weapon in WEAPONS.values():
        articles.setdefault(f"Weapon table: {SKILLS[weapon.skill].name}", []).append(_weapon_row(weapon))
    return [Article(slug(title), title, GROUP, parts) for title, parts in articles.items()]
