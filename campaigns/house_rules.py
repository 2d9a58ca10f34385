"""Turning the house rules page's flat answers into a game's rules."""

from collections.abc import Mapping
from typing import Any

from campaigns.controls import shown_value
from rules.files import read_json
from rules.games import AnyGame
from rules.sheets import HouseRules


def read_house_rules(game: AnyGame, answers: Mapping[str, Any]) -> HouseRules:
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
    rules: HouseRules = game.rules_type.read(data)
    return rules


def with_others_changes(game: AnyGame, rules: HouseRules, answers: Mapping[str, Any], was: str) -> dict[str, Any]:
    """`was` is the rules that the form showed, as JSON. An answer left as it was shown takes the value in `rules`."""
    merged = dict(answers)
    shown = game.settings(game.rules_type.read(read_json(was.encode())))
    for then, now in zip(shown, game.settings(rules), strict=True):
        if shown_value(answers.get(now.option.id)) == shown_value(then.option.default):
            merged[now.option.id] = now.option.default
    return merged
