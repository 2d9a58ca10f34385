"""Sheets for tests."""

import json
from pathlib import Path

from rules.games import read_sheet
from rules.silhouette.skills import PSIONIC_SKILLS, SPECIALIZATIONS

CASES = Path(__file__).with_name("cases")


def case(name):
    return json.loads((CASES / f"{name}.json").read_text())


def person(name="Someone", skills=None, traits=(), **more):
    """`skills` maps an id, or `id:field`, to a level or to a level and specializations. Capitals are attributes."""
    listed = []
    for key, held in (skills or {}).items():
        level, *specializations = held if isinstance(held, tuple) else (held,)
        id, _, field = key.partition(":")
        listed.append({"id": id, "field": field, "level": level, "specializations": specializations})
    attributes = {key: more.pop(key) for key in list(more) if key.isupper()}
    traits = [{"id": trait} if isinstance(trait, str) else trait for trait in traits]
    header = {"format": "psiweb-character", "version": 2, "game": "silhouette"}
    return header | {"name": name, "attributes": attributes, "skills": listed, "traits": traits, **more}


def morph(name="Fox", **more):
    """Level 3. Psi Energy, Psi Cell, Psi Atom, Spec Ops; attack, hindrance, support, environmental."""
    return case("fox") | {"name": name, **more}


def bot(name="Beetle", **more):
    """Level 2, 10 hp. Its defenses add 2 to Psi Atom, 2 to Psi Cell, 1 to Psi Energy and 0 to Spec Ops."""
    return morph(name, **{"kind": "soldier", "level": 2, "max_hp": 10} | more)


def every_power(name="Adept", level=3, **more):
    """Has every specialization, and every skill that one needs, at the one level."""
    skills = {s: (level, *(id for id, power in SPECIALIZATIONS.items() if power.skill == s)) for s in PSIONIC_SKILLS}
    others = "notice visual-art social-sciences natural-sciences technical-sciences medicine pilot craft"
    traits = [{"id": "psionic-power", "skills": list(PSIONIC_SKILLS)}, *more.pop("traits", ())]
    return person(name, skills | dict.fromkeys(others.split(), level) | more.pop("skills", {}), traits, **more)


def sheet(data):
    return read_sheet(data)
