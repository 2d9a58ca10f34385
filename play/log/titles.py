"""The titles by which entries are recognised when they are read. Logs hold them as they are, so none may change."""

import re

ENCOUNTER_BEGINS, ENCOUNTER_ENDS = "An encounter begins", "The encounter ends"
SCENE_BEGINS, SCENE_ENDS = "Scene: ", "The scene ends: "  # before the scene's name
THEIR_TURN, THEIR_GROUPS_TURN = ", their turn", ", their group's turn"  # after the round

_ROUND = re.compile(r"Round (\d+), ")


def turn_title(round: int, *, is_group: bool) -> str:
    return f"Round {round}{THEIR_GROUPS_TURN if is_group else THEIR_TURN}"


def round_in(title: str) -> int | None:
    found = _ROUND.match(title)
    return int(found[1]) if found else None
