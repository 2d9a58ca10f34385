"""A long campaign file, made of one evening of real play that is repeated."""

import gzip
from copy import deepcopy
from random import Random

from pydantic_core import to_json

from characters.models import StoredCondition
from exchange.campaign_files.columns import CONDITION_VERBS
from tests.files import exported, lines_of, records
from tests.random_steps import RandomSteps, crowded_table


class MostlyRolls(RandomSteps):
    WEIGHTS = {
        **{"roll": 40, "encounter": 5, "accept": 4, "undo": 2, "overrule": 2, "answer": 2},
        **dict.fromkeys(["reveal", "call", "table_step", "end_condition", "note"], 1),
    }


def evening_of_play(steps):
    """The lines of its campaign file."""
    table = crowded_table("silhouette")
    play = MostlyRolls(table, Random(1))
    for step in range(steps):
        play.take()
        if step % 20 == 19:  # so that nobody stays dead
            StoredCondition.objects.filter(character__campaign=table.id, suppression_count=0).update(
                suppression_count=1
            )
    return lines_of(exported(table.gm.member))


def _moved(place, by):
    return None if place is None else place + by


def repeated(lines, entries):
    """The lines of a campaign that has played that evening over and over, until its log has this many entries."""
    conditions, log = records(lines, "condition"), records(lines, "entry")
    effect_count = sum(len(entry["effects"]) for entry in log)
    yield from (line for line in lines if line.get("record") in (None, "member", "character", "invention"))
    for evening in range(-(-entries // len(log))):
        for condition in conditions:
            anchor = _moved(condition["anchor"], evening * len(conditions))
            yield condition | {"anchor": anchor, "suppression_count": 1}
    for place in range(entries):
        evening, entry = place // len(log), log[place % len(log)]
        effects, replaced = deepcopy((entry["effects"], entry["replaced_effects"]))
        for effect in effects:
            for verb in CONDITION_VERBS:
                effect[verb] = [condition + evening * len(conditions) for condition in effect[verb]]
        for old in replaced:
            old["effect"] += evening * effect_count
        about = _moved(entry["about"], evening * len(log))
        yield entry | {"about": about, "effects": effects, "replaced_effects": replaced}
    yield {"record": "end"}


def write(lines, path):
    with gzip.open(path, "wb", compresslevel=6) as file:
        for line in lines:
            file.write(to_json(line) + b"\n")
    return path
