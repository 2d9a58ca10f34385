"""The five rankings, and what a place in each gives."""

from math import ceil

SOURCES = {"psi-atom": "Psi Atom", "psi-cell": "Psi Cell", "psi-energy": "Psi Energy", "spec-ops": "Spec Ops"}
TYPES = {"attack": "Attack", "environmental": "Environmental", "hindrance": "Hindrance", "support": "Support"}
ATTRIBUTES = {"intellect": "Intellect", "social": "Social", "mobility": "Mobility", "power": "Power"}
STRENGTHS = {
    "determination": "Determination",
    "willpower": "Willpower",
    "persistence": "Persistence",
    "survival": "Survival",
}
RANKINGS = {
    "sources": ("Power sources", SOURCES),
    "science_types": ("Science types", TYPES),
    "defenses": ("Source defenses", SOURCES),
    "attributes": ("Attributes", ATTRIBUTES),
    "inner_strength": ("Inner strength", STRENGTHS),
}
RANKS = ("primary", "secondary", "tertiary", "lowest")


def extra_dice(rank: int) -> int:
    return 3 - rank


def scores_on(rank: int) -> int:
    return 4 + rank


def defense(level: int, rank: int) -> int:
    quarters = (4, 3, 2, 0)[rank]
    return ceil(level * quarters / 4)
