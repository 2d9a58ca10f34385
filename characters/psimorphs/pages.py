"""What the sheet and the builder show of a Psi Morphs character."""

from typing import Any

from characters.action_looks import Look, ability_look, science_look
from characters.builder import Builder, FieldForm, control_id
from characters.library import inventions_for
from characters.psimorphs.tiles import pool_in_words
from characters.steppers import Stepper
from rules.psimorphs.acting import uses_left
from rules.psimorphs.casting import science_pool, typical_chance
from rules.psimorphs.checks import check_pool
from rules.psimorphs.diceless_actions import pool_left
from rules.psimorphs.house import MAX_HP, MAX_LEVEL, Rules
from rules.psimorphs.legality import may_take
from rules.psimorphs.levelling import picks_to_make
from rules.psimorphs.rankings import RANKINGS, RANKS, SOURCES, STRENGTHS, defense, extra_dice, scores_on
from rules.psimorphs.sciences import DISCIPLINES, KNOWN, Discipline, Science
from rules.psimorphs.sheet import INSECTOBOTS, KINDS, Sheet
from rules.results import percent
from rules.sheets import path
from rules.values import counted


def _what_rank_gives(sheet: Sheet, rules: Rules, ranking: str, item: str) -> str:
    rank = sheet.rank(ranking, item)
    if ranking == "sources":
        return counted(sheet.level + extra_dice(rank), "die", "dice")
    if ranking == "science_types":
        return f"scores on {scores_on(rank)}+"
    if ranking == "defenses":
        return f"difficulty +{defense(sheet.level, rank)}"
    if ranking == "attributes":
        return counted(check_pool(sheet, rules, item).size, "die", "dice")
    return f"{pool_left(sheet, item)} of {sheet.pools[item]} left" if item in sheet.pools else ""


def _order_after_swap(order: list[str], first: int) -> str:
    moved = list(order)
    if 0 <= first < len(order) - 1:
        moved[first : first + 2] = moved[first + 1], moved[first]
    return ",".join(moved)


def _rankings(sheet: Sheet, rules: Rules) -> list[dict[str, Any]]:
    rankings = []
    for ranking, (name, names) in RANKINGS.items():
        if ranking == "inner_strength" and sheet.kind in INSECTOBOTS:
            continue
        order = list(dict.fromkeys([*getattr(sheet, ranking), *names]))
        places = [
            {
                "id": id,
                "name": names[id],
                "rank": RANKS[n],
                "gives": _what_rank_gives(sheet, rules, ranking, id),
                "up": _order_after_swap(order, n - 1),
                "down": _order_after_swap(order, n),
            }
            for n, id in enumerate(order)
        ]
        rankings.append({"id": ranking, "name": name, "was": ",".join(getattr(sheet, ranking)), "places": places})
    return rankings


def sheet_context(sheet: Sheet, rules: Rules) -> dict[str, Any]:
    return {
        "hit_points": sheet.hit_points,
        "picks": picks_to_make(sheet, rules),
        "rankings": _rankings(sheet, rules),
        "sciences": [
            {
                "science": science,
                "pool": science_pool(sheet, science.source, science.type),
                "left": uses_left(sheet, science),
                "used": (science.uses or 0) - (uses_left(sheet, science) or 0),
                "own_words": sheet.own_words(science),
            }
            for science in sheet.all_sciences(rules)
        ],
        "disciplines": [(discipline, uses_left(sheet, discipline)) for discipline in sheet.all_disciplines()],
    }


def _ability_card(builder: Builder[Sheet, Rules], family: str, ability: Science | Discipline) -> tuple[FieldForm, Look]:
    tag = ""
    if isinstance(ability, Science):
        tag = percent(typical_chance(builder.sheet, builder.rules, ability))
    group = f"custom_{family}" if ability.id.startswith("custom-") else family
    form = builder.field_form("flag", path(group, ability.id), ability.name, tag=tag, help=ability.summary)
    return form, ability_look(ability)


def builder_context(builder: Builder[Sheet, Rules]) -> dict[str, Any]:
    access = builder.access
    sheet = builder.sheet
    invented = [row.ability for row in inventions_for(access.viewer, access.character.owner_id)]
    sciences = {each.id: each for each in (*invented, *sheet.custom_sciences) if isinstance(each, Science)} | KNOWN
    disciplines = {each.id: each for each in (*invented, *sheet.custom_disciplines) if isinstance(each, Discipline)}
    disciplines |= DISCIPLINES
    whose = "The GM sets this." if access.viewer and not access.is_gm else ""
    shown = sheet_context(sheet, builder.rules)
    for row in shown["sciences"]:
        science, pool = row["science"], row["pool"]
        chance = percent(typical_chance(sheet, builder.rules, science))
        row["odds"] = f"{pool_in_words(pool)}, {chance}"
        row["look"] = science_look(science)
        row["name_field"] = builder.field_form("text", path("science_name", science.id), "Your name for it")
        row["description_field"] = builder.field_form("prose", path("description", science.id), "What it looks like")
    for ranking in shown["rankings"]:
        ranking["error"] = builder.error_at(ranking["id"])
        ranking["control_id"] = control_id(ranking["id"])
    picked = len(sheet.sciences) + len(sheet.custom_sciences)
    return shown | {
        "kind": builder.field_form("choice", "kind", "Kind", choices=KINDS),
        "basics": [
            builder.stepper_form("level", "Level", Stepper(1, MAX_LEVEL), help=whose),
            builder.stepper_form(
                "max_hp", "Hit points", Stepper(1, MAX_HP), help=f"Before disciplines. {whose}".strip()
            ),
        ],
        "defenses": {name: defense(sheet.level, sheet.rank("defenses", id)) for id, name in SOURCES.items()},
        "sciences_picked": picked,
        "glance": f"Level {sheet.level} · {counted(sheet.full_hp, 'hit point')} · {counted(picked, 'science')} picked",
        "ranking_forms": {ranking["id"]: ranking for ranking in shown["rankings"]},
        "pools": [
            builder.stepper_form(path("pool", id), f"{name} pool", Stepper(0, 99))
            for id, name in STRENGTHS.items()
            if sheet.kind not in INSECTOBOTS or sheet.pools
        ],
        "science_picks": [_ability_card(builder, "sciences", science) for science in sciences.values()],
        "discipline_picks": [
            _ability_card(builder, "disciplines", d)
            for d in disciplines.values()
            if may_take(sheet, d) or d in sheet.all_disciplines()
        ],
    }
