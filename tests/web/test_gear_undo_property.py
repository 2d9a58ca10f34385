"""Any order of changing gear, firing and undoing, against a ledger that the test keeps for itself."""

from collections import Counter
from random import Random

import pytest

from tests.random_gear import KIT, items_of, random_gear_change
from tests.sheets import person


def thing(item):
    """Its name without the number that keeps namesakes apart."""
    return item.title.split(" (")[0]


def expected_gains(holder, receiver, typed, item):
    quantity = typed.get("quantity", 1)
    match typed["change"]:
        case "pick":
            return {(holder.pk, typed["pick"].replace("-", " ").title()): 1}
        case "create":
            return {(holder.pk, typed["name"]): quantity}
        case "remove":
            return {(holder.pk, thing(item)): -quantity}
        case "edit":
            return {(holder.pk, thing(item)): quantity - item.quantity}
        case "hand-over":
            return {(holder.pk, thing(item)): -quantity, (receiver.pk, thing(item)): quantity}
    return {}


def holdings(state):
    counts = Counter()
    for holder, sheet in state.items():
        for item in items_of(sheet):
            counts[holder, thing(item)] += item.quantity
    return counts


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_nothing_is_duplicated_or_lost_and_undoing_everything_is_exact(table, seed):
    random, gm = Random(seed), table.gm
    cast = [table.add(person(name) | KIT) for name in "ABC"]
    start, standing, undos = table.state(), {}, Counter()
    for _ in range(70):
        holder, receiver = random.sample(cast, 2)
        before, last, step = (
            table.state(),
            table.last,
            random.choice(["gear"] * 5 + ["undo"] * 4 + ["fire", "fire", "reload"]),
        )
        sheet, gains = before[holder.pk], {}
        if step == "undo" and standing:
            entry = random.choice(list(standing)[-8:])
            response = gm.post("undo", entry)
            undos[response.status_code, entry == list(standing)[-1]] += 1
            if response.status_code == 204:
                del standing[entry]
            else:
                assert (response.text.endswith("Undo that first."), table.state()) == (True, before)
        elif step == "gear":
            typed, item = random_gear_change(random, sheet, receiver)
            assert gm.post("gear", holder, **typed).status_code in (200, 422)
            gains = expected_gains(holder, receiver, typed, item)
        elif step == "fire" and sheet.weapons:
            gm.try_roll(holder, "weapon-attack", table.foe, weapon=random.choice(sheet.weapons).key, modifier=-9)
        elif step == "reload" and sheet.weapons:
            gm.try_roll(holder, "reload")
        if step != "undo" and table.last != last:
            standing[table.last] = gains
        ledger, now = holdings(start), table.state()
        for each in standing.values():
            ledger.update(each)
        assert holdings(now) == ledger
        for sheet in now.values():
            assert {fired.key for fired in sheet.having("shots-fired")} <= {weapon.key for weapon in sheet.weapons}
    assert set(undos) == {(204, True), (204, False), (422, False)}  # the newest entry is never refused
    for entry in reversed(standing):
        gm.do("undo", entry)
    assert table.state() == start
