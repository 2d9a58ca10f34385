"""Going up a level: what it changes, and the picks that it gives. Each pick that waits is a condition."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules.conditions import MAINTAIN, PICK, Condition, Effect, ending
from rules.errors import Refused
from rules.field_changes import FieldChange
from rules.options import Number, Option
from rules.psimorphs.checks import check_pool
from rules.psimorphs.house import MAX_HP, MAX_LEVEL, MAX_PICKS, Rules
from rules.psimorphs.legality import may_take
from rules.psimorphs.rankings import ATTRIBUTES, SOURCES, defense, extra_dice
from rules.psimorphs.sciences import DISCIPLINES as KNOWN_DISCIPLINES
from rules.psimorphs.sciences import KNOWN, Discipline, Science
from rules.psimorphs.sheet import Sheet, status
from rules.results import Line
from rules.sheets import ON, parts, path
from rules.values import counted

SCIENCES, DISCIPLINES = FAMILIES = ("sciences", "disciplines")
_NUMBERS = {"level": "level", "max_hp": "hit points"}  # the fields that a level changes, and what each is called


@dataclass(frozen=True)
class Difference:
    """Figures of one kind, each with its name and its value before and after."""

    heading: str
    figures: tuple[tuple[str, str, str], ...]

    @property
    def text(self) -> str:
        return ", ".join(f"{name} {before} → {after}".strip() for name, before, after in self.figures)


@dataclass(frozen=True)
class LevelUp:
    """One character's next level."""

    before: Sheet
    after: Sheet
    differences: tuple[Difference, ...]
    picks: tuple[Condition, ...]

    @property
    def picks_in_words(self) -> str:
        return describe_picks(self.picks)

    @property
    def field_changes(self) -> list[FieldChange]:
        pairs = {field: (getattr(self.before, field), getattr(self.after, field)) for field in _NUMBERS}
        return [
            FieldChange(character=self.before.ref, field=field, before=str(old), after=str(new))
            for field, (old, new) in pairs.items()
            if old != new
        ]

    @property
    def effect(self) -> Effect:
        text = f"goes from level {self.before.level} to {self.after.level}"
        if self.picks:
            text += f", with {self.picks_in_words} to pick"
        return Effect(self.before.ref, text, start=self.picks)

    @property
    def lines(self) -> list[Line]:
        name, ref = self.before.name, self.before.ref
        return [Line(f"{name}: {each.heading}", note=each.text, reveals_stats_of=(ref,)) for each in self.differences]


def options(rules: Rules) -> list[Option]:
    """What the GM may settle for one level up. Each starts at the table's house rule."""
    return [
        Number("hp", "Hit points gained", 0, MAX_HP, default=rules.hp_per_level),
        Number(SCIENCES, "New sciences", 0, MAX_PICKS, default=rules.sciences_per_level),
        Number(DISCIPLINES, "New disciplines", 0, MAX_PICKS, default=rules.disciplines_per_level),
    ]


def level_up(sheet: Sheet, rules: Rules, values: Mapping[str, Any], *, has_player: bool) -> LevelUp:
    """The GM's own characters get no picks, as the GM gives them what they like in the builder."""
    highest = rules.max_level if rules.max_level and sheet.kind == "psi-morph" else MAX_LEVEL
    if sheet.level >= highest:
        raise Refused(f"{sheet.name} is level {sheet.level}, and this table's highest is {highest}.", "who")
    if sheet.max_hp + values["hp"] > MAX_HP:
        raise Refused(f"{sheet.name} would have more than {MAX_HP:,} hit points.", "hp")
    after = sheet.but(level=sheet.level + 1, max_hp=sheet.max_hp + values["hp"])
    picks = _new_picks(sheet, rules, values) if has_player else ()
    return LevelUp(sheet, after, tuple(_differences(sheet, after, rules)), picks)


def _figures(sheet: Sheet, rules: Rules) -> dict[str, dict[str, str]]:
    return {
        "Hit points": {"": str(sheet.full_hp)},
        "Science dice": {
            name: str(sheet.level + extra_dice(sheet.rank("sources", id))) for id, name in SOURCES.items()
        },
        "Defenses": {name: f"+{defense(sheet.level, sheet.rank('defenses', id))}" for id, name in SOURCES.items()},
        "Check dice": {name: str(check_pool(sheet, rules, id).size) for id, name in ATTRIBUTES.items()},
    }


