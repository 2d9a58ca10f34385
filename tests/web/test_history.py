"""Paging through the log, and searching it."""

import pytest

from play.models import Entry
from tests.web.attacks import stun


def test_old_entries_do_not_change_with_sheets_or_house_rules(table, dice):
    stun(table, dice)
    before = table.owner.cards()
    table.gm.change(table.foe, "WIL", "3")
    table.gm.change(table.foe, "name", "Captain")
    table.set(house_rules={"style": "gritty", "tables": {"effect": {"strong": 9}}})
    assert table.owner.cards() == before
    assert before[0].changes[0].status == "applied"


@pytest.mark.slow
def test_paging_back_while_rolls_arrive_shows_each_entry_once(table):
    for n in range(70):
        (table.gm if n % 7 else table.other).roll(None, "free-roll", audience="public" if n % 5 else "private")
    expected = [
        str(id) for id in Entry.objects.filter(audience="public").order_by("-seq").values_list("uuid", flat=True)
    ]
    visible, query = [], {}
    while True:
        page = table.owner.get("older", **query).context["page"]
        visible += [str(card.id) for card in page.cards]
        table.gm.roll(None, "free-roll")
        if not page.more:
            break
        query = {"before": visible[-1]}
    assert visible == expected


def test_the_log_is_searched_by_evening_character_power_and_outcome(table, dice):
    first = table.gm.do("note", text="First night", evening="")
    stun(table, dice)
    second = table.gm.do("note", text="Second night", evening="")
    dice(1, 1)
    table.other.roll(table.friend, "attribute-roll", threshold=5)

    def found(**query):
        return [card.title for card in table.owner.get("history", **query).context["page"].cards]

    assert found(evening=first.uuid) == ["Mental Stun", "First night"]
    assert found(evening=second.uuid) == ["Attribute test", "Second night"]
    assert found(character=table.foe.pk) == found(action="mental-stun") == found(outcome="success") == ["Mental Stun"]
    assert found(words="GUARD deep") == ["Mental Stun"]
    assert found(outcome="fumble") == found(outcome="failure") == ["Attribute test"]
