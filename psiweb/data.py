"""The data folder: the private database, the secret key and automatic backups."""

import os
import secrets
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

from platformdirs import user_data_path


def is_root() -> bool:
    return os.geteuid() == 0


def data_folder_path() -> Path:
    """Root's default is outside its home, because Postgres must run as someone who cannot look in there."""
    default = Path("/var/lib/psiweb") if is_root() else user_data_path("psiweb")
    return Path(os.environ.get("PSIWEB_DATA") or default).expanduser().resolve()


def data_folder() -> Path:
    """Makes the folder if it is not there."""
    folder = data_folder_path()
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def has_private_cluster(folder: Path) -> bool:
    return (folder / "postgres" / "PG_VERSION").exists()


def secret_key_file() -> Path:
    return data_folder() / "secret-key"


def secret_key() -> str:
    if key := os.environ.get("PSIWEB_SECRET_KEY"):
        return key
    file = secret_key_file()
    if not file.exists():
        # Linked into place whole, so that of two processes starting at once, both read the same key.
        with NamedTemporaryFile("w", dir=file.parent) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            with suppress(FileExistsError):
                file.hardlink_to(draft.name)
    return file.read_text().strip()
