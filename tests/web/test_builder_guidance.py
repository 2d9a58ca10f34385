"""Where the builder's problems lead, what its advice leaves out, and why XP cannot buy a thing."""

import re

import pytest

from characters.models import Character
from tests.sheets import morph, person
from tests.table import Table


def leads(table, data):
    """Each problem's section and the id of its field, which the page must have."""
    page = table.gm.get("builder", table.add(data))
    for problem in page.context["problems"]:
        assert re.search(f'id="{problem.control_id}(-row)?"', page.text), problem
    return [(problem.section_id, problem.control_id) for problem in page.context["problems"]]


@pytest.mark.parametrize(
    ("data", "section", "control"),
    [
        (person("A", AGI=4, budget="major"), "attributes", "f-AGI-value"),
        (person("A", {"medicine": 4}), "skills", "f-level-medicine-value"),
        (person("A", {"telepathy": 1}), "psionics", "f-trait-psionic-power-telepathy-value"),
        (person("A", {}, ["acute-sight", "poor-sight"]), "traits", "f-trait-acute-sight-value"),
    ],
)
def test_a_problem_leads_to_its_field(table, data, section, control):
    assert leads(table, data) == [(section, control)]


def test_a_morphs_problem_leads_to_its_ranking(db):
    data = morph(attributes=["power", "power", "social", "mobility"])
    assert leads(Table("psi-morphs"), data) == [("nature", "f-attributes-value")]


def test_advice_that_changes_nothing_is_left_out(table):
    """Two dice at −3 make 4 at most, so neither they nor one die can beat 5."""
    Character.objects.filter(pk=table.hero.pk).update(ready=False)
    table.owner.do("builder", table.hero, add="skill", skill="stealth")
    page = table.owner.change(table.hero, "AGI", "-3")
    advice = {row.skill.id: row.buys for row in page.context["parts"]["skills"]}
    assert advice["stealth"] == ""
    assert advice["notice"].startswith("2 → 3, 5 SP")
    assert not re.search(r"[ >]0% (to|→) 0%", page.text)


def test_experience_says_why_each_thing_cannot_be_bought(table):
    table.gm.do("step", step="award-xp", xp=6)
    table.gm.do("builder", table.hero, add="skill", skill="melee", level=10)
    groups = table.owner.get("experience", table.hero).context["groups"]
    reasons = {
        each.label: each.obstacle for group in groups for each in (*group.affordable, *group.dearer, *group.barred)
    }
    assert reasons["Telepathy: Empathy"] == ""
    assert reasons["Notice 3"] == "Needs 3 more XP."
    assert reasons["Telepathy: Mental Illusion"] == "Needs Visual Art 1."
    assert reasons["Psychokinesis: Biokinesis"] == "Needs Psychokinesis 1, Natural Sciences 1."
    assert reasons["Sensitivity"] == "Needs Psionic Power: Sensitivity."
    assert reasons["Melee"] == "Level 10 is the highest."
    assert "latent" in reasons["Psionic Power: Sensitivity"]
    assert "Telepathy: Mental Stun" not in reasons  # it is on the sheet


@pytest.mark.parametrize("field", ["", "level/nonsense", "trait/a/b/c", "specialization/notice/"])
def test_asking_the_price_of_nonsense_is_refused(table, field):
    assert table.owner.client.get(table.url("experience", table.hero), {"field": field}).status_code == 422
