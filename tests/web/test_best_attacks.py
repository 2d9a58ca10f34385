"""The list under "Best against this target"."""

from bs4 import BeautifulSoup

from tests.ground import lay_out, put
from tests.sheets import person


def test_a_foe_whose_sheet_is_closed_is_attacked_where_it_stands(table):
    lay_out(table)
    gunner = table.add(person("Gunner", {"small-arms": 2}, weapons=[{"id": "medium-pistol"}]), table.owner)
    thug = table.add(person("Thug"), visibility="stage")
    put(table, "Door", gunner)
    put(table, "Step", thug)

    def pistol():
        page = BeautifulSoup(table.owner.text("roller", best="", actor=gunner.pk, targets=thug.pk), "html.parser")
        return [row.select_one(".help").text for row in page.select("#best li") if "Medium Pistol" in row.text]

    assert pistol() == ["short range"]  # 3 m, with a base range of 6 m
    put(table, "Tower", thug)
    assert pistol() == []  # 100 m is beyond its reach
