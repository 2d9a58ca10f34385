"""The parts of a game's rules reference, and how one set of house rules differs from another."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from rules.options import Choice, Flag, Option
from rules.results import Origin
from rules.searching import contains_terms
from rules.values import Value

Paragraph = tuple[Origin | Literal["house rule"], str]
HOUSE_RULE: Literal["house rule"] = "house rule"


@dataclass(frozen=True)
class Article:
    """An entry in the rules reference."""

    id: str
    title: str
    group: str
    parts: Sequence[Paragraph]

    def mentions(self, terms: list[str]) -> bool:
        texts = (text if origin == "rule" else f"{text} {origin}" for origin, text in self.parts)
        return contains_terms(" ".join([self.title, self.group, *texts]), terms)


@dataclass(frozen=True)
class Setting:
    """One house rule. Its option's id is a dotted path into the game's rules, and its default is the rule's value."""

    group: str
    option: Option
    origin: Origin

    @property
    def shown(self) -> str:
        option = self.option
        if isinstance(option, Flag):
            return "yes" if option.default else "no"
        if isinstance(option, Choice):
            return option.choices[option.default]
        return "not set" if option.default is None else str(option.default)


@dataclass(frozen=True)
class RuleChange:
    name: str
    before: str
    after: str


def rule_changes(before: Sequence[Setting], after: Sequence[Setting]) -> list[RuleChange]:
    return [
        RuleChange(f"{new.group}: {new.option.label}", old.shown, new.shown)
        for old, new in zip(before, after, strict=True)
        if old.option.default != new.option.default
    ]


def paragraph(origin: Origin, text: str, *, changed: bool) -> Paragraph:
    """A paragraph that states a value which the table may have changed."""
    return (HOUSE_RULE if changed else origin), text


def is_changed(rules: Value, *names: str) -> bool:
    """Whether the table has changed any of these house rules from its default."""
    return any(getattr(rules, name) != type(rules).model_fields[name].default for name in names)
