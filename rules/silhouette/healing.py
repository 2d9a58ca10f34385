"""How treated wounds heal as time passes."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil

from rules.conditions import Condition, Effect, ending
from rules.silhouette import body
from rules.silhouette.house import Care, Rules
from rules.silhouette.sheet import DEAD, DEEP_WOUND, FLESH_WOUND, WOUND, Sheet
from rules.silhouette.wounds import is_treated, seconds_still_deep
from rules.values import counted

MEDICAL_AID = "medical-aid"  # its amount is the percentage of the usual time that healing takes
_USUAL_CARE = Care()
_LONGEST = 10**9  # seconds, which is more than any wound needs


def giving_medical_aid(patient: Sheet, rules: Rules) -> Effect:
    aid = Condition(kind=MEDICAL_AID, label="Constant Medical Aid", amount=rules.care.aided_percent)
    replaced = tuple(old.id for old in patient.having(MEDICAL_AID))
    return Effect(patient.ref, "recovers under Constant Medical Aid", start=(aid,), end=replaced)


def _time_factor(sheet: Sheet) -> Fraction:
    percentages = [aid.amount if aid.amount > 0 else _USUAL_CARE.aided_percent for aid in sheet.having(MEDICAL_AID)]
    return body.healing_time_factor(sheet) * Fraction(min(percentages, default=100), 100)


def _progress(healed: int, eased: int) -> str:
    parts = []
    if healed:
        parts.append(f"is healed of {counted(healed, 'wound')}")
    if eased:
        parts.append(f"has {counted(eased, 'Deep Wound')} mend to {'a Flesh Wound' if eased == 1 else 'Flesh Wounds'}")
    return ", and ".join(parts)


def healing(sheet: Sheet, due: Sequence[Condition], seconds: int) -> list[Effect]:
    """What so much time does to the treated wounds among `due`. Medical aid ends with the last wound."""
    mending = [wound for wound in due if is_treated(wound) and wound.seconds]
    if not mending or sheet.having(DEAD):
        return []
    gained = min(_LONGEST, ceil(seconds / _time_factor(sheet)))
    left = [wound for wound in mending if (wound.seconds or 0) > gained]
    healed, eased = len(mending) - len(left), sum(0 < seconds_still_deep(wound) <= gained for wound in left)
    effects = [Effect(sheet.ref, _progress(healed, eased), age=tuple(wound.id for wound in mending), seconds=gained)]
    if healed == len(sheet.having(WOUND)):
        effects += ending(sheet.ref, "", sheet.having(MEDICAL_AID))
    return effects


def wound_as_shown(sheet: Sheet, wound: Condition) -> Condition:
    """Its label says whether it is treated, and its seconds are the game time until it next gets better."""
    if not is_treated(wound):
        return wound.but(label=f"{wound.label} (untreated)") if wound.label else wound
    still_deep = seconds_still_deep(wound)
    label = f"{DEEP_WOUND.label if still_deep else FLESH_WOUND.label} (treated)"
    if wound.seconds is None or sheet.having(DEAD):
        return wound.but(label=label, seconds=None)
    return wound.but(label=label, seconds=ceil((still_deep or wound.seconds) * _time_factor(sheet)))
