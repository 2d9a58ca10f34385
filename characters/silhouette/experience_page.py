"""What the Experience page lists: every next step, with its price or the reason that it cannot be bought."""

from dataclasses import dataclass

from characters.action_looks import DICE, OWN_POWER, Look, power_look, psionic_skill_look
from rules.sheets import parts
from rules.silhouette.building import advancement, for_sale
from rules.silhouette.building.fields import field_name
from rules.silhouette.house import Rules
from rules.silhouette.sheet import Sheet
from rules.silhouette.skills import ATTRIBUTES, PSIONIC_SKILLS, SPECIALIZATIONS
from rules.silhouette.traits import TRAITS

_PSIONICS, _SKILLS, _TRAITS, _ATTRIBUTES = "Psionics", "Skills", "Psionic perks, and flaws", "Attributes and luck"


@dataclass(frozen=True)
class Advance:
    field: str
    label: str
    xp: int | None  # None where no amount would buy it
    obstacle: str

    @property
    def about(self) -> str:
        match parts(self.field):
            case ["specialization", _, id]:
                return SPECIALIZATIONS[id].about
            case ["trait", id, *_] if id in TRAITS:
                return TRAITS[id].about
        return ""

    @property
    def look(self) -> Look:
        match parts(self.field):
            case ["specialization", _, id]:
                return power_look(id)
            case ["level" | "complexity", id] if id in PSIONIC_SKILLS:
                return psionic_skill_look(id)
            case ["level" | "complexity", _]:
                return Look("graduation-cap")
            case [name]:
                return Look("biceps-flexed") if name in ATTRIBUTES else DICE
        return OWN_POWER


@dataclass(frozen=True)
class AdvanceGroup:
    title: str
    affordable: list[Advance]
    dearer: list[Advance]
    barred: list[Advance]


def _group_title(field: str) -> str:
    match parts(field):
        case ["trait" | "custom-trait", *_]:
            return _TRAITS
        case [_, skill, *_]:
            return _PSIONICS if skill in PSIONIC_SKILLS else _SKILLS
    return _ATTRIBUTES


def shortfall(sheet: Sheet, xp: int) -> str:
    missing = xp - advancement.xp_left(sheet)
    return f"Needs {missing} more XP." if missing > 0 else ""


def advance_groups(sheet: Sheet, rules: Rules) -> list[AdvanceGroup]:
    groups = {title: AdvanceGroup(title, [], [], []) for title in (_PSIONICS, _SKILLS, _TRAITS, _ATTRIBUTES)}
    offers = dict(for_sale.offers(sheet, rules))
    for field, offer in offers.items():
        group, advance = groups[_group_title(field)], Advance(field, offer.label, offer.xp, shortfall(sheet, offer.xp))
        if advance.obstacle:
            group.dearer.append(advance)
        else:
            group.affordable.append(advance)
    for field, reason in for_sale.obstacles(sheet, rules, offered=offers):
        groups[_group_title(field)].barred.append(Advance(field, field_name(field), None, reason))
    return [group for group in groups.values() if group.affordable or group.dearer or group.barred]
