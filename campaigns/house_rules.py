"""Turning the house rules page's flat answers into a game's rules."""

from collections.abc import Mapping
from typing import Any

from rules.games import AnyGame


def read_house_rules(game: AnyGame, answers: Mapping[str, Any]) -> Any:
    """An empty answer takes the game's own value. Only what differs from that is kept."""
    data: dict[str, Any] = {}
    for setting in game.settings(game.rules_type()):
        option = setting.option
        if answers.get(option.id) in (None, "") or (value := option.parse(answers[option.id])) == option.default:
            continue
        *outer, name = option.id.split(".")
        place = data
        for key in outer:
            place = place.setdefault(key, {})
        place[name] = value
    return game.rules_type.read(data)
