"""A data folder and a backup of release 0.1.0, opened by the real command."""

import shutil
from base64 import b64decode
from contextlib import contextmanager

import httpx
import psycopg
import pytest
from django.db import connections

from campaigns.models import Campaign
from psiweb.postgres import private_cluster
from tests.released import (
    EXPECTED,
    GAMES,
    SAMPLES,
    OldCampaign,
    facts_of_log,
    rolled_back,
    sample,
    state,
    with_xp_summed,
)
from tests.server import Server, psiweb
from tests.system.clients import visitor

SCHEMA = """
    SELECT concat_ws(' ', table_name, column_name, udt_name, character_maximum_length, is_nullable, column_default,
        is_identity) FROM information_schema.columns WHERE table_schema = 'public'
    UNION ALL SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'
    UNION ALL SELECT concat_ws(' ', conrelid::regclass, conname, contype) FROM pg_constraint
        WHERE connamespace = 'public'::regnamespace AND contype <> 'n'
    UNION ALL SELECT sequencename FROM pg_sequences
"""


def as_released(folder):
    shutil.copy(SAMPLES / "secret-key", folder)
    with private_cluster(folder) as cluster, psycopg.connect(cluster.url) as db:
        db.execute((SAMPLES / "database.sql").read_text())


def restored(folder, *options):
    done = psiweb("restore", SAMPLES / "backup.zip", *options, folder=folder)
    assert done.returncode == 0, done.stderr


def restored_over_newer_data(folder):
    with Server(folder) as server:
        visitor(server.url)
    restored(folder, "--overwrite")


@contextmanager
def django_on(cluster):
    """Points this process's models at another cluster's database."""
    own = connections["default"]
    where = {"HOST": str(cluster.sockets), "PORT": 5432, "USER": "psiweb", "NAME": "postgres", "OPTIONS": {}}
    connections["default"] = type(own)(own.settings_dict | where)
    try:
        yield
    finally:
        connections["default"].close()
        connections["default"] = own


def old_browser(server, game, role):
    """It holds only the cookie that 0.1.0 gave it."""
    client = httpx.Client(base_url=server.url, cookies=EXPECTED[game]["cookies"][role], timeout=60)
    assert client.get(f"/c/{EXPECTED[game]['campaign']}/").status_code == 200
    (csrf,) = (value for name, value in client.cookies.items() if "csrf" in name)
    client.headers.update({"X-CSRFToken": csrf, "HX-Request": "true"})
    return client


def check_people_find_everything(server, game):
    expected, exported = EXPECTED[game], sample(f"campaign-{game}")
    table = f"/c/{expected['campaign']}/"
    for role in ("gm", "owner", "other"):
        log, old_log = old_browser(server, game, role).get(f"{table}export/log/json/"), sample(f"log-{game}-{role}")
        assert facts_of_log(log.json()) == facts_of_log(old_log)
        assert [entry["id"] for entry in log.json()["entries"]] == [entry["id"] for entry in old_log["entries"]]
    gm, owner = old_browser(server, game, "gm"), old_browser(server, game, "owner")
    any_style = {"style": None}  # an export now carries its table's
    for record in exported["characters"]:
        character = f"/characters/{expected['characters'][record['sheet']['name']]}/"
        assert gm.get(character).status_code == 200
        sheet = gm.get(f"{character}export/").json()
        sheet.pop("state", None)
        assert sheet | any_style == record["sheet"] | any_style | {"version": 2}
        if record["portrait"]:
            assert owner.get(f"{character}portrait/").content == b64decode(record["portrait"])
    hero = sample(f"character-{game}")
    again = owner.get(f"/characters/{expected['characters'][hero['name']]}/export/").json()
    assert with_xp_summed(again["state"]) == with_xp_summed(hero["state"])
    roster = httpx.get(f"{server.url}/api/v1/roster", headers={"Authorization": f"Bearer {expected['token']}"})
    assert roster.json()["member"] == "Gamemaster"


@pytest.mark.parametrize("prepare", [as_released, restored, restored_over_newer_data])
def test_what_the_release_stored_opens_whole_and_play_goes_on(folder, prepare, django_db_blocker):
    prepare(folder)
    with Server(folder) as server, private_cluster(folder) as cluster, django_db_blocker.unblock(), django_on(cluster):
        assert Campaign.objects.count() == len(GAMES)
        for game in GAMES:
            check_people_find_everything(server, game)
            campaign = Campaign.objects.get(pk=EXPECTED[game]["campaign"])
            assert state(campaign) == EXPECTED[game]["state"]
            # These run in this process, so that each can start from the same moment.
            here = OldCampaign(campaign)
            here.check_each_entry_undoes_alone()
            with rolled_back():
                here.check_held_and_waiting_harm_lands()
            with rolled_back():
                here.check_the_call_and_the_attack_can_be_answered()
            served = OldCampaign(campaign, old_browser(server, game, "gm").post)
            served.check_the_encounter_goes_on()
            for turn in campaign.entries.order_by("-seq")[: len(served.expected["next_turns"])]:
                assert served.press("undo", turn.uuid).status_code == 204
            served.check_the_whole_log_undoes()
        assert "Traceback" not in server.output


def test_an_upgraded_database_has_the_shape_of_a_new_one_and_its_old_self_is_backed_up(folder):
    shapes = []
    for name in ("upgraded", "new"):
        (folder / name).mkdir()
        if name == "upgraded":
            as_released(folder / name)
        with Server(folder / name), private_cluster(folder / name) as cluster, psycopg.connect(cluster.url) as db:
            shapes.append(sorted(line for (line,) in db.execute(SCHEMA)))
    assert shapes[0] == shapes[1]
    assert len(list((folder / "upgraded" / "backups").glob("before-upgrade-*.zip"))) == 1


def test_an_account_of_the_release_signs_in_with_its_password(folder):
    as_released(folder)
    with Server(folder) as server:
        client, _ = visitor(server.url)
        expected = EXPECTED["silhouette"]
        client.post("/sign-in/", data={"username": expected["username"], "password": "a password"})
        assert client.get(f"/c/{expected['campaign']}/settings/").status_code == 200
