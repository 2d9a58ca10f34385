"""The preview of a roster import, and what its form carries on to the press that adds the characters."""

import json
import zlib
from dataclasses import dataclass
from functools import cache

from django.conf import settings
from django.core import signing

from campaigns.models import Campaign
from characters.names import unique_names
from characters.seen import fingerprint
from exchange.spreadsheets.rosters import RosterCharacter, sheet_from
from exchange.spreadsheets.secret_updates import SecretLine, SecretUpdate, secret_lines, split_off_updates
from rules.errors import RulesError
from rules.secret_columns import is_secret
from rules.sheets import ON, Problem

_TEXT_FIELDS = ("name", "notes", "private_notes")
_SALT = "roster preview with secrets"
_ROOM_FOR_OTHER_FIELDS = 4096


@dataclass(frozen=True)
class PreviewRow:
    name: str  # as it will be stored
    name_in_file: str
    values: str
    notes: str
    private_notes: str
    secrets: list[SecretLine]
    key_numbers: str
    problems: tuple[Problem, ...]


@dataclass(frozen=True)
class RosterImport:
    """What a spreadsheet would do to the roster as it is now."""

    new: list[RosterCharacter]
    names: list[str]  # under which they would be stored
    updates: list[SecretUpdate]

    @property
    def version(self) -> str:
        return fingerprint([self.names, [(each.character.ref, each.secrets, each.replaced) for each in self.updates]])


def plan_import(campaign: Campaign, characters: list[RosterCharacter]) -> RosterImport:
    new, updates = split_off_updates(campaign, characters)
    taken = campaign.characters.existing().values_list("name", flat=True)
    return RosterImport(new, unique_names([character.sheet.name for character in new], taken), updates)


def preview_rows(campaign: Campaign, characters: list[RosterCharacter], names: list[str]) -> list[PreviewRow]:
    game, rules = campaign.game, campaign.rules
    field_name = cache(game.field_name)

    def shown(path: str, value: str) -> str:
        if value == ON:
            return field_name(path)
        if path.startswith(game.layout.json_fields):
            return field_name(path, value)
        choices = [game.layout.choice_names.get(id, id) for id in value.split(",")]
        return f"{field_name(path)} {' › '.join(choices)}"

    rows = []
    for character, name in zip(characters, names, strict=True):
        sheet = game.as_npc(character.sheet)
        stats = {path: value for path, value in character.fields.items() if path not in _TEXT_FIELDS}
        values = [shown(path, value) for path, value in stats.items() if not is_secret(path)]
        rows.append(
            PreviewRow(
                name=name,
                name_in_file=sheet.name,
                values=" · ".join(values),
                notes=sheet.notes,
                private_notes=sheet.private_notes,
                secrets=secret_lines(game.layers, character.secrets, {}),
                key_numbers=game.key_numbers(sheet),
                problems=game.judge(sheet, rules).problems,
            )
        )
    return rows


def pack_preview(campaign: Campaign, characters: list[RosterCharacter], version: str) -> str:
    """The value of the form's hidden field. One too large to come back is refused now, and not after the preview."""
    rows = [(character.fields, character.is_only_named) for character in characters]
    data = {"campaign": str(campaign.pk), "rows": rows, "version": version}
    compressed = zlib.compress(json.dumps(data, ensure_ascii=False).encode(), level=1)
    packed = signing.Signer(salt=_SALT).sign(signing.b64_encode(compressed).decode())
    if len(packed) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE - _ROOM_FOR_OTHER_FIELDS:
        raise RulesError("That has too much text for one import. Import it in parts.")
    return packed


def unpack_preview(campaign: Campaign, packed: str) -> tuple[list[RosterCharacter], str]:
    """The characters, and the version of the import that the preview showed."""
    try:
        compressed = signing.b64_decode(signing.Signer(salt=_SALT).unsign(packed).encode())
    except signing.BadSignature:
        raise RulesError("This preview is out of date. Read the spreadsheet again.") from None
    data = json.loads(zlib.decompress(compressed))
    if data["campaign"] != str(campaign.pk):
        raise RulesError("This preview was made for another table. Read the spreadsheet again.")
    game, rules = campaign.game, campaign.rules
    characters = [
        RosterCharacter(fields, sheet_from(game, fields, rules), is_only_named)
        for fields, is_only_named in data["rows"]
    ]
    return characters, data["version"]
