"""What 0.1.0 let go on after its holder or its fight is ended by the upgrade."""

import psycopg

from psiweb.postgres import private_cluster
from tests.released import SAMPLES
from tests.server import Server

# Everyone who maintains a power or is asked for a roll is archived, and each encounter ends in a lost first round.
LEAVE_LEFTOVERS = """
    UPDATE public.characters_character SET archived = true
    WHERE id IN (SELECT character_id FROM public.characters_condition WHERE kind = 'maintain')
        OR id::text IN (SELECT jsonb_object_keys(waiting) FROM public.play_pending);
    UPDATE public.characters_condition SET kind = 'outpaced' WHERE kind = 'encounter';
"""
OLD_KINDS = "SELECT kind FROM public.characters_condition WHERE stops = 0"
NEW_KINDS = "SELECT kind FROM public.characters_storedcondition WHERE suppression_count = 0"
WAITING_ROLLS = "SELECT id FROM public.play_pending"


def test_powers_and_prompts_of_those_who_left_play_are_gone(folder):
    with private_cluster(folder) as cluster, psycopg.connect(cluster.url) as db:
        db.execute((SAMPLES / "database.sql").read_text())
        db.execute(LEAVE_LEFTOVERS)
        before = {kind for (kind,) in db.execute(OLD_KINDS)}
        assert db.execute(WAITING_ROLLS).fetchall()
    with Server(folder), private_cluster(folder) as cluster, psycopg.connect(cluster.url) as db:
        assert before - {kind for (kind,) in db.execute(NEW_KINDS)} == {"maintain", "outpaced"}
        assert db.execute(WAITING_ROLLS).fetchall() == []
