"""What the sheet shows of a Silhouette character."""

from typing import Any

from characters.silhouette.gear import gear_lines
from characters.silhouette.trait_pages import (
    sheet_traits,
)
from rules.results import Line
from rules.silhouette import body, psionics
from rules.silhouette.building import advancement, costs
from rules.silhouette.gear.protection import armor_in_words, total_armor
from rules.silhouette.house import Rules
from rules.silhouette.sheet import PROTECTIONS, STUN, WOUND, Sheet, Skill
from rules.silhouette.skills import (
    ATTRIBUTES,
    PSIONIC_SKILLS,
    SKILLS,
    SPECIALIZATIONS,
)
from rules.values import signed


def _psionic_summary(sheet: Sheet, skill: Skill) -> dict[str, Any]:
    level, terms = psionics.level_applied(sheet, skill.id)
    summary = {
        "skill": skill,
        "applied": Line("Level applied", level, terms=terms),
        "active": len(psionics.maintained(sheet, skill.id)),
        "limit": psionics.active_limit(sheet, skill.id),
        "powers": [SPECIALIZATIONS[id] for id in skill.specializations],
    }
    if skill.id == "psychokinesis":
        strength = psionics.strength(sheet, level, sheet.rating("WIL"))
        ends = psionics.band_ends(int(strength.value or 0))
        hexes = {
            f"{name} hexes": [psionics.in_hexes(m, size) for m in ends.values()]
            for name, size in psionics.HEX_M.items()
        }
        bands = [f"{band.title()} {signed(psionics.RANGE_MODIFIERS[band])}" for band in ends]
        summary |= {"strength": strength, "bands": bands, "ranges": {"Metres": list(ends.values()), **hexes}}
    return summary


def sheet_context(sheet: Sheet, rules: Rules) -> dict[str, Any]:
    if sheet.kind != "person":
        return {
            "carried": gear_lines(sheet, rules),
            "protections": [PROTECTIONS[id] for id in sheet.protections],
            "boosters": [
                (SKILLS[id].name, rating, costs.booster_cost(rating)) for id, rating in sheet.boosters.items()
            ],
        }
    return {
        "points": costs.points(sheet, rules),
        "attributes": [(id, name, signed(sheet.rating(id))) for id, name in ATTRIBUTES.items()],
        "secondary": body.secondary_traits(sheet),
        "wound_thresholds": dict(
            zip(("Flesh", "Deep", "Death"), body.wound_thresholds(sheet, total_armor(sheet)), strict=True)
        ),
        "system_shock": body.system_shock(sheet),
        "wounds": sheet.sum_of(WOUND),
        "stuns": sheet.sum_of(STUN),
        "armor": armor_in_words(sheet),
        "skills": sorted((s for s in sheet.skills if s.id not in PSIONIC_SKILLS), key=lambda skill: skill.title),
        "psionics": [_psionic_summary(sheet, skill) for skill in sheet.skills if skill.id in PSIONIC_SKILLS],
        "traits": sheet_traits(sheet),
        "carried": gear_lines(sheet, rules),
        "stance": psionics.STANCES[psionics.stance(sheet)],
        "dice_left": advancement.emergency_dice_left(sheet),
        "xp_left": advancement.xp_left(sheet),
    }
