"""The slowest search of a long log. `python -m benchmarks.searching 100000` prints the time of each."""

import sys
from time import perf_counter

from django.db import connection

from benchmarks.stage import stage


def _play_a_little():
    """A table whose short log has a card of each kind that reads differently to different people."""
    from characters.models import Character
    from play.models import Pending
    from tests.sheets import every_power, person
    from tests.table import Table

    table = Table("silhouette")
    gm, owner, other = table.gm, table.owner, table.other
    table.spy = table.add(every_power("Spy"), visibility="hidden")
    table.brute = table.add(person("Brute", {"small-arms": 2}, armor=200), visibility="stage")
    shelved = table.add(person("Shelved"), visibility="stage")
    for _ in range(4):
        owner.roll(table.hero, "mental-stun", table.brute, modifier=-20)
        other.roll(table.friend, "weapon-attack", table.brute, multiplier=1)
        gm.roll(table.brute, "weapon-attack", table.foe, multiplier=1)
        other.roll(table.friend, "skill-roll", threshold=4)
    owner.roll(table.hero, "attribute-roll", threshold=3, audience="blind")
    other.roll(table.friend, "attribute-roll", threshold=3, audience="private")
    gm.do("undo", gm.roll(table.spy, "weapon-attack", table.friend, multiplier=1, modifier=20))
    gm.do("overrule", gm.roll(table.foe, "attribute-roll", threshold=20), outcome="success")
    gm.do("call", action="skill-roll", audience="public", who=table.hero.pk)
    owner.do("answer", Pending.objects.get(campaign=table.id), ref=table.hero.pk)
    gm.do("note", text="José’s warehouse, at night")
    Character.objects.filter(pk=shelved.pk).update(archived=True)
    return table


def _repeat_log(table, length):
    """Repeats the whole log, with its effects and what each entry is about, until it is at least this long."""
    from benchmarks.data import _columns
    from play.models import Entry, StoredEffect

    block = table.last.seq
    copies = -(-length // block) - 1
    entry, effect = _columns(Entry, "uuid", "seq", "key", "about_id"), _columns(StoredEffect, "entry_id")
    with connection.cursor() as cursor:
        cursor.execute(
            f"""
            WITH copied AS (
                SELECT id AS old_id, copy, nextval(pg_get_serial_sequence('play_entry', 'id')) AS new_id
                FROM generate_series(1, %(copies)s) copy, play_entry WHERE campaign_id = %(campaign)s ORDER BY copy, seq
            ), added AS (
                INSERT INTO play_entry (id, uuid, seq, key, about_id, {entry})
                SELECT copied.new_id, gen_random_uuid(), seq + copied.copy * %(block)s, '', subject.new_id, {entry}
                FROM copied JOIN play_entry ON id = copied.old_id
                LEFT JOIN copied subject ON subject.old_id = about_id AND subject.copy = copied.copy
                ORDER BY copied.new_id
            )
            INSERT INTO play_storedeffect (entry_id, {effect})
            SELECT new_id, {effect} FROM copied JOIN play_storedeffect ON entry_id = old_id
            """,
            {"campaign": table.id, "copies": copies, "block": block},
        )
        cursor.execute("ANALYZE play_entry, play_storedeffect")
    table.set(log_length=block * (copies + 1))


def search_times(length):
    """The seconds of each search's whole page, at its best of two. Those that find nothing read the whole log."""
    table = _play_a_little()
    _repeat_log(table, length)
    searches = {
        "someone": {"words": "someone"},
        "resisted": {"words": "resisted"},
        "an accented word": {"words": "jose's"},
        "a word that is nowhere": {"words": "zeppelin"},
        "a secret word": {"words": "spy"},
        "common words, and one that is nowhere": {"words": "attack margin highest die zzz"},
        "rolled by someone hidden": {"rolled_by": table.spy.ref},
        "rolled by and at": {"rolled_by": table.brute.ref, "rolled_at": table.hero.ref},
        "an unused power": {"action": "mind-reading"},
        "an outcome that is nowhere": {"outcome": "immune"},
        "an outcome that was overruled away": {"outcome": "failure", "action": "attribute-roll", "words": "guard"},
        "a day with no entries": {"first_day": "2001-01-01", "last_day": "2001-01-01"},
    }

    def seconds(person, query):
        start = perf_counter()
        person.text("history", **query)
        return perf_counter() - start

    return {
        f"{name}, as {role}": min(seconds(person, query) for _ in range(2))
        for name, query in searches.items()
        for role, person in (("GM", table.gm), ("a player", table.owner))
    }


def slowest_search(length):
    """Its name and its seconds, on a log of this many entries."""
    return max(search_times(length).items(), key=lambda timed: timed[1])


if __name__ == "__main__":
    with stage():
        for name, seconds in search_times(int(sys.argv[1])).items():
            print(f"{seconds * 1000:8.0f} ms  {name}")
