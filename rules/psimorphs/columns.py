"""The columns of a Psi Morphs roster."""

from collections.abc import Mapping

from rules.columns import COMMON, Column, Layout, NameList, kind_column, number_column
from rules.errors import RulesError
from rules.psimorphs.rankings import RANKINGS
from rules.psimorphs.sciences import DISCIPLINES, KNOWN
from rules.psimorphs.sheet import KINDS
from rules.sheets import ON, Fields, path
from rules.values import slug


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


def _picks(family: str, names: Mapping[str, str]) -> Column:
    choices = NameList(family.removesuffix("s"), names)
    return Column(family, lambda cell: {path(family, id): ON for id in choices.ids(cell)})


LAYOUT = Layout(
    {
        **COMMON,
        **{slug(spelling): _ranking(id) for id, (name, _) in RANKINGS.items() for spelling in (id, name)},
        **dict.fromkeys(("hit-points", "hp", "max-hp"), number_column("max_hp")),
        "kind": kind_column(KINDS),
        **dict.fromkeys(("level", "lvl"), number_column("level")),
        "sciences": _picks("sciences", {id: science.name for id, science in KNOWN.items()}),
        "disciplines": _picks("disciplines", {id: discipline.name for id, discipline in DISCIPLINES.items()}),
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
)
