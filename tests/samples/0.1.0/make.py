"""Made the samples beside it. It runs only under release 0.1.0, from that checkout and with its Python:

    PYTHONPATH=. .venv/bin/python -B THIS_FILE OUTPUT_FOLDER

It plays an evening of each game through 0.1.0's views, and writes down what 0.1.0 then says.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from datetime import UTC, datetime, timedelta
from io import BytesIO
from pathlib import Path
from random import Random

import django
from PIL import Image

from psiweb.postgres import private_cluster


def load_dice(*faces):
    """The next rolls show these faces. After them, the dice are seeded."""
    given = GivenDice(faces)
    rolls.fresh_dice = lambda: given if given.left else SEEDED


def purge(table, character):
    table.gm.do("character-delete", character)
    Character.objects.filter(pk=character.pk).update(deleted_at=datetime.now(UTC) - timedelta(days=31))
    tidy()
    assert not Character.objects.filter(pk=character.pk).exists()


def next_turns(table, count):
    for _ in range(count):
        table.gm.do("encounter", move="next")


def play_silhouette():
    table = Table("silhouette")
    gm, owner, other, hero, friend, guard = table.gm, table.owner, table.other, table.hero, table.friend, table.foe
    adept = table.add(every_power(WIL=2, notes="Tall.", private_notes="In debt.", traits=["psionic-exhaustion"]), owner)
    thug = table.add(every_power("Thug"), visibility="stage")
    spy = table.add(person("Spy", {"small-arms": 2}), visibility="hidden")
    car = table.add(person("Car", kind="vehicle", armor=8, size=3))
    sentry = table.add(person("Sentry"), visibility="stage")
    retired = table.add(person("Žofie the retired"))
    Character.objects.filter(pk=car.pk).update(driver=guard, tags=["docks"], gm_notes="Stolen.")
    Character.objects.filter(pk=retired.pk).update(archived=True)

    def shoot(actor, target, multiplier, **options):
        load_dice(6, 6, *[1] * 12)
        return gm.roll(actor, "weapon-attack", target, multiplier=multiplier, **options)

    gm.do("note", text="First night", evening="")
    other.do("note", text="Dobrý večer ✨")
    gm.do("step", step="award-xp", xp=10)
    owner.do("experience", hero, field="level/notice", label="Notice 3", xp=9, ledger=0)
    gm.do("step", step="award-xp", xp=3)

    gm.do("encounter", move="start", who=[hero.pk, guard.pk])
    next_turns(table, 3)
    gm.do("encounter", move="end")

    owner.do("accept", shoot(guard, hero, 3), ref=hero.pk)
    overruled_twice = shoot(friend, guard, 7)
    gm.do("overrule", overruled_twice, result="deep")
    gm.do("overrule", overruled_twice, result="flesh")
    gm.do("undo", gm.do("overrule", shoot(friend, guard, 7), result="deep"))
    withdrawn = shoot(guard, thug, 4)
    gm.do("overrule", withdrawn, result="deep")
    gm.do("undo", withdrawn)
    gm.do("overrule", shoot(hero, thug, 4), result="none")
    other.do("accept", shoot(thug, friend, 4, audience="private"), ref=friend.pk)
    gm.do("reveal", shoot(spy, guard, 1, audience="blind"))
    load_dice(6, 5, 4)
    gm.roll(thug, "force-fields.screen", guard)

    gm.do("encounter", move="start", who=[hero.pk, thug.pk, guard.pk, friend.pk, adept.pk])
    load_dice()
    gm.do("encounter", move="roll")
    next_turns(table, 2)
    load_dice(6, 6, 1, 4, 4, 2, 3, 2)
    owner.roll(hero, "mental-stun", sentry, effect="strong", duration="minute")
    gm.do("encounter", move="join", who=[spy.pk])
    next_turns(table, 3)
    load_dice(6, 6, 6, 6, 6)
    owner.roll(hero, "mental-communication", friend, duration="minute")
    gm.do("encounter", move="leave", who=[spy.pk])
    next_turns(table, 3)
    shoot(guard, adept, 4)
    gm.do("overrule", shoot(spy, friend, 4, audience="blind"), result="flesh")
    shoot(spy, hero, 4, audience="blind")
    load_dice(6, 5, 4)
    owner.roll(adept, "force-fields.screen", hero, friend)
    purge(table, thug)

    load_dice()
    gm.do("call", action="skill-roll", skill="notice", threshold=4, who=[hero.pk, friend.pk])
    other.do("answer", Pending.objects.get(waiting__has_key=friend.ref), ref=friend.pk)
    table.set(defenders_roll=True, physical_dice=True, house_rules={"style": "cinematic"})
    gm.roll(spy, "weapon-attack", friend, faces="6 5", multiplier=12)

    picture = BytesIO()
    Image.linear_gradient("L").convert("RGB").save(picture, "PNG")
    owner.do("portrait", hero, portrait=SimpleUploadedFile("face.png", picture.getvalue()))
    return table


def play_psi_morphs():
    table = Table("psi-morphs")
    gm, owner, other, hero, friend = table.gm, table.owner, table.other, table.hero, table.friend
    queen = table.add(bot("Queen", max_hp=90, disciplines=["battle-of-wits"], sciences=["boomerang-surge"]))
    drone = table.add(bot("Drone", max_hp=30, sciences=["boomerang-surge"]), visibility="stage")
    adept = table.add(morph("Adept", pools={"survival": 3}), owner)

    def cast(who, actor, science, *targets, **options):
        load_dice(*[9] * 12)
        return who.roll(actor, science, *targets, **options)

    gm.do("note", text="Into the hive", evening="")
    gm.do("library", name="Static Lash", source="psi-energy", type="attack", damage_bonus=1)
    owner.roll(adept, "inner-strength", pool="survival", points=2)
    # Harm that is accepted after later healing: hit points depend on the order in which they landed.
    gm.roll(friend, "set-hp", hp=2)
    late = cast(gm, queen, "standard-psi-energy-attack", friend)
    gm.roll(friend, "set-hp", hp=17)
    other.do("accept", late, ref=friend.pk)
    blast = cast(owner, hero, "blast-nexus-1", queen, drone, table.foe)
    gm.do("overrule", blast, target=queen.pk, damage=8)
    gm.do("overrule", blast, target=queen.pk, damage=2, drain=3)
    gm.do("overrule", blast, target=drone.pk, damage=1)
    gm.do("undo", gm.do("overrule", blast, target=table.foe.pk, outcome="failure"))
    gm.do("undo", cast(other, friend, "standard-psi-cell-attack", queen))

    gm.do("encounter", move="start", who=[hero.pk, queen.pk, drone.pk, friend.pk, adept.pk])
    next_turns(table, 1)
    cast(owner, hero, "boomerang-surge", queen)
    next_turns(table, 2)
    owner.do("accept", cast(gm, drone, "boomerang-surge", adept, modifier=5), ref=adept.pk)
    next_turns(table, 4)
    cast(gm, queen, "standard-psi-energy-attack", hero)
    cast(gm, table.foe, "standard-psi-energy-attack", adept, audience="blind")
    purge(table, drone)

    load_dice()
    gm.do("call", action="attribute-check", attribute="mobility", difficulty=2, who=[hero.pk, friend.pk])
    other.do("answer", Pending.objects.get(campaign=table.id, waiting__has_key=friend.ref), ref=friend.pk)
    table.set(defenders_roll=True, physical_dice=True)
    gm.roll(queen, "battle-of-wits", friend, waive="on")
    return table


def state(table):
    """Each character's condition and the encounter, with names in place of ids."""
    characters = {character.ref: character for character in table.campaign.characters.all()}
    found = {}
    for character in characters.values():
        sheet = table.sheet(character)
        found[character.name] = {
            "status": table.status(character),
            "hit_points": getattr(sheet, "hit_points", None),
            "conditions": [each.model_dump(mode="json", exclude_defaults=True) for each in sheet.conditions],
        }
    encounter = encounters.state_of(encounters.current(table.campaign))
    if encounter:
        encounter["order"] = [ref for ref in encounter["order"] if ref in characters]
        if encounter["turn"] not in characters:
            encounter["turn"] = ""
    text = json.dumps(found | {"encounter": encounter})
    for ref, character in characters.items():
        text = text.replace(ref, character.name)
    return json.loads(text)


