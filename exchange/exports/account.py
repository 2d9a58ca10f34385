"""All that one person has on this server, as a zip."""

import json
from collections.abc import Iterable
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from accounts.models import User
from campaigns.visibility import Viewer
from characters.models import Character, Portrait
from characters.roster import characters_of
from characters.storage import load_one
from exchange.campaign_files.exporting import export_campaign
from exchange.exports.character import character_text
from exchange.exports.dossier import dossier_as_html
from exchange.exports.file_names import CAMPAIGN_SUFFIX, file_name
from exchange.exports.journal import journal_as_markdown
from exchange.exports.log import LogExtract, log_as_json
from play.dossier.subjects import Dossier


def _add_text(archive: ZipFile, path: str, pieces: Iterable[str]) -> None:
    with archive.open(path, "w", force_zip64=True) as file:
        for text in pieces:
            file.write(text.encode())


def _add_dossiers(archive: ZipFile, viewer: Viewer, prefix: str) -> None:
    """A player with no character has one too, of what was handed out or shared."""
    characters: list[Character | None] = list(viewer.seat.characters.all())
    for n, character in enumerate(characters or [None], 1):
        dossier = Dossier(viewer, character)
        if dossier.known or dossier.handouts:
            name = file_name((character or viewer.seat).name, "html")
            _add_text(archive, f"{prefix}-{n}-{name}", dossier_as_html(dossier))


def _add_what_a_player_has(archive: ZipFile, viewer: Viewer, number: int) -> None:
    name = viewer.campaign.name
    _add_text(archive, f"logs/{number}-{file_name(name, 'json')}", log_as_json(LogExtract(viewer)))
    _add_text(archive, f"journals/{number}-{file_name(name, 'md')}", journal_as_markdown(viewer))
    _add_dossiers(archive, viewer, f"dossiers/{number}")


def export_account(user: User, out: IO[bytes]) -> None:
    seats = list(user.seats.select_related("campaign"))
    about = {
        "username": None if user.is_guest else user.username,
        "joined": user.date_joined.isoformat(),
        "seats": [{"campaign": seat.campaign.name, "name": seat.name, "is_gm": seat.is_gm} for seat in seats],
        "library": [invention.definition for invention in user.inventions.all()],
    }
    with ZipFile(_AppendOnly(out), "w", ZIP_DEFLATED) as archive:
        archive.writestr("account.json", json.dumps(about, indent=1, ensure_ascii=False))
        for n, own in enumerate(characters_of(user.pk), 1):
            archive.writestr(f"characters/{n}-{file_name(own.name, 'json')}", character_text(load_one(own)))
            for portrait in Portrait.objects.filter(character=own):
                archive.writestr(f"characters/{n}-{file_name(own.name, 'webp')}", bytes(portrait.webp))
        for n, seat in enumerate(seats, 1):
            campaign = seat.campaign
            if seat.is_gm:
                name = f"campaigns/{n}-{file_name(campaign.name, CAMPAIGN_SUFFIX)}"
                with archive.open(name, "w", force_zip64=True) as file:
                    export_campaign(seat, file)
            elif not campaign.deleted_at:
                _add_what_a_player_has(archive, Viewer(campaign, seat), n)


class _AppendOnly:
    """Given a file that can seek, zipfile goes back to fill in sizes. By then a download has sent those bytes."""

    def __init__(self, file: IO[bytes]) -> None:
        self.write, self.flush, self.close = file.write, file.flush, file.close
