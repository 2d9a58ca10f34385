"""What the largest rosters, sheets and XP ledgers cost a request. `python -m benchmarks.rosters` prints every case."""

import json
from time import perf_counter, process_time

from django.core.files.uploadedfile import SimpleUploadedFile

from benchmarks.stage import stage


def _cases():
    """Each one's name, and a function that sets it up and returns the request to time."""
    from characters.models import StoredCondition
    from characters.services import MAX_ROSTER, npcs_add
    from tests.sheets import case, every_power, morph, sheet
    from tests.table import Table

    def importing(game, data, count):
        gm, content = Table(game).gm, json.dumps([data] * count).encode()
        return lambda: gm.post("table-import", file=SimpleUploadedFile("roster.json", content))

    largest = every_power(traits=[{"name": f"Perk {n}", "points": 1} for n in range(59)])
    largest["skills"] += [{"name": f"Skill {n}", "level": 2, "specializations": ["One"]} for n in range(89)]
    yield "import 500 telepaths", lambda: importing("silhouette", case("telepath"), 500)
    yield "import 250 with every power", lambda: importing("silhouette", every_power(), 250)
    yield "import 500 psi morphs", lambda: importing("psi-morphs", morph(sciences=["blast-nexus-1"]), 500)
    yield "import 42 of 100 skills", lambda: importing("silhouette", largest, 42)

    full = Table("silhouette")
    npcs_add(viewer=full.gm.viewer, sheets=[sheet(every_power())], count=MAX_ROSTER - 200)
    add = {"start": "commando", "count": 50, "visibility": "hidden"}
    yield "add 50 to a nearly full roster", lambda: lambda: full.gm.post("roster", **add)
    npcs_add(viewer=full.gm.viewer, sheets=[sheet(largest)], count=MAX_ROSTER - full.campaign.characters.count())
    yield "roster of 2,000", lambda: lambda: full.gm.get("roster")
    yield "its page of 100-skill sheets", lambda: lambda: full.gm.get("roster", page=99)
    yield "searching it", lambda: lambda: full.gm.get("roster", q="adept 1")

    table = Table("silhouette")
    large = table.add(largest)
    yield "builder of 100 skills", lambda: lambda: table.gm.change(large, "armor", "1")
    yield "experience of 100 skills", lambda: lambda: table.gm.get("experience", large)
    yield "a roll with no XP awards", lambda: lambda: table.owner.try_roll(table.hero, "attribute-roll")
    StoredCondition.objects.bulk_create(StoredCondition(character=table.hero, kind="xp", amount=1) for _ in range(5000))
    yield "a roll with 5,000", lambda: lambda: table.owner.try_roll(table.hero, "attribute-roll")
    table.set(house_rules={"cp": 1000, "sp": 1000})
    start, names = {"concept": "seer", "background": "scholar", "play": ""}, iter(["Ann", "Ben", "Cy"])
    yield (
        "guided start with 2,000 points",
        lambda: lambda: table.owner.post("character-join", name=next(names), **start),
    )


def timings():
    """For each case, the best of three in seconds, and in Python's CPU alone. It needs the database of `stage`."""
    for name, prepare in _cases():
        walls, cpus = [], []
        for _ in range(3):
            request = prepare()
            wall, cpu = perf_counter(), process_time()
            status = request().status_code
            walls.append(perf_counter() - wall)
            cpus.append(process_time() - cpu)
            assert status < 400, (name, status)
        yield name, min(walls), min(cpus)


if __name__ == "__main__":
    with stage():
        for name, wall, cpu in timings():
            print(f"{name:32} {wall:6.3f} s, {cpu:6.3f} s of CPU", flush=True)
