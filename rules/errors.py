"""Everything the engine raises. Each message is fit to show to a player."""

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


def explain(error: ValidationError, *, located: bool = True) -> RulesError:
    """The first fault that pydantic found, in one line."""
    fault = error.errors()[0]
    place = ".".join(str(part) for part in fault["loc"])
    message = fault["msg"].removeprefix("Value error, ").replace("Input should", "Should").replace("String ", "Text ")
    if fault["type"] == "extra_forbidden":
        message = "There is no such key"
    elif fault["type"] in ("int_parsing", "int_from_float"):
        message = "Enter a whole number"
    elif fault["type"] == "string_too_short":
        message = "This cannot be empty"
    return RulesError(f"{place}: {message}." if located and place else f"{message}.", place)
