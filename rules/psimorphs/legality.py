"""Whether a Psi Morphs sheet keeps the rules."""

from collections.abc import Iterator

from rules.psimorphs.house import Rules
from rules.psimorphs.rankings import RANKINGS, SOURCES, defense
from rules.psimorphs.sciences import Discipline
from rules.psimorphs.sheet import INSECTOBOTS, Sheet
from rules.sheets import Judgement, Problem, path


def may_take(sheet: Sheet, discipline: Discipline) -> bool:
    return discipline.only_for in ("anyone", sheet.kind) or sheet.kind == "boss"


def _problems(sheet: Sheet, rules: Rules) -> Iterator[Problem]:
    for ranking, (name, items) in RANKINGS.items():
        if sorted(getattr(sheet, ranking)) != sorted(items):
            yield Problem(f"ranking:{ranking}", f"{name}: rank each of {', '.join(items.values())} once.", ranking)
    if sheet.level < 1:
        yield Problem("level:0", "Raise the level to 1 or more.", "level")
    disciplines = sheet.all_disciplines()
    picks = [*sheet.sciences, *(own.id for own in sheet.custom_sciences), *(d.id for d in disciplines)]
    for id in sorted({id for id in picks if picks.count(id) > 1}):
        yield Problem(f"twice:{id}", f"{id} is on the sheet twice. Remove one.")
    for discipline in disciplines:
        if not may_take(sheet, discipline):
            text = f"{discipline.name} is for a {discipline.only_for}. Remove it."
            family = "disciplines" if discipline.id in sheet.disciplines else "custom_disciplines"
            yield Problem(f"kind:{discipline.id}", text, path(family, discipline.id))
    if sum(discipline.hp_percent > 100 for discipline in disciplines) > 1:
        yield Problem("hp-twice", "Only one discipline can multiply hit points. Remove the others.", "disciplines")
    if sheet.kind in INSECTOBOTS and any(sheet.pools.values()):
        yield Problem("pools", "Insectobots have no inner strength. Empty the pools.", "pool")
    if sheet.kind != "psi-morph":
        return
    for what, count, most in (
        ("Level", sheet.level, rules.max_level),
        ("Sciences", len(sheet.sciences) + len(sheet.custom_sciences), rules.max_sciences),
        ("Disciplines", len(disciplines), rules.max_disciplines),
    ):
        if most is not None and count > most:
            text = f"{what}: {count}, and this table allows {most}. Bring it down."
            yield Problem(f"{what.lower()}:{count}", text, what.lower())


def _notes(sheet: Sheet, rules: Rules) -> Iterator[str]:
    if sheet.kind == "soldier" and not rules.hp <= 4 * sheet.max_hp <= 2 * rules.hp:
        yield f"A soldier usually has a quarter to a half of a psi morph's {rules.hp} hit points."
    if sheet.kind == "psi-morph" and sheet.max_hp != rules.hp:
        yield f"A psi morph usually has {rules.hp} hit points."


def judge(sheet: Sheet, rules: Rules) -> Judgement:
    defenses = {source: defense(sheet.level, sheet.rank("defenses", source)) for source in SOURCES}
    figures = {"level": sheet.level, "hit_points": sheet.full_hp, "defenses": defenses}
    return Judgement(tuple(_problems(sheet, rules)), tuple(_notes(sheet, rules)), figures)
