"""Changing hundreds of the roster's characters takes no more queries than changing a few."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from characters.models import Character
from characters.services import MAX_ROSTER, npcs_add
from tests.sheets import person, sheet


def add(table, name, count, **columns):
    ids = [each.pk for each in npcs_add(viewer=table.gm.viewer, sheets=[sheet(person(name))], count=count)]
    Character.objects.filter(pk__in=ids).update(**columns)
    return ids


@pytest.mark.parametrize(
    ("change", "before", "after"),
    [
        ("restore", {"deleted_at": timezone.now()}, {"deleted_at": None}),
        ("restore", {"archived": True}, {"archived": False}),
        ("stage", {"visibility": "hidden"}, {"visibility": "stage"}),
        ("tag", {"tags": ["docks"]}, {"tags": ["docks", "boss"]}),
        ("untag", {"tags": ["docks", "boss"]}, {"tags": ["docks"]}),
        ("archive", {"archived": False}, {"archived": True}),
        ("delete", {"deleted_at": None}, {"deleted_at__isnull": False}),
    ],
)
def test_queries_do_not_grow_with_the_selection(table, change, before, after):
    counts = []
    for name, count in (("Thug", 3), ("Clone", 40)):
        ids = add(table, name, count, **before)
        with CaptureQueriesContext(connection) as queries:
            assert table.gm.post("roster-change", change=change, who=ids, tags="boss").status_code == 200
        counts.append(len(queries))
        assert Character.objects.filter(pk__in=ids, **after).count() == count
    assert counts[0] == counts[1]


def test_only_those_whose_names_were_taken_come_back_with_new_numbers(table):
    deleted = add(table, "Thug", 4, deleted_at=timezone.now())
    add(table, "Thug", 2)
    table.gm.do("roster-change", change="restore", who=deleted)
    names = Character.objects.filter(pk__in=deleted).values_list("name", flat=True)
    assert list(names) == ["Thug 5", "Thug 6", "Thug 3", "Thug 4"]


def test_none_come_back_unless_there_is_room_for_all(table):
    deleted = add(table, "Thug", 3, deleted_at=timezone.now())
    Character.objects.bulk_create(
        Character(game_id="silhouette", campaign_id=table.id, name="Extra") for _ in range(MAX_ROSTER - 5)
    )
    assert "at most 2,000" in table.gm.post("roster-change", change="restore", who=deleted).text
    assert Character.objects.exclude(deleted_at=None).count() == 3


def test_the_deleted_have_no_button_to_end_a_condition(table):
    table.gm.roll(table.foe, "give-condition", name="Prone")
    assert "End: Prone" in table.gm.text("roster")
    table.gm.do("roster-change", change="delete", who=table.foe.pk)
    shelf = table.gm.text("roster", shelf="deleted")
    assert ("Prone" in shelf, "End: Prone" in shelf) == (True, False)
