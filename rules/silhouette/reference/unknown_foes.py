"""The span of foes that odds against a closed sheet cover, in the rules reference and in the house rules."""

from rules.options import Number
from rules.reference import Paragraph, Setting, paragraph
from rules.silhouette.house import MAX_FOE_DICE, MAX_FOE_MODIFIER, MAX_FOE_SIZE, FoeSpan
from rules.unknown_foes import SPAN_TITLE
from rules.values import signed


def span_in_words(span: FoeSpan) -> str:
    return (
        f"any foe that resists with a skill of up to {span.dice} and a modifier of its own from "
        f"{signed(-span.penalty)} to {signed(span.bonus)}, or with a Size of up to {span.size}, or that is immune"
    )


def span_paragraphs(span: FoeSpan) -> list[Paragraph]:
    return [
        paragraph(
            "default",
            f"Against a closed sheet, a chance is a range that covers {span_in_words(span)}. Wounds that you can see, "
            "cover and surprise count on top of that.",
            changed=span != FoeSpan(),
        ),
        (
            "ruling",
            "Each roll that you see against that foe alone favours the defences that explain it best, and the range "
            "drops those that explain your rolls far worse. A roll that fits none that are left starts it afresh.",
        ),
    ]


def span_settings(span: FoeSpan) -> list[Setting]:
    def setting(name: str, label: str, high: int) -> Setting:
        return Setting(SPAN_TITLE, Number(f"foes.{name}", label, 0, high, default=getattr(span, name)), "default")

    return [
        setting("dice", "Highest skill that it may resist with", MAX_FOE_DICE),
        setting("bonus", "Greatest bonus that it may have", MAX_FOE_MODIFIER),
        setting("penalty", "Greatest penalty that it may have", MAX_FOE_MODIFIER),
        setting("size", "Greatest Size that it may be", MAX_FOE_SIZE),
    ]
