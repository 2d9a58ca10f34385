"""First aid and healing, in the rules reference and in the house rules."""

from rules.options import Number
from rules.reference import Paragraph, Setting, is_changed, paragraph
from rules.silhouette.house import MAX_HEALING_DAYS, MAX_ROW, Care
from rules.values import counted

CARE_TITLE = "First aid and healing"


def care_paragraphs(care: Care) -> list[Paragraph]:
    return [
        paragraph(
            "default",
            f"First aid is Medicine or Biokinesis against {care.threshold}, or {care.deep_threshold} for a patient "
            f"with a Deep Wound, or {care.dying_threshold} for one who is dying. Success treats all their wounds.",
            changed=is_changed(care, "threshold", "deep_threshold", "dying_threshold"),
        ),
        paragraph(
            "default",
            f"A treated Flesh Wound heals in {counted(care.flesh_days, 'day')}, and a treated Deep Wound becomes a "
            f"Flesh Wound in {counted(care.deep_days, 'day')}. An untreated wound stays as it is.",
            changed=is_changed(care, "flesh_days", "deep_days"),
        ),
        paragraph(
            "default",
            f"Under Constant Medical Aid, healing takes {care.aided_percent}% of the time.",
            changed=is_changed(care, "aided_percent"),
        ),
        (
            "ruling",
            "A treated wound counts against rolls until it heals. Someone who was dying stays unconscious but stable "
            "until their wounds are below their System Shock, and a new wound before then has them dying again.",
        ),
    ]


def care_settings(care: Care) -> list[Setting]:
    def setting(name: str, label: str, low: int, high: int, help: str = "") -> Setting:
        option = Number(f"care.{name}", label, low, high, default=getattr(care, name), help=help)
        return Setting(CARE_TITLE, option, "default")

    from_now = "For wounds that are treated from now on."
    return [
        setting("threshold", "First aid threshold", 0, MAX_ROW),
        setting("deep_threshold", "Threshold with a Deep Wound", 0, MAX_ROW),
        setting("dying_threshold", "Threshold for the dying", 0, MAX_ROW),
        setting("flesh_days", "Days for a Flesh Wound to heal", 1, MAX_HEALING_DAYS, from_now),
        setting("deep_days", "Days for a Deep Wound to become a Flesh Wound", 1, MAX_HEALING_DAYS, from_now),
        setting("aided_percent", "Healing time under Constant Medical Aid, in %", 1, 100, "For aid given from now on."),
    ]
