"""Where a table's custom sciences and disciplines show: the reference, the GM's review and roster spreadsheets."""

from bs4 import BeautifulSoup

from characters.models import Character, Invention
from tests.sheets import morph

BROUGHT = {"id": "custom-brought", "name": "Far Bolt", "source": "psi-atom", "damage_bonus": 9}


def invent(person, name, **parts):
    person.do("library", name=name, source="psi-energy", **parts)
    return Invention.objects.last().definition["id"]


def page(person, *address, **query):
    return BeautifulSoup(person.text(*address, **query), "html.parser")


def test_the_rules_link_of_a_custom_science_leads_to_its_article(morphs):
    mole = morphs.add(morph("Mole", custom_sciences=[BROUGHT]), morphs.owner)
    link = page(morphs.owner, "table", actor=mole.pk, action="custom-brought").select_one("#about a")["href"]
    address, _, anchor = link.partition("#")
    heading = page(morphs.owner, address).find(id=anchor)
    assert (heading.text, "damage +9" in heading.find_next("p").text) == ("Far Bolt", True)


def test_the_reference_has_the_library_as_each_may_see_it(morphs):
    shared, secret = invent(morphs.other, "Static Lash"), invent(morphs.gm, "Doom", secret="on")
    for person, expected in ((morphs.gm, {shared, secret}), (morphs.owner, {shared})):
        assert {each["id"] for each in page(person, "table-reference").select("h3[id^=custom-]")} == expected


def test_the_review_lists_what_a_player_has_invented_or_brought(morphs):
    mole = morphs.add(morph("Mole", custom_sciences=[BROUGHT]), morphs.owner)
    morphs.gm.change(mole, f"custom_sciences/{invent(morphs.owner, 'Static Lash')}", "on")
    invent(morphs.owner, "Spare")
    invent(morphs.other, "Not theirs")
    rows = page(morphs.gm, "manage", mole).select("#inventions li")
    assert [[each.text for each in row.select("b, .tag")] for row in rows] == [
        ["Far Bolt", "not in this table's library"],
        ["Static Lash", "invented by Owner"],
        ["Spare", "invented by Owner", "not on this sheet"],
    ]


def test_a_roster_spreadsheet_names_sciences_from_the_library(morphs):
    lash = invent(morphs.gm, "Static Lash", damage_bonus=4, secret="on")
    preview = morphs.gm.post("table-import", cells="name\tsciences\nWasp\tstatic lash, Biosabotage I")
    assert preview.context["rows"][0].values == "Static Lash · Biosabotage I"
    morphs.gm.do("table-import", confirmed=preview.context["confirmed"])
    wasp = morphs.sheet(Character.objects.get(name="Wasp"))
    assert [(each.id, each.damage_bonus) for each in wasp.custom_sciences] == [(lash, 4)]


def test_a_misspelt_or_ambiguous_name_is_an_error(morphs):
    for name in ("Static Lash", "Twin", "twin"):
        invent(morphs.gm, name)
    errors = morphs.gm.post("table-import", cells="name\tsciences\nWasp\tStatic Lush\nBee\tTwin").context["errors"]
    assert ("nearest is “static-lash”" in errors[0], "several sciences called “Twin”" in errors[1]) == (True, True)
