"""The characters that a spreadsheet gives, with their secrets."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from rules.errors import RulesError
from rules.games import GAMES, AnyGame
from rules.layers import Secrets, layers_not_held
from rules.secret_columns import is_secret, secrets_in
from rules.sheets import Fields, HouseRules, Sheet
from rules.values import folded


@dataclass(frozen=True)
class RosterCharacter:
    fields: Fields  # all that its cells gave
    sheet: Sheet
    is_only_named: bool = False  # its row is there for secrets alone, so it may mean a character who exists already

    @property
    def secrets(self) -> Secrets:
        return secrets_in(self.fields)


@dataclass
class Roster:
    characters: list[RosterCharacter] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def sheets(self) -> list[Sheet]:
        return [character.sheet for character in self.characters]


def sheet_from(game: AnyGame, fields: Fields, rules: HouseRules) -> Sheet:
    """With no kind given, secrets imply one: what has impressions is an object."""
    changes, secrets = {path: value for path, value in fields.items() if not is_secret(path)}, secrets_in(fields)
    implied_kind = next((layer.kinds[0] for layer in game.layers if layer.id in secrets), "")
    sheet: Sheet = game.from_columns(game.blank("?", rules, changes.pop("kind", implied_kind)), changes)
    if message := layers_not_held(game.layers, sheet.kind, secrets):
        raise RulesError(message)
    return sheet


def are_for_secrets_alone(paths: Iterable[str]) -> bool:
    others = set(paths) - {"name", "kind"}
    return bool(others) and all(map(is_secret, others))


def with_secrets_joined(characters: list[RosterCharacter]) -> list[RosterCharacter]:
    """A row of secrets, on a tab of their own for instance, goes to the one row of stats that has the same name."""
    places = defaultdict(list)
    joined = [character for character in characters if not character.is_only_named]
    for place, character in enumerate(joined):
        places[folded(character.sheet.name)].append(place)
    for row in (character for character in characters if character.is_only_named):
        found = places.get(folded(row.sheet.name), [])
        if len(found) != 1:
            joined.append(row)
            continue
        stats = joined[found[0]]
        if message := layers_not_held(GAMES[stats.sheet.game].layers, stats.sheet.kind, row.secrets):
            raise RulesError(f"{stats.sheet.name}: {message}")
        secrets = {path: text for path, text in row.fields.items() if is_secret(path)}
        if any(stats.fields.get(path, text) != text for path, text in secrets.items()):
            raise RulesError(f"{stats.sheet.name} is listed twice, with different secrets in one column.")
        joined[found[0]] = replace(stats, fields=stats.fields | secrets)
    return joined