def difference(before, after):
    return {name: value for name, value in after.items() if before[name] != value}


def undo(table, entry):
    before, response = state(table), table.gm.post("undo", entry)
    assert response.status_code in (204, 422)
    return {"seq": entry.seq, "refused": response.status_code == 422, "changes": difference(before, state(table))}


def expectations(table):
    found = {"campaign": str(table.id), "state": state(table), "undone_alone": []}
    found["characters"] = {character.name: character.ref for character in table.campaign.characters.all()}
    entries = table.campaign.entries.order_by("-seq")
    standing = list(entries.filter(undone=False).exclude(kind__in=NOT_UNDOABLE))
    for entry in standing:
        with transaction.atomic():
            found["undone_alone"].append(undo(table, entry))
            transaction.set_rollback(True)
    with transaction.atomic():
        found["undone_newest_first"] = [undo(table, entry) for entry in standing]
        transaction.set_rollback(True)
    with transaction.atomic():
        for entry in entries.filter(effects__status="held", kind="roll").distinct():
            table.gm.do("reveal", entry)
        for effect in Effect.objects.filter(campaign=table.id, status="waiting"):
            table.gm.do("accept", effect.entry, ref=effect.target)
        found["revealed_and_accepted"] = difference(found["state"], state(table))
        transaction.set_rollback(True)
    with transaction.atomic():
        found["next_turns"] = []
        for _ in range(5):
            next_turns(table, 1)
            found["next_turns"].append(state(table)["encounter"])
        transaction.set_rollback(True)
    return found


