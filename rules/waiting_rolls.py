"""The rules of rolls that wait for a player: those that the GM calls for, and defences."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules.errors import RulesError
from rules.games import AnyGame
from rules.options import Option, describe_options, fitting_options, parse_options
from rules.sheets import Sheet
from rules.values import Value, counted

_EXPLODING_DIE = 10  # a d10 that shows 10 is thrown again


@dataclass(frozen=True)
class CalledRoll:
    subject: str  # the skill or attribute that is rolled
    details: list[str]  # the GM's other choices, such as the threshold
    options: dict[str, Any]


def called_roll(game: AnyGame, rules: Value, action_id: str, typed: Mapping[str, Any]) -> CalledRoll:
    """Checks the GM's choices. The first option of an action that can be called for says what is rolled."""
    asked = game.call_options(action_id, rules)
    options = parse_options(asked, typed)
    first, *details = describe_options(asked, options)
    return CalledRoll(first.removeprefix(f"{asked[0].label}: "), details, options)


def personal_options(
    game: AnyGame, roller: Sheet, rules: Value, action_id: str, called: Mapping[str, Any]
) -> list[Option]:
    """What is left for the one who is called on to choose, beside the GM's choices."""
    action = game.catalogue(roller, rules)[action_id]
    return [option for option in fitting_options(action.options_for(roller, rules), called) if option.personal]


def check_defence_faces(faces: Sequence[int], count: int, sides: int) -> None:
    """Refuses physical dice that are not exactly one throw of the defence."""
    explodes = sides == _EXPLODING_DIE
    needed = count
    for position, face in enumerate(faces):
        if explodes and face == sides and position < needed:
            needed += 1
    if len(faces) != needed or not all(1 <= face <= sides for face in faces):
        again = f", and one more for each {sides}" if explodes else ""
        raise RulesError(f"This defence is {counted(count, 'die', 'dice')} (d{sides}){again}.", "dice")
