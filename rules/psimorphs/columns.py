"""The columns of a Psi Morphs roster."""

import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules.columns import COMMON, Column, NameList, RosterLayout, kind_column, number_column
from rules.errors import RulesError
from rules.psimorphs.rankings import RANKINGS
from rules.psimorphs.sciences import DISCIPLINES, KNOWN, Discipline, Science
from rules.psimorphs.sheet import KINDS
from rules.sheets import ON, Fields, path
from rules.values import Value, slug


def _ranking(ranking: str) -> Column:
    _, names = RANKINGS[ranking]
    choices = NameList("choice", names)

    def read(cell: str) -> Fields:
        """Those left out follow, in the usual order."""
        first = choices.ids(cell)
        if len(set(first)) < len(first):
            raise RulesError("It ranks the same thing twice.")
        return {ranking: ",".join(dict.fromkeys([*first, *names]))}

    return Column(ranking, read)


def _picks(family: str, built_in: Mapping[str, Science | Discipline], custom: Sequence[Science | Discipline]) -> Column:
    """A name that the game itself has means the game's."""
    names = {id: ability.name for id, ability in built_in.items()}
    taken = {slug(spelling) for pair in names.items() for spelling in pair}
    namesakes = defaultdict(list)
    for ability in custom:
        if (name := slug(unicodedata.normalize("NFKC", ability.name))) not in taken:
            namesakes[name].append(ability)
    choices = NameList(family.removesuffix("s"), names | {name: name for name in namesakes})

    def read(cell: str) -> Fields:
        fields = {}
        for id in choices.ids(cell):
            if id in built_in:
                fields[path(family, id)] = ON
                continue
            ability, *others = namesakes[id]
            if others:
                raise RulesError(f"The library has several {family} called “{ability.name}”. Rename all but one.")
            fields[path(f"custom_{family}", ability.id)] = ability.model_dump_json()
        return fields

    return Column(family, read)


def _pick_columns(library: Sequence[Value]) -> dict[str, Column]:
    return {
        "sciences": _picks("sciences", KNOWN, [each for each in library if isinstance(each, Science)]),
        "disciplines": _picks("disciplines", DISCIPLINES, [each for each in library if isinstance(each, Discipline)]),
    }


LAYOUT = RosterLayout(
    {
        **COMMON,
        **{slug(spelling): _ranking(id) for id, (name, _) in RANKINGS.items() for spelling in (id, name)},
        **dict.fromkeys(("hit-points", "hp", "max-hp"), number_column("max_hp")),
        "kind": kind_column(KINDS),
        **dict.fromkeys(("level", "lvl"), number_column("level")),
        **_pick_columns(()),
    },
    [
        [
            "name",
            "kind",
            "level",
            "hit points",
            "sources",
            "science types",
            "defenses",
            "sciences",
            "disciplines",
            "notes",
        ],
        ["Wasp", "soldier", "2", "8", "Spec Ops, Psi Atom", "Attack", "Psi Energy", "", "", "Flies"],
        ["Hornet", "semiboss", "4", "20", "Psi Cell", "Attack, Hindrance", "Psi Atom", "Biosabotage I", "2x HP", ""],
    ],
    choice_names={**KINDS, **{id: name for _, names in RANKINGS.values() for id, name in names.items()}},
    json_fields=("custom_",),
)


def layout_with(library: Sequence[Value]) -> RosterLayout:
    return replace(LAYOUT, headings={**LAYOUT.headings, **_pick_columns(library)})
