"""A spreadsheet's row of nothing but a name and secrets prepares the character who has that name already."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from campaigns.models import Campaign
from characters.models import Character
from characters.secrets import secrets_by_ref
from exchange.spreadsheets.rosters import RosterCharacter
from rules.errors import RulesError
from rules.layers import Layer, Secrets, layers_not_held
from rules.values import folded


class SecretLine(NamedTuple):
    layer_name: str
    text: str
    replaces: str


def secret_lines(layers: Sequence[Layer], secrets: Secrets, replaced: Secrets) -> list[SecretLine]:
    given = [layer for layer in layers if layer.id in secrets]
    return [SecretLine(layer.name, secrets[layer.id], replaced.get(layer.id, "")) for layer in given]


@dataclass(frozen=True)
class SecretUpdate:
    character: Character
    secrets: Secrets  # those that differ from what it holds
    replaced: Secrets  # what those layers hold now

    @property
    def lines(self) -> list[SecretLine]:
        return secret_lines(self.character.layers, self.secrets, self.replaced)


def _match(row: RosterCharacter, namesakes: Sequence[Character]) -> Character:
    name = row.sheet.name
    candidates = [each for each in namesakes if each.name == name] or namesakes
    if len(candidates) > 1 and row.secrets:
        raise RulesError(f"More than one character is called “{name}”. Rename one, or prepare each from its sheet.")
    character = candidates[0]
    if message := layers_not_held(character.game.layers, character.kind, row.secrets):
        raise RulesError(f"{character}: {message}")
    return character


def split_off_updates(
    campaign: Campaign, rows: Sequence[RosterCharacter]
) -> tuple[list[RosterCharacter], list[SecretUpdate]]:
    """The rows that add characters, and what the others would change. An empty cell changes nothing."""
    by_name = defaultdict(list)
    for character in campaign.characters.existing().only("name", "kind", "game_id", "campaign"):
        by_name[folded(character.name)].append(character)
    new, wanted = [], defaultdict[Character, Secrets](dict)
    for row in rows:
        namesakes = by_name.get(folded(row.sheet.name))
        if not (row.is_only_named and namesakes):
            new.append(row)
            continue
        character = _match(row, namesakes)
        if any(wanted[character].get(layer, text) != text for layer, text in row.secrets.items()):
            raise RulesError(f"{character} is listed twice, with different secrets in one column. Keep one of them.")
        wanted[character] |= row.secrets
    stored, updates = secrets_by_ref([character.pk for character in wanted]), []
    for character, secrets in wanted.items():
        held = stored[character.ref]
        if changed := {layer: text for layer, text in secrets.items() if held.get(layer) != text}:
            updates.append(SecretUpdate(character, changed, {id: held[id] for id in changed if id in held}))
    return new, updates
