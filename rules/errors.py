"""Everything the engine raises. Each message is fit to show to a player."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import ValidationError


class RulesError(Exception):
    """Input that makes no sense. `field` names the part at fault, where there is one."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field


class Refused(RulesError):
    """Sound input that the rules do not allow."""


class Breach(Refused):
    """A refusal that the GM can wave through."""


# What to say for each kind of fault that pydantic finds. The names in braces are from the fault's context.
_PLAIN_WORDS = {
    "missing": "This is missing",
    "extra_forbidden": "Psiweb knows nothing by this name",
    "greater_than_equal": "The least allowed is {ge}",
    "less_than_equal": "The most allowed is {le}",
    "greater_than": "This must be above {gt}",
    "less_than": "This must be below {lt}",
    "string_type": "This must be text",
    "string_too_short": "This cannot be empty",
    "string_too_long": "This can have at most {max_length} characters",
    "too_short": "This needs at least {min_length}",
    "too_long": "This can hold at most {max_length}",
    "literal_error": "This must be {expected}",
    "enum": "This must be {expected}",
    "value_error": "{error}",
}
# For the other faults, by the first word of their kind, such as `int_parsing`.
_WHAT_IS_NEEDED = {
    "int": "Enter a whole number",
    "float": "Enter a number",
    "finite": "Enter a number",
    "bool": "This must be true or false",
    "datetime": "This must be a date and time",
    "timezone": "This must be a date and time with its time zone",
    "uuid": "This must be an identifier that Psiweb made",
    **dict.fromkeys(("list", "tuple", "set", "frozen"), "This must be a list"),
    **dict.fromkeys(("dict", "model", "dataclass"), "This must be a group of named values"),
}


def _in_plain_words(kind: str, context: Mapping[str, Any]) -> str:
    if kind in _PLAIN_WORDS:
        return _PLAIN_WORDS[kind].format_map(context)
    return _WHAT_IS_NEEDED.get(kind.partition("_")[0], "This is not in a form that Psiweb can read")


def _place_in_words(location: Sequence[int | str]) -> str:
    """`("skills", 0, "level")` is "skills, number 1, level". Names keep their spelling, to be found in the file."""
    steps = [f"number {step + 1}" if isinstance(step, int) else step for step in location if step != "[key]"]
    return ", ".join(steps)


def explain(error: ValidationError, *, located: bool = True) -> RulesError:
    """The first fault that pydantic found, in one line."""
    fault = error.errors()[0]
    message = _in_plain_words(fault["type"], fault.get("ctx", {}))
    field = ".".join(str(step) for step in fault["loc"])
    if located and field:
        return RulesError(f"{_place_in_words(fault['loc'])}: {message}.", field)
    return RulesError(f"{message}.", field)
