"""How the points of flaws read on a sheet and in its ledger."""

from bs4 import BeautifulSoup

from tests.sheets import person


def test_points_below_zero_have_a_minus_sign_and_a_free_purchase_has_none(table):
    fidget = table.add(person("Fidget", version=2, traits=[{"id": "quirk"}] * 3))
    assert "−2 SP spent" in table.gm.text("sheet", fidget)
    table.gm.do("experience", fidget, field="trait/quirk", label="Buy off Quirk", xp=0, ledger=0)
    ledger = BeautifulSoup(table.gm.text("experience", fidget), "html.parser")
    assert [amount.text for amount in ledger.select("li .amount")] == ["free"]