def _differences(before: Sheet, after: Sheet, rules: Rules) -> Iterator[Difference]:
    then, now = _figures(before, rules), _figures(after, rules)
    for heading, figures in then.items():
        pairs = ((name, value, now[heading][name]) for name, value in figures.items())
        if changed := tuple((name, old, new) for name, old, new in pairs if old != new):
            yield Difference(heading, changed)


def _room(sheet: Sheet, rules: Rules, family: str) -> int | None:
    """How many more the table's limit allows, if it has one."""
    most = rules.max_sciences if family == SCIENCES else rules.max_disciplines
    if most is None or sheet.kind != "psi-morph":
        return None
    return max(0, most - len(getattr(sheet, family)) - len(getattr(sheet, f"custom_{family}")))


def waiting_picks(sheet: Sheet, rules: Rules, family: str) -> list[Condition]:
    """Oldest first. Those that the table's limit has no room for wait until it has."""
    return [pick for pick in sheet.having(PICK) if pick.key == family][: _room(sheet, rules, family)]


def _new_picks(sheet: Sheet, rules: Rules, values: Mapping[str, Any]) -> tuple[Condition, ...]:
    """Those that a level gives, as far as the table's limits have room for them."""
    picks = []
    for family in FAMILIES:
        count, room = values[family], _room(sheet, rules, family)
        if room is not None:
            count = min(count, room - len(waiting_picks(sheet, rules, family)))
        picks += [Condition(kind=PICK, key=family)] * count
    return tuple(picks)


def describe_picks(picks: Iterable[Condition]) -> str:
    """Such as "1 science and 2 disciplines"."""
    counts = Counter(pick.key for pick in picks)
    return " and ".join(counted(counts[family], family.removesuffix("s")) for family in FAMILIES if counts[family])


def picks_to_make(sheet: Sheet, rules: Rules) -> str:
    return describe_picks(pick for family in FAMILIES for pick in waiting_picks(sheet, rules, family))


def _may_pick(sheet: Sheet, rules: Rules, ability: Science | Discipline) -> bool:
    disciplines = sheet.all_disciplines()
    held: list[Science | Discipline] = [*sheet.all_sciences(rules), *disciplines]
    if any(each.id == ability.id for each in held):
        return False
    if isinstance(ability, Science):
        return True
    multiplies_hp_again = ability.hp_percent > 100 and any(each.hp_percent > 100 for each in disciplines)
    return may_take(sheet, ability) and not multiplies_hp_again


def on_offer(
    sheet: Sheet, rules: Rules, family: str, library: Sequence[Science | Discipline]
) -> dict[str, Science | Discipline]:
    """What a pick can be spent on, by id."""
    everything: list[Science | Discipline] = [*library, *KNOWN.values(), *KNOWN_DISCIPLINES.values()]
    wanted = Science if family == SCIENCES else Discipline
    return {each.id: each for each in everything if isinstance(each, wanted) and _may_pick(sheet, rules, each)}


def taking(sheet: Sheet, pick: Condition, ability: Science | Discipline) -> tuple[FieldChange, Effect]:
    field, value = path(pick.key, ability.id), ON
    if ability.id.startswith("custom-"):
        field, value = path(f"custom_{pick.key}", ability.id), ability.model_dump_json()
    (effect,) = ending(sheet.ref, f"picks {ability.name}", [pick])
    return FieldChange(character=sheet.ref, field=field, before="", after=value), effect


def passing_up(sheet: Sheet, pick: Condition) -> list[Effect]:
    return ending(sheet.ref, f"passes up a new {pick.key.removesuffix('s')}", [pick])


def check_undo(now: Sheet, undone: Sheet, changes: Sequence[FieldChange]) -> None:
    """Refuses to take back a level or a pick that something since has built on."""
    for change in changes:
        if change.field in _NUMBERS and str(getattr(now, change.field)) != change.after:
            name, value = _NUMBERS[change.field], getattr(now, change.field)
            raise Refused(
                f"{now.name}'s {name} went from {change.after} to {value} since. "
                f"Undo the later level up first, or set it back to {change.after} in the builder."
            )
    taken_back = {parts(change.field)[-1] for change in changes}
    falls = status(undone).down and not status(now).down
    for power in now.having(MAINTAIN):
        if falls or power.key in taken_back:
            raise Refused(f"{now.name} is maintaining {power.label}, and no longer could. End that first.")