def keep(table, out):
    game = table.campaign.game_id
    token = table.gm.post("connections", name="Dice bot").context["secret"]
    (out / f"campaign-{game}.json").write_text(table.gm.text("campaign-export"))
    (out / f"character-{game}.json").write_text(table.owner.text("character-export", table.hero))
    people = {"gm": table.gm, "owner": table.owner, "other": table.other}
    for role, who in people.items():
        (out / f"log-{game}-{role}.json").write_text(who.text("log-export", "json"))
    scene = table.campaign.entries.filter(action__in=["mental-stun", "blast-nexus-1"]).get().scene
    (out / f"scene-{game}.json").write_text(json.dumps(scene, indent=1))
    resolved = subprocess.check_output([PSIWEB, "resolve", out / f"scene-{game}.json", "--json"])
    return expectations(table) | {
        "token": token,
        "cookies": {role: who.cookies for role, who in people.items()},
        "username": table.gm.user.username,
        "resolved_scene": json.loads(resolved)[0],
    }


def dump(cluster):
    """Plain statements that any Postgres from 14 on can run: no comments, no psql commands, no settings."""
    text = subprocess.check_output(
        [cluster.programs / "pg_dump", "--no-owner", "--no-privileges", "--inserts", cluster.url], text=True
    )
    return re.sub(r"(?m)^(--|\\(un)?restrict |SET |SELECT pg_catalog\.set_config).*\n|^\n", "", text)


with tempfile.TemporaryDirectory(dir="/tmp") as folder, private_cluster(Path(folder)) as cluster:
    os.environ.update(PSIWEB_DATA=folder, DATABASE_URL=cluster.url, DJANGO_SETTINGS_MODULE="psiweb.settings")
    django.setup()
    from django.contrib.sessions.models import Session
    from django.core.files.uploadedfile import SimpleUploadedFile
    from django.core.management import call_command
    from django.db import connection, transaction
    from django.test.utils import setup_test_environment
    from psiweb.chores import tidy

    from characters.models import Character
    from play import encounters, rolls
    from play.models import NOT_UNDOABLE, Effect, Pending
    from rules.dice import GivenDice, RandomDice
    from tests.server import PSIWEB
    from tests.sheets import bot, every_power, morph, person
    from tests.table import Table

    SEEDED, out = RandomDice(Random(1)), Path(sys.argv[1])
    setup_test_environment()
    call_command("migrate", verbosity=0)
    tables = [play_silhouette(), play_psi_morphs()]
    expected = {table.campaign.game_id: keep(table, out) for table in tables}
    (out / "expected.json").write_text(json.dumps(expected, indent=1, ensure_ascii=False) + "\n")
    Session.objects.update(expire_date=datetime(2200, 1, 1, tzinfo=UTC))  # the samples must outlive 400 days
    connection.close()
    (out / "database.sql").write_text(dump(cluster))
    (out / "secret-key").write_text(Path(folder, "secret-key").read_text())
    subprocess.run([PSIWEB, "backup", out / "backup.zip"], check=True)
